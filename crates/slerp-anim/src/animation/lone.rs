//! Tracks that each have key times of their own, as key reduction leaves most of them.
//!
//! A `Timeline` for each would take three times the memory of its times. They share a table of hints instead.

use super::keys::{Keys, latest_reached};
use super::places::Places;
use crate::layout::{BLOCK, Block};
use alloc::boxed::Box;
use slerp::internal::{Curve, DOT, KEY, Part};
use slerp_core::{Columns, Quats, Wide, own_frame};

/// The tracks of one property and one curve, with at least two keys each.
pub(super) struct Lone {
    pub(super) curve: Curve,
    pub(super) places: Places,
    tracks: Box<[Keys]>,
    /// For each of some equal spans of time from zero on, the segment that each track is in at its start.
    hints: Box<[u16]>,
    last_span: usize,
    spans_a_second: f64,
}

impl Lone {
    /// These `tracks`, with about `hints` hints among them.
    pub(super) fn new(curve: Curve, places: Places, tracks: Box<[Keys]>, hints: usize) -> Self {
        let end = tracks
            .iter()
            .flat_map(|track| track.times().last())
            .fold(0.0_f32, |end, &time| end.max(time));
        let spans = if end.is_normal() { (hints / tracks.len()).max(1) } else { 1 };
        let spans_a_second = spans as f64 / f64::from(end);
        let hints_at = |span: usize| {
            // A little early, so that rounding cannot put a hint ahead of a time in its span.
            let time = if span == 0 {
                f32::NEG_INFINITY
            } else {
                (0.999_999 * span as f64 / spans_a_second) as f32
            };
            tracks
                .iter()
                .map(move |track| search(track.times(), time).try_into().unwrap_or(u16::MAX))
        };
        let hints = (0..spans).flat_map(hints_at).collect();
        Self { curve, places, tracks, hints, last_span: spans - 1, spans_a_second }
    }

    #[inline(always)]
    pub(super) fn sample<P: Part, V: Wide<Real = f32>>(
        &self,
        curve: Curve,
        time: f64,
        blocks: &mut [Block],
    ) {
        let span = ((time * self.spans_a_second) as u32 as usize).min(self.last_span);
        let hints = &self.hints[span * self.tracks.len()..];
        let reached = latest_reached(time, curve);
        self.places.write::<P, V>(
            blocks,
            #[inline(always)]
            |first| gather::<P, V>(curve, &self.tracks[first..], &hints[first..], reached, time),
        );
    }
}

/// The first key of the segment that `time` is in, or of the nearer end's.
#[inline(never)]
fn search(times: &[f32], time: f32) -> usize {
    times[1..times.len() - 1].partition_point(|&key| key <= time)
}

/// Four of `values`, from `start` on.
#[inline(always)]
fn quad(values: &[f32], start: usize) -> &[f32; 4] {
    &values[start..start + 4].as_chunks().0[0]
}

/// [`search`], which is quick if the answer is `hint` or one of the next two. It is never before `hint`.
#[inline(always)]
fn segment(track: &Keys, time: f32, hint: usize) -> usize {
    // Past the last time this reads keys, which the limits make harmless.
    let (values, count) = track.packed();
    let [_, next, second, third] = *quad(values, hint);
    if (third <= time) & (hint + 3 < count) {
        return search(track.times(), time);
    }
    (hint + usize::from(next <= time) + usize::from(second <= time)).min(count - 2)
}

/// Samples as many of `tracks` as fill a register.
#[inline(always)]
fn gather<P: Part, V: Wide<Real = f32>>(
    curve: Curve,
    tracks: &[Keys],
    hints: &[u16],
    reached: f32,
    time: f64,
) -> Columns<V> {
    // Where each lane's segment has its times, its key, the next key, and what shapes it.
    let (fields, [leave, arrive]) = (curve.fields::<P>(), curve.shapes::<P>());
    let mut times = [&[0.0, 1.0, 0.0, 0.0]; BLOCK];
    let [mut from, mut to, mut leaving, mut arriving] = [[&[0.5; 4]; BLOCK]; 4];
    for (lane, (track, &hint)) in (0..V::LANES).zip(tracks.iter().zip(hints)) {
        let (key, (values, count)) = (segment(track, reached, hint.into()), track.packed());
        let row = &values[count + key * fields..][..fields + 4];
        (times[lane], from[lane], to[lane]) =
            (quad(values, key), quad(row, KEY), quad(row, fields + KEY));
        if curve == Curve::Cubic {
            (leaving[lane], arriving[lane]) = (quad(row, leave), quad(row, arrive));
        } else if curve == Curve::Linear && P::ROTATES {
            leaving[lane] = quad(row, DOT);
        }
    }
    let (Columns([start, end, _, _]), from, to) =
        (transposed::<V>(&times), transposed(&from), transposed(&to));
    // The part of the time that `f32` drops is added back once the key's time has cancelled the rest.
    let elapsed = V::splat(reached) - start + V::splat((time - f64::from(reached)) as f32);
    let between = curve.at::<P, _>(
        if curve == Curve::Step { V::splat(reached) } else { elapsed / (end - start) },
        #[inline(always)]
        |field| match field {
            KEY => from,
            _ if field == fields + KEY => to,
            _ => transposed(if field == leave { &leaving } else { &arriving }),
        },
        #[inline(always)]
        || transposed::<V>(&leaving).0[0],
    );
    let earlier = Columns::select(elapsed.at_most(V::constant(0.0)), from, between);
    Columns::select(end.at_most(V::splat(reached)), to, earlier)
}

/// Each lane's four numbers, as four registers.
#[inline(always)]
fn transposed<V: Wide<Real = f32>>(quads: &[&[f32; 4]; BLOCK]) -> Columns<V> {
    own_frame!(V, {
        let mut together = [[0.0; 4]; BLOCK];
        for (place, quad) in together[..V::LANES].iter_mut().zip(quads) {
            *place = **quad;
        }
        Columns::load(&together)
    })
}

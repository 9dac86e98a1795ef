//! Sampling one track at many times.

use super::curve::{Curve, KEY};
use super::rows::Rows;
use super::timeline::Timeline;
use slerp_core::{Columns, Job, MAX_LANES, Quats, Real, Wide, own_frame};

pub(super) struct SampleMany<'a, T> {
    pub(super) timeline: &'a Timeline,
    pub(super) rows: &'a Rows<T>,
    pub(super) times: &'a [f64],
    pub(super) out: &'a mut [[T; 4]],
}

impl<T: Real> Job for SampleMany<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { timeline, rows, times, out } = self;
        let (mut key, mut done) = (0, 0);
        while done < times.len() {
            let (times, out) = (&times[done..], &mut out[done..]);
            let mut t = [T::of(0.0); MAX_LANES];
            // Dense sorted times come in runs within one segment, which need no gathering.
            if let (Some(times), Some(out)) = (times.get(..V::LANES), out.get_mut(..V::LANES)) {
                timeline.advance(times[0], &mut key);
                let run = timeline.fractions_within(key, times, &mut t);
                if run > V::LANES / 8 {
                    // Whatever this writes after the run is overwritten by the next block.
                    sample::<V>(
                        rows.curve,
                        &t,
                        #[inline(always)]
                        |field| Columns::splat(rows.quat(key, field)),
                    )
                    .store(out);
                    done += run;
                    continue;
                }
            }
            let mut keys = [key; MAX_LANES];
            for ((t, found), &time) in t[..V::LANES].iter_mut().zip(&mut keys).zip(times) {
                *t = T::of(timeline.locate(time, &mut key));
                *found = key;
            }
            gather::<V>(
                rows.curve,
                &t,
                #[inline(always)]
                |lane| (rows, keys[lane]),
            )
            .store(out);
            done += V::LANES;
        }
    }
}

#[inline(always)]
fn sample<V: Wide>(curve: Curve, t: &[V::Real], quat: impl Fn(usize) -> Columns<V>) -> Columns<V> {
    own_frame!(V, {
        let (t, key) = (Columns::<V>::load_lanes(t), quat(KEY));
        let between = curve.at(
            t,
            #[inline(always)]
            |field| if field == KEY { key } else { quat(field) },
            Columns::dot,
        );
        Columns::select(t.equals(V::constant(0.0)), key, between)
    })
}

/// Samples a different segment in each lane, of the single track and key that `source` gives.
#[inline(always)]
pub(super) fn gather<'a, V: Wide>(
    curve: Curve,
    t: &[V::Real],
    source: impl Fn(usize) -> (&'a Rows<V::Real>, usize),
) -> Columns<V> {
    own_frame!(V, {
        sample::<V>(
            curve,
            t,
            #[inline(always)]
            |field| {
                let mut quats = [[Real::of(0.0); 4]; MAX_LANES];
                for (lane, quat) in quats[..V::LANES].iter_mut().enumerate() {
                    let (rows, key) = source(lane);
                    *quat = rows.quat_at_offset(key * curve.fields() + field);
                }
                Columns::load(&quats)
            },
        )
    })
}

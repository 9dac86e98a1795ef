//! Sampling one track at many times.

use super::Key;
use super::curve::{Curve, DOT, KEY, Part};
use super::key::Parts;
use super::rows::Rows;
use super::timeline::Timeline;
use slerp_core::{Columns, Job, MAX_LANES, Quats, Real, Wide, indexed_closure, own_frame};

/// How many of a repeating track's times are brought among its keys at once.
const FOLDED: usize = 64;

/// Samples as if the track clamped, repeated or not. Extrapolation is left to the caller.
pub(super) struct SampleMany<'a, K: Key> {
    pub(super) timeline: &'a Timeline,
    pub(super) rotations: &'a Rows<K::Real, K::Rotation>,
    pub(super) numbers: &'a Rows<K::Real, K::Numbers>,
    pub(super) times: &'a [f64],
    pub(super) out: &'a mut [K],
}

impl<K: Key> Job for SampleMany<'_, K> {
    type Real = K::Real;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = K::Real>>(self) {
        let Self { timeline, rotations, numbers, times, out } = self;
        let (tile, mut folded) =
            if timeline.repeats() { (FOLDED, Some([0.0; FOLDED])) } else { (usize::MAX, None) };
        let mut key = timeline.first();
        for (mut times, out) in times.chunks(tile).zip(out.chunks_mut(tile)) {
            if let Some(folded) = &mut folded {
                for (folded, &time) in folded.iter_mut().zip(times) {
                    *folded = timeline.fold(time).0;
                }
                times = &folded[..times.len()];
            }
            SampleMany { timeline, rotations, numbers, times, out }.among_keys::<V>(&mut key);
        }
    }
}

impl<K: Key> SampleMany<'_, K> {
    #[inline(always)]
    fn among_keys<V: Wide<Real = K::Real>>(self, key: &mut usize) {
        let Self { timeline, rotations, numbers, times, out } = self;
        let (mut done, out) = (0, &mut out[..times.len()]);
        'blocks: while done < times.len() {
            let mut t = [Real::of(0.0); MAX_LANES];
            timeline.advance(times[done], key);
            // Dense sorted times come in runs within one segment, which need no gathering. Full blocks
            // have their own loop, so that the next need not wait to learn where it starts.
            let mut shortest = V::LANES / 8 + 1;
            while let Some(block) = times.get(done..done + V::LANES) {
                let run = timeline.fractions_within(*key, block, &mut t);
                if run < shortest {
                    break;
                }
                // Whatever this writes after the run is overwritten by the next block.
                let out = &mut out[done..done + V::LANES];
                own_frame!(
                    V,
                    store::<K, V>(&within(rotations, *key, &t), &within(numbers, *key, &t), out)
                );
                if run < V::LANES
                    || times.get(done + V::LANES).is_none_or(|&time| timeline.has_left(*key, time))
                {
                    done += run;
                    continue 'blocks;
                }
                (done, shortest) = (done + V::LANES, 1);
            }
            let (times, out) = (&times[done..], &mut out[done..]);
            let mut keys = [*key; MAX_LANES];
            for ((t, found), &time) in t[..V::LANES].iter_mut().zip(&mut keys).zip(times) {
                let fraction;
                (*key, fraction) = timeline.find(time);
                (*t, *found) = (Real::of(fraction), *key);
            }
            own_frame!(
                V,
                store::<K, V>(&across(rotations, &keys, &t), &across(numbers, &keys, &t), out)
            );
            done += V::LANES;
        }
    }
}

/// Writes as many of a block's samples as `out` has room for.
#[inline(always)]
fn store<K: Key, V: Wide<Real = K::Real>>(
    rotations: &Columns<V>,
    numbers: &Columns<V>,
    out: &mut [K],
) {
    if let Some(out) = K::as_rotations(out) {
        return rotations.store(out);
    }
    own_frame!(V, {
        let mut parts = [[[Real::of(0.0); 4]; MAX_LANES]; 2];
        rotations.store(&mut parts[0]);
        numbers.store(&mut parts[1]);
        for (lane, out) in out.iter_mut().take(V::LANES).enumerate() {
            *out = K::from_parts(Parts { rotation: parts[0][lane], numbers: parts[1][lane] });
        }
    })
}

#[inline(always)]
fn sample<P: Part, V: Wide>(
    curve: Curve,
    t: &[V::Real],
    quat: impl Fn(usize) -> Columns<V>,
    dot: impl Fn() -> V,
) -> Columns<V> {
    if const { P::SIZE == 0 } {
        return Columns::constant([0.0; 4]);
    }
    own_frame!(V, {
        let (t, key) = (Columns::<V>::load_lanes(t), quat(KEY));
        let between = curve.at::<P, _>(
            t,
            #[inline(always)]
            |field| if field == KEY { key } else { quat(field) },
            dot,
        );
        Columns::select(t.equals(V::constant(0.0)), key, between)
    })
}

/// Samples one segment in every lane.
#[inline(always)]
fn within<P: Part, V: Wide>(rows: &Rows<V::Real, P>, key: usize, t: &[V::Real]) -> Columns<V> {
    sample::<P, V>(
        rows.curve,
        t,
        #[inline(always)]
        |field| Columns::splat(rows.quat(key, field)),
        #[inline(always)]
        || V::splat(rows.dot(key)),
    )
}

/// Samples a different one of a track's segments in each lane.
#[inline(always)]
fn across<P: Part, V: Wide>(
    rows: &Rows<V::Real, P>,
    keys: &[usize; MAX_LANES],
    t: &[V::Real],
) -> Columns<V> {
    gather(
        rows.curve,
        t,
        #[inline(always)]
        |lane| (rows, keys[lane]),
    )
}

/// Samples a different segment in each lane, of the single track and key that `source` gives.
#[inline(always)]
pub(super) fn gather<'a, P: Part + 'a, V: Wide>(
    curve: Curve,
    t: &[V::Real],
    source: impl Fn(usize) -> (&'a Rows<V::Real, P>, usize),
) -> Columns<V> {
    own_frame!(V, {
        let quat = indexed_closure(
            #[inline(always)]
            |field| {
                let mut quats = [[Real::of(0.0); 4]; MAX_LANES];
                for (lane, quat) in quats[..V::LANES].iter_mut().enumerate() {
                    let (rows, key) = source(lane);
                    *quat = rows.quat_at_offset(key * curve.fields::<P>() + field);
                }
                Columns::<V>::load(&quats)
            },
        );
        sample::<P, V>(
            curve,
            t,
            quat,
            #[inline(always)]
            || quat(DOT).0[0],
        )
    })
}

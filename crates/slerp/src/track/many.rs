//! Sampling one track at many times.

use super::rows::{Curve, KEY, Rows};
use super::timeline::Timeline;
use slerp_core::batch::for_each_block;
use slerp_core::{Columns, Job, MAX_LANES, Quats, Real, Wide};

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
        let mut key = 0;
        for_each_block(
            out.len(),
            V::LANES,
            #[inline(always)]
            |block| {
                let (times, out) = (&times[block.clone()], &mut out[block]);
                let mut t = [T::of(0.0); MAX_LANES];
                // Dense sorted times mostly fall in the segment that the last block ended in.
                if let Some([start, end]) = timeline.segment(key)
                    && end - start < f64::INFINITY
                    && times
                        .iter()
                        .fold(true, |inside, &time| inside & (start <= time) & (time < end))
                {
                    for (t, &time) in t.iter_mut().zip(times) {
                        *t = T::of((time - start) / (end - start));
                    }
                    sample::<V>(
                        rows.curve,
                        &t,
                        #[inline(always)]
                        |field| Columns::splat(rows.quat(key, field)),
                    )
                    .store(out);
                    return;
                }
                let mut keys = [key; MAX_LANES];
                for ((t, found), &time) in t.iter_mut().zip(&mut keys).zip(times) {
                    *t = T::of(timeline.locate(time, &mut key));
                    *found = key;
                }
                let samples = sample::<V>(
                    rows.curve,
                    &t,
                    #[inline(always)]
                    |field| {
                        let mut quats = [[T::of(0.0); 4]; MAX_LANES];
                        for (quat, &key) in quats.iter_mut().zip(&keys[..V::LANES]) {
                            *quat = rows.quat(key, field);
                        }
                        Columns::load(&quats)
                    },
                );
                samples.store(out);
            },
        );
    }
}

#[inline(always)]
fn sample<V: Wide>(curve: Curve, t: &[V::Real], quat: impl Fn(usize) -> Columns<V>) -> Columns<V> {
    let (t, key) = (Columns::<V>::load_lanes(t), quat(KEY));
    let between = curve.at(
        t,
        #[inline(always)]
        |field| if field == KEY { key } else { quat(field) },
        Columns::dot,
    );
    Columns::select(t.equals(V::constant(0.0)), key, between)
}

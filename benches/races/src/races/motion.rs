//! Following a target, averaging, and one pair at many `t`.

use super::{aim, pair_race};
use crate::inputs::{Inputs, Kind};
use crate::race::{Race, Runnable, ours, peer};
use glam::Quat;
use nalgebra::UnitQuaternion;
use slerp_oracle::{exact, widen};
use std::hint::black_box;

type Array = [f32; 4];

/// How many points a lidar's sweep has.
pub const SWEEP: usize = 130_000;

pub fn damp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // Each element has its own time step, so that the exponential cannot leave the loop.
    let (half_life, rate) = black_box((4.0, std::f32::consts::LN_2 / 4.0));
    let answer = |from, to, dt: f64| exact::slerp(from, to, 1.0 - 0.5_f64.powf(dt.abs() / 4.0));
    pair_race::<f32>(kind, size, answer)
        .with(
            peer("glam"),
            each!(Quat, |from, to, dt| from.slerp(to, 1.0 - (-rate * dt.abs()).exp())),
        )
        .with(
            ours("slerp"),
            each!(Array, |from, to, dt| slerp::damp(from, to, half_life, dt.abs())),
        )
        .target("slerp", aim(kind, Some(2.0), 2.0))
        .boxed()
}

/// Each run's mean, which is written as its first result alone.
pub fn mean(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = move |inputs: &Inputs<f32>, index: usize, out: &[Array]| {
        if !index.is_multiple_of(size) {
            return widen(out[index]);
        }
        let run: Vec<_> = inputs.from[index..index + size].iter().copied().map(widen).collect();
        exact::mean(&run, &vec![1.0; size]).expect("a rotation").0
    };
    Race::new(inputs, count, answer)
        .with(
            peer("nalgebra"),
            batched!(UnitQuaternion<f32>, |from, _, _, out| {
                // nalgebra 0.35 reads its eigenvector's `x, y, z, w` as `w, x, y, z`.
                let mean = UnitQuaternion::mean_of(from.iter().copied());
                out[0] = UnitQuaternion::new_unchecked(nalgebra::Quaternion::new(
                    mean.k, mean.w, mean.i, mean.j,
                ));
            }),
        )
        .with(
            ours("slerp"),
            batched!(Array, |from, _, _, out| out[0] = slerp::mean(from, 1.0).expect("a rotation")),
        )
        .boxed()
}

pub fn slerp_along(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = move |inputs: &Inputs<f32>, index: usize, _: &[Array]| {
        let (from, to, _) = inputs.exact(index - index % size);
        exact::slerp(from, to, inputs.t[index].into())
    };
    Race::new(inputs, count, answer)
        .with(
            peer("glam"),
            batched!(Quat, |from, to, t, out| {
                let (from, to) = (from[0], to[0]);
                out.iter_mut().zip(t).for_each(|(out, &t)| *out = from.slerp(to, t));
            }),
        )
        .with(
            ours("slerp"),
            batched!(Array, |from, to, t, out| slerp::batch::slerp_along(from[0], to[0], t, out)),
        )
        .target("slerp", (size == SWEEP).then_some(25.0))
        .boxed()
}

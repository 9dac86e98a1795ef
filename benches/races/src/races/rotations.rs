//! Races on pairs of rotations.

use super::{pair_race, with_avx2};
use crate::inputs::{IN_CACHE, Inputs, Kind};
use crate::race::{OURS, PEER, Race, Runnable};
use bytemuck::{Pod, cast_slice};
use glam::{DQuat, Quat, Vec4};
use slerp::batch::{self, Layer};
use slerp::kernel::{self, load, store};
use slerp_core::batch::Slerp;
use slerp_oracle::{exact, widen};
use slerp_rivals::{InBatch, Onlerp, article};

type Array = [f32; 4];
type Unit = nalgebra::UnitQuaternion<f32>;
type DoubleUnit = nalgebra::UnitQuaternion<f64>;

/// On real keys, which are close together, nalgebra can be this many degrees out.
const NALGEBRA: f64 = 2.0;

fn against_slerp_peers(kind: Kind, size: usize) -> Race<Inputs<f32>, f32> {
    pair_race(kind, size, exact::slerp)
        .with("glam", PEER, each!(Quat, |from, to, t| from.slerp(to, t)))
        .with("nalgebra", NALGEBRA, each!(Unit, |from, to, t| from.slerp(&to, t)))
}

fn against_double_peers(kind: Kind, size: usize) -> Race<Inputs<f64>, f64> {
    pair_race(kind, size, exact::slerp)
        .with("glam", PEER, each!(DQuat, |from, to, t| from.slerp(to, t)))
        .with("nalgebra", PEER, each!(DoubleUnit, |from, to, t| from.slerp(&to, t)))
}

pub fn slerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let race = against_slerp_peers(kind, size)
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::slerp(from, to, t)))
        .with("slerp on glam types", OURS, each!(Quat, |from, to, t| slerp::slerp(from, to, t)))
        .with("slerp on nalgebra types", OURS, each!(Unit, |from, to, t| slerp::slerp(from, to, t)))
        .target("slerp", "glam", 3.5);
    if kind != Kind::Random {
        // The article's kernel has neither exact ends nor extrapolation.
        return race.boxed();
    }
    race.with(
        "slerp kernel",
        OURS,
        each!(Array, |from, to, t| store(kernel::slerp(load(from), load(to), t))),
    )
    .with("article", PEER, each!(Array, article::on_arrays))
    .target("slerp", "article", 1.2)
    .boxed()
}

#[inline(always)]
fn chain<Q: Pod>(inputs: &Inputs<f32>, out: &mut [Array], slerp: impl Fn(Q, Q, f32) -> Q) {
    inputs.in_batches(out, |from: &[Q], to, t, out| {
        let mut latest = from[0];
        for ((out, &to), &t) in out.iter_mut().zip(to).zip(t) {
            latest = slerp(latest, to, t);
            *out = latest;
        }
    });
}

pub fn fed_back(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = move |inputs: &Inputs<f32>, index: usize, out: &[Array]| {
        let (from, to, t) = inputs.exact(index);
        exact::slerp(if index.is_multiple_of(size) { from } else { widen(out[index - 1]) }, to, t)
    };
    Race::new(inputs, count, answer)
        .with("glam", PEER, |inputs, out| chain(inputs, out, Quat::slerp))
        .with("nalgebra", NALGEBRA, |inputs, out| {
            chain(inputs, out, |from: Unit, to, t| from.slerp(&to, t))
        })
        .with("slerp", OURS, |inputs, out| chain::<Array>(inputs, out, slerp::slerp))
        .with("slerp on glam types", OURS, |inputs, out| chain::<Quat>(inputs, out, slerp::slerp))
        .target("slerp", "glam", 2.0)
        .boxed()
}

pub fn slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    against_double_peers(kind, size)
        .with("slerp", 2e-12, each!(DQuat, |from, to, t| slerp::slerp(from, to, t)))
        .target("slerp", "glam", 1.5)
        .boxed()
}

pub fn slerp_clamped(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race::<f32>(kind, size, |from, to, t| exact::slerp(from, to, t.clamp(0.0, 1.0)))
        .with("glam", PEER, each!(Quat, |from, to, t| from.slerp(to, t.clamp(0.0, 1.0))))
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::slerp_clamped(from, to, t)))
        .boxed()
}

pub fn slerp_direct(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // glam loses the plane of nearly opposite inputs.
    pair_race(kind, size, exact::slerp_direct)
        .with("glam", 360.0, each!(Quat, |from, to, t| from.slerp_long(to, t)))
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::slerp_direct(from, to, t)))
        .boxed()
}

pub fn slerp_x2(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let in_twos = |from: &[Array], to: &[Array], t: &[f32], out: &mut [Array]| {
        let (from, to, t) = (from.as_chunks().0, to.as_chunks().0, t.as_chunks().0);
        for (((out, &from), &to), &t) in out.as_chunks_mut().0.iter_mut().zip(from).zip(to).zip(t) {
            *out = slerp::slerp_x2(from, to, t);
        }
    };
    against_slerp_peers(kind, size.next_multiple_of(2))
        .with("slerp_x2", OURS, move |inputs, out| inputs.in_batches(out, in_twos))
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::slerp(from, to, t)))
        .target("slerp_x2", "slerp", 1.5)
        .boxed()
}

pub fn nlerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact::nlerp)
        .with("glam", PEER, each!(Quat, |from, to, t| from.lerp(to, t)))
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::nlerp(from, to, t)))
        .boxed()
}

pub fn nlerp_aligned(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, |from, to, t| exact::unit(exact::mix(from, 1.0 - t, to, t)))
        .with("nalgebra", PEER, each!(Unit, |from, to, t| from.nlerp(&to, t)))
        .with("slerp", PEER, each!(Array, |from, to, t| slerp::nlerp_aligned(from, to, t)))
        .boxed()
}

pub fn rotate_towards(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let answer = |from, to, t: f64| {
        exact::slerp(from, to, (t.abs() / exact::degrees(from, to).to_radians()).min(1.0))
    };
    pair_race::<f32>(kind, size, answer)
        .with("glam", PEER, each!(Quat, |from, to, t| from.rotate_towards(to, t.abs())))
        .with("slerp", OURS, each!(Array, |from, to, t| slerp::rotate_towards(from, to, t.abs())))
        .target("slerp", "glam", 2.0)
        .boxed()
}

#[inline(always)]
fn call_for_each_step<Q: Pod>(from: Q, to: Q, out: &mut [Q], slerp: impl Fn(Q, Q, f32) -> Q) {
    let spacing = 1.0 / (out.len() - 1).max(1) as f32;
    for (index, out) in (0..).zip(out) {
        *out = slerp(from, to, index as f32 * spacing);
    }
}

pub fn steps(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = move |inputs: &Inputs<f32>, index: usize, _: &[Array]| {
        let (from, to, _) = inputs.exact(index - index % size);
        exact::slerp(from, to, (index % size) as f64 / (size - 1).max(1) as f64)
    };
    Race::new(inputs, count, answer)
        .with(
            "glam",
            PEER,
            batched!(Quat, |from, to, _, out| call_for_each_step(from[0], to[0], out, Quat::slerp)),
        )
        .with(
            "slerp steps",
            OURS,
            batched!(Array, |from, to, _, out| {
                for (step, out) in slerp::steps(from[0], to[0], out.len()).zip(out) {
                    *out = step;
                }
            }),
        )
        .with(
            "slerp",
            OURS,
            batched!(Array, |from, to, _, out| call_for_each_step(
                from[0],
                to[0],
                out,
                slerp::slerp
            )),
        )
        .target("slerp steps", "slerp", 2.0)
        .boxed()
}

/// The usual blend: signs are aligned with the first input, so unlike ours it depends on the order.
#[inline(always)]
fn accumulate(rotations: [Quat; 3], weights: [f32; 3]) -> Quat {
    let term = |index: usize| {
        Vec4::from(rotations[index]) * weights[index].copysign(rotations[0].dot(rotations[index]))
    };
    Quat::from_vec4(Vec4::from(rotations[0]) * weights[0] + term(1) + term(2)).normalize()
}

#[inline(always)]
fn blend_each<Q: Pod>(
    inputs: &Inputs<f32>,
    out: &mut [Array],
    blend: impl Fn([Q; 3], [f32; 3]) -> Q,
) {
    let [from, to, third] =
        [&inputs.from, &inputs.to, &inputs.squad[1]].map(|pose| cast_slice::<_, Q>(pose));
    inputs.in_runs(
        out,
        #[inline(always)]
        |run, out: &mut [Q]| {
            for (index, out) in run.zip(out) {
                *out = blend(
                    [from[index], to[index], third[index]],
                    [2.0, inputs.t[index].max(0.0), 0.3],
                );
            }
        },
    );
}

pub fn blend(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let inputs = Inputs::<f32>::new(kind, size);
    let count = inputs.t.len();
    let answer = |inputs: &Inputs<f32>, index: usize, _: &[Array]| {
        let (from, to, t) = inputs.exact(index);
        exact::blend(&[from, to, widen(inputs.squad[1][index])], &[2.0, t, 0.3])
            .expect("a positive weight")
    };
    Race::new(inputs, count, answer)
        .with("glam sum", PEER, |inputs, out| blend_each(inputs, out, accumulate))
        .with("slerp", OURS, |inputs, out| {
            blend_each(
                inputs,
                out,
                #[inline(always)]
                |rotations: [Array; 3], weights| {
                    slerp::blend(&rotations, &weights).unwrap_or_default()
                },
            );
        })
        .with("slerp batch", OURS, |inputs, out| {
            inputs.in_runs(out, |run, out| {
                let masked = Layer::new(&inputs.to[run.clone()], 1.0)
                    .with_joint_weights(&inputs.t[run.clone()]);
                batch::blend(
                    &[
                        Layer::new(&inputs.from[run.clone()], 2.0),
                        masked,
                        Layer::new(&inputs.squad[1][run], 0.3),
                    ],
                    out,
                );
            });
        })
        .boxed()
}

pub fn batch_slerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let race = against_slerp_peers(kind, size)
        .with("slerp", OURS, batched!(Array, |from, to, t, out| batch::slerp(from, to, t, out)))
        .with(
            "slerp on glam types",
            OURS,
            batched!(Quat, |from, to, t, out| batch::slerp(from, to, t, out)),
        );
    let race = with_avx2!(race, "slerp with AVX2", OURS, Slerp);
    let race = match size {
        IN_CACHE => with_avx2!(race, "onlerp with AVX2", PEER, InBatch::<Onlerp>::default())
            .target("slerp", "glam", 20.0)
            .target("slerp with AVX2", "glam", 11.0)
            .target("slerp", "onlerp with AVX2", 2.0)
            .target("slerp with AVX2", "onlerp with AVX2", 1.0),
        50 => race.target("slerp", "glam", 8.0).target("slerp with AVX2", "glam", 6.0),
        _ => race,
    };
    if size < IN_CACHE {
        return race.boxed();
    }
    let race =
        race.with("(load and store)", f64::INFINITY, each!(Vec4, |from, to, t| from + to * t));
    if size > 1_000_000 { race.target("slerp", "(load and store)", 0.8) } else { race }.boxed()
}

pub fn batch_slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    against_double_peers(kind, size)
        .with("slerp", 2e-12, batched!(DQuat, |from, to, t, out| batch::slerp(from, to, t, out)))
        .boxed()
}

pub fn batch_in_place(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // The copy is timed too, as each run needs its input back.
    against_slerp_peers(kind, size)
        .with(
            "slerp",
            OURS,
            batched!(Unit, |from, to, t, out| {
                out.copy_from_slice(from);
                batch::slerp_in_place(out, to, t);
            }),
        )
        .boxed()
}

pub fn batch_nlerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact::nlerp)
        .with("glam", PEER, each!(Quat, |from, to, t| from.lerp(to, t)))
        .with("slerp", OURS, batched!(Array, |from, to, t, out| batch::nlerp(from, to, t, out)))
        .boxed()
}

//! Races on pairs of rotations.

use super::{aim, pair_answer, pair_race, with_avx2};
use crate::inputs::{IN_CACHE, Inputs, Kind};
use crate::race::{Entrant, Race, Runnable, ours, peer, reference};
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

/// On real keys, which are close together, nalgebra can be 2° out.
fn nalgebra() -> Entrant {
    peer("nalgebra").within(2.0)
}

fn against_slerp_peers(kind: Kind, size: usize) -> Race<Inputs<f32>, f32> {
    pair_race(kind, size, exact::slerp)
        .with(peer("glam"), each!(Quat, |from, to, t| from.slerp(to, t)))
        .with(nalgebra(), each!(Unit, |from, to, t| from.slerp(&to, t)))
}

fn against_double_peers(kind: Kind, size: usize) -> Race<Inputs<f64>, f64> {
    pair_race(kind, size, exact::slerp)
        .with(peer("glam"), each!(DQuat, |from, to, t| from.slerp(to, t)))
        .with(nalgebra(), each!(DoubleUnit, |from, to, t| from.slerp(&to, t)))
}

pub fn slerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let race = against_slerp_peers(kind, size)
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::slerp(from, to, t)))
        .with(ours("slerp on glam types"), each!(Quat, |from, to, t| slerp::slerp(from, to, t)))
        .with(ours("slerp on nalgebra types"), each!(Unit, |from, to, t| slerp::slerp(from, to, t)))
        .with(reference("glam nlerp"), each!(Quat, |from, to, t| from.lerp(to, t)))
        .answering(pair_answer(exact::nlerp))
        .against("slerp", "glam nlerp", None)
        .target(
            "slerp",
            if kind == Kind::FourDecimals { Some(1.3) } else { aim(kind, Some(2.7), 2.0) },
        );
    if kind != Kind::Random {
        // The article's kernel has neither exact ends nor extrapolation.
        return race.boxed();
    }
    race.with(
        ours("slerp kernel"),
        each!(Array, |from, to, t| store(kernel::slerp(load(from), load(to), t))),
    )
    .with(reference("article"), each!(Array, article::on_arrays))
    .target("slerp kernel", 3.4)
    .against("slerp kernel", "article", Some(1.2))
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
        .with(peer("glam"), |inputs, out| chain(inputs, out, Quat::slerp))
        .with(nalgebra(), |inputs, out| chain(inputs, out, |from: Unit, to, t| from.slerp(&to, t)))
        .with(ours("slerp"), |inputs, out| chain::<Array>(inputs, out, slerp::slerp))
        .with(ours("slerp on glam types"), |inputs, out| chain::<Quat>(inputs, out, slerp::slerp))
        .target("slerp", 2.0)
        .boxed()
}

pub fn slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    against_double_peers(kind, size)
        .with(ours("slerp").within(2e-12), each!(DQuat, |from, to, t| slerp::slerp(from, to, t)))
        .target("slerp", aim(kind, Some(1.5), 2.0))
        .boxed()
}

pub fn slerp_clamped(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race::<f32>(kind, size, |from, to, t| exact::slerp(from, to, t.clamp(0.0, 1.0)))
        .with(peer("glam"), each!(Quat, |from, to, t| from.slerp(to, t.clamp(0.0, 1.0))))
        .with(nalgebra(), each!(Unit, |from, to, t| from.slerp(&to, t.clamp(0.0, 1.0))))
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::slerp_clamped(from, to, t)))
        .boxed()
}

pub fn slerp_direct(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact::slerp_direct)
        .with(peer("glam"), each!(Quat, |from, to, t| from.slerp_long(to, t)))
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::slerp_direct(from, to, t)))
        .target("slerp", aim(kind, None, 2.0))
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
        .with(ours("slerp_x2"), move |inputs, out| inputs.in_batches(out, in_twos))
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::slerp(from, to, t)))
        .against("slerp_x2", "slerp", Some(1.5))
        .boxed()
}

pub fn nlerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact::nlerp)
        .with(peer("glam"), each!(Quat, |from, to, t| from.lerp(to, t)))
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::nlerp(from, to, t)))
        .boxed()
}

pub fn nlerp_aligned(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, |from, to, t| {
        exact::unit(exact::mix(exact::unit(from), 1.0 - t, exact::unit(to), t))
    })
    .with(peer("nalgebra"), each!(Unit, |from, to, t| from.nlerp(&to, t)))
    .with(ours("slerp").within(0.1), each!(Array, |from, to, t| slerp::nlerp_aligned(from, to, t)))
    .boxed()
}

pub fn rotate_towards(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let answer = |from, to, t: f64| {
        let fraction = t.abs() / exact::degrees(from, to).to_radians();
        if fraction < 1.0 { exact::slerp(from, to, fraction) } else { to }
    };
    pair_race::<f32>(kind, size, answer)
        .with(peer("glam"), each!(Quat, |from, to, t| from.rotate_towards(to, t.abs())))
        .with(ours("slerp"), each!(Array, |from, to, t| slerp::rotate_towards(from, to, t.abs())))
        .target("slerp", aim(kind, Some(2.0), 2.0))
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
        match index % size {
            0 => from,
            step if step == size - 1 => to,
            step => exact::slerp(from, to, step as f64 / (size - 1) as f64),
        }
    };
    Race::new(inputs, count, answer)
        .with(
            peer("glam"),
            batched!(Quat, |from, to, _, out| call_for_each_step(from[0], to[0], out, Quat::slerp)),
        )
        .with(
            nalgebra(),
            batched!(Unit, |from, to, _, out| call_for_each_step(
                from[0],
                to[0],
                out,
                |from, to, t| from.slerp(&to, t)
            )),
        )
        .with(
            ours("slerp steps"),
            batched!(Array, |from, to, _, out| {
                for (step, out) in slerp::steps(from[0], to[0], out.len()).zip(out) {
                    *out = step;
                }
            }),
        )
        .with(
            ours("slerp"),
            batched!(Array, |from, to, _, out| call_for_each_step(
                from[0],
                to[0],
                out,
                slerp::slerp
            )),
        )
        .against("slerp steps", "slerp", Some(2.0))
        .boxed()
}

/// The usual blend: signs are aligned with the first input, so unlike ours it depends on the order.
#[inline(always)]
pub fn accumulate(rotations: [Quat; 3], weights: [f32; 3]) -> Quat {
    let term = |index: usize| {
        Vec4::from(rotations[index]) * weights[index].copysign(rotations[0].dot(rotations[index]))
    };
    Quat::from_vec4(Vec4::from(rotations[0]) * weights[0] + term(1) + term(2)).normalize()
}

/// What [`accumulate`] should give.
pub fn exact_accumulate(rotations: [[f64; 4]; 3], weights: [f64; 3]) -> [f64; 4] {
    let add = |sum, index: usize| {
        exact::mix(sum, 1.0, exact::aligned(rotations[index], rotations[0]), weights[index])
    };
    exact::unit((0..3).fold([0.0; 4], add))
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
            .0
    };
    Race::new(inputs, count, answer)
        .with(peer("glam sum"), |inputs, out| blend_each(inputs, out, accumulate))
        .answering(|inputs, index, _| {
            let (from, to, t) = inputs.exact(index);
            exact_accumulate([from, to, widen(inputs.squad[1][index])], [2.0, t.max(0.0), 0.3])
        })
        .with(ours("slerp"), |inputs, out| {
            blend_each(
                inputs,
                out,
                #[inline(always)]
                |rotations: [Array; 3], weights| {
                    slerp::blend(&rotations, &weights).unwrap_or_default()
                },
            );
        })
        .with(ours("slerp batch"), |inputs, out| {
            inputs.in_runs(out, |run, out| {
                let masked = Layer::new(&inputs.to[run.clone()], 1.0)
                    .with_joint_weights(&inputs.t[run.clone()]);
                let _ = batch::blend(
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
        .with(ours("slerp"), batched!(Array, |from, to, t, out| batch::slerp(from, to, t, out)))
        .with(
            ours("slerp on glam types"),
            batched!(Quat, |from, to, t, out| batch::slerp(from, to, t, out)),
        );
    let race = with_avx2!(race, ours("slerp with AVX2"), Slerp)
        .with(reference("glam nlerp"), each!(Quat, |from, to, t| from.lerp(to, t)))
        .answering(pair_answer(exact::nlerp))
        .against("slerp", "glam nlerp", None);
    let race = match size {
        IN_CACHE if kind == Kind::FourDecimals => {
            race.target("slerp", 14.7).target("slerp with AVX2", 7.35)
        }
        IN_CACHE => with_avx2!(race, reference("onlerp with AVX2"), InBatch::<Onlerp>::default())
            .target("slerp", 21.0)
            .target("slerp with AVX2", 10.5)
            .against("slerp", "onlerp with AVX2", None)
            .against("slerp with AVX2", "onlerp with AVX2", None),
        50 => race.target("slerp", 8.0).target("slerp with AVX2", 6.0),
        _ => race,
    };
    if size < IN_CACHE {
        return race.boxed();
    }
    let race = race
        .with(reference("load and store"), each!(Vec4, |from, to, t| from + to * t))
        .answering(pair_answer(|from, to, t| exact::mix(from, 1.0, to, t)));
    if size > 1_000_000 { race.against("slerp", "load and store", Some(0.8)) } else { race }.boxed()
}

pub fn batch_slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    against_double_peers(kind, size)
        .with(
            ours("slerp").within(2e-12),
            batched!(DQuat, |from, to, t, out| batch::slerp(from, to, t, out)),
        )
        .boxed()
}

pub fn batch_in_place(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // The copy is timed too, as each run needs its input back.
    against_slerp_peers(kind, size)
        .with(
            ours("slerp"),
            batched!(Unit, |from, to, t, out| {
                out.copy_from_slice(from);
                batch::slerp_in_place(out, to, t);
            }),
        )
        .boxed()
}

pub fn batch_nlerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact::nlerp)
        .with(peer("glam"), each!(Quat, |from, to, t| from.lerp(to, t)))
        .with(ours("slerp"), batched!(Array, |from, to, t, out| batch::nlerp(from, to, t, out)))
        .boxed()
}

//! Races on vectors, which are the `x, y, z` of the same inputs.

use super::pair_race;
use crate::inputs::Kind;
use crate::race::{Runnable, ours, peer};
use glam::{DVec4, Vec4};
use slerp::vector;
use slerp_oracle::{Quat, exact};

fn xyz([x, y, z, _]: Quat) -> [f64; 3] {
    [x, y, z]
}

fn exact_slerp(from: Quat, to: Quat, t: f64) -> Quat {
    let [x, y, z] = exact::vector_slerp(xyz(from), xyz(to), t);
    [x, y, z, 0.0]
}

/// A contender that applies a function to the vector parts.
macro_rules! on_vectors {
    ($quat:ty, |$from:ident, $to:ident, $t:ident| $body:expr) => {
        each!($quat, |from, to, $t| {
            let ($from, $to) = (from.truncate(), to.truncate());
            $body.extend(0.0)
        })
    };
}

pub fn slerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact_slerp)
        .with(peer("glam"), on_vectors!(Vec4, |from, to, t| from.slerp(to, t)))
        .with(ours("slerp"), on_vectors!(Vec4, |from, to, t| vector::slerp(from, to, t)))
        .target("slerp", 2.0)
        .boxed()
}

pub fn slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    pair_race(kind, size, exact_slerp)
        .with(peer("glam"), on_vectors!(DVec4, |from, to, t| from.slerp(to, t)))
        .with(
            ours("slerp").within(1e-8),
            on_vectors!(DVec4, |from, to, t| vector::slerp(from, to, t)),
        )
        .boxed()
}

pub fn slerp_unit(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let mut race = pair_race::<f32>(kind, size, exact_slerp);
    for end in race.input.from.iter_mut().chain(&mut race.input.to) {
        *end = Vec4::from(*end).truncate().normalize().extend(0.0).into();
    }
    race.with(peer("glam"), on_vectors!(Vec4, |from, to, t| from.slerp(to, t)))
        .with(ours("slerp"), on_vectors!(Vec4, |from, to, t| vector::slerp_unit(from, to, t)))
        .boxed()
}

pub fn rotate_towards(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // glam's version keeps the length, so ours is told to as well.
    let answer = |from: Quat, to: Quat, t: f64| {
        let turned = exact_slerp(from, to, (t.abs() / exact::angle(xyz(from), xyz(to))).min(1.0));
        exact::scale(exact::unit(turned), exact::length(xyz(from)))
    };
    pair_race::<f32>(kind, size, answer)
        .with(peer("glam"), on_vectors!(Vec4, |from, to, t| from.rotate_towards(to, t.abs())))
        .with(
            ours("slerp"),
            on_vectors!(Vec4, |from, to, t| vector::rotate_towards(from, to, t.abs(), 0.0)),
        )
        .boxed()
}

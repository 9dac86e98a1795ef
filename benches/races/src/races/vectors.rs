//! Races on vectors, which are the `x, y, z` of the same inputs.

use super::{aim, pair_race};
use crate::inputs::{Inputs, Kind};
use crate::race::{Race, Runnable, ours, peer};
use bytemuck::Pod;
use glam::{DVec3, Vec3, Vec4};
use slerp::{Real, vector};
use slerp_oracle::{Quat, exact, widen};

fn xyz([x, y, z, _]: Quat) -> [f64; 3] {
    [x, y, z]
}

fn exact_slerp(from: Quat, to: Quat, t: f64) -> Quat {
    let [x, y, z] = exact::vector_slerp(xyz(from), xyz(to), t);
    [x, y, z, 0.0]
}

fn vector_race<T: Real + Pod>(
    kind: Kind,
    size: usize,
    answer: fn(Quat, Quat, f64) -> Quat,
) -> Race<Inputs<T>, T> {
    let mut race = pair_race::<T>(kind, size, answer).signed();
    // Zero and opposite vectors have no plane, and so no one right answer.
    for (from, to) in race.input.from.iter_mut().zip(&mut race.input.to) {
        let (start, end) = (xyz(widen(*from)), xyz(widen(*to)));
        if exact::cross(start, end) == [0.0; 3] && exact::dot(start, end) <= 0.0 {
            [*from, *to] = [[1.0, 0.0, 0.0, 0.0].map(T::of); 2];
        }
    }
    race
}

/// A contender that applies a function to the vector parts.
macro_rules! on_vectors {
    ($vector:ty, |$from:ident, $to:ident, $t:ident| $body:expr) => {
        each!([_; 4], |from, to, $t| {
            let [$from, $to] = [<$vector>::from_slice(&from), <$vector>::from_slice(&to)];
            let [x, y, z] = $body.to_array();
            [x, y, z, 0.0]
        })
    };
}

pub fn slerp(kind: Kind, size: usize) -> Box<dyn Runnable> {
    vector_race(kind, size, exact_slerp)
        .with(peer("glam"), on_vectors!(Vec3, |from, to, t| from.slerp(to, t)))
        .with(ours("slerp"), on_vectors!(Vec3, |from, to, t| vector::slerp(from, to, t)))
        .target("slerp", aim(kind, Some(2.0), 1.5))
        .boxed()
}

pub fn slerp_f64(kind: Kind, size: usize) -> Box<dyn Runnable> {
    vector_race(kind, size, exact_slerp)
        .with(peer("glam"), on_vectors!(DVec3, |from, to, t| from.slerp(to, t)))
        .with(
            ours("slerp").within(1e-8),
            on_vectors!(DVec3, |from, to, t| vector::slerp(from, to, t)),
        )
        .boxed()
}

pub fn slerp_unit(kind: Kind, size: usize) -> Box<dyn Runnable> {
    let mut race = vector_race::<f32>(kind, size, exact_slerp);
    for end in race.input.from.iter_mut().chain(&mut race.input.to) {
        *end = Vec4::from(*end).truncate().normalize_or(Vec3::X).extend(0.0).into();
    }
    race.with(peer("glam"), on_vectors!(Vec3, |from, to, t| from.slerp(to, t)))
        .with(
            peer("nalgebra").within(2.0),
            on_vectors!(Vec3, |from, to, t| {
                let unit = |vector: Vec3| {
                    nalgebra::Unit::new_unchecked(nalgebra::Vector3::from(vector.to_array()))
                };
                Vec3::from_array(unit(from).slerp(&unit(to), t).into_inner().into())
            }),
        )
        .with(ours("slerp"), on_vectors!(Vec3, |from, to, t| vector::slerp_unit(from, to, t)))
        .boxed()
}

pub fn rotate_towards(kind: Kind, size: usize) -> Box<dyn Runnable> {
    // glam's version keeps the length, so ours is told to as well.
    let answer = |from: Quat, to: Quat, t: f64| {
        let turned = exact_slerp(from, to, (t.abs() / exact::angle(xyz(from), xyz(to))).min(1.0));
        exact::scale(exact::unit(turned), exact::length(xyz(from)))
    };
    vector_race::<f32>(kind, size, answer)
        .with(peer("glam"), on_vectors!(Vec3, |from, to, t| from.rotate_towards(to, t.abs())))
        .with(
            ours("slerp"),
            on_vectors!(Vec3, |from, to, t| vector::rotate_towards(from, to, t.abs(), 0.0)),
        )
        .boxed()
}

//! Seeded inputs.

use crate::exact::{self, Sampler};
use crate::{Quat, narrow, widen};
use std::array::from_fn;

/// A source of inputs. Only [`Random::turned`] and [`Random::walk`] use the platform's maths, so
/// the rest give the same bits on every target.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// A source that always gives the same values for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Uniform in `[low, high)`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.0.u64(..) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Uniform in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u64(..count as u64) as usize
    }

    /// Uniform on the unit sphere.
    pub fn unit<const N: usize>(&mut self) -> [f64; N] {
        loop {
            let point = from_fn(|_| self.between(-1.0, 1.0));
            if (0.01..1.0).contains(&exact::dot(point, point)) {
                return exact::unit(point);
            }
        }
    }

    /// `from` turned by `degrees` about a random axis.
    pub fn turned(&mut self, from: Quat, degrees: f64) -> Quat {
        exact::unit(exact::product(from, exact::rotation(self.unit(), degrees.to_radians())))
    }

    /// `±quat`.
    pub fn either_sign(&mut self, quat: Quat) -> Quat {
        exact::scale(quat, if self.0.bool() { 1.0 } else { -1.0 })
    }

    /// Keys that each turn by up to `degrees` from the last, with random signs.
    pub fn walk(&mut self, keys: usize, degrees: f64) -> Vec<Quat> {
        let mut key = self.unit();
        let mut next = || {
            let step = self.between(0.0, degrees);
            key = self.turned(key, step);
            self.either_sign(key)
        };
        (0..keys).map(|_| next()).collect()
    }

    /// Rising times from zero, with gaps in `[shortest, longest)`.
    pub fn times(&mut self, keys: usize, shortest: f64, longest: f64) -> Vec<f64> {
        std::iter::successors(Some(0.0), |time| Some(time + self.between(shortest, longest)))
            .take(keys)
            .collect()
    }
}

/// Linear tracks for `joints` joints, two seconds long, dealt out over `timelines` timelines. The
/// first has 30 even keys a second, and the others fewer, unevenly spaced.
pub fn generated_skeleton(seed: u64, joints: usize, timelines: usize) -> Vec<Sampler> {
    let mut random = Random::new(seed);
    let timeline = |index: usize| {
        let times = if index == 0 {
            random.times(61, 1.0, 1.0)
        } else {
            random.times(60 - index % 40, 0.5, 2.0)
        };
        times.iter().map(|time| 2.0 * time / times[times.len() - 1]).collect()
    };
    let timelines: Vec<Vec<f64>> = (0..timelines).map(timeline).collect();
    let sampler = |times: &Vec<f64>| {
        let values =
            random.walk(times.len(), 20.0).into_iter().map(|key| widen(narrow(key))).collect();
        Sampler { times: times.clone(), values, step: false }
    };
    timelines.iter().cycle().take(joints).map(sampler).collect()
}

//! Textbook answers in `f64`, from quaternion products and the platform's trigonometry.

use crate::{Quat, narrow};
use std::array::from_fn;

/// The dot product.
pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The length.
pub fn length<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a).sqrt()
}

/// `a * factor`.
pub fn scale<const N: usize>(a: [f64; N], factor: f64) -> [f64; N] {
    a.map(|value| value * factor)
}

/// `a * a_weight + b * b_weight`.
pub fn mix<const N: usize>(a: [f64; N], a_weight: f64, b: [f64; N], b_weight: f64) -> [f64; N] {
    from_fn(|index| a[index] * a_weight + b[index] * b_weight)
}

/// The distance from `a` to `b`.
pub fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    length(mix(a, 1.0, b, -1.0))
}

/// `a` at unit length.
pub fn unit<const N: usize>(a: [f64; N]) -> [f64; N] {
    scale(a, 1.0 / length(a))
}

/// `±a`, on the side of `reference`.
pub fn aligned(a: Quat, reference: Quat) -> Quat {
    if dot(a, reference) < 0.0 { scale(a, -1.0) } else { a }
}

/// The angle between two directions in radians, accurate even when it is tiny.
pub fn angle<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    let (a, b) = (unit(a), unit(b));
    2.0 * distance(a, b).atan2(distance(a, scale(b, -1.0)))
}

/// The rotation from `a` to `b` in degrees, where opposite signs count as 360°.
pub fn signed_degrees(a: Quat, b: Quat) -> f64 {
    2.0 * angle(a, b).to_degrees()
}

/// The rotation from `a` to `b` in degrees.
pub fn degrees(a: Quat, b: Quat) -> f64 {
    signed_degrees(aligned(a, b), b)
}

/// The Hamilton product.
pub fn product([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat) -> Quat {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

/// The inverse of a unit quaternion.
pub fn conjugate([x, y, z, w]: Quat) -> Quat {
    [-x, -y, -z, w]
}

/// A turn of `radians` about a unit `axis`.
pub fn rotation([x, y, z]: [f64; 3], radians: f64) -> Quat {
    let (sin, cos) = (radians / 2.0).sin_cos();
    [x * sin, y * sin, z * sin, cos]
}

/// `from·(from⁻¹·to)^t`, which never negates.
pub fn slerp_direct(from: Quat, to: Quat, t: f64) -> Quat {
    let [x, y, z, w] = product(conjugate(from), to);
    let sine = length([x, y, z]);
    if sine == 0.0 {
        return unit(from);
    }
    product(unit(from), rotation(unit([x, y, z]), 2.0 * sine.atan2(w) * t))
}

/// Slerp along the short arc.
pub fn slerp(from: Quat, to: Quat, t: f64) -> Quat {
    slerp_direct(from, aligned(to, from), t)
}

/// Normalised lerp along the short arc.
pub fn nlerp(from: Quat, to: Quat, t: f64) -> Quat {
    unit(mix(unit(from), 1.0 - t, unit(aligned(to, from)), t))
}

/// Shoemake's SQUAD.
pub fn squad([p, a, b, q]: [Quat; 4], t: f64) -> Quat {
    slerp_direct(slerp_direct(p, q, t), slerp_direct(a, b, t), 2.0 * t * (1.0 - t))
}

/// The principal eigenvector of `Σᵢ Σⱼ wᵢ·wⱼ·sign(qᵢ·qⱼ)·qᵢ·qⱼᵀ`, on the heaviest rotation's side, and
/// how far its eigenvalue is above the next, relative to itself.
pub fn blend(rotations: &[Quat], weights: &[f64]) -> Option<(Quat, f64)> {
    let inputs = || rotations.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
    let (&heaviest, greatest) = inputs().max_by(|a, b| a.1.total_cmp(b.1))?;
    let terms: Vec<_> =
        inputs().map(|(&quat, weight)| scale(unit(quat), weight / greatest)).collect();
    let entry = |row: usize, column: usize| {
        let pairs = terms.iter().flat_map(|a| terms.iter().map(move |b| (a, b)));
        pairs.map(|(&a, &b)| dot(a, b).signum() * a[row] * b[column]).sum()
    };
    Some(principal_eigenvector(entry, heaviest))
}

/// The principal eigenvector of `Σ wᵢ·qᵢ·qᵢᵀ`, on the first used rotation's side, and its eigenvalue's gap
/// as for [`blend`].
pub fn mean(rotations: &[Quat], weights: &[f64]) -> Option<(Quat, f64)> {
    let inputs = || rotations.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
    let total: f64 = inputs().map(|(_, weight)| weight).sum();
    let entry = |row: usize, column: usize| {
        inputs().map(|(&quat, weight)| weight / total * unit(quat)[row] * unit(quat)[column]).sum()
    };
    inputs().next().map(|(&first, _)| principal_eigenvector(entry, first))
}

fn principal_eigenvector(entry: impl Fn(usize, usize) -> f64 + Copy, side: Quat) -> (Quat, f64) {
    let [(first, vector), (second, _), ..] =
        crate::eigen::decompose(from_fn(|row| from_fn(|column| entry(row, column))));
    (aligned(vector, side), 1.0 - second / first)
}

/// The cross product.
pub fn cross([ax, ay, az]: [f64; 3], [bx, by, bz]: [f64; 3]) -> [f64; 3] {
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}

/// Unity's vector slerp, by turning about the cross product. The vectors must not be opposite.
pub fn vector_slerp(from: [f64; 3], to: [f64; 3], t: f64) -> [f64; 3] {
    let (from_length, to_length, axis) = (length(from), length(to), cross(from, to));
    if from_length == 0.0 || to_length == 0.0 {
        return mix(from, 1.0 - t, to, t);
    }
    let (sin, cos) = (length(axis).atan2(dot(from, to)) * t).sin_cos();
    let across = if length(axis) == 0.0 { axis } else { cross(unit(axis), unit(from)) };
    scale(mix(unit(from), cos, across, sin), from_length * (1.0 - t) + to_length * t)
}

/// A glTF animation sampler, read plainly from Appendix C of the specification.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// The keys' times.
    pub times: Vec<f64>,
    /// One key for each time, or for a spline an in-tangent, a key and an out-tangent.
    pub values: Vec<Quat>,
    /// Whether keys are held.
    pub step: bool,
}

impl Sampler {
    /// The values, rounded to `f32`.
    pub fn narrow_values(&self) -> Vec<[f32; 4]> {
        self.values.iter().copied().map(narrow).collect()
    }

    /// The rotation at `time`.
    pub fn at(&self, time: f64) -> Quat {
        let times = &self.times;
        let time = time.clamp(times[0], times[times.len() - 1]);
        let k = times.partition_point(|&key_time| key_time <= time) - 1;
        if time == times[k] {
            return unit(self.key(k));
        }
        self.between(k, (time - times[k]) / (times[k + 1] - times[k]))
    }

    fn is_spline(&self) -> bool {
        self.values.len() > self.times.len()
    }

    fn key(&self, index: usize) -> Quat {
        self.values[if self.is_spline() { 3 * index + 1 } else { index }]
    }

    /// The rotation `t` of the way from key `k` to the next.
    pub fn between(&self, k: usize, t: f64) -> Quat {
        if self.step {
            return unit(self.key(k));
        }
        if !self.is_spline() {
            return slerp(self.key(k), self.key(k + 1), t);
        }
        let points = [1, 2, 3, 4].map(|offset| self.values[3 * k + offset]);
        unit(hermite(points, self.times[k + 1] - self.times[k], t))
    }
}

/// Hermite's cubic, with tangents per unit of time.
pub fn hermite<const N: usize>(
    [from, leave, arrive, to]: [[f64; N]; 4],
    duration: f64,
    t: f64,
) -> [f64; N] {
    let (t2, t3) = (t * t, t * t * t);
    let start = mix(from, 2.0 * t3 - 3.0 * t2 + 1.0, leave, duration * (t3 - 2.0 * t2 + t));
    let end = mix(to, -2.0 * t3 + 3.0 * t2, arrive, duration * (t3 - t2));
    mix(start, 1.0, end, 1.0)
}

/// The angular velocity of `path` at zero, in the parent's frame, from differences over `step`.
pub fn angular_velocity(path: impl Fn(f64) -> Quat, step: f64) -> [f64; 3] {
    let change =
        |by: f64| mix(aligned(path(by), path(0.0)), 1.0, aligned(path(-by), path(0.0)), -1.0);
    let slope = mix(change(step), 8.0 / (12.0 * step), change(2.0 * step), -1.0 / (12.0 * step));
    let [x, y, z, _] = product(slope, conjugate(path(0.0)));
    scale([x, y, z], 2.0)
}

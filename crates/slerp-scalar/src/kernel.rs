//! The hand-written kernel.
//!
//! Slerp is a lerp that is pulled towards the middle and normalised:
//! `normalise(lerp·((1 − t)·from + t·to) + pull·(from + to))`. `lerp` and `pull` are each a product of
//! two factors `BASE + (1 − cos Ω)·(Y + YU·t(1 − t))`, which replace the article's `acos` and `sin`.
//! `docs/method.md` derives them.
//!
//! It rounds step for step as the core's copy does, so `deterministic` needs no other path here.

use crate::register::Register;
use crate::roots::rsqrt;
use slerp_core::coefficients::factors::{BASE, Y, YU};

/// Slerps between unit quaternions along the short arc, for `t` in [0, 1], without a branch.
///
/// The result is within 3e-4° of exact. Other inputs give a meaningless result, and NaN gives NaN.
#[inline(always)]
#[must_use]
pub fn slerp(from: Register, to: Register, t: f32) -> Register {
    with_dot(from, to, dot(from, to), t)
}

/// [`slerp`] given the dot product, which the facade has scaled if the ends were not unit.
#[inline(always)]
pub(crate) fn with_dot(from: Register, to: Register, cosine: f32, t: f32) -> Register {
    // Take the short arc. Adding zero turns a dot of -0.0, which must keep `to`, into 0.0.
    let sign = 1_f32.copysign(cosine + 0.0);

    let (rest, gap) = (1.0 - t, 1.0 - cosine.abs());
    let factor = |index: usize| (YU[index] * (t * rest) + Y[index]) * gap + BASE[index];
    let (lerp, pull) = (factor(0) * factor(1), factor(2) * factor(3));

    // Without SIMD, one weight for each end is less work than a lerp and a sum of quaternions.
    let (from_weight, to_weight) = (rest * lerp + pull, (t * lerp + pull) * sign);
    let mix = |index: usize| to[index] * to_weight + from[index] * from_weight;
    let [x, y, z, w] = [mix(0), mix(1), mix(2), mix(3)];

    let scale = rsqrt(dot([x, y, z, w], [x, y, z, w]));
    [x * scale, y * scale, z * scale, w * scale]
}

#[inline(always)]
fn dot(a: Register, b: Register) -> f32 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

//! The hand-written kernel.
//!
//! Slerp is a lerp that is pulled towards the middle and normalised:
//! `normalise(lerp·((1 − t)·from + t·to) + pull·(from + to))`. `lerp` and `pull` are each a product of
//! two factors `BASE + (1 − cos Ω)·(Y + YU·t(1 − t))`, which replace the article's `acos` and `sin`.
//! `docs/method.md` derives them.
//!
//! Numbers stay scalar, because a vector constant or a shuffle takes 18 bytes, where a scalar
//! constant takes 5, a lane extract 3 and a splat 2.

use crate::arithmetic::{dot, odd_lanes, scale_add};
use crate::register::{Register, load};
use core::arch::wasm32::*;
use slerp_core::DETERMINISTIC;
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
    if DETERMINISTIC {
        return crate::quat::slerp_in_the_shared_order(from, to, cosine, t);
    }
    // Take the short arc. Adding zero turns a dot of -0.0, which must keep `to`, into 0.0.
    let to = f32x4_mul(to, f32x4_splat(1_f32.copysign(cosine + 0.0)));
    with_cosine(from, to, cosine.abs(), t)
}

/// The rest of [`slerp`], once `to` is on the short arc and the cosine is known.
#[inline(always)]
pub(crate) fn with_cosine(from: Register, to: Register, cosine: f32, t: f32) -> Register {
    // A factor in each lane.
    let slopes = scale_add(load(YU), t - t * t, load(Y));
    let factors = scale_add(slopes, 1.0 - cosine, load(BASE));
    let products = f32x4_mul(factors, odd_lanes(factors));
    // `lerp` is positive anyway. The `abs` stops the compiler from making its splat a shuffle.
    let lerp = f32x4_extract_lane::<0>(products).abs();
    let pull = f32x4_extract_lane::<2>(products);

    let straight = scale_add(f32x4_sub(to, from), t, from);
    let mixed = scale_add(straight, lerp, f32x4_mul(f32x4_add(from, to), f32x4_splat(pull)));

    f32x4_div(mixed, f32x4_sqrt(f32x4_splat(dot(mixed, mixed))))
}

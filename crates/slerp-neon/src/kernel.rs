//! The hand-written kernel.
//!
//! Slerp is a lerp that is pulled towards the middle and normalised:
//! `normalise(lerp·((1 − t)·from + t·to) + pull·(from + to))`. `lerp` and `pull` are each a product of
//! two factors `BASE + (1 − cos Ω)·(Y + YU·t(1 − t))`, which replace the article's `acos` and `sin`.
//! `docs/method.md` derives them.

use crate::register::{Register, load};
use core::arch::aarch64::*;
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
pub(crate) fn with_dot(from: Register, to: Register, cosine: Register, t: f32) -> Register {
    if DETERMINISTIC {
        return crate::quat::slerp_in_the_shared_order(from, to, cosine, t);
    }
    // SAFETY: these touch no memory, and this crate is empty without NEON.
    unsafe {
        // Take the short arc. A comparison, not the sign bit, so that a dot of -0.0 keeps `to`.
        let to = vbslq_f32(vcltzq_f32(cosine), vnegq_f32(to), to);
        with_cosine(from, to, vabsq_f32(cosine), t)
    }
}

/// The rest of [`slerp`], once `to` is on the short arc and the cosine is known.
#[inline(always)]
pub(crate) fn with_cosine(from: Register, to: Register, cosine: Register, t: f32) -> Register {
    // SAFETY: as in `with_dot`.
    unsafe {
        // A factor in each lane.
        let rest = 1.0 - t;
        let slopes = vfmaq_n_f32(load(Y), load(YU), t * rest);
        let factors = vfmaq_f32(load(BASE), slopes, vsubq_f32(vdupq_n_f32(1.0), cosine));
        let products = vmulq_f32(factors, vrev64q_f32(factors));

        // Lane 0 holds `lerp` and lane 2 `pull`, and a multiplication can pick its own lane.
        let straight = vfmaq_n_f32(vmulq_n_f32(from, rest), to, t);
        let pulled = vmulq_laneq_f32::<2>(vaddq_f32(from, to), products);
        let mixed = vfmaq_laneq_f32::<0>(pulled, straight, products);

        vdivq_f32(mixed, vsqrtq_f32(dot(mixed, mixed)))
    }
}

/// The dot product, in every lane.
#[inline(always)]
fn dot(a: Register, b: Register) -> Register {
    // SAFETY: as in `with_dot`.
    unsafe {
        let products = vmulq_f32(a, b);
        let pairs = vpaddq_f32(products, products);
        vpaddq_f32(pairs, pairs)
    }
}

//! The hand-written kernel.
//!
//! Slerp is a lerp that is pulled towards the middle and normalised:
//! `normalise(lerp·((1 − t)·from + t·to) + pull·(from + to))`. `lerp` and `pull` are each a product of
//! two factors `BASE + (1 − cos Ω)·(Y + YU·t(1 − t))`, which replace the article's `acos` and `sin`.
//! `docs/method.md` derives them.

use crate::arithmetic::{dot, minus_product, plus_product};
use crate::register::{Register, load};
use core::arch::x86_64::*;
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
    // SAFETY: these touch no memory, and every x86-64 CPU has SSE2.
    unsafe {
        // Take the short arc. A comparison, not the sign bit, so that a dot of -0.0 keeps `to`.
        let (zero, sign_bit) = const { (load([0.0; 4]), load([-0.0; 4])) };
        let to = _mm_xor_ps(to, _mm_and_ps(_mm_cmplt_ps(cosine, zero), sign_bit));
        with_cosine(from, to, _mm_andnot_ps(sign_bit, cosine), load([t, t, t, t]))
    }
}

/// The rest of [`slerp`], once `to` is on the short arc and the cosine is known.
#[inline(always)]
pub(crate) fn with_cosine(from: Register, to: Register, cosine: Register, t: Register) -> Register {
    // SAFETY: as in `with_dot`.
    unsafe {
        // A factor in each lane, multiplied out so that only its last step waits for the dot:
        // slopes = Y + YU·t − YU·t·t, and factors = BASE + slopes − slopes·cos Ω.
        let yu_t = _mm_mul_ps(load(YU), t);
        let slopes = minus_product(_mm_add_ps(load(Y), yu_t), yu_t, t);
        let factors = minus_product(_mm_add_ps(load(BASE), slopes), slopes, cosine);
        let products = _mm_mul_ps(factors, _mm_shuffle_ps::<0b10_11_00_01>(factors, factors));
        let lerp = _mm_shuffle_ps::<0b00_00_00_00>(products, products);
        let pull = _mm_shuffle_ps::<0b10_10_10_10>(products, products);

        let straight = plus_product(minus_product(from, from, t), to, t);
        let mixed = plus_product(_mm_mul_ps(_mm_add_ps(from, to), pull), straight, lerp);

        // Normalise. The division runs beside the root instead of waiting for it.
        let squared = dot(mixed, mixed);
        _mm_mul_ps(_mm_div_ps(mixed, squared), _mm_sqrt_ps(squared))
    }
}

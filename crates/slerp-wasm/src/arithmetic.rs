//! The three steps that the kernel takes more than once.

use crate::register::Register;
use core::arch::wasm32::*;

#[inline(always)]
pub(crate) fn dot(a: Register, b: Register) -> f32 {
    let products = f32x4_mul(a, b);
    let pairs = f32x4_add(products, odd_lanes(products));
    f32x4_extract_lane::<0>(pairs) + f32x4_extract_lane::<2>(pairs)
}

/// Lanes 1 and 3, shifted down onto lanes 0 and 2.
#[inline(always)]
pub(crate) fn odd_lanes(lanes: Register) -> Register {
    u64x2_shr(lanes, 32)
}

/// `quat * factor + term`.
#[inline(always)]
pub(crate) fn scale_add(quat: Register, factor: f32, term: Register) -> Register {
    if cfg!(target_feature = "relaxed-simd") {
        f32x4_relaxed_madd(quat, f32x4_splat(factor), term)
    } else {
        f32x4_add(f32x4_mul(quat, f32x4_splat(factor)), term)
    }
}

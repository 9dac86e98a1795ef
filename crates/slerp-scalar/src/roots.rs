//! The square roots that `core` does not have.

use slerp_core::{Lanes, One, Real, ScalarMaths};

/// Square roots from `libm`.
#[derive(Clone, Copy, Debug)]
pub struct Libm;

impl<T: Real> ScalarMaths<T> for Libm {
    #[inline(always)]
    fn sqrt(value: T) -> T {
        let value: f64 = value.into();
        T::of(if T::IS_DOUBLE { libm::sqrt(value) } else { libm::sqrtf(value as f32).into() })
    }

    #[inline(always)]
    fn quick_rsqrt(value: T) -> Option<T> {
        // Elsewhere `libm` takes roots in software, which is far slower than refining a guess.
        if T::IS_DOUBLE || cfg!(any(target_feature = "sse2", target_feature = "neon")) {
            return None;
        }
        let bits = (value.into() as f32).to_bits();
        // Lomont's constant: halving and negating the exponent lands within 3.5%.
        let guess = f32::from_bits(0x5f37_5a86_u32.wrapping_sub(bits >> 1));
        let (value, guess) = (One::<T, Self>::splat(value), One::constant(guess.into()));
        Some(value.refine_rsqrt(value.refine_rsqrt(value.refine_rsqrt(guess))).0)
    }
}

/// `1 / sqrt(value)`.
#[inline(always)]
pub(crate) fn rsqrt(value: f32) -> f32 {
    One::<f32, Libm>::splat(value).rsqrt().0
}

//! The portable kernel of the `slerp` crate, which serves every target without a SIMD one.

#![no_std]

use slerp_core::{Backend, Columns, Job, Lanes, One, Quats, Real, ScalarMaths, kernel};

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

type Quat<T> = Columns<One<T, Libm>>;

/// Slerps between unit quaternions along the short arc, for `t` in [0, 1], without a branch.
///
/// The result is within 3e-4° of exact. Other `t` give a meaningless result, and NaN gives NaN.
///
/// ```
/// let halfway = slerp_scalar::slerp([0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0], 0.5);
/// assert!((halfway[2] - 0.5_f32.sqrt()).abs() < 1e-6);
/// ```
#[inline]
#[must_use]
pub fn slerp(from: [f32; 4], to: [f32; 4], t: f32) -> [f32; 4] {
    kernel::slerp(Quat::splat(from), Quat::splat(to), One::splat(t)).first()
}

/// The back end that needs nothing of the CPU.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Backend for Scalar {
    #[inline(always)]
    fn name(self) -> &'static str {
        "scalar"
    }

    #[inline]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<One<J::Real, Libm>>()
    }
}

/// The layout of one quaternion.
pub type OneQuat<T> = Quat<T>;
/// Two would gain nothing, so this holds one as well.
pub type TwoQuats<T> = Quat<T>;

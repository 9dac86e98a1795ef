//! One quaternion in one SSE register, with each scalar repeated across a register.

use crate::sse2::F32x4;
use core::arch::x86_64::__m128;
use slerp_core::{Lanes, Pairs, Quats, Wide, kernel, padded};

/// Slerps between unit quaternions along the short arc, for `t` in [0, 1], without a branch.
///
/// The result is within 3e-4° of exact. Other `t` give a meaningless result, and NaN gives NaN.
///
/// ```
/// use core::arch::x86_64::{_mm_cvtss_f32, _mm_setr_ps};
///
/// // SAFETY: every x86-64 CPU has SSE.
/// let x = unsafe {
///     let (from, to) = (_mm_setr_ps(0.0, 0.0, 0.0, 1.0), _mm_setr_ps(1.0, 0.0, 0.0, 0.0));
///     _mm_cvtss_f32(slerp_sse::slerp(from, to, 1.0 / 3.0))
/// };
/// assert!((x - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[must_use]
pub fn slerp(from: __m128, to: __m128, t: f32) -> __m128 {
    kernel::slerp(Quat(F32x4(from)), Quat(F32x4(to)), F32x4::splat(t)).0.0
}

/// `x, y, z, w`, from the lowest lane up.
#[derive(Clone, Copy, Debug)]
pub struct Quat(F32x4);

impl Quats for Quat {
    type Real = f32;
    type Register = F32x4;
    type Lanes = F32x4;

    const COUNT: usize = 1;
    const REGISTERS: usize = 1;

    #[inline(always)]
    fn splat(quat: [f32; 4]) -> Self {
        Self(F32x4::load(&quat))
    }

    #[inline(always)]
    fn load(quats: &[[f32; 4]]) -> Self {
        Self(F32x4::load(quats.as_flattened()))
    }

    #[inline(always)]
    fn store(self, quats: &mut [[f32; 4]]) {
        self.0.store(quats.as_flattened_mut());
    }

    #[inline(always)]
    fn load_lanes(values: &[f32]) -> Self::Lanes {
        Lanes::splat(padded::<f32, 1>(values)[0])
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(self.0.swap())
    }

    #[inline(always)]
    fn zip_with(self, other: Self, operation: impl Fn(F32x4, F32x4) -> F32x4) -> Self {
        Self(operation(self.0, other.0))
    }

    #[inline(always)]
    fn spread(lanes: F32x4) -> F32x4 {
        lanes
    }

    #[inline(always)]
    fn select(mask: F32x4, yes: Self, no: Self) -> Self {
        Self(F32x4::select(mask, yes.0, no.0))
    }

    #[inline(always)]
    fn components(self) -> [F32x4; 4] {
        let quat = self.0;
        [
            quat.shuffle::<0x00>(),
            quat.shuffle::<0x55>(),
            quat.shuffle::<0xaa>(),
            quat.shuffle::<0xff>(),
        ]
    }

    #[inline(always)]
    fn sum(self) -> F32x4 {
        // Two shuffles beat `dpps` and `haddps`, and leave the sum in every lane.
        let pairs = self.0 + self.0.swap();
        pairs + pairs.shuffle::<0b01_00_11_10>()
    }

    #[inline(always)]
    fn pair_products(self) -> [F32x4; 2] {
        let [first, _, second, _] = Self(self.0 * self.0.swap()).components();
        [first, second]
    }

    #[inline(always)]
    fn quick_normalize(self) -> Self {
        // The division runs beside the root instead of waiting for it.
        let squared = self.dot(self);
        let length = squared.sqrt();
        self.divide(squared).scale(length)
    }
}

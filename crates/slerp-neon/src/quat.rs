//! One quaternion in one NEON register, with each scalar repeated across a register.

use crate::lanes::F32x4;
use core::arch::aarch64::{float32x4_t, uint32x4_t, vdupq_laneq_f32, vpaddq_f32};
use slerp_core::{Lanes, Pairs, Quats, inline_methods, kernel, one_register_layout};

/// Slerps between unit quaternions along the short arc, for `t` in [0, 1], without a branch.
///
/// The result is within 3e-4° of exact. Other `t` give a meaningless result, and NaN gives NaN.
///
/// ```
/// use core::arch::aarch64::{vgetq_lane_f32, vld1q_f32};
///
/// let (from, to) = ([0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]);
/// // SAFETY: each array holds the four floats that are loaded.
/// let x = unsafe {
///     let turned = slerp_neon::slerp(vld1q_f32(from.as_ptr()), vld1q_f32(to.as_ptr()), 1.0 / 3.0);
///     vgetq_lane_f32::<0>(turned)
/// };
/// assert!((x - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[must_use]
pub fn slerp(from: float32x4_t, to: float32x4_t, t: f32) -> float32x4_t {
    kernel::slerp(Quat(F32x4(from)), Quat(F32x4(to)), F32x4::splat(t)).0.0
}

/// `x, y, z, w`, from the lowest lane up.
#[derive(Clone, Copy, Debug)]
pub struct Quat(F32x4);

impl Quat {
    /// Costs nothing before a multiplication, which can pick its own lane.
    #[inline(always)]
    fn lane<const INDEX: i32>(self) -> F32x4 {
        F32x4(simd!(vdupq_laneq_f32::<INDEX>(self.0.0)))
    }
}

impl Quats for Quat {
    type Lanes = F32x4;

    one_register_layout!(F32x4);

    inline_methods! {
        fn spread(lanes: F32x4) -> F32x4 = lanes;
        fn select(mask: uint32x4_t, yes: Self, no: Self) -> Self = Self(F32x4::select(mask, yes.0, no.0));
        fn components(self) -> [F32x4; 4] =
            [self.lane::<0>(), self.lane::<1>(), self.lane::<2>(), self.lane::<3>()];
        fn quick_normalize(self) -> Self = self.divide(self.dot(self).sqrt());
    }

    #[inline(always)]
    fn sum(self) -> F32x4 {
        let pairs = simd!(vpaddq_f32(self.0.0, self.0.0));
        F32x4(simd!(vpaddq_f32(pairs, pairs)))
    }

    #[inline(always)]
    fn pair_products(self) -> [F32x4; 2] {
        let products = Self(self.0 * self.0.swap());
        [products.lane::<0>(), products.lane::<2>()]
    }
}

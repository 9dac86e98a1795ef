//! One quaternion in one NEON register, with each scalar repeated across a register.

use crate::f32x4::F32x4;
use crate::register::{self, Register};
use core::arch::aarch64::{uint32x4_t, vdupq_laneq_f32, vpaddq_f32};
use slerp_core::{Lanes, Pairs, Quats, Real, Wide, padded};

/// The core's copy of the kernel, which rounds alike on every target.
#[inline(always)]
pub(crate) fn slerp_in_the_shared_order(
    from: Register,
    to: Register,
    dot: Register,
    t: f32,
) -> Register {
    slerp_core::kernel::with_dot(Quat(F32x4(from)), Quat(F32x4(to)), F32x4(dot), Lanes::splat(t))
        .0
        .0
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
    type Real = f32;
    type Register = F32x4;
    type Lanes = F32x4;

    const COUNT: usize = 1;

    #[inline(always)]
    fn kernel(from: Self, to: Self, dot: Self::Lanes, t: Self::Lanes) -> Self {
        Self(F32x4(crate::kernel::with_dot(from.0.0, to.0.0, dot.0, t.first())))
    }

    #[inline(always)]
    fn kernel_with_cosine(
        from: Self,
        to: Self,
        cosine: Self::Lanes,
        t: Self::Lanes,
    ) -> Option<Self> {
        Some(Self(F32x4(crate::kernel::with_cosine(from.0.0, to.0.0, cosine.0, t.first()))))
    }

    #[inline(always)]
    fn first(self) -> [f32; 4] {
        register::store(self.0.0)
    }

    #[inline(always)]
    fn splat(quat: [f32; 4]) -> Self {
        Self(F32x4(register::load(quat)))
    }

    #[inline(always)]
    fn load(quats: &[[f32; 4]]) -> Self {
        Self(F32x4::load(Real::flatten(quats)))
    }

    #[inline(always)]
    fn store(self, quats: &mut [[f32; 4]]) {
        self.0.store(Real::flatten_mut(quats));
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
    fn select(mask: uint32x4_t, yes: Self, no: Self) -> Self {
        Self(F32x4::select(mask, yes.0, no.0))
    }

    #[inline(always)]
    fn components(self) -> [F32x4; 4] {
        [self.lane::<0>(), self.lane::<1>(), self.lane::<2>(), self.lane::<3>()]
    }

    #[inline(always)]
    fn quick_normalize(self) -> Self {
        self.divide(self.dot(self).sqrt())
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

//! One quaternion in one SSE register, with each scalar repeated across a register.

use crate::register::{self, Register};
use crate::sse2::F32x4;
use slerp_core::{DETERMINISTIC, Lanes, Pairs, Quats, Wide, padded};

/// The core's copy of the which rounds alike on every target.
#[inline(always)]
pub(crate) fn slerp_in_the_shared_order(from: Register, to: Register, t: f32) -> Register {
    slerp_core::kernel::slerp(Quat(F32x4(from)), Quat(F32x4(to)), Lanes::splat(t)).0.0
}

/// `x, y, z, w`, from the lowest lane up.
#[derive(Clone, Copy, Debug)]
pub struct Quat(F32x4);

impl Quats for Quat {
    type Real = f32;
    type Register = F32x4;
    type Lanes = F32x4;

    const COUNT: usize = 1;

    #[inline(always)]
    fn kernel(from: Self, to: Self, t: Self::Lanes) -> Self {
        Self(F32x4(crate::kernel::slerp(from.0.0, to.0.0, t.first())))
    }

    #[inline(always)]
    fn quick_with_cosine(
        from: Self,
        to: Self,
        cosine: Self::Lanes,
        t: Self::Lanes,
    ) -> Option<Self> {
        Some(Self(F32x4(crate::kernel::with_cosine(from.0.0, to.0.0, cosine.0, t.0))))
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

    #[inline(always)]
    fn normalize_in_fewest_steps(self) -> Self {
        if DETERMINISTIC { self.normalize() } else { self.divide(self.dot(self).sqrt()) }
    }
}

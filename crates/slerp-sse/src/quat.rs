//! One quaternion in one SSE register, with each scalar repeated across a register.

use crate::arithmetic;
use crate::register::{self, Register};
use crate::sse2::F32x4;
use core::arch::x86_64::{_mm_castps_si128, _mm_cvtsi128_si64};
use slerp_core::{DETERMINISTIC, Lanes, Pairs, Quats, Real, Wide, lengths, padded};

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

impl Quats for Quat {
    type Real = f32;
    type Register = F32x4;
    type Lanes = F32x4;

    const COUNT: usize = 1;

    #[inline(always)]
    fn all_unit(first: Self, second: Self) -> bool {
        if DETERMINISTIC {
            return F32x4::all(lengths::are_unit(first, second));
        }
        // Both squared lengths are summed in one register, and tested as one integer. That takes half
        // of the floating-point work, which the kernel is short of.
        let [low, high] = (first.0 * first.0).zip(second.0 * second.0);
        let halves = low + high;
        let squares = halves + halves.shuffle::<0b11_10_11_10>();
        let bits = simd!(_mm_cvtsi128_si64(_mm_castps_si128(squares.0))) as u64;
        // A window of 32 values in each lane, from 1 − 1.2e-6 to 1 + 1.3e-6.
        const BOTH_LANES: u64 = 1 << 32 | 1;
        let (least, window) =
            const { ((1_f32.to_bits() - 20) as u64 * BOTH_LANES, 31 * BOTH_LANES) };
        bits.wrapping_sub(least) & !window == 0
    }

    #[inline(always)]
    fn dot(self, other: Self) -> F32x4 {
        F32x4(arithmetic::dot(self.0.0, other.0.0))
    }

    #[inline(always)]
    fn both_squared(first: Self, second: Self) -> [Self; 2] {
        let [even, odd] = (first.0 * first.0).unzip(second.0 * second.0);
        let squares = (even + odd) + (even + odd).swap();
        [Self(squares), Self(squares.shuffle::<0b01_00_11_10>())]
    }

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

//! One quaternion in one `v128`, with numbers kept scalar as in the kernel.

use crate::f32x4::F32x4;
use crate::register::{self, Register};
use core::arch::wasm32::f32x4_extract_lane;
use core::hint::select_unpredictable;
use slerp_core::{Lanes, One, Pairs, Quats, Real, ScalarMaths, Wide, padded};

/// The core's copy of the kernel, which rounds alike on every target.
#[inline(always)]
pub(crate) fn slerp_in_the_shared_order(
    from: Register,
    to: Register,
    dot: f32,
    t: f32,
) -> Register {
    slerp_core::kernel::with_dot(
        Quat(F32x4(from)),
        Quat(F32x4(to)),
        Lanes::splat(dot),
        Lanes::splat(t),
    )
    .0
    .0
}

/// Goes through a vector, because stable Rust has no scalar root or rounding on this target.
#[derive(Clone, Copy, Debug)]
pub struct ViaVector;

impl ScalarMaths<f32> for ViaVector {
    #[inline(always)]
    fn sqrt(value: f32) -> f32 {
        F32x4::splat(value).sqrt().first()
    }

    #[inline(always)]
    fn nearest(value: f32) -> Option<f32> {
        F32x4::splat(value).nearest().map(F32x4::first)
    }
}

type Scalar = One<f32, ViaVector>;

/// `x, y, z, w`, from the lowest lane up.
#[derive(Clone, Copy, Debug)]
pub struct Quat(F32x4);

impl Quat {
    #[inline(always)]
    fn lane<const INDEX: usize>(self) -> Scalar {
        Scalar::splat(f32x4_extract_lane::<INDEX>(self.0.0))
    }

    #[inline(always)]
    fn odd_lanes(self) -> Self {
        Self(F32x4(crate::arithmetic::odd_lanes(self.0.0)))
    }
}

impl Quats for Quat {
    type Real = f32;
    type Register = F32x4;
    type Lanes = Scalar;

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
    fn spread(lanes: Scalar) -> F32x4 {
        F32x4::splat(lanes.0)
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        select_unpredictable(mask, yes, no)
    }

    #[inline(always)]
    fn components(self) -> [Scalar; 4] {
        [self.lane::<0>(), self.lane::<1>(), self.lane::<2>(), self.lane::<3>()]
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Scalar) -> Self {
        self.scale(Scalar::splat(1.0).negate_if_negative(sign))
    }

    #[inline(always)]
    fn quick_normalize(self) -> Self {
        Self(self.0 / Self::spread(self.dot(self)).sqrt())
    }

    #[inline(always)]
    fn sum(self) -> Scalar {
        let pairs = self.plus(self.odd_lanes());
        pairs.lane::<0>() + pairs.lane::<2>()
    }

    #[inline(always)]
    fn pair_products(self) -> [Scalar; 2] {
        let products = self.times(self.odd_lanes());
        [products.lane::<0>(), products.lane::<2>()]
    }
}

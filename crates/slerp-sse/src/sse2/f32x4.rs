//! Four `f32` lanes.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F32x4(pub(crate) __m128);

impl Add for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm_add_ps(self.0, other.0)))
    }
}

impl Sub for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm_sub_ps(self.0, other.0)))
    }
}

impl Mul for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm_mul_ps(self.0, other.0)))
    }
}

impl Div for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm_div_ps(self.0, other.0)))
    }
}

impl Lanes for F32x4 {
    type Real = f32;
    type Mask = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // Unoptimised, `_mm_set1_ps` is a call and a loop.
        Self(crate::register::load([value, value, value, value]))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        crate::register::store(self.0)[0]
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm_andnot_ps(Self::splat(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm_and_ps(self.0, Self::splat(f32::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(simd!(_mm_cmplt_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        Self(simd!(_mm_cmple_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(simd!(_mm_cmpeq_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(simd!(_mm_or_ps(_mm_and_ps(mask.0, yes.0), _mm_andnot_ps(mask.0, no.0))))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let sign_bit = Self::both(sign.less(Self::splat(0.0)), Self::splat(-0.0));
        Self(simd!(_mm_xor_ps(self.0, sign_bit.0)))
    }

    #[inline(always)]
    fn both(a: Self, b: Self) -> Self {
        Self(simd!(_mm_and_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn either(a: Self, b: Self) -> Self {
        Self(simd!(_mm_or_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn all(mask: Self) -> bool {
        simd!(_mm_movemask_ps(mask.0)) == 0b1111
    }

    #[inline(always)]
    fn any(mask: Self) -> bool {
        simd!(_mm_movemask_ps(mask.0)) != 0
    }

    #[cfg(target_feature = "fma")]
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm_fmadd_ps(self.0, factor.0, term.0)))
    }
}

impl Wide for F32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f32; 4], __m128>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<__m128, [f32; 4]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm_shuffle_ps::<0b10_00_10_00>(self.0, other.0))),
            Self(simd!(_mm_shuffle_ps::<0b11_01_11_01>(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm_unpacklo_ps(self.0, other.0))),
            Self(simd!(_mm_unpackhi_ps(self.0, other.0))),
        ]
    }
}

impl Pairs for F32x4 {
    #[inline(always)]
    fn swap(self) -> Self {
        self.shuffle::<0b10_11_00_01>()
    }

    #[inline(always)]
    fn even(self) -> Self {
        self.shuffle::<0b10_10_00_00>()
    }

    #[inline(always)]
    fn odd(self) -> Self {
        self.shuffle::<0b11_11_01_01>()
    }
}

impl F32x4 {
    /// Picks each lane by two bits of `ORDER`, the first lane by the lowest.
    #[inline(always)]
    pub(crate) fn shuffle<const ORDER: i32>(self) -> Self {
        Self(simd!(_mm_shuffle_ps::<ORDER>(self.0, self.0)))
    }
}

impl Placement for F32x4 {}

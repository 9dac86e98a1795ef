//! Two `f64` lanes.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F64x2(__m128d);

impl Add for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm_add_pd(self.0, other.0)))
    }
}

impl Sub for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm_sub_pd(self.0, other.0)))
    }
}

impl Mul for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm_mul_pd(self.0, other.0)))
    }
}

impl Div for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm_div_pd(self.0, other.0)))
    }
}

impl Lanes for F64x2 {
    type Real = f64;
    type Mask = Self;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(simd!(_mm_set1_pd(value)))
    }

    #[inline(always)]
    fn first(self) -> f64 {
        simd!(_mm_cvtsd_f64(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm_andnot_pd(Self::splat(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm_and_pd(self.0, Self::splat(f64::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(simd!(_mm_cmplt_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        Self(simd!(_mm_cmple_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(simd!(_mm_cmpeq_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(simd!(_mm_or_pd(_mm_and_pd(mask.0, yes.0), _mm_andnot_pd(mask.0, no.0))))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let sign_bit = Self::both(sign.less(Self::splat(0.0)), Self::splat(-0.0));
        Self(simd!(_mm_xor_pd(self.0, sign_bit.0)))
    }

    #[inline(always)]
    fn both(a: Self, b: Self) -> Self {
        Self(simd!(_mm_and_pd(a.0, b.0)))
    }

    #[inline(always)]
    fn either(a: Self, b: Self) -> Self {
        Self(simd!(_mm_or_pd(a.0, b.0)))
    }

    #[inline(always)]
    fn all(mask: Self) -> bool {
        simd!(_mm_movemask_pd(mask.0)) == 0b11
    }

    #[inline(always)]
    fn any(mask: Self) -> bool {
        simd!(_mm_movemask_pd(mask.0)) != 0
    }

    #[cfg(target_feature = "fma")]
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm_fmadd_pd(self.0, factor.0, term.0)))
    }
}

impl Wide for F64x2 {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f64; 2], __m128d>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<__m128d, [f64; 2]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm_unpacklo_pd(self.0, other.0))),
            Self(simd!(_mm_unpackhi_pd(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm_unpacklo_pd(self.0, other.0))),
            Self(simd!(_mm_unpackhi_pd(self.0, other.0))),
        ]
    }
}

impl Pairs for F64x2 {
    #[inline(always)]
    fn swap(self) -> Self {
        Self(simd!(_mm_shuffle_pd::<0b01>(self.0, self.0)))
    }

    #[inline(always)]
    fn even(self) -> Self {
        Self(simd!(_mm_unpacklo_pd(self.0, self.0)))
    }

    #[inline(always)]
    fn odd(self) -> Self {
        Self(simd!(_mm_unpackhi_pd(self.0, self.0)))
    }
}

impl Placement for F64x2 {}

//! Four `f64` lanes.

use core::arch::x86_64::*;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, PADDING, Placement, Wide};

#[derive(Clone, Copy, Debug)]
pub(super) struct F64x4(__m256d);

impl Add for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm256_add_pd(self.0, other.0)))
    }
}

impl Sub for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm256_sub_pd(self.0, other.0)))
    }
}

impl Mul for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm256_mul_pd(self.0, other.0)))
    }
}

impl Div for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm256_div_pd(self.0, other.0)))
    }
}

impl Lanes for F64x4 {
    type Real = f64;
    type Mask = Self;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(simd!(_mm256_set1_pd(value)))
    }

    #[inline(always)]
    fn first(self) -> f64 {
        simd!(_mm256_cvtsd_f64(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm256_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm256_andnot_pd(Self::splat(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm256_and_pd(self.0, Self::splat(f64::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_pd::<_CMP_LE_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_pd::<_CMP_EQ_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(simd!(_mm256_blendv_pd(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let sign_bit = Self::both(sign.less(Self::splat(0.0)), Self::splat(-0.0));
        Self(simd!(_mm256_xor_pd(self.0, sign_bit.0)))
    }

    #[inline(always)]
    fn both(a: Self, b: Self) -> Self {
        Self(simd!(_mm256_and_pd(a.0, b.0)))
    }

    #[inline(always)]
    fn either(a: Self, b: Self) -> Self {
        Self(simd!(_mm256_or_pd(a.0, b.0)))
    }

    #[inline(always)]
    fn all(mask: Self) -> bool {
        simd!(_mm256_movemask_pd(mask.0)) == 0b1111
    }

    #[inline(always)]
    fn any(mask: Self) -> bool {
        simd!(_mm256_movemask_pd(mask.0)) != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm256_fmadd_pd(self.0, factor.0, term.0)))
    }
}

impl Wide for F64x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            return Self(unsafe { _mm256_loadu_pd(values.as_ptr()) });
        }
        let mask = super::leading::<f64>(values.len());
        // SAFETY: the mask covers the slice and no more.
        let loaded = Self(unsafe { _mm256_maskload_pd(values.as_ptr(), mask) });
        Self::select(Self(simd!(_mm256_castsi256_pd(mask))), loaded, Self::constant(PADDING))
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            unsafe { _mm256_storeu_pd(values.as_mut_ptr(), self.0) }
        } else if !values.is_empty() {
            let mask = super::leading::<f64>(values.len());
            // SAFETY: the mask covers the slice and no more.
            unsafe { _mm256_maskstore_pd(values.as_mut_ptr(), mask, self.0) }
        }
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        let [even, odd] = self.unpack(other);
        [even.swap_middle(), odd.swap_middle()]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        self.swap_middle().unpack(other.swap_middle())
    }
}

impl F64x4 {
    #[inline(always)]
    fn swap_middle(self) -> Self {
        Self(simd!(_mm256_permute4x64_pd::<0b11_01_10_00>(self.0)))
    }

    #[inline(always)]
    fn unpack(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm256_unpacklo_pd(self.0, other.0))),
            Self(simd!(_mm256_unpackhi_pd(self.0, other.0))),
        ]
    }
}

impl Placement for F64x4 {
    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::out_of_line(work))
    }

    #[inline(always)]
    fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::inlined_if_optimised(work))
    }
}

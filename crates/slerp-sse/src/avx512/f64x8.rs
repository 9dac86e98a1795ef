//! Eight `f64` lanes.

use core::arch::x86_64::*;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, PADDING, Placement, Wide};

#[derive(Clone, Copy, Debug)]
pub(super) struct F64x8(__m512d);

impl Add for F64x8 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm512_add_pd(self.0, other.0)))
    }
}

impl Sub for F64x8 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm512_sub_pd(self.0, other.0)))
    }
}

impl Mul for F64x8 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm512_mul_pd(self.0, other.0)))
    }
}

impl Div for F64x8 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm512_div_pd(self.0, other.0)))
    }
}

impl Lanes for F64x8 {
    type Real = f64;
    type Mask = __mmask8;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(simd!(_mm512_set1_pd(value)))
    }

    #[inline(always)]
    fn first(self) -> f64 {
        simd!(_mm512_cvtsd_f64(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm512_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm512_abs_pd(self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm512_and_pd(self.0, Self::splat(f64::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> __mmask8 {
        simd!(_mm512_cmp_pd_mask::<_CMP_LT_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> __mmask8 {
        simd!(_mm512_cmp_pd_mask::<_CMP_LE_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask8 {
        simd!(_mm512_cmp_pd_mask::<_CMP_EQ_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: __mmask8, yes: Self, no: Self) -> Self {
        Self(simd!(_mm512_mask_blend_pd(mask, no.0, yes.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let negative = sign.less(Self::splat(0.0));
        Self(simd!(_mm512_mask_xor_pd(self.0, negative, self.0, Self::splat(-0.0).0)))
    }

    #[inline(always)]
    fn both(a: __mmask8, b: __mmask8) -> __mmask8 {
        a & b
    }

    #[inline(always)]
    fn either(a: __mmask8, b: __mmask8) -> __mmask8 {
        a | b
    }

    #[inline(always)]
    fn all(mask: __mmask8) -> bool {
        mask == __mmask8::MAX
    }

    #[inline(always)]
    fn any(mask: __mmask8) -> bool {
        mask != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm512_fmadd_pd(self.0, factor.0, term.0)))
    }
}

impl Wide for F64x8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            return Self(unsafe { _mm512_loadu_pd(values.as_ptr()) });
        }
        let mask = (1 << values.len()) - 1;
        // SAFETY: the mask covers the slice and no more.
        Self(unsafe { _mm512_mask_loadu_pd(Self::constant(PADDING).0, mask, values.as_ptr()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            unsafe { _mm512_storeu_pd(values.as_mut_ptr(), self.0) }
        } else if !values.is_empty() {
            let mask = (1 << values.len()) - 1;
            // SAFETY: the mask covers the slice and no more.
            unsafe { _mm512_mask_storeu_pd(values.as_mut_ptr(), mask, self.0) }
        }
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            self.pick(other, [0, 2, 4, 6, 8, 10, 12, 14]),
            self.pick(other, [1, 3, 5, 7, 9, 11, 13, 15]),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            self.pick(other, [0, 8, 1, 9, 2, 10, 3, 11]),
            self.pick(other, [4, 12, 5, 13, 6, 14, 7, 15]),
        ]
    }
}

impl F64x8 {
    /// The lanes with these numbers, counting through `self` and then `other`.
    #[inline(always)]
    fn pick(self, other: Self, [a, b, c, d, e, f, g, h]: [i64; 8]) -> Self {
        let order = simd!(_mm512_setr_epi64(a, b, c, d, e, f, g, h));
        Self(simd!(_mm512_permutex2var_pd(self.0, order, other.0)))
    }
}

impl Placement for F64x8 {
    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::out_of_line(work))
    }

    #[inline(always)]
    fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::inlined_if_optimised(work))
    }
}

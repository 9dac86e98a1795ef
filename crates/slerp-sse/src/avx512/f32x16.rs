//! Sixteen `f32` lanes.

use core::arch::x86_64::*;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, PADDING, Placement, Wide};

#[derive(Clone, Copy, Debug)]
pub(super) struct F32x16(__m512);

impl F32x16 {
    /// The even groups of four lanes of `self` then `other`, and their odd groups.
    #[inline(always)]
    fn unzip_quads(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm512_shuffle_f32x4::<0b10_00_10_00>(self.0, other.0))),
            Self(simd!(_mm512_shuffle_f32x4::<0b11_01_11_01>(self.0, other.0))),
        ]
    }
}

impl Add for F32x16 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm512_add_ps(self.0, other.0)))
    }
}

impl Sub for F32x16 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm512_sub_ps(self.0, other.0)))
    }
}

impl Mul for F32x16 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm512_mul_ps(self.0, other.0)))
    }
}

impl Div for F32x16 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm512_div_ps(self.0, other.0)))
    }
}

impl Lanes for F32x16 {
    type Real = f32;
    type Mask = __mmask16;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(simd!(_mm512_set1_ps(value)))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        simd!(_mm512_cvtss_f32(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm512_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm512_abs_ps(self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm512_and_ps(self.0, Self::splat(f32::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> __mmask16 {
        simd!(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> __mmask16 {
        simd!(_mm512_cmp_ps_mask::<_CMP_LE_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask16 {
        simd!(_mm512_cmp_ps_mask::<_CMP_EQ_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        Self(simd!(_mm512_mask_blend_ps(mask, no.0, yes.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let negative = sign.less(Self::splat(0.0));
        Self(simd!(_mm512_mask_xor_ps(self.0, negative, self.0, Self::splat(-0.0).0)))
    }

    #[inline(always)]
    fn both(a: __mmask16, b: __mmask16) -> __mmask16 {
        a & b
    }

    #[inline(always)]
    fn either(a: __mmask16, b: __mmask16) -> __mmask16 {
        a | b
    }

    #[inline(always)]
    fn all(mask: __mmask16) -> bool {
        mask == __mmask16::MAX
    }

    #[inline(always)]
    fn any(mask: __mmask16) -> bool {
        mask != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm512_fmadd_ps(self.0, factor.0, term.0)))
    }

    #[inline(always)]
    fn quick_rsqrt(self) -> Self {
        self.refine_rsqrt(Self(simd!(_mm512_rsqrt14_ps(self.0))))
    }
}

impl Wide for F32x16 {
    const LANES: usize = 16;

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            return Self(unsafe { _mm512_loadu_ps(values.as_ptr()) });
        }
        let mask = (1 << values.len()) - 1;
        // SAFETY: the mask covers the slice and no more.
        Self(unsafe { _mm512_mask_loadu_ps(Self::constant(PADDING).0, mask, values.as_ptr()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            unsafe { _mm512_storeu_ps(values.as_mut_ptr(), self.0) }
        } else if !values.is_empty() {
            let mask = (1 << values.len()) - 1;
            // SAFETY: the mask covers the slice and no more.
            unsafe { _mm512_mask_storeu_ps(values.as_mut_ptr(), mask, self.0) }
        }
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm512_shuffle_ps::<0b10_00_10_00>(self.0, other.0))),
            Self(simd!(_mm512_shuffle_ps::<0b11_01_11_01>(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm512_unpacklo_ps(self.0, other.0))),
            Self(simd!(_mm512_unpackhi_ps(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn into_lane_order(self) -> Self {
        let order = simd!(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
        Self(simd!(_mm512_permutexvar_ps(order, self.0)))
    }

    #[inline(always)]
    fn interleave_quads([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let ([even_ab, odd_ab], [even_cd, odd_cd]) = (a.unzip_quads(b), c.unzip_quads(d));
        let ([first, third], [second, fourth]) =
            (even_ab.unzip_quads(even_cd), odd_ab.unzip_quads(odd_cd));
        [first, second, third, fourth]
    }

    #[inline(always)]
    fn overlay(self, sources: &[i8], values: &mut [f32]) {
        let sources = &sources[..16];
        // SAFETY: it reads those 16 bytes. For the instruction set, see `simd!`.
        let sources = unsafe { _mm512_cvtepu8_epi32(_mm_loadu_si128(sources.as_ptr().cast())) };
        let (wanted, old) =
            (simd!(_mm512_cmplt_epu32_mask(sources, _mm512_set1_epi32(16))), Self::load(values));
        Self(simd!(_mm512_mask_permutexvar_ps(old.0, wanted, sources, self.0))).store(values);
    }
}

impl Placement for F32x16 {
    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::out_of_line(work))
    }

    #[inline(always)]
    fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::inlined_if_optimised(work))
    }
}

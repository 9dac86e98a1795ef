//! Eight `f32` lanes.

use core::arch::x86_64::*;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, PADDING, Placement, Wide};

#[derive(Clone, Copy, Debug)]
pub(super) struct F32x8(__m256);

impl Add for F32x8 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(_mm256_add_ps(self.0, other.0)))
    }
}

impl Sub for F32x8 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(_mm256_sub_ps(self.0, other.0)))
    }
}

impl Mul for F32x8 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(_mm256_mul_ps(self.0, other.0)))
    }
}

impl Div for F32x8 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(_mm256_div_ps(self.0, other.0)))
    }
}

impl Lanes for F32x8 {
    type Real = f32;
    type Mask = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // `_mm256_set1_ps` fills an array in a loop, which `opt-level = "s"` keeps.
        Self(simd!(_mm256_broadcastss_ps(_mm_set_ss(value))))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        simd!(_mm256_cvtss_f32(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(_mm256_andnot_ps(Self::splat(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(simd!(_mm256_and_ps(self.0, Self::splat(f32::INFINITY).0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(simd!(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(simd!(_mm256_blendv_ps(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        let sign_bit = Self::both(sign.less(Self::splat(0.0)), Self::splat(-0.0));
        Self(simd!(_mm256_xor_ps(self.0, sign_bit.0)))
    }

    #[inline(always)]
    fn both(a: Self, b: Self) -> Self {
        Self(simd!(_mm256_and_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn either(a: Self, b: Self) -> Self {
        Self(simd!(_mm256_or_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn all(mask: Self) -> bool {
        simd!(_mm256_movemask_ps(mask.0)) == 0b1111_1111
    }

    #[inline(always)]
    fn any(mask: Self) -> bool {
        simd!(_mm256_movemask_ps(mask.0)) != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(_mm256_fmadd_ps(self.0, factor.0, term.0)))
    }
}

impl Wide for F32x8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            return Self(unsafe { _mm256_loadu_ps(values.as_ptr()) });
        }
        let mask = super::leading::<f32>(values.len());
        // SAFETY: the mask covers the slice and no more.
        let loaded = Self(unsafe { _mm256_maskload_ps(values.as_ptr(), mask) });
        Self::select(Self(simd!(_mm256_castsi256_ps(mask))), loaded, Self::constant(PADDING))
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        if values.len() >= Self::LANES {
            // SAFETY: the slice holds a whole register. For the instruction set, see `simd!`.
            unsafe { _mm256_storeu_ps(values.as_mut_ptr(), self.0) }
        } else if !values.is_empty() {
            let mask = super::leading::<f32>(values.len());
            // SAFETY: the mask covers the slice and no more.
            unsafe { _mm256_maskstore_ps(values.as_mut_ptr(), mask, self.0) }
        }
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm256_shuffle_ps::<0b10_00_10_00>(self.0, other.0))),
            Self(simd!(_mm256_shuffle_ps::<0b11_01_11_01>(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(simd!(_mm256_unpacklo_ps(self.0, other.0))),
            Self(simd!(_mm256_unpackhi_ps(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn into_lane_order(self) -> Self {
        let order = simd!(_mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
        Self(simd!(_mm256_permutevar8x32_ps(self.0, order)))
    }

    #[inline(always)]
    fn interleave_quads([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        [
            Self(simd!(_mm256_permute2f128_ps::<0x20>(a.0, b.0))),
            Self(simd!(_mm256_permute2f128_ps::<0x20>(c.0, d.0))),
            Self(simd!(_mm256_permute2f128_ps::<0x31>(a.0, b.0))),
            Self(simd!(_mm256_permute2f128_ps::<0x31>(c.0, d.0))),
        ]
    }

    #[inline(always)]
    fn overlay(self, sources: &[i8], values: &mut [f32]) {
        let (sources, values) = (&sources[..8], &mut values[..8]);
        // SAFETY: it reads those 8 bytes. For the instruction set, see `simd!`.
        let sources = unsafe { _mm256_cvtepi8_epi32(_mm_loadl_epi64(sources.as_ptr().cast())) };
        // After a plain load, LLVM would make this a masked store, which is very slow up to AMD's Zen 3.
        // SAFETY: it reads those 8 values. For the instruction set, see `simd!`.
        let old = unsafe { _mm256_castsi256_ps(_mm256_lddqu_si256(values.as_ptr().cast())) };
        let moved = simd!(_mm256_permutevar8x32_ps(self.0, sources));
        Self(simd!(_mm256_blendv_ps(moved, old, _mm256_castsi256_ps(sources)))).store(values);
    }
}

impl Placement for F32x8 {
    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::out_of_line(work))
    }

    #[inline(always)]
    fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
        simd!(super::inlined_if_optimised(work))
    }
}

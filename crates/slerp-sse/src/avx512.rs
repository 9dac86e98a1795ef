//! 512-bit lanes.

use core::arch::x86_64::*;
use core::convert::identity;
use slerp_core::{Lanes, PADDING, Wide, inline_methods};

macro_rules! mask_operations {
    ($mask:ty: $abs:ident $blend:ident $masked_xor:ident) => {
        type Mask = $mask;

        inline_methods! {
            fn abs(self) -> Self = Self(simd!($abs(self.0)));
            fn select(mask: $mask, yes: Self, no: Self) -> Self = Self(simd!($blend(mask, no.0, yes.0)));
            fn both(a: $mask, b: $mask) -> $mask = a & b;
            fn either(a: $mask, b: $mask) -> $mask = a | b;
            fn all(mask: $mask) -> bool = mask == <$mask>::MAX;
            fn any(mask: $mask) -> bool = mask != 0;
            fn negate_if_negative(self, sign: Self) -> Self =
                Self(simd!($masked_xor(self.0, sign.less(Self::splat(0.0)), self.0, Self::splat(-0.0).0)));
        }
    };
}

macro_rules! memory_operations {
    ($real:ty: $load:ident $store:ident $masked_load:ident $masked_store:ident) => {
        #[inline(always)]
        fn load(values: &[$real]) -> Self {
            if values.len() >= Self::LANES {
                // SAFETY: the slice holds a whole register. For AVX-512 itself, see `simd!`.
                return Self(unsafe { $load(values.as_ptr()) });
            }
            let padding = Self::constant(PADDING);
            // SAFETY: the mask covers the slice and no more.
            Self(unsafe { $masked_load(padding.0, (1 << values.len()) - 1, values.as_ptr()) })
        }

        #[inline(always)]
        fn store(self, values: &mut [$real]) {
            if values.len() >= Self::LANES {
                // SAFETY: the slice holds a whole register. For AVX-512 itself, see `simd!`.
                unsafe { $store(values.as_mut_ptr(), self.0) }
            } else if !values.is_empty() {
                // SAFETY: the mask covers the slice and no more.
                unsafe { $masked_store(values.as_mut_ptr(), (1 << values.len()) - 1, self.0) }
            }
        }
    };
}

register!(pub(crate) F32x16(__m512): _mm512_add_ps _mm512_sub_ps _mm512_mul_ps _mm512_div_ps);

impl Lanes for F32x16 {
    basic_operations!(f32: _mm512_set1_ps _mm512_cvtss_f32 _mm512_sqrt_ps);
    mask_operations!(__mmask16: _mm512_abs_ps _mm512_mask_blend_ps _mm512_mask_xor_ps);
    avx_operations!("avx512f,avx512dq": _mm512_cmp_ps_mask _mm512_fmadd_ps, identity);

    inline_methods! {
        fn quick_rsqrt(self) -> Option<Self> =
            Some(self.refine_rsqrt(Self(simd!(_mm512_rsqrt14_ps(self.0)))));
    }
}

impl Wide for F32x16 {
    const LANES: usize = 16;

    memory_operations!(f32: _mm512_loadu_ps _mm512_storeu_ps _mm512_mask_loadu_ps _mm512_mask_storeu_ps);

    inline_methods! {
        fn unzip(self, other: Self) -> [Self; 2] = simd!([
            Self(_mm512_shuffle_ps::<0b10_00_10_00>(self.0, other.0)),
            Self(_mm512_shuffle_ps::<0b11_01_11_01>(self.0, other.0)),
        ]);
        fn zip(self, other: Self) -> [Self; 2] = simd!([
            Self(_mm512_unpacklo_ps(self.0, other.0)),
            Self(_mm512_unpackhi_ps(self.0, other.0)),
        ]);
        fn into_lane_order(self) -> Self = Self(simd!(_mm512_permutexvar_ps(
            _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15),
            self.0,
        )));
    }
}

register!(pub(crate) F64x8(__m512d): _mm512_add_pd _mm512_sub_pd _mm512_mul_pd _mm512_div_pd);

impl Lanes for F64x8 {
    basic_operations!(f64: _mm512_set1_pd _mm512_cvtsd_f64 _mm512_sqrt_pd);
    mask_operations!(__mmask8: _mm512_abs_pd _mm512_mask_blend_pd _mm512_mask_xor_pd);
    avx_operations!("avx512f,avx512dq": _mm512_cmp_pd_mask _mm512_fmadd_pd, identity);
}

impl F64x8 {
    inline_methods! {
        fn pick(self, other: Self, [a, b, c, d, e, f, g, h]: [i64; 8]) -> Self =
            Self(simd!(_mm512_permutex2var_pd(self.0, _mm512_setr_epi64(a, b, c, d, e, f, g, h), other.0)));
    }
}

impl Wide for F64x8 {
    const LANES: usize = 8;

    memory_operations!(f64: _mm512_loadu_pd _mm512_storeu_pd _mm512_mask_loadu_pd _mm512_mask_storeu_pd);

    inline_methods! {
        fn unzip(self, other: Self) -> [Self; 2] = [
            self.pick(other, [0, 2, 4, 6, 8, 10, 12, 14]),
            self.pick(other, [1, 3, 5, 7, 9, 11, 13, 15]),
        ];
        fn zip(self, other: Self) -> [Self; 2] = [
            self.pick(other, [0, 8, 1, 9, 2, 10, 3, 11]),
            self.pick(other, [4, 12, 5, 13, 6, 14, 7, 15]),
        ];
    }
}

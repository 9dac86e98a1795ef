//! 256-bit lanes.

use core::arch::x86_64::*;
use slerp_core::{Lanes, PADDING, Wide, inline_methods};

macro_rules! memory_operations {
    ($real:ty: $load:ident $store:ident $masked_load:ident $masked_store:ident $cast:ident) => {
        #[inline(always)]
        fn load(values: &[$real]) -> Self {
            if values.len() >= Self::LANES {
                // SAFETY: the slice holds a whole register. For AVX2 itself, see `simd!`.
                return Self(unsafe { $load(values.as_ptr()) });
            }
            let mask = leading::<$real>(values.len());
            // SAFETY: the mask covers the slice and no more.
            let loaded = Self(unsafe { $masked_load(values.as_ptr(), mask) });
            Self::select(Self(simd!($cast(mask))), loaded, Self::constant(PADDING))
        }

        #[inline(always)]
        fn store(self, values: &mut [$real]) {
            if values.len() >= Self::LANES {
                // SAFETY: the slice holds a whole register. For AVX2 itself, see `simd!`.
                unsafe { $store(values.as_mut_ptr(), self.0) }
            } else if !values.is_empty() {
                // SAFETY: the mask covers the slice and no more.
                unsafe {
                    $masked_store(values.as_mut_ptr(), leading::<$real>(values.len()), self.0)
                }
            }
        }
    };
}

/// A mask of the first `count` values of `T`, which must be fewer than fill a register.
#[inline(always)]
fn leading<T>(count: usize) -> __m256i {
    let words = (count * size_of::<T>() / 4) as i32;
    simd!(_mm256_cmpgt_epi32(
        _mm256_broadcastd_epi32(_mm_cvtsi32_si128(words)),
        _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)
    ))
}

/// `_mm256_set1_ps` fills an array in a loop, which `opt-level = "s"` keeps even for constants.
#[inline]
#[target_feature(enable = "avx2")]
fn broadcast(value: f32) -> __m256 {
    _mm256_broadcastss_ps(_mm_set_ss(value))
}

register!(pub(crate) F32x8(__m256): _mm256_add_ps _mm256_sub_ps _mm256_mul_ps _mm256_div_ps);

impl Lanes for F32x8 {
    basic_operations!(f32: broadcast _mm256_cvtss_f32 _mm256_sqrt_ps);
    bitwise_operations!(_mm256_and_ps _mm256_andnot_ps _mm256_or_ps _mm256_xor_ps _mm256_movemask_ps);
    avx_operations!("avx2,fma": _mm256_cmp_ps _mm256_fmadd_ps, Self);

    inline_methods! {
        fn select(mask: Self, yes: Self, no: Self) -> Self =
            Self(simd!(_mm256_blendv_ps(no.0, yes.0, mask.0)));
    }
}

impl Wide for F32x8 {
    const LANES: usize = 8;

    memory_operations!(f32: _mm256_loadu_ps _mm256_storeu_ps _mm256_maskload_ps _mm256_maskstore_ps _mm256_castsi256_ps);

    inline_methods! {
        fn unzip(self, other: Self) -> [Self; 2] = simd!([
            Self(_mm256_shuffle_ps::<0b10_00_10_00>(self.0, other.0)),
            Self(_mm256_shuffle_ps::<0b11_01_11_01>(self.0, other.0)),
        ]);
        fn zip(self, other: Self) -> [Self; 2] = simd!([
            Self(_mm256_unpacklo_ps(self.0, other.0)),
            Self(_mm256_unpackhi_ps(self.0, other.0)),
        ]);
        fn into_lane_order(self) -> Self =
            Self(simd!(_mm256_permutevar8x32_ps(self.0, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7))));
    }
}

register!(pub(crate) F64x4(__m256d): _mm256_add_pd _mm256_sub_pd _mm256_mul_pd _mm256_div_pd);

impl Lanes for F64x4 {
    basic_operations!(f64: _mm256_set1_pd _mm256_cvtsd_f64 _mm256_sqrt_pd);
    bitwise_operations!(_mm256_and_pd _mm256_andnot_pd _mm256_or_pd _mm256_xor_pd _mm256_movemask_pd);
    avx_operations!("avx2,fma": _mm256_cmp_pd _mm256_fmadd_pd, Self);

    inline_methods! {
        fn select(mask: Self, yes: Self, no: Self) -> Self =
            Self(simd!(_mm256_blendv_pd(no.0, yes.0, mask.0)));
    }
}

impl F64x4 {
    inline_methods! {
        fn swap_middle(self) -> Self = Self(simd!(_mm256_permute4x64_pd::<0b11_01_10_00>(self.0)));
        fn unpack(self, other: Self) -> [Self; 2] = simd!([
            Self(_mm256_unpacklo_pd(self.0, other.0)),
            Self(_mm256_unpackhi_pd(self.0, other.0)),
        ]);
    }
}

impl Wide for F64x4 {
    const LANES: usize = 4;

    memory_operations!(f64: _mm256_loadu_pd _mm256_storeu_pd _mm256_maskload_pd _mm256_maskstore_pd _mm256_castsi256_pd);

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

//! 128-bit lanes.

use core::arch::x86_64::*;
use core::mem::transmute;
use slerp_core::{Lanes, Pairs, Wide, inline_methods, padded, write_leading};

macro_rules! lanes {
    (
        $name:ident($register:ty) = [$real:ty; $count:literal],
        basic: $set1:ident $first:ident $sqrt:ident $fmadd:ident,
        bitwise: $and:ident $andnot:ident $or:ident $xor:ident $movemask:ident,
        compare: $less:ident $at_most:ident $equals:ident,
        unzip: $even:expr, $odd:expr,
        zip: $low:ident $high:ident,
    ) => {
        impl Lanes for $name {
            basic_operations!($real: $set1 $first $sqrt);
            bitwise_operations!($and $andnot $or $xor $movemask);

            inline_methods! {
                fn less(self, other: Self) -> Self = Self(simd!($less(self.0, other.0)));
                fn at_most(self, other: Self) -> Self = Self(simd!($at_most(self.0, other.0)));
                fn equals(self, other: Self) -> Self = Self(simd!($equals(self.0, other.0)));
                fn select(mask: Self, yes: Self, no: Self) -> Self =
                    Self(simd!($or($and(mask.0, yes.0), $andnot(mask.0, no.0))));
            }

            #[cfg(target_feature = "fma")]
            inline_methods! {
                fn fused_mul_add(self, factor: Self, term: Self) -> Option<Self> =
                    Some(Self(simd!($fmadd(self.0, factor.0, term.0))));
            }
        }

        impl Wide for $name {
            const LANES: usize = $count;

            inline_methods! {
                fn unzip(self, other: Self) -> [Self; 2] =
                    simd!([Self($even(self.0, other.0)), Self($odd(self.0, other.0))]);
                fn zip(self, other: Self) -> [Self; 2] =
                    simd!([Self($low(self.0, other.0)), Self($high(self.0, other.0))]);
            }

            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                // SAFETY: the register and the array are the same plain floats.
                Self(unsafe { transmute::<[$real; $count], $register>(padded(values)) })
            }

            #[inline(always)]
            fn store(self, values: &mut [$real]) {
                // SAFETY: the register and the array are the same plain floats.
                write_leading(unsafe { transmute::<$register, [$real; $count]>(self.0) }, values);
            }
        }
    };
}

register!(pub F32x4(__m128): _mm_add_ps _mm_sub_ps _mm_mul_ps _mm_div_ps);
lanes! {
    F32x4(__m128) = [f32; 4],
    basic: _mm_set1_ps _mm_cvtss_f32 _mm_sqrt_ps _mm_fmadd_ps,
    bitwise: _mm_and_ps _mm_andnot_ps _mm_or_ps _mm_xor_ps _mm_movemask_ps,
    compare: _mm_cmplt_ps _mm_cmple_ps _mm_cmpeq_ps,
    unzip: _mm_shuffle_ps::<0b10_00_10_00>, _mm_shuffle_ps::<0b11_01_11_01>,
    zip: _mm_unpacklo_ps _mm_unpackhi_ps,
}

register!(pub F64x2(__m128d): _mm_add_pd _mm_sub_pd _mm_mul_pd _mm_div_pd);
lanes! {
    F64x2(__m128d) = [f64; 2],
    basic: _mm_set1_pd _mm_cvtsd_f64 _mm_sqrt_pd _mm_fmadd_pd,
    bitwise: _mm_and_pd _mm_andnot_pd _mm_or_pd _mm_xor_pd _mm_movemask_pd,
    compare: _mm_cmplt_pd _mm_cmple_pd _mm_cmpeq_pd,
    unzip: _mm_unpacklo_pd, _mm_unpackhi_pd,
    zip: _mm_unpacklo_pd _mm_unpackhi_pd,
}

impl F32x4 {
    /// Picks each lane by two bits of `ORDER`, the first lane by the lowest.
    #[inline(always)]
    pub(crate) fn shuffle<const ORDER: i32>(self) -> Self {
        Self(simd!(_mm_shuffle_ps::<ORDER>(self.0, self.0)))
    }
}

impl Pairs for F32x4 {
    inline_methods! {
        fn swap(self) -> Self = self.shuffle::<0b10_11_00_01>();
        fn even(self) -> Self = self.shuffle::<0b10_10_00_00>();
        fn odd(self) -> Self = self.shuffle::<0b11_11_01_01>();
    }
}

impl Pairs for F64x2 {
    inline_methods! {
        fn swap(self) -> Self = Self(simd!(_mm_shuffle_pd::<0b01>(self.0, self.0)));
        fn even(self) -> Self = self.zip(self)[0];
        fn odd(self) -> Self = self.zip(self)[1];
    }
}

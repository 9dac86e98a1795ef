//! 128-bit lanes.

use core::arch::aarch64::*;
use core::mem::transmute;
use slerp_core::{Lanes, Pairs, Wide, inline_methods, operators, padded, write_leading};

macro_rules! lanes {
    (
        $name:ident($register:ty) = [$real:ty; $count:literal],
        arithmetic: $add:ident $sub:ident $mul:ident $div:ident $fma:ident $sqrt:ident $abs:ident $neg:ident,
        lanes: $splat:ident $lane:ident,
        mask: $mask:ty = $less:ident $at_most:ident $equals:ident $select:ident $and:ident $or:ident $words:path,
        shuffle: $uzp1:ident $uzp2:ident $zip1:ident $zip2:ident $trn1:ident $trn2:ident,
        swap: |$value:ident| $swap:expr,
    ) => {
        #[doc = concat!("The lanes of a `", stringify!($register), "`.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(pub(crate) $register);

        operators!($name(a, b) {
            Add::add => simd!($add(a, b)),
            Sub::sub => simd!($sub(a, b)),
            Mul::mul => simd!($mul(a, b)),
            Div::div => simd!($div(a, b)),
        });

        impl Lanes for $name {
            type Real = $real;
            type Mask = $mask;

            inline_methods! {
                fn splat(value: $real) -> Self = Self(simd!($splat(value)));
                fn first(self) -> $real = simd!($lane::<0>(self.0));
                fn sqrt(self) -> Self = Self(simd!($sqrt(self.0)));
                fn abs(self) -> Self = Self(simd!($abs(self.0)));
                fn less(self, other: Self) -> $mask = simd!($less(self.0, other.0));
                fn at_most(self, other: Self) -> $mask = simd!($at_most(self.0, other.0));
                fn equals(self, other: Self) -> $mask = simd!($equals(self.0, other.0));
                fn select(mask: $mask, yes: Self, no: Self) -> Self = Self(simd!($select(mask, yes.0, no.0)));
                fn negate_if_negative(self, sign: Self) -> Self =
                    Self::select(sign.less(Self::splat(0.0)), Self(simd!($neg(self.0))), self);
                fn both(a: $mask, b: $mask) -> $mask = simd!($and(a, b));
                fn either(a: $mask, b: $mask) -> $mask = simd!($or(a, b));
                fn all(mask: $mask) -> bool = simd!(vminvq_u32($words(mask))) != 0;
                fn any(mask: $mask) -> bool = simd!(vmaxvq_u32($words(mask))) != 0;
                fn fused_mul_add(self, factor: Self, term: Self) -> Option<Self> =
                    Some(Self(simd!($fma(term.0, self.0, factor.0))));
            }
        }

        impl Wide for $name {
            const LANES: usize = $count;

            inline_methods! {
                fn unzip(self, other: Self) -> [Self; 2] =
                    simd!([Self($uzp1(self.0, other.0)), Self($uzp2(self.0, other.0))]);
                fn zip(self, other: Self) -> [Self; 2] =
                    simd!([Self($zip1(self.0, other.0)), Self($zip2(self.0, other.0))]);
                fn load(values: &[$real]) -> Self = Self::from_array(padded(values));
                fn store(self, values: &mut [$real]) = write_leading(self.to_array(), values);
            }
        }

        impl $name {
            #[inline(always)]
            fn from_array(lanes: [$real; $count]) -> Self {
                // SAFETY: the register and the array are the same plain floats.
                Self(unsafe { transmute::<[$real; $count], $register>(lanes) })
            }

            #[inline(always)]
            fn to_array(self) -> [$real; $count] {
                // SAFETY: as in `from_array`.
                unsafe { transmute::<$register, [$real; $count]>(self.0) }
            }
        }

        impl Pairs for $name {
            inline_methods! {
                fn even(self) -> Self = Self(simd!($trn1(self.0, self.0)));
                fn odd(self) -> Self = Self(simd!($trn2(self.0, self.0)));
            }

            #[inline(always)]
            fn swap(self) -> Self {
                let $value = self.0;
                Self(simd!($swap))
            }
        }
    };
}

lanes! {
    F32x4(float32x4_t) = [f32; 4],
    arithmetic: vaddq_f32 vsubq_f32 vmulq_f32 vdivq_f32 vfmaq_f32 vsqrtq_f32 vabsq_f32 vnegq_f32,
    lanes: vdupq_n_f32 vgetq_lane_f32,
    mask: uint32x4_t = vcltq_f32 vcleq_f32 vceqq_f32 vbslq_f32 vandq_u32 vorrq_u32 core::convert::identity,
    shuffle: vuzp1q_f32 vuzp2q_f32 vzip1q_f32 vzip2q_f32 vtrn1q_f32 vtrn2q_f32,
    swap: |value| vrev64q_f32(value),
}

lanes! {
    F64x2(float64x2_t) = [f64; 2],
    arithmetic: vaddq_f64 vsubq_f64 vmulq_f64 vdivq_f64 vfmaq_f64 vsqrtq_f64 vabsq_f64 vnegq_f64,
    lanes: vdupq_n_f64 vgetq_lane_f64,
    mask: uint64x2_t = vcltq_f64 vcleq_f64 vceqq_f64 vbslq_f64 vandq_u64 vorrq_u64 vreinterpretq_u32_u64,
    shuffle: vuzp1q_f64 vuzp2q_f64 vzip1q_f64 vzip2q_f64 vtrn1q_f64 vtrn2q_f64,
    swap: |value| vextq_f64::<1>(value, value),
}

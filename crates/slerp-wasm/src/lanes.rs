//! 128-bit lanes.

use core::arch::wasm32::*;
use core::mem::transmute;
use slerp_core::{Lanes, Pairs, Wide, inline_methods, operators, padded, write_leading};

macro_rules! lanes {
    (
        $name:ident = [$real:ty; $count:literal],
        arithmetic: $add:ident $sub:ident $mul:ident $div:ident $madd:ident $sqrt:ident $abs:ident $nearest:ident,
        lanes: $splat:ident $lane:ident,
        mask: $less:ident $at_most:ident $equals:ident $all:ident,
        unzip: $even:expr, $odd:expr,
        zip: $low:expr, $high:expr,
        pairs: $swap:expr, $first:expr, $second:expr,
    ) => {
        #[doc = concat!("A `v128` as lanes of `", stringify!($real), "`.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(pub(crate) v128);

        operators!($name(a, b) {
            Add::add => $add(a, b),
            Sub::sub => $sub(a, b),
            Mul::mul => $mul(a, b),
            Div::div => $div(a, b),
        });

        impl Lanes for $name {
            type Real = $real;
            type Mask = v128;

            inline_methods! {
                fn splat(value: $real) -> Self = Self($splat(value));
                fn first(self) -> $real = $lane::<0>(self.0);
                fn sqrt(self) -> Self = Self($sqrt(self.0));
                fn abs(self) -> Self = Self($abs(self.0));
                fn nearest(self) -> Option<Self> = Some(Self($nearest(self.0)));
                fn less(self, other: Self) -> v128 = $less(self.0, other.0);
                fn at_most(self, other: Self) -> v128 = $at_most(self.0, other.0);
                fn equals(self, other: Self) -> v128 = $equals(self.0, other.0);
                fn select(mask: v128, yes: Self, no: Self) -> Self = Self(v128_bitselect(yes.0, no.0, mask));
                fn negate_if_negative(self, sign: Self) -> Self =
                    Self(v128_xor(self.0, v128_and(sign.less(Self::splat(0.0)), $splat(-0.0))));
                fn both(a: v128, b: v128) -> v128 = v128_and(a, b);
                fn either(a: v128, b: v128) -> v128 = v128_or(a, b);
                fn all(mask: v128) -> bool = $all(mask);
                fn any(mask: v128) -> bool = v128_any_true(mask);
            }

            #[cfg(target_feature = "relaxed-simd")]
            inline_methods! {
                fn fused_mul_add(self, factor: Self, term: Self) -> Option<Self> =
                    Some(Self($madd(self.0, factor.0, term.0)));
            }
        }

        impl Wide for $name {
            const LANES: usize = $count;

            #[inline(always)]
            fn load(values: &[$real]) -> Self {
                // SAFETY: any 16 bytes are a `v128`.
                Self(unsafe { transmute::<[$real; $count], v128>(padded(values)) })
            }

            #[inline(always)]
            fn store(self, values: &mut [$real]) {
                // SAFETY: any 16 bytes are floats.
                write_leading(unsafe { transmute::<v128, [$real; $count]>(self.0) }, values);
            }

            inline_methods! {
                fn unzip(self, other: Self) -> [Self; 2] = [Self($even(self.0, other.0)), Self($odd(self.0, other.0))];
                fn zip(self, other: Self) -> [Self; 2] = [Self($low(self.0, other.0)), Self($high(self.0, other.0))];
            }
        }

        impl Pairs for $name {
            inline_methods! {
                fn swap(self) -> Self = Self($swap(self.0, self.0));
                fn even(self) -> Self = Self($first(self.0, self.0));
                fn odd(self) -> Self = Self($second(self.0, self.0));
            }
        }
    };
}

lanes! {
    F32x4 = [f32; 4],
    arithmetic: f32x4_add f32x4_sub f32x4_mul f32x4_div f32x4_relaxed_madd f32x4_sqrt f32x4_abs f32x4_nearest,
    lanes: f32x4_splat f32x4_extract_lane,
    mask: f32x4_lt f32x4_le f32x4_eq i32x4_all_true,
    unzip: i32x4_shuffle::<0, 2, 4, 6>, i32x4_shuffle::<1, 3, 5, 7>,
    zip: i32x4_shuffle::<0, 4, 1, 5>, i32x4_shuffle::<2, 6, 3, 7>,
    pairs: i32x4_shuffle::<1, 0, 3, 2>, i32x4_shuffle::<0, 0, 2, 2>, i32x4_shuffle::<1, 1, 3, 3>,
}

lanes! {
    F64x2 = [f64; 2],
    arithmetic: f64x2_add f64x2_sub f64x2_mul f64x2_div f64x2_relaxed_madd f64x2_sqrt f64x2_abs f64x2_nearest,
    lanes: f64x2_splat f64x2_extract_lane,
    mask: f64x2_lt f64x2_le f64x2_eq i64x2_all_true,
    unzip: i64x2_shuffle::<0, 2>, i64x2_shuffle::<1, 3>,
    zip: i64x2_shuffle::<0, 2>, i64x2_shuffle::<1, 3>,
    pairs: i64x2_shuffle::<1, 0>, i64x2_shuffle::<0, 0>, i64x2_shuffle::<1, 1>,
}

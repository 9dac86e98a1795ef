//! Four `f32` lanes.

use core::arch::wasm32::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F32x4(pub(crate) v128);

impl Add for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(f32x4_add(self.0, other.0))
    }
}

impl Sub for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(f32x4_sub(self.0, other.0))
    }
}

impl Mul for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(f32x4_mul(self.0, other.0))
    }
}

impl Div for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(f32x4_div(self.0, other.0))
    }
}

impl Lanes for F32x4 {
    type Real = f32;
    type Mask = v128;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x4_splat(value))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        f32x4_extract_lane::<0>(self.0)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(f32x4_sqrt(self.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(f32x4_abs(self.0))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(v128_and(self.0, Self::splat(f32::INFINITY).0))
    }

    #[inline(always)]
    fn less(self, other: Self) -> v128 {
        f32x4_lt(self.0, other.0)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> v128 {
        f32x4_le(self.0, other.0)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> v128 {
        f32x4_eq(self.0, other.0)
    }

    #[inline(always)]
    fn select(mask: v128, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, mask))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        Self(v128_xor(self.0, v128_and(sign.less(Self::splat(0.0)), f32x4_splat(-0.0))))
    }

    #[inline(always)]
    fn both(a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn either(a: v128, b: v128) -> v128 {
        v128_or(a, b)
    }

    #[inline(always)]
    fn all(mask: v128) -> bool {
        i32x4_all_true(mask)
    }

    #[inline(always)]
    fn any(mask: v128) -> bool {
        v128_any_true(mask)
    }

    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(f32x4_relaxed_madd(self.0, factor.0, term.0))
    }

    #[inline(always)]
    fn nearest(self) -> Option<Self> {
        Some(Self(f32x4_nearest(self.0)))
    }
}

impl Wide for F32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f32; 4], v128>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<v128, [f32; 4]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [
            Self(i32x4_shuffle::<0, 2, 4, 6>(self.0, other.0)),
            Self(i32x4_shuffle::<1, 3, 5, 7>(self.0, other.0)),
        ]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            Self(i32x4_shuffle::<0, 4, 1, 5>(self.0, other.0)),
            Self(i32x4_shuffle::<2, 6, 3, 7>(self.0, other.0)),
        ]
    }

    #[inline(always)]
    fn overlay(self, sources: &[i8], values: &mut [f32]) {
        let packed = u32x4_splat(u32::from_le_bytes(
            [sources[0], sources[1], sources[2], sources[3]].map(i8::cast_unsigned),
        ));
        let sources =
            i8x16_shuffle::<0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3>(packed, packed);
        let moved = i8x16_swizzle(self.0, v128_or(i16x8_shl(sources, 2), u32x4_splat(0x0302_0100)));
        Self::select(i32x4_shr(sources, 31), Self::load(values), Self(moved)).store(values);
    }
}

impl Pairs for F32x4 {
    #[inline(always)]
    fn swap(self) -> Self {
        Self(i32x4_shuffle::<1, 0, 3, 2>(self.0, self.0))
    }

    #[inline(always)]
    fn even(self) -> Self {
        Self(i32x4_shuffle::<0, 0, 2, 2>(self.0, self.0))
    }

    #[inline(always)]
    fn odd(self) -> Self {
        Self(i32x4_shuffle::<1, 1, 3, 3>(self.0, self.0))
    }
}

impl Placement for F32x4 {}

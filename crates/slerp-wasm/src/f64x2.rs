//! Two `f64` lanes.

use core::arch::wasm32::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F64x2(v128);

impl Add for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(f64x2_add(self.0, other.0))
    }
}

impl Sub for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(f64x2_sub(self.0, other.0))
    }
}

impl Mul for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(f64x2_mul(self.0, other.0))
    }
}

impl Div for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(f64x2_div(self.0, other.0))
    }
}

impl Lanes for F64x2 {
    type Real = f64;
    type Mask = v128;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(f64x2_splat(value))
    }

    #[inline(always)]
    fn first(self) -> f64 {
        f64x2_extract_lane::<0>(self.0)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(f64x2_sqrt(self.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(f64x2_abs(self.0))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(v128_and(self.0, Self::splat(f64::INFINITY).0))
    }

    #[inline(always)]
    fn less(self, other: Self) -> v128 {
        f64x2_lt(self.0, other.0)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> v128 {
        f64x2_le(self.0, other.0)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> v128 {
        f64x2_eq(self.0, other.0)
    }

    #[inline(always)]
    fn select(mask: v128, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, mask))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        Self(v128_xor(self.0, v128_and(sign.less(Self::splat(0.0)), f64x2_splat(-0.0))))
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
        i64x2_all_true(mask)
    }

    #[inline(always)]
    fn any(mask: v128) -> bool {
        v128_any_true(mask)
    }

    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(f64x2_relaxed_madd(self.0, factor.0, term.0))
    }

    #[inline(always)]
    fn nearest(self) -> Option<Self> {
        Some(Self(f64x2_nearest(self.0)))
    }
}

impl Wide for F64x2 {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f64; 2], v128>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<v128, [f64; 2]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(i64x2_shuffle::<0, 2>(self.0, other.0)), Self(i64x2_shuffle::<1, 3>(self.0, other.0))]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [Self(i64x2_shuffle::<0, 2>(self.0, other.0)), Self(i64x2_shuffle::<1, 3>(self.0, other.0))]
    }
}

impl Pairs for F64x2 {
    #[inline(always)]
    fn swap(self) -> Self {
        Self(i64x2_shuffle::<1, 0>(self.0, self.0))
    }

    #[inline(always)]
    fn even(self) -> Self {
        Self(i64x2_shuffle::<0, 0>(self.0, self.0))
    }

    #[inline(always)]
    fn odd(self) -> Self {
        Self(i64x2_shuffle::<1, 1>(self.0, self.0))
    }
}

impl Placement for F64x2 {}

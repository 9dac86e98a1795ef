//! Two `f64` lanes.

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F64x2(float64x2_t);

impl Add for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(vaddq_f64(self.0, other.0)))
    }
}

impl Sub for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(vsubq_f64(self.0, other.0)))
    }
}

impl Mul for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(vmulq_f64(self.0, other.0)))
    }
}

impl Div for F64x2 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(vdivq_f64(self.0, other.0)))
    }
}

impl Lanes for F64x2 {
    type Real = f64;
    type Mask = uint64x2_t;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(simd!(vdupq_n_f64(value)))
    }

    #[inline(always)]
    fn first(self) -> f64 {
        simd!(vgetq_lane_f64::<0>(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(vsqrtq_f64(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(vabsq_f64(self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        let exponent = simd!(vreinterpretq_u64_f64(Self::splat(f64::INFINITY).0));
        Self(simd!(vreinterpretq_f64_u64(vandq_u64(vreinterpretq_u64_f64(self.0), exponent))))
    }

    #[inline(always)]
    fn less(self, other: Self) -> uint64x2_t {
        simd!(vcltq_f64(self.0, other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> uint64x2_t {
        simd!(vcleq_f64(self.0, other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> uint64x2_t {
        simd!(vceqq_f64(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: uint64x2_t, yes: Self, no: Self) -> Self {
        Self(simd!(vbslq_f64(mask, yes.0, no.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        Self::select(sign.less(Self::splat(0.0)), Self(simd!(vnegq_f64(self.0))), self)
    }

    #[inline(always)]
    fn both(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        simd!(vandq_u64(a, b))
    }

    #[inline(always)]
    fn either(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        simd!(vorrq_u64(a, b))
    }

    #[inline(always)]
    fn all(mask: uint64x2_t) -> bool {
        simd!(vminvq_u32(vreinterpretq_u32_u64(mask))) != 0
    }

    #[inline(always)]
    fn any(mask: uint64x2_t) -> bool {
        simd!(vmaxvq_u32(vreinterpretq_u32_u64(mask))) != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(vfmaq_f64(term.0, self.0, factor.0)))
    }
}

impl Wide for F64x2 {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f64; 2], float64x2_t>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<float64x2_t, [f64; 2]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(simd!(vuzp1q_f64(self.0, other.0))), Self(simd!(vuzp2q_f64(self.0, other.0)))]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [Self(simd!(vzip1q_f64(self.0, other.0))), Self(simd!(vzip2q_f64(self.0, other.0)))]
    }
}

impl Pairs for F64x2 {
    #[inline(always)]
    fn swap(self) -> Self {
        Self(simd!(vextq_f64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn even(self) -> Self {
        Self(simd!(vtrn1q_f64(self.0, self.0)))
    }

    #[inline(always)]
    fn odd(self) -> Self {
        Self(simd!(vtrn2q_f64(self.0, self.0)))
    }
}

impl Placement for F64x2 {}

//! Four `f32` lanes.

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};
use slerp_core::{Lanes, Pairs, Placement, Wide, padded, write_leading};

#[derive(Clone, Copy, Debug)]
pub struct F32x4(pub(crate) float32x4_t);

impl Add for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(simd!(vaddq_f32(self.0, other.0)))
    }
}

impl Sub for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(simd!(vsubq_f32(self.0, other.0)))
    }
}

impl Mul for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(simd!(vmulq_f32(self.0, other.0)))
    }
}

impl Div for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(simd!(vdivq_f32(self.0, other.0)))
    }
}

impl Lanes for F32x4 {
    type Real = f32;
    type Mask = uint32x4_t;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(simd!(vdupq_n_f32(value)))
    }

    #[inline(always)]
    fn first(self) -> f32 {
        simd!(vgetq_lane_f32::<0>(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(simd!(vsqrtq_f32(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd!(vabsq_f32(self.0)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        let exponent = simd!(vreinterpretq_u32_f32(Self::splat(f32::INFINITY).0));
        Self(simd!(vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(self.0), exponent))))
    }

    #[inline(always)]
    fn less(self, other: Self) -> uint32x4_t {
        simd!(vcltq_f32(self.0, other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> uint32x4_t {
        simd!(vcleq_f32(self.0, other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> uint32x4_t {
        simd!(vceqq_f32(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: uint32x4_t, yes: Self, no: Self) -> Self {
        Self(simd!(vbslq_f32(mask, yes.0, no.0)))
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        Self::select(sign.less(Self::splat(0.0)), Self(simd!(vnegq_f32(self.0))), self)
    }

    #[inline(always)]
    fn both(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        simd!(vandq_u32(a, b))
    }

    #[inline(always)]
    fn either(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        simd!(vorrq_u32(a, b))
    }

    #[inline(always)]
    fn all(mask: uint32x4_t) -> bool {
        simd!(vminvq_u32(mask)) != 0
    }

    #[inline(always)]
    fn any(mask: uint32x4_t) -> bool {
        simd!(vmaxvq_u32(mask)) != 0
    }

    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        Self(simd!(vfmaq_f32(term.0, self.0, factor.0)))
    }
}

impl Wide for F32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    fn overlay(self, sources: &[i8], values: &mut [f32]) {
        let sources = &sources[..4];
        // SAFETY: it reads those 4 bytes, the rest touches no memory, and the build has NEON.
        unsafe {
            let packed = vcreate_s8(sources.as_ptr().cast::<u32>().read_unaligned().into());
            let sources = vmovl_s16(vget_low_s16(vmovl_s8(packed)));
            // Each lane's four byte numbers. Those of −1 are out of range, which keeps the old bytes.
            let bytes = vorrq_s32(vmulq_n_s32(sources, 0x0404_0404), vdupq_n_s32(0x0302_0100));
            let (old, new) =
                (vreinterpretq_u8_f32(Self::load(values).0), vreinterpretq_u8_f32(self.0));
            Self(vreinterpretq_f32_u8(vqtbx1q_u8(old, new, vreinterpretq_u8_s32(bytes))))
                .store(values);
        }
    }

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        // SAFETY: the register and the array are the same plain floats.
        Self(unsafe { transmute::<[f32; 4], float32x4_t>(padded(values)) })
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        // SAFETY: the register and the array are the same plain floats.
        write_leading(unsafe { transmute::<float32x4_t, [f32; 4]>(self.0) }, values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(simd!(vuzp1q_f32(self.0, other.0))), Self(simd!(vuzp2q_f32(self.0, other.0)))]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [Self(simd!(vzip1q_f32(self.0, other.0))), Self(simd!(vzip2q_f32(self.0, other.0)))]
    }
}

impl Pairs for F32x4 {
    #[inline(always)]
    fn swap(self) -> Self {
        Self(simd!(vrev64q_f32(self.0)))
    }

    #[inline(always)]
    fn even(self) -> Self {
        Self(simd!(vtrn1q_f32(self.0, self.0)))
    }

    #[inline(always)]
    fn odd(self) -> Self {
        Self(simd!(vtrn2q_f32(self.0, self.0)))
    }
}

impl Placement for F32x4 {}

//! The arithmetic that the maths is written in.

use crate::{DETERMINISTIC, Placement, Real, own_frame};
use core::ops::{Add, Div, Mul, Sub};

/// Numbers that are computed side by side.
pub trait Lanes:
    Copy + Placement + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The type of one lane.
    type Real: Real;
    /// One truth value for each lane.
    type Mask: Copy;

    /// `value` in every lane.
    fn splat(value: Self::Real) -> Self;
    /// The first lane.
    fn first(self) -> Self::Real;
    /// The correctly rounded square root.
    fn sqrt(self) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// The exponent's bits alone: the power of two at or below the magnitude, or zero for a subnormal.
    fn power_of_two(self) -> Self;
    /// `self < other`; false for NaN.
    fn less(self, other: Self) -> Self::Mask;
    /// `self <= other`; false for NaN.
    fn at_most(self, other: Self) -> Self::Mask;
    /// `self == other`; false for NaN.
    fn equals(self, other: Self) -> Self::Mask;
    /// `yes` where `mask` is set, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// `-self` where `sign < 0`, so `-0.0` does not negate.
    fn negate_if_negative(self, sign: Self) -> Self;
    /// Set where both masks are.
    fn both(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    /// Set where either mask is.
    fn either(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    /// Whether every lane is set.
    fn all(mask: Self::Mask) -> bool;
    /// Whether some lane is set.
    fn any(mask: Self::Mask) -> bool;

    /// `self * factor + term`, fused if the hardware can. Call [`Lanes::mul_add`] instead.
    #[inline(always)]
    fn quick_mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    /// The quickest `1 / sqrt` that is good to a few ulps. Call [`Lanes::rsqrt`] instead.
    #[inline(always)]
    fn quick_rsqrt(self) -> Self {
        Self::constant(1.0) / self.sqrt()
    }

    /// The nearest integer, ties to even, if one instruction gives it.
    #[inline(always)]
    fn nearest(self) -> Option<Self> {
        None
    }

    /// The nearest value to `value`, in every lane.
    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::splat(Real::of(value))
    }

    /// `self * factor + term`, fused where that is available and allowed.
    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        if DETERMINISTIC { self * factor + term } else { self.quick_mul_add(factor, term) }
    }

    /// `1 / sqrt(self)`, from an estimate where that is available and allowed.
    #[inline(always)]
    fn rsqrt(self) -> Self {
        if DETERMINISTIC { Self::constant(1.0) / self.sqrt() } else { self.quick_rsqrt() }
    }

    /// Refines a reciprocal square root of `self` by one Newton step.
    #[inline(always)]
    fn refine_rsqrt(self, estimate: Self) -> Self {
        let excess = (self * estimate).mul_add(estimate, Self::constant(-1.0));
        excess.mul_add(estimate * Self::constant(-0.5), estimate)
    }

    /// `self` minus the nearest integer; NaN for infinity.
    #[inline(always)]
    fn offset_from_integer(self) -> Self {
        own_frame!(Self, {
            if let Some(nearest) = self.nearest() {
                return self - nearest;
            }
            // From this value up every number is whole, so adding it rounds the fraction away.
            let whole = Self::constant(1.0 / Self::Real::EPSILON);
            let size = self.abs();
            let rounded = Self::select(size.less(whole), size + whole - whole, size);
            (size - rounded).negate_if_negative(self)
        })
    }
}

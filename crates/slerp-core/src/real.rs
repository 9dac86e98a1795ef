use crate::{Quats, Wide};
use core::fmt::{Debug, Display};
use core::ops::{Add, Div, Mul, Neg, Sub};

mod sealed {
    pub trait Sealed {}
}

/// `f32` or `f64`.
pub trait Real:
    sealed::Sealed
    + Copy
    + Debug
    + Display
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    /// Of an `f32` and an `f64` register, the one with this precision.
    #[doc(hidden)]
    type WideAmong<Single: Wide<Real = f32>, Double: Wide<Real = f64>>: Wide<Real = Self>;
    /// Of an `f32` and an `f64` layout, the one with this precision.
    #[doc(hidden)]
    type QuatsAmong<Single: Quats<Real = f32>, Double: Quats<Real = f64>>: Quats<Real = Self>;

    #[doc(hidden)]
    const IS_DOUBLE: bool = size_of::<Self>() == 8;
    #[doc(hidden)]
    const EPSILON: f64;
    #[doc(hidden)]
    const MIN_POSITIVE: f64;
    /// A number this small, or as large as its inverse, is still safe to square.
    #[doc(hidden)]
    const TINY: f64;

    /// The nearest value to `value`.
    #[doc(hidden)]
    fn of(value: f64) -> Self;
    /// `low < self < high`, for limits that are not negative.
    #[doc(hidden)]
    fn is_between(self, low: f64, high: f64) -> bool;
    /// `0 < self < 1`.
    #[doc(hidden)]
    fn is_interior(self) -> bool;
    #[doc(hidden)]
    fn magnitude(self) -> Self;
    #[doc(hidden)]
    fn power_of_two(self) -> Self;
    #[doc(hidden)]
    fn with_sign_of(self, sign: Self) -> Self;
    /// `as_flattened`, which at `opt-level = "s"` stays a call once any other crate has used it.
    #[doc(hidden)]
    fn flatten(quats: &[[Self; 4]]) -> &[Self];
    #[doc(hidden)]
    fn flatten_mut(quats: &mut [[Self; 4]]) -> &mut [Self];
}

macro_rules! real {
    ($real:ident, $pick:ident, $tiny:literal) => {
        impl sealed::Sealed for $real {}

        impl Real for $real {
            type WideAmong<Single: Wide<Real = f32>, Double: Wide<Real = f64>> = $pick;
            type QuatsAmong<Single: Quats<Real = f32>, Double: Quats<Real = f64>> = $pick;

            const EPSILON: f64 = $real::EPSILON as f64;
            const MIN_POSITIVE: f64 = $real::MIN_POSITIVE as f64;
            const TINY: f64 = $tiny;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as $real
            }

            #[inline(always)]
            fn is_between(self, low: f64, high: f64) -> bool {
                // One integer comparison, which leaves the floating-point units to the kernel.
                let least = Self::of(low).to_bits() + 1;
                self.to_bits().wrapping_sub(least) < Self::of(high).to_bits() - least
            }

            #[inline(always)]
            fn is_interior(self) -> bool {
                // `is_between`, with limits that are constants even without optimisation.
                self.to_bits().wrapping_sub(1) < const { $real::to_bits(1.0) - 1 }
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn power_of_two(self) -> Self {
                Self::from_bits(self.to_bits() & Self::INFINITY.to_bits())
            }

            #[inline(always)]
            fn with_sign_of(self, sign: Self) -> Self {
                self.copysign(sign)
            }

            #[inline(always)]
            fn flatten(quats: &[[Self; 4]]) -> &[Self] {
                bytemuck::must_cast_slice(quats)
            }

            #[inline(always)]
            fn flatten_mut(quats: &mut [[Self; 4]]) -> &mut [Self] {
                bytemuck::must_cast_slice_mut(quats)
            }
        }
    };
}

real!(f32, Single, 1e-15);
real!(f64, Double, 1e-140);

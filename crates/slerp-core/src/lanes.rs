use crate::{DETERMINISTIC, Real};
use core::ops::{Add, Div, Mul, Sub};

/// The lanes in the widest register.
pub const MAX_LANES: usize = 16;

/// What fills the lanes past the end of a slice. Four of them make a unit quaternion and one makes
/// an ordinary `t`, so padding never sends a block down a slow path.
pub const PADDING: f64 = 0.5;

/// Numbers that are computed side by side.
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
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

    /// The hardware's fused multiply-add, if it has one. Call [`Lanes::mul_add`] instead.
    #[inline(always)]
    fn fused_mul_add(self, _factor: Self, _term: Self) -> Option<Self> {
        None
    }

    /// A quicker `1 / sqrt`, good to a few ulps, if there is one. Call [`Lanes::rsqrt`] instead.
    #[inline(always)]
    fn quick_rsqrt(self) -> Option<Self> {
        None
    }

    /// The nearest integer, ties to even, if one instruction gives it.
    #[inline(always)]
    fn nearest(self) -> Option<Self> {
        None
    }

    /// Runs rarely needed work out of line, with these lanes' instruction set still enabled.
    #[cold]
    #[inline(never)]
    fn outlined<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Runs `work` inline, except in a debug build. Without optimisation no two inlined temporaries
    /// share a stack slot, and one frame holding them all would overflow a thread's stack.
    #[inline(always)]
    fn framed<R>(work: impl FnOnce() -> R) -> R {
        if cfg!(debug_assertions) { Self::outlined(work) } else { work() }
    }

    /// The nearest value to `value`, in every lane.
    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::splat(Real::of(value))
    }

    /// `self * factor + term`, fused where that is available and allowed.
    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        match self.fused_mul_add(factor, term) {
            Some(fused) if !DETERMINISTIC => fused,
            _ => self * factor + term,
        }
    }

    /// `1 / sqrt(self)`, from an estimate where that is available and allowed.
    #[inline(always)]
    fn rsqrt(self) -> Self {
        match self.quick_rsqrt() {
            Some(quick) if !DETERMINISTIC => quick,
            _ => Self::constant(1.0) / self.sqrt(),
        }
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
        if let Some(nearest) = self.nearest() {
            return self - nearest;
        }
        // From this value up every number is whole, so adding it rounds the fraction away.
        let whole = Self::constant(1.0 / Self::Real::EPSILON);
        let size = self.abs();
        let rounded = Self::select(size.less(whole), size + whole - whole, size);
        (size - rounded).negate_if_negative(self)
    }
}

/// Lanes that fill a register and move to and from memory.
pub trait Wide: Lanes {
    /// How many lanes there are.
    const LANES: usize;

    /// The first `LANES` values; a shorter slice is filled up with [`PADDING`].
    fn load(values: &[Self::Real]) -> Self;
    /// Writes as many lanes as `values` has room for.
    fn store(self, values: &mut [Self::Real]);
    /// The even lanes of `self` then `other`, and their odd lanes.
    fn unzip(self, other: Self) -> [Self; 2];
    /// Undoes [`Wide::unzip`].
    fn zip(self, other: Self) -> [Self; 2];

    /// Puts per-quaternion values into the order in which two rounds of `unzip` leave quaternions.
    /// Only registers that unzip within 128-bit groups change the order.
    #[inline(always)]
    fn into_lane_order(self) -> Self {
        self
    }
}

/// A 128-bit register whose lanes are worked on in neighbouring pairs.
pub trait Pairs: Wide {
    /// Each pair's lanes exchanged.
    fn swap(self) -> Self;
    /// Each pair's first lane, twice.
    fn even(self) -> Self;
    /// Each pair's second lane, twice.
    fn odd(self) -> Self;
}

/// [`Wide::load`] for registers without masked loads.
#[inline(always)]
pub fn padded<T: Real, const N: usize>(values: &[T]) -> [T; N] {
    if let Some(full) = values.first_chunk() {
        return *full;
    }
    const { assert!(N <= 4) };
    // Spelt out, because a copy would call `memcpy` and `opt-level = "s"` would keep a loop.
    let lane = |index: usize| if index < values.len() { values[index] } else { T::of(PADDING) };
    *[lane(0), lane(1), lane(2), T::of(PADDING)].first_chunk().expect("at most four lanes")
}

/// [`Wide::store`] for registers without masked stores.
#[inline(always)]
pub fn write_leading<T: Real, const N: usize>(lanes: [T; N], values: &mut [T]) {
    if let Some(full) = values.first_chunk_mut() {
        *full = lanes;
        return;
    }
    for (index, lane) in lanes[..N - 1].iter().enumerate() {
        if let Some(value) = values.get_mut(index) {
            *value = *lane;
        }
    }
}

/// Implements arithmetic operators for a one-field wrapper, given each one's expression.
#[macro_export]
macro_rules! operators {
    ($wrapper:ident($a:ident, $b:ident) { $($operator:ident::$method:ident => $body:expr,)* }) => {$(
        impl core::ops::$operator for $wrapper {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    )*};
}

/// Writes always-inlined methods, one to a line: `fn name(arguments) -> Type = expression;`.
#[macro_export]
macro_rules! inline_methods {
    ($(fn $name:ident $arguments:tt $(-> $output:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $arguments $(-> $output)? {
            $body
        }
    )*};
}

use crate::{Lanes, Placement, Real, Wide, padded, write_leading};
use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::ops::{Add, Div, Mul, Sub};

/// Where [`One`] gets the operations that `core` does not have.
pub trait ScalarMaths<T>: Copy {
    /// The correctly rounded square root.
    fn sqrt(value: T) -> T;

    /// See [`Lanes::nearest`].
    #[inline(always)]
    fn nearest(_value: T) -> Option<T> {
        None
    }

    /// See [`Lanes::quick_rsqrt`].
    #[inline(always)]
    fn quick_rsqrt(_value: T) -> Option<T> {
        None
    }
}

/// A single lane: a plain number.
#[derive(Clone, Copy, Debug)]
pub struct One<T, Maths>(pub T, PhantomData<Maths>);

impl<T: Real, Maths> Add for One<T, Maths> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, PhantomData)
    }
}

impl<T: Real, Maths> Sub for One<T, Maths> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, PhantomData)
    }
}

impl<T: Real, Maths> Mul for One<T, Maths> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, PhantomData)
    }
}

impl<T: Real, Maths> Div for One<T, Maths> {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        Self(self.0 / other.0, PhantomData)
    }
}

impl<T: Real, Maths: ScalarMaths<T>> Lanes for One<T, Maths> {
    type Real = T;
    type Mask = bool;

    #[inline(always)]
    fn splat(value: T) -> Self {
        Self(value, PhantomData)
    }

    #[inline(always)]
    fn first(self) -> T {
        self.0
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::splat(Maths::sqrt(self.0))
    }

    #[inline(always)]
    fn quick_rsqrt(self) -> Self {
        Self::splat(Maths::quick_rsqrt(self.0).unwrap_or_else(|| T::of(1.0) / Maths::sqrt(self.0)))
    }

    #[inline(always)]
    fn nearest(self) -> Option<Self> {
        Maths::nearest(self.0).map(Self::splat)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::splat(self.0.magnitude())
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self::splat(self.0.power_of_two())
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self.0 < other.0
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self.0 <= other.0
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        select_unpredictable(mask, yes, no)
    }

    #[inline(always)]
    fn both(a: bool, b: bool) -> bool {
        a & b
    }

    #[inline(always)]
    fn either(a: bool, b: bool) -> bool {
        a | b
    }

    #[inline(always)]
    fn all(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        // A comparison would become a branch that mispredicts. Adding zero turns -0.0 into 0.0.
        self * Self::splat(T::of(1.0).with_sign_of(sign.0 + T::of(0.0)))
    }
}

impl<T: Real, Maths: ScalarMaths<T>> Wide for One<T, Maths> {
    const LANES: usize = 1;

    #[inline(always)]
    fn load(values: &[T]) -> Self {
        Self::splat(padded::<T, 1>(values)[0])
    }

    #[inline(always)]
    fn store(self, values: &mut [T]) {
        write_leading([self.0], values);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [self, other]
    }
}

impl<T, Maths> Placement for One<T, Maths> {}

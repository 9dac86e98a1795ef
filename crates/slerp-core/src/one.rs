use crate::{Lanes, Real, Wide, inline_methods, padded, write_leading};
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

macro_rules! forward {
    ($($operator:ident::$method:ident),*) => {$(
        impl<T: Real, Maths> $operator for One<T, Maths> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), PhantomData)
            }
        }
    )*};
}

forward!(Add::add, Sub::sub, Mul::mul, Div::div);

impl<T: Real, Maths: ScalarMaths<T>> Lanes for One<T, Maths> {
    type Real = T;
    type Mask = bool;

    inline_methods! {
        fn splat(value: T) -> Self = Self(value, PhantomData);
        fn first(self) -> T = self.0;
        fn sqrt(self) -> Self = Self::splat(Maths::sqrt(self.0));
        fn quick_rsqrt(self) -> Option<Self> = Maths::quick_rsqrt(self.0).map(Self::splat);
        fn nearest(self) -> Option<Self> = Maths::nearest(self.0).map(Self::splat);
        fn abs(self) -> Self = Self::splat(self.0.magnitude());
        fn less(self, other: Self) -> bool = self.0 < other.0;
        fn at_most(self, other: Self) -> bool = self.0 <= other.0;
        fn equals(self, other: Self) -> bool = self.0 == other.0;
        fn select(mask: bool, yes: Self, no: Self) -> Self = select_unpredictable(mask, yes, no);
        fn both(a: bool, b: bool) -> bool = a & b;
        fn either(a: bool, b: bool) -> bool = a | b;
        fn all(mask: bool) -> bool = mask;
        fn any(mask: bool) -> bool = mask;
    }

    #[inline(always)]
    fn negate_if_negative(self, sign: Self) -> Self {
        // A comparison would become a branch that mispredicts. Adding zero turns -0.0 into 0.0.
        self * Self::splat(T::of(1.0).with_sign_of(sign.0 + T::of(0.0)))
    }
}

impl<T: Real, Maths: ScalarMaths<T>> Wide for One<T, Maths> {
    const LANES: usize = 1;

    inline_methods! {
        fn load(values: &[T]) -> Self = Self::splat(padded::<T, 1>(values)[0]);
        fn store(self, values: &mut [T]) = write_leading([self.0], values);
        fn unzip(self, other: Self) -> [Self; 2] = [self, other];
        fn zip(self, other: Self) -> [Self; 2] = [self, other];
    }
}

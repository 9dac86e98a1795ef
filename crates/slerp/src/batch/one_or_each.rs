//! The forms that a batch's `t` can take.

use slerp_core::Real;
use slerp_core::batch::Fractions;

/// A batch's `t` or a mean's weights: one number for all elements, or one for each in a borrowed slice, array, `Vec` or
/// boxed slice. It cannot be implemented outside this crate.
///
/// ```
/// let (mut pose, target) = ([[0.0, 0.0, 0.0, 1.0]; 2], [[1.0, 0.0, 0.0, 0.0]; 2]);
/// slerp::batch::slerp_in_place(&mut pose, &target, 0.5);
/// slerp::batch::slerp_in_place(&mut pose, &target, &[0.0, 1.0]);
/// assert_eq!(pose[1], target[1]);
/// ```
///
/// ```compile_fail,E0277
/// struct Half;
/// impl slerp::batch::OneOrEach<'_, f32> for Half {}
/// ```
pub trait OneOrEach<'a, T>: Sealed<'a, T> {}

/// Public, as a supertrait must be, but with no path that another crate can name.
pub trait Sealed<'a, T> {
    fn fractions(self) -> Fractions<'a, T>;
}

impl<T: Real> OneOrEach<'_, T> for T {}

impl<'a, T: Real> Sealed<'a, T> for T {
    #[inline(always)]
    fn fractions(self) -> Fractions<'a, T> {
        Fractions::Shared(self)
    }
}

macro_rules! one_for_each {
    (@ $borrowed:ty $(, $length:ident)?) => {
        impl<'a, T: Real $(, const $length: usize)?> OneOrEach<'a, T> for $borrowed {}

        impl<'a, T: Real $(, const $length: usize)?> Sealed<'a, T> for $borrowed {
            #[inline(always)]
            fn fractions(self) -> Fractions<'a, T> {
                Fractions::Each(self)
            }
        }
    };
    ($values:ty $(, $length:ident)?) => {
        one_for_each!(@ &'a $values $(, $length)?);
        one_for_each!(@ &'a mut $values $(, $length)?);
    };
}

one_for_each!([T]);
one_for_each!([T; N], N);
#[cfg(feature = "alloc")]
one_for_each!(alloc::vec::Vec<T>);
#[cfg(feature = "alloc")]
one_for_each!(alloc::boxed::Box<[T]>);

//! What a track can hold.

use super::curve::{Absent, Numbers, Part, Rotations};
use crate::{Rigid, Rotation};
use core::convert::identity;
use slerp_core::Real;

/// What a [`Track`](super::Track) can hold: any [`Rotation`], a [`Rigid`] pose, a number, or a vector
/// in two or three dimensions, as an array or as glam's, mint's or nalgebra's type.
///
/// Your own rotations have it through [`Rotation`]. It cannot be implemented in any other way.
///
/// ```
/// use slerp::track::{Interpolation, Key, Track};
///
/// fn halfway<K: Key>(from: K, to: K) -> K {
///     Track::new(&[0.0, 1.0], &[from, to], Interpolation::Linear).unwrap().sample(0.5)
/// }
///
/// assert_eq!(halfway(2.0_f32, 4.0), 3.0);
/// assert_eq!(halfway([0.0, 0.0, 2.0], [8.0, 0.0, 0.0]), [4.0, 0.0, 1.0]);
/// ```
pub trait Key: Copy {
    /// `f32` or `f64`.
    type Real: Real;
    /// How fast a key changes: four numbers for a rotation, and otherwise the key's own type.
    type Tangent: Copy;

    #[doc(hidden)]
    type Rotation: Part;
    #[doc(hidden)]
    type Numbers: Part;

    #[doc(hidden)]
    fn into_parts(self) -> Parts<Self::Real>;
    #[doc(hidden)]
    fn from_parts(parts: Parts<Self::Real>) -> Self;
    #[doc(hidden)]
    fn tangent_parts(tangent: Self::Tangent) -> Parts<Self::Real>;

    /// The same memory as quaternions, if keys are nothing more.
    #[doc(hidden)]
    #[inline(always)]
    fn as_rotations(_keys: &mut [Self]) -> Option<&mut [[Self::Real; 4]]> {
        None
    }
}

/// Any key as a rotation and some numbers, with zeros for what it lacks.
#[derive(Clone, Copy, Debug)]
pub struct Parts<T> {
    pub(crate) rotation: [T; 4],
    pub(crate) numbers: [T; 4],
}

impl<T: Real> Parts<T> {
    #[inline(always)]
    pub(crate) fn of_numbers<const N: usize>(values: [T; N]) -> Self {
        let (rotation, mut numbers) = ([T::of(0.0); 4], [T::of(0.0); 4]);
        numbers[..N].copy_from_slice(&values);
        Self { rotation, numbers }
    }

    #[inline(always)]
    pub(crate) fn first_numbers<const N: usize>(self) -> [T; N] {
        *self.numbers.first_chunk().expect("at most four numbers")
    }
}

impl<Q: Rotation> Key for Q {
    type Real = Q::Scalar;
    type Tangent = [Q::Scalar; 4];
    type Rotation = Rotations;
    type Numbers = Absent;

    #[inline(always)]
    fn into_parts(self) -> Parts<Q::Scalar> {
        Self::tangent_parts(self.into_xyzw())
    }

    #[inline(always)]
    fn from_parts(parts: Parts<Q::Scalar>) -> Self {
        Self::from_xyzw(parts.rotation)
    }

    #[inline(always)]
    fn tangent_parts(rotation: [Q::Scalar; 4]) -> Parts<Q::Scalar> {
        Parts { rotation, ..Parts::of_numbers([]) }
    }

    #[inline(always)]
    fn as_rotations(keys: &mut [Self]) -> Option<&mut [[Q::Scalar; 4]]> {
        Some(Self::as_xyzw_mut(keys))
    }
}

impl<T: Real> Key for Rigid<T> {
    type Real = T;
    type Tangent = Self;
    type Rotation = Rotations;
    type Numbers = Numbers<3>;

    #[inline(always)]
    fn into_parts(self) -> Parts<T> {
        Parts { rotation: self.rotation, ..Parts::of_numbers(self.translation) }
    }

    #[inline(always)]
    fn from_parts(parts: Parts<T>) -> Self {
        Self { translation: parts.first_numbers(), rotation: parts.rotation }
    }

    #[inline(always)]
    fn tangent_parts(tangent: Self) -> Parts<T> {
        tangent.into_parts()
    }
}

/// Makes a key of a type that is `$count` numbers. Without `$into` and `$from`, it uses `From`.
macro_rules! vector_key {
    ($key:ty = [$real:ty; $count:literal], $into:expr, $from:expr $(, for any $generic:ident)?) => {
        impl$(<$generic: $crate::Real>)? $crate::track::Key for $key {
            type Real = $real;
            type Tangent = Self;
            type Rotation = $crate::track::Absent;
            type Numbers = $crate::track::Numbers<$count>;

            #[inline(always)]
            fn into_parts(self) -> $crate::track::Parts<$real> {
                $crate::track::Parts::of_numbers::<$count>($into(self))
            }

            #[inline(always)]
            fn from_parts(parts: $crate::track::Parts<$real>) -> Self {
                $from(parts.first_numbers::<$count>())
            }

            #[inline(always)]
            fn tangent_parts(tangent: Self) -> $crate::track::Parts<$real> {
                tangent.into_parts()
            }
        }
    };
    ($key:ty = [$real:ty; $count:literal]) => {
        $crate::track::vector_key!($key = [$real; $count], Into::into, Self::from);
    };
}

pub(crate) use vector_key;

super::vector_key!([T; 2] = [T; 2], identity, identity, for any T);
super::vector_key!([T; 3] = [T; 3], identity, identity, for any T);
super::vector_key!(f32 = [f32; 1], |number| [number], |[number]: [f32; 1]| number);
super::vector_key!(f64 = [f64; 1], |number| [number], |[number]: [f64; 1]| number);

//! Three-dimensional vectors in `f64`, for work whose clarity matters more than its speed.

#![allow(missing_docs, reason = "only `internal` exports it")]

use core::ops::{Add, Mul, Sub};
use slerp_core::Real;

#[derive(Clone, Copy, Debug)]
pub struct Xyz([f64; 3]);

impl Xyz {
    pub const ZERO: Self = Self([0.0; 3]);

    #[inline]
    pub fn of<T: Real>([x, y, z]: [T; 3]) -> Self {
        Self([x.into(), y.into(), z.into()])
    }

    /// A quaternion's vector part and its `w`.
    #[inline]
    pub(crate) fn split<T: Real>([x, y, z, w]: [T; 4]) -> (Self, f64) {
        (Self::of([x, y, z]), w.into())
    }

    /// Undoes [`Xyz::split`].
    #[inline]
    pub(crate) fn join(self, w: f64) -> [f64; 4] {
        [self.0[0], self.0[1], self.0[2], w]
    }

    #[inline]
    pub fn rounded<T: Real>(self) -> [T; 3] {
        self.0.map(T::of)
    }

    /// Unlike a product with the reciprocal, this cannot overflow on the way.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn over(self, divisor: f64) -> Self {
        Self(self.0.map(|value| value / divisor))
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// `self` turned by the rotation that `quat` stands for.
    #[inline]
    pub(crate) fn rotated(self, quat: [f64; 4]) -> Self {
        let (axis, w) = Self::split(quat);
        let across = axis.cross(self) * (2.0 / (axis.dot(axis) + w * w));
        self + (across * w + axis.cross(across))
    }
}

impl Add for Xyz {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Xyz {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Xyz {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

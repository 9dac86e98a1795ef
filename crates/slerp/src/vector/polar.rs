//! A vector as a direction and a length.

use super::{all, out_of_line};
use crate::Real;
use crate::arrays::over_largest;
use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::arc::Plane;
use slerp_core::{Lanes, Quats};

type Number<T> = <OneQuat<T> as Quats>::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Polar<T: Real> {
    pub(super) direction: OneQuat<T>,
    length: Number<T>,
}

impl<T: Real> Polar<T> {
    /// Only right if [`Polar::is_ordinary`] then says so.
    #[inline(always)]
    pub(super) fn quick(vector: OneQuat<T>) -> Self {
        // The division runs beside the root instead of waiting for it.
        let squared = vector.dot(vector);
        let length = squared.sqrt();
        Self { direction: vector.divide(squared).scale(length), length }
    }

    /// Whether squaring neither overflowed nor lost digits.
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        self.length.first().is_between(T::TINY, 1.0 / T::TINY)
    }

    #[inline(always)]
    pub(super) fn length_towards(self, end: Self, t: T) -> Number<T> {
        end.length.mul_add(lanes(t), self.length * lanes(T::of(1.0) - t))
    }

    #[inline(always)]
    pub(super) fn vector(self) -> OneQuat<T> {
        self.direction.scale(self.length)
    }

    /// The vector after a step with limits that are not negative, or `None` if that reaches `end`.
    #[inline(always)]
    pub(super) fn step(self, end: Self, radians: T, change: T) -> Option<OneQuat<T>> {
        let direction = plane::<T>(self.direction, end.direction).step(radians);
        let gap = end.length - self.length;
        let in_reach = gap.abs().at_most(lanes(change));
        if direction.is_none() & all::<T>(in_reach) {
            return None;
        }
        let length = Lanes::select(
            in_reach,
            end.length,
            self.length + lanes(change).negate_if_negative(gap),
        );
        Some(Self { direction: direction.unwrap_or(end.direction), length }.vector())
    }
}

impl Polar<f64> {
    /// Right for any finite vector, with `None` for zero.
    #[inline(always)]
    pub(super) fn careful(vector: [f64; 4]) -> Option<Self> {
        let (largest, scaled) = over_largest(vector);
        let polar = Self::quick(scaled);
        (largest > 0.0).then_some(Self { length: polar.length * lanes(largest), ..polar })
    }

    /// [`Polar::length_towards`] for any `t`. Far out, its two weights would cancel.
    pub(super) fn length_beyond(self, end: Self, t: f64) -> Number<f64> {
        let (nearer, t) = if t < 0.5 { (self, t) } else { (end, t - 1.0) };
        (end.length - self.length).mul_add(lanes(t), nearer.length)
    }

    pub(super) fn reversed(self) -> Self {
        Self { direction: self.direction.scale(lanes(-1.0)), ..self }
    }

    pub(super) fn shrunk_to_zero(self) -> Self {
        Self { length: lanes(0.0), ..self }
    }
}

/// The circle through two directions; for opposite ones, a circle fixed by `from`.
#[inline(always)]
pub(super) fn plane<T: Real>(from: OneQuat<T>, to: OneQuat<T>) -> Plane<OneQuat<T>> {
    let plane = Plane::new(from, to, from.dot(to));
    if all::<T>(plane.is_undefined()) {
        plane.or_towards(out_of_line(move || perpendicular(from.first())))
    } else {
        plane
    }
}

/// A direction at right angles to `direction`, which stays in the xy plane if that one is in it.
fn perpendicular<T: Real>([x, y, z, zero]: [T; 4]) -> [T; 4] {
    let across =
        if z.magnitude() <= T::of(0.5) { [-y, x, zero, zero] } else { [zero, -z, y, zero] };
    OneQuat::<T>::splat(across).normalize().first()
}

//! Turning vectors of any length, in two or three dimensions, as Unity does.
//!
//! Results are within 1e-5 × max(1, |t|) of exact, relative to their length, for any finite inputs.
//! A NaN or infinite input gives NaN. Nothing panics but [`slerp_unit`] in a debug build.

mod close;
mod polar;

use crate::arrays::{convert, is_finite};
use crate::checks::debug_check;
use crate::native::OneQuat;
use crate::registers::lanes;
use crate::{Real, Vector};
use polar::{Polar, plane};
use slerp_core::arc::Halved;
use slerp_core::lengths::Ends;
use slerp_core::{Lanes, Placement, Quats};

/// A vector is worked on as a quaternion with `w = 0`.
#[inline(always)]
fn extend<V: Vector>(vector: V) -> OneQuat<V::Scalar> {
    let [x, y, z] = vector.into_xyz();
    Quats::splat([x, y, z, Real::of(0.0)])
}

#[inline(always)]
fn truncate<V: Vector>(quat: OneQuat<V::Scalar>) -> V {
    let [x, y, z, _] = quat.first();
    V::from_xyz([x, y, z])
}

/// Turns the direction at constant speed and lerps the length: Unity's `Vector3.SlerpUnclamped`.
///
/// The ends are exact. If either vector is zero, this is a plain lerp. Nearly opposite vectors turn
/// in the plane that they define, and exactly opposite ones in a plane fixed by `from`: anticlockwise
/// in two dimensions. See the [module](self) for the bound and for bad input.
///
/// ```
/// let [x, y, z] = slerp::vector::slerp([2.0_f32, 0.0, 0.0], [-4.0, 0.0, 0.0], 0.5);
/// assert!(x.abs() < 1e-5 && (y - 3.0).abs() < 1e-5 && z == 0.0);
/// ```
#[inline(always)]
#[must_use]
pub fn slerp<V: Vector>(from: V, to: V, t: V::Scalar) -> V {
    if let Some(turned) = close::slerp::<V::Scalar>(extend(from), extend(to), t) {
        return truncate(turned);
    }
    if stays_put(from, to, t) {
        return from;
    }
    let (from, to) = (extend(from), extend(to));
    let (start, end) = (Polar::quick(from), Polar::quick(to));
    let arc = Halved::<OneQuat<V::Scalar>>::new(start.direction, end.direction);
    truncate(
        if start.is_ordinary()
            && end.is_ordinary()
            && t.is_interior()
            && all::<V::Scalar>(arc.is_short_of_opposite())
        {
            arc.at(lanes(t)).scale(start.length_towards(end, t))
        } else {
            out_of_line(move || careful_slerp(from.first(), to.first(), t))
        },
    )
}

#[inline(always)]
fn all<T: Real>(mask: slerp_core::Mask<OneQuat<T>>) -> bool {
    <OneQuat<T> as Quats>::Lanes::all(mask)
}

/// Whether the vectors are finite and equal, as a held direction's are, with `t` between them.
#[inline(always)]
fn stays_put<V: Vector>(from: V, to: V, t: V::Scalar) -> bool {
    let ([x, y, z], [to_x, to_y, to_z], zero) = (from.into_xyz(), to.into_xyz(), Real::of(0.0));
    x - to_x == zero && y - to_y == zero && z - to_z == zero && t.is_interior()
}

/// Calls `work` without making the quick path keep its inputs or its result in memory.
#[inline(always)]
fn out_of_line<T: Real>(work: impl FnOnce() -> [T; 4]) -> OneQuat<T> {
    <OneQuat<T> as Quats>::Lanes::out_of_line(move || Quats::splat(work()))
}

/// [`slerp`] for everything that the quick path leaves, in `f64`.
fn careful_slerp<T: Real>(from: [T; 4], to: [T; 4], t: T) -> [T; 4] {
    let t: f64 = t.into();
    if !(is_finite(from) && is_finite(to) && t.is_finite()) {
        return [T::of(f64::NAN); 4];
    }
    if t == 0.0 || t == 1.0 {
        return if t == 0.0 { from } else { to };
    }
    let (from, to) = (convert::<T, f64>(from), convert::<T, f64>(to));
    let result = match (Polar::careful(from), Polar::careful(to)) {
        (Some(start), Some(end)) => plane::<f64>(start.direction, end.direction)
            .at(lanes(t))
            .scale(start.length_beyond(end, t)),
        _ => OneQuat::<f64>::splat(to)
            .scale(lanes(t))
            .plus(OneQuat::<f64>::splat(from).scale(lanes(1.0 - t))),
    };
    convert(result.first())
}

/// [`slerp`] with `t` clamped to [0, 1]: Unity's `Vector3.Slerp`.
///
/// See the [module](self) for the bound and for bad input.
///
/// ```
/// assert_eq!(slerp::vector::slerp_clamped([1.0, 0.0], [0.0, 2.0], 1.5), [0.0, 2.0]);
/// ```
#[inline(always)]
#[must_use]
pub fn slerp_clamped<V: Vector>(from: V, to: V, t: V::Scalar) -> V {
    let (zero, one) = (Real::of(0.0), Real::of(1.0));
    let t = if t < zero { zero } else { t };
    slerp(from, to, if t > one { one } else { t })
}

/// A faster [`slerp`] for directions, opposite ones included. It is quickest on unit vectors.
///
/// Lengths are ignored and the result is unit, but an exact end is returned as it came. See the
/// [module](self) for the bound. A zero vector is [bad input](crate#bad-input).
///
/// ```
/// let [x, y] = slerp::vector::slerp_unit([1.0_f32, 0.0], [0.0, 1.0], 1.0 / 3.0);
/// assert!((x - 0.75_f32.sqrt()).abs() < 1e-5 && (y - 0.5).abs() < 1e-5);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn slerp_unit<V: Vector>(from: V, to: V, t: V::Scalar) -> V {
    let (from, to) = (extend(from), extend(to));
    debug_check("from", from.first());
    debug_check("to", to.first());
    let ends = Ends::new(from, to);
    let arc = Halved::new(ends.from, ends.to);
    truncate(if t.is_interior() && all::<V::Scalar>(arc.has_midpoint()) {
        arc.at(lanes(t))
    } else {
        out_of_line(move || careful_slerp_unit(from.first(), to.first(), t))
    })
}

/// [`slerp_unit`] for everything that the quick path leaves, in `f64`.
fn careful_slerp_unit<T: Real>(from: [T; 4], to: [T; 4], t: T) -> [T; 4] {
    let direction =
        |vector| Some(Polar::careful(convert(vector)).filter(|_| is_finite(vector))?.direction);
    let (Some(start), Some(end), t) = (direction(from), direction(to), t.into()) else {
        return [T::of(f64::NAN); 4];
    };
    if t == 0.0 || t == 1.0 {
        return if t == 0.0 { from } else { to };
    }
    convert(plane::<f64>(start, end).at(lanes(t)).first())
}

/// Turns `from` towards `to` by at most `max_radians`, and changes its length by at most
/// `max_length_change`: Unity's `Vector3.RotateTowards`.
///
/// Once both are in reach, `to` is returned bit for bit. A negative angle turns away, no further
/// than the opposite direction; a negative length change counts as zero. If either vector is zero,
/// only the length changes. The limits may be infinite. See the [module](self) for the bound and
/// for bad input.
///
/// ```
/// use std::f32::consts::FRAC_PI_6;
///
/// let [_, y] = slerp::vector::rotate_towards([1.0, 0.0], [0.0, 5.0], FRAC_PI_6, 1.0);
/// assert!((y - 1.0).abs() < 1e-5);
/// assert_eq!(slerp::vector::rotate_towards([1.0, 0.0], [0.0, 5.0], 2.0, 9.0), [0.0, 5.0]);
/// ```
#[inline(always)]
#[must_use]
pub fn rotate_towards<V: Vector>(
    from: V,
    to: V,
    max_radians: V::Scalar,
    max_length_change: V::Scalar,
) -> V {
    let (from, to) = (extend(from), extend(to));
    let (start, end) = (Polar::quick(from), Polar::quick(to));
    let zero = Real::of(0.0);
    let apart =
        all::<V::Scalar>(Halved::new(start.direction, end.direction).is_short_of_opposite());
    if start.is_ordinary()
        & end.is_ordinary()
        & apart
        & (max_radians > zero)
        & (max_length_change >= zero)
    {
        return truncate(start.step(end, max_radians, max_length_change).unwrap_or(to));
    }
    truncate(out_of_line(move || {
        careful_rotate_towards(
            from.first(),
            to.first(),
            max_radians.into(),
            max_length_change.into(),
        )
    }))
}

/// [`rotate_towards`] for everything that the quick path leaves, in `f64`.
fn careful_rotate_towards<T: Real>(from: [T; 4], to: [T; 4], radians: f64, change: f64) -> [T; 4] {
    if !(is_finite(from) && is_finite(to)) || radians.is_nan() || change.is_nan() {
        return [T::of(f64::NAN); 4];
    }
    let change = change.max(0.0);
    if radians == 0.0 && change == 0.0 {
        return from;
    }
    let (start, end) = match (Polar::careful(convert(from)), Polar::careful(convert(to))) {
        (Some(start), Some(end)) if radians < 0.0 => {
            let away = end.reversed();
            return convert(start.step(away, -radians, change).unwrap_or(away.vector()).first());
        }
        (Some(start), Some(end)) => (start, end),
        (Some(start), None) => (start, start.shrunk_to_zero()),
        (None, Some(end)) => (end.shrunk_to_zero(), end),
        (None, None) => return to,
    };
    start.step(end, radians.max(0.0), change).map_or(to, |vector| convert(vector.first()))
}

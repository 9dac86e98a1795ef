//! Smooth curves through keys.

mod tangent;

use crate::Rotation;
use crate::arrays::{convert, is_unit_but_for_rounding};
use crate::checks::{argument, debug_check_each};
use crate::native::OneQuat;
use crate::registers::{lanes, on_two};
use slerp_core::arc::{Plane, follow};
use slerp_core::batch::SlerpDirect;
use slerp_core::lengths::{Lengths, near_unit};
use slerp_core::{Quats, Real, rotation};
use tangent::Side;

/// Shoemake's SQUAD from `p` to `q`, shaped by `a` and `b` from [`squad_controls`].
///
/// None of its three slerps negates, so the curve never jumps; `q` must already be on `p`'s side.
/// The ends are exact. For `t` in [0, 1] the error is at most 1e-3°, unless the two inner slerps
/// land nearly opposite each other, which controls from [`squad_controls`] rule out. A `t` whose
/// square overflows gives NaN. See also [bad input](crate#bad-input).
///
/// ```
/// let about_z = |degrees: f32| {
///     let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
///     [0.0, 0.0, sin, cos]
/// };
/// let zigzag = [91.0, 0.0, 91.0, 0.0].map(about_z);
/// let [p, a, b, q] = slerp::squad_controls(zigzag, [0.0, 1.0, 2.0, 3.0]);
/// assert!((slerp::squad(p, a, b, q, 0.5)[2] - about_z(45.5)[2]).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn squad<Q: Rotation>(p: Q, a: Q, b: Q, q: Q, t: Q::Scalar) -> Q {
    let (starts, ends) = (
        [argument("p", p).first(), argument("a", a).first()],
        [argument("q", q).first(), argument("b", b).first()],
    );
    // The two inner slerps share their registers.
    let [on_keys, on_controls] = on_two(SlerpDirect, starts, ends, [t; 2]);
    let (on_keys, on_controls) = (OneQuat::<Q::Scalar>::splat(on_keys), Quats::splat(on_controls));
    // They are unit unless `t` is an end, where there is no lean and `on_keys` comes back as it is.
    let lean = rotation::squad_lean(lanes(t));
    Q::from_xyzw(rotation::slerp_direct_with(Lengths::unit(), on_keys, on_controls, lean).first())
}

/// The arguments `[p, a, b, q]` of [`squad`] for the segment from `keys[1]` to `keys[2]`.
///
/// The curve follows smooth motion however unevenly the keys are spaced, holds still between equal
/// keys, and stays near the straight path across a dropout. Its angular velocity is continuous, except
/// beside a step of over 176°, where it may jump a little so as to go the way that slerp goes.
///
/// `p` is `keys[1]`, and `q` is `keys[2]` with its sign turned to `p`'s side. The controls
/// are computed in `f64` and rounded once.
///
/// A neighbour that is not strictly before or after the segment is ignored, so at either end of a
/// track, repeat the key and its time. A NaN time gives NaN controls. See also
/// [bad input](crate#bad-input).
///
/// ```
/// let (first, last) = ([0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -0.6, -0.8]);
/// let [p, a, b, q] = slerp::squad_controls([first, first, last, last], [0.0, 0.0, 2.0, 2.0]);
/// assert_eq!([p, a], [first; 2]);
/// assert_eq!([b, q], [[0.0, 0.0, 0.6, 0.8]; 2]);
/// ```
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn squad_controls<Q: Rotation>(keys: [Q; 4], times: [f64; 4]) -> [Q; 4] {
    debug_check_each("keys", &keys);
    let [before, p, q, after] = keys.map(Q::into_xyzw);
    let q = aligned(q, p);
    let gap = |index: usize| gap(times[index], times[index + 1]);
    let a = control(p, (q, gap(1)), (before, gap(0)));
    let b = control(q, (p, gap(1)), (after, gap(2)));
    [p, a, b, q].map(Q::from_xyzw)
}

/// A quarter of the time between two keys, so that neither it nor the sum of two can overflow.
#[inline]
pub(crate) fn gap(earlier: f64, later: f64) -> f64 {
    later * 0.25 - earlier * 0.25
}

/// The next key on one side of a key, and the [`gap`] to it.
pub(crate) type Neighbour<T> = ([T; 4], f64);

/// `±key`, on the side of `reference`.
pub(crate) fn aligned<T: Real>(key: [T; 4], reference: [T; 4]) -> [T; 4] {
    let key = OneQuat::<T>::splat(key);
    key.negate_if_negative(near_unit(key).dot(near_unit(Quats::splat(reference)))).first()
}

/// The control beside `key` in the segment towards `inner`.
pub(crate) fn control<T: Real>(key: [T; 4], inner: Neighbour<T>, outer: Neighbour<T>) -> [T; 4] {
    let unit = |quat| near_unit(OneQuat::<f64>::splat(convert::<T, f64>(quat))).normalize();
    let start = unit(key);
    if inner.1.is_nan() || outer.1.is_nan() {
        return [T::of(f64::NAN); 4];
    }
    if inner.1 <= 0.0 || outer.1 <= 0.0 {
        return if is_unit_but_for_rounding(key) { key } else { convert(start.first()) };
    }
    let side = |(other, gap): Neighbour<T>| {
        let other = unit(aligned(other, key));
        let arc = Plane::new(start, other, start.dot(other)).or_towards(start).tangent();
        Side { arc, share: gap / (inner.1 + outer.1) }
    };
    convert(follow(start, tangent::control_offset(side(inner), side(outer))).first())
}

/// [`control`] for plain numbers: how much the tangent towards `inner` differs from the way there.
#[cfg(feature = "alloc")]
pub(crate) fn bend<T: Real>(key: [T; 4], inner: Neighbour<T>, outer: Neighbour<T>) -> [T; 4] {
    if inner.1 <= 0.0 || outer.1 <= 0.0 {
        return [T::of(0.0); 4];
    }
    let side = |(other, gap): Neighbour<T>| Side {
        arc: OneQuat::<f64>::splat(convert(other)).minus(Quats::splat(convert(key))),
        share: gap / (inner.1 + outer.1),
    };
    convert(tangent::bend(side(inner), side(outer)).first())
}

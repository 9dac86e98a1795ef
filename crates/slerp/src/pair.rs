//! Interpolation between two rotations.

use crate::Rotation;
use crate::checks::{argument, debug_check_each};
use crate::registers::{lanes, on_two};
use slerp_core::batch::Slerp;
use slerp_core::{Quats, rotation};

/// Turns from `from` to `to` along the short arc at constant speed, and on past either end.
///
/// `t = 0` returns `from` and `t = 1` returns `±to`, bit for bit. The error is at most
/// 3e-4° × max(1, |t|), and 4e-5° for `t` in [0, 1] on inputs up to 30° apart.
///
/// A `t` that is not finite gives NaN. See also [bad input](crate#bad-input).
///
/// ```
/// let (rest, half_turn) = ([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]);
/// assert!((slerp::slerp(rest, half_turn, 1.0 / 3.0)[0] - 0.5).abs() < 1e-6);
/// assert!((slerp::slerp(rest, half_turn, -1.0 / 3.0)[0] + 0.5).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn slerp<Q: Rotation>(from: Q, to: Q, t: Q::Scalar) -> Q {
    Q::from_xyzw(rotation::slerp(argument("from", from), argument("to", to), lanes(t)).first())
}

/// [`slerp`] with `t` clamped to [0, 1].
///
/// The ends are exact and the error is at most 3e-4°. An infinite `t` clamps. With WebAssembly SIMD it
/// has no branch, call or table, and gives NaN for lengths beyond about 1e±19. See also
/// [bad input](crate#bad-input).
///
/// ```
/// let (rest, half_turn) = ([0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]);
/// assert_eq!(slerp::slerp_clamped(rest, half_turn, 7.0), half_turn);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn slerp_clamped<Q: Rotation>(from: Q, to: Q, t: Q::Scalar) -> Q {
    Q::from_xyzw(
        rotation::slerp_clamped(argument("from", from), argument("to", to), lanes(t)).first(),
    )
}

/// Two [`slerp`]s that share their registers, with its bounds and its rules for bad input.
///
/// ```
/// let (rest, half_turn) = ([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]);
/// let [first, second] = slerp::slerp_x2([rest; 2], [half_turn; 2], [1.0 / 3.0, 2.0 / 3.0]);
/// assert!((first[0] - 0.5).abs() < 1e-6 && (second[3] - 0.5).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn slerp_x2<Q: Rotation>(from: [Q; 2], to: [Q; 2], t: [Q::Scalar; 2]) -> [Q; 2] {
    debug_check_each("from", &from);
    debug_check_each("to", &to);
    let arrays = |[first, second]: [Q; 2]| [first.into_xyzw(), second.into_xyzw()];
    let [first, second] = on_two(Slerp, arrays(from), arrays(to), t);
    [Q::from_xyzw(first), Q::from_xyzw(second)]
}

/// [`slerp`] that never negates `to`, so it takes the long way when the dot product is negative.
///
/// The ends are exact and the error is at most 3e-4° × max(1, |t|). Opposite inputs, which are a
/// full turn apart, follow one fixed path. See also [bad input](crate#bad-input).
///
/// ```
/// let (rest, three_quarters) = ([0.0, 0.0, 0.0, 1.0], [0.5_f32.sqrt(), 0.0, 0.0, -0.5_f32.sqrt()]);
/// let half_turn = slerp::slerp_direct(rest, three_quarters, 2.0 / 3.0);
/// assert!((half_turn[0] - 1.0).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn slerp_direct<Q: Rotation>(from: Q, to: Q, t: Q::Scalar) -> Q {
    Q::from_xyzw(
        rotation::slerp_direct(argument("from", from), argument("to", to), lanes(t)).first(),
    )
}

/// Normalised lerp along the short arc: [`slerp`]'s path and exact ends, at an uneven speed.
///
/// It strays from slerp by up to 8.15°, and by 0.034° on inputs 30° apart. See also
/// [bad input](crate#bad-input).
///
/// ```
/// let halfway = slerp::nlerp([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0], 0.5);
/// assert!((halfway[0] - 0.5_f32.sqrt()).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn nlerp<Q: Rotation>(from: Q, to: Q, t: Q::Scalar) -> Q {
    Q::from_xyzw(rotation::nlerp(argument("from", from), argument("to", to), lanes(t)).first())
}

/// [`nlerp`] without the sign test, for inputs whose dot product is known not to be negative.
///
/// With a negative one it goes the long way, and halfway between opposite inputs it gives NaN.
/// See also [bad input](crate#bad-input).
///
/// ```
/// let (from, to) = ([0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]);
/// assert_eq!(slerp::nlerp_aligned(from, to, 0.25), slerp::nlerp(from, to, 0.25));
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn nlerp_aligned<Q: Rotation>(from: Q, to: Q, t: Q::Scalar) -> Q {
    Q::from_xyzw(
        rotation::nlerp_aligned(argument("from", from), argument("to", to), lanes(t)).first(),
    )
}

/// Turns `from` towards `to` by at most `max_radians`, within 3e-4°.
///
/// Once `to` is in reach it is returned bit for bit, sign included. A negative step turns away, no
/// further than half a turn from `to`. A step below about 2e-7 is lost in `f32` rounding. See also
/// [bad input](crate#bad-input).
///
/// ```
/// let (mut turret, target) = ([0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]);
/// let mut frames = 0;
/// while turret != target {
///     turret = slerp::rotate_towards(turret, target, 0.1);
///     frames += 1;
/// }
/// assert_eq!(frames, 32);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn rotate_towards<Q: Rotation>(from: Q, to: Q, max_radians: Q::Scalar) -> Q {
    Q::from_xyzw(
        rotation::rotate_towards(argument("from", from), argument("to", to), max_radians).first(),
    )
}

//! Closing in on a target at any frame rate.

use crate::Rotation;
use crate::checks::argument;
use crate::registers::lanes;
use core::f64::consts::LN_2;
use slerp_core::{Quats, Real, rotation};

/// Turns `from` towards `to` for `dt`, covering half of the remaining turn in each `half_life`.
///
/// Unlike a slerp by a fixed share each frame, it moves alike at any frame rate. It starts at full
/// speed; for a smooth start, use a [`Spring`](crate::Spring).
///
/// A zero `dt` returns `from`, and otherwise a zero `half_life` returns `±to`, bit for bit. A negative
/// one of either counts as zero. The error is at most 3e-4°. In `f32`, a step below about 1e-5° is lost
/// in rounding, so it stops short by up to 2e-5° for each frame in a half-life. A `Spring` does not. See also [bad input](crate#bad-input).
///
/// ```
/// let (mut camera, target) = ([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]);
/// for _ in 0..30 {
///     camera = slerp::damp(camera, target, 0.5, 1.0 / 60.0);
/// }
/// assert!((camera[0] - 0.5_f32.sqrt()).abs() < 1e-5);
/// ```
#[inline(always)]
#[must_use]
#[cfg_attr(debug_assertions, track_caller)]
pub fn damp<Q: Rotation>(from: Q, to: Q, half_life: Q::Scalar, dt: Q::Scalar) -> Q {
    let half_lives = dt / half_life;
    let t = if half_lives.is_interior() && dt > Real::of(0.0) {
        share_within_a_half_life(half_lives)
    } else {
        Real::of(any_share(half_life.into(), dt.into()))
    };
    Q::from_xyzw(rotation::slerp(argument("from", from), argument("to", to), lanes(t)).first())
}

/// The polynomial `P` of degree `order` in Padé's `2ˣ ≈ P(x) / P(−x)`.
const fn pade(order: usize) -> [f64; 7] {
    let (mut terms, mut power) = ([0.0; 7], 0);
    terms[0] = 1.0;
    while power < order {
        let ratio = (order - power) as f64 / ((2 * order - power) * (power + 1)) as f64;
        terms[power + 1] = terms[power] * ratio * LN_2;
        power += 1;
    }
    terms
}

/// `1 − 2⁻ˣ` for `x` in [0, 1]. That is twice `P`'s odd terms over `P`, so nothing cancels near zero.
#[inline(always)]
fn share_within_a_half_life<T: Real>(x: T) -> T {
    let terms = const { pade(if T::IS_DOUBLE { 6 } else { 3 }) };
    let (term, square) = (|power: usize| T::of(terms[power]), x * x);
    let (mut even, mut odd) = (term(2), term(3));
    if T::IS_DOUBLE {
        (even, odd) = (even + square * (term(4) + square * term(6)), odd + square * term(5));
    }
    let (even, odd) = (term(0) + square * even, x * (term(1) + square * odd));
    (odd + odd) / (even + odd)
}

/// How many half-lives pass in `dt`, with a negative one of either as zero, or NaN for NaN.
#[inline]
pub(crate) fn half_lives(half_life: f64, dt: f64) -> f64 {
    if half_life.is_nan() || dt.is_nan() {
        f64::NAN
    } else if dt <= 0.0 {
        0.0
    } else if half_life <= 0.0 {
        f64::INFINITY
    } else {
        dt / half_life
    }
}

#[cold]
#[inline]
fn any_share(half_life: f64, dt: f64) -> f64 {
    1.0 - libm::exp2(-half_lives(half_life, dt))
}

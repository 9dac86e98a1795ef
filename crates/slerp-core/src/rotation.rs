//! Interpolation with the library's promises: exact ends, any `t`, and NaN in gives NaN out.
//!
//! Each quaternion takes the path that its own inputs call for, whatever its neighbours need.

use crate::arc::{Halved, Plane, perpendicular, short_step};
use crate::kernel::{all_interior, bulge, interior};
use crate::{Lanes, Mask, Placement, Quats, Real, own_frame};

/// `t`, or NaN where `dot` is not finite, so that an exact end cannot hide a NaN.
#[inline(always)]
fn nan_unless_finite<V: Lanes>(t: V, dot: V) -> V {
    own_frame!(V, { dot.mul_add(V::constant(0.0), t) })
}

/// Finishes an interpolation that `quick` only serves for some quaternions. The others are exact
/// ends or go to `beyond`, and neither function runs unless it is needed.
#[inline(always)]
fn with_any_t<Q: Quats>(
    [from, to]: [Q; 2],
    t: Q::Lanes,
    served: Mask<Q>,
    quick: impl FnOnce() -> Q,
    beyond: impl FnOnce() -> Q,
) -> Q {
    let (mut result, mut done) = own_frame!(Q::Lanes, {
        let (at_start, at_end) = (t.equals(Lanes::constant(0.0)), t.equals(Lanes::constant(1.0)));
        (Q::select(at_start, from, to), Q::Lanes::either(at_start, at_end))
    });
    if Q::COUNT > 1 && Q::Lanes::any(served) {
        result = Q::select(served, own_frame!(Q::Lanes, quick()), result);
        done = Q::Lanes::either(done, served);
    }
    if Q::Lanes::all(done) {
        result
    } else {
        Q::select(done, result, own_frame!(Q::Lanes, beyond()))
    }
}

/// Slerp along the short arc, for any `t`.
#[inline(always)]
pub fn slerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    if all_interior::<Q>(t) {
        return Q::kernel(from, to, t);
    }
    Q::Lanes::out_of_line(
        #[inline(always)]
        move || {
            let dot = from.dot(to);
            let (end, any_t) = (to.negate_if_negative(dot), nan_unless_finite(t, dot));
            with_any_t(
                [from, end],
                any_t,
                interior(t),
                #[inline(always)]
                || Q::kernel(from, to, t),
                #[inline(always)]
                || Plane::new(from, end, dot.abs()).or_towards(from).at(any_t),
            )
        },
    )
}

/// Slerp along the short arc with `t` clamped to [0, 1], without a branch.
#[inline(always)]
pub fn slerp_clamped<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    let dot = from.dot(to);
    let position = nan_unless_finite(t, dot);
    let between = Q::kernel(from, to, t);
    let past_end = Q::Lanes::constant(1.0).at_most(position);
    let later = Q::select(past_end, to.negate_if_negative(dot), between);
    Q::select(position.at_most(Lanes::constant(0.0)), from, later)
}

/// Slerp that never negates, for any `t`.
#[inline(always)]
pub fn slerp_direct<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    let arc = Halved::new(from, to);
    if arc.serves_all(t) {
        return arc.at(t);
    }
    Q::Lanes::out_of_line(
        #[inline(always)]
        move || {
            let (arc, dot) = (Halved::new(from, to), from.dot(to));
            with_any_t(
                [from, to],
                nan_unless_finite(t, dot),
                arc.serves(t),
                #[inline(always)]
                || arc.at(t),
                #[inline(always)]
                || Plane::new(from, to, dot).or_towards(perpendicular(from)).at(t),
            )
        },
    )
}

/// Normalised lerp for `t` in [0, 1], where `to_weight` is `±t`.
#[inline(always)]
fn nlerp_between<Q: Quats>(from: Q, to: Q, t: Q::Lanes, to_weight: Q::Lanes) -> Q {
    own_frame!(Q::Lanes, {
        to.scale_add(to_weight, from.scale(Q::Lanes::constant(1.0) - t)).normalize_in_fewest_steps()
    })
}

/// Normalised lerp for `t` far enough out that the two weights would cancel, or overflow if squared.
#[inline(always)]
fn nlerp_beyond<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    own_frame!(Q::Lanes, {
        let one = Q::Lanes::constant(1.0);
        let shrink = one / (one + t.abs());
        let mixed = to.minus(from).scale_add(t * shrink, from.scale(shrink));
        let [x, y, z, w] = mixed.components();
        mixed.divide((x.abs() + y.abs()) + (z.abs() + w.abs())).normalize()
    })
}

/// Normalised lerp, which with `SHORT` negates `to` where the dot product is negative.
#[inline(always)]
fn any_nlerp<Q: Quats, const SHORT: bool>(from: Q, to: Q, t: Q::Lanes) -> Q {
    if all_interior::<Q>(t) {
        return nlerp_between(
            from,
            to,
            t,
            if SHORT { t.negate_if_negative(from.dot(to)) } else { t },
        );
    }
    Q::Lanes::out_of_line(
        #[inline(always)]
        move || {
            let dot = from.dot(to);
            let to = if SHORT { to.negate_if_negative(dot) } else { to };
            with_any_t(
                [from, to],
                nan_unless_finite(t, dot),
                interior(t),
                #[inline(always)]
                || nlerp_between(from, to, t, t),
                #[inline(always)]
                || nlerp_beyond(from, to, t),
            )
        },
    )
}

/// Normalised lerp along the short arc.
#[inline(always)]
pub fn nlerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    any_nlerp::<Q, true>(from, to, t)
}

/// Normalised lerp without the sign test.
#[inline(always)]
pub fn nlerp_aligned<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    any_nlerp::<Q, false>(from, to, t)
}

/// How far SQUAD leans from the keys' arc towards the controls' arc.
#[inline(always)]
pub fn squad_lean<V: Lanes>(t: V) -> V {
    bulge(t) + bulge(t)
}

/// Shoemake's SQUAD from `p` to `q`.
#[inline(always)]
pub fn squad<Q: Quats>([p, a, b, q]: [&Q; 4], t: Q::Lanes) -> Q {
    let (on_keys, on_controls) = (slerp_direct_apart(p, q, t), slerp_direct_apart(a, b, t));
    slerp_direct_apart(&on_keys, &on_controls, squad_lean(t))
}

/// One copy of [`slerp_direct`] for each layout. Inlining three into every loop that can run SQUAD
/// would make those loops several times larger, and slow to compile.
#[inline(always)]
fn slerp_direct_apart<Q: Quats>(from: &Q, to: &Q, t: Q::Lanes) -> Q {
    Q::Lanes::out_of_line(
        #[inline(always)]
        move || slerp_direct(*from, *to, t),
    )
}

/// For one quaternion, a turn of at most `max_radians` towards `to`, or away from it if negative.
#[inline(always)]
pub fn rotate_towards<Q: Quats>(from: Q, to: Q, max_radians: Q::Real) -> Q {
    let zero = Real::of(0.0);
    let step = max_radians * Real::of(0.5);
    if step > zero {
        return short_step(from, to, step).unwrap_or(to);
    }
    Q::Lanes::out_of_line(move || {
        let dot = from.dot(to);
        if nan_unless_finite(Lanes::splat(step), dot).first() == zero {
            return from;
        }
        let plane = Plane::new(from, to.negate_if_negative(dot), dot.abs());
        let farthest = plane.or_towards(perpendicular(from)).quarter_before_end();
        short_step(from, farthest, -step).unwrap_or(farthest)
    })
}

//! Interpolation with the library's promises: exact ends, any `t`, and NaN in gives NaN out.
//!
//! Each quaternion takes the path that its own inputs call for, whatever its neighbours need.

use crate::arc::{Halved, Plane, perpendicular, short_step};
use crate::kernel::{self, all_interior, bulge, interior};
use crate::{DETERMINISTIC, Lanes, Mask, Quats, Real};

/// `t`, or NaN where `dot` is not finite, so that an exact end cannot hide a NaN.
#[inline(always)]
fn tainted<V: Lanes>(t: V, dot: V) -> V {
    dot.mul_add(V::constant(0.0), t)
}

/// Finishes an interpolation from `from` to `to` where `quick` only serves some quaternions.
#[inline(always)]
fn with_any_t<Q: Quats>(
    [from, to, spare]: [Q; 3],
    dot: Q::Lanes,
    t: Q::Lanes,
    served: Mask<Q>,
    quick: impl FnOnce() -> Q,
) -> Q {
    let (zero, one) = (Q::Lanes::constant(0.0), Q::Lanes::constant(1.0));
    let t = tainted(t, dot);
    let (at_start, at_end) = (t.equals(zero), t.equals(one));
    let mut result = Q::select(at_start, from, to);
    let mut done = Q::Lanes::either(at_start, at_end);
    if Q::COUNT > 1 && Q::Lanes::any(served) {
        result = Q::select(served, quick(), result);
        done = Q::Lanes::either(done, served);
    }
    if Q::Lanes::all(done) {
        return result;
    }
    Q::select(done, result, Plane::new(from, to, dot).or_towards(spare).at(t))
}

/// Slerp along the short arc, for any `t`.
#[inline(always)]
pub fn slerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    if all_interior::<Q>(t) {
        return kernel::slerp(from, to, t);
    }
    Q::Lanes::outlined(
        #[inline(always)]
        move || {
            let dot = from.dot(to);

            let ends = [from, to.negate_if_negative(dot), from];
            with_any_t(
                ends,
                dot.abs(),
                t,
                interior(t),
                #[inline(always)]
                || kernel::slerp(from, to, t),
            )
        },
    )
}

/// Slerp along the short arc with `t` clamped to [0, 1], without a branch.
#[inline(always)]
pub fn slerp_clamped<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    let dot = from.dot(to);
    let position = tainted(t, dot);
    let between = kernel::with_dot(from, to, dot, t);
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
    Q::Lanes::outlined(
        #[inline(always)]
        move || {
            let arc = Halved::new(from, to);
            let ends = [from, to, perpendicular(from)];
            with_any_t(
                ends,
                from.dot(to),
                t,
                arc.serves(t),
                #[inline(always)]
                || arc.at(t),
            )
        },
    )
}

/// Normalised lerp of `from` and `to`, with `to` negated where `sign < 0`.
#[inline(always)]
fn signed_nlerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes, sign: Option<Q::Lanes>) -> Q {
    let (zero, one) = (Q::Lanes::constant(0.0), Q::Lanes::constant(1.0));
    let to_weight = if let Some(sign) = sign { t.negate_if_negative(sign) } else { t };
    if all_interior::<Q>(t) {
        let mixed = to.scale_add(to_weight, from.scale(one - t));
        // So little work is limited by its count of operations, not by the wait for the root.
        let fewest_operations = Q::REGISTERS == 1 && !DETERMINISTIC;
        return if fewest_operations {
            mixed.divide(mixed.dot(mixed).sqrt())
        } else {
            mixed.normalize()
        };
    }
    Q::Lanes::outlined(
        #[inline(always)]
        move || {
            let to = if let Some(sign) = sign { to.negate_if_negative(sign) } else { to };
            let between = to.scale_add(t, from.scale(one - t));
            // Far outside [0, 1] the two weights would cancel, and their squares overflow.
            let shrink = one / (one + t.abs());
            let outside = to.minus(from).scale_add(t * shrink, from.scale(shrink));
            let [x, y, z, w] = outside.components();
            let outside = outside.divide((x.abs() + y.abs()) + (z.abs() + w.abs()));
            let mixed = Q::select(interior(t), between, outside).normalize();
            let t = tainted(t, from.dot(to));
            Q::select(t.equals(zero), from, Q::select(t.equals(one), to, mixed))
        },
    )
}

/// Normalised lerp along the short arc.
#[inline(always)]
pub fn nlerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    signed_nlerp(from, to, t, Some(from.dot(to)))
}

/// Normalised lerp without the sign test.
#[inline(always)]
pub fn nlerp_aligned<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    signed_nlerp(from, to, t, None)
}

/// How far SQUAD leans from the keys' arc towards the controls' arc.
#[inline(always)]
pub fn squad_lean<V: Lanes>(t: V) -> V {
    bulge(t) + bulge(t)
}

/// Shoemake's SQUAD from `p` to `q`.
#[inline(always)]
pub fn squad<Q: Quats>([p, a, b, q]: [Q; 4], t: Q::Lanes) -> Q {
    slerp_direct(slerp_direct(p, q, t), slerp_direct(a, b, t), squad_lean(t))
}

/// For one quaternion, a turn of at most `max_radians` towards `to`, or away from it if negative.
#[inline(always)]
pub fn rotate_towards<Q: Quats>(from: Q, to: Q, max_radians: Q::Real) -> Q {
    let zero = Real::of(0.0);
    let step = max_radians * Real::of(0.5);
    if step > zero {
        return short_step(from, to, step).unwrap_or(to);
    }
    Q::Lanes::outlined(move || {
        let dot = from.dot(to);
        if tainted(Lanes::splat(step), dot).first() == zero {
            return from;
        }
        let plane = Plane::new(from, to.negate_if_negative(dot), dot.abs());
        let farthest = plane.or_towards(perpendicular(from)).quarter_before_end();
        short_step(from, farthest, -step).unwrap_or(farthest)
    })
}

//! Interpolation with the library's promises: exact ends, any `t`, any length, and NaN out for NaN
//! or zero in.
//!
//! Each quaternion takes the path that its own inputs call for, whatever its neighbours need.

use crate::arc::{Halved, Plane, perpendicular, short_step};
use crate::kernel::{all_interior, bulge, interior, with_cosine_of_units};
use crate::lengths::{Ends, Lengths, are_unit, near_unit};
use crate::{DETERMINISTIC, Lanes, Mask, Placement, Quats, Real, SHORTCUTS, own_frame};

/// `t`, or NaN where `dot` is not finite, so that an exact end cannot hide a NaN.
#[inline(always)]
#[allow(clippy::eq_op, reason = "it is NaN where `dot` is not finite")]
fn nan_unless_finite<V: Lanes>(t: V, dot: V) -> V {
    own_frame!(V, (dot - dot) + t)
}

/// `quick` where `t` is strictly between the ends and `fits` is set, and elsewhere `careful`, which
/// runs out of line and is told where it is not needed.
#[inline(always)]
fn quick_or_careful<Q: Quats>(
    t: Q::Lanes,
    (fits, all_fit): (Mask<Q>, bool),
    quick: impl FnOnce() -> Q,
    careful: impl FnOnce(Option<Mask<Q>>) -> Q,
) -> Q {
    if const { Q::COUNT == 1 } {
        if all_interior::<Q>(t) && all_fit {
            return quick();
        }
        return Q::Lanes::out_of_line(
            #[inline(always)]
            move || careful(None),
        );
    }
    // One copy of `quick` serves both kinds of block, which keeps the code small.
    let (served, mut rest) = (Q::Lanes::both(interior(t), fits), None);
    if !Q::Lanes::all(served) {
        rest = Some(Q::Lanes::out_of_line(
            #[inline(always)]
            move || careful(Some(served)),
        ));
    }
    let quick = own_frame!(Q::Lanes, quick());
    if let Some(rest) = rest { Q::select(served, quick, rest) } else { quick }
}

/// An exact end where `t` is 0 or 1, and elsewhere `beyond`, which runs only if some quaternion that
/// is not `served` needs it.
#[inline(always)]
fn end_or<Q: Quats>(
    [from, to]: [&Q; 2],
    t: Q::Lanes,
    served: Option<Mask<Q>>,
    beyond: impl FnOnce() -> Q,
) -> Q {
    let (end, at_end) = own_frame!(Q::Lanes, {
        let (at_start, at_end) = (t.equals(Lanes::constant(0.0)), t.equals(Lanes::constant(1.0)));
        (Q::select(at_start, *from, *to), Q::Lanes::either(at_start, at_end))
    });
    if Q::Lanes::all(if let Some(served) = served {
        Q::Lanes::either(at_end, served)
    } else {
        at_end
    }) {
        return end;
    }
    Q::select(at_end, end, own_frame!(Q::Lanes, beyond()))
}

/// Whether a block is all that a batch nearly always holds: unit pairs, and `t` between the ends. Code
/// for that alone has one test and no merges, which is worth a second copy except on the web.
#[inline(always)]
fn is_plain_block<Q: Quats>(from: &Q, to: &Q, t: Q::Lanes) -> bool {
    own_frame!(Q::Lanes, Q::Lanes::all(Q::Lanes::both(are_unit(*from, *to), interior(t))))
}

/// Slerp along the short arc, for any `t`.
#[inline(always)]
pub fn slerp<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    if const { Q::COUNT > 1 && !cfg!(target_arch = "wasm32") } && is_plain_block(&from, &to, t) {
        return own_frame!(Q::Lanes, Q::kernel(from, to, from.dot(to), t));
    }
    // Without optimisation, each layer below copies the quaternions again.
    if const { Q::COUNT == 1 && cfg!(debug_assertions) }
        && t.first().is_interior()
        && Q::all_unit(from, to)
    {
        return Q::kernel(from, to, from.dot(to), t);
    }
    let lengths = Lengths::of(from, to);
    quick_or_careful(
        t,
        (lengths.in_range, lengths.all_in_range),
        #[inline(always)]
        || {
            let Ends { from, to, dot } = lengths.ends(from, to);
            Q::kernel(from, to, dot, t)
        },
        #[inline(always)]
        move |served| {
            let (start, end) = (near_unit(from), near_unit(to));
            let dot = start.dot(end);
            let t = nan_unless_finite(t, dot);
            end_or(
                [&from, &to.negate_if_negative(dot)],
                t,
                served,
                #[inline(always)]
                || {
                    Plane::new(start, end.negate_if_negative(dot), dot.abs())
                        .or_towards(start)
                        .at(t)
                },
            )
        },
    )
}

/// Slerp along the short arc with `t` clamped to [0, 1].
#[inline(always)]
pub fn slerp_clamped<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    // On the web this promises to have no branch. Elsewhere one saves a third of the time.
    let on_the_web = cfg!(target_arch = "wasm32") && !DETERMINISTIC;
    let ends = if on_the_web { Ends::without_branching(from, to) } else { Ends::new(from, to) };
    let between = Q::kernel(ends.from, ends.to, ends.dot, t);
    let t = nan_unless_finite(t, ends.dot);
    let past_end = Q::Lanes::constant(1.0).at_most(t);
    let later = Q::select(past_end, to.negate_if_negative(ends.dot), between);
    Q::select(t.at_most(Lanes::constant(0.0)), from, later)
}

/// Slerp that never negates, for any `t`.
#[inline(always)]
pub fn slerp_direct<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    slerp_direct_with(Lengths::of(from, to), from, to, t)
}

/// [`slerp_direct`] on ends whose lengths are known.
#[inline(always)]
pub fn slerp_direct_with<Q: Quats>(lengths: Lengths<Q>, from: Q, to: Q, t: Q::Lanes) -> Q {
    if const { SHORTCUTS && Q::COUNT == 1 } && lengths.all_in_range && all_interior::<Q>(t) {
        let Ends { from, to, .. } = lengths.ends(from, to);
        if let Some(cosine) = Halved::new(from, to).short_cosine() {
            return with_cosine_of_units(from, to, cosine, t);
        }
    }
    let (arc, fits) = own_frame!(Q::Lanes, {
        let ends = lengths.ends(from, to);
        let arc = Halved::new(ends.from, ends.to);
        let fits = arc.has_midpoint();
        (arc, (Q::Lanes::both(lengths.in_range, fits), lengths.all_in_range && Q::Lanes::all(fits)))
    });
    quick_or_careful(
        t,
        fits,
        #[inline(always)]
        || arc.at(t),
        #[inline(always)]
        move |served| {
            let (start, end) = (near_unit(from), near_unit(to));
            let dot = start.dot(end);
            end_or(
                [&from, &to],
                nan_unless_finite(t, dot),
                served,
                #[inline(always)]
                || Plane::exact(start, end, dot).or_towards(perpendicular(start)).at(t),
            )
        },
    )
}

/// Normalised lerp for `t` far enough out that the two weights would cancel, or overflow if squared.
#[inline(always)]
fn nlerp_beyond<Q: Quats>(from: Q, to: Q, t: Q::Lanes) -> Q {
    let one = Q::Lanes::constant(1.0);
    let shrink = one / (one + t.abs());
    let mixed = to.minus(from).scale_add(t * shrink, from.scale(shrink));
    let [x, y, z, w] = mixed.components();
    mixed.divide((x.abs() + y.abs()) + (z.abs() + w.abs())).normalize()
}

/// Normalised lerp, which with `SHORT` negates `to` where the dot product is negative.
#[inline(always)]
fn any_nlerp<Q: Quats, const SHORT: bool>(from: Q, to: Q, t: Q::Lanes) -> Q {
    let lengths = Lengths::of(from, to);
    quick_or_careful(
        t,
        (lengths.in_range, lengths.all_in_range),
        #[inline(always)]
        || {
            let ends = lengths.ends(from, to);
            let to_weight = if SHORT { t.negate_if_negative(ends.dot) } else { t };
            let start = ends.from.scale(Q::Lanes::constant(1.0) - t);
            ends.to.scale_add(to_weight, start).normalize_in_fewest_steps()
        },
        #[inline(always)]
        move |served| {
            let ends = Ends::careful(from, to);
            let sign = if SHORT { ends.dot } else { Lanes::constant(1.0) };
            end_or(
                [&from, &to.negate_if_negative(sign)],
                nan_unless_finite(t, ends.dot),
                served,
                #[inline(always)]
                || nlerp_beyond(ends.from, ends.to.negate_if_negative(sign), t),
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
    let ends = Ends::new(from, to);
    if step > zero {
        return short_step(ends, step).unwrap_or(to);
    }
    Q::Lanes::out_of_line(move || {
        if nan_unless_finite(Lanes::splat(step), ends.dot).first() == zero {
            return from;
        }
        let plane = Plane::new(ends.from, ends.to.negate_if_negative(ends.dot), ends.dot.abs());
        let farthest = plane.or_towards(perpendicular(ends.from)).quarter_before_end();
        short_step(Ends::of_unit(ends.from, farthest), -step).unwrap_or(farthest)
    })
}

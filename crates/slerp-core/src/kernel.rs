//! The branch-free slerp, for arcs of up to a quarter circle and `t` in [0, 1].
//!
//! Normalising cancels any factor that both weights share, so slerp can be written as
//! `normalise(lerp·((1 − t)·from + t·to) + pull·(from + to))`: a lerp, pulled towards the middle.
//!
//! This is the formula over lanes. Each kernel crate has it for one `f32` quaternion in `kernel.rs`.

use crate::coefficients::factors::{BASE, Y, YU};
use crate::coefficients::{ARC_OVER_SINE_F32, ARC_OVER_SINE_F64, Rational, X_COT_X};
use crate::{DETERMINISTIC, Lanes, Quats, Real, SHORTCUTS, indexed_closure, own_frame, series};

/// Horner's rule in `x²` on the even and the odd terms, which halves the latency.
#[inline(always)]
fn polynomial<V: Lanes, const N: usize>(x: V, coefficients: &[f64; N]) -> V {
    const { assert!(2 <= N && N <= 8) };
    let square = x * x;
    let term = indexed_closure(
        #[inline(always)]
        |done| V::constant(coefficients[N.saturating_sub(done + 1)]),
    );
    let (mut high, mut low) = (term(0), term(1));
    // Unrolled by hand, because `opt-level = "s"` would keep a loop and a table.
    macro_rules! next_terms {
        ($($done:literal)*) => {$(
            if N > $done {
                (high, low) = (low, own_frame!(V, high.mul_add(square, term($done))));
            }
        )*};
    }
    next_terms!(2 3 4 5 6 7);
    own_frame!(V, high.mul_add(x, low))
}

impl<const N: usize, const D: usize> Rational<N, D> {
    #[inline(always)]
    fn at<V: Lanes>(&self, x: V) -> (V, V) {
        (
            own_frame!(V, polynomial(x, &self.numerator)),
            own_frame!(V, polynomial(x, &self.denominator)),
        )
    }
}

/// `Ω / sin Ω`, given `cos Ω` in [0, 1].
#[inline(always)]
pub fn arc_over_sine<V: Lanes>(cosine: V) -> V {
    let (numerator, denominator) = if V::Real::IS_DOUBLE {
        ARC_OVER_SINE_F64.at(cosine)
    } else {
        ARC_OVER_SINE_F32.at(cosine)
    };
    numerator / denominator
}

/// `t(1 − t)`, which is positive exactly when `t` is strictly between the ends.
#[inline(always)]
pub fn bulge<V: Lanes>(t: V) -> V {
    own_frame!(V, { t * (V::constant(1.0) - t) })
}

/// Where `t` is strictly between the ends.
#[inline(always)]
pub fn interior<V: Lanes>(t: V) -> V::Mask {
    V::constant(0.0).less(bulge(t))
}

/// Whether every `t` is strictly between the ends.
#[inline(always)]
pub fn all_interior<Q: Quats>(t: Q::Lanes) -> bool {
    if const { Q::COUNT == 1 } { t.first().is_interior() } else { Q::Lanes::all(interior(t)) }
}

const fn widen([x, y, z, w]: [f32; 4]) -> [f64; 4] {
    [x as f64, y as f64, z as f64, w as f64]
}

/// `[lerp, pull]` for an arc with the given cosine.
#[inline(always)]
fn terms<Q: Quats>(cosine: Q::Lanes, t: Q::Lanes) -> [Q::Lanes; 2] {
    own_frame!(Q::Lanes, {
        let constant = Q::Lanes::constant;
        let y = constant(1.0) - cosine;
        if const { !Q::Real::IS_DOUBLE } {
            let [base, slope, twist] = const { [widen(BASE), widen(Y), widen(YU)] };
            let slopes = Q::constant(twist).scale_add(bulge(t), Q::constant(slope));
            return slopes.scale_add(y, Q::constant(base)).pair_products();
        }
        // With θ = Ω/2 and s = 2t − 1, exactly: lerp = θ·cot θ and lerp + 2·pull = sθ·cot sθ.
        let stretch = arc_over_sine(cosine);
        let offset = t - constant(0.5);
        let one_plus_cosine = constant(1.0) + cosine;
        let sine_squared = y * one_plus_cosine;
        let (numerator, denominator) =
            X_COT_X.at(stretch * stretch * (offset * offset * sine_squared));
        let lerp = stretch * one_plus_cosine * denominator;
        [lerp, lerp.mul_add(constant(-0.5), numerator)]
    })
}

/// The weights of the two ends, up to a shared factor.
#[inline(always)]
pub fn weights<Q: Quats>(cosine: Q::Lanes, t: Q::Lanes) -> [Q::Lanes; 2] {
    let [lerp, pull] = terms::<Q>(cosine, t);
    [(Q::Lanes::constant(1.0) - t).mul_add(lerp, pull), t.mul_add(lerp, pull)]
}

/// The series' result, which takes half of the time, if this is one short `f64` arc between unit ends.
#[inline(always)]
fn by_series<Q: Quats>(from: &Q, to: &Q, dot: Q::Lanes, t: Q::Lanes) -> Option<Q> {
    if const { SHORTCUTS && Q::COUNT == 1 && Q::Real::IS_DOUBLE }
        && dot.abs().first() > Real::of(series::LEAST_COSINE)
    {
        return Some(series::slerp(*from, to.negate_if_negative(dot), dot.abs(), t));
    }
    None
}

/// Slerp from `from` to `±to`, given their dot product, which also picks the sign.
#[inline(always)]
pub fn with_dot<Q: Quats>(from: Q, to: Q, dot: Q::Lanes, t: Q::Lanes) -> Q {
    if let Some(result) = by_series(&from, &to, dot, t) {
        return result;
    }
    if const { SHORTCUTS && Q::COUNT > 1 && Q::Real::IS_DOUBLE } {
        let short = Q::Lanes::constant(series::LEAST_COSINE).less(dot.abs());
        if Q::Lanes::any(short) {
            let near =
                own_frame!(Q::Lanes, series::slerp(from, to.negate_if_negative(dot), dot.abs(), t));
            return if Q::Lanes::all(short) {
                near
            } else {
                Q::select(short, near, by_formula(&from, &to, dot, t))
            };
        }
    }
    by_formula(&from, &to, dot, t)
}

#[inline(always)]
fn by_formula<Q: Quats>(from: &Q, to: &Q, dot: Q::Lanes, t: Q::Lanes) -> Q {
    own_frame!(Q::Lanes, {
        let [from_weight, to_weight] = weights::<Q>(dot.abs(), t);
        to.scale_add(to_weight.negate_if_negative(dot), from.scale(from_weight)).normalize()
    })
}

/// [`with_cosine`] for unit ends.
#[inline(always)]
pub fn with_cosine_of_units<Q: Quats>(from: Q, to: Q, cosine: Q::Lanes, t: Q::Lanes) -> Q {
    match by_series(&from, &to, cosine, t) {
        Some(result) => result,
        None => with_cosine(from, to, cosine, t),
    }
}

/// Slerp between equally long `from` and `to`, given the cosine between them in [0, 1].
#[inline(always)]
pub fn with_cosine<Q: Quats>(from: Q, to: Q, cosine: Q::Lanes, t: Q::Lanes) -> Q {
    if !DETERMINISTIC && let Some(quick) = Q::kernel_with_cosine(from, to, cosine, t) {
        return quick;
    }
    let [from_weight, to_weight] = weights::<Q>(cosine, t);
    to.scale_add(to_weight, from.scale(from_weight)).normalize()
}

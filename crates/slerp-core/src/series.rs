//! Slerp's weights on short `f64` arcs, as most neighbouring keys make, by Eberly's series in `1 − cos Ω`.
//!
//! Unlike the kernel's, these weights give a unit result by themselves.

use crate::{Lanes, Quats, Real};

/// Above this cosine, which is about 20° of rotation, the series is as good as the `f64` kernel.
pub const LEAST_COSINE: f64 = 0.985;

/// A number for each end of one arc, side by side so that they share their instructions.
#[inline(always)]
pub fn for_each_end<Q: Quats>(from: Q::Real, to: Q::Real) -> Q {
    // `x` and `z` share a register in every layout that has more than one lane.
    Q::splat([from, from, to, to])
}

/// The two numbers of [`for_each_end`].
#[inline(always)]
pub fn ends_of<Q: Quats>(both: Q) -> [Q::Lanes; 2] {
    let [from, _, to, _] = both.components();
    [from, to]
}

/// `sin(share·Ω) / sin Ω` for each of `shares`.
///
/// Term `n` is the one before times `(share² − n²)·(cos Ω − 1) / (n·(2n + 1))`. The divisors are
/// multiplied out here, which saves a step in each term.
#[inline(always)]
pub fn weights<Q: Quats>(shares: Q, cosine: Q::Lanes) -> Q {
    const DIVISORS: [f64; 6] = [1.0, 3.0, 30.0, 630.0, 22_680.0, 1_247_400.0];
    let (below_one, squares) = (cosine - Lanes::constant(1.0), shares.times(shares));
    let all = |value| Q::constant([value, value, value, value]);
    let factor = |n: usize| squares.minus(all((n * n) as f64));
    let inverse = |n: usize| all(1.0 / DIVISORS[n]);
    let add_term =
        |n: usize, later: Q| later.times(factor(n).scale(below_one)).plus(inverse(n - 1));
    let innermost = factor(5).times(inverse(5)).scale_add(below_one, inverse(4));
    let tail = add_term(3, add_term(4, innermost));
    add_term(2, tail).times(factor(1).times(shares).scale(below_one)).plus(shares)
}

/// Slerp on one short arc between unit ends.
#[inline(always)]
pub fn slerp<Q: Quats>(from: Q, to: Q, cosine: Q::Lanes, t: Q::Lanes) -> Q {
    let shares = for_each_end::<Q>(Q::Real::of(1.0) - t.first(), t.first());
    let [from_weight, to_weight] = ends_of(weights(shares, cosine));
    let mixed = to.scale_add(to_weight, from.scale(from_weight));
    // One Newton step keeps results that are fed back from drifting.
    mixed.scale(mixed.squared().mul_add(Lanes::constant(-0.5), Lanes::constant(1.5)))
}

//! Slerp's weights on short `f64` arcs, as most neighbouring keys make, by Eberly's series in `1 − cos Ω`.
//!
//! Unlike the kernel's, these weights give a unit result by themselves.

use crate::{Lanes, Quats, Real, indexed_closure};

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
#[inline(always)]
pub fn weights<Q: Quats>(shares: Q, cosine: Q::Lanes) -> Q {
    let below_one = Q::spread(cosine - Lanes::constant(1.0));
    shares.zip_with(
        shares,
        #[inline(always)]
        |share, _| weight(share, below_one),
    )
}

/// Term `n` is the one before times `(share² − n²)·(cos Ω − 1) / (n·(2n + 1))`. The divisors are
/// multiplied out here, which saves a step in each term.
#[inline(always)]
fn weight<V: Lanes>(share: V, below_one: V) -> V {
    const DIVISORS: [f64; 6] = [1.0, 3.0, 30.0, 630.0, 22_680.0, 1_247_400.0];
    let square = share * share;
    let factor = indexed_closure(
        #[inline(always)]
        |n| (square - V::constant((n * n) as f64)) * below_one,
    );
    let inverse = indexed_closure(
        #[inline(always)]
        |n| V::constant(1.0 / DIVISORS[n]),
    );
    let tail = ((square - V::constant(25.0)) * inverse(5)).mul_add(below_one, inverse(4));
    let tail = tail.mul_add(factor(4), inverse(3)).mul_add(factor(3), inverse(2));
    tail.mul_add(factor(2), inverse(1)).mul_add(factor(1) * share, share)
}

/// Slerp on short arcs between unit ends.
#[inline(always)]
pub fn slerp<Q: Quats>(from: Q, to: Q, cosine: Q::Lanes, t: Q::Lanes) -> Q {
    let shares = if const { Q::COUNT == 1 } {
        for_each_end::<Q>(Q::Real::of(1.0) - t.first(), t.first())
    } else {
        Q::constant([-1.0, -1.0, 1.0, 1.0]).scale_add(t, Q::constant([1.0, 1.0, -0.0, -0.0]))
    };
    let [from_weight, to_weight] = ends_of(weights(shares, cosine));
    let mixed = to.scale_add(to_weight, from.scale(from_weight));
    // One Newton step keeps results that are fed back from drifting.
    mixed.scale(mixed.squared().mul_add(Lanes::constant(-0.5), Lanes::constant(1.5)))
}

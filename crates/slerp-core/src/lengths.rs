//! Quaternions of any length, as the rotations that they stand for.
//!
//! A pair that is unit but for rounding is used as it came, whatever its neighbours need.

use crate::{Lanes, Mask, Placement, Quats, Real, SHORTCUTS, own_frame};

/// How many epsilons both of a pair's squared lengths may be from 1 and count as unit. In `f32` that
/// is just over the 1e-6 that results are promised to keep.
const UNIT_TOLERANCE: f64 = 9.0;
/// Within this of 1, as after rounding to four decimals, `1 / sqrt` is a straight line to `f32`.
const NEARLY_UNIT: f64 = 3e-4;

/// How far each of a pair's squared lengths is above 1.
#[inline(always)]
fn excesses<Q: Quats>(first: Q, second: Q) -> [Q::Lanes; 2] {
    [first.squared_plus(-1.0), second.squared_plus(-1.0)]
}

/// Where both are within about `tolerance` of zero.
#[inline(always)]
fn are_within<V: Lanes>([first, second]: [V; 2], tolerance: f64) -> V::Mask {
    own_frame!(
        V,
        first.mul_add(first, second * second).at_most(V::constant(2.0 * tolerance * tolerance))
    )
}

/// Where both of a pair are unit.
#[inline(always)]
pub fn are_unit<Q: Quats>(first: Q, second: Q) -> Mask<Q> {
    own_frame!(Q::Lanes, are_within(excesses(first, second), UNIT_TOLERANCE * Q::Real::EPSILON))
}

/// What brings each of a pair to unit length, and where their squared lengths were in range.
#[inline(always)]
fn unit_scales<Q: Quats>(first: Q, second: Q) -> ([Q::Lanes; 2], Mask<Q>) {
    let (one, slope) = (Q::Lanes::constant(1.0), Q::Lanes::constant(-0.5));
    let (mut scales, mut done) = ([one, one], are_unit(first, second));
    if const { SHORTCUTS && !Q::Real::IS_DOUBLE } {
        let excesses = excesses(first, second);
        let linear = [excesses[0].mul_add(slope, one), excesses[1].mul_add(slope, one)];
        // One pair is only here if it is not unit.
        scales = if const { Q::COUNT == 1 } { linear } else { select_both(done, scales, linear) };
        done = are_within(excesses, NEARLY_UNIT);
        if Q::Lanes::all(done) {
            return (scales, done);
        }
    }
    own_frame!(Q::Lanes, {
        let squares = [first.squared(), second.squared()];
        let [first, second] = [squares[0].rsqrt(), squares[1].rsqrt()];
        // This is large if either square overflowed or lost digits, and infinite for zero.
        let extremes = first.mul_add(first, second.mul_add(second, squares[0] + squares[1]));
        let in_range = extremes.less(Lanes::constant(16.0 / (Q::Real::TINY * Q::Real::TINY)));
        (
            if const { Q::COUNT == 1 } {
                [first, second]
            } else {
                select_both(done, scales, [first, second])
            },
            in_range,
        )
    })
}

#[inline(always)]
fn select_both<V: Lanes>(mask: V::Mask, yes: [V; 2], no: [V; 2]) -> [V; 2] {
    [V::select(mask, yes[0], no[0]), V::select(mask, yes[1], no[1])]
}

/// `quat` times a power of two, which is exact, so that its length is from ½ to 2. Zero gives NaN.
#[inline(always)]
pub fn near_unit<Q: Quats>(quat: Q) -> Q {
    own_frame!(Q::Lanes, {
        let size = quat
            .zip_with(
                quat,
                #[inline(always)]
                |part, _| part.abs(),
            )
            .sum();
        quat.divide(size.power_of_two())
    })
}

/// What a pair's lengths call for.
#[derive(Clone, Copy)]
pub struct Lengths<Q: Quats> {
    /// What brings each to unit length, unless all are unit already.
    scales: Option<[Q::Lanes; 2]>,
    /// Where both squared lengths are in range. Elsewhere, use [`Ends::careful`].
    pub in_range: Mask<Q>,
    /// Whether they all are. Unlike the mask, the compiler can see through this for unit pairs.
    pub all_in_range: bool,
}

impl<Q: Quats> Lengths<Q> {
    /// Those of ends that are known to be unit.
    #[inline(always)]
    pub fn unit() -> Self {
        let zero = Q::Lanes::constant(0.0);
        Self { scales: None, in_range: zero.equals(zero), all_in_range: true }
    }

    /// Measures `from` and `to`.
    #[inline(always)]
    pub fn of(from: Q, to: Q) -> Self {
        if Q::all_unit(from, to) {
            return Self::unit();
        }
        let (scales, in_range) = own_frame!(Q::Lanes, unit_scales(from, to));
        Self { scales: Some(scales), in_range, all_in_range: Q::Lanes::all(in_range) }
    }

    /// The pair that was measured, at unit length.
    #[inline(always)]
    pub fn ends(self, from: Q, to: Q) -> Ends<Q> {
        let ends = Ends::of_unit(from, to);
        if let Some(scales) = self.scales { own_frame!(Q::Lanes, ends.times(scales)) } else { ends }
    }
}

/// The two ends of an arc, at unit length.
#[derive(Clone, Copy)]
pub struct Ends<Q: Quats> {
    /// The start.
    pub from: Q,
    /// The end, not negated.
    pub to: Q,
    /// Their dot product. Its sign is from before scaling, so that every back end agrees on it.
    pub dot: Q::Lanes,
}

impl<Q: Quats> Ends<Q> {
    /// Ends that are known to be unit.
    #[inline(always)]
    pub fn of_unit(from: Q, to: Q) -> Self {
        Self { from, to, dot: from.dot(to) }
    }

    /// Right for any length, but slow. Where an end is zero or not finite, `dot` is NaN.
    #[inline(always)]
    pub fn careful(from: Q, to: Q) -> Self {
        own_frame!(Q::Lanes, {
            let (from, to) = (near_unit(from), near_unit(to));
            Lengths::of(from, to).ends(from, to)
        })
    }

    /// [`Ends::careful`] for one pair, and quick at ordinary lengths.
    #[inline(always)]
    pub fn new(from: Q, to: Q) -> Self {
        let lengths = Lengths::of(from, to);
        if lengths.all_in_range {
            lengths.ends(from, to)
        } else {
            Q::Lanes::out_of_line(move || Self::careful(from, to))
        }
    }

    /// Scales every pair, without a branch. Where a length is out of range, `dot` is not finite.
    #[inline(always)]
    pub fn without_branching(from: Q, to: Q) -> Self {
        // Unlike `rsqrt`, this is never zero, and it overflows before a tiny square has lost digits.
        let scale = |squared: Q::Lanes| squared.sqrt() * (Q::Lanes::constant(1.0) / squared);
        Self::of_unit(from, to).times([scale(from.squared()), scale(to.squared())])
    }

    #[inline(always)]
    fn times(self, [first, second]: [Q::Lanes; 2]) -> Self {
        let dot = self.dot * (first * second);
        Self { from: self.from.scale(first), to: self.to.scale(second), dot }
    }
}

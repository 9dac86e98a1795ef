//! The curves between keys, and the fields that each needs in a key's row.

use core::fmt::Debug;
use slerp_core::{Lanes, Quats, Real, indexed_closure, kernel, own_frame, rotation};

/// One part of a key, which has rows of its own. Numbers use as many of a quaternion's components as
/// they need, and whatever lands in the others is never written out.
pub trait Part: Copy + Debug + Send + Sync {
    /// How many numbers it has.
    const SIZE: usize;
    /// Whether they are a quaternion.
    const ROTATES: bool;
}

/// A quaternion.
#[derive(Clone, Copy, Debug)]
pub struct Rotations;

impl Part for Rotations {
    const SIZE: usize = 4;
    const ROTATES: bool = true;
}

/// `N` numbers that each follow their own curve.
#[derive(Clone, Copy, Debug)]
pub struct Numbers<const N: usize>;

impl<const N: usize> Part for Numbers<N> {
    const SIZE: usize = N;
    const ROTATES: bool = false;
}

/// The part that a kind of key lacks.
pub type Absent = Numbers<0>;

/// Where the key starts in a row.
pub const KEY: usize = 0;
/// Where a rotation's row keeps the dot product with the next key: the arc's angle and its sign.
pub const DOT: usize = 4;

/// How a track gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curve {
    /// It holds the key.
    Step,
    /// A slerp or a lerp.
    Linear,
    /// SQUAD for rotations, and for numbers a cubic that passes each key by the same rule.
    Smooth,
    /// A cubic with the user's tangents.
    Cubic,
}

impl Curve {
    /// The fields in a row.
    #[inline(always)]
    pub fn fields<P: Part>(self) -> usize {
        match self {
            Self::Step => P::SIZE,
            Self::Linear => P::SIZE + P::ROTATES as usize,
            Self::Smooth => 3 * P::SIZE + P::ROTATES as usize,
            Self::Cubic => 3 * P::SIZE,
        }
    }

    /// Where a spline's row keeps what shapes the segment's start and its end: SQUAD's controls, or
    /// a cubic's bends.
    #[inline(always)]
    pub fn shapes<P: Part>(self) -> [usize; 2] {
        let first = P::SIZE + (P::ROTATES && matches!(self, Self::Smooth)) as usize;
        [first, first + P::SIZE]
    }

    /// The curve at `t`. `quat` loads four fields, counting on into the next row, and `dot` gives
    /// the dot product of the two keys.
    #[inline(always)]
    pub fn at<P: Part, Q: Quats>(
        self,
        t: Q::Lanes,
        quat: impl Fn(usize) -> Q,
        dot: impl Fn() -> Q::Lanes,
    ) -> Q {
        let quat = indexed_closure(
            #[inline(always)]
            |field| own_frame!(Q::Lanes, quat(field)),
        );
        let (next, [leave, arrive]) = (self.fields::<P>() + KEY, self.shapes::<P>());
        if const { P::ROTATES } && self == Self::Smooth {
            let to = own_frame!(Q::Lanes, quat(next).negate_if_negative(dot()));
            return rotation::squad([&quat(KEY), &quat(leave), &quat(arrive), &to], t);
        }
        own_frame!(Q::Lanes, {
            let from = quat(KEY);
            match self {
                // Only NaN differs from itself.
                Self::Step => Q::select(t.equals(t), from, from.scale(t)),
                Self::Linear if const { P::ROTATES } => {
                    own_frame!(Q::Lanes, kernel::with_dot(from, quat(next), dot(), t))
                }
                Self::Linear => quat(next).minus(from).scale_add(t, from),
                Self::Smooth | Self::Cubic => {
                    let point = cubic([&from, &quat(leave), &quat(arrive), &quat(next)], t);
                    if const { P::ROTATES } {
                        Q::select(vanishes(point), from, point.normalize())
                    } else {
                        point
                    }
                }
            }
        })
    }
}

/// Hermite's cubic, as a lerp plus two bends. A bend is how much the tangent at one end, pointing into
/// the segment and scaled by its duration, differs from the way to the other end.
#[inline(always)]
pub(super) fn cubic<Q: Quats>([from, leave, arrive, to]: [&Q; 4], t: Q::Lanes) -> Q {
    own_frame!(Q::Lanes, {
        let rest = Q::Lanes::constant(1.0) - t;
        let bend = arrive.scale_add(t, leave.scale(rest));
        bend.scale_add(rest, to.minus(*from)).scale_add(t, *from)
    })
}

/// Where a cubic of rotations is too near to zero to stand for one.
#[inline(always)]
pub(super) fn vanishes<Q: Quats>(point: Q) -> slerp_core::Mask<Q> {
    point.dot(point).less(Lanes::constant(Q::Real::TINY * Q::Real::TINY))
}

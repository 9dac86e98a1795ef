//! The curves between keys, and the fields that each needs in a key's row.

use slerp_core::{Lanes, Quats, Real, indexed_closure, kernel, own_frame, rotation};

/// Where the key starts in a row.
pub(super) const KEY: usize = 0;
/// Where a linear row keeps the dot product with the next key: the arc's angle and its sign.
pub(super) const DOT: usize = 4;
/// Where a spline's row keeps the control or the tangent at the segment's start.
pub(super) const LEAVE: usize = 4;
/// Where it keeps the one at the segment's end.
pub(super) const ARRIVE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Curve {
    Step,
    Linear,
    Squad,
    Cubic,
}

impl Curve {
    /// The fields in a row.
    #[inline(always)]
    pub(super) fn fields(self) -> usize {
        match self {
            Self::Step => 4,
            Self::Linear => DOT + 1,
            Self::Squad | Self::Cubic => ARRIVE + 4,
        }
    }

    /// The curve at `t`. `quat` loads four fields, counting on into the next row, and `dot` gives
    /// the dot product of the two keys.
    #[inline(always)]
    pub(super) fn at<Q: Quats>(
        self,
        t: Q::Lanes,
        quat: impl Fn(usize) -> Q,
        dot: impl Fn(Q, Q) -> Q::Lanes,
    ) -> Q {
        let quat = indexed_closure(
            #[inline(always)]
            |field| own_frame!(Q::Lanes, quat(field)),
        );
        let from = quat(KEY);
        if self == Self::Step {
            // Only NaN differs from itself.
            return Q::select(t.equals(t), from, from.scale(t));
        }
        let to = quat(self.fields() + KEY);
        match self {
            Self::Squad => {
                let to = to.negate_if_negative(from.dot(to));
                rotation::squad([&from, &quat(LEAVE), &quat(ARRIVE), &to], t)
            }
            Self::Cubic => own_frame!(Q::Lanes, hermite([from, quat(LEAVE), quat(ARRIVE), to], t)),
            _ => own_frame!(Q::Lanes, kernel::with_dot(from, to, dot(from, to), t)),
        }
    }
}

/// The normalised Hermite spline with tangents that are already scaled by the segment's duration.
#[inline(always)]
fn hermite<Q: Quats>([from, leave, arrive, to]: [Q; 4], t: Q::Lanes) -> Q {
    own_frame!(Q::Lanes, {
        let one = Q::Lanes::constant(1.0);
        let rest = one - t;
        let start = leave.scale_add(t, from.scale(one + t + t));
        let end = to.scale(one + rest + rest).minus(arrive.scale(rest));
        let point = end.scale_add(t * t, start.scale(rest * rest));
        let vanishes = point.dot(point).less(Lanes::constant(Q::Real::TINY * Q::Real::TINY));
        Q::select(vanishes, from, point.normalize())
    })
}

//! The weighted mix of any number of rotations.

use crate::{Lanes, Mask, Quats, Real, own_frame};

/// A sort key that is the same for `quat` and `-quat` until its last entry.
#[inline(always)]
fn rank<Q: Quats>(quat: Q) -> [Q::Lanes; 5] {
    own_frame!(Q::Lanes, {
        let [x, y, z, w] = quat.components();
        let mut sign = x;
        for component in [y, z, w] {
            sign = Lanes::select(component.equals(Lanes::constant(0.0)), sign, component);
        }
        let [x, y, z, w] = quat.negate_if_negative(sign).components();
        [w, z, y, x, sign]
    })
}

/// Where `quat` comes after `other` in an arbitrary but fixed order.
#[inline(always)]
fn outranks<Q: Quats>(quat: Q, other: Q) -> Mask<Q> {
    own_frame!(Q::Lanes, {
        let (ours, theirs) = (rank(quat), rank(other));
        let mut ahead = theirs[4].less(ours[4]);
        for index in [3, 2, 1, 0] {
            let tied_and_ahead = Q::Lanes::both(ours[index].equals(theirs[index]), ahead);
            ahead = Q::Lanes::either(theirs[index].less(ours[index]), tied_and_ahead);
        }
        ahead
    })
}

/// The normalised weighted sum of `count` inputs, and where any of them had a positive weight.
///
/// Signs are aligned with the heaviest input, and ties go by value, so order does not matter.
#[inline(always)]
pub fn blend<Q: Quats>(count: usize, input: impl Fn(usize) -> (Q, Q::Lanes)) -> (Q, Mask<Q>) {
    own_frame!(Q::Lanes, {
        let zero = Q::Lanes::constant(0.0);
        let mut heaviest = zero;
        for index in 0..count {
            let weight = input(index).1;
            heaviest = Lanes::select(heaviest.less(weight), weight, heaviest);
        }
        let (mut leader, mut found) = (Q::constant([0.0; 4]), zero.less(zero));
        for index in 0..count {
            let (quat, weight) = input(index);
            let leads = weight.equals(heaviest);
            if Q::Lanes::any(leads) {
                let mut challenger = quat;
                if Q::Lanes::any(Q::Lanes::both(leads, found)) {
                    challenger =
                        Q::select(Q::Lanes::both(found, outranks(leader, quat)), leader, quat);
                }
                leader = Q::select(leads, challenger, leader);
                found = Q::Lanes::either(found, leads);
            }
        }
        // Relative weights keep the squared length in range, however large or small they came.
        let scale = Q::Lanes::constant(1.0) / (heaviest + Lanes::constant(Q::Real::MIN_POSITIVE));
        let mut sum = Q::constant([-0.0; 4]);
        for index in 0..count {
            let (quat, weight) = input(index);
            let share = Lanes::select(weight.less(zero), zero, weight) * scale;
            sum = quat.scale_add(share.negate_if_negative(quat.dot(leader)), sum);
        }
        (sum.normalize(), zero.less(heaviest))
    })
}

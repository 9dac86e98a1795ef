//! The weighted mix of any number of rotations.

use crate::lengths::{Ends, Lengths, near_unit};
use crate::symmetric::Symmetric;
use crate::{Lanes, Mask, Placement, Quats, Real, indexed_closure, own_frame};

/// The last component that is not zero, whose sign tells `quat` from `-quat`.
#[inline(always)]
fn fixed_sign<Q: Quats>(quat: Q) -> Q::Lanes {
    let [x, y, z, w] = quat.components();
    let mut sign = x;
    for component in [y, z, w] {
        sign = Lanes::select(component.equals(Lanes::constant(0.0)), sign, component);
    }
    sign
}

/// A sort key that is the same for `quat` and `-quat` until its last entry.
#[inline(always)]
fn rank<Q: Quats>(quat: Q) -> [Q::Lanes; 5] {
    own_frame!(Q::Lanes, {
        let sign = fixed_sign(quat);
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

/// The input with the greatest weight, and that weight. Ties go by value, so order does not matter.
#[inline(always)]
fn heaviest<Q: Quats>(count: usize, input: &impl Fn(usize) -> (Q, Q::Lanes)) -> (Q, Q::Lanes) {
    own_frame!(Q::Lanes, {
        let zero = Q::Lanes::constant(0.0);
        let mut greatest = zero;
        for index in 0..count {
            let weight = input(index).1;
            greatest = Lanes::select(greatest.less(weight), weight, greatest);
        }
        let (mut leader, mut found) = (Q::constant([0.0, 0.0, 0.0, 0.0]), zero.less(zero));
        for index in 0..count {
            let (quat, weight) = input(index);
            let leads = weight.equals(greatest);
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
        (leader, greatest)
    })
}

/// What [`blend`] found.
pub struct Blended<Q: Quats> {
    /// The normalised weighted sum, with every sign turned to the heaviest input's side.
    pub sum: Q,
    /// Where some input had a positive weight.
    pub weighted: Mask<Q>,
    /// Where that sum is the answer. Elsewhere, ask [`careful_blend`].
    pub settled: Mask<Q>,
}

/// A cosine this near to zero could have either sign after rounding.
const MARGIN: f64 = 1e-5;

/// An input at unit length, on the leader's side.
struct Aligned<Q: Quats> {
    quat: Q,
    /// The square of its cosine with the leader, or 1 where it has no weight.
    nearness: Q::Lanes,
    /// Its weight, or zero for a negative one.
    weight: Q::Lanes,
    in_range: Mask<Q>,
}

impl<Q: Quats> Aligned<Q> {
    #[inline(always)]
    fn new((quat, weight): (Q, Q::Lanes), leader: &Q) -> Self {
        own_frame!(Q::Lanes, {
            let (lengths, zero) = (Lengths::of(quat, *leader), Q::Lanes::constant(0.0));
            let (Ends { from, dot, .. }, unused) =
                (lengths.ends(quat, *leader), weight.at_most(zero));
            Self {
                quat: from.negate_if_negative(dot),
                nearness: Lanes::select(unused, Lanes::constant(1.0), dot * dot),
                weight: Lanes::select(unused, zero, weight),
                in_range: lengths.in_range,
            }
        })
    }

    /// Where it is within 45° of the leader, so that it agrees with any other that is.
    #[inline(always)]
    fn is_near(&self) -> Mask<Q> {
        Q::Lanes::constant(0.5 + MARGIN).less(self.nearness)
    }
}

/// The blend of `count` inputs wherever their signs can all agree.
#[inline(always)]
pub fn blend<Q: Quats>(count: usize, input: impl Fn(usize) -> (Q, Q::Lanes)) -> Blended<Q> {
    let (zero, one) = (Q::Lanes::constant(0.0), Q::Lanes::constant(1.0));
    let (leader, greatest) = heaviest(count, &input);
    // Relative weights keep the squared length in range, however large or small they came.
    let scale = one / (greatest + Lanes::constant(Q::Real::MIN_POSITIVE));
    let (mut sum, mut spread) = (Q::constant([-0.0, -0.0, -0.0, -0.0]), Q::Lanes::constant(MARGIN));
    let (mut in_range, mut all_near) = (zero.equals(zero), zero.equals(zero));
    for index in 0..count {
        let aligned = Aligned::new(own_frame!(Q::Lanes, input(index)), &leader);
        sum = aligned.quat.scale_add(aligned.weight * scale, sum);
        spread = spread + (one - aligned.nearness);
        in_range = Q::Lanes::both(in_range, aligned.in_range);
        all_near = Q::Lanes::both(all_near, aligned.is_near());
    }
    // Two angles whose squared sines add up to less than 1 add up to less than a right angle.
    let mut agree = Q::Lanes::either(all_near, spread.less(one));
    if !Q::Lanes::all(agree) {
        agree = Q::Lanes::either(
            agree,
            Q::Lanes::out_of_line(
                #[inline(always)]
                move || pairs_agree(count, input, leader),
            ),
        );
    }
    let settled = Q::Lanes::either(Q::Lanes::both(agree, in_range), greatest.at_most(zero));
    Blended { sum: sum.normalize(), weighted: zero.less(greatest), settled }
}

/// Where no two inputs with weight disagree, once both are on the leader's side.
#[inline(always)]
fn pairs_agree<Q: Quats>(
    count: usize,
    input: impl Fn(usize) -> (Q, Q::Lanes),
    leader: Q,
) -> Mask<Q> {
    let zero = Q::Lanes::constant(0.0);
    let aligned = indexed_closure(
        #[inline(always)]
        |index| Aligned::new(own_frame!(Q::Lanes, input(index)), &leader),
    );
    let mut agree = zero.equals(zero);
    for first in 1..count {
        let first_input = aligned(first);
        for second in 0..first {
            let (first, second) = (&first_input, aligned(second));
            let unused = Q::Lanes::either(first.weight.equals(zero), second.weight.equals(zero));
            let same_side = Q::Lanes::constant(MARGIN).less(first.quat.dot(second.quat));
            agree = Q::Lanes::both(agree, Q::Lanes::either(unused, same_side));
        }
    }
    agree
}

/// One blend of any inputs, of which one has a positive weight, in O(n²).
///
/// It is the principal eigenvector of `Σᵢ Σⱼ wᵢ·wⱼ·sign(qᵢ·qⱼ)·qᵢ·qⱼᵀ`, which is [`blend`]'s sum where
/// the signs can all agree, and does not jump as the weights move where they cannot.
pub fn careful_blend<Q: Quats<Real = f64>>(
    count: usize,
    input: impl Fn(usize) -> (Q, Q::Lanes),
) -> Q {
    let (leader, greatest) = heaviest(count, &input);
    // Exact scaling keeps a dot product of zero exact, and then fixed signs decide it for each pair.
    let standard = |quat: Q| near_unit(quat).negate_if_negative(fixed_sign(quat));
    let (opposed, standard_leader) = (|a: Q, b: Q| a.dot(b).first() < 0.0, standard(leader));
    let used = |first: usize| {
        let inputs = (first..count).map(|index| (index, input(index)));
        let weighted =
            inputs.filter(|(_, (_, weight))| weight.first() > 0.0 || weight.first().is_nan());
        weighted.map(|(index, (quat, weight))| (index, standard(quat), weight / greatest))
    };
    let flipped = |quat: Q| opposed(quat, standard_leader);
    let term = |quat: Q, share: Q::Lanes| {
        quat.scale(share * quat.squared().rsqrt()).negate_if_negative(quat.dot(standard_leader))
    };

    let (mut sum, mut disagreement) = (Q::constant([0.0; 4]), None::<Symmetric>);
    for (index, quat, share) in used(0) {
        sum = sum.plus(term(quat, share));
        let disagrees = |other: Q| opposed(quat, other) != (flipped(quat) != flipped(other));
        let later = used(index + 1).filter(|&(_, other, _)| disagrees(other));
        if let Some(others) = later.map(|(_, other, share)| term(other, share)).reduce(Q::plus) {
            // The square of the sum counts these pairs with the wrong sign.
            let (matrix, twice) = (disagreement.unwrap_or_default(), Lanes::constant(-2.0));
            disagreement =
                Some(matrix.plus_products(term(quat, share * twice).first(), others.first()));
        }
    }
    match disagreement {
        Some(matrix) => matrix
            .plus_products(sum.first(), sum.scale(Lanes::constant(0.5)).first())
            .principal_eigenvector(near_unit(leader)),
        None => sum.normalize().negate_if_negative(fixed_sign(leader)),
    }
}

//! The weighted mix of several rotations.

use crate::Rotation;
use crate::checks::debug_check_each;
use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::batch::check_length;
use slerp_core::{Lanes, Quats};

/// The normalised weighted sum of `rotations`, each with its sign turned to the heaviest one's side.
///
/// The order of the inputs changes nothing but rounding, about 1e-5° for each. Weights need not sum
/// to 1. Negative ones count as zero, and if none is positive the result is `None`. A NaN or
/// infinite weight beside a positive one gives NaN. See also [bad input](crate#bad-input).
///
/// # Panics
///
/// If the lengths differ.
///
/// ```
/// let (left, right) = ([0.0, 0.6, 0.0, 0.8], [0.0, 0.6, 0.0, -0.8_f32]);
/// let ahead = slerp::blend(&[left, right], &[2.0, 2.0]).unwrap();
/// assert!((ahead[3].abs() - 1.0).abs() < 1e-6);
/// assert_eq!(slerp::blend(&[left, right], &[0.0, -1.0]), None);
/// ```
#[inline]
#[must_use]
#[track_caller]
pub fn blend<Q: Rotation>(rotations: &[Q], weights: &[Q::Scalar]) -> Option<Q> {
    check_length("weights", weights.len(), "rotations", rotations.len());
    debug_check_each("rotations", rotations);
    let (mixed, weighted) = slerp_core::blend::blend(
        rotations.len(),
        #[inline(always)]
        |index| (OneQuat::<Q::Scalar>::splat(rotations[index].into_xyzw()), lanes(weights[index])),
    );
    <OneQuat<Q::Scalar> as Quats>::Lanes::all(weighted).then(|| Q::from_xyzw(mixed.first()))
}

//! The weighted mix of several rotations.

use crate::Rotation;
use crate::arrays::convert;
use crate::checks::debug_check_used;
use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::batch::check_length;
use slerp_core::blend::{Blended, careful_blend};
use slerp_core::{Lanes, Quats, Real};

/// The weighted mix of `rotations`, on the heaviest one's side. It does not jump as the weights move.
///
/// Where the signs can all be made to agree, as they can for any two inputs and for any set with no
/// two more than 90° apart, it is the normalised weighted sum. Elsewhere it is an eigenvector that
/// continues that sum, which takes time in the square of the count.
///
/// The inputs' order and signs change nothing but rounding, about 1e-5° for each input. Weights need
/// not sum to 1. An input whose weight is zero or negative is ignored, and if none is positive the
/// result is `None`. A NaN or infinite weight beside a positive one gives NaN. See also
/// [bad input](crate#bad-input).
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
#[inline(always)]
#[must_use]
#[track_caller]
pub fn blend<Q: Rotation>(rotations: &[Q], weights: &[Q::Scalar]) -> Option<Q> {
    check_length("weights", weights.len(), "rotations", rotations.len());
    debug_check_used("rotations", rotations, |index| weights[index] > Real::of(0.0));
    let input = move |index: usize| (rotations[index].into_xyzw(), weights[index]);
    let Blended { sum, weighted, settled } = slerp_core::blend::blend(
        rotations.len(),
        #[inline(always)]
        move |index| (OneQuat::<Q::Scalar>::splat(input(index).0), lanes(input(index).1)),
    );
    let all = <OneQuat<Q::Scalar> as Quats>::Lanes::all;
    if !all(settled) {
        return Some(Q::from_xyzw(in_f64(rotations.len(), input)));
    }
    all(weighted).then(|| Q::from_xyzw(sum.first()))
}

/// The blend of inputs whose signs may disagree. An eigenvector can magnify rounding, so it is found
/// in `f64`.
#[cold]
#[inline(never)]
pub(crate) fn in_f64<T: Real>(count: usize, input: impl Fn(usize) -> ([T; 4], T)) -> [T; 4] {
    let widened = |index| {
        let (quat, weight) = input(index);
        (OneQuat::<f64>::splat(convert(quat)), lanes::<f64>(weight.into()))
    };
    convert(careful_blend(count, widened).first())
}

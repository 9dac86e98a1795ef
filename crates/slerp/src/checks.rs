//! The unit-length checks of debug builds.

use crate::Rotation;
use crate::arrays::convert;
use crate::native::OneQuat;
use crate::registers::lanes;
use core::fmt::Display;
use slerp_core::{Lanes, Quats, Real};

/// How far from 1 a squared length may be, which leaves room for 8-bit rotations.
const TOLERANCE: f64 = 0.05;

#[track_caller]
fn check(name: impl Display, values: [f64; 4]) {
    let [x, y, z, w] = values;
    let squared = x * x + y * y + z * z + w * w;
    if (squared - 1.0).abs() > TOLERANCE {
        let length = lanes(squared).sqrt().first();
        panic!("`{name}` must have unit length, but its length is {length:.4}");
    }
}

/// In a debug build, panics unless `values` is roughly unit or holds a NaN.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn debug_check_unit<T: Real>(name: &str, values: [T; 4]) {
    if cfg!(debug_assertions) {
        check(name, convert(values));
    }
}

/// [`debug_check_unit`] for each element.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn debug_check_each<Q: Rotation>(name: &str, rotations: &[Q]) {
    if cfg!(debug_assertions) {
        for (index, rotation) in rotations.iter().enumerate() {
            check(format_args!("{name}[{index}]"), convert(rotation.into_xyzw()));
        }
    }
}

/// The argument called `name`, checked and in registers.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn argument<Q: Rotation>(name: &str, rotation: Q) -> OneQuat<Q::Scalar> {
    debug_check_unit(name, rotation.into_xyzw());
    Quats::splat(rotation.into_xyzw())
}

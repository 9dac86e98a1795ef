//! The checks of debug builds.

use crate::Rotation;
use crate::native::OneQuat;
use slerp_core::{Quats, Real};

#[inline(always)]
fn is_zero<T: Real>([x, y, z, w]: [T; 4]) -> bool {
    let zero = T::of(0.0);
    w == zero && z == zero && y == zero && x == zero
}

/// In a debug build, panics if `values` is zero.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn debug_check<T: Real>(name: &str, values: [T; 4]) {
    debug_assert!(!is_zero(values), "`{name}` must not be zero");
}

/// [`debug_check`] for each element that `is_used`, given its index.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn debug_check_used<Q: Rotation>(
    name: &str,
    rotations: &[Q],
    is_used: impl Fn(usize) -> bool,
) {
    if cfg!(debug_assertions) {
        for (index, rotation) in rotations.iter().enumerate() {
            let refused = is_zero(rotation.into_xyzw()) && is_used(index);
            assert!(!refused, "`{name}[{index}]` must not be zero");
        }
    }
}

/// [`debug_check`] for each element.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn debug_check_each<Q: Rotation>(name: &str, rotations: &[Q]) {
    debug_check_used(name, rotations, |_| true);
}

/// The argument called `name`, checked and in registers.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn argument<Q: Rotation>(name: &str, rotation: Q) -> OneQuat<Q::Scalar> {
    debug_check(name, rotation.into_xyzw());
    Quats::splat(rotation.into_xyzw())
}

//! Putting single calls' arguments into this target's registers.

use crate::native::{OneQuat, TwoQuats};
use slerp_core::batch::Method;
use slerp_core::{Lanes, Quats, Real};

/// Applies `method` to two pairs at once.
#[inline(always)]
pub(crate) fn on_two<T: Real, M: Method<2>>(
    _: M,
    mut from: [[T; 4]; 2],
    to: [[T; 4]; 2],
    t: [T; 2],
) -> [[T; 4]; 2] {
    on_block::<T, M>(&mut from, &to, &t);
    if TwoQuats::<T>::COUNT == 1 {
        on_block::<T, M>(&mut from[1..], &to[1..], &t[1..]);
    }
    from
}

#[inline(always)]
fn on_block<T: Real, M: Method<2>>(from: &mut [[T; 4]], to: &[[T; 4]], t: &[T]) {
    let inputs = [TwoQuats::<T>::load(from), TwoQuats::<T>::load(to)];
    M::apply(
        #[inline(always)]
        |index| inputs[index],
        TwoQuats::<T>::load_lanes(t),
    )
    .store(from);
}

/// A number to go with a [`OneQuat`].
#[inline(always)]
pub(crate) fn lanes<T: Real>(value: T) -> <OneQuat<T> as Quats>::Lanes {
    Lanes::splat(value)
}

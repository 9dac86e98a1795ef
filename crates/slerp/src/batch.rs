//! Interpolation over slices, on the widest registers that the CPU has.
//!
//! Each function keeps the bounds, the exact ends and the rules for [bad input](crate#bad-input) of
//! its single form. Any length and alignment works, nothing is allocated, and an element's result
//! does not depend on its place in the slice. Unequal lengths panic before anything is written.

mod along;
mod layers;
mod one_or_each;

pub use along::slerp_along;
pub use layers::{Layer, blend};
pub use one_or_each::OneOrEach;

use crate::Rotation;
use crate::checks::debug_check_each;
use crate::native::Native;
use slerp_core::Backend;
use slerp_core::batch::{Batch, Fractions, Method, Nlerp, Slerp, Squad};

#[inline(always)]
#[track_caller]
fn run<Q: Rotation, M: Method<N>, const N: usize>(
    method: M,
    inputs: [&[Q]; N],
    t: Fractions<'_, Q::Scalar>,
    out: &mut [Q],
) {
    let mut arrays = [&[][..]; N];
    for (index, input) in inputs.into_iter().enumerate() {
        debug_check_each(M::NAMES[index], input);
        arrays[index] = Q::as_xyzw(input);
    }
    Native.run(Batch::new(method, arrays, t, Q::as_xyzw_mut(out)));
}

/// [`slerp`](crate::slerp) on each element, within 3e-4° × max(1, |t|).
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// let (from, to) = (vec![[0.0, 0.0, 0.0, 1.0]; 100], vec![[1.0_f32, 0.0, 0.0, 0.0]; 100]);
/// let mut out = vec![[0.0; 4]; 100];
/// slerp::batch::slerp(&from, &to, 1.0 / 3.0, &mut out);
/// assert!((out[99][0] - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[track_caller]
pub fn slerp<'a, Q: Rotation>(
    from: &[Q],
    to: &[Q],
    t: impl OneOrEach<'a, Q::Scalar>,
    out: &mut [Q],
) {
    run(Slerp, [from, to], t.fractions(), out);
}

/// [`slerp`] that writes its results over `from`.
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// let (mut pose, target) = ([[0.0, 0.0, 0.0, 1.0]; 3], [[1.0_f32, 0.0, 0.0, 0.0]; 3]);
/// slerp::batch::slerp_in_place(&mut pose, &target, 1.0 / 3.0);
/// assert!((pose[2][0] - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[track_caller]
pub fn slerp_in_place<'a, Q: Rotation>(from: &mut [Q], to: &[Q], t: impl OneOrEach<'a, Q::Scalar>) {
    debug_check_each("from", from);
    debug_check_each("to", to);
    Native.run(Batch::in_place(Slerp, Q::as_xyzw_mut(from), Q::as_xyzw(to), t.fractions()));
}

/// [`nlerp`](crate::nlerp) on each element, which strays from slerp by up to 8.15°.
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// let mut out = [[0.0; 4]];
/// slerp::batch::nlerp(&[[0.0, 0.0, 0.0, 1.0]], &[[1.0_f32, 0.0, 0.0, 0.0]], 0.5, &mut out);
/// assert!((out[0][0] - 0.5_f32.sqrt()).abs() < 1e-6);
/// ```
#[inline]
#[track_caller]
pub fn nlerp<'a, Q: Rotation>(
    from: &[Q],
    to: &[Q],
    t: impl OneOrEach<'a, Q::Scalar>,
    out: &mut [Q],
) {
    run(Nlerp, [from, to], t.fractions(), out);
}

/// [`squad`](crate::squad) on each element, within 1e-3°.
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// let (p, q) = ([[0.0, 0.0, 0.0, 1.0]; 8], [[1.0_f32, 0.0, 0.0, 0.0]; 8]);
/// let mut out = p;
/// // With the keys as their own controls, SQUAD is slerp.
/// slerp::batch::squad(&p, &p, &q, &q, 1.0 / 3.0, &mut out);
/// assert!((out[7][0] - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[track_caller]
pub fn squad<'a, Q: Rotation>(
    p: &[Q],
    a: &[Q],
    b: &[Q],
    q: &[Q],
    t: impl OneOrEach<'a, Q::Scalar>,
    out: &mut [Q],
) {
    run(Squad, [p, a, b, q], t.fractions(), out);
}

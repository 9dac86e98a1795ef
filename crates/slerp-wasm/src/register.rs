//! The register that the kernel works on.

use core::arch::wasm32::v128;
use core::mem::transmute;

/// `x, y, z, w`, from the lowest lane up.
pub type Register = v128;

/// Puts `[x, y, z, w]` into a register.
///
/// ```standalone_crate
/// use slerp_wasm::{load, slerp, store};
///
/// let [x, ..] = store(slerp(load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]), 1.0 / 3.0));
/// assert!((x - 0.5).abs() < 1e-6);
/// ```
#[inline(always)]
#[must_use]
pub const fn load(quat: [f32; 4]) -> Register {
    // SAFETY: the register is four plain floats.
    unsafe { transmute(quat) }
}

/// Takes `[x, y, z, w]` out of a register.
#[inline(always)]
#[must_use]
pub const fn store(quat: Register) -> [f32; 4] {
    // SAFETY: the register is four plain floats.
    unsafe { transmute(quat) }
}

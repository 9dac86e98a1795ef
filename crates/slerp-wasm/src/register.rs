//! The register that the kernel works on.

use core::arch::wasm32::v128;
use core::mem::transmute;

/// `x, y, z, w`, from the lowest lane up.
pub type Register = v128;

/// Puts `[x, y, z, w]` into a register.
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

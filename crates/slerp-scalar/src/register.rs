//! What stands in for a register, so that code for the SIMD kernels also compiles with this one.

/// `[x, y, z, w]`.
pub type Register = [f32; 4];

/// Returns `quat`.
#[inline(always)]
#[must_use]
pub const fn load(quat: [f32; 4]) -> Register {
    quat
}

/// Returns `quat`.
#[inline(always)]
#[must_use]
pub const fn store(quat: Register) -> [f32; 4] {
    quat
}

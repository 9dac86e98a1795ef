//! The WebAssembly kernel on its own registers. cbindgen cannot spell them, so `cbindgen.toml` has
//! the declaration.

use slerp::kernel::Register;

#[allow(improper_ctypes_definitions, reason = "Clang passes `v128_t` in the same way")]
#[unsafe(no_mangle)]
pub extern "C" fn slerp_kernel(from: Register, to: Register, t: f32) -> Register {
    slerp::kernel::slerp(from, to, t)
}

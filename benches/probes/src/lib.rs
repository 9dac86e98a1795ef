//! Kernels as exported functions of `(register, register, f32) -> register`, which is the measure
//! that the published 417 bytes use. `--cfg probe="NAME"` keeps just one, so that all else in the
//! module is what that one pulls in.

#![cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
#![allow(unsafe_code, improper_ctypes_definitions, reason = "a foreign edge that passes registers")]

use slerp::kernel::{Register, load, store};

type OnArrays = fn([f32; 4], [f32; 4], f32) -> [f32; 4];

#[inline(always)]
fn on_registers(function: OnArrays, from: Register, to: Register, t: f32) -> Register {
    load(function(store(from), store(to), t))
}

macro_rules! probes {
    ($($name:literal, $function:ident, $looped:ident: $body:expr;)*) => {$(
        /// The kernel alone.
        #[cfg_attr(probe = $name, unsafe(no_mangle))]
        pub extern "C" fn $function(from: Register, to: Register, t: f32) -> Register {
            $body(from, to, t)
        }

        /// The kernel called on each of `count` elements.
        ///
        /// # Safety
        ///
        /// Each pointer must be valid and aligned for `count` elements.
        #[cfg_attr(probe = "loops", unsafe(no_mangle))]
        pub unsafe extern "C" fn $looped(from: *const Register, to: *const Register, t: *const f32, out: *mut Register, count: usize) {
            for index in 0..count {
                // SAFETY: the caller's promise.
                unsafe { *out.add(index) = $body(*from.add(index), *to.add(index), *t.add(index)) }
            }
        }
    )*};
}

probes! {
    "article", article, article_loop: slerp_rivals::article::slerp;
    "kernel", kernel, kernel_loop: slerp::kernel::slerp;
    "slerp_clamped", slerp_clamped, slerp_clamped_loop: |from, to, t| on_registers(slerp::slerp_clamped, from, to, t);
    "slerp", slerp, slerp_loop: |from, to, t| on_registers(slerp::slerp, from, to, t);
}

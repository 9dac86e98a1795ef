//! Kernels as exported functions of `(register, register, f32) -> register`, which is the measure
//! that the published 417 bytes use. `--cfg probe="NAME"` keeps just one, so that all else in the
//! module is what that one pulls in.

#![cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
#![allow(unsafe_code, improper_ctypes_definitions, reason = "a foreign edge that passes registers")]

#[cfg(target_arch = "aarch64")]
use {core::arch::aarch64::float32x4_t as Register, slerp_neon as native};
#[cfg(target_arch = "wasm32")]
use {core::arch::wasm32::v128 as Register, slerp_wasm as native};

type OnArrays = fn([f32; 4], [f32; 4], f32) -> [f32; 4];

#[inline(always)]
fn on_registers(function: OnArrays, from: Register, to: Register, t: f32) -> Register {
    // SAFETY: the register is four plain floats.
    unsafe {
        let [from, to] = core::mem::transmute::<[Register; 2], [[f32; 4]; 2]>([from, to]);
        core::mem::transmute::<[f32; 4], Register>(function(from, to, t))
    }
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
    "kernel", kernel, kernel_loop: native::slerp;
    "slerp_clamped", slerp_clamped, slerp_clamped_loop: |from, to, t| on_registers(slerp::slerp_clamped, from, to, t);
    "slerp", slerp, slerp_loop: |from, to, t| on_registers(slerp::slerp, from, to, t);
}

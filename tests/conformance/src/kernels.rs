//! The kernel crates' own functions, on their own register types.

#![allow(unsafe_code, reason = "arrays are moved in and out of registers")]

/// A kernel on arrays, for `t` in [0, 1].
pub type Kernel = fn([f32; 4], [f32; 4], f32) -> [f32; 4];

#[allow(unused_macros, reason = "only targets with SIMD use it")]
macro_rules! on_arrays {
    ($kernel:path, $register:ty) => {
        |from, to, t| {
            use core::mem::transmute;
            // SAFETY: the register is four plain floats.
            unsafe {
                let [from, to] = transmute::<[[f32; 4]; 2], [$register; 2]>([from, to]);
                transmute::<$register, [f32; 4]>($kernel(from, to, t))
            }
        }
    };
}

/// The kernels in this build, by name.
pub fn kernels() -> Vec<(&'static str, Kernel)> {
    vec![
        #[cfg(target_arch = "x86_64")]
        ("slerp-sse kernel", on_arrays!(slerp_sse::slerp, core::arch::x86_64::__m128)),
        #[cfg(target_arch = "aarch64")]
        ("slerp-neon kernel", on_arrays!(slerp_neon::slerp, core::arch::aarch64::float32x4_t)),
        #[cfg(target_feature = "simd128")]
        ("slerp-wasm kernel", on_arrays!(slerp_wasm::slerp, core::arch::wasm32::v128)),
        ("slerp-scalar kernel", slerp_scalar::slerp),
    ]
}

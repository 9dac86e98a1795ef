//! The choice of back end for the target.

use slerp_core::Backend;

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        pub(crate) use slerp_sse as target;
        pub use slerp_sse::Widest as Native;
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        pub(crate) use slerp_neon as target;
        pub use slerp_neon::Neon as Native;
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        pub(crate) use slerp_wasm as target;
        pub use slerp_wasm::Simd128 as Native;
    } else {
        pub(crate) use slerp_scalar as target;
        pub use slerp_scalar::Scalar as Native;
    }
}

pub(crate) use target::{OneQuat, TwoQuats};

/// The name of the code that batches run on: `"avx512"`, `"avx2"`, `"sse2"`, `"neon"`,
/// `"relaxed-simd"`, `"simd128"` or `"scalar"`.
///
/// ```
/// println!("batches use {}", slerp::backend());
/// ```
#[must_use]
pub fn backend() -> &'static str {
    Native.name()
}

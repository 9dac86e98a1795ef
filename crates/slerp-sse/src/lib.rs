//! The x86-64 kernels of the `slerp` crate. On other targets this crate is empty.
//!
//! Single quaternions use SSE2, with FMA if the build enables it. Batches use the widest of SSE2,
//! AVX2 and AVX-512 that the CPU turns out to have.

#![no_std]
#![cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#![allow(unsafe_code)]
// After the `cfg`, so that other targets do not try to run the example.
//!
//! ```
//! use slerp_sse::{load, slerp, store};
//!
//! let [x, ..] = store(slerp(load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]), 1.0 / 3.0));
//! assert!((x - 0.5).abs() < 1e-6);
//! ```

/// Calls intrinsics that touch no memory.
macro_rules! simd {
    ($call:expr) => {{
        // SAFETY: all that they need is their instruction set. SSE2, and FMA where `cfg` selects
        // it, are enabled for the whole build. The AVX lane types are private, and only reached
        // through `Backend::run` on a token that detection made.
        unsafe { $call }
    }};
}

mod arithmetic;
mod avx2;
mod avx512;
mod kernel;
mod quat;
mod register;
mod sse2;
mod stack;
mod widest;

pub use avx2::Avx2;
pub use avx512::Avx512;
pub use kernel::slerp;
pub use register::{Register, load, store};
pub use sse2::{OneQuat, Sse2, TwoQuats};
pub use widest::Widest;

//! The x86-64 kernels of the `slerp` crate. On other targets this crate is empty.
//!
//! Single quaternions use SSE2, with FMA if the build enables it. Batches use the widest of SSE2,
//! AVX2 and AVX-512 that the CPU turns out to have.

#![no_std]
#![cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#![allow(unsafe_code)]

#[macro_use]
mod intrinsics;
mod avx2;
mod avx512;
mod backends;
mod quat;
mod sse2;

pub use backends::{Avx2, Avx512, Sse2, Widest};
pub use quat::slerp;

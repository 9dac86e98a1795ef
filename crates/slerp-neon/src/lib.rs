//! The AArch64 NEON kernel of the `slerp` crate. On other targets this crate is empty.

#![no_std]
#![cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#![allow(unsafe_code)]

/// Calls intrinsics that touch no memory.
macro_rules! simd {
    ($call:expr) => {{
        // SAFETY: all that they need is NEON, without which this crate is empty.
        unsafe { $call }
    }};
}

mod lanes;
mod quat;

pub use quat::slerp;

use lanes::{F32x4, F64x2};
use slerp_core::{Backend, Columns, Halves, Job, Real};

/// The NEON back end.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Backend for Neon {
    type Single<T: Real> = T::PickQuats<quat::Quat, Halves<F64x2>>;
    type Twin<T: Real> = T::PickQuats<Halves<F32x4>, Columns<F64x2>>;

    fn name(self) -> &'static str {
        "neon"
    }

    #[inline]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<<J::Real as Real>::PickWide<F32x4, F64x2>>()
    }
}

//! The AArch64 NEON kernel of the `slerp` crate. On other targets this crate is empty.

#![no_std]
#![cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#![allow(unsafe_code)]
// After the `cfg`, so that other targets do not try to run the example.
//!
//! ```
//! use slerp_neon::{load, slerp, store};
//!
//! let [x, ..] = store(slerp(load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]), 1.0 / 3.0));
//! assert!((x - 0.5).abs() < 1e-6);
//! ```

/// Calls intrinsics that touch no memory.
macro_rules! simd {
    ($call:expr) => {{
        // SAFETY: all that they need is NEON, without which this crate is empty.
        unsafe { $call }
    }};
}

mod f32x4;
mod f64x2;
mod kernel;
mod quat;
mod register;

pub use kernel::slerp;
pub use register::{Register, load, store};

use f32x4::F32x4;
use f64x2::F64x2;
use slerp_core::{Backend, Columns, Halves, Job, Real};

/// The NEON back end.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Backend for Neon {
    fn name(self) -> &'static str {
        "neon"
    }

    #[inline]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<<J::Real as Real>::WideAmong<F32x4, F64x2>>()
    }
}

/// The layout of one quaternion.
pub type OneQuat<T> = <T as Real>::QuatsAmong<quat::Quat, Halves<F64x2>>;
/// The layout of two.
pub type TwoQuats<T> = <T as Real>::QuatsAmong<Halves<F32x4>, Columns<F64x2>>;

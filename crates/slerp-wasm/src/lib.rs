//! The WebAssembly SIMD kernel of the `slerp` crate. Without `simd128` this crate is empty.
//!
//! With `relaxed-simd` it fuses multiply-adds; without, it also runs in Safari.

#![no_std]
#![cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#![allow(unsafe_code)]
// After the `cfg`, so that other targets do not try to run the example.
//!
//! ```standalone_crate
//! use slerp_wasm::{load, slerp, store};
//!
//! let [x, ..] = store(slerp(load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]), 1.0 / 3.0));
//! assert!((x - 0.5).abs() < 1e-6);
//! ```

mod arithmetic;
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

/// The WebAssembly SIMD back end.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Backend for Simd128 {
    fn name(self) -> &'static str {
        if cfg!(target_feature = "relaxed-simd") { "relaxed-simd" } else { "simd128" }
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

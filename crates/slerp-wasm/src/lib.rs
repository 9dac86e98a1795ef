//! The WebAssembly SIMD kernel of the `slerp` crate. Without `simd128` this crate is empty.
//!
//! With `relaxed-simd` it fuses multiply-adds; without, it also runs in Safari.

#![no_std]
#![cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#![allow(unsafe_code)]

mod lanes;
mod quat;

pub use quat::slerp;

use lanes::{F32x4, F64x2};
use slerp_core::{Backend, Columns, Halves, Job, Real};

/// The WebAssembly SIMD back end.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Backend for Simd128 {
    type Single<T: Real> = T::PickQuats<quat::Quat, Halves<F64x2>>;
    type Twin<T: Real> = T::PickQuats<Halves<F32x4>, Columns<F64x2>>;

    fn name(self) -> &'static str {
        if cfg!(target_feature = "relaxed-simd") { "relaxed-simd" } else { "simd128" }
    }

    #[inline]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<<J::Real as Real>::PickWide<F32x4, F64x2>>()
    }
}

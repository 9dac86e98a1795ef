//! The 256-bit back end.

mod f32x8;
mod f64x4;

use crate::stack::align_frame_for;
use core::arch::x86_64::*;
use f32x8::F32x8;
use f64x4::F64x4;
use slerp_core::{Backend, Job, Real};

cpufeatures::new!(cpuid, "avx2", "fma");

/// The AVX2 back end, which only detection can make.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The back end, if the CPU and the operating system support it.
    #[inline]
    pub fn detect() -> Option<Self> {
        cpuid::get().then_some(Self(()))
    }
}

impl Backend for Avx2 {
    fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `self` comes from `detect`, which found the features.
        unsafe { run(job) }
    }
}

#[target_feature(enable = "avx2,fma")]
fn run<J: Job>(job: J) -> J::Output {
    align_frame_for::<F32x8>();
    job.run::<<J::Real as Real>::WideAmong<F32x8, F64x4>>()
}

#[cold]
#[inline(never)]
#[target_feature(enable = "avx2,fma")]
fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// A mask of the first `count` values of `T`, which must be fewer than fill a register.
#[inline(always)]
fn leading<T>(count: usize) -> __m256i {
    let words = (count * size_of::<T>() / 4) as i32;
    let words = simd!(_mm256_broadcastd_epi32(_mm_cvtsi32_si128(words)));
    simd!(_mm256_cmpgt_epi32(words, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)))
}

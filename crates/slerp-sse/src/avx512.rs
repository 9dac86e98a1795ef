//! The 512-bit back end.

mod f32x16;
mod f64x8;

use crate::stack::align_frame_for;
use f32x16::F32x16;
use f64x8::F64x8;
use slerp_core::{Backend, Job, Real};

cpufeatures::new!(cpuid, "avx2", "fma", "avx512f", "avx512dq");

/// The AVX-512 back end, which only detection can make.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// The back end, if the CPU and the operating system support it, and the build does not have
    /// `--cfg slerp_no_avx512`.
    #[inline]
    pub fn detect() -> Option<Self> {
        (!cfg!(slerp_no_avx512) && cpuid::get()).then_some(Self(()))
    }
}

impl Backend for Avx512 {
    fn name(self) -> &'static str {
        "avx512"
    }

    #[inline(always)]
    fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `self` comes from `detect`, which found the features.
        unsafe { run(job) }
    }
}

#[target_feature(enable = "avx2,fma,avx512f,avx512dq")]
fn run<J: Job>(job: J) -> J::Output {
    align_frame_for::<F32x16>();
    job.run::<<J::Real as Real>::WideAmong<F32x16, F64x8>>()
}

#[cold]
#[inline(never)]
#[target_feature(enable = "avx2,fma,avx512f,avx512dq")]
fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2,fma,avx512f,avx512dq")]
fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

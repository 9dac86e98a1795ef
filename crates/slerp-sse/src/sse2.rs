//! The 128-bit back end.

mod f32x4;
mod f64x2;

pub(crate) use f32x4::F32x4;

use crate::quat::Quat;
use f64x2::F64x2;
use slerp_core::{Backend, Columns, Halves, Job, Real};

/// The back end that every x86-64 CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Sse2;

impl Backend for Sse2 {
    fn name(self) -> &'static str {
        "sse2"
    }

    #[inline(never)]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<<J::Real as Real>::WideAmong<F32x4, F64x2>>()
    }
}

/// The layout of one quaternion. Single calls are inlined into the caller, so they stay on the
/// build's own instruction set.
pub type OneQuat<T> = <T as Real>::QuatsAmong<Quat, Halves<F64x2>>;
/// The layout of two.
pub type TwoQuats<T> = <T as Real>::QuatsAmong<Halves<F32x4>, Columns<F64x2>>;

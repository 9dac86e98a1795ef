//! The choice of instruction set at run time.

use crate::{Avx2, Avx512, Sse2};
use slerp_core::{Backend, Job};

/// Whichever of [`Avx512`], [`Avx2`] and [`Sse2`] is the widest that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Widest;

impl Backend for Widest {
    fn name(self) -> &'static str {
        let wider = Avx512::detect().map(Avx512::name).or(Avx2::detect().map(Avx2::name));
        wider.unwrap_or(Sse2.name())
    }

    #[inline(always)]
    fn run<J: Job>(self, job: J) -> J::Output {
        if let Some(avx512) = Avx512::detect() {
            avx512.run(job)
        } else if let Some(avx2) = Avx2::detect() {
            avx2.run(job)
        } else {
            Sse2.run(job)
        }
    }
}

//! The instruction sets, and the choice between them at run time.

use crate::quat::Quat;
use crate::sse2::{F32x4, F64x2};
use crate::{avx2, avx512};
use slerp_core::{Backend, Columns, Halves, Job, Real};

/// Single calls are inlined into the caller, so they stay on the build's own instruction set.
macro_rules! sse2_layouts {
    () => {
        type Single<T: Real> = T::PickQuats<Quat, Halves<F64x2>>;
        type Twin<T: Real> = T::PickQuats<Halves<F32x4>, Columns<F64x2>>;
    };
}

/// The back end that every x86-64 CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Sse2;

impl Backend for Sse2 {
    sse2_layouts!();

    fn name(self) -> &'static str {
        "sse2"
    }

    #[inline(never)]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<<J::Real as Real>::PickWide<F32x4, F64x2>>()
    }
}

macro_rules! detected_backend {
    ($token:ident, $name:literal, $cpuid:ident, [$($feature:tt),+], $single:ty, $double:ty) => {
        cpufeatures::new!($cpuid, $($feature),+);

        #[doc = concat!("The `", $name, "` back end, which only detection can make.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $token(());

        impl $token {
            /// The back end, if the CPU and the operating system support it.
            #[inline]
            pub fn detect() -> Option<Self> {
                $cpuid::get().then_some(Self(()))
            }
        }

        impl Backend for $token {
            sse2_layouts!();

            fn name(self) -> &'static str {
                $name
            }

            #[inline(always)]
            fn run<J: Job>(self, job: J) -> J::Output {
                $(#[target_feature(enable = $feature)])+
                fn enabled<J: Job>(job: J) -> J::Output {
                    job.run::<<J::Real as Real>::PickWide<$single, $double>>()
                }
                // SAFETY: `self` comes from `detect`, which found these features.
                unsafe { enabled(job) }
            }
        }
    };
}

detected_backend!(Avx2, "avx2", avx2_cpuid, ["avx2", "fma"], avx2::F32x8, avx2::F64x4);
detected_backend!(
    Avx512,
    "avx512",
    avx512_cpuid,
    ["avx2", "fma", "avx512f", "avx512dq"],
    avx512::F32x16,
    avx512::F64x8
);

/// Whichever of [`Avx512`], [`Avx2`] and [`Sse2`] is the widest that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Widest;

macro_rules! on_widest {
    ($method:ident($($argument:expr)?)) => {
        if let Some(avx512) = Avx512::detect() {
            avx512.$method($($argument)?)
        } else if let Some(avx2) = Avx2::detect() {
            avx2.$method($($argument)?)
        } else {
            Sse2.$method($($argument)?)
        }
    };
}

impl Backend for Widest {
    sse2_layouts!();

    fn name(self) -> &'static str {
        on_widest!(name())
    }

    #[inline(always)]
    fn run<J: Job>(self, job: J) -> J::Output {
        on_widest!(run(job))
    }
}

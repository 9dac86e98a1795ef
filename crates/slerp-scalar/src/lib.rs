//! The portable kernel of the `slerp` crate, which serves every target without a SIMD one.
//!
//! ```
//! use slerp_scalar::{load, slerp, store};
//!
//! let [x, ..] = store(slerp(load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]), 1.0 / 3.0));
//! assert!((x - 0.5).abs() < 1e-6);
//! ```

#![no_std]

mod kernel;
mod quat;
mod register;
mod roots;

pub use kernel::slerp;
pub use register::{Register, load, store};

use roots::Libm;
use slerp_core::{Backend, Columns, Job, One, Real};

/// The back end that needs nothing of the CPU.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Backend for Scalar {
    #[inline(always)]
    fn name(self) -> &'static str {
        "scalar"
    }

    #[inline]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run::<One<J::Real, Libm>>()
    }
}

/// The layout of one quaternion.
pub type OneQuat<T> = <T as Real>::QuatsAmong<quat::Quat, Columns<One<f64, Libm>>>;
/// Two would gain nothing, so this holds one as well.
pub type TwoQuats<T> = OneQuat<T>;

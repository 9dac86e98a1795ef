//! The maths behind the `slerp` crate, written once over small SIMD traits.
//!
//! Depend on `slerp` instead: this crate's interface serves its back ends and may change in any
//! release.
//!
//! Nearly every function and closure here is `#[inline(always)]`. Generic code has no
//! `#[target_feature]` of its own, so anything left out of line turns AVX intrinsics into calls.

#![no_std]
#![forbid(unsafe_code)]

pub mod arc;
mod backend;
pub mod batch;
pub mod blend;
pub mod coefficients;
pub mod kernel;
mod lanes;
mod layouts;
pub mod lengths;
mod one;
mod placement;
mod quats;
mod real;
pub mod rotation;
pub mod series;
pub mod sweep;
pub mod symmetric;
mod wide;

pub use backend::{Backend, Job};
pub use lanes::Lanes;
pub use layouts::{Columns, Halves};
pub use one::{One, ScalarMaths};
pub use placement::{Placement, in_own_frame, indexed_closure};
pub use quats::{Mask, Quats};
pub use real::Real;
pub use wide::{MAX_LANES, PADDING, Pairs, Wide, padded, write_leading};

/// Whether every back end must produce the same bits.
pub const DETERMINISTIC: bool = cfg!(feature = "deterministic");

/// Whether easy inputs may branch to a quicker formula that rounds differently. On the web the bytes
/// matter more.
pub const SHORTCUTS: bool = !DETERMINISTIC && !cfg!(target_arch = "wasm32");

//! Fast, accurate rotation interpolation for games, the web and robotics, without `std`.
//!
//! ```
//! let (rest, half_turn) = ([0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]);
//! let sixty_degrees: [f32; 4] = slerp::slerp(rest, half_turn, 1.0 / 3.0);
//! assert!((sixty_degrees[2] - 0.5).abs() < 1e-6);
//!
//! let mut pose = [rest; 50];
//! slerp::batch::slerp_in_place(&mut pose, &[half_turn; 50], 0.25);
//! ```
//!
//! # What there is
//!
//! | To | Use |
//! | --- | --- |
//! | Turn between two rotations | [`slerp()`], [`slerp_clamped`], [`slerp_direct`], [`slerp_x2`], [`nlerp`], [`nlerp_aligned`] |
//! | Turn by an angle, or in even steps | [`rotate_towards`], [`steps()`] |
//! | Follow a target | [`damp()`], [`Spring`] |
//! | Follow a smooth curve | [`squad`], [`squad_controls`] |
//! | Mix or average several rotations | [`blend()`], [`mean()`] |
//! | Do any of the main ones over slices | [`batch`] |
//! | Turn vectors of any length | [`vector`] |
//! | Play keyframes, logs and live streams of rotations, [poses](Rigid) or numbers | [`track`] |
//! | Play whole characters from glTF | the `slerp-anim` crate |
//! | Stay in SIMD registers | [`kernel`] |
//!
//! # SIMD
//!
//! x86-64 and AArch64 need no settings: batches find AVX2 or AVX-512 when they run. WebAssembly
//! cannot choose at run time, so turn SIMD on in `.cargo/config.toml`, or the scalar code is used:
//!
//! ```toml
//! [target.wasm32-unknown-unknown]
//! rustflags = ["-Ctarget-feature=+simd128"]
//! ```
//!
//! `+simd128,+relaxed-simd` is a little faster, but does not load in Safari. [`backend`] names what
//! is in use.
//!
//! # Conventions
//!
//! - A quaternion is `[x, y, z, w]`, in `f32` or `f64`, or any other [`Rotation`].
//! - Any non-zero quaternion stands for a rotation, so a sensor's integers or a sum that has drifted
//!   need no normalising first. Unit ones are quickest.
//! - The short arc negates `to` when the dot product is below zero, as glTF does. Every back end
//!   turns the same way at half a turn.
//! - An error is the rotation between the result and the exact answer, in degrees. Bounds are for
//!   `f32` inputs of any length from 1e-15 to 1e15. For `f64`, read 1e-12° for each bound.
//! - Results are normalised: the squared length is within 1e-6 of 1, however often they are fed
//!   back. The exception is an exact end, which is returned as it came.
//!
//! # Bad input
//!
//! A zero quaternion is no rotation. A debug build panics with the argument's name, and a release
//! build gives NaN. NaN in gives NaN out. Both spoil that element alone. A length beyond the range
//! above gives the right answer or, at the very ends of the number type, NaN.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `alloc` (default) | The `track` module. Nothing else allocates. |
//! | `glam` | glam 0.30 to 0.34. `glam-030` to `glam-034` each build just one version. |
//! | `mint`, `nalgebra` | Those crates' quaternions and vectors. |
//! | `deterministic` | The same bits on every target, single or batch, except for a NaN's payload. |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod arrays;
pub mod batch;
mod blend;
mod checks;
mod damp;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod internal;
mod interop;
pub mod kernel;
mod mean;
mod native;
mod pair;
mod registers;
mod rigid;
mod spline;
mod spring;
mod steps;
#[cfg(feature = "alloc")]
pub mod track;
mod turn;
mod types;
pub mod vector;
mod xyz;

pub use blend::blend;
pub use damp::damp;
pub use mean::mean;
pub use native::backend;
pub use pair::{
    nlerp, nlerp_aligned, rotate_towards, slerp, slerp_clamped, slerp_direct, slerp_x2,
};
pub use rigid::Rigid;
/// A bound for code that works in either precision.
///
/// ```
/// fn halfway<T: slerp::Real + From<f32>>(from: [T; 4], to: [T; 4]) -> [T; 4] {
///     slerp::slerp(from, to, T::from(0.5))
/// }
///
/// assert!((halfway([0.0, 0.0, 0.0, 1.0], [1.0_f64, 0.0, 0.0, 0.0])[0] - 0.5_f64.sqrt()).abs() < 1e-14);
/// ```
///
pub use slerp_core::Real;
pub use spline::{squad, squad_controls};
pub use spring::Spring;
pub use steps::{Steps, steps};
#[cfg(feature = "alloc")]
#[doc(no_inline)]
pub use track::{Clip, Cursor, Interpolation, Outside, Track, TrackError};
pub use types::{Rotation, Vector};

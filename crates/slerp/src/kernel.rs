//! This target's hand-written kernel, for code that keeps its quaternions in registers.
//!
//! It is `slerp-sse`, `slerp-neon`, `slerp-wasm` or `slerp-scalar`, so a [`Register`] is an `__m128`,
//! a `float32x4_t`, a `v128` or a `[f32; 4]`. [`crate::slerp`] runs it once it has checked `t` and the lengths.
//! Called directly, it needs unit inputs and `t` in [0, 1], and its ends are not exact to the bit.
//!
//! ```
//! use slerp::kernel::{load, slerp, store};
//!
//! let (rest, half_turn) = (load([0.0, 0.0, 0.0, 1.0]), load([1.0, 0.0, 0.0, 0.0]));
//! let [x, ..] = store(slerp(rest, half_turn, 1.0 / 3.0));
//! assert!((x - 0.5).abs() < 1e-6);
//! ```

#[doc(inline)]
pub use crate::native::target::{Register, load, slerp, store};

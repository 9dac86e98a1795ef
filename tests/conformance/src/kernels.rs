//! The hand-written kernels, on arrays.

use slerp::kernel::{load, slerp, store};

/// A kernel on arrays, for `t` in [0, 1].
pub type Kernel = fn([f32; 4], [f32; 4], f32) -> [f32; 4];

/// The kernels in this build, by name.
pub fn kernels() -> [(&'static str, Kernel); 2] {
    [
        ("the target's kernel", |from, to, t| store(slerp(load(from), load(to), t))),
        ("the scalar kernel", slerp_scalar::slerp),
    ]
}

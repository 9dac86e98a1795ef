//! The Python package's extension module. Doc comments on what it exports become docstrings.

#![allow(unsafe_code, reason = "a foreign edge")]

mod argument;
mod broadcast;
mod functions;
mod keys;
mod mean;
mod output;
mod pieces;
mod rows;
mod scipy;
mod times;
mod track;

use pyo3::prelude::*;
use std::ops::Range;

/// How many elements are gathered at a time from an array that is not contiguous.
const TILE: usize = 1024;

/// Ranges that cover `count` elements, each short enough to stay in the cache.
fn tiles(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(TILE).map(move |start| start..count.min(start + TILE))
}

/// Runs `work` on `count` elements, and lets other threads run if that takes long enough to matter.
fn detached_if_long<R: Send>(py: Python<'_>, count: usize, work: impl FnOnce() -> R + Send) -> R {
    if count > 4 * TILE { py.detach(work) } else { work() }
}

/// The instructions that long calls use, such as "avx512", "avx2" or "neon".
#[pyfunction]
fn backend() -> &'static str {
    slerp::backend()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        backend,
        functions::{nlerp, slerp_arrays, squad, vector_slerp},
        mean::mean,
        track::Track,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

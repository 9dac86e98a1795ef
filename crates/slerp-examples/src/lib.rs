//! What the examples, their tests and the benchmarks compare the library with.

mod engine;
mod samplers;

pub use engine::EngineTrack;
pub use samplers::{generated_skeleton, read_samplers, to_clip, to_track};

/// Every Rust sample in the manual runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/guide.md")]
#[doc = include_str!("../../../docs/migrating.md")]
struct Manual;

/// Where the real animation files are, if anywhere: `SLERP_DATA` when this was built.
pub const DATA_FOLDER: &str = env!("SLERP_DATA");

//! What the examples, their tests and the benchmarks compare the library with.

mod engine;
mod samplers;

pub use engine::EngineTrack;
pub use samplers::{generated_skeleton, read_samplers, to_clip, to_track};

/// Where the real animation files are, if anywhere: `SLERP_DATA` when this was built.
pub const DATA_FOLDER: &str = env!("SLERP_DATA");

//! Benchmarks, as races between contenders that get the same inputs, memory and inlining.
//!
//! `cargo bench` runs them under Criterion. `cargo xtask speed` runs the contenders by turns, which
//! keeps their ratios fair on a busy machine.

#[macro_use]
pub mod inputs;
pub mod race;
pub mod races;

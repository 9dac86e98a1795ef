//! Memory and panics from `std`, wherever a panic can be caught.

extern crate std;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of `work`, unless it panics, as a debug build does on a zero quaternion.
#[inline(always)]
pub fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

//! Keeping spilled AVX registers within one cache line each.

use core::hint::black_box;
use core::mem::MaybeUninit;

/// Aligns the stack frame that this is inlined into for a `V`.
///
/// The compiler aligns a frame for its variables, but not for the registers that it spills. Without
/// this, a job's speed depends on where the stack happens to lie, by up to 40%.
#[inline(always)]
pub(crate) fn align_frame_for<V>() {
    black_box(&MaybeUninit::<V>::uninit());
}

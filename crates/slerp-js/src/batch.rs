//! `slerpBatch`.

use core::slice::{from_raw_parts, from_raw_parts_mut};

/// Slerps `count` elements.
///
/// # Safety
///
/// Each pointer must be valid for `count` elements, and `out` must overlap none of the others.
#[unsafe(no_mangle)]
unsafe extern "C" fn slerp(
    out: *mut [f32; 4],
    from: *const [f32; 4],
    to: *const [f32; 4],
    t: *const f32,
    count: usize,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let (from, to, t) =
            (from_raw_parts(from, count), from_raw_parts(to, count), from_raw_parts(t, count));
        slerp::batch::slerp(from, to, t, from_raw_parts_mut(out, count));
    }
}

//! `slerpBatch`.

use core::slice::{from_raw_parts, from_raw_parts_mut};

/// Four quaternions. With whole blocks only, the download leaves out the code for a short one.
type Block = [[f32; 4]; 4];

/// Slerps `count` blocks.
///
/// # Safety
///
/// Each pointer must be valid for `count` blocks, and `out` must overlap none of the others.
#[unsafe(no_mangle)]
unsafe extern "C" fn slerp(
    out: *mut Block,
    from: *const Block,
    to: *const Block,
    t: *const [f32; 4],
    count: usize,
) {
    // SAFETY: the caller's promise.
    let (out, from, to, t) = unsafe {
        (
            from_raw_parts_mut(out, count),
            from_raw_parts(from, count),
            from_raw_parts(to, count),
            from_raw_parts(t, count),
        )
    };
    for (((out, from), to), t) in out.iter_mut().zip(from).zip(to).zip(t) {
        slerp::batch::slerp(from, to, t, out);
    }
}

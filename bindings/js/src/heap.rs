//! Memory for JavaScript to pass things in.

use alloc::alloc::{Layout, alloc, dealloc};

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), 16).ok()
}

/// Memory with any contents, or null if there is not enough.
#[unsafe(no_mangle)]
extern "C" fn allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    layout(bytes).map_or(core::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// # Safety
///
/// `address` must have come from `allocate(bytes)`, and not be used again.
#[unsafe(no_mangle)]
unsafe extern "C" fn release(address: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller's promise.
        unsafe { dealloc(address, layout) }
    }
}

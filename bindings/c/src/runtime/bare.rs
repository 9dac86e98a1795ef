//! Memory and panics for Emscripten, where `std` would add 100 kB to report panics that no input causes.

use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
    safe fn abort() -> !;
}

struct Malloc;

// SAFETY: `malloc` aligns for a `double`, and anything more is refused.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= align_of::<f64>() {
            malloc(layout.size())
        } else {
            core::ptr::null_mut()
        }
    }

    // The default would allocate in order to shrink, and a track that forgets keys cannot report a failure.
    unsafe fn realloc(&self, block: *mut u8, _: Layout, size: usize) -> *mut u8 {
        // SAFETY: it came from `alloc`.
        unsafe { realloc(block, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: it came from `alloc`.
        unsafe { free(block) }
    }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

#[inline(always)]
pub fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    Some(work())
}

//! Counting the memory that a thread holds.

#![allow(unsafe_code, reason = "a counting allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// Bytes that this thread holds, and the most that it has held.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
    /// The most that it may hold.
    static CAP: Cell<isize> = const { Cell::new(isize::MAX) };
}

/// The allocator that a program must install for the functions here to count anything.
pub struct Counting;

/// Counts `bytes` more, and returns whether that is within the cap.
fn count(bytes: isize) -> bool {
    let [held, peak] = HELD.get();
    HELD.set([held + bytes, peak.max(held + bytes)]);
    held + bytes <= CAP.get()
}

// SAFETY: it forwards to the system's allocator unchanged, or reports a failure.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !count(layout.size() as isize) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !count(size as isize - layout.size() as isize) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promise.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Counts from zero again.
pub fn reset() {
    HELD.set([0; 2]);
}

/// The bytes that have been allocated and not freed since [`reset`].
pub fn held_now() -> usize {
    HELD.get()[0] as usize
}

/// The result of `work`, and the bytes that it holds.
pub fn held<R>(work: impl FnOnce() -> R) -> (R, usize) {
    reset();
    (work(), held_now())
}

/// The most bytes that `work` holds at once.
pub fn peak_bytes<R>(work: impl FnOnce() -> R) -> usize {
    reset();
    std::hint::black_box(work());
    HELD.get()[1] as usize
}

/// Does `work`, in which an allocation fails if it would hold over `bytes`.
pub fn capped<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    reset();
    CAP.set(bytes as isize);
    let result = work();
    CAP.set(isize::MAX);
    result
}

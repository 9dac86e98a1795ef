//! The WebAssembly inside the npm package.
//!
//! It is built once for each `--cfg module="…"`, so that a page downloads only what it imports. JavaScript
//! checks all types and lengths first, and that there is enough memory.

#![cfg(target_arch = "wasm32")]
#![no_std]
#![allow(unsafe_code, reason = "a foreign edge")]

extern crate alloc;

// Without a choice, as for clippy, it has them all.
#[cfg(not(any(module = "clips", module = "crowd", module = "doubles")))]
mod batch;
#[cfg(not(any(module = "batch", module = "crowd", module = "doubles")))]
mod clips;
#[cfg(not(any(module = "batch", module = "clips", module = "doubles")))]
mod crowd;
#[cfg(not(any(module = "batch", module = "clips", module = "crowd")))]
mod doubles;
#[cfg(not(any(module = "batch", module = "doubles")))]
mod heap;

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(not(any(module = "batch", module = "clips", module = "crowd", module = "doubles")))]
extern crate std;

#[cfg(any(module = "batch", module = "clips", module = "crowd", module = "doubles"))]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

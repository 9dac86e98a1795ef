//! The WebAssembly inside the npm package.
//!
//! It is built twice, with `--cfg module="batch"` and `--cfg module="clips"`, so that a page that
//! only runs batches does not download an allocator. JavaScript checks all types and lengths first.

#![cfg(target_arch = "wasm32")]
#![cfg_attr(any(module = "batch", module = "clips"), no_std)]
#![allow(unsafe_code, reason = "a foreign edge")]

extern crate alloc;

#[cfg(not(module = "clips"))]
mod batch;
#[cfg(not(module = "batch"))]
mod clips;

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(any(module = "batch", module = "clips"))]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

//! The C library. cbindgen makes `include/slerp.h` from this crate, doc comments included.
//!
//! Each module declares its functions once, in a macro that it calls for `float` and for `double`.

#![no_std]
#![allow(unsafe_code, reason = "a foreign edge")]
#![allow(non_camel_case_types, reason = "the types have their C names")]
#![allow(clippy::missing_safety_doc, reason = "the rules for pointers open the header")]

extern crate alloc;

mod batch;
#[cfg(target_feature = "simd128")]
mod kernel;
mod pointers;
#[cfg_attr(panic = "abort", path = "runtime/bare.rs")]
#[cfg_attr(not(panic = "abort"), path = "runtime/standard.rs")]
mod runtime;
mod single;
mod status;
mod track;
mod types;

//! The library with other crates' types, with files, and with its memory counted.

mod data;
mod files;
mod interop;
mod memory;

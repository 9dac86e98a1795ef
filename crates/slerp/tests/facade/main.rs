//! The library with real files, and with its memory counted.

mod memory;
mod real_files;

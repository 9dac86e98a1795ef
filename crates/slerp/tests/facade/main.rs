//! The library with other crates' types, with files, and with its memory counted.

mod gltf;
mod interop;
mod memory;
mod real_files;

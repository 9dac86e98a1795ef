//! Files, errors, clocks and memory. The conformance suite has the maths, for every back end.

mod building;
mod damage;
mod files;
mod formats;
mod limits;
mod memory;
mod playing;
mod real_files;

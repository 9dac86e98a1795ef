//! Finds the folder of real animation files, without which their tests show as ignored.

use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-env-changed=SLERP_DATA");
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let folder = std::env::var_os("SLERP_DATA").map_or_else(beside_checkout, PathBuf::from);
    println!("cargo::rustc-env=SLERP_DATA={}", folder.display());
    if folder.join("Fox.glb").exists() {
        // Watching a folder that is missing would rebuild the tests on every run.
        println!("cargo::rerun-if-changed={}", folder.display());
        println!("cargo::rustc-cfg=has_data");
    }
}

//! Formatting, lints and documentation, with warnings denied.

use crate::tools::{self, ARM, I686, RELAXED_SIMD, SIMD128, WASM};
use anyhow::Result;
use xshell::{Shell, cmd};

/// The packages whose tests and programs only run on a developer's machine. The products' libraries are
/// still linted everywhere, as the others depend on them.
const HOST_ONLY: [&str; 8] = [
    "slerp",
    "slerp-anim",
    "slerp-benches",
    "slerp-fit",
    "slerp-manual",
    "slerp-python",
    "slerp-three",
    "xtask",
];

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    // The flags go to our packages alone, so that a target's dependencies are checked once.
    let clippy = |arguments: &[&str], flags: &str| {
        let flags = flags.split_whitespace();
        cmd!(sh, "cargo clippy --quiet --locked {arguments...} -- -D warnings {flags...}")
            .env("RUSTFLAGS", "")
            .run()
    };
    clippy(&["--workspace", "--all-targets", "--all-features"], "")?;
    clippy(&["--package", "slerp", "--no-default-features"], "")?;
    clippy(&["--package", "slerp-anim", "--no-default-features"], "")?;
    clippy(&["--package", "slerp-sse"], "-Ctarget-cpu=x86-64-v3")?;
    let portable = HOST_ONLY.map(|package| ["--exclude", package]);
    for (triple, rustflags) in
        [(ARM, ""), (I686, ""), (WASM, RELAXED_SIMD), (WASM, SIMD128), (WASM, "")]
    {
        tools::require_target(sh, triple)?;
        let selection = [
            "--workspace",
            "--all-targets",
            "--features=slerp-conformance/deterministic",
            "--target",
            triple,
        ];
        clippy(&[&selection, portable.as_flattened()].concat(), rustflags)?;
    }

    let doc = |arguments: &[&str], flags: &str| {
        let command = cmd!(sh, "cargo doc --quiet --locked --no-deps {arguments...}");
        command.env("RUSTFLAGS", flags).env("RUSTDOCFLAGS", format!("-D warnings {flags}")).run()
    };
    // The same selection as clippy's first, so that its dependencies are reused. The C library shares
    // the facade's name, and its docs are its header.
    doc(&["--workspace", "--all-features", "--lib", "--exclude", "slerp-c"], "")?;
    doc(&["--package", "slerp-neon", "--target", ARM], "")?;
    doc(&["--package", "slerp-wasm", "--target", WASM], SIMD128)?;
    tools::ACTIONLINT.require()?;
    cmd!(sh, "actionlint").run()?;
    crate::python::lint(sh)?;
    crate::npm::lint(sh)
}

//! The check of glTF files against three.js.

use crate::tools;
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Shell, cmd};

const FOLDER: &str = "tests/three";

/// Builds the program that generates a file and prints its matrices.
pub fn build_poses(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --quiet --bin poses").quiet().run()?;
    Ok(tools::target_dir().join("debug/poses"))
}

pub fn test(sh: &Shell) -> Result<()> {
    tools::NODE.require()?;
    cmd!(sh, "npm install --silent --prefer-offline --no-save --prefix {FOLDER}").quiet().run()?;
    let poses = build_poses(sh)?;
    Ok(cmd!(sh, "npm test --silent --prefix {FOLDER}").env("SLERP_POSES", poses).quiet().run()?)
}

//! The check of glTF files against three.js.

use crate::tools;
use anyhow::Result;
use xshell::{Shell, cmd};

const FOLDER: &str = "tests/three";

pub fn test(sh: &Shell) -> Result<()> {
    tools::NODE.require()?;
    cmd!(sh, "npm install --silent --prefer-offline --no-save --prefix {FOLDER}").quiet().run()?;
    cmd!(sh, "cargo build --quiet --bin poses").quiet().run()?;
    let poses = tools::target_dir().join("debug/poses");
    Ok(cmd!(sh, "npm test --silent --prefix {FOLDER}").env("SLERP_POSES", poses).quiet().run()?)
}

//! The Python package: linting it, and using it as a stranger would.

use crate::tools;
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Shell, cmd};

const FOLDER: &str = "bindings/python";

/// The `python` of an environment that has the tools and the peers.
fn environment(sh: &Shell) -> Result<PathBuf> {
    tools::PYTHON.require()?;
    let folder = tools::target_dir().join("python");
    let python = folder.join("bin/python");
    if !python.exists() {
        cmd!(sh, "python3 -m venv {folder}").quiet().run()?;
    }
    sh.set_var("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    cmd!(
        sh,
        "{python} -m pip install --quiet --no-compile --requirement {FOLDER}/requirements-dev.txt"
    )
    .quiet()
    .run()?;
    Ok(python)
}

/// [`environment`], with the package as it is in the checkout. The wheel is built from a git URL.
fn environment_with_package(sh: &Shell) -> Result<PathBuf> {
    let (python, wheels) = (environment(sh)?, sh.create_temp_dir()?);
    // This names any uncommitted changes to tracked files as a commit, and leaves the checkout alone.
    let changes = cmd!(sh, "git stash create").read()?;
    let commit = if changes.is_empty() { cmd!(sh, "git rev-parse HEAD").read()? } else { changes };
    let url = format!("git+file://{}@{commit}#subdirectory={FOLDER}", tools::root().display());
    let wheels = wheels.path();
    cmd!(sh, "{python} -m pip wheel --quiet --no-cache-dir --no-deps --wheel-dir {wheels} {url}")
        .env("CARGO_TARGET_DIR", tools::target_dir())
        .quiet()
        .run()?;
    let wheel = sh.read_dir(wheels)?;
    cmd!(sh, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel...}")
        .quiet()
        .run()?;
    Ok(python)
}

pub fn lint(sh: &Shell) -> Result<()> {
    let python = environment(sh)?;
    let _folder = sh.push_dir(FOLDER);
    for tool in ["ruff format --check --quiet", "ruff check --quiet", "mypy"] {
        let tool = tool.split(' ');
        cmd!(sh, "{python} -m {tool...}").quiet().run()?;
    }
    Ok(())
}

pub fn test(sh: &Shell) -> Result<()> {
    let (python, outside) = (environment_with_package(sh)?, sh.create_temp_dir()?);
    let tests = tools::root().join(FOLDER).join("tests");
    let _outside = sh.push_dir(outside.path());
    Ok(cmd!(sh, "{python} -m pytest --quiet -rs {tests}").quiet().run()?)
}

pub fn speed(sh: &Shell) -> Result<()> {
    let (python, log) = (environment_with_package(sh)?, tools::camera_log());
    cmd!(sh, "{python} -m pip install --quiet numpy-quaternion").quiet().run()?;
    Ok(cmd!(sh, "{python} {FOLDER}/bench/race.py {log}").quiet().run()?)
}

//! The programs and standard libraries that commands need, and how to get each.

use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use xshell::{Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const ARM: &str = "aarch64-unknown-linux-gnu";
pub const I686: &str = "i686-unknown-linux-gnu";
pub const EMSCRIPTEN: &str = "wasm32-unknown-emscripten";
pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
pub const SIMD128: &str = "-Ctarget-feature=+simd128";
pub const RELAXED_SIMD: &str = "-Ctarget-feature=+simd128,+relaxed-simd";

pub struct Tool {
    pub program: &'static str,
    install: &'static str,
}

const fn tool(program: &'static str, install: &'static str) -> Tool {
    Tool { program, install }
}

pub const ACTIONLINT: Tool = tool("actionlint", "micromamba install -c conda-forge actionlint");
pub const ARM_LINKER: Tool = tool(
    "aarch64-linux-gnu-gcc",
    "sudo apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
);
pub const CBINDGEN: Tool = tool("cbindgen", "cargo install cbindgen --version 0.29.4");
pub const CMAKE: Tool = tool("cmake", "sudo apt-get install cmake g++ libeigen3-dev libglm-dev");
pub const EMCC: Tool = tool("emcc", "micromamba install -c conda-forge emscripten");
pub const CHROMIUM: Tool = tool("chromium", "sudo apt-get install chromium");
/// Firefox has no WebGL without a display.
pub const XVFB: Tool = tool("xvfb-run", "sudo apt-get install xvfb xauth libgl1-mesa-dri libegl1");
pub const FIREFOX: Tool = tool("firefox", "sudo apt-get install firefox-esr");
pub const I686_LINKER: Tool =
    tool("i686-linux-gnu-gcc", "sudo apt-get install gcc-i686-linux-gnu libc6-dev-i386-cross");
pub const JSC: Tool = tool("jsc", "sudo apt-get install libjavascriptcoregtk-4.0-bin");
pub const LLVM_MCA: Tool = tool("llvm-mca-19", "sudo apt-get install llvm-19");
pub const MINGW: Tool =
    tool("x86_64-w64-mingw32-gcc", "sudo apt-get install gcc-mingw-w64-x86-64-win32");
pub const NODE: Tool = tool("node", "micromamba install -c conda-forge nodejs=26");
pub const OBJDUMP: Tool = tool("objdump", "sudo apt-get install binutils");
pub const PKG_CONFIG: Tool = tool("pkg-config", "sudo apt-get install pkg-config");
pub const PYTHON: Tool = tool("python3", "sudo apt-get install python3-venv");
pub const QEMU_I686: Tool = tool("qemu-i386", "sudo apt-get install qemu-user");
pub const QEMU_ARM: Tool = tool("qemu-aarch64", "sudo apt-get install qemu-user");
pub const QEMU_X86: Tool = tool("qemu-x86_64", "sudo apt-get install qemu-user");
pub const VALGRIND: Tool = tool("valgrind", "sudo apt-get install valgrind");
pub const WASM_OBJDUMP: Tool = tool("wasm-objdump", "micromamba install -c conda-forge wabt");

impl Tool {
    pub fn require(&self) -> Result<()> {
        let found = succeeds(self.program, "--version").is_some();
        ensure!(found, "`{}` is missing. Install it with:\n    {}", self.program, self.install);
        Ok(())
    }
}

/// Whether `program` succeeds, or `None` if it cannot be started.
fn succeeds(program: &str, argument: &str) -> Option<bool> {
    let mut command = Command::new(program);
    let status = command
        .arg(argument)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    status.ok().map(|status| status.success())
}

/// Whether `cross` is installed and has a running engine. A container client alone is not one.
pub fn cross_works() -> bool {
    succeeds("cross", "--version").is_some()
        && ["docker", "podman"].iter().any(|engine| succeeds(engine, "info") == Some(true))
}

pub fn has_target(sh: &Shell, triple: &str) -> Result<bool> {
    Ok(sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {triple}").read()?))
}

pub fn require_target(sh: &Shell, triple: &str) -> Result<()> {
    ensure!(
        has_target(sh, triple)?,
        "Rust's {triple} library is missing. Install it with:\n    rustup target add {triple}"
    );
    Ok(())
}

/// Requires the test runner of the same version as the locked `wasm-bindgen`.
pub fn require_wasm_runner(sh: &Shell) -> Result<()> {
    let package = cmd!(sh, "cargo pkgid wasm-bindgen").read()?;
    let version = package.rsplit('@').next().unwrap_or_default();
    let installed = cmd!(sh, "wasm-bindgen-test-runner --version").read().unwrap_or_default();
    ensure!(
        installed.ends_with(version),
        "`wasm-bindgen-test-runner` {version} is missing. Install it with:\n    cargo install wasm-bindgen-cli --version {version}"
    );
    Ok(())
}

/// The workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

/// The real log of a camera's poses, which may be missing.
pub fn camera_log() -> PathBuf {
    let folder = std::env::var_os("SLERP_DATA").unwrap_or("../shared/data".into());
    root().join(folder).join("fr2_desk_groundtruth.txt")
}

/// Where builds go.
pub fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds `package` as a WebAssembly module the way that it ships, and returns the file.
pub fn build_wasm(
    sh: &Shell,
    package: &str,
    features: &str,
    rustc_arguments: &[&str],
) -> Result<PathBuf> {
    require_target(sh, WASM)?;
    cmd!(sh, "cargo rustc --quiet --locked --package {package} --profile web --target {WASM} -- {rustc_arguments...}")
        .env("RUSTFLAGS", features)
        .quiet()
        .run()?;
    Ok(target_dir().join(WASM).join("web").join(package.replace('-', "_")).with_extension("wasm"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_tool_names_its_install_command() {
        let error = super::tool("no-such-tool", "get no-such-tool").require().unwrap_err();
        assert_eq!(
            error.to_string(),
            "`no-such-tool` is missing. Install it with:\n    get no-such-tool"
        );
    }
}

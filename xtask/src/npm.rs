//! The npm package: building, packing, testing and its demo.

use crate::tools::{self, RELAXED_SIMD, SIMD128};
use anyhow::Result;
use slerp_core::coefficients::factors;
use std::fmt::Write;
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

const FOLDER: &str = "bindings/js/npm";

/// The modules import their memory, and put their stack in its first page. See `src/memory.ts`.
const LINK: [&str; 3] =
    ["-Clink-arg=--import-memory", "-Clink-arg=-zstack-size=65536", "-Cstrip=symbols"];

/// Each module's constant, its `cfg` and its features. The last two are large for what relaxed SIMD
/// would gain them, so they have one variant.
const MODULES: [(&str, &str, &str); 6] = [
    ("BATCH_RELAXED", "batch", RELAXED_SIMD),
    ("CLIPS_RELAXED", "clips", RELAXED_SIMD),
    ("BATCH_SIMD128", "batch", SIMD128),
    ("CLIPS_SIMD128", "clips", SIMD128),
    ("DOUBLES", "doubles", SIMD128),
    ("CROWD", "crowd", SIMD128),
];

fn package_dir() -> PathBuf {
    tools::target_dir().join("npm/package")
}

/// One of the package's own scripts, which find the built package through `SLERP_PACKAGE`.
fn script<'a>(sh: &'a Shell, name: &str) -> Cmd<'a> {
    cmd!(sh, "npm run --silent --prefix {FOLDER} {name} --")
        .env("SLERP_PACKAGE", package_dir())
        .quiet()
}

/// Installs the tools, and writes the sources that come from Rust.
fn generate(sh: &Shell) -> Result<()> {
    tools::NODE.require()?;
    cmd!(sh, "npm install --silent --prefer-offline --no-save --prefix {FOLDER}").quiet().run()?;

    let mut coefficients = String::from("export const enum Factor {\n");
    for (name, values) in [("Base", factors::BASE), ("Y", factors::Y), ("YU", factors::YU)] {
        for (index, value) in values.iter().enumerate() {
            writeln!(coefficients, "  {name}{index} = {value:.7},")?;
        }
    }
    sh.write_file(format!("{FOLDER}/src/generated/coefficients.ts"), coefficients + "}\n")?;

    let mut modules = String::new();
    for (name, module, features) in MODULES {
        let cfg = format!("module=\"{module}\"");
        let file =
            tools::build_wasm(sh, "slerp-js", features, &[&LINK[..], &["--cfg", &cfg]].concat())?;
        // Hexadecimal keeps bytes aligned, so gzip sees that two variants are nearly the same.
        let hex: String =
            sh.read_binary_file(file)?.iter().map(|byte| format!("{byte:02x}")).collect();
        writeln!(modules, "export const {name}: string = \"{hex}\";")?;
    }
    Ok(sh.write_file(format!("{FOLDER}/src/generated/modules.ts"), modules)?)
}

pub fn build(sh: &Shell) -> Result<()> {
    generate(sh)?;
    Ok(script(sh, "build").arg(env!("CARGO_PKG_VERSION")).run()?)
}

pub fn pack(sh: &Shell) -> Result<PathBuf> {
    build(sh)?;
    let (package, folder) = (package_dir(), tools::target_dir().join("npm"));
    Ok(folder.join(cmd!(sh, "npm pack --silent {package} --pack-destination {folder}").read()?))
}

/// What importing just `name` from the built package adds to a page.
pub fn gzipped_size(sh: &Shell, name: &str) -> Result<usize> {
    Ok(script(sh, "size").arg(name).read()?.parse()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    generate(sh)?;
    Ok(script(sh, "lint").run()?)
}

pub fn test(sh: &Shell) -> Result<()> {
    tools::CHROMIUM.require()?;
    tools::JSC.require()?;
    tools::FIREFOX.require()?;
    tools::XVFB.require()?;
    let poses = crate::gltf::build_poses(sh)?;
    Ok(script(sh, "test").env("SLERP_TARBALL", pack(sh)?).env("SLERP_POSES", poses).run()?)
}

pub fn speed(sh: &Shell, filter: &str) -> Result<()> {
    tools::CHROMIUM.require()?;
    build(sh)?;
    Ok(script(sh, "speed").arg(filter).run()?)
}

pub fn demo(sh: &Shell, port: u16) -> Result<()> {
    build(sh)?;
    Ok(script(sh, "demo").arg(port.to_string()).run()?)
}

//! Using the crates as a stranger would: from git, from their packages, and without `std`.

use crate::tools::{self, WASM};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

const PUBLISHED: [&str; 7] =
    ["slerp", "slerp-anim", "slerp-core", "slerp-neon", "slerp-scalar", "slerp-sse", "slerp-wasm"];

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BARE_X86: &str = "x86_64-unknown-none";
const CORTEX_M: &str = "thumbv7em-none-eabihf";

/// A library with no allocator and its own panic handler, which cannot link if anything needs `std`.
const FREESTANDING: &str = "#![no_std]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! { loop {} }
#[unsafe(no_mangle)]
pub extern \"C\" fn turn(pose: &mut [[f32; 4]; 9], to: &[[f32; 4]; 9], t: f32) {
    pose[0] = slerp::slerp(pose[0], to[0], t);
    slerp::batch::slerp_in_place(pose, to, t);
}";

pub fn test(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let (root, scratch) = (tools::root(), scratch.path());
    let program = format!("fn main() {{\n{}}}\n", sample(sh, "README.md", "rust")?);
    check_what_is_published(sh)?;
    let packaged = unpack_packages(sh, scratch)?;

    // Returns a new crate's folder, outside the checkout.
    let new_crate = |name: &str, file: &str, source: &str, manifest: &str| -> Result<_> {
        let folder = scratch.join(name);
        sh.write_file(folder.join("src").join(file), source)?;
        sh.write_file(
            folder.join("Cargo.toml"),
            format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n{manifest}"),
        )?;
        Ok(sh.push_dir(folder))
    };
    let _fresh_builds = sh.push_env("CARGO_TARGET_DIR", scratch.join("target"));

    println!("From a git URL, at the last commit:");
    let _folder = new_crate("from-git", "main.rs", &program, "")?;
    let url = format!("file://{}", root.display());
    cmd!(sh, "cargo add --quiet slerp --git {url}").quiet().run()?;
    cmd!(sh, "cargo run --quiet").quiet().run()?;

    println!("From the packages:");
    let _folder = new_crate(
        "from-packages",
        "main.rs",
        &program,
        &format!("[dependencies]\nslerp = \"{VERSION}\"\n{packaged}"),
    )?;
    cmd!(sh, "cargo run --quiet --release").quiet().run()?;
    cmd!(sh, "cargo add --quiet slerp-anim --path ../slerp-anim-{VERSION}").quiet().run()?;
    let features = "slerp/glam-034,slerp/mint,slerp/nalgebra,slerp-anim/glam-034";
    cmd!(sh, "cargo check --quiet --features {features}").quiet().run()?;

    let manifest = format!(
        "[lib]\ncrate-type = [\"staticlib\"]\n[profile.dev]\npanic = \"abort\"\n\
         [dependencies]\nslerp = {{ version = \"{VERSION}\", default-features = false }}\n{packaged}"
    );
    let _folder = new_crate("freestanding", "lib.rs", FREESTANDING, &manifest)?;
    tools::require_target(sh, WASM)?;
    tools::require_target(sh, BARE_X86)?;
    for triple in [WASM, "host-tuple", BARE_X86, CORTEX_M] {
        if triple == CORTEX_M && !tools::has_target(sh, triple)? {
            println!(
                "Without std or an allocator, for {triple}: NOT RUN; `rustup target add {triple}` adds it"
            );
            continue;
        }
        cmd!(sh, "cargo build --quiet --target {triple}").quiet().run()?;
        println!("Without std or an allocator, for {triple}: built");
    }
    Ok(())
}

/// The first sample in `language` on a page of the manual.
pub fn sample(sh: &Shell, page: &str, language: &str) -> Result<String> {
    let text = sh.read_file(tools::root().join(page))?;
    let rest = text.split(&format!("```{language}\n")).nth(1);
    let sample = rest.and_then(|rest| rest.split("```").next());
    Ok(sample.with_context(|| format!("{page} has no {language} sample"))?.into())
}

fn check_what_is_published(sh: &Shell) -> Result<()> {
    let log =
        cmd!(sh, "cargo publish --workspace --dry-run --no-verify --allow-dirty --color never")
            .read_stderr()?;
    let uploads = log.lines().filter_map(|line| line.trim().strip_prefix("Uploading "));
    let mut names: Vec<_> = uploads.filter_map(|upload| upload.split(' ').next()).collect();
    names.sort_unstable();
    ensure!(names == PUBLISHED, "`cargo publish` would upload {names:?}");
    println!("`cargo publish` would upload {}.", names.join(", "));
    Ok(())
}

/// Packages the crates and unpacks them into `scratch`. Returns the `[patch]` that uses them.
fn unpack_packages(sh: &Shell, scratch: &Path) -> Result<String> {
    let selection = PUBLISHED.map(|name| format!("--package={name}"));
    cmd!(sh, "cargo package --quiet --no-verify --allow-dirty {selection...}").quiet().run()?;
    let mut patch = String::from("[patch.crates-io]\n");
    for name in PUBLISHED {
        let (archive, folder) = (
            tools::target_dir().join(format!("package/{name}-{VERSION}.crate")),
            format!("{name}-{VERSION}"),
        );
        cmd!(sh, "tar -xf {archive} -C {scratch}").quiet().run()?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(scratch.join(&folder).join(file).exists(), "{name}'s package lacks {file}");
        }
        patch += &format!("{name} = {{ path = \"../{folder}\" }}\n");
    }
    Ok(patch)
}

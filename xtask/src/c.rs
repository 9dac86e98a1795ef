//! The C library: its header, and using it as a stranger would.

use crate::install::sample;
use crate::tools::{self, EMSCRIPTEN, WINDOWS};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const HEADER: &str = "bindings/c/include/slerp.h";
/// The most that `slerp_slerp` alone may make of an empty program, in bytes.
const SMALLEST_PROGRAM_BUDGET: u64 = 20_000;

/// Functions to add to an empty Emscripten program, and any budget for what that adds to its `.wasm`.
const WASM_SIZES: [(&str, Option<u64>); 4] = [
    ("slerp_kernel", Some(300)),
    ("slerp_slerp", Some(1350)),
    ("slerp_batch", None),
    ("slerp_track_new,_slerp_track_sample", None),
];

fn source() -> PathBuf {
    tools::root().join("bindings/c")
}

fn generate_header(sh: &Shell) -> Result<String> {
    tools::CBINDGEN.require()?;
    // cbindgen cannot see into macros, and printing them expanded is an unstable option of rustc's.
    let expanded = tools::target_dir().join("slerp-c-expanded.rs");
    cmd!(
        sh,
        "cargo rustc --quiet --locked --package slerp-c --profile check -- -Zunpretty=expanded"
    )
    .env("RUSTC_BOOTSTRAP", "slerp")
    .read()
    .and_then(|code| sh.write_file(&expanded, code))?;
    Ok(cmd!(sh, "cbindgen --quiet --config bindings/c/cbindgen.toml {expanded}").read()? + "\n")
}

pub fn write_header(sh: &Shell) -> Result<()> {
    Ok(sh.write_file(HEADER, generate_header(sh)?)?)
}

/// Configures and builds the CMake project `project` in `build`.
fn cmake(sh: &Shell, project: &Path, build: &Path, options: &[String]) -> Result<()> {
    tools::CMAKE.require()?;
    let cargo = format!("-DSLERP_CARGO_TARGET_DIR={}", tools::target_dir().display());
    cmd!(sh, "cmake --no-warn-unused-cli -S {project} -B {build} -DCMAKE_BUILD_TYPE=Release {cargo} {options...}")
        .quiet()
        .ignore_stdout()
        .run()?;
    let build = cmd!(sh, "cmake --build {build} --parallel 2").env("CARGO_TERM_QUIET", "true");
    Ok(build.quiet().ignore_stdout().run()?)
}

/// Builds the tests' project, which has been copied to the current folder, and runs it.
fn run_tests(sh: &Shell, name: &str, options: &[String]) -> Result<()> {
    cmake(sh, Path::new("tests"), Path::new(name), options)?;
    let log = cmd!(sh, "ctest --test-dir {name} --output-on-failure --no-tests=error")
        .ignore_status()
        .read()?;
    let summary = log.lines().find(|line| line.starts_with("100% tests passed"));
    ensure!(summary.is_some(), "the {name} tests failed\n{log}");
    println!("{name}: {}", summary.unwrap_or_default());
    Ok(())
}

pub fn test(sh: &Shell) -> Result<()> {
    ensure!(
        sh.read_file(HEADER)? == generate_header(sh)?,
        "{HEADER} is out of date. Run `cargo xtask header`"
    );
    let scratch = sh.create_temp_dir()?;
    let _outside = sh.push_dir(scratch.path());
    for folder in ["tests", "examples"].map(|name| source().join(name)) {
        cmd!(sh, "cp -R {folder} .").quiet().run()?;
    }
    test_installed(sh)?;
    test_sanitized(sh)?;
    link_for_windows(sh)?;
    test_emscripten(sh)
}

fn test_installed(sh: &Shell) -> Result<()> {
    tools::PKG_CONFIG.require()?;
    cmake(sh, &source(), Path::new("library"), &["-DCMAKE_INSTALL_LIBDIR=lib".into()])?;
    cmd!(sh, "cmake --install library --prefix first").quiet().ignore_stdout().run()?;
    cmd!(sh, "mv first moved").quiet().run()?;
    let prefix = sh.current_dir().join("moved");
    let from_prefix = || format!("-DCMAKE_PREFIX_PATH={}", prefix.display());
    run_tests(sh, "static", &[from_prefix()])?;
    run_tests(
        sh,
        "shared",
        &[from_prefix(), "-DBUILD_SHARED_LIBS=ON".into(), "-DEXAMPLES=OFF".into()],
    )?;

    let flags = cmd!(sh, "pkg-config --cflags --libs slerp")
        .env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"))
        .read()?;
    sh.write_file("manual.c", sample(sh, "docs/c.md", "c")?)?;
    let flags = flags.split_whitespace();
    cmd!(sh, "cc -std=c99 -Wall -Wextra -Werror manual.c -o manual {flags...}").quiet().run()?;
    cmd!(sh, "./manual").env("LD_LIBRARY_PATH", prefix.join("lib")).quiet().run()?;

    for library in ["moved/lib/libslerp.a", "moved/lib/libslerp.so"] {
        let table = library.ends_with(".so").then_some("--dynamic");
        let symbols =
            cmd!(sh, "nm --extern-only --defined-only --just-symbols {table...} {library}")
                .read()?;
        let is_ours = |name: &&str| name.starts_with("slerp_") || name.starts_with("DW.ref.");
        let foreign = Vec::from_iter(symbols.lines().filter(|name| !is_ours(name)));
        ensure!(foreign.is_empty(), "{library} could replace a program's own {foreign:?}");
    }

    sh.write_file("empty.c", "int main(void) { return 0; }")?;
    cmd!(sh, "cc -s empty.c -u slerp_slerp -Wl,--gc-sections moved/lib/libslerp.a -o smallest")
        .quiet()
        .run()?;
    let bytes = file_size(sh, "smallest")?;
    println!("A whole static program with slerp_slerp: {bytes} bytes");
    ensure!(bytes <= SMALLEST_PROGRAM_BUDGET, "that is over {SMALLEST_PROGRAM_BUDGET}");
    Ok(())
}

/// The Rust is instrumented too. As a debug build, it also panics on some inputs, which must be caught.
fn test_sanitized(sh: &Shell) -> Result<()> {
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let _unstable = sh.push_env("RUSTC_BOOTSTRAP", "1");
    let _flags = sh.push_env("RUSTFLAGS", "-Zsanitizer=address -Zexternal-clangrt");
    let options = [
        format!("-DSLERP_SOURCE={}", source().display()),
        format!("-DSLERP_RUST_TARGET={host}"),
        "-DSLERP_CARGO_PROFILE=dev".into(),
        "-DEXAMPLES=OFF".into(),
        "-DCMAKE_C_FLAGS=-fsanitize=address,undefined -fno-sanitize-recover=all -DDEBUG_LIBRARY"
            .into(),
    ];
    run_tests(sh, "sanitized", &options)
}

/// Linking is what fails when Rust's library starts to need another of Windows' own.
fn link_for_windows(sh: &Shell) -> Result<()> {
    tools::MINGW.require()?;
    tools::require_target(sh, WINDOWS)?;
    let options = [
        format!("-DSLERP_SOURCE={}", source().display()),
        format!("-DSLERP_RUST_TARGET={WINDOWS}"),
        format!("-DCMAKE_C_COMPILER={}", tools::MINGW.program),
        "-DCMAKE_SYSTEM_NAME=Windows".into(),
        "-DSLERP_CARGO_PROFILE=dev".into(),
        "-DEXAMPLES=OFF".into(),
    ];
    cmake(sh, Path::new("tests"), Path::new("windows"), &options)?;
    println!("windows: linked, but NOT RUN");
    Ok(())
}

fn test_emscripten(sh: &Shell) -> Result<()> {
    tools::EMCC.require()?;
    tools::require_target(sh, EMSCRIPTEN)?;
    let root = cmd!(sh, "em-config EMSCRIPTEN_ROOT").read()?;
    let options = [
        format!("-DSLERP_SOURCE={}", source().display()),
        format!("-DCMAKE_TOOLCHAIN_FILE={root}/cmake/Modules/Platform/Emscripten.cmake"),
        "-DCMAKE_CROSSCOMPILING_EMULATOR=node".into(),
    ];
    run_tests(sh, "emscripten", &options)?;

    let library = "emscripten/slerp/libslerp.a";
    let size_with = |functions: &str| {
        cmd!(sh, "emcc -O3 empty.c {library} -sEXPORTED_FUNCTIONS=_main,_{functions} -o sized.js")
            .quiet()
            .run()?;
        file_size(sh, "sized.wasm")
    };
    let empty = size_with("main")?;
    for (functions, budget) in WASM_SIZES {
        let added = size_with(functions)? - empty;
        println!("{} adds {added} bytes to the .wasm", functions.replace(",_", " with "));
        ensure!(budget.is_none_or(|budget| added <= budget), "that is over its budget");
    }
    Ok(())
}

fn file_size(sh: &Shell, name: &str) -> Result<u64> {
    Ok(sh.current_dir().join(name).metadata()?.len())
}

pub fn speed(sh: &Shell) -> Result<()> {
    let (build, log) = (tools::target_dir().join("c-race"), tools::camera_log());
    cmake(sh, &source().join("bench"), &build, &[])?;
    Ok(cmd!(sh, "{build}/race {log}").quiet().run()?)
}

//! Developer commands. Heavy work lives in the crates that these start, so that this builds quickly.

mod c;
mod gltf;
mod inlining;
mod install;
mod kernels;
mod lint;
mod npm;
mod python;
mod size;
mod targets;
mod tools;

use anyhow::Result;
use clap::{Args, Parser};
use std::process::ExitCode;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Command {
    /// Run the conformance suite on every target, and compare their deterministic results.
    TestAllTargets {
        /// Run only targets whose name contains this.
        #[arg(default_value = "")]
        filter: String,
    },
    /// Check the WebAssembly kernels and the npm bundles against their size budgets.
    SizeCheck,
    /// Check in the assembly that no AVX intrinsic has become a call.
    InlineCheck,
    /// Run rustfmt, clippy for every target, rustdoc, actionlint, and the TypeScript and Python checks.
    Lint,
    /// Derive the coefficients.
    #[command(disable_help_flag = true)]
    Fit(Forwarded),
    /// Measure each back end's errors, and draw them.
    Accuracy {
        /// How many random pairs to add to the grid and the adversarial inputs.
        #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
        samples: u32,
        /// Measure the emulated and WebAssembly targets too.
        #[arg(long)]
        all_targets: bool,
    },
    /// Compare instructions, time and errors with every published method, and draw them.
    Compare,
    /// Compare the WebAssembly and NEON kernels with the article's.
    CompareKernels,
    /// Time every function beside its peers.
    #[command(disable_help_flag = true)]
    Speed(Forwarded),
    /// Time the npm package beside three.js and gl-matrix, in Node and Chromium.
    SpeedJs {
        /// Run only the groups of races whose name contains this, such as `crowds`.
        #[arg(default_value = "")]
        filter: String,
    },
    /// Time the Python package beside SciPy and numpy-quaternion.
    SpeedPython,
    /// Time the C library beside Eigen and GLM.
    SpeedC,
    /// Write the C library's slerp.h with cbindgen.
    Header,
    /// Build the npm package into target/npm.
    Npm,
    /// Install the npm package elsewhere, and test it in Node, Chromium and Safari's engine.
    TestJs,
    /// Install the Python package from a git URL by way of a wheel, and test it against SciPy.
    TestPython,
    /// Test the C library as installed, under AddressSanitizer and in Emscripten, and check its header.
    TestC,
    /// Compare every joint's matrix with three.js, on glTF files as they are and once packed.
    TestGltf,
    /// Install the crates as a new user would, and build them without `std`.
    TestInstall,
    /// Serve the demo page on localhost.
    Demo {
        /// The port to listen on.
        #[arg(long, default_value_t = 8000)]
        port: u16,
    },
}

#[derive(Args)]
struct Forwarded {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<String>,
}

fn main() -> ExitCode {
    if let Err(error) = run(Command::parse()) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(command: Command) -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(tools::root());
    let start = |binary: &str, arguments: &[String]| {
        Ok(cmd!(
            sh,
            "cargo run --release --quiet --package slerp-benches --bin {binary} -- {arguments...}"
        )
        .quiet()
        .run()?)
    };
    match command {
        Command::TestAllTargets { filter } => targets::test_all(sh, &filter),
        Command::SizeCheck => size::check(sh),
        Command::InlineCheck => inlining::check(sh),
        Command::Lint => lint::run(sh),
        Command::Fit(Forwarded { arguments }) => {
            Ok(cmd!(sh, "cargo run --quiet --bin slerp-fit -- {arguments...}").quiet().run()?)
        }
        Command::Accuracy { samples, all_targets } => {
            targets::survey(sh, samples, all_targets)?;
            start("error_map", &[])
        }
        Command::Compare => {
            tools::VALGRIND.require()?;
            start("compare", &[])
        }
        Command::CompareKernels => kernels::compare(sh),
        Command::Speed(Forwarded { arguments }) => start("speed", &arguments),
        Command::SpeedJs { filter } => npm::speed(sh, &filter),
        Command::SpeedPython => python::speed(sh),
        Command::SpeedC => c::speed(sh),
        Command::Header => c::write_header(sh),
        Command::Npm => npm::pack(sh).map(|file| println!("{}", file.display())),
        Command::TestJs => npm::test(sh),
        Command::TestPython => python::test(sh),
        Command::TestC => c::test(sh),
        Command::TestGltf => gltf::test(sh),
        Command::TestInstall => install::test(sh),
        Command::Demo { port } => npm::demo(sh, port),
    }
}

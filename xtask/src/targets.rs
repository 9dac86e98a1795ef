//! Running the conformance suite on every target.

use crate::tools::{self, ARM, I686, RELAXED_SIMD, SIMD128, WASM};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use xshell::{Cmd, Shell, cmd};

const SUITE: &str = "slerp-conformance";
/// The optimiser cannot change floating-point results, and this compiles much faster.
const QUICK_BUILD: (&str, &str) = ("CARGO_PROFILE_SUITE_OPT_LEVEL", "1");
/// The suite has more tests than this on every target, so fewer means that some were dropped.
const FEWEST_TESTS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Machine {
    Host,
    Valgrind,
    /// An x86-64 CPU model in qemu.
    X86(&'static str),
    I686,
    Arm,
    Node,
}

struct Target {
    name: &'static str,
    machine: Machine,
    rustflags: &'static str,
    /// What the facade must choose there, where that is known.
    backend: Option<&'static str>,
}

const fn target(
    name: &'static str,
    machine: Machine,
    rustflags: &'static str,
    backend: &'static str,
) -> Target {
    Target { name, machine, rustflags, backend: Some(backend) }
}

const TARGETS: [Target; 11] = [
    Target { name: "host", machine: Machine::Host, rustflags: "", backend: None },
    Target {
        name: "host under valgrind",
        machine: Machine::Valgrind,
        rustflags: "",
        backend: None,
    },
    target("x86 Nehalem", Machine::X86("Nehalem"), "", "sse2"),
    target("x86 Haswell without FMA", Machine::X86("Haswell,-fma"), "", "sse2"),
    target("x86 Haswell", Machine::X86("Haswell"), "", "avx2"),
    target(
        "x86 Haswell, built with FMA",
        Machine::X86("Haswell"),
        "-Ctarget-cpu=x86-64-v3",
        "avx2",
    ),
    target("i686", Machine::I686, "", "scalar"),
    target("aarch64", Machine::Arm, "", "neon"),
    target("wasm relaxed SIMD", Machine::Node, RELAXED_SIMD, "relaxed-simd"),
    target("wasm simd128", Machine::Node, SIMD128, "simd128"),
    target("wasm without SIMD", Machine::Node, "", "scalar"),
];

impl Target {
    fn has_own_build(&self) -> bool {
        matches!(self.machine, Machine::I686 | Machine::Arm | Machine::Node)
            || !self.rustflags.is_empty()
    }

    /// `cargo test` for this target, once all that it needs is known to be there.
    fn cargo_test<'a>(&self, sh: &'a Shell, package: &str) -> Result<Cmd<'a>> {
        let host = cmd!(sh, "rustc --print host-tuple").read()?;
        let mut environment = ["RUSTFLAGS", "RUSTDOCFLAGS"]
            .map(|name| (name.to_owned(), self.rustflags.to_owned()))
            .to_vec();
        if self.has_own_build() {
            environment.push((QUICK_BUILD.0.into(), QUICK_BUILD.1.into()));
        }
        let (program, triple, runner) = match self.machine {
            Machine::Host => ("cargo", &*host, None),
            Machine::Valgrind => {
                tools::VALGRIND.require()?;
                ("cargo", &*host, Some("valgrind --quiet --error-exitcode=1 --partial-loads-ok=no --undef-value-errors=no".to_owned()))
            }
            Machine::X86(cpu) => {
                tools::QEMU_X86.require()?;
                tools::require_target(sh, "x86_64-unknown-linux-gnu")?;
                (
                    "cargo",
                    "x86_64-unknown-linux-gnu",
                    Some(format!("qemu-x86_64 -cpu {cpu},check=off")),
                )
            }
            Machine::I686 => {
                tools::require_target(sh, I686)?;
                tools::QEMU_I686.require()?;
                tools::I686_LINKER.require()?;
                environment.push((setting(I686, "LINKER"), tools::I686_LINKER.program.into()));
                ("cargo", I686, Some("qemu-i386 -L /usr/i686-linux-gnu".to_owned()))
            }
            Machine::Arm if tools::cross_works() => ("cross", ARM, None),
            Machine::Arm => {
                tools::require_target(sh, ARM)?;
                tools::QEMU_ARM.require()?;
                tools::ARM_LINKER.require()?;
                environment.push((setting(ARM, "LINKER"), tools::ARM_LINKER.program.into()));
                (
                    "cargo",
                    ARM,
                    Some("qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu".to_owned()),
                )
            }
            Machine::Node => {
                tools::require_target(sh, WASM)?;
                tools::require_wasm_runner(sh)?;
                tools::NODE.require()?;
                ("cargo", WASM, Some("wasm-bindgen-test-runner".to_owned()))
            }
        };
        environment.extend(runner.map(|runner| (setting(triple, "RUNNER"), runner)));
        Ok(cmd!(
            sh,
            "{program} test --locked --profile suite --package {package} --target {triple}"
        )
        .envs(environment)
        .quiet())
    }

    fn output(&self, sh: &Shell, package: &str, arguments: &[&str]) -> Result<String> {
        // Only the host's default build is worth the full optimiser's time.
        let level = arguments.contains(&"deterministic").then_some(QUICK_BUILD);
        // qemu reads a whole register for a masked load, and faults where a real CPU does not.
        let skipped = matches!(self.machine, Machine::X86(_)).then_some("--skip=guard_pages");
        let mut command = self.cargo_test(sh, package)?;
        if self.machine == Machine::Node && arguments == ["--doc"] {
            let script = tools::root().join("xtask/run-doc-example.mjs");
            command = command.env(setting(WASM, "RUNNER"), format!("node {}", script.display()));
        }
        let output = command
            .args(arguments)
            .envs(level)
            .args(["--", "--nocapture"])
            .args(skipped)
            .ignore_status()
            .output()?;
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        ensure!(output.status.success(), "the tests failed\n{stdout}\n{stderr}");
        Ok(stdout.into_owned())
    }

    /// The back end, the number of tests, and the digest of the deterministic results.
    fn test(&self, sh: &Shell) -> Result<(String, usize, Option<String>)> {
        let suite = self.output(sh, SUITE, &["--test", "suite"])?;
        let (backend, mut passed) = (after(&suite, "back end: ")?, count_passed(&suite)?);
        ensure!(
            self.backend.is_none_or(|wanted| wanted == backend),
            "it ran on {backend}, not {:?}",
            self.backend
        );
        ensure!(passed >= FEWEST_TESTS, "only {passed} tests ran");
        // These kernels' doc examples cannot run on the host.
        let kernel = match backend {
            "neon" => Some("slerp-neon"),
            "simd128" | "relaxed-simd" => Some("slerp-wasm"),
            _ => None,
        };
        if let Some(kernel) = kernel {
            let examples = count_passed(&self.output(sh, kernel, &["--doc"])?)?;
            ensure!(examples > 0, "{kernel}'s example did not run");
            passed += examples;
        }
        if self.machine == Machine::Valgrind {
            // It is there for memory errors, and would take minutes over a million results.
            return Ok((backend.into(), passed, None));
        }
        // All targets give the same bits, so one run of the whole suite covers their accuracy.
        let scope = if self.machine == Machine::Host {
            &["--tests"][..]
        } else {
            &["--test", "determinism"]
        };
        let deterministic =
            self.output(sh, SUITE, &[&["--features", "deterministic"], scope].concat())?;
        passed += count_passed(&deterministic)?;
        Ok((backend.into(), passed, Some(after(&deterministic, "digest: ")?.into())))
    }
}

fn setting(triple: &str, key: &str) -> String {
    format!("CARGO_TARGET_{}_{key}", triple.to_uppercase().replace('-', "_"))
}

/// The word after `label`.
fn after<'a>(output: &'a str, label: &str) -> Result<&'a str> {
    let word = output.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    word.with_context(|| format!("the tests did not print `{label}`\n{output}"))
}

fn count_passed(output: &str) -> Result<usize> {
    let label = "test result: ok. ";
    output
        .match_indices(label)
        .map(|(start, _)| Ok(after(&output[start..], label)?.parse::<usize>()?))
        .sum()
}

pub fn test_all(sh: &Shell, filter: &str) -> Result<()> {
    let (mut failed, mut digests, mut total) = (Vec::new(), BTreeSet::new(), 0);
    println!("{:30}{:14}{:>5}  deterministic digest", "target", "back end", "tests");
    for target in TARGETS.iter().filter(|target| target.name.contains(filter)) {
        match target.test(sh) {
            Ok((backend, passed, digest)) => {
                println!(
                    "{:30}{backend:14}{passed:5}  {}",
                    target.name,
                    digest.as_deref().unwrap_or("-")
                );
                if target.machine == Machine::Host && backend != "avx512" {
                    println!(
                        "{:30}NOT RUN: this CPU lacks it, and qemu cannot emulate it",
                        "x86 AVX-512"
                    );
                }
                digests.extend(digest);
                total += passed;
            }
            Err(error) => {
                println!("{:30}FAILED: {error:#}", target.name);
                failed.push(target.name);
            }
        }
    }
    if !failed.is_empty() {
        bail!("these targets did not pass: {}", failed.join("; "));
    }
    ensure!(total > 0, "no target's name contains `{filter}`");
    ensure!(digests.len() <= 1, "the `deterministic` feature gave different results");
    println!("{total} passed, 0 failed");
    Ok(())
}

/// Prints the error metrics of every back end of the host, or of every distinct build.
pub fn survey(sh: &Shell, samples: u32, all_targets: bool) -> Result<()> {
    for target in TARGETS
        .iter()
        .filter(|target| target.machine == Machine::Host || (all_targets && target.has_own_build()))
    {
        println!("== {} ==", target.name);
        let arguments = ["--test", "suite", "--", "survey", "--include-ignored", "--nocapture"];
        target
            .cargo_test(sh, SUITE)?
            .args(arguments)
            .env("SLERP_SAMPLES", samples.to_string())
            .run()?;
    }
    Ok(())
}

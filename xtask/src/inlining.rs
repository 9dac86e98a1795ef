//! The check that no AVX intrinsic has become a call, and no blend a masked store.
//!
//! Generic code has no `#[target_feature]` of its own. If a function or a closure that a job reaches
//! is not inlined, the intrinsics in it are called instead, and the job is right but far slower.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use xshell::{Shell, cmd};

const X86: &str = "x86_64-unknown-linux-gnu";
const SAMPLING: &str = "avx2::run::<slerp_anim::animation::sample::Sample>";

/// Reads the assembly of the determinism test, which runs every job in both precisions.
pub fn check(sh: &Shell) -> Result<()> {
    tools::OBJDUMP.require()?;
    tools::require_target(sh, X86)?;
    for (level, assertions) in [("1", "true"), ("s", "false"), ("3", "false")] {
        let log = cmd!(sh, "cargo test --no-run --color never --locked --profile suite --package slerp-conformance --test determinism --target {X86}")
            .env("CARGO_PROFILE_SUITE_OPT_LEVEL", level)
            .env("CARGO_PROFILE_SUITE_DEBUG_ASSERTIONS", assertions)
            .env("RUSTFLAGS", "")
            .read_stderr()?;
        let suite = log.rsplit('(').next().and_then(|rest| rest.split(')').next());
        let suite = suite.context("cargo named no executable")?;
        let assembly =
            cmd!(sh, "objdump --disassemble --demangle --no-show-raw-insn {suite}").read()?;
        ensure!(assembly.contains("%zmm"), "the test holds no AVX-512 code to check");
        let callers = Vec::from_iter(callers_of_intrinsics(&assembly)).join("\n    ");
        ensure!(
            callers.is_empty(),
            "at opt-level {level}, these call intrinsics, so they need `#[inline(always)]`:\n    {callers}"
        );
        let stores = masked_stores(&assembly, SAMPLING).context("the test samples no pose")?;
        ensure!(
            stores <= 1,
            "at opt-level {level}, sampling a pose has {stores} masked stores, and only its morph weights need one"
        );
        println!(
            "At opt-level {level} with debug-assertions = {assertions}, no intrinsic is a call, and no blend a masked store."
        );
    }
    Ok(())
}

/// Each function's heading and body.
fn functions(assembly: &str) -> impl Iterator<Item = (&str, &str)> {
    assembly.split("\n\n").filter_map(|function| function.split_once(">:\n"))
}

/// Up to AMD's Zen 3, these make a pose take twice as long to sample.
fn masked_stores(assembly: &str, function: &str) -> Option<usize> {
    let (_, body) = functions(assembly).find(|(name, _)| name.ends_with(function))?;
    Some(body.lines().filter(|line| line.contains("vmaskmovps %")).count())
}

fn callers_of_intrinsics(assembly: &str) -> BTreeSet<&str> {
    // The test tools are not optimised, but they call only integer intrinsics.
    let is_intrinsic = |line: &str| {
        line.split_once("::_mm")
            .is_some_and(|(_, name)| name.contains("_ps") || name.contains("_pd"))
    };
    functions(assembly)
        .filter(|(name, body)| is_intrinsic(name) || body.lines().any(is_intrinsic))
        .filter_map(|(name, _)| Some(name.split_once(" <")?.1))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_called_intrinsic_names_its_caller() {
        let assembly = "0010 <slerp::good>:\n 10: vmulps %zmm0,%zmm0,%zmm0\n\n\
            0020 <slerp::bad>:\n 20: call 30 <core::core_arch::x86::avx512f::_mm512_mul_ps>\n";
        assert_eq!(Vec::from_iter(super::callers_of_intrinsics(assembly)), ["slerp::bad"]);
    }
}

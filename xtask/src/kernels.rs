//! Our WebAssembly and NEON kernels beside the article's.

use crate::tools::{self, ARM, RELAXED_SIMD, SIMD128};
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub fn compare(sh: &Shell) -> Result<()> {
    tools::NODE.require()?;
    for (variant, features) in [("relaxed SIMD", RELAXED_SIMD), ("simd128", SIMD128)] {
        let module =
            tools::build_wasm(sh, "slerp-probes", features, &["--cfg", "probe=\"loops\""])?;
        println!("{variant}: {}", cmd!(sh, "node benches/probes/time.mjs {module}").read()?);
    }

    tools::require_target(sh, ARM)?;
    tools::ARM_LINKER.require()?;
    tools::LLVM_MCA.require()?;
    for probe in ["article", "kernel"] {
        let code = neon_instructions(sh, probe)?;
        println!("NEON {probe}: {} instructions", code.len());
        for cpu in ["cortex-a55", "cortex-a72", "neoverse-n1", "neoverse-v2", "apple-m1"] {
            let (mca, input) = (tools::LLVM_MCA.program, code.join("\n"));
            let cycles = |iterations: &str| -> Result<f64> {
                let report =
                    cmd!(sh, "{mca} -mtriple=aarch64 -mcpu={cpu} -iterations={iterations}")
                        .stdin(&input)
                        .read()?;
                let line = report.lines().find_map(|line| line.strip_prefix("Total Cycles:"));
                Ok(line.context("llvm-mca gave no cycle count")?.trim().parse()?)
            };
            println!(
                "    {cpu:12} {:3} cycles once, {:5.1} fed back",
                cycles("1")?,
                cycles("100")? / 100.0
            );
        }
    }
    Ok(())
}

/// A probe's AArch64 instructions, without the return.
fn neon_instructions(sh: &Shell, probe: &str) -> Result<Vec<String>> {
    let folder = sh.create_temp_dir()?;
    let (file, cfg) = (folder.path().join("probe.s"), format!("probe=\"{probe}\""));
    let linker = tools::ARM_LINKER.program;
    cmd!(sh, "cargo rustc --quiet --package slerp-probes --profile web --target {ARM} -- -Clinker={linker} --cfg {cfg} --emit asm={file}")
        .quiet()
        .run()?;
    let assembly = sh.read_file(file)?;
    let body = assembly
        .split_once(&format!("\n{probe}:\n"))
        .context("the probe is not in the assembly")?
        .1;
    let lines = body.lines().map(str::trim).take_while(|&line| line != "ret");
    Ok(lines.filter(|line| !line.starts_with('.')).map(String::from).collect())
}

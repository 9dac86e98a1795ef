//! The size budgets.

use crate::tools::{self, RELAXED_SIMD, SIMD128};
use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The npm imports that have no budget.
const OTHER_IMPORTS: [&str; 9] =
    ["slerpFlat", "damp", "WasmBuffer", "nlerp", "squad", "vectorSlerp", "blend", "Clip", "Crowd"];

/// The size of the article's kernel, which is the budget for `slerp_clamped`.
const ARTICLE: usize = 417;

struct Budget {
    probe: &'static str,
    /// With relaxed SIMD, and with simd128 alone.
    bytes: [usize; 2],
    /// Whether it must have no branch, call or data segment.
    straight: bool,
}

const BUDGETS: [Budget; 3] = [
    Budget { probe: "kernel", bytes: [256, 260], straight: true },
    Budget { probe: "slerp_clamped", bytes: [ARTICLE; 2], straight: true },
    Budget { probe: "slerp", bytes: [1280; 2], straight: false },
];

/// What a module holds.
#[derive(Debug, Default, PartialEq)]
struct Contents {
    /// The bytes of all function bodies and data segments.
    bytes: usize,
    branches: usize,
    calls: usize,
    segments: usize,
}

impl Contents {
    /// Reads the output of `wasm-objdump --details --disassemble`.
    fn parse(dump: &str) -> Result<Self> {
        let mut contents = Self::default();
        for line in dump.lines() {
            if let Some((_, instruction)) = line.split_once(" | ") {
                match instruction.split_whitespace().next().unwrap_or_default() {
                    "br" | "br_if" | "br_table" | "if" | "loop" => contents.branches += 1,
                    name if name.contains("call") => contents.calls += 1,
                    _ => {}
                }
            } else if let Some((item, size)) =
                line.strip_prefix(" - ").and_then(|line| line.split_once(" size="))
            {
                contents.segments += usize::from(item.starts_with("segment"));
                contents.bytes += size
                    .split(' ')
                    .next()
                    .unwrap_or_default()
                    .parse::<usize>()
                    .context("a size")?;
            }
        }
        ensure!(contents.bytes > 0, "wasm-objdump shows no code");
        Ok(contents)
    }

    fn measure(sh: &Shell, probe: &str, features: &str) -> Result<Self> {
        let module = tools::build_wasm(
            sh,
            "slerp-probes",
            features,
            &["--cfg", &format!("probe=\"{probe}\"")],
        )?;
        Self::parse(&cmd!(sh, "wasm-objdump --details --disassemble {module}").read()?)
    }

    fn fits(&self, budget: &Budget, variant: usize) -> bool {
        self.bytes <= budget.bytes[variant]
            && !(budget.straight && self.branches + self.calls + self.segments > 0)
    }
}

pub fn check(sh: &Shell) -> Result<()> {
    tools::WASM_OBJDUMP.require()?;
    let article = Contents::measure(sh, "article", RELAXED_SIMD)?.bytes;
    ensure!(
        article == ARTICLE,
        "the article's kernel measures {article} bytes, not its published {ARTICLE}"
    );
    println!(
        "{:36}bytes  budget  branches  calls  data\n{:36}{article:5}",
        "", "the article's kernel, relaxed SIMD"
    );
    let mut all_fit = true;
    let mut row = |name: String, bytes: usize, budget: usize, details: String, fits: bool| {
        println!("{name:36}{bytes:5}{budget:8}{details:23}  {}", if fits { "ok" } else { "OVER" });
        all_fit &= fits;
    };
    let variants = [("relaxed SIMD", RELAXED_SIMD), ("simd128", SIMD128)];
    for (variant, (name, features)) in variants.into_iter().enumerate() {
        for budget in &BUDGETS {
            let contents = Contents::measure(sh, budget.probe, features)?;
            let details =
                format!("{:10}{:7}{:6}", contents.branches, contents.calls, contents.segments);
            row(
                format!("{}, {name}", budget.probe),
                contents.bytes,
                budget.bytes[variant],
                details,
                contents.fits(budget, variant),
            );
        }
    }
    crate::npm::build(sh)?;
    for (import, budget) in [("slerp", 1000), ("slerpBatch", 5000)] {
        let bytes = crate::npm::gzipped_size(sh, import)?;
        row(
            format!("npm {import}, minified, gzipped"),
            bytes,
            budget,
            String::new(),
            bytes <= budget,
        );
    }
    for import in OTHER_IMPORTS {
        println!(
            "npm {import}, minified, gzipped: {} bytes",
            crate::npm::gzipped_size(sh, import)?
        );
    }
    ensure!(all_fit, "something is over its budget");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits_as_kernel(sizes: &str, instruction: &str) -> bool {
        let dump = format!(
            "Code[1]:\n{sizes}\n\nCode Disassembly:\n\n000040 func[0] <kernel>:\n 000041: 20 00   | {instruction}\n"
        );
        Contents::parse(&dump).unwrap().fits(&BUDGETS[0], 0)
    }

    #[test]
    fn the_check_fails_on_a_byte_a_branch_a_call_or_data() {
        let full = " - func[0] size=256 <kernel>";
        assert!(fits_as_kernel(full, "local.get 0"));
        assert!(!fits_as_kernel(" - func[0] size=257 <kernel>", "local.get 0"));
        assert!(!fits_as_kernel(
            " - func[0] size=200 <kernel>\n - func[1] size=57 <helper>",
            "local.get 0"
        ));
        assert!(!fits_as_kernel(
            " - func[0] size=9 <kernel>\n - segment[0] <.rodata> memory=0 size=4 - init i32=0",
            "nop"
        ));
        for instruction in ["  br_if 0", "if v128", "call 1 <helper>", "call_indirect 0 (type 0)"] {
            assert!(!fits_as_kernel(full, instruction), "{instruction}");
        }
        assert!(Contents::parse("").is_err());
    }
}

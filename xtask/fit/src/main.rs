//! Derives the shipped coefficients from nothing. Run it as `cargo xtask fit`.

mod forms;
mod minimax;
mod rational;

use anyhow::{Result, ensure};
use clap::Parser;
use forms::Form;
use slerp_core::coefficients::{ARC_OVER_SINE_F32, ARC_OVER_SINE_F64, Rational, factors};
use std::f64::consts::FRAC_PI_2;

/// How much worse than the derived coefficients the shipped ones may be, for rounding.
const SLACK: f64 = 1.02;

/// Derives the shipped coefficients by minimax, and prints them as Rust.
#[derive(Parser)]
#[command(name = "cargo xtask fit", bin_name = "cargo xtask fit")]
struct Options {
    /// Fail if the shipped coefficients are measurably worse than the derived ones.
    #[arg(long)]
    check: bool,
    /// Also fit the other forms of the weights, for comparison.
    #[arg(long)]
    forms: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    known_sine()?;
    let errors = [
        ("factors", kernel()?),
        ("ARC_OVER_SINE_F32", arc_over_sine("ARC_OVER_SINE_F32", &ARC_OVER_SINE_F32)),
        ("ARC_OVER_SINE_F64", arc_over_sine("ARC_OVER_SINE_F64", &ARC_OVER_SINE_F64)),
    ];
    if options.forms {
        println!("\n| Form | Coefficients | Worst error |\n| --- | --- | --- |");
        for form in forms::ALTERNATIVES.iter().chain([&forms::SHIPPED]) {
            println!(
                "| {} | {} | {:.1e}° |",
                form.name,
                form.start.len(),
                form.worst(&form.fit()?).0
            );
        }
    }
    if options.check {
        errors.into_iter().try_for_each(|(name, errors)| compare(name, errors))?;
        println!("\nThe shipped coefficients are as good as the derived ones.");
    }
    Ok(())
}

fn compare(name: &str, [shipped, derived]: [f64; 2]) -> Result<()> {
    ensure!(
        shipped <= derived * SLACK,
        "the shipped `{name}` has an error of {shipped:.3e}, but {derived:.3e} is possible"
    );
    Ok(())
}

/// Checks the solver against a published answer: the best odd quintic for the sine on ±π/2.
fn known_sine() -> Result<()> {
    let residuals = |c: &[f64]| {
        let points = (1..=8000).map(|index| FRAC_PI_2 * f64::from(index) / 8000.0);
        points.map(|x| x * (c[0] + x * x * (c[1] + x * x * c[2])) - x.sin()).collect()
    };
    let (found, error) = minimax::solve(&residuals, &[0.0; 3])?;
    println!("Quintic sine: {found:.8?}, error {error:.2e}");
    let published = [0.99969677, -0.16567308, 0.00751438];
    let agrees =
        found.iter().zip(published).all(|(found, published)| (found - published).abs() < 1e-8);
    ensure!(
        agrees && (error - 6.77e-5).abs() < 1e-7,
        "the solver does not reproduce {published:?}"
    );
    Ok(())
}

/// The shipped kernel's coefficients, in the order of [`forms::SHIPPED`].
fn shipped_factors() -> [f64; 7] {
    let (base, y, yu) = (factors::BASE, factors::Y, factors::YU);
    [y[0], yu[0], y[1], yu[1], base[3], y[3], yu[3]].map(f64::from)
}

/// Prints the kernel's coefficients, and returns the shipped and the derived error.
fn kernel() -> Result<[f64; 2]> {
    let form: &Form = &forms::SHIPPED;
    let as_f32 =
        |values: &[f64]| values.iter().map(|&value| f64::from(value as f32)).collect::<Vec<_>>();
    let derived = as_f32(&form.fit()?);
    let c: Vec<f32> = derived.iter().map(|&value| value as f32).collect();
    println!("\npub const BASE: [f32; 4] = {:?};", [1.0, 1.0, -0.0, c[4]]);
    println!("pub const Y: [f32; 4] = {:?};", [c[0], c[2], -0.0, c[5]]);
    println!("pub const YU: [f32; 4] = {:?};", [c[1], c[3], 1.0, c[6]]);
    Ok([("shipped", as_f32(&shipped_factors())), ("derived", derived)].map(|(name, values)| {
        let (error, [degrees, t]) = form.worst(&values);
        println!("// {name}: {error:.3e}° on inputs {degrees:.1}° apart at t = {t:.3}");
        error
    }))
}

/// Prints a rational function of the same shape as `shipped`, and returns both errors.
fn arc_over_sine<const N: usize, const D: usize>(name: &str, shipped: &Rational<N, D>) -> [f64; 2] {
    let derived = rational::fit::<N, D>();
    println!("\npub const {name}: Rational<{N}, {D}> = {derived:?};");
    [("shipped", shipped), ("derived", &derived)].map(|(name, rational)| {
        let (error, cosine) = rational::worst(rational);
        println!("// {name}: {error:.3e} relative at cos Ω = {cosine:.3}");
        error
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_notices_a_slip_in_the_fifth_decimal() {
        let good = forms::SHIPPED.worst(&shipped_factors()).0;
        for index in 0..7 {
            let mut slipped = shipped_factors();
            slipped[index] += 1e-5;
            assert!(
                compare("factors", [forms::SHIPPED.worst(&slipped).0, good]).is_err(),
                "coefficient {index}"
            );
        }
    }
}

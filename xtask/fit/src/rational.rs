//! `Ω / sin Ω` as a rational function of `cos Ω`.
//!
//! The `f64` fit's error is below what `f64` can resolve, so this works in double-double, and
//! interpolates at Chebyshev nodes, which is close to minimax and needs only one linear solve.

use slerp_core::coefficients::Rational;
use std::f64::consts::PI;
use twofloat::TwoFloat;

/// The series `Σ (1 − cos Ω)ⁿ·n! / (2n + 1)!!`, whose terms at least halve.
fn exact(cosine: f64) -> TwoFloat {
    let (y, mut term, mut sum) =
        (TwoFloat::from(1.0) - cosine, TwoFloat::from(1.0), TwoFloat::from(0.0));
    for n in 1..120 {
        sum += term;
        term = term * y * f64::from(n) / f64::from(2 * n + 1);
    }
    sum
}

/// Long division in two digits.
fn divide(a: TwoFloat, b: TwoFloat) -> TwoFloat {
    let first = a.hi() / b.hi();
    (a - b * first) / b.hi() + first
}

/// The function with `N` coefficients over `D`, the denominator's first being 1.
pub fn fit<const N: usize, const D: usize>() -> Rational<N, D> {
    let unknowns = N + D - 1;
    let equation = |node: usize| {
        let x = (1.0 - (PI * (node as f64 + 0.5) / unknowns as f64).cos()) / 2.0;
        let powers = || std::iter::successors(Some(TwoFloat::from(1.0)), |&power| Some(power * x));
        let denominator = powers().take(D).skip(1).map(|power| -power * exact(x));
        powers().take(N).chain(denominator).chain([exact(x)]).collect::<Vec<_>>()
    };
    let mut rows: Vec<_> = (0..unknowns).map(equation).collect();
    // Gauss-Jordan elimination with partial pivoting.
    for column in 0..unknowns {
        rows[column..].sort_by(|a, b| b[column].hi().abs().total_cmp(&a[column].hi().abs()));
        let pivot: Vec<_> =
            rows[column].iter().map(|&value| divide(value, rows[column][column])).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(value, &pivot)| *value -= factor * pivot);
        }
        rows[column] = pivot;
    }
    Rational {
        numerator: std::array::from_fn(|index| rows[index][unknowns].hi()),
        denominator: std::array::from_fn(|index| {
            if index == 0 { 1.0 } else { rows[N + index - 1][unknowns].hi() }
        }),
    }
}

/// The worst relative error, and the cosine that gives it.
pub fn worst<const N: usize, const D: usize>(rational: &Rational<N, D>) -> (f64, f64) {
    let error = |x: f64| {
        let horner = |coefficients: &[f64]| {
            coefficients.iter().rev().fold(TwoFloat::from(0.0), |sum, &next| sum * x + next)
        };
        let wanted = exact(x) * horner(&rational.denominator);
        (((horner(&rational.numerator) - wanted).hi() / wanted.hi()).abs(), x)
    };
    (0..=1000)
        .map(|index| error(f64::from(index) / 1000.0))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default()
}

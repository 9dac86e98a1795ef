//! A solver for the coefficients that minimise the largest of many smooth residuals.

use anyhow::{Context, Result};
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use nalgebra::{DMatrix, DVector};

/// The errors at every sample point, given the coefficients.
pub type Residuals<'a> = &'a dyn Fn(&[f64]) -> Vec<f64>;

/// The best coefficients and their largest residual.
///
/// Damped least squares gets near from a rough start. Each later step linearises the residuals and
/// solves that minimax problem exactly, as a linear programme (Osborne and Watson's method).
pub fn solve(residuals: Residuals<'_>, start: &[f64]) -> Result<(Vec<f64>, f64)> {
    let at = |point: &DVector<f64>| DVector::from_vec(residuals(point.as_slice()));
    let jacobian = |point: &DVector<f64>| {
        let slope = |index| {
            let nudge =
                DVector::from_fn(point.len(), |row, _| if row == index { 1e-5 } else { 0.0 });
            (at(&(point + &nudge)) - at(&(point - &nudge))) / 2e-5
        };
        DMatrix::from_columns(&(0..point.len()).map(slope).collect::<Vec<_>>())
    };

    let (mut point, mut damping) = (DVector::from_column_slice(start), 1.0);
    for _ in 0..300 {
        let (residual, slopes) = (at(&point), jacobian(&point));
        let normal = slopes.tr_mul(&slopes) + DMatrix::identity(point.len(), point.len()) * damping;
        let step = normal.lu().solve(&-slopes.tr_mul(&residual)).context("a singular fit")?;
        if step.amax() < 1e-7 {
            break;
        }
        if at(&(&point + &step)).norm() < residual.norm() {
            (point, damping) = (point + step, damping / 5.0);
        } else {
            damping *= 4.0;
        }
    }

    for _ in 0..12 {
        let (residual, (q, r)) = (at(&point), jacobian(&point).qr().unpack());
        // The programme only stays well scaled in an orthonormal basis, with residuals near 1.
        let (worst, spread) = (residual.amax(), (q.nrows() as f64).sqrt());
        let step = linear_minimax(&(q * spread), &(residual / worst))? * (worst * spread);
        let step = r.solve_upper_triangular(&step).context("a singular fit")?;
        let mut candidates = (0..10).map(|halvings| &point + &step * 0.5_f64.powi(halvings));
        match candidates.find(|candidate| at(candidate).amax() < worst * (1.0 - 1e-7)) {
            Some(better) => point = better,
            None => break,
        }
    }
    Ok((point.as_slice().to_vec(), at(&point).amax()))
}

/// The `x` that minimises the largest entry of `|slopes·x + offsets|`. Few rows decide that, so
/// they are added one at a time, worst first.
fn linear_minimax(slopes: &DMatrix<f64>, offsets: &DVector<f64>) -> Result<DVector<f64>> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let unknowns: Vec<_> =
        (0..slopes.ncols()).map(|_| problem.add_var(0.0, (-10.0, 10.0))).collect();
    let bound = problem.add_var(1.0, (0.0, f64::INFINITY));
    let (mut x, mut level) = (DVector::zeros(unknowns.len()), 0.0);
    loop {
        let errors = slopes * &x + offsets;
        let row = errors.iamax();
        if errors[row].abs() <= level + 1e-6 {
            return Ok(x);
        }
        let sign = errors[row].signum();
        let terms = unknowns
            .iter()
            .enumerate()
            .map(|(column, &unknown)| (unknown, sign * slopes[(row, column)]));
        problem.add_constraint(
            terms.chain([(bound, -1.0)]),
            ComparisonOp::Le,
            -sign * offsets[row],
        );
        let outcome = problem.solve()?;
        let solution = outcome.solution().context("the linear programme was interrupted")?;
        (x, level) = (
            DVector::from_fn(unknowns.len(), |index, _| solution[unknowns[index]]),
            solution[bound],
        );
    }
}

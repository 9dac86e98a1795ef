//! Jacobi's method for symmetric 4 × 4 matrices.

use crate::Quat;
use std::array::from_fn;

/// The eigenvalues, greatest first, each with its unit eigenvector.
pub fn decompose(mut matrix: [Quat; 4]) -> [(f64, Quat); 4] {
    let mut vectors: [Quat; 4] = from_fn(|row| from_fn(|column| f64::from(row == column)));
    let planes = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    for (p, q) in planes.into_iter().cycle().take(10 * planes.len()) {
        if matrix[p][q] == 0.0 {
            continue;
        }
        let (sin, cos) =
            (0.5 * (2.0 * matrix[p][q] / (matrix[q][q] - matrix[p][p])).atan()).sin_cos();
        let turn = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
        for row in &mut matrix {
            (row[p], row[q]) = turn(row[p], row[q]);
        }
        for rows in [&mut matrix, &mut vectors] {
            let turned: [_; 4] = from_fn(|column| turn(rows[p][column], rows[q][column]));
            (rows[p], rows[q]) = (turned.map(|pair| pair.0), turned.map(|pair| pair.1));
        }
    }
    let mut pairs = from_fn(|index| (matrix[index][index], vectors[index]));
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    pairs
}

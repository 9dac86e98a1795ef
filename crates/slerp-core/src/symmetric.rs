//! The symmetric 4 × 4 matrices whose principal eigenvector is an average of rotations.

use crate::{Lanes, Quats};
use core::array::from_fn;

/// Enough to separate eigenvalues that are 1e-7 apart, and too few for rounding to separate equal ones.
const MOST_SQUARINGS: usize = 29;

type Row = [f64; 4];

#[inline(always)]
fn dot(a: Row, b: Row) -> f64 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// One matrix, which starts as all zeros.
#[derive(Clone, Copy, Default)]
pub struct Symmetric([Row; 4]);

impl Symmetric {
    /// Asks only for the entries whose row is at most their column.
    #[inline(always)]
    pub fn from_entries(entry: impl Fn(usize, usize) -> f64) -> Self {
        let [xy, xz, xw] = [entry(0, 1), entry(0, 2), entry(0, 3)];
        let [yz, yw, zw] = [entry(1, 2), entry(1, 3), entry(2, 3)];
        Self([
            [entry(0, 0), xy, xz, xw],
            [xy, entry(1, 1), yz, yw],
            [xz, yz, entry(2, 2), zw],
            [xw, yw, zw, entry(3, 3)],
        ])
    }

    /// `self + a·bᵀ + b·aᵀ`.
    #[inline]
    pub fn plus_products(self, a: Row, b: Row) -> Self {
        Self::from_entries(|row, column| {
            self.0[row][column] + (a[row] * b[column] + b[row] * a[column])
        })
    }

    #[inline(always)]
    fn times(self, vector: Row) -> Row {
        from_fn(|row| dot(self.0[row], vector))
    }

    /// The sum of the diagonal.
    #[inline(always)]
    pub fn trace(self) -> f64 {
        (self.0[0][0] + self.0[1][1]) + (self.0[2][2] + self.0[3][3])
    }

    /// The unit eigenvector with the greatest eigenvalue, on the side of `side`. Where several share
    /// that eigenvalue, the matrix alone decides which it is. The trace must be positive.
    pub fn principal_eigenvector<Q: Quats<Real = f64>>(self, side: Q) -> Q {
        // With a positive trace, this shift makes the greatest eigenvalue the greatest in size too.
        let size = Q::Lanes::splat(self.0.iter().map(|&row| dot(row, row)).sum()).sqrt().first();
        let shift = |row, column| if row == column { size / 3.0 } else { 0.0 };
        let mut power = Self::from_entries(|row, column| self.0[row][column] + shift(row, column));

        // Squaring again and again leaves only that eigenvector, and a square's trace shows when.
        for squarings in 0..MOST_SQUARINGS {
            let scale = 1.0 / (power.trace() * power.trace());
            power = Self::from_entries(|row, column| dot(power.0[row], power.0[column]) * scale);
            if squarings > 0 && power.trace() > 0.999 {
                break;
            }
        }
        // Some diagonal entry is a quarter of the trace or more, so its row is not rounding alone.
        let long = (1..4).rev().find(|&row| power.0[row][row] > 0.23 * power.trace());
        // Each product shrinks the other eigenvectors' share by a further four million.
        let vector = Q::splat(power.times(power.times(power.0[long.unwrap_or(0)])));
        vector.negate_if_negative(vector.dot(side)).normalize()
    }
}

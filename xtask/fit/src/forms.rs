//! Candidate formulas for slerp's weights, judged by the final angle.

use crate::minimax;
use anyhow::Result;
use std::f64::consts::FRAC_PI_2;

/// A family of weights.
pub struct Form {
    /// The formula, with `y = 1 − cos Ω`, `u = w(1 − w)` and `z = y·u`.
    pub name: &'static str,
    /// Where the fit starts: plain lerp, with any symmetry between factors broken.
    pub start: &'static [f64],
    /// The weight of an end, given the coefficients, that end's share `w` and `y`.
    weight: fn(&[f64], f64, f64) -> f64,
}

/// The form that the library ships.
pub const SHIPPED: Form = Form {
    name: "`w·(1 + ay + bz)(1 + cy + dz) + z·(e + fy + gz)`",
    start: &[-0.5, 0.0, -0.25, 0.0, 0.0, 0.0, 0.0],
    weight: |c, w, y| {
        let z = y * w * (1.0 - w);
        w * (1.0 + c[0] * y + c[1] * z) * (1.0 + c[2] * y + c[3] * z)
            + z * (c[4] + c[5] * y + c[6] * z)
    },
};

/// Other forms of about the same cost.
pub const ALTERNATIVES: [Form; 4] = [
    Form {
        name: "`w + wy·(a + bw + cw² + dy)`",
        start: &[0.0; 4],
        weight: |c, w, y| w + w * y * (c[0] + c[1] * w + c[2] * w * w + c[3] * y),
    },
    Form {
        name: "`w + wy·(a + bw + cw² + y·(d + ew + fw²))`",
        start: &[0.0; 6],
        weight: |c, w, y| {
            w + w * y * (c[0] + c[1] * w + c[2] * w * w + y * (c[3] + c[4] * w + c[5] * w * w))
        },
    },
    Form {
        name: "`w + wy·(a + bu² + cy² + (1 − 2w)(d + ez))`",
        start: &[0.0; 5],
        weight: |c, w, y| {
            let u = w * (1.0 - w);
            w + w
                * y
                * (c[0] + c[1] * u * u + c[2] * y * y + (1.0 - 2.0 * w) * (c[3] + c[4] * u * y))
        },
    },
    Form {
        name: "`w·(1 + ay + by²) + z·(c + dy + ez + fz²)`",
        start: &[0.0; 6],
        weight: |c, w, y| {
            let z = y * w * (1.0 - w);
            w * (1.0 + c[0] * y + c[1] * y * y) + z * (c[2] + c[3] * y + c[4] * z + c[5] * z * z)
        },
    },
];

/// `[Ω, t]` over half of the range of `t`, as the other half mirrors it.
fn grid(steps: u32) -> impl Iterator<Item = [f64; 2]> {
    let fraction = move |index| f64::from(index) / f64::from(steps);
    // The error changes fastest on long arcs, so the angles crowd there.
    let angles = (1..=steps).map(move |index| FRAC_PI_2 * (FRAC_PI_2 * fraction(index)).sin());
    angles.flat_map(move |angle| (1..steps).map(move |index| [angle, fraction(index) / 2.0]))
}

impl Form {
    /// The signed error in degrees of rotation, which is twice the angle between quaternions.
    fn error(&self, coefficients: &[f64], [angle, t]: [f64; 2]) -> f64 {
        let (sin, cos) = angle.sin_cos();
        let [from, to] = [1.0 - t, t].map(|share| (self.weight)(coefficients, share, 1.0 - cos));
        2.0 * ((to * sin).atan2(from + to * cos) - t * angle).to_degrees()
    }

    /// The coefficients with the least worst error.
    pub fn fit(&self) -> Result<Vec<f64>> {
        let residuals =
            |coefficients: &[f64]| grid(64).map(|point| self.error(coefficients, point)).collect();
        Ok(minimax::solve(&residuals, self.start)?.0)
    }

    /// The worst error on a finer grid than the fit's, with its rotation in degrees and its `t`.
    pub fn worst(&self, coefficients: &[f64]) -> (f64, [f64; 2]) {
        let errors = grid(300).map(|[angle, t]| {
            (self.error(coefficients, [angle, t]).abs(), [2.0 * angle.to_degrees(), t])
        });
        errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }
}

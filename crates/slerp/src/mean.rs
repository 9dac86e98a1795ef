//! The average of many rotations.

use crate::Rotation;
use crate::arrays::{convert, normalized};
use crate::batch::OneOrEach;
use crate::checks::debug_check_used;
use crate::native::{Native, OneQuat};
use slerp_core::batch::{Fractions, check_length};
use slerp_core::lengths::near_unit;
use slerp_core::symmetric::Symmetric;
use slerp_core::{Backend, Columns, Job, Quats, Real, Wide, own_frame};

/// How many sums run side by side. It is the same on every CPU, so that they all round alike.
const STRANDS: usize = 8;
/// How many rotations are converted to `f64` at a time.
const TILE: usize = 8 * STRANDS;
/// Squared lengths and total weights from this to its inverse are safe to multiply and to square.
const SAFE: f64 = 1e-100;

/// The average of `rotations`, as SciPy's `Rotation.mean` finds it, in time linear in their count. It
/// is on the side of the first input that has weight.
///
/// `weights` is one number for all, or one for each. An input whose weight is zero or negative is
/// ignored, and if none is left the result is `None`. A NaN or infinite weight gives NaN. See also
/// [bad input](crate#bad-input).
///
/// Use it for noisy measurements of one rotation. To mix poses, use [`blend`](crate::blend), which
/// moves more evenly as the weights change. The inputs' order and signs change nothing but rounding,
/// and all sums are in `f64`. Inputs that are spread evenly round a circle have many equally good
/// averages, of which this is one.
///
/// # Panics
///
/// If the lengths differ.
///
/// ```
/// let readings = [[0.0, 0.0, 0.1, 1.0], [0.0, 0.0, 0.1, -1.0], [0.0, 0.0, 0.0, 1.0_f64]];
/// assert_eq!(slerp::mean(&readings, 1.0), Some([0.0, 0.0, 0.0, 1.0]));
/// assert!(slerp::mean(&readings, &[3.0, 1.0, 0.0]).unwrap()[2] > 0.05);
/// ```
#[must_use]
#[track_caller]
pub fn mean<'a, Q: Rotation>(rotations: &[Q], weights: impl OneOrEach<'a, Q::Scalar>) -> Option<Q> {
    let weights = weights.fractions();
    if let Fractions::Each(weights) = weights {
        check_length("weights", weights.len(), "rotations", rotations.len());
    }
    let weight = |index: usize| match weights {
        Fractions::Shared(weight) => weight.into(),
        Fractions::Each(weights) => weights[index].into(),
    };
    let is_used = |index: usize| weight(index) > 0.0 || weight(index).is_nan();
    debug_check_used("rotations", rotations, is_used);
    let rotations = Q::as_xyzw(rotations);
    let first = (0..rotations.len()).find(|&index| is_used(index))?;

    let sum = |scale| Native.run(SumOfSquares { rotations, weights, scale });
    let mut matrix = sum(1.0);
    if !matrix.trace().is_between(SAFE, 1.0 / SAFE) {
        matrix = sum(1.0 / (0..rotations.len()).map(weight).fold(f64::MIN_POSITIVE, f64::max));
    }
    let side = OneQuat::<f64>::splat(normalized(rotations[first]).0);
    Some(Q::from_xyzw(convert(matrix.principal_eigenvector(side).first())))
}

/// `Σ scale·wᵢ·qᵢ·qᵢᵀ` of the rotations at unit length.
struct SumOfSquares<'a, T> {
    rotations: &'a [[T; 4]],
    weights: Fractions<'a, T>,
    scale: f64,
}

impl<T: Real> Job for SumOfSquares<'_, T> {
    type Real = f64;
    type Output = Symmetric;

    #[inline(always)]
    fn run<V: Wide<Real = f64>>(self) -> Symmetric {
        let Self { rotations, weights, scale } = self;
        // The matrix's four rows, for each register's worth of strands.
        let mut sums = [[Columns::<V>::constant([0.0; 4]); 4]; STRANDS];
        let sums = &mut sums[..STRANDS / V::LANES];
        let (mut quats, mut shares) = ([[0.0; 4]; TILE], [0.0; TILE]);
        for (tile, rotations) in rotations.chunks(TILE).enumerate() {
            widen(T::flatten(rotations), f64::flatten_mut(&mut quats));
            let (used, padding) = shares.split_at_mut(rotations.len());
            padding.fill(0.0);
            match weights {
                Fractions::Shared(weight) => used.fill(weight.into()),
                Fractions::Each(weights) => widen(&weights[tile * TILE..], used),
            }
            let chunks = quats.as_chunks::<STRANDS>().0.iter().zip(shares.as_chunks::<STRANDS>().0);
            for (quats, shares) in chunks.take(rotations.len().div_ceil(STRANDS)) {
                for (block, rows) in sums.iter_mut().enumerate() {
                    let weight =
                        Columns::<V>::load_lanes(&shares[block * V::LANES..]) * V::splat(scale);
                    add_square(rows, Columns::load(&quats[block * V::LANES..]), weight);
                }
            }
        }
        let mut strands = [[[0.0; 4]; STRANDS]; 4];
        for (block, rows) in sums.iter().enumerate() {
            for (row, strands) in rows.iter().zip(&mut strands) {
                row.store(&mut strands[block * V::LANES..]);
            }
        }
        Symmetric::from_entries(|row, column| strands[row].iter().map(|sums| sums[column]).sum())
    }
}

#[inline(always)]
fn widen<T: Real>(values: &[T], wide: &mut [f64]) {
    for (wide, &value) in wide.iter_mut().zip(values) {
        *wide = value.into();
    }
}

#[inline(always)]
fn add_square<V: Wide<Real = f64>>(rows: &mut [Columns<V>; 4], quat: Columns<V>, weight: V) {
    own_frame!(V, {
        let (zero, unused) = (V::constant(0.0), weight.at_most(V::constant(0.0)));
        let mut quat = Columns::select(unused, Columns::constant([0.5; 4]), quat);
        let squared = quat.squared();
        if !V::all(V::both(V::constant(SAFE).less(squared), squared.less(V::constant(1.0 / SAFE))))
        {
            quat = near_unit(quat);
        }
        let [x, y, z, w] =
            quat.scale(V::select(unused, zero, weight) / quat.squared()).components();
        *rows = [
            quat.scale_add(x, rows[0]),
            quat.scale_add(y, rows[1]),
            quat.scale_add(z, rows[2]),
            quat.scale_add(w, rows[3]),
        ];
    })
}

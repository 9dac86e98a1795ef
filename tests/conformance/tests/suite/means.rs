//! `mean`.

use crate::support::*;
use proptest::prelude::*;
use slerp_oracle::{Quat, exact, widen};

/// Rotations, weights, and their mean.
type Case = (&'static [[i32; 4]], &'static [f64], Quat);

/// What SciPy 1.17.1's `Rotation.mean` gave.
const FROM_SCIPY: [Case; 4] = [
    (
        &[[1, 2, 3, 4], [-2, 1, 0, 5], [3, -1, 2, -6]],
        &[1.0, 1.0, 1.0],
        [-0.25502233867939933, 0.24529953621376488, 0.06567003737596927, 0.9329947430177945],
    ),
    (
        &[[1, 2, 3, 4], [-2, 1, 0, 5], [3, -1, 2, -6]],
        &[0.5, 2.0, 0.25],
        [-0.30809848008220886, 0.21468670736388518, 0.05408462513880573, 0.9252349958663912],
    ),
    (
        &[[0, 0, 0, 1], [0, 0, 1, 1], [0, 0, 1, 0], [1, 0, 0, 0], [7, -3, 1, 1]],
        &[4.0, 1.0, 3.0, 2.0, 0.5],
        [-0.03358497729115878, 0.008300009837057198, -0.38701555785219754, -0.9214239616579387],
    ),
    (
        &[[16384, 3, -2, 1], [-16380, 40, 7, -90], [16390, -25, 60, 12]],
        &[1.0, 0.0, 7.0],
        [0.9999938481721885, -0.001311758748407266, 0.0031878936549239348, 0.0006482598314165359],
    ),
];

tests_in_both_precisions! {
    fn mean_agrees_with_scipy<T>() {
        for (rotations, weights, want) in FROM_SCIPY {
            let inputs: Vec<[T; 4]> = rotations.iter().map(|&quat| round(widen(quat))).collect();
            let weights: Vec<_> = weights.iter().map(|&weight| T::of(weight)).collect();
            close("mean", slerp::mean(&inputs, &weights).unwrap(), exact::aligned(want, widen(inputs[0])), bound::<T>(2e-5)).unwrap();
        }
    }

    fn mean_is_the_principal_eigenvector_at_any_scale<T>() {
        check(200, (random(), prop_oneof![0..20_usize, 60..140_usize], magnitude(-40.0..38.0)), |(mut random, count, scale)| {
            let mut input = |_| {
                let length = 10_f64.powf(random.between(-15.0, 15.0));
                (round::<T, 4>(exact::scale(random.unit(), length)), T::of(random.between(-0.3, 1.0) * scale))
            };
            let (rotations, weights): (Vec<_>, Vec<_>) = (0..count).map(&mut input).unzip();
            let wide: (Vec<_>, Vec<_>) = rotations.iter().zip(&weights).map(|(&quat, &weight)| (widen(quat), weight.into())).unzip();
            let same = vec![1.0; count];
            for (got, weights) in [(slerp::mean(&rotations, &weights), &wide.1), (slerp::mean(&rotations, T::of(scale)), &same)] {
                match (got, exact::mean(&wide.0, weights)) {
                    (Some(got), Some((want, gap))) => close("mean", got, want, bound::<T>(2e-5).max(1e-12 / gap))?,
                    (got, want) => prop_assert_eq!(got.is_some(), want.is_some()),
                }
            }
            Ok(())
        });
    }

    fn bad_input_spoils_a_mean_only_if_it_has_weight<T>() {
        let mean = |second, weight| slerp::mean(&[about_z::<T>(40.0), round(second)], &[T::of(1.0), T::of(weight)]).unwrap();
        assert!([mean(IDENTITY, f64::NAN), mean(IDENTITY, f64::INFINITY), mean([0.0, f64::NAN, 0.0, 1.0], 1.0)].into_iter().all(all_nan));
        for ignored in [mean([f64::NAN; 4], 0.0), mean([0.0; 4], -1.0)] {
            close("mean", ignored, about_z(40.0), bound::<T>(2e-5)).unwrap();
        }
    }
}

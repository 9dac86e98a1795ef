//! `blend` and `batch::blend`.

use crate::support::*;
use proptest::prelude::*;
use slerp::batch::{self, Layer};
use slerp_oracle::random::Random;
use slerp_oracle::{exact, widen};

tests_in_both_precisions! {
    fn blend_is_the_principal_eigenvector_at_any_scale<T>() {
        check(1000, (random(), 0..9_usize, magnitude(-35.0..37.0)), |(mut random, count, scale)| {
            let rotations = units::<T>(&mut random, count);
            let weights: Vec<_> = (0..count).map(|_| T::of(random.between(-0.3, 1.0) * scale)).collect();
            let wide: (Vec<_>, Vec<_>) = rotations.iter().zip(&weights).map(|(&quat, &weight)| (widen(quat), weight.into())).unzip();
            match (slerp::blend(&rotations, &weights), exact::blend(&wide.0, &wide.1)) {
                // An eigenvector's rounding grows as the next eigenvalue comes near.
                (Some(got), Some((want, gap))) => close("blend", got, want, bound::<T>(1e-4).max(1e-12 / gap)),
                (got, want) => {
                    prop_assert_eq!(got.is_some(), want.is_some());
                    Ok(())
                }
            }
        });
    }

    fn where_signs_agree_it_is_the_normalised_sum<T>() {
        check(1000, (random(), 2..7_usize), |(mut random, count)| {
            let (centre, spread) = (random.unit(), if count == 2 { 180.0 } else { 89.0 });
            let mut input = |_| {
                let degrees = random.between(0.0, spread);
                let quat = random.turned(centre, degrees);
                (round::<T, 4>(random.either_sign(quat)), T::of(random.between(0.01, 1.0)))
            };
            let (rotations, weights): (Vec<_>, Vec<_>) = (0..count).map(&mut input).unzip();
            let add = |sum, index: usize| exact::mix(sum, 1.0, exact::aligned(widen(rotations[index]), widen(rotations[0])), weights[index].into());
            let error = exact::degrees(widen(slerp::blend(&rotations, &weights).unwrap()), (0..count).fold([0.0; 4], add));
            prop_assert!(error <= bound::<T>(1e-4), "{:e}°", error);
            Ok(())
        });
    }

    fn a_new_heaviest_input_makes_no_jump<T>() {
        for (inputs, weights, want) in [
            ([0.0, 100.0, 200.0], [0.401, 0.399, 0.2], 58.38),
            ([0.0, 100.0, 200.0], [0.399, 0.401, 0.2], 58.97),
            ([0.0, 100.0, -100.0], [0.350001, 0.349999, 0.3], 19.29),
            ([0.0, 100.0, -100.0], [0.349999, 0.350001, 0.3], 19.29),
        ] {
            let got = slerp::blend(&inputs.map(about_z::<T>), &weights.map(T::of)).unwrap();
            assert!(exact::degrees(widen(got), about_z(want)) < 0.006, "{inputs:?} at {weights:?}: {got:?}");
        }
    }

    fn exact_half_turns_and_ties_do_not_depend_on_order_or_sign<T>() {
        let (rest, half_turn) = (round::<T, 4>(IDENTITY), round([0.0, 0.0, 1.0, 0.0]));
        let sets: [(&[_], _); 4] = [
            (&[rest, half_turn], Some(90.0)),
            (&[rest, about_z(90.0), half_turn], Some(90.0)),
            (&[rest, half_turn, round([1.0, 0.0, 0.0, 0.0])], None),
            (&[rest, about_z(120.0), about_z(240.0)], None),
        ];
        for (rotations, want) in sets {
            let (mut rotations, weights) = (rotations.to_vec(), vec![T::of(1.0); rotations.len()]);
            let want = want.map_or(widen(slerp::blend(&rotations, &weights).unwrap()), about_z);
            for _ in 0..6 {
                rotations.rotate_left(1);
                rotations[0] = negated(rotations[0]);
                assert!(exact::degrees(widen(slerp::blend(&rotations, &weights).unwrap()), want) < 1e-4, "{rotations:?}");
            }
        }
    }

    fn poses_along_the_axes_ignore_order_and_length_and_do_not_jump<T>() {
        let (mut random, mut jumps) = (Random::new(1), 0);
        let blend = |rotations: &[[f64; 4]], weights: &[f64]| {
            let (rotations, weights): (Vec<_>, Vec<_>) = rotations.iter().zip(weights).map(|(&quat, &weight)| (round::<T, 4>(quat), T::of(weight))).unzip();
            widen(slerp::blend(&rotations, &weights).unwrap())
        };
        for _ in 0..500 {
            let mut draw = || [(); 4].map(|()| random.below(3) as f64 - 1.0);
            let [a, b, c, d] = [(); 4].map(|()| std::iter::repeat_with(&mut draw).find(|&quat| quat != [0.0; 4]).unwrap());
            for (first, second) in [
                (blend(&[a, b, c, d], &[0.4, 0.3, 0.2, 0.1]), blend(&[a, d, c, b], &[0.4, 0.1, 0.2, 0.3])),
                (blend(&[a, b, c], &[1.0; 3]), blend(&[exact::scale(a, 3.0), b, c], &[1.0; 3])),
                (blend(&[a, b, c], &[0.5, 0.5, 0.0]), blend(&[a, b, c], &[0.5, 0.5, 1e-9])),
            ] {
                assert!(exact::degrees(first, second) < 1e-3, "{:?}", [a, b, c, d]);
            }
            let [before, after] = [[0.350001, 0.349999, 0.3], [0.349999, 0.350001, 0.3]].map(|weights| blend(&[a, b, c], &weights));
            jumps += usize::from(exact::degrees(before, after) > 0.1);
        }
        assert_eq!(jumps, 0);
    }

    fn an_input_without_weight_changes_nothing<T>() {
        check(200, (random(), 1..5_usize), |(mut random, count)| {
            let (rotations, weights) = (units::<T>(&mut random, count), vec![T::of(0.5); count]);
            let want = widen(slerp::blend(&rotations, &weights).unwrap());
            for (extra, weight) in [(random.unit(), 0.0), (random.unit(), -1.0), ([0.0; 4], 0.0), ([f64::NAN; 4], 0.0)] {
                let (rotations, weights) = ([&[round(extra)], &rotations[..]].concat(), [&[T::of(weight)], &weights[..]].concat());
                close("single", slerp::blend(&rotations, &weights).unwrap(), want, bound::<T>(1e-4))?;
                let layers: Vec<_> = rotations.chunks(1).zip(weights).map(|(pose, weight)| Layer::new(pose, weight)).collect();
                let mut out = [rotations[1]];
                prop_assert!(batch::blend(&layers, &mut out));
                close("batch", out[0], want, bound::<T>(1e-4))?;
            }
            Ok(())
        });
    }

    fn order_and_signs_do_not_matter_even_with_equal_weights<T>() {
        check(500, (random(), 2..7_usize, any::<bool>()), |(mut random, count, half_turns)| {
            let half_turn = |[x, y, z]: [f64; 3]| [x, y, z, 0.0];
            let mut inputs: Vec<_> = (0..count)
                .map(|index| (round::<T, 4>(if half_turns { half_turn(random.unit()) } else { random.unit() }), T::of([1.0, 1.0, 0.5][index % 3])))
                .collect();
            let blend = |inputs: &[([T; 4], T)]| {
                let (rotations, weights): (Vec<_>, Vec<_>) = inputs.iter().copied().unzip();
                slerp::blend(&rotations, &weights).unwrap()
            };
            let want = widen(blend(&inputs));
            inputs.rotate_left(random.below(count));
            inputs.reverse();
            close("reordered", blend(&inputs), want, bound::<T>(1e-4))?;
            inputs[0].0 = negated(inputs[0].0);
            prop_assert!(exact::degrees(widen(blend(&inputs)), want) <= bound::<T>(1e-4));
            Ok(())
        });
    }

    fn poses_blend_joint_by_joint<T>() {
        check(200, (random(), 0..=70_usize, 0..4_usize), |(mut random, joints, count)| {
            let poses: Vec<_> = (0..count).map(|_| units::<T>(&mut random, joints)).collect();
            let mut weight = || T::of([0.0, -1.0, 0.5, 0.5, 1.0, random.between(0.0, 2.0)][random.below(6)]);
            let masks: Vec<Vec<_>> = (0..count).map(|_| (0..joints).map(|_| weight()).collect()).collect();
            let layers: Vec<_> = (0..count)
                .map(|index| Layer { pose: &poses[index][..], weight: weight(), joint_weights: (index != 1).then_some(&masks[index][..]) })
                .collect();
            let rest = units::<T>(&mut random, joints);
            let (mut out, mut all_weighted) = (rest.clone(), true);
            let complete = batch::blend(&layers, &mut out);
            for joint in 0..joints {
                let weight = |layer: &Layer<'_, [T; 4]>| T::of(layer.weight.into().max(0.0)) * layer.joint_weights.map_or(T::of(1.0), |mask| mask[joint]);
                let (rotations, weights): (Vec<_>, Vec<_>) = layers.iter().map(|layer| (layer.pose[joint], weight(layer))).unzip();
                if let Some(want) = slerp::blend(&rotations, &weights) {
                    close("joint", out[joint], widen(want), bound::<T>(1e-4))?;
                } else {
                    prop_assert_eq!(out[joint], rest[joint]);
                    all_weighted = false;
                }
            }
            prop_assert_eq!(complete, all_weighted);
            Ok(())
        });
    }
}

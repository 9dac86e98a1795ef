//! `blend` and `batch::blend`.

use crate::support::*;
use proptest::prelude::*;
use slerp::batch::{self, Layer};
use slerp_oracle::{exact, widen};

tests_in_both_precisions! {
    fn blend_is_the_aligned_weighted_sum_at_any_scale<T>() {
        check(1000, (random(), 0..9_usize, magnitude(-35.0..37.0)), |(mut random, count, scale)| {
            let rotations = units::<T>(&mut random, count);
            let weights: Vec<_> = (0..count).map(|_| T::of(random.between(-0.3, 1.0) * scale)).collect();
            let wide: (Vec<_>, Vec<_>) = rotations.iter().zip(&weights).map(|(&quat, &weight)| (widen(quat), weight.into())).unzip();
            match (slerp::blend(&rotations, &weights), exact::blend(&wide.0, &wide.1)) {
                (Some(got), Some(want)) => close("blend", got, want, bound::<T>(1e-4)),
                (got, want) => {
                    prop_assert_eq!(got.map(widen), want);
                    Ok(())
                }
            }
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

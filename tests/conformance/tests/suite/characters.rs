//! Skeletons, animations and skins, against the oracle.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use slerp_anim::{Animation, Channel, Interpolation, Joint, Pose, Property, Skeleton, Skin};
use slerp_oracle::character::{self, Character, Local};
use slerp_oracle::creatures::{crawler, jumble};
use slerp_oracle::{exact, narrow, widen};

/// Checks every joint's transform and morph weights.
pub fn matches(pose: &Pose, want: &[Local], degrees: f64) -> TestCaseResult {
    prop_assert_eq!(pose.len(), want.len());
    for (joint, want) in want.iter().enumerate() {
        let (got, weights) = (pose.local(joint), pose.morph_weights(joint));
        let is_right = exact::degrees(widen(got.rotation), want.rotation) <= degrees
            && (exact::length(widen(got.rotation)) - 1.0).abs() <= 1e-6
            && exact::distance(widen(got.translation), want.translation) <= 3e-6
            && exact::distance(widen(got.scale), want.scale) <= 3e-6
            && weights.len() == want.weights.len()
            && weights
                .iter()
                .zip(&want.weights)
                .all(|(&got, want)| (f64::from(got) - want).abs() <= 3e-6);
        prop_assert!(is_right, "joint {}: {:?} {:?}, not {:?}", joint, got, weights, want);
    }
    Ok(())
}

fn samples_match(character: &Character, times: impl Iterator<Item = f64>) -> TestCaseResult {
    let (skeleton, clips) = character.build();
    let mut pose = skeleton.rest_pose();
    for time in times {
        for (index, clip) in clips.iter().enumerate() {
            clip.sample(time, &mut pose);
            matches(&pose, &character.sample(index, time), 3e-4)?;
        }
    }
    Ok(())
}

/// `count` channels on `times`, which share a search if they are many and have their own if they are few.
fn risers(count: usize, interpolation: Interpolation, times: &[f32]) -> (Animation, Pose) {
    let skeleton =
        Skeleton::new(&vec![Joint { morph_weights: vec![0.0], ..Joint::default() }; count])
            .unwrap();
    let heights = Vec::from_iter((0..times.len()).map(|key| key as f32));
    let positions = Vec::from_iter(heights.iter().flat_map(|&height| [0.0, height, 0.0]));
    let mut channels =
        Vec::from_iter((0..count).map(|joint| {
            Channel::new(joint, Property::Translation, interpolation, times, &positions)
        }));
    channels.push(Channel::new(0, Property::MorphWeight(0), interpolation, times, &heights));
    (Animation::new(&skeleton, "", &channels).unwrap(), skeleton.rest_pose())
}

fn heights((animation, pose): &mut (Animation, Pose), time: f64) -> [f32; 2] {
    animation.sample(time, pose);
    [pose.local(pose.len() - 1).translation[1], pose.morph_weights(0)[0]]
}

tests! {
    fn a_sample_is_the_whole_pose_at_any_time() {
        check(40, (random(), 1..70_usize), |(mut random, joints)| {
            let character = jumble(&mut random, joints);
            let keys = character.clips[0].1.iter().take(2).flat_map(|channel| channel.times.iter().map(|&time| time.into()));
            let others = [(); 6].map(|()| random.between(-0.2, 3.0));
            samples_match(&character, keys.chain(others).chain([f64::NEG_INFINITY, 1e300, f64::INFINITY]))
        });
        for own_times in [false, true] {
            samples_match(&crawler(37, own_times), (0..80).map(|frame| f64::from(frame) / 60.0)).unwrap();
        }
    }

    fn a_frame_gives_the_exact_matrices() {
        check(40, (random(), 1..70_usize, 0.0..2.0, -0.1..1.1_f32), |(mut random, joints, time, weight)| {
            let character = jumble(&mut random, joints);
            let (skeleton, [first, second]) = character.build();
            let (mut pose, mut other) = (skeleton.rest_pose(), skeleton.rest_pose());
            first.sample(time, &mut pose);
            second.sample(time, &mut other);
            pose.crossfade(&other, weight);
            let want = character::crossfade(&character.sample(0, time), &character.sample(1, time), weight.clamp(0.0, 1.0).into());
            matches(&pose, &want, 3e-4)?;

            let (mut model, want) = (vec![[f32::NAN; 16]; joints], character.model_matrices(&want));
            skeleton.model_matrices(&pose, &mut model);
            prop_assert!(character::error(&model, &want) < 1e-5);

            let bound = [(); 9].map(|()| random.below(joints));
            let binds = [(); 9].map(|()| narrow(std::array::from_fn::<_, 16, _>(|_| random.between(-1.0, 1.0))));
            let mut palette = [[[f32::NAN; 4]; 4]; 9];
            Skin::new(&skeleton, &bound, &binds).unwrap().matrices(&model, &mut palette);
            let want = Vec::from_iter(bound.iter().zip(binds).map(|(&joint, bind)| character::multiply(want[joint], widen(bind))));
            prop_assert!(character::error(palette.as_flattened().as_flattened().as_chunks().0, &want) < 2e-5);
            Ok(())
        });
    }

    fn a_step_is_reached_at_every_time_that_rounds_to_its_own() {
        for count in [1, 6] {
            let mut steps = risers(count, Interpolation::Step, &Vec::from_iter((0..=90).map(|frame| frame as f32 / 30.0)));
            for frame in 0..=90_u8 {
                let time = f64::from(frame) / 30.0;
                assert_eq!([heights(&mut steps, time), heights(&mut steps, time - 1e-6)], [frame, frame.max(1) - 1].map(|key| [f32::from(key); 2]));
            }
        }
    }

    fn odd_times_are_sampled_as_a_track_does() {
        for count in [1, 6] {
            // The later key wins at a repeated time, even at an end.
            let mut cuts = risers(count, Interpolation::Linear, &[-1.0, -1.0, 1.0, 1.0, 3.0, 3.0]);
            for (time, height) in [(-1.0, 1.0), (0.0, 1.5), (1.0, 3.0), (2.0, 3.5), (3.0, 5.0), (9.0, 5.0)] {
                assert_eq!(heights(&mut cuts, time), [height; 2], "{count} at {time}");
            }
            assert!(all_nan(heights(&mut cuts, f64::NAN)));
            assert_eq!([cuts.0.duration(), cuts.0.looped(7.0), cuts.0.looped(-0.5), cuts.0.looped(3.0)], [3.0, 1.0, 2.5, 0.0]);
            // Far more keys than hints in one place, and a time that `f32` cannot hold.
            let times = Vec::from_iter((0..200).map(|key| key as f32 / 1024.0).chain([4096.0, 4097.0]));
            let mut clustered = risers(count, Interpolation::Linear, &times);
            assert_eq!(heights(&mut clustered, 150.5 / 1024.0), [150.5; 2]);
            assert_eq!(heights(&mut clustered, 4096.0 + 1.0 / 8192.0), [200.0 + 1.0 / 8192.0; 2]);
        }
    }
}

//! How a player mixes its layers.

use crate::characters::matches;
use crate::support::*;
use proptest::prelude::*;
use slerp_anim::{
    Animation, Blend, Channel, Interpolation, Joint, Layer, Mask, Player, Property, Repeat,
    Skeleton,
};
use slerp_oracle::character::Local;
use slerp_oracle::creatures::jumble;
use slerp_oracle::{Quat, exact, narrow, widen};

/// The joint that these tests turn, which is in a later register on every back end.
const JOINT: usize = 18;

fn skeleton() -> Skeleton {
    Skeleton::new(&vec![Joint::default(); 20]).unwrap()
}

/// A layer that passes through `keys`, one each second.
fn through(keys: &[Quat]) -> Layer {
    let times = Vec::from_iter((0..keys.len()).map(|key| key as f32));
    let values = Vec::from_iter(keys.iter().flat_map(|&key| narrow(key)));
    let channel = Channel::new(JOINT, Property::Rotation, Interpolation::Linear, &times, &values);
    Layer::new(&Animation::new(&skeleton(), "", &[channel]).unwrap()).with_repeat(Repeat::Once)
}

/// Plays `layers` at 16 frames a second, and checks each frame against `want` of its time.
#[track_caller]
fn plays(layers: &[Layer], seconds: u32, want: impl Fn(f64) -> Quat) {
    let skeleton = skeleton();
    let (mut player, mut pose, mut scratch) =
        (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
    layers.iter().for_each(|layer| _ = player.play(layer.clone()));
    for time in (0..=16 * seconds).map(|frame| f64::from(frame) / 16.0) {
        player.sample(&mut pose, &mut scratch);
        let got = widen(pose.local(JOINT).rotation);
        assert!(exact::degrees(got, want(time)) < 2e-3, "at {time}: {got:?}, not {:?}", want(time));
        assert!((exact::length(got) - 1.0).abs() < 1e-6);
        assert!(exact::degrees(widen(pose.local(JOINT - 1).rotation), IDENTITY) < 1e-4);
        player.advance(1.0 / 16.0);
    }
}

/// `base` plus `weight` of how `sample` differs from `reference`.
fn added(
    base: &Local,
    sample: &Local,
    reference: &Local,
    weight: f64,
    in_joint_frame: bool,
) -> Local {
    let undo = exact::conjugate(reference.rotation);
    let part = |change| exact::slerp(IDENTITY, change, weight);
    let plus = |base, sample, reference| {
        exact::mix(base, 1.0, exact::mix(sample, 1.0, reference, -1.0), weight)
    };
    let weight_at = |index: usize| {
        base.weights[index] + weight * (sample.weights[index] - reference.weights[index])
    };
    Local {
        translation: plus(base.translation, sample.translation, reference.translation),
        rotation: match in_joint_frame {
            true => exact::product(base.rotation, part(exact::product(undo, sample.rotation))),
            false => exact::product(part(exact::product(sample.rotation, undo)), base.rotation),
        },
        scale: plus(base.scale, sample.scale, reference.scale),
        weights: (0..base.weights.len()).map(weight_at).collect(),
    }
}

tests! {
    fn layers_mix_override_and_add_under_their_masks() {
        check(60, (random(), 1..40_usize), |(mut random, joints)| {
            let character = jumble(&mut random, joints);
            let (skeleton, clips) = character.build();
            let (mut player, mut pose, mut scratch) = (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
            clips[1].sample(0.5, &mut pose);
            let (reference, rest) = (std::sync::Arc::new(pose.clone()), character.rest());
            let blends = [Blend::Mix, Blend::Override, Blend::Additive(reference.clone()), Blend::AdditiveInJointFrame(reference)];
            let (mut layers, mut masks) = (Vec::new(), Vec::new());
            for _ in 0..random.below(5) {
                let (clip, time, kind) = (random.below(2), random.between(0.0, 1.0), random.below(7).saturating_sub(3));
                let weight = *[0.0, 1.0].get(random.below(6)).unwrap_or(&(random.between(0.0, 1.2) as f32));
                let mut layer = Layer::new(&clips[clip]).with_time(time).with_weight(weight).with_blend(blends[kind].clone());
                let mut mask = Mask::new(&skeleton, |_| 1.0);
                masks.push(None);
                if random.below(2) == 0 {
                    mask = Mask::new(&skeleton, |_| [0.0, 0.25, 1.0][random.below(3)]).inverted();
                    layer = layer.with_mask(&mask);
                    masks[layers.len()] = Some(mask.clone());
                }
                layers.push((kind, if kind == 1 { weight.min(1.0) } else { weight }, mask, character.sample(clip, layer.time())));
                player.play(layer);
            }
            player.sample(&mut pose, &mut scratch);

            let reference = character.sample(1, 0.5);
            let want = |joint: usize| {
                let at_joint = layers.iter().map(|(kind, weight, mask, pose)| (*kind, f64::from(weight * mask.weights()[joint]), &pose[joint]));
                let (mut want, mut total) = (rest[joint].clone(), 0.0);
                for (_, weight, local) in at_joint.clone().filter(|&(kind, weight, _)| kind == 0 && weight > 0.0) {
                    total += weight;
                    want = want.towards(local, weight / total);
                }
                let like = |later: usize, index: usize| layers[later].0 == 1 && masks[later] == masks[index];
                at_joint.enumerate().fold(want.towards(&rest[joint], (1.0 - total).max(0.0)), |want, (index, (kind, weight, local))| match kind {
                    0 => want,
                    1 => {
                        let mask = f64::from(layers[index].2.weights()[joint]);
                        let later = (index + 1..layers.len()).filter(|&later| like(later, index)).map(|later| f64::from(layers[later].1)).sum::<f64>().min(1.0) * mask;
                        if later == 1.0 { want } else { want.towards(local, weight.min(mask - later) / (1.0 - later)) }
                    }
                    _ => added(&want, local, &reference[joint], weight, kind == 3),
                })
            };
            matches(&pose, &Vec::from_iter((0..joints).map(want)), 1e-3)
        });
    }

    fn a_mask_can_take_one_property_and_a_clip_can_be_cut_short() {
        let character = jumble(&mut slerp_oracle::random::Random::new(4), 40);
        let (skeleton, [clip, _]) = character.build();
        let (mut pose, sample) = (skeleton.rest_pose(), character.sample(0, 0.25));
        for kept in [Property::Translation, Property::Rotation, Property::Scale, Property::MorphWeights] {
            let (mut player, mask) = (Player::new(&skeleton), Mask::by_property(&skeleton, |_, property| (property == kept).into()));
            player.play(Layer::new(&clip.clone().with_duration(0.5)).with_time(0.75).with_mask(&mask));
            player.sample(&mut pose, &mut skeleton.rest_pose());
            let mut want = character.rest();
            for (want, sample) in want.iter_mut().zip(&sample) {
                match kept {
                    Property::Translation => want.translation = sample.translation,
                    Property::Rotation => want.rotation = sample.rotation,
                    Property::Scale => want.scale = sample.scale,
                    _ => want.weights.clone_from(&sample.weights),
                }
            }
            matches(&pose, &want, 3e-4).unwrap();
        }
    }

    fn half_of_forty_degrees_is_added_about_the_parents_axis_or_the_joints() {
        let (base, rest) = (through(&[exact::rotation([1.0, 0.0, 0.0], 90_f64.to_radians())]), skeleton().rest_pose());
        let (sin, cos) = (0.122_787_8, 0.696_364_2);
        for (blend, y) in [(Blend::Additive(rest.clone().into()), sin), (Blend::AdditiveInJointFrame(rest.into()), -sin)] {
            plays(&[base.clone(), through(&[about_z(40.0)]).with_weight(0.5).with_blend(blend)], 0, |_| [cos, y, sin, cos]);
        }
    }

    fn a_mix_keeps_its_side_as_its_inputs_pass_half_a_turn() {
        let degrees = [100.0, 260.0, 100.0, -60.0, -220.0, -260.0, -100.0];
        let angle = |time: f64| {
            let key = (time as usize).min(5);
            degrees[key] + (degrees[key + 1] - degrees[key]) * (time - key as f64)
        };
        // Signs change from key to key, as they may in any file.
        let keys = Vec::from_iter(degrees.iter().zip([1.0, -1.0, -1.0].iter().cycle()).map(|(&degrees, &sign)| exact::scale(about_z(degrees), sign)));
        let (spin, still) = (through(&keys), through(&[IDENTITY]));
        let additive = Blend::Additive(skeleton().rest_pose().into());
        let mask = Mask::new(&skeleton(), |_| 0.3);
        for (layers, share) in [
            (vec![still.clone().with_weight(0.7), spin.clone().with_weight(0.3)], 0.3),
            (vec![spin.clone().with_weight(0.3)], 0.3),
            (vec![spin.clone().with_weight(0.5)], 0.5),
            (vec![spin.clone().with_weight(0.75)], 0.75),
            (vec![still, spin.clone().with_mask(&mask).with_blend(Blend::Override)], 0.3),
            (vec![spin.clone().with_weight(0.3).with_blend(additive.clone())], 0.3),
            (vec![spin.with_weight(1.25).with_blend(additive)], 1.25),
        ] {
            plays(&layers, 6, |time| about_z(f64::from(share as f32) * angle(time)));
        }
    }

    fn a_mix_of_any_spin_never_pops_and_agrees_with_its_inputs_when_they_do() {
        check(40, (random(), prop_oneof![Just(0.5), 0.0..1.0_f32], any::<bool>()), |(mut random, weight, fades)| {
            // Whole turns that miss the start by a little or a lot, and then a wobble about it.
            let (axis, miss) = (random.unit(), [0.0, 1.0, 40.0][random.below(3)]);
            let mut keys = Vec::from_iter((0..9).map(|key| random.turned(exact::rotation(axis, f64::from(key) * 120_f64.to_radians()), miss)));
            keys.extend([IDENTITY, random.turned(IDENTITY, 1.0), random.turned(IDENTITY, 1.0), IDENTITY]);
            let skeleton = skeleton();
            let (mut player, mut pose, mut scratch) = (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
            player.play(through(&[IDENTITY]).with_weight(1.0 - weight));
            player.play(through(&keys).with_weight(weight));
            let mut last = None;
            for frame in 0..=12 * 32 {
                if fades && frame % 40 == 0 {
                    let (ids, weight) = (Vec::from_iter(player.layers().map(|(id, _)| id)), [0.0, 0.3, 0.8, 1.0][random.below(4)]);
                    player.fade(ids[0], 1.0 - weight, 1.2);
                    player.fade(ids[1], weight, 1.2);
                }
                player.sample(&mut pose, &mut scratch);
                let got = widen(pose.local(JOINT).rotation);
                let step = last.replace(got).map_or(0.0, |last| exact::degrees(last, got));
                // The input turns by up to 5.6° a frame, and a fade by 7°.
                prop_assert!(step < 18.0 && (exact::length(got) - 1.0).abs() < 1e-6, "{}° in frame {}", step, frame);
                prop_assert!(frame < 9 * 32 || exact::degrees(got, IDENTITY) < 3.0, "frame {}", frame);
                player.advance(1.0 / 32.0);
            }
            Ok(())
        });
    }

    fn a_mix_starts_on_the_short_arc_and_returns_to_it_after_a_cut() {
        plays(&[through(&[about_z(178.0)]), through(&[about_z(-178.0)])], 1, |_| about_z(180.0));
        let looped = through(&[about_z(100.0), about_z(260.0)]).with_repeat(Repeat::Loop);
        plays(&[looped.with_weight(0.5)], 3, |time| about_z(50.0 + 80.0 * time.fract()));
    }
}

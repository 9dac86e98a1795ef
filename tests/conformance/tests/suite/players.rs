//! How a player mixes its layers.

use crate::characters::matches;
use crate::support::*;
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
            let mut layers = Vec::new();
            for _ in 0..random.below(5) {
                let (clip, time, kind) = (random.below(2), random.between(0.0, 1.0), random.below(7).saturating_sub(3));
                let weight = *[0.0, 1.0].get(random.below(6)).unwrap_or(&(random.between(0.0, 1.2) as f32));
                let mut layer = Layer::new(&clips[clip]).with_time(time).with_weight(weight).with_blend(blends[kind].clone());
                let mut mask = Mask::new(&skeleton, |_| 1.0);
                if random.below(2) == 0 {
                    mask = Mask::new(&skeleton, |_| [0.0, 0.25, 1.0][random.below(3)]).inverted();
                    layer = layer.with_mask(&mask);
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
                at_joint.fold(want.towards(&rest[joint], (1.0 - total).max(0.0)), |want, (kind, weight, local)| match kind {
                    0 => want,
                    1 => want.towards(local, weight),
                    _ => added(&want, local, &reference[joint], weight, kind == 3),
                })
            };
            matches(&pose, &Vec::from_iter((0..joints).map(want)), 1e-3)
        });
    }

    fn half_of_forty_degrees_is_added_about_the_parents_axis_or_the_joints() {
        let (base, rest) = (through(&[exact::rotation([1.0, 0.0, 0.0], 90_f64.to_radians())]), skeleton().rest_pose());
        let (sin, cos) = (0.122_787_8, 0.696_364_2);
        for (blend, y) in [(Blend::Additive(rest.clone().into()), sin), (Blend::AdditiveInJointFrame(rest.into()), -sin)] {
            plays(&[base.clone(), through(&[about_z(40.0)]).with_weight(0.5).with_blend(blend)], 0, |_| [cos, y, sin, cos]);
        }
    }

    fn a_mix_keeps_its_side_as_its_inputs_pass_half_a_turn_and_whole_turns() {
        let degrees = [100.0, 220.0, 340.0, 460.0, 580.0, 700.0, 820.0, 700.0, 580.0, 460.0, 340.0, 220.0, 100.0, -20.0, -140.0, -260.0];
        let angle = |time: f64| if time < 6.0 { 100.0 + 120.0 * time } else { 820.0 - 120.0 * (time - 6.0) };
        // Signs change from key to key, as they may in any file.
        let keys = Vec::from_iter(degrees.iter().zip([1.0, -1.0, -1.0].iter().cycle()).map(|(&degrees, &sign)| exact::scale(about_z(degrees), sign)));
        let (spin, still) = (through(&keys), through(&[IDENTITY]));
        let additive = Blend::Additive(skeleton().rest_pose().into());
        let mask = Mask::new(&skeleton(), |_| 0.3);
        for (layers, share) in [
            (vec![still.clone().with_weight(0.7), spin.clone().with_weight(0.3)], 0.3),
            (vec![spin.clone().with_weight(0.3)], 0.3),
            (vec![still, spin.clone().with_mask(&mask).with_blend(Blend::Override)], 0.3),
            (vec![spin.clone().with_weight(0.3).with_blend(additive.clone())], 0.3),
            (vec![spin.with_weight(1.25).with_blend(additive)], 1.25),
        ] {
            plays(&layers, 15, |time| about_z(f64::from(share as f32) * angle(time)));
        }
        // This one lands on exactly a whole turn, where there is no axis.
        let exact_turn = through(&[0.0, 120.0, 240.0, 360.0, 480.0].map(about_z));
        plays(&[exact_turn.with_weight(0.25)], 4, |time| about_z(30.0 * time));
    }

    fn a_mix_starts_on_the_short_arc_and_returns_to_it_after_a_cut() {
        plays(&[through(&[about_z(178.0)]), through(&[about_z(-178.0)])], 1, |_| about_z(180.0));
        let looped = through(&[about_z(100.0), about_z(260.0)]).with_repeat(Repeat::Loop);
        plays(&[looped.with_weight(0.5)], 3, |time| about_z(50.0 + 80.0 * time.fract()));
    }
}

//! Generated characters.

use crate::character::Character;
use crate::random::Random;
use crate::{exact, narrow};
use slerp_anim::{Channel, Interpolation, Joint, Property, Transform};
use std::f64::consts::TAU;

/// The joints in one of a crawler's segments: one in its back, and two legs of three.
const SEGMENT: usize = 7;

/// A many-legged animal with `joints` joints, and the clips "Walk" and "Run" at 30 keys a second. With
/// `own_times`, each track keeps a different half of those keys, as after key reduction.
pub fn crawler(joints: usize, own_times: bool) -> Character {
    let joint = |joint: usize| {
        let (segment, part) = (joint / SEGMENT, joint % SEGMENT);
        let (parent, translation) = match part {
            0 if segment == 0 => (None, [0.0, 1.0, 0.0]),
            0 => (Some(joint - SEGMENT), [0.0, 0.0, 0.5]),
            1 | 4 => (Some(joint - part), [if part == 1 { 0.3 } else { -0.3 }, 0.0, 0.0]),
            _ => (Some(joint - 1), [0.0, -0.5, 0.0]),
        };
        let rest = Transform { translation, ..Transform::IDENTITY };
        Joint { name: format!("joint {joint}"), parent, rest, morph_weights: Vec::new() }
    };
    let mut random = Random::new(1);
    let mut gait = |name: &str, frames: usize, stride: f64| {
        let mut channel = |joint, property, key: &dyn Fn(f64) -> Vec<f32>| {
            let kept: Vec<_> = (0..=frames)
                .filter(|frame| !own_times || frame % frames == 0 || random.below(2) == 0)
                .collect();
            let times: Vec<_> = kept.iter().map(|&frame| frame as f32 / 30.0).collect();
            let values: Vec<_> =
                kept.iter().flat_map(|&frame| key(TAU * frame as f64 / frames as f64)).collect();
            Channel::new(joint, property, Interpolation::Linear, &times, &values)
        };
        let bob = |phase: f64| narrow([0.0, 1.0 + 0.1 * stride * (2.0 * phase).sin(), 0.0]).into();
        let mut channels = vec![channel(0, Property::Translation, &bob)];
        for joint in 0..joints {
            let (segment, part) = (joint / SEGMENT, joint % SEGMENT);
            let lag = 1.3 * segment as f64 + if part > 3 { TAU / 2.0 } else { 0.0 };
            let swing = |phase: f64| match part {
                0 => exact::rotation([0.6, 0.8, 0.0], 0.12 * stride * (phase + lag).sin()),
                1 | 4 => exact::rotation([1.0, 0.0, 0.0], stride * (phase + lag).sin()),
                _ => exact::rotation([1.0, 0.0, 0.0], stride * (1.0 + (phase + lag).cos()) / 2.0),
            };
            channels.push(channel(joint, Property::Rotation, &|phase| narrow(swing(phase)).into()));
        }
        (name.to_owned(), channels)
    };
    Character {
        joints: (0..joints).map(joint).collect(),
        clips: vec![gait("Walk", 36, 0.5), gait("Run", 22, 0.9)],
    }
}

/// One key of `property`, which can mirror, and scales unevenly.
fn key(random: &mut Random, property: Property, width: usize) -> Vec<f32> {
    let mut number = |_| match property {
        Property::Scale => random.between(0.7, 1.3) * if random.below(8) == 0 { -1.0 } else { 1.0 },
        _ => random.between(-1.0, 1.0),
    };
    match property {
        Property::Rotation => narrow(random.unit::<4>()).into(),
        _ => (0..width).map(|index| number(index) as f32).collect(),
    }
}

/// A character with a bit of everything: several roots, joints in any order, morph weights, every
/// interpolation, and channels that are missing, constant, on shared times or on their own.
pub fn jumble(random: &mut Random, count: usize) -> Character {
    let (mut order, mut joints) = (Vec::<usize>::new(), vec![Joint::default(); count]);
    (0..count).for_each(|joint| order.insert(random.below(joint + 1), joint));
    for (rank, &joint) in order.iter().enumerate() {
        let rest = Transform {
            translation: narrow(random.unit()),
            rotation: narrow(random.unit()),
            scale: key(random, Property::Scale, 3).try_into().expect("three numbers"),
        };
        let parent = (rank > 0 && random.below(10) > 0).then(|| order[random.below(rank)]);
        let targets = *[1, 3, 21].get(random.below(20)).unwrap_or(&0);
        let morph_weights = key(random, Property::MorphWeights, targets);
        joints[joint] = Joint { name: format!("joint{joint}"), parent, rest, morph_weights };
    }
    let clips = ["A", "B"].map(|name| (name.to_owned(), jumbled_clip(random, &joints))).into();
    Character { joints, clips }
}

fn jumbled_clip(random: &mut Random, joints: &[Joint]) -> Vec<Channel> {
    let timeline = |random: &mut Random| {
        let (keys, start) = (1 + random.below(9), random.between(0.0, 0.3));
        Vec::from_iter(random.times(keys, 0.05, 0.4).iter().map(|time| (start + time) as f32))
    };
    let (shared, mut channels) = ([timeline(random), timeline(random)], Vec::new());
    // Clips differ in how many of their channels are missing, constant or on their own.
    let [missing, constant, own] = [(); 3].map(|()| random.below(4));
    for (joint, Joint { morph_weights, .. }) in joints.iter().enumerate() {
        let widths = [
            (Property::Translation, 3),
            (Property::Rotation, 4),
            (Property::Scale, 3),
            (Property::MorphWeights, morph_weights.len()),
        ];
        for (property, width) in widths {
            if width == 0 || random.below(4) < missing {
                continue;
            }
            let times = if random.below(3) < own {
                timeline(random)
            } else {
                shared[random.below(2)].clone()
            };
            let interpolation = *[Interpolation::Step, Interpolation::CubicSpline]
                .get(random.below(5))
                .unwrap_or(&Interpolation::Linear);
            let (is_constant, mut last, mut values) =
                (random.below(4) < constant, key(random, property, width), Vec::new());
            for _ in &times {
                let slope = if is_constant { 0.0 } else { 1.0 };
                let [arrive, leave] = [(); 2].map(|()| {
                    Vec::from_iter((0..width).map(|_| random.between(-slope, slope) as f32))
                });
                let is_spline = interpolation == Interpolation::CubicSpline;
                values.extend(if is_spline {
                    [arrive, last.clone(), leave].concat()
                } else {
                    last.clone()
                });
                // A spline between opposite rotations would pass near zero, where nothing is accurate.
                let (next, before) = (key(random, property, width), last.clone());
                let opposes = next.iter().zip(&before).map(|(a, b)| a * b).sum::<f32>() < 0.0;
                if !is_constant {
                    last = next
                        .iter()
                        .map(|&number| if is_spline && opposes { -number } else { number })
                        .collect();
                }
            }
            let channel = Channel::new(joint, property, interpolation, &times, &values);
            channels.insert(random.below(channels.len() + 1), channel);
        }
    }
    channels
}

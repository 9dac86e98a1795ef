//! `Crowd`. Boxes and references stand for the addresses that JavaScript holds.
//!
//! A description comes as one array of `f32`, in the order that each function's comment gives.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::slice::{from_raw_parts, from_raw_parts_mut};
use slerp_anim::{
    Animation, Blend, Channel, ChannelError, Error, Interpolation, Joint, Layer, LayerId,
};
use slerp_anim::{Mask, Player, Pose, Property, Repeat, Skeleton, Skin, Transform};

const PROPERTIES: [Property; 4] =
    [Property::Translation, Property::Rotation, Property::Scale, Property::MorphWeights];
const INTERPOLATIONS: [Interpolation; 3] =
    [Interpolation::Step, Interpolation::Linear, Interpolation::CubicSpline];
const REPEATS: [Repeat; 3] = [Repeat::Once, Repeat::Loop, Repeat::PingPong];

/// What is left of a description.
struct Numbers<'a>(&'a [f32]);

impl<'a> Numbers<'a> {
    fn take(&mut self, count: usize) -> &'a [f32] {
        self.0.split_off(..count).expect("a whole description")
    }

    fn array<const N: usize>(&mut self) -> [f32; N] {
        self.take(N).as_chunks().0[0]
    }

    /// A whole number, which comes as its bits.
    fn whole(&mut self) -> usize {
        self.take(1)[0].to_bits() as usize
    }

    /// A count, and that many numbers.
    fn list(&mut self) -> &'a [f32] {
        let count = self.whole();
        self.take(count)
    }
}

struct Rig {
    skeleton: Skeleton,
    /// The same joints with nothing at rest, for three.js's additive clips, which hold differences.
    differences: Skeleton,
    /// Every skin's bones in turn.
    skin: Skin,
    /// The joints whose morph weights are written out.
    morphing: Vec<usize>,
    clips: Vec<Clip>,
    players: Vec<Player>,
    pose: Pose,
    scratch: Pose,
    refusal: String,
}

struct Clip {
    animation: Animation,
    holds_differences: bool,
}

/// For each joint its parent plus one, its transform and its morph weights; then for each bone its joint
/// and its inverse bind matrix.
///
/// # Safety
///
/// `numbers` must be valid for `count` elements.
#[unsafe(no_mangle)]
unsafe extern "C" fn rig_new(joints: usize, numbers: *const f32, count: usize) -> Option<Box<Rig>> {
    // SAFETY: the caller's promise.
    let mut numbers = Numbers(unsafe { from_raw_parts(numbers, count) });
    let mut joint = |_| Joint {
        name: String::new(),
        parent: numbers.whole().checked_sub(1),
        rest: Transform {
            translation: numbers.array(),
            rotation: numbers.array(),
            scale: numbers.array(),
        },
        morph_weights: numbers.list().into(),
    };
    let mut joints: Vec<_> = (0..joints).map(&mut joint).collect();
    let (mut bones, mut binds) = (Vec::new(), Vec::new());
    while !numbers.0.is_empty() {
        bones.push(numbers.whole());
        binds.push(numbers.array::<16>());
    }
    let skeleton = Skeleton::new(&joints).ok()?;
    for joint in &mut joints {
        joint.rest = Transform { scale: [0.0; 3], ..Transform::IDENTITY };
        joint.morph_weights.fill(0.0);
    }
    Some(Box::new(Rig {
        differences: Skeleton::new(&joints).ok()?,
        skin: Skin::new(&skeleton, &bones, &binds).ok()?,
        morphing: (0..joints.len())
            .filter(|&joint| !joints[joint].morph_weights.is_empty())
            .collect(),
        clips: Vec::new(),
        players: Vec::new(),
        pose: skeleton.rest_pose(),
        scratch: skeleton.rest_pose(),
        refusal: String::new(),
        skeleton,
    }))
}

#[unsafe(no_mangle)]
extern "C" fn rig_free(_: Box<Rig>) {}

/// For each channel its joint, its property, its interpolation, its times and its values. Properties past
/// the four count single morph weights. Returns null, or the channel's number and the reason for refusing
/// it, in ASCII and ending with a zero.
///
/// # Safety
///
/// As for `rig_new`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rig_add_clip(
    rig: &mut Rig,
    duration: f64,
    holds_differences: bool,
    numbers: *const f32,
    count: usize,
) -> *const u8 {
    // SAFETY: the caller's promise.
    let (mut numbers, mut channels) =
        (Numbers(unsafe { from_raw_parts(numbers, count) }), Vec::new());
    while !numbers.0.is_empty() {
        let (joint, property, interpolation) =
            (numbers.whole(), numbers.whole(), INTERPOLATIONS[numbers.whole()]);
        let property = PROPERTIES
            .get(property)
            .copied()
            .unwrap_or_else(|| Property::MorphWeight(property - PROPERTIES.len()));
        channels.push(Channel::new(joint, property, interpolation, numbers.list(), numbers.list()));
    }
    match Animation::new(
        if holds_differences { &rig.differences } else { &rig.skeleton },
        "",
        &channels,
    ) {
        Ok(animation) => {
            rig.clips
                .push(Clip { animation: animation.with_duration(duration), holds_differences });
            core::ptr::null()
        }
        Err(error) => {
            let Error::Channel { joint, property, cause, .. } = error else { unreachable!() };
            let is_it = |channel: &Channel| (channel.joint, channel.property) == (joint, property);
            rig.refusal = channels.iter().rposition(is_it).unwrap_or(0).to_string()
                + " "
                + &ChannelError::to_string(&cause)
                + "\0";
            rig.refusal.as_ptr()
        }
    }
}

/// Makes room for `capacity` players in all.
#[unsafe(no_mangle)]
extern "C" fn rig_reserve(rig: &mut Rig, capacity: usize) {
    rig.players.reserve_exact(capacity - rig.players.len());
}

#[unsafe(no_mangle)]
extern "C" fn rig_add(rig: &mut Rig) {
    rig.players.push(Player::new(&rig.skeleton));
}

/// The last player takes this one's number.
#[unsafe(no_mangle)]
extern "C" fn rig_remove(rig: &mut Rig, player: usize) {
    rig.players.swap_remove(player);
}

/// Advances and poses the players from `first` on, into their places in three arrays.
///
/// # Safety
///
/// The arrays must be apart, and valid for every player's joints, bones and `weight_count` morph weights.
#[unsafe(no_mangle)]
unsafe extern "C" fn rig_update(
    Rig { skeleton, skin, morphing, players, pose, scratch, .. }: &mut Rig,
    first: usize,
    dt: f64,
    models: *mut [f32; 16],
    palettes: *mut [f32; 16],
    weights: *mut f32,
    weight_count: usize,
) {
    for (index, player) in players.iter_mut().enumerate().skip(first) {
        // SAFETY: the caller's promise.
        let (model, palette, weights) = unsafe {
            (
                from_raw_parts_mut(models.add(index * skeleton.len()), skeleton.len()),
                from_raw_parts_mut(palettes.add(index * skin.len()), skin.len()),
                from_raw_parts_mut(weights.add(index * weight_count), weight_count),
            )
        };
        player.advance(dt);
        player.sample(pose, scratch);
        skeleton.model_matrices(pose, model);
        skin.matrices(model, palette);
        let sampled = morphing.iter().flat_map(|&joint| pose.morph_weights(joint));
        weights.iter_mut().zip(sampled).for_each(|(weight, &sampled)| *weight = sampled);
    }
}

/// Starts a layer with no weight, and returns its id. `blend` counts mix, override and additive from zero.
/// The numbers are a mask's four for each joint, or none.
///
/// # Safety
///
/// As for `rig_new`.
#[unsafe(no_mangle)]
unsafe extern "C" fn layer_play(
    rig: &mut Rig,
    player: usize,
    clip: usize,
    blend: usize,
    numbers: *const f32,
    count: usize,
) -> f64 {
    // SAFETY: the caller's promise.
    let mask = unsafe { from_raw_parts(numbers, count) }.as_chunks::<4>().0;
    let Clip { animation, holds_differences } = &rig.clips[clip];
    let mut layer = Layer::new(animation).with_weight(0.0).with_blend(match blend {
        0 => Blend::Mix,
        1 => Blend::Override,
        _ => {
            let mut reference = rig.differences.rest_pose();
            if !holds_differences {
                animation.sample(0.0, &mut reference);
            }
            Blend::AdditiveInJointFrame(Arc::new(reference))
        }
    });
    if !mask.is_empty() {
        let place = |property| PROPERTIES.iter().position(|&known| known == property).unwrap_or(0);
        layer = layer.with_mask(&Mask::by_property(&rig.skeleton, |joint, property| {
            mask[joint][place(property)]
        }));
    }
    rig.players[player].play(layer).to_bits() as f64
}

/// Fades a layer to `weight`, or out for good if that is negative.
#[unsafe(no_mangle)]
extern "C" fn layer_fade(rig: &mut Rig, player: usize, id: f64, weight: f32, duration: f64) {
    let (player, id) = (&mut rig.players[player], LayerId::from_bits(id as u64));
    if weight < 0.0 { player.stop(id, duration) } else { player.fade(id, weight, duration) }
}

/// A layer's time, speed, weight, or whether it has finished, counting from zero. NaN if it is gone.
#[unsafe(no_mangle)]
extern "C" fn layer_get(rig: &Rig, player: usize, id: f64, field: usize) -> f64 {
    let fields = |layer: &Layer| {
        [layer.time(), layer.speed(), layer.weight().into(), layer.is_finished().into()]
    };
    rig.players[player]
        .layer(LayerId::from_bits(id as u64))
        .map_or(f64::NAN, |layer| fields(layer)[field])
}

/// Sets a layer's time, speed, weight or repeat, counting from zero.
#[unsafe(no_mangle)]
extern "C" fn layer_set(rig: &mut Rig, player: usize, id: f64, field: usize, value: f64) {
    let Some(layer) = rig.players[player].layer_mut(LayerId::from_bits(id as u64)) else { return };
    match field {
        0 => layer.set_time(value),
        1 => layer.set_speed(value),
        2 => layer.set_weight(value as f32),
        _ => layer.set_repeat(REPEATS[value as usize]),
    }
}

//! One frame of the crowd, in each of three ways. Each stops after the stage that it is told to.

use crate::plain;
use crate::scene::Scene;
use glam::Affine3A;
use slerp_anim::{Layer, Player, Pose};
use std::hint::black_box;

/// The second clip's share of the mix.
pub const WEIGHT: f32 = 0.3;
pub const STAGES: [&str; 4] =
    ["Two clips sampled", "Crossfaded", "Model matrices", "Skinning matrices"];

/// What a frame writes. All ways share it, as where it lies in memory changes their times.
pub struct Buffers {
    pose: Pose,
    other: Pose,
    model: Vec<[f32; 16]>,
    /// Every character's skinning matrices.
    pub palettes: Vec<[f32; 16]>,
}

impl Buffers {
    pub fn new(Scene { skeleton, skin, .. }: &Scene, count: usize) -> Self {
        let (model, palettes) =
            (vec![[0.0; 16]; skeleton.len()], vec![[0.0; 16]; count * skin.len()]);
        Self { pose: skeleton.rest_pose(), other: skeleton.rest_pose(), model, palettes }
    }
}

/// Plays this frame number up to this stage.
pub type Frame<'a> = Box<dyn FnMut(usize, usize, &mut Buffers) + 'a>;

/// Each character is at another point of its clips.
pub fn time(frame: usize, character: usize) -> f64 {
    frame as f64 / 60.0 + character as f64 * 0.618
}

pub fn by_hand(Scene { skeleton, skin, clips: [first, second], .. }: &Scene) -> Frame<'_> {
    Box::new(move |frame, stage, Buffers { pose, other, model, palettes }| {
        for (character, palette) in palettes.chunks_mut(skin.len()).enumerate() {
            let time = time(frame, character);
            first.sample(first.looped(time), pose);
            second.sample(second.looped(time), other);
            if stage >= 1 {
                pose.crossfade(other, WEIGHT);
            }
            if stage >= 2 {
                skeleton.model_matrices(pose, model);
            }
            if stage >= 3 {
                skin.matrices(model, palette);
            }
            black_box((&pose, &other, &model));
        }
    })
}

/// Always plays the next frame, and all of it.
pub fn through_players(Scene { skeleton, skin, clips, .. }: &Scene, count: usize) -> Frame<'_> {
    let player = |character| {
        let mut player = Player::new(skeleton);
        for (clip, weight) in clips.iter().zip([1.0 - WEIGHT, WEIGHT]) {
            player.play(Layer::new(clip).with_weight(weight).with_time(time(0, character)));
        }
        player
    };
    let mut players: Vec<_> = (0..count).map(player).collect();
    Box::new(move |_, _, Buffers { pose, other, model, palettes }| {
        for (player, palette) in players.iter_mut().zip(palettes.chunks_mut(skin.len())) {
            player.advance(1.0 / 60.0);
            player.sample(pose, other);
            skeleton.model_matrices(pose, model);
            skin.matrices(model, palette);
        }
    })
}

pub fn with_glam(Scene { skeleton, skin, clips, source }: &Scene, count: usize) -> Frame<'_> {
    let (rig, tracks) =
        (plain::Rig::new(skeleton, skin), [0, 1].map(|clip| plain::tracks(&source.clips[clip].1)));
    let mut keys = vec![tracks.each_ref().map(|tracks| vec![0; tracks.len()]); count];
    let (mut pose, mut other, mut model) =
        (rig.rest.clone(), rig.rest.clone(), vec![Affine3A::IDENTITY; skeleton.len()]);
    Box::new(move |frame, stage, Buffers { palettes, .. }| {
        for ((character, palette), keys) in
            palettes.chunks_mut(skin.len()).enumerate().zip(&mut keys)
        {
            let time = time(frame, character);
            rig.sample(&tracks[0], &mut keys[0], clips[0].looped(time), &mut pose);
            rig.sample(&tracks[1], &mut keys[1], clips[1].looped(time), &mut other);
            if stage >= 1 {
                plain::crossfade(&mut pose, &other, WEIGHT);
            }
            if stage >= 2 {
                rig.model_matrices(&pose, &mut model);
            }
            if stage >= 3 {
                rig.skinning_matrices(&model, palette);
            }
            black_box((&pose, &other, &model));
        }
    })
}

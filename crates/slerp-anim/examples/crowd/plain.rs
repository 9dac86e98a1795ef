//! The runtime that a game would write with glam: a key search that remembers its place, then `slerp`.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use slerp_anim::{Channel, Interpolation, Property, Skeleton, Skin};

#[derive(Clone, Copy)]
pub struct Local {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

pub struct Rig {
    pub rest: Vec<Local>,
    /// Each joint and its parent, parents first.
    order: Vec<(usize, Option<usize>)>,
    binds: Vec<(usize, Affine3A)>,
}

pub struct Track {
    channel: Channel,
    keys: Vec<Vec4>,
}

/// The channels that drive a transform.
pub fn tracks(channels: &[Channel]) -> Vec<Track> {
    let track = |channel: &Channel| {
        let values = &channel.values;
        let keys = match channel.property {
            Property::Rotation if channel.interpolation == Interpolation::CubicSpline => {
                values.chunks(4).map(Vec4::from_slice).collect()
            }
            Property::Rotation => {
                values.chunks(4).map(|key| Vec4::from_slice(key).normalize()).collect()
            }
            Property::Translation | Property::Scale => {
                values.chunks(3).map(|key| Vec3::from_slice(key).extend(0.0)).collect()
            }
            Property::MorphWeights | Property::MorphWeight(_) => return None,
        };
        Some(Track { channel: channel.clone(), keys })
    };
    channels.iter().filter_map(track).collect()
}

impl Track {
    fn sample(&self, time: f32, key: &mut usize) -> Vec4 {
        let (times, keys) = (&self.channel.times, &self.keys);
        if time < times[*key] {
            *key = 0;
        }
        while times.get(*key + 1).is_some_and(|&next| next <= time) {
            *key += 1;
        }
        let (from, to) = (*key, (*key + 1).min(times.len() - 1));
        let span = times[to] - times[from];
        let t = if span > 0.0 { ((time - times[from]) / span).max(0.0) } else { 0.0 };
        let rotates = self.channel.property == Property::Rotation;
        match self.channel.interpolation {
            Interpolation::Step => keys[from],
            Interpolation::Linear if rotates => {
                Quat::from_vec4(keys[from]).slerp(Quat::from_vec4(keys[to]), t).into()
            }
            Interpolation::Linear => keys[from].lerp(keys[to], t),
            Interpolation::CubicSpline => {
                let bend =
                    (keys[3 * from + 2] * (1.0 - t) - keys[3 * to] * t) * (span * t * (1.0 - t));
                let point =
                    keys[3 * from + 1].lerp(keys[3 * to + 1], t * t * (3.0 - 2.0 * t)) + bend;
                if rotates { point.normalize() } else { point }
            }
        }
    }
}

impl Rig {
    pub fn new(skeleton: &Skeleton, skin: &Skin) -> Self {
        let pose = skeleton.rest_pose();
        let local = |joint| {
            let slerp_anim::Transform { translation, rotation, scale } = pose.local(joint);
            Local {
                translation: translation.into(),
                rotation: Quat::from_array(rotation),
                scale: scale.into(),
            }
        };
        let mut order: Vec<_> =
            (0..skeleton.len()).map(|joint| (joint, skeleton.parent(joint))).collect();
        order.sort_by_cached_key(|&(_, parent)| {
            std::iter::successors(parent, |&joint| skeleton.parent(joint)).count()
        });
        let binds =
            skin.inverse_binds().map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix)));
        Self {
            rest: (0..skeleton.len()).map(local).collect(),
            order,
            binds: skin.joints().iter().copied().zip(binds).collect(),
        }
    }

    pub fn sample(&self, tracks: &[Track], keys: &mut [usize], time: f64, pose: &mut [Local]) {
        pose.copy_from_slice(&self.rest);
        for (track, key) in tracks.iter().zip(keys) {
            let (local, value) = (&mut pose[track.channel.joint], track.sample(time as f32, key));
            match track.channel.property {
                Property::Rotation => local.rotation = Quat::from_vec4(value),
                Property::Translation => local.translation = value.truncate(),
                _ => local.scale = value.truncate(),
            }
        }
    }

    pub fn model_matrices(&self, pose: &[Local], model: &mut [Affine3A]) {
        for &(joint, parent) in &self.order {
            let Local { translation, rotation, scale } = pose[joint];
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            model[joint] = parent.map_or(local, |parent| model[parent] * local);
        }
    }

    pub fn skinning_matrices(&self, model: &[Affine3A], palette: &mut [[f32; 16]]) {
        for (matrix, &(joint, bind)) in palette.iter_mut().zip(&self.binds) {
            *matrix = Mat4::from(model[joint] * bind).to_cols_array();
        }
    }
}

pub fn crossfade(pose: &mut [Local], other: &[Local], weight: f32) {
    for (local, other) in pose.iter_mut().zip(other) {
        local.translation = local.translation.lerp(other.translation, weight);
        local.rotation = local.rotation.slerp(other.rotation, weight);
        local.scale = local.scale.lerp(other.scale, weight);
    }
}

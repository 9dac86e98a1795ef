//! Writing GLB files.

use crate::character::Character;
use serde_json::{Value, json};
use slerp_anim::{Channel, Interpolation, Property};

/// A GLB file of this `document`, with `buffer` as its binary chunk.
pub fn pack(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let body = [chunk(b"JSON", &text), chunk(b"BIN\0", buffer)].concat();
    [b"glTF", &2_u32.to_le_bytes(), &(body.len() as u32 + 12).to_le_bytes(), &body[..]].concat()
}

#[derive(Default)]
struct Accessors {
    buffer: Vec<u8>,
    list: Vec<Value>,
}

impl Accessors {
    fn add(&mut self, values: &[f32], width: usize) -> usize {
        let shape = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let bound = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter(
                (0..width).map(|axis| values[axis..].iter().step_by(width).copied().reduce(pick)),
            )
        };
        self.list.push(json!({
            "bufferView": 0, "byteOffset": self.buffer.len(), "componentType": 5126, "count": values.len() / width,
            "type": shape, "min": bound(f32::min), "max": bound(f32::max)
        }));
        self.buffer.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self.list.len() - 1
    }

    fn animation(&mut self, name: &str, channels: &[Channel]) -> Value {
        let mut entry = |(sampler, channel): (usize, &Channel)| {
            let (path, width) = match channel.property {
                Property::Translation => ("translation", 3),
                Property::Rotation => ("rotation", 4),
                Property::Scale => ("scale", 3),
                Property::MorphWeights | Property::MorphWeight(_) => ("weights", 1),
            };
            let interpolation = match channel.interpolation {
                Interpolation::Step => "STEP",
                Interpolation::Linear => "LINEAR",
                Interpolation::CubicSpline => "CUBICSPLINE",
            };
            let (input, output) = (self.add(&channel.times, 1), self.add(&channel.values, width));
            (
                json!({"sampler": sampler, "target": {"node": channel.joint, "path": path}}),
                json!({"input": input, "output": output, "interpolation": interpolation}),
            )
        };
        let (channels, samplers): (Vec<_>, Vec<_>) =
            channels.iter().enumerate().map(&mut entry).unzip();
        json!({"name": name, "channels": channels, "samplers": samplers})
    }
}

impl Character {
    /// This character as a GLB file, with a triangle at each joint that morphs, and a skin over the others.
    pub fn to_glb(&self) -> Vec<u8> {
        let (mut accessors, mut meshes, mut nodes) = (Accessors::default(), Vec::new(), Vec::new());
        let triangle =
            json!({"POSITION": accessors.add(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 3)});
        let all = 0..self.joints.len();
        let below = |parent| {
            Vec::from_iter(all.clone().filter(|&joint| self.joints[joint].parent == parent))
        };
        for (index, joint) in self.joints.iter().enumerate() {
            let rest = joint.rest;
            let mut node = json!({"name": joint.name, "translation": rest.translation, "rotation": rest.rotation, "scale": rest.scale});
            if !below(Some(index)).is_empty() {
                node["children"] = json!(below(Some(index)));
            }
            if !joint.morph_weights.is_empty() {
                node["mesh"] = json!(meshes.len());
                let targets = vec![&triangle; joint.morph_weights.len()];
                meshes.push(json!({"weights": joint.morph_weights, "primitives": [{"attributes": triangle, "targets": targets}]}));
            }
            nodes.push(node);
        }
        let bind = |joint: usize| {
            [
                1.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                1.0,
                0.0,
                0.0,
                -1.0,
                0.0,
                0.0,
                0.5,
                joint as f32 / 64.0,
                0.0,
                1.0,
            ]
        };
        let bones = Vec::from_iter(
            all.clone().filter(|&joint| self.joints[joint].morph_weights.is_empty()),
        );
        let binds = accessors.add(&Vec::from_iter(bones.iter().copied().flat_map(bind)), 16);
        let animations = Vec::from_iter(
            self.clips.iter().map(|(name, channels)| accessors.animation(name, channels)),
        );
        let length = accessors.buffer.len();
        let document = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": below(None)}], "nodes": nodes, "meshes": meshes,
            "skins": [{"joints": bones, "inverseBindMatrices": binds}], "animations": animations,
            "accessors": accessors.list, "bufferViews": [{"buffer": 0, "byteLength": length}], "buffers": [{"byteLength": length}]
        });
        pack(&document, &accessors.buffer)
    }
}

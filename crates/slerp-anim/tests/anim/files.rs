//! Small glTF files, made here.

use serde_json::{Value, json};
use slerp_anim::gltf::{self, Asset};
use slerp_anim::{Pose, Transform};
use slerp_oracle::{exact, glb, widen};
use std::path::PathBuf;

/// A document and its buffer.
#[derive(Clone)]
pub struct File {
    pub document: Value,
    pub buffer: Vec<u8>,
}

pub fn bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

impl File {
    /// Node 0 goes from no turn to 90° about y in one second.
    pub fn turn() -> Self {
        let mut file = Self::still();
        file.channel(
            0,
            "rotation",
            "LINEAR",
            &[0.0, 1.0],
            &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0],
        );
        file
    }

    /// Two nodes, and an animation with no channels.
    pub fn still() -> Self {
        let document = json!({
            "asset": {"version": "2.0"}, "nodes": [{"name": "a"}, {"name": "b"}], "buffers": [{"byteLength": 0}], "bufferViews": [],
            "accessors": [], "animations": [{"name": "A", "samplers": [], "channels": []}]
        });
        Self { document, buffer: Vec::new() }
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.document["buffers"][0]["byteLength"] = json!(self.buffer.len());
        push(&mut self.document["bufferViews"], view)
    }

    pub fn accessor(&mut self, floats: &[f32], width: usize) -> usize {
        let (view, shape) = (
            self.view(&bytes(floats)),
            ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4"),
        );
        push(
            &mut self.document["accessors"],
            json!({"bufferView": view, "componentType": 5126, "count": floats.len() / width, "type": shape}),
        )
    }

    pub fn channel(
        &mut self,
        node: usize,
        path: &str,
        interpolation: &str,
        times: &[f32],
        values: &[f32],
    ) {
        let width = match path {
            "rotation" => 4,
            "weights" => 1,
            _ => 3,
        };
        let sampler = json!({"input": self.accessor(times, 1), "output": self.accessor(values, width), "interpolation": interpolation});
        let animation = &mut self.document["animations"][0];
        let sampler = push(&mut animation["samplers"], sampler);
        push(
            &mut animation["channels"],
            json!({"sampler": sampler, "target": {"node": node, "path": path}}),
        );
    }

    /// This file with `value` at the JSON pointer `place`, whose last step can be new.
    pub fn with(mut self, place: &str, value: Value) -> Self {
        let (parent, last) = place.rsplit_once('/').unwrap();
        match self.document.pointer_mut(parent).unwrap() {
            Value::Array(items) => items[last.parse::<usize>().unwrap()] = value,
            object => object[last] = value,
        }
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        glb::pack(&self.document, &self.buffer)
    }

    pub fn load(&self) -> Result<Asset, gltf::Error> {
        gltf::from_slice(&self.glb())
    }

    pub fn at(&self, time: f64) -> Pose {
        sample(&self.load().unwrap(), time)
    }
}

pub fn sample(asset: &Asset, time: f64) -> Pose {
    let mut pose = asset.skeleton().rest_pose();
    asset.animations()[0].sample(time, &mut pose);
    pose
}

#[track_caller]
pub fn assert_turned(local: Transform, axis: [f64; 3], degrees: f64) {
    let error = exact::degrees(widen(local.rotation), exact::rotation(axis, degrees.to_radians()));
    assert!(error < 3e-4, "{local:?} is {error}° out");
}

#[track_caller]
pub fn assert_is_the_turn(asset: Result<Asset, gltf::Error>) {
    let asset = asset.unwrap();
    assert_eq!(asset.animations()[0].duration(), 1.0);
    assert_turned(sample(&asset, 0.5).local(0), [0.0, 1.0, 0.0], 45.0);
}

/// An empty folder for one test.
pub fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

//! The parts of the JSON document that animation needs. A list's items are parsed only when they are used.

use super::{Error, ErrorKind};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::cell::OnceCell;
use std::format_args;
use std::prelude::rust_2024::*;

/// A count or an index, which JSON can also write as `2.0`.
#[derive(Clone, Copy, Default)]
pub(super) struct Whole(pub(super) usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if f64::from(number as u32) != number {
            let message = format_args!("{number} is not a whole number from 0 to {}", u32::MAX);
            return Err(serde::de::Error::custom(message));
        }
        Ok(Self(number as usize))
    }
}

/// A name, which is kept as it was written if it is not text that Rust can hold.
#[derive(Default)]
pub(super) struct Name(pub(super) String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let name =
            serde_json::from_str(text).unwrap_or_else(|_| Some(text.trim_matches('"').into()));
        Ok(Self(name.unwrap_or_default()))
    }
}

/// One of the document's lists.
pub(super) struct List<'a, T> {
    name: &'static str,
    items: Vec<(&'a RawValue, OnceCell<Box<T>>)>,
}

impl<'a, T: DeserializeOwned> List<'a, T> {
    fn new(name: &'static str, items: Vec<&'a RawValue>) -> Self {
        Self { name, items: items.into_iter().map(|item| (item, OnceCell::new())).collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// Parses an item afresh.
    pub(super) fn parse(&self, index: usize) -> Result<T, Error> {
        let name = self.name;
        let (text, _) = self
            .items
            .get(index)
            .ok_or_else(|| Error::damaged(format_args!("{name} {index} does not exist")))?;
        serde_json::from_str(text.get()).map_err(|error| {
            Error::damaged(format_args!("{name} {index}: {error} of its own text"))
        })
    }

    /// An item that may be used many times, and is parsed once.
    pub(super) fn get(&self, index: usize) -> Result<&T, Error> {
        if let Some(item) = self.items.get(index).and_then(|(_, parsed)| parsed.get()) {
            return Ok(item);
        }
        let item = self.parse(index)?;
        Ok(self.items[index].1.get_or_init(|| item.into()))
    }
}

pub(super) struct Document<'a> {
    pub(super) nodes: List<'a, Node>,
    pub(super) meshes: List<'a, Mesh>,
    pub(super) skins: List<'a, Skin>,
    pub(super) animations: List<'a, Animation>,
    pub(super) accessors: List<'a, Accessor>,
    pub(super) views: List<'a, View>,
    pub(super) buffers: List<'a, Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    bound(deserialize = "'de: 'a"),
    expecting = "a glTF document"
)]
struct Root<'a> {
    asset: Option<About>,
    nodes: Vec<&'a RawValue>,
    meshes: Vec<&'a RawValue>,
    skins: Vec<&'a RawValue>,
    animations: Vec<&'a RawValue>,
    accessors: Vec<&'a RawValue>,
    buffer_views: Vec<&'a RawValue>,
    buffers: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Header {
    asset: About,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct About {
    version: String,
    min_version: Option<String>,
}

impl About {
    fn check(self) -> Result<(), Error> {
        let Self { version, min_version } = self;
        let other = if version.starts_with("2.") {
            min_version.filter(|least| least != "2.0")
        } else {
            Some(version)
        };
        other.map_or(Ok(()), |version| {
            Err(Error::new(
                ErrorKind::Version,
                format_args!("the file needs glTF version {version}, but only 2.0 is read"),
            ))
        })
    }
}

impl<'a> Document<'a> {
    pub(super) fn parse(json: &'a str) -> Result<Self, Error> {
        if !json.trim_start().starts_with('{') {
            return Err(Error::damaged(
                "the file is not glTF, as it is neither GLB nor a JSON object",
            ));
        }
        let root: Root<'a> = serde_json::from_str(json).or_else(|error| {
            // Another version has another shape, and that is then the cause to name.
            serde_json::from_str(json).map_or(Ok(()), |Header { asset }| asset.check())?;
            Err(Error::damaged(format_args!("the file is not valid glTF: {error}")))
        })?;
        root.asset
            .ok_or_else(|| Error::damaged("the file is not glTF, as it has no `asset`"))?
            .check()?;
        Ok(Self {
            nodes: List::new("node", root.nodes),
            meshes: List::new("mesh", root.meshes),
            skins: List::new("skin", root.skins),
            animations: List::new("animation", root.animations),
            accessors: List::new("accessor", root.accessors),
            views: List::new("bufferView", root.buffer_views),
            buffers: List::new("buffer", root.buffers),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: Name,
    pub(super) children: Vec<Whole>,
    pub(super) matrix: Option<[f64; 16]>,
    pub(super) translation: Option<[f32; 3]>,
    pub(super) rotation: Option<[f32; 4]>,
    pub(super) scale: Option<[f32; 3]>,
    pub(super) mesh: Option<Whole>,
    pub(super) skin: Option<Whole>,
    pub(super) weights: Option<Vec<f32>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub(super) primitives: Vec<Primitive>,
    pub(super) weights: Vec<f32>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    #[serde(default)]
    pub(super) targets: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) joints: Vec<Whole>,
    pub(super) inverse_bind_matrices: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub(super) name: Name,
    pub(super) channels: Vec<Channel>,
    pub(super) samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Whole,
    pub(super) target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) node: Option<Whole>,
    pub(super) path: Path,
    #[serde(default)]
    pub(super) extensions: TargetExtensions,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Path {
    Translation,
    Rotation,
    Scale,
    Weights,
    Pointer,
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
pub(super) struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pub(super) pointer: Option<Pointer>,
}

#[derive(Deserialize)]
pub(super) struct Pointer {
    pub(super) pointer: String,
}

#[derive(Deserialize)]
pub(super) struct Sampler {
    pub(super) input: Whole,
    pub(super) output: Whole,
    pub(super) interpolation: Option<Interpolation>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// An accessor's `type`, whose value is how many numbers it has.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Shape {
    Scalar = 1,
    Vec3 = 3,
    Vec4 = 4,
    Mat4 = 16,
    #[serde(other)]
    Other = 0,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<Whole>,
    #[serde(default)]
    pub(super) byte_offset: Whole,
    pub(super) component_type: Whole,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) count: Whole,
    #[serde(rename = "type")]
    pub(super) shape: Shape,
    pub(super) sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: Whole,
    pub(super) indices: SparsePart,
    pub(super) values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparsePart {
    pub(super) buffer_view: Whole,
    #[serde(default)]
    pub(super) byte_offset: Whole,
    /// Only indices have one.
    #[serde(default)]
    pub(super) component_type: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub(super) buffer: Whole,
    #[serde(default)]
    pub(super) byte_offset: Whole,
    pub(super) byte_length: Whole,
    pub(super) byte_stride: Option<Whole>,
    #[serde(default)]
    pub(super) extensions: ViewExtensions,
}

/// The packed form of a [`View`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub(super) buffer: Whole,
    #[serde(default)]
    pub(super) byte_offset: Whole,
    pub(super) byte_length: Whole,
    pub(super) byte_stride: Whole,
    pub(super) count: Whole,
    pub(super) mode: String,
    pub(super) filter: Option<String>,
}

#[derive(Default, Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub(super) meshopt: Option<Box<Packed>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
    pub(super) byte_length: Whole,
}

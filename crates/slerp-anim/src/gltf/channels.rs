//! Animations as channels.

use super::Error;
use super::accessor::Accessors;
use super::document::{self, Document, Path, Shape, Target};
use super::error::at;
use crate::{Channel, Interpolation, Property, Skeleton};
use std::collections::BTreeSet;
use std::format_args;
use std::prelude::rust_2024::*;

/// Each animation's name and channels.
pub(super) fn animations(
    document: &Document<'_>,
    skeleton: &Skeleton,
    accessors: &mut Accessors<'_>,
) -> Result<Vec<(String, Vec<Channel>)>, Error> {
    let (mut animations, mut counted) = (Vec::new(), BTreeSet::new());
    for index in 0..document.animations.len() {
        let document::Animation { name, channels: listed, samplers } =
            document.animations.parse(index)?;
        let mut channels = Vec::with_capacity(listed.len());
        for (number, channel) in listed.iter().enumerate() {
            at(format_args!("animation {index}, channel {number}"), || {
                let Some((joint, property)) = target(&channel.target, skeleton)? else {
                    return Ok(());
                };
                let sampler = samplers
                    .get(channel.sampler.0)
                    .ok_or_else(|| Error::damaged("its sampler does not exist"))?;
                let shape = match property {
                    Property::Rotation => Shape::Vec4,
                    Property::Translation | Property::Scale => Shape::Vec3,
                    Property::MorphWeights | Property::MorphWeight(_) => Shape::Scalar,
                };
                let interpolation = match sampler.interpolation {
                    Some(document::Interpolation::Step) => Interpolation::Step,
                    Some(document::Interpolation::Linear) | None => Interpolation::Linear,
                    Some(document::Interpolation::CubicSpline) => Interpolation::CubicSpline,
                };
                let is_reused = accessors.is_decoded(sampler.output);
                let (times, values) = (
                    accessors.floats(sampler.input, Shape::Scalar)?,
                    accessors.floats(sampler.output, shape)?,
                );
                // Each further pairing of two accessors gets keys of its own.
                if is_reused && counted.insert((sampler.input.0, sampler.output.0, interpolation)) {
                    accessors.buffers.budget.spend(times.len() + values.len(), size_of::<f32>())?;
                }
                channels.push(Channel { joint, property, interpolation, times, values });
                Ok(())
            })?;
        }
        animations.push((name.0, channels));
    }
    Ok(animations)
}

/// The joint and the property that a channel drives, unless it is nothing that a pose holds.
fn target(target: &Target, skeleton: &Skeleton) -> Result<Option<(usize, Property)>, Error> {
    let on_node = |property| target.node.map(|node| (node.0, property));
    let aim = match target.path {
        Path::Translation => on_node(Property::Translation),
        Path::Rotation => on_node(Property::Rotation),
        Path::Scale => on_node(Property::Scale),
        Path::Weights => on_node(Property::MorphWeights),
        Path::Pointer => {
            target.extensions.pointer.as_ref().and_then(|pointer| follow(&pointer.pointer))
        }
        Path::Other => None,
    };
    let Some((joint, property)) = aim else { return Ok(None) };
    if joint >= skeleton.len() {
        return Err(Error::damaged(format_args!("node {joint} does not exist")));
    }
    // Exporters that drop a mesh's morph targets often leave their channel behind.
    let drives_nothing =
        property == Property::MorphWeights && skeleton.rest.morph_range(joint).is_empty();
    Ok((!drives_nothing).then_some((joint, property)))
}

/// Where a pointer of `KHR_animation_pointer` leads, if that is in a pose.
fn follow(pointer: &str) -> Option<(usize, Property)> {
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    let property = match path {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" => Property::MorphWeights,
        _ => Property::MorphWeight(path.strip_prefix("weights/")?.parse().ok()?),
    };
    Some((node.parse().ok()?, property))
}

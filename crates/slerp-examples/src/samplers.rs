//! Animations as plain lists of keys.

use gltf::animation::Interpolation;
use gltf::animation::util::ReadOutputs;
use slerp::{Clip, Rotation, Track};
use slerp_oracle::exact::Sampler;
use slerp_oracle::random::Random;
use slerp_oracle::{narrow, widen};
use std::path::Path;

/// The rotation samplers of each animation in a file that `slerp::gltf::load` has accepted, read
/// with the `gltf` crate alone.
pub fn read_samplers(path: &Path) -> gltf::Result<Vec<Vec<Sampler>>> {
    let bytes = std::fs::read(path)?;
    let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice_without_validation(
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes),
    )?;
    let load = |buffer: gltf::Buffer<'_>| {
        gltf::buffer::Data::from_source_and_blob(buffer.source(), path.parent(), &mut blob).ok()
    };
    let buffers: Vec<_> = document.buffers().map(load).collect();
    let sampler = |channel: gltf::animation::Channel<'_>| {
        let reader = channel.reader(|buffer| buffers[buffer.index()].as_deref());
        let ReadOutputs::Rotations(values) = reader.read_outputs()? else { return None };
        Some(Sampler {
            times: reader.read_inputs()?.map(f64::from).collect(),
            values: values.into_f32().map(widen).collect(),
            step: channel.sampler().interpolation() == Interpolation::Step,
        })
    };
    let rotation = gltf::json::validation::Checked::Valid(gltf::animation::Property::Rotation);
    let rotations = |(animation, raw): (gltf::Animation<'_>, &gltf::json::Animation)| {
        let channels =
            animation.channels().zip(&raw.channels).filter(|(_, raw)| raw.target.path == rotation);
        channels.filter_map(|(channel, _)| sampler(channel)).collect()
    };
    Ok(document.animations().zip(&document.as_json().animations).map(rotations).collect())
}

/// Linear tracks for `joints` joints, two seconds long, dealt out over `timelines` timelines. The
/// first has 30 even keys a second, and the others fewer, unevenly spaced.
pub fn generated_skeleton(seed: u64, joints: usize, timelines: usize) -> Vec<Sampler> {
    let mut random = Random::new(seed);
    let timeline = |index: usize| {
        let times = if index == 0 {
            random.times(61, 1.0, 1.0)
        } else {
            random.times(60 - index % 40, 0.5, 2.0)
        };
        times.iter().map(|time| 2.0 * time / times[times.len() - 1]).collect()
    };
    let timelines: Vec<Vec<f64>> = (0..timelines).map(timeline).collect();
    let sampler = |times: &Vec<f64>| {
        let values =
            random.walk(times.len(), 20.0).into_iter().map(|key| widen(narrow(key))).collect();
        Sampler { times: times.clone(), values, step: false }
    };
    timelines.iter().cycle().take(joints).map(sampler).collect()
}

/// The library's track for a valid linear sampler.
pub fn to_track<Q: Rotation<Scalar = f32>>(sampler: &Sampler) -> Track<Q> {
    let keys: Vec<_> = sampler.values.iter().map(|&key| Q::from_xyzw(narrow(key))).collect();
    Track::new(&sampler.times, &keys, slerp::Interpolation::Linear).expect("valid keys")
}

/// The library's clip for valid linear samplers.
pub fn to_clip<Q: Rotation<Scalar = f32>>(samplers: &[Sampler]) -> Clip<Q> {
    Clip::new(samplers.iter().map(to_track))
}

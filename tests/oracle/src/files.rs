//! The real animation files, which are not in the repository.

use crate::exact::Sampler;
use crate::{Quat, widen};
use gltf::animation::Interpolation;
use gltf::animation::util::ReadOutputs;
use std::array::from_fn;
use std::path::{Path, PathBuf};

/// Where the real file called `name` is, if anywhere: in `SLERP_DATA` as it was at build time.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("SLERP_DATA")).join(name)
}

/// Declares tests that need the real files, which are here.
#[cfg(has_data)]
#[macro_export]
macro_rules! tests_with_real_files {
    ($($test:item)*) => {$(#[test] $test)*};
}

/// Declares tests that need the real files, and show as ignored because those are missing.
#[cfg(not(has_data))]
#[macro_export]
macro_rules! tests_with_real_files {
    ($($test:item)*) => {$(
        #[test]
        #[ignore = "needs the files that docs/development.md lists"]
        $test
    )*};
}

/// The lines of a log of `time tx ty tz qx qy qz qw`, as a time, a position and a rotation.
pub fn read_poses(path: &Path) -> std::io::Result<Vec<(f64, [f64; 3], Quat)>> {
    let row = |line: &str| {
        let fields: Vec<f64> =
            line.split(' ').map(|field| field.parse().expect("a number")).collect();
        (fields[0], from_fn(|axis| fields[1 + axis]), from_fn(|axis| fields[4 + axis]))
    };
    let text = std::fs::read_to_string(path)?;
    Ok(text.lines().filter(|line| !line.starts_with('#')).map(row).collect())
}

/// The rotations of such a log, as they were written.
pub fn read_trajectory(path: &Path) -> std::io::Result<Sampler> {
    let (times, values) =
        read_poses(path)?.into_iter().map(|(time, _, rotation)| (time, rotation)).unzip();
    Ok(Sampler { times, values, step: false })
}

/// The rotation samplers of each animation in a valid file, read with the `gltf` crate alone.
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

//! The real animation files, which are not in the repository.

use crate::exact::Sampler;
use crate::{Quat, widen};
use slerp_anim::{Channel, Interpolation, Property, gltf};
use std::array::from_fn;
use std::io;
use std::path::{Path, PathBuf};

const MOST_NUMBERS: usize = 20_000_000;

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

/// The name and the rotation samplers of each animation in a file.
pub fn read_samplers(path: &Path) -> Result<Vec<(String, Vec<Sampler>)>, gltf::Error> {
    let sampler = |channel: &Channel| Sampler {
        times: channel.times.iter().map(|&time| time.into()).collect(),
        values: channel.values.as_chunks().0.iter().copied().map(widen::<f32, 4>).collect(),
        step: channel.interpolation == Interpolation::Step,
    };
    let contents = gltf::Contents::load(path)?;
    // This checks the keys.
    contents.clone().build()?;
    // Samplers share nothing, so a small file could otherwise fill memory.
    let channels = contents.animations.iter().flat_map(|(_, channels)| channels);
    if channels.map(|channel| channel.values.len()).sum::<usize>() > MOST_NUMBERS {
        return Err(
            io::Error::other(format!("its channels hold over {MOST_NUMBERS} numbers")).into()
        );
    }
    let rotations = |(name, channels): (String, Vec<Channel>)| {
        (
            name,
            channels
                .iter()
                .filter(|channel| channel.property == Property::Rotation)
                .map(sampler)
                .collect(),
        )
    };
    Ok(contents.animations.into_iter().map(rotations).collect())
}

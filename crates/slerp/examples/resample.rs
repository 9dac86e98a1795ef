//! Resamples a glTF file's rotation tracks at 240 Hz, beside glam and against `f64`.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use glam::Quat;
use slerp::{Clip, Interpolation, Track};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::files::read_samplers;
use slerp_oracle::random::generated_skeleton;
use slerp_rivals::EngineTrack;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const RATE: f64 = 240.0;
/// The most rotations in one animation's result, which then takes 1.6 GB.
const MOST_ROTATIONS: f64 = 1e8;

/// Resamples a glTF file's rotation tracks at 240 Hz, and reports the speed and the error.
#[derive(Parser)]
struct Options {
    /// A .gltf or .glb file. Without one, a generated skeleton is used.
    file: Option<PathBuf>,
}

struct Animation {
    name: String,
    clip: Clip<Quat>,
    /// The same keys, for glam and for the exact answers.
    samplers: Vec<Sampler>,
}

fn main() -> ExitCode {
    if let Err(error) = run(Options::parse().file.as_deref()) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(file: Option<&Path>) -> Result<()> {
    let animations = match file {
        Some(path) => load(path).with_context(|| format!("cannot resample {}", path.display()))?,
        None => vec![Animation::new("Generated skeleton".into(), generated_skeleton(1, 60, 1))?],
    };
    println!("back end: {}", slerp::backend());
    animations.iter().for_each(resample);
    Ok(())
}

impl Animation {
    fn new(name: String, samplers: Vec<Sampler>) -> Result<Self> {
        let track = |sampler: &Sampler| {
            let (times, values) = (&sampler.times, sampler.narrow_values());
            let every = |first, step| values.iter().skip(first).step_by(step).copied();
            if values.len() == times.len() {
                let interpolation =
                    if sampler.step { Interpolation::Step } else { Interpolation::Linear };
                return Track::new(
                    times,
                    &Vec::from_iter(every(0, 1).map(Quat::from_array)),
                    interpolation,
                );
            }
            let keys = Vec::from_iter(every(1, 3).map(Quat::from_array));
            Track::cubic_spline(
                times,
                &Vec::from_iter(every(0, 3)),
                &keys,
                &Vec::from_iter(every(2, 3)),
            )
        };
        let tracks = samplers.iter().map(track).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { name, clip: Clip::new(tracks), samplers })
    }
}

fn load(path: &Path) -> Result<Vec<Animation>> {
    let mut animations = Vec::new();
    for (index, (name, samplers)) in read_samplers(path)?.into_iter().enumerate() {
        let name = if name.is_empty() { format!("Animation {index}") } else { name };
        let Animation { name, clip, samplers } = Animation::new(name, samplers)?;
        let rotations = clip.duration() * RATE * clip.len() as f64;
        ensure!(
            rotations <= MOST_ROTATIONS,
            "{name} would take {rotations:.1e} rotations, and the limit is {MOST_ROTATIONS:e}"
        );
        if !clip.is_empty() {
            animations.push(Animation { name, clip, samplers });
        }
    }
    ensure!(!animations.is_empty(), "it has no rotation tracks");
    Ok(animations)
}

fn resample(Animation { name, clip, samplers }: &Animation) {
    let frames = (clip.duration() * RATE).ceil() as usize + 1;
    let times: Vec<f64> = (0..frames).map(|frame| clip.start() + frame as f64 / RATE).collect();
    let mut poses = vec![Quat::IDENTITY; frames * clip.len()];

    let tracks: Vec<_> = samplers.iter().map(EngineTrack::new).collect();
    let mut keys = vec![0; tracks.len()];
    let mut with_glam = |poses: &mut [Quat]| {
        for (&time, pose) in times.iter().zip(poses.chunks_mut(tracks.len())) {
            for ((rotation, track), key) in pose.iter_mut().zip(&tracks).zip(&mut keys) {
                *rotation = track.sample(time, key, Quat::slerp);
            }
        }
    };
    let with_slerp = |poses: &mut [Quat]| clip.sample_many(&times, poses);

    // Taking turns and keeping each one's best makes the ratio fair on a busy machine.
    let (started, mut ours, mut theirs) = (Instant::now(), f64::MAX, f64::MAX);
    while started.elapsed() < Duration::from_millis(200) {
        ours = ours.min(nanoseconds_each(&mut poses, with_slerp));
        theirs = theirs.min(nanoseconds_each(&mut poses, &mut with_glam));
    }
    let their_error = worst_error(samplers, &times, &poses);
    with_slerp(&mut poses);
    let our_error = worst_error(samplers, &times, &poses);

    println!("{name}: {} tracks, {frames} frames at {RATE} Hz", clip.len());
    println!(
        "  slerp {ours:6.2} ns a rotation, worst error {our_error:.1e}°, {:.1}x glam",
        theirs / ours
    );
    println!("  glam  {theirs:6.2} ns a rotation, worst error {their_error:.1e}°");
}

fn nanoseconds_each(poses: &mut [Quat], mut fill: impl FnMut(&mut [Quat])) -> f64 {
    let started = Instant::now();
    fill(black_box(poses));
    started.elapsed().as_secs_f64() * 1e9 / poses.len() as f64
}

fn worst_error(samplers: &[Sampler], times: &[f64], poses: &[Quat]) -> f64 {
    let wanted =
        times.iter().flat_map(|&time| samplers.iter().map(move |sampler| sampler.at(time)));
    let errors =
        wanted.zip(poses).map(|(want, got)| exact::degrees(got.as_dquat().to_array(), want));
    errors.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
}

//! Resampling a log of poses, and following a live stream.

use super::Entry;
use crate::race::{Race, Runnable, ours, peer};
use glam::Quat;
use nalgebra::Isometry3;
use slerp::{Interpolation, Rigid, Track};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::random::Random;
use slerp_oracle::{files, narrow};
use std::collections::VecDeque;

const SAMPLES: usize = 1_000_000;
/// One pose in this many is checked.
const CHECKED: usize = 1000;

pub fn all() -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    if let Ok(log) = files::read_poses(&files::path("fr2_desk_groundtruth.txt")) {
        let pose = |&(time, translation, rotation)| {
            (time, Rigid { translation, rotation: exact::unit(rotation) })
        };
        let (times, poses): (Vec<_>, Vec<_>) = log.iter().map(pose).unzip();
        for (order, sorted) in [("sorted", true), ("shuffled", false)] {
            let (times, poses) = (times.clone(), poses.clone());
            let name = format!("poses, the camera's at a million {order} times");
            entries.push((name, Box::new(move || resample(times.clone(), poses.clone(), sorted))));
        }
    }
    for kept in [8, 1000] {
        entries.push((format!("stream, {kept} keys kept"), Box::new(move || stream(kept))));
    }
    entries
}

/// The segment that `time` is in, searched for from `key` on if the times are sorted.
#[inline(always)]
fn segment(times: &[f64], time: f64, key: &mut usize, sorted: bool) -> f64 {
    if sorted {
        while times[*key + 1] <= time {
            *key += 1;
        }
    } else {
        *key = times.partition_point(|&key| key <= time) - 1;
    }
    (time - times[*key]) / (times[*key + 1] - times[*key])
}

/// Copies some of `poses` to where the race checks them, each as a rotation and a point in 4D.
fn report<P: Copy + Into<Rigid<f64>>>(poses: &[P], out: &mut [[f64; 4]]) {
    for (&pose, out) in poses.iter().step_by(CHECKED).zip(out.as_chunks_mut().0) {
        let Rigid { translation: [x, y, z], rotation } = pose.into();
        *out = [rotation, [x, y, z, 1.0]];
    }
}

fn resample(times: Vec<f64>, poses: Vec<Rigid<f64>>, sorted: bool) -> Box<dyn Runnable> {
    let mut random = Random::new(1);
    let mut samples: Vec<_> =
        (0..SAMPLES).map(|_| random.between(times[0], times[times.len() - 1] - 1e-3)).collect();
    if sorted {
        samples.sort_by(f64::total_cmp);
    }
    let track = Track::new(&times, &poses, Interpolation::Linear).expect("valid keys");
    let isometries: Vec<Isometry3<f64>> = poses.iter().map(|&pose| pose.into()).collect();
    let (single, key_times) = (track.clone(), times.clone());
    let answer = move |samples: &Vec<f64>, index: usize, _: &[[f64; 4]]| {
        let mut key = 0;
        let t = segment(&key_times, samples[index / 2 * CHECKED], &mut key, false);
        let (from, to) = (poses[key], poses[key + 1]);
        let [x, y, z] = exact::mix(from.translation, 1.0 - t, to.translation, t);
        [exact::slerp(from.rotation, to.rotation, t), [x, y, z, 1.0]][index % 2]
    };
    let (mut theirs, mut many) =
        (vec![Isometry3::identity(); SAMPLES], vec![Rigid::default(); SAMPLES]);
    let mut singles = many.clone();
    Race::new(samples, 2 * SAMPLES / CHECKED, answer)
        .with(peer("nalgebra"), move |samples, out| {
            let mut key = 0;
            for (&time, pose) in samples.iter().zip(&mut theirs) {
                let t = segment(&times, time, &mut key, sorted);
                *pose = isometries[key].lerp_slerp(&isometries[key + 1], t);
            }
            report(&theirs, out);
        })
        .with(ours("slerp"), move |samples, out| {
            track.sample_many(samples, &mut many);
            report(&many, out);
        })
        .with(ours("slerp one at a time"), move |samples, out| {
            samples.iter().zip(&mut singles).for_each(|(&time, pose)| *pose = single.sample(time));
            report(&singles, out);
        })
        .target("slerp", if sorted { 8.0 } else { 2.5 })
        .counting(SAMPLES)
        .boxed()
}

/// Snapshots arrive with jitter. After each, the old ones are dropped and a recent time is sampled.
fn stream(kept: usize) -> Box<dyn Runnable> {
    let mut random = Random::new(2);
    let sampler = Sampler {
        times: random.times(65_536, 0.9, 1.1),
        values: random.walk(65_536, 20.0),
        step: false,
    };
    let snapshots: Vec<_> =
        sampler.times.iter().copied().zip(sampler.values.iter().copied().map(narrow)).collect();
    let (history, delay) = (kept as f64, 3.0);
    let answer =
        move |_: &Vec<_>, index: usize, _: &[[f32; 4]]| sampler.at(sampler.times[index] - delay);
    Race::new(snapshots, 65_536, answer)
        .with(peer("glam"), move |snapshots: &Vec<(f64, [f32; 4])>, out| {
            let mut keys = VecDeque::<(f64, Quat)>::new();
            for (&(time, key), out) in snapshots.iter().zip(out) {
                keys.push_back((time, Quat::from_array(key)));
                while keys.len() > 2 && keys[1].0 <= time - history {
                    keys.pop_front();
                }
                let next = keys.partition_point(|key| key.0 <= time - delay);
                let ((start, from), (end, to)) = (keys[next.saturating_sub(1)], keys[next]);
                let t = (time - delay - start) / (end - start);
                *out = if next == 0 { from } else { from.slerp(to, t as f32) }.into();
            }
        })
        .with(ours("slerp"), move |snapshots, out| {
            let (time, key) = snapshots[0];
            let mut track =
                Track::new(&[time], &[key], Interpolation::Linear).expect("a valid key");
            for (&(time, key), out) in snapshots.iter().zip(out) {
                track.push(time, key).expect("a valid key");
                track.forget_before(time - history);
                *out = track.sample(time - delay);
            }
        })
        .target("slerp", 1.5)
        .boxed()
}

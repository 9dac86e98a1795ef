//! Tracks and clips, against a key search and a peer's slerp for each track.

use super::Entry;
use super::rotations::{accumulate, exact_accumulate};
use crate::inputs::fox;
use crate::race::{Race, Runnable, ours, peer, reference};
use bytemuck::{cast, cast_slice_mut};
use glam::Quat;
use slerp::batch::{self, Layer};
use slerp::{Clip, Interpolation, Track};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::random::{Random, generated_skeleton};
use slerp_oracle::{files, narrow, widen};
use slerp_rivals::EngineTrack;

type Array = [f32; 4];

pub fn all() -> Vec<Entry> {
    let mut entries: Vec<Entry> = vec![
        (
            "clip, 20 generated tracks".into(),
            Box::new(|| playback(generated_skeleton(1, 20, 1), Some(10.0))),
        ),
        (
            "clip, 300 tracks on 8 timelines".into(),
            Box::new(|| playback(generated_skeleton(2, 300, 8), Some(6.0))),
        ),
        (
            "clip, 60 tracks on 60 timelines".into(),
            Box::new(|| playback(generated_skeleton(3, 60, 60), None)),
        ),
        ("clip, 1000 characters blending two".into(), Box::new(crowd)),
        ("track, a million sorted times".into(), Box::new(|| long_track(true))),
        ("track, a million shuffled times".into(), Box::new(|| long_track(false))),
    ];
    if let Some(fox) = fox() {
        entries.push(("clip, the Fox's three blended".into(), Box::new(three_clips)));
        entries
            .insert(0, ("clip, Fox".into(), Box::new(move || playback(fox.clone(), Some(10.0)))));
    }
    entries
}

fn to_track(sampler: &Sampler) -> Track {
    Track::new(&sampler.times, &sampler.narrow_values(), Interpolation::Linear).expect("valid keys")
}

fn to_clip(samplers: &[Sampler]) -> Clip {
    Clip::new(samplers.iter().map(to_track))
}

fn engine_tracks(samplers: &[Sampler]) -> Vec<EngineTrack> {
    samplers.iter().map(EngineTrack::new).collect()
}

/// A slerp on glam's quaternions, which engines hold.
trait Slerp: Fn(Quat, Quat, f32) -> Quat + Copy + 'static {}
impl<F: Fn(Quat, Quat, f32) -> Quat + Copy + 'static> Slerp for F {}

#[inline(always)]
fn nalgebra_slerp(from: Quat, to: Quat, t: f32) -> Quat {
    cast(cast::<_, nalgebra::UnitQuaternion<f32>>(from).slerp(&cast(to), t))
}

fn engine_playback<S: Slerp>(
    samplers: &[Sampler],
    slerp: S,
) -> impl FnMut(&Vec<f64>, &mut [Array]) + use<S> {
    let (tracks, mut keys) = (engine_tracks(samplers), vec![0; samplers.len()]);
    move |times, out| {
        let poses = cast_slice_mut::<_, Quat>(out).chunks_exact_mut(tracks.len());
        for (&time, pose) in times.iter().zip(poses) {
            for ((rotation, track), key) in pose.iter_mut().zip(&tracks).zip(&mut keys) {
                *rotation = track.sample(time, key, slerp);
            }
        }
    }
}

/// One character played forwards at 60 Hz, a call for each frame.
fn playback(samplers: Vec<Sampler>, target: Option<f64>) -> Box<dyn Runnable> {
    let (clip, joints, exact) = (to_clip(&samplers), samplers.len(), samplers.clone());
    let times: Vec<f64> =
        (0..(clip.end() * 60.0) as u32).map(|frame| (f64::from(frame) + 0.3) / 60.0).collect();
    let (mut cursor, count) = (clip.cursor(), times.len() * joints);
    let answer = move |times: &Vec<f64>, index: usize, _: &[Array]| {
        exact[index % joints].at(times[index / joints])
    };
    let race = Race::new(times, count, answer)
        .with(peer("glam"), engine_playback(&samplers, Quat::slerp))
        .with(peer("nalgebra"), engine_playback(&samplers, nalgebra_slerp))
        .with(reference("glam nlerp").within(1.0), engine_playback(&samplers, Quat::lerp))
        .with(ours("slerp"), move |times, out| {
            for (&time, pose) in times.iter().zip(out.chunks_exact_mut(joints)) {
                clip.sample_with(&mut cursor, time, pose);
            }
        })
        .against("slerp", "glam nlerp", None);
    if let Some(ratio) = target { race.target("slerp", ratio) } else { race }.boxed()
}

/// A thousand poses of the Fox, each a mix of its three clips at their own times and weights.
fn three_clips() -> Box<dyn Runnable> {
    let (_, clips): (Vec<_>, Vec<_>) = files::read_samplers(&files::path("Fox.glb"))
        .expect("the file is here")
        .into_iter()
        .unzip();
    let (mut random, joints) = (Random::new(8), clips[0].len());
    let mut layer = |clip: &[Sampler]| {
        let time = random.between(0.0, clip[0].times[clip[0].times.len() - 1]);
        (clip.iter().map(|track| narrow(track.at(time))).collect(), random.between(0.0, 1.0) as f32)
    };
    type Layers = Vec<[(Vec<Array>, f32); 3]>;
    let layers: Layers = (0..1000).map(|_| [0, 1, 2].map(|clip| layer(&clips[clip]))).collect();
    let inputs = move |layers: &Layers, index: usize| {
        let layers = layers[index / joints].each_ref();
        (
            layers.map(|(pose, _)| widen(pose[index % joints])),
            layers.map(|&(_, weight)| f64::from(weight)),
        )
    };
    let answer = move |layers: &Layers, index, _: &[Array]| {
        let (rotations, weights) = inputs(layers, index);
        exact::blend(&rotations, &weights).expect("a positive weight").0
    };
    Race::new(layers, 1000 * joints, answer)
        .with(peer("glam sum"), move |layers, out| {
            for (layers, pose) in layers.iter().zip(out.chunks_exact_mut(joints)) {
                let [(first, a), (second, b), (third, c)] = layers;
                for (((out, &first), &second), &third) in
                    pose.iter_mut().zip(first).zip(second).zip(third)
                {
                    *out = accumulate([first, second, third].map(Quat::from_array), [*a, *b, *c])
                        .into();
                }
            }
        })
        .answering(move |layers, index, _| {
            let (rotations, weights) = inputs(layers, index);
            exact_accumulate(rotations, weights)
        })
        .with(ours("slerp"), move |layers, out| {
            for (layers, pose) in layers.iter().zip(out.chunks_exact_mut(joints)) {
                assert!(batch::blend(
                    &layers.each_ref().map(|(pose, weight)| Layer::new(pose, *weight)),
                    pose
                ));
            }
        })
        .boxed()
}

const JOINTS: usize = 60;
const CHARACTERS: usize = 1000;

/// Each character's times in two clips, and its mix of them.
type Crowd = Vec<([f64; 2], f32)>;

fn engine_crowd<S: Slerp>(
    samplers: &[Vec<Sampler>; 2],
    slerp: S,
) -> impl FnMut(&Crowd, &mut [Array]) + use<S> {
    let tracks = samplers.each_ref().map(|samplers| engine_tracks(samplers));
    let mut keys = vec![[[0; 2]; JOINTS]; CHARACTERS];
    move |characters, out| {
        let poses = cast_slice_mut::<_, Quat>(out).as_chunks_mut::<JOINTS>().0;
        for ((&(times, mix), pose), keys) in characters.iter().zip(poses).zip(&mut keys) {
            for (joint, (rotation, [first, second])) in pose.iter_mut().zip(keys).enumerate() {
                let from = tracks[0][joint].sample(times[0], first, slerp);
                *rotation = slerp(from, tracks[1][joint].sample(times[1], second, slerp), mix);
            }
        }
    }
}

/// One frame of a crowd, each character at its own time and its own mix of two clips.
fn crowd() -> Box<dyn Runnable> {
    let samplers = [4, 5].map(|seed| generated_skeleton(seed, JOINTS, 1));
    let clips: [Clip; 2] = samplers.each_ref().map(|samplers| to_clip(samplers));
    let mut random = Random::new(6);
    let characters: Crowd = (0..CHARACTERS)
        .map(|_| ([(); 2].map(|()| random.between(0.0, 2.0)), random.between(0.0, 1.0) as f32))
        .collect();
    let (mut cursors, exact) =
        (vec![clips.each_ref().map(Clip::cursor); CHARACTERS], samplers.clone());
    let answer = move |characters: &Crowd, index: usize, _: &[Array]| {
        let (times, mix) = characters[index / JOINTS];
        let [from, to] = [0, 1].map(|clip| exact[clip][index % JOINTS].at(times[clip]));
        exact::slerp(from, to, mix.into())
    };
    Race::new(characters, CHARACTERS * JOINTS, answer)
        .with(peer("glam"), engine_crowd(&samplers, Quat::slerp))
        .with(peer("nalgebra"), engine_crowd(&samplers, nalgebra_slerp))
        .with(reference("glam nlerp").within(8.2), engine_crowd(&samplers, Quat::lerp))
        .with(ours("slerp"), move |characters, out| {
            let mut other = [[0.0; 4]; JOINTS];
            for ((&(times, mix), pose), [first, second]) in
                characters.iter().zip(out.as_chunks_mut::<JOINTS>().0).zip(&mut cursors)
            {
                clips[0].sample_with(first, times[0], pose);
                clips[1].sample_with(second, times[1], &mut other);
                slerp::batch::slerp_in_place(pose, &other, mix);
            }
        })
        .target("slerp", 10.0)
        .against("slerp", "glam nlerp", None)
        .boxed()
}

fn engine_track<S: Slerp>(
    sampler: &Sampler,
    slerp: S,
) -> impl FnMut(&Vec<f64>, &mut [Array]) + use<S> {
    let engine = EngineTrack::new(sampler);
    move |times, out| {
        let mut key = 0;
        for (&time, out) in times.iter().zip(out) {
            *out = engine.sample(time, &mut key, slerp).into();
        }
    }
}

/// A track of 20,000 uneven keys, sampled at a million times.
fn long_track(sorted: bool) -> Box<dyn Runnable> {
    let mut random = Random::new(7);
    let sampler = Sampler {
        times: random.times(20_000, 0.002, 0.008),
        values: random.walk(20_000, 20.0),
        step: false,
    };
    let mut times: Vec<_> =
        (0..1_000_000).map(|_| random.between(0.0, sampler.times[19_999])).collect();
    if sorted {
        times.sort_by(f64::total_cmp);
    }
    let (track, single, exact) = (to_track(&sampler), to_track(&sampler), sampler.clone());
    let race =
        Race::new(times, 1_000_000, move |times: &Vec<f64>, index, _| exact.at(times[index]))
            .with(peer("glam"), engine_track(&sampler, Quat::slerp))
            .with(peer("nalgebra"), engine_track(&sampler, nalgebra_slerp))
            .with(ours("slerp"), move |times, out| track.sample_many(times, out))
            .with(ours("slerp one at a time"), move |times, out| {
                times.iter().zip(out).for_each(|(&time, out)| *out = single.sample(time))
            });
    if sorted { race.target("slerp", 8.0) } else { race }.boxed()
}

//! Tracks and clips, against a key search and glam's `slerp` for each track.

use super::Entry;
use crate::inputs::fox;
use crate::race::{OURS, PEER, Race, Runnable};
use bytemuck::cast_slice_mut;
use glam::Quat;
use slerp::{Clip, Interpolation, Track};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::random::{Random, generated_skeleton};
use slerp_rivals::EngineTrack;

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

/// One character played forwards at 60 Hz, a call for each frame.
fn playback(samplers: Vec<Sampler>, target: Option<f64>) -> Box<dyn Runnable> {
    let (clip, tracks, joints): (Clip, _, _) =
        (to_clip(&samplers), engine_tracks(&samplers), samplers.len());
    let times: Vec<f64> =
        (0..(clip.end() * 60.0) as u32).map(|frame| (f64::from(frame) + 0.3) / 60.0).collect();
    let (mut cursor, mut keys, count) = (clip.cursor(), vec![0; joints], times.len() * joints);
    let race = Race::new(times, count, move |times: &Vec<f64>, index, _| {
        samplers[index % joints].at(times[index / joints])
    })
    .with("glam", PEER, move |times, out| {
        for (&time, pose) in
            times.iter().zip(cast_slice_mut::<_, Quat>(out).chunks_exact_mut(joints))
        {
            for ((rotation, track), key) in pose.iter_mut().zip(&tracks).zip(&mut keys) {
                *rotation = track.sample(time, key);
            }
        }
    })
    .with("slerp", OURS, move |times, out| {
        for (&time, pose) in times.iter().zip(out.chunks_exact_mut(joints)) {
            clip.sample_with(&mut cursor, time, pose);
        }
    });
    if let Some(ratio) = target { race.target("slerp", "glam", ratio) } else { race }.boxed()
}

/// One frame of 1,000 characters of 60 joints, each at its own time and its own mix of two clips.
fn crowd() -> Box<dyn Runnable> {
    const JOINTS: usize = 60;
    let samplers = [4, 5].map(|seed| generated_skeleton(seed, JOINTS, 1));
    let clips: [Clip; 2] = samplers.each_ref().map(|samplers| to_clip(samplers));
    let tracks = samplers.each_ref().map(|samplers| engine_tracks(samplers));
    let mut random = Random::new(6);
    let characters: Vec<_> = (0..1000)
        .map(|_| ([(); 2].map(|()| random.between(0.0, 2.0)), random.between(0.0, 1.0) as f32))
        .collect();
    let (mut keys, mut cursors) =
        (vec![[[0; 2]; JOINTS]; 1000], vec![clips.each_ref().map(Clip::cursor); 1000]);
    let answer = move |characters: &Vec<([f64; 2], f32)>, index: usize, _: &[[f32; 4]]| {
        let (times, mix) = characters[index / JOINTS];
        let [from, to] = [0, 1].map(|clip| samplers[clip][index % JOINTS].at(times[clip]));
        exact::slerp(from, to, mix.into())
    };
    Race::new(characters, 1000 * JOINTS, answer)
        .with("glam", PEER, move |characters, out| {
            let poses = cast_slice_mut::<_, Quat>(out).chunks_exact_mut(JOINTS);
            for ((&(times, mix), pose), keys) in characters.iter().zip(poses).zip(&mut keys) {
                for (joint, (rotation, [first, second])) in pose.iter_mut().zip(keys).enumerate() {
                    *rotation = tracks[0][joint]
                        .sample(times[0], first)
                        .slerp(tracks[1][joint].sample(times[1], second), mix);
                }
            }
        })
        .with("slerp", OURS, move |characters, out| {
            let mut other = [[0.0; 4]; JOINTS];
            for ((&(times, mix), pose), [first, second]) in
                characters.iter().zip(out.chunks_exact_mut(JOINTS)).zip(&mut cursors)
            {
                clips[0].sample_with(first, times[0], pose);
                clips[1].sample_with(second, times[1], &mut other);
                slerp::batch::slerp_in_place(pose, &other, mix);
            }
        })
        .target("slerp", "glam", 10.0)
        .boxed()
}

/// A track of 20,000 uneven keys, sampled at a million times.
fn long_track(sorted: bool) -> Box<dyn Runnable> {
    let mut random = Random::new(7);
    let sampler = Sampler {
        times: random.times(20_000, 0.002, 0.008),
        values: random.walk(20_000, 20.0),
        step: false,
    };
    let (track, engine) = (to_track(&sampler), EngineTrack::new(&sampler));
    let mut times: Vec<_> =
        (0..1_000_000).map(|_| random.between(0.0, sampler.times[19_999])).collect();
    if sorted {
        times.sort_by(f64::total_cmp);
    }
    let (single, stateless) = (track.clone(), engine.clone());
    let race =
        Race::new(times, 1_000_000, move |times: &Vec<f64>, index, _| sampler.at(times[index]))
            .with("glam", PEER, move |times, out| {
                let mut key = 0;
                times
                    .iter()
                    .zip(out)
                    .for_each(|(&time, out)| *out = engine.sample(time, &mut key).into());
            })
            .with("slerp", OURS, move |times, out| track.sample_many(times, out))
            .with("slerp one at a time", OURS, move |times, out| {
                times.iter().zip(out).for_each(|(&time, out)| *out = single.sample(time))
            });
    let race = race.with("glam one at a time", PEER, move |times, out| {
        times.iter().zip(out).for_each(|(&time, out)| *out = stateless.sample(time, &mut 0).into());
    });
    if sorted { race.target("slerp", "glam", 8.0) } else { race }.boxed()
}

//! Real animation and trajectory files, against a plain reading of glTF's Appendix C.

use slerp::batch::Layer;
use slerp::{Clip, Interpolation, Rigid, Track};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::files::{path, read_poses, read_samplers, read_trajectory};
use slerp_oracle::{narrow, tests_with_real_files, widen};

/// The Fox's three clips, each with its samplers.
fn fox() -> Vec<(Clip, Vec<Sampler>)> {
    let track = |sampler: &Sampler| {
        Track::new(&sampler.times, &sampler.narrow_values(), Interpolation::Linear).unwrap()
    };
    let animations = read_samplers(&path("Fox.glb")).unwrap();
    animations
        .into_iter()
        .map(|(_, samplers)| (Clip::new(samplers.iter().map(track)), samplers))
        .collect()
}

fn pose(clip: &Clip, time: f64) -> Vec<[f32; 4]> {
    let mut pose = vec![[0.0; 4]; 20];
    clip.sample(clip.looped(time), &mut pose);
    pose
}

tests_with_real_files! {
    fn the_foxs_clips_play_from_before_their_start_to_past_their_end() {
        for (clip, samplers) in fox() {
            let frames = (-5..(clip.end() * 240.0) as i32 + 5).map(|frame| f64::from(frame) / 240.0);
            let (mut cursor, mut pose) = (clip.cursor(), [[0.0; 4]; 20]);
            for time in frames.chain(samplers[0].times.clone()) {
                clip.sample_with(&mut cursor, time, &mut pose);
                for (&got, sampler) in pose.iter().zip(&samplers) {
                    assert!(exact::signed_degrees(widen(got), sampler.at(time)) <= 3e-4, "at {time}");
                }
            }
        }
    }

    fn the_cameras_poses_resample_and_its_dropouts_are_found() {
        let file = path("fr2_desk_groundtruth.txt");
        let (log, rotations) = (read_poses(&file).unwrap(), read_trajectory(&file).unwrap());
        let (times, poses): (Vec<_>, Vec<_>) = log.iter().map(|&(time, translation, rotation)| (time, Rigid { translation, rotation })).unzip();
        let track = Track::new(&times, &poses, Interpolation::Linear).unwrap();
        let samples: Vec<_> = (0..9900).map(|step| times[0] + 1e-5 + f64::from(step) / 100.0).collect();
        let (mut many, mut in_gaps) = (vec![Rigid::default(); samples.len()], 0);
        track.sample_many(&samples, &mut many);
        for (&time, got) in samples.iter().zip(many) {
            let key = times.partition_point(|&key_time| key_time <= time) - 1;
            let (gap, elapsed) = (times[key + 1] - times[key], time - times[key]);
            let position = exact::mix(log[key].1, 1.0 - elapsed / gap, log[key + 1].1, elapsed / gap);
            assert!(exact::distance(got.translation, position) < 1e-14 && exact::signed_degrees(got.rotation, rotations.at(time)) < 1e-12);
            assert_eq!(track.sample_within(time, 0.1).is_none(), gap > 0.1);
            in_gaps += usize::from(gap > 0.1);
        }
        assert!(in_gaps > 1000);
    }

    fn a_mix_of_the_foxs_three_clips_does_not_jump_when_another_leads() {
        let fox = fox();
        for frame in 0..200 {
            let poses = [0, 1, 2].map(|clip| pose(&fox[clip].0, f64::from(frame) / 31.0));
            for third in 0..3 {
                let [before, after] = [-1e-5, 1e-5].map(|lead| {
                    let mut weights = [0.3, 0.35 + lead, 0.35 - lead];
                    weights.rotate_right(third);
                    let mut out = poses[0].clone();
                    assert!(slerp::batch::blend(&[0, 1, 2].map(|clip| Layer::new(&poses[clip], weights[clip])), &mut out));
                    out
                });
                let jump = |(before, after)| exact::degrees(widen(before), widen(after));
                assert!(before.into_iter().zip(after).map(jump).all(|jump| jump < 0.5), "frame {frame}");
            }
        }
    }

    fn a_raw_camera_trajectory_resamples() {
        let Sampler { times, values, .. } = read_trajectory(&path("fr2_desk_groundtruth.txt")).unwrap();
        assert_eq!(times.len(), 20_957);
        let samples: Vec<_> = (0..100_000).map(|index| times[0] + f64::from(index) / 1000.0).chain(times.clone()).collect();
        let singles: Vec<_> = values.iter().map(|&key| narrow(key)).collect();
        let (mut single, mut smooth, mut double) = (vec![[0.0; 4]; samples.len()], vec![[0.0; 4]; samples.len()], vec![[0.0; 4]; samples.len()]);
        Track::new(&times, &singles, Interpolation::Linear).unwrap().sample_many(&samples, &mut single);
        Track::new(&times, &singles, Interpolation::Squad).unwrap().sample_many(&samples, &mut smooth);
        Track::new(&times, &values, Interpolation::Linear).unwrap().sample_many(&samples, &mut double);
        let (sampler, mut farthest) = (Sampler { times, values, step: false }, 0.0);
        for (index, &time) in samples.iter().enumerate() {
            let want = sampler.at(time);
            assert!(exact::signed_degrees(widen(single[index]), want) <= 3e-4, "at {time}");
            assert!(exact::signed_degrees(double[index], want) <= 1e-12, "at {time}");
            // A smooth curve must not swing wide across the gaps, which last up to 12 s.
            farthest = exact::degrees(widen(smooth[index]), want).max(farthest);
            assert!(smooth[index][0].is_finite() && farthest < 5.0, "at {time}");
        }
        println!("SQUAD is at most {farthest:.2}° from the linear track");
    }
}

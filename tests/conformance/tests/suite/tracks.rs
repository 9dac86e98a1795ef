//! Tracks and clips.

use crate::support::*;
use proptest::array::uniform4;
use proptest::collection::vec;
use proptest::prelude::*;
use slerp::{Clip, Cursor, Interpolation, Real, Track, TrackError};
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::random::Random;
use slerp_oracle::{Quat, widen};

pub const MODES: [Interpolation; 3] =
    [Interpolation::Step, Interpolation::Linear, Interpolation::Squad];

/// A track, and how to find its exact samples.
pub struct Checked<T: Real> {
    pub track: Track<[T; 4]>,
    keys: Vec<[T; 4]>,
    sampler: Sampler,
    squad: bool,
}

impl<T: Real> Checked<T> {
    /// Modes 0 to 2 are those of `MODES`, and 3 is a cubic spline.
    pub fn new(random: &mut Random, times: &[f64], mode: usize) -> Self {
        let mut keys = random.walk(times.len(), 170.0);
        let (track, values);
        if let Some(&interpolation) = MODES.get(mode) {
            let keys: Vec<[T; 4]> = keys.iter().map(|&key| round(key)).collect();
            (track, values) = (Track::new(times, &keys, interpolation), keys);
        } else {
            (1..keys.len())
                .for_each(|index| keys[index] = exact::aligned(keys[index], keys[index - 1]));
            let keys: Vec<[T; 4]> = keys.iter().map(|&key| round(key)).collect();
            let (arriving, leaving) = (units(random, times.len()), units(random, times.len()));
            track = Track::cubic_spline(times, &arriving, &keys, &leaving);
            values = (0..times.len())
                .flat_map(|index| [arriving[index], keys[index], leaving[index]])
                .collect();
        }
        let sampler = Sampler {
            times: times.to_vec(),
            values: values.into_iter().map(widen).collect(),
            step: mode == 0,
        };
        Self {
            track: track.unwrap(),
            keys: keys.into_iter().map(round).collect(),
            sampler,
            squad: mode == 2,
        }
    }

    /// The exact rotation on the segment that `key` begins, at any `t`.
    pub fn exact(&self, key: usize, t: f64) -> Quat {
        let times = &self.sampler.times;
        if self.squad {
            let around = [key.saturating_sub(1), key, key + 1, (key + 2).min(times.len() - 1)];
            let keys = around.map(|key| widen(self.keys[key]));
            exact::squad(slerp::squad_controls(keys, around.map(|key| times[key])), t)
        } else {
            self.sampler.between(key, t)
        }
    }

    pub fn check(&self, name: &str, time: f64, got: [T; 4]) -> Result<(), TestCaseError> {
        let times = &self.sampler.times;
        let clamped = time.clamp(times[0], times[times.len() - 1]);
        let Some(key) = times.iter().rposition(|&key_time| key_time <= clamped) else {
            prop_assert!(all_nan(got), "{} gave {:?} for a NaN time", name, got);
            return Ok(());
        };
        if times[key] == clamped {
            prop_assert_eq!(bits(got), bits(self.keys[key]), "{} at key {}", name, key);
            Ok(())
        } else {
            let t = (time - times[key]) / (times[key + 1] - times[key]);
            close(name, got, self.exact(key, t), bound::<T>(if self.squad { 1e-3 } else { 3e-4 }))
        }
    }
}

/// Evenly or unevenly spaced times, now and then repeated, and sometimes at a Unix epoch.
pub fn timeline(random: &mut Random) -> Vec<f64> {
    let (keys, shortest) = ([1, 2, 5, 60][random.below(4)], [0.001, 0.3][random.below(2)]);
    let (mut times, epoch) =
        (random.times(keys, shortest, 0.3), [0.0, -1.0, 1.3e9][random.below(3)]);
    let repeated = random.below(2 * keys);
    if (1..keys).contains(&repeated) {
        times[repeated] = times[repeated - 1];
    }
    times.iter().map(|time| time + epoch).collect()
}

/// Playback forwards and backwards, then seeks, the keys' own times and times that are not finite.
pub fn sample_times(random: &mut Random, keys: &[f64]) -> Vec<f64> {
    let (start, end) = (keys[0] - 0.2, keys[keys.len() - 1] + 0.2);
    let frame = [0.004, 0.1, 0.9][random.below(3)];
    let mut times: Vec<_> =
        (0..40).chain((0..12).rev()).map(|index| keys[0] + frame * f64::from(index - 1)).collect();
    times.extend((0..10).map(|_| random.between(start, end)));
    times.extend(keys.iter().take(6).chain(keys.last()));
    times.extend([f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
    times
}

tests_in_both_precisions! {
    fn tracks_follow_the_gltf_rules_at_one_time_or_many<T>() {
        check(150, (random(), 0..4_usize), |(mut random, mode)| {
            let keys = timeline(&mut random);
            let checked = Checked::<T>::new(&mut random, &keys, mode);
            let times = sample_times(&mut random, &keys);
            let mut many = vec![round(IDENTITY); times.len()];
            checked.track.sample_many(&times, &mut many);
            times.iter().zip(many).try_for_each(|(&time, got)| {
                checked.check("sample_many", time, got)?;
                checked.check("sample", time, checked.track.sample(time))
            })
        });
    }

    fn clips_sample_every_track_with_any_cursor<T>() {
        check(40, (random(), 0..45_usize, prop_oneof![1..5_usize, Just(90)], 1..=4_usize), |(mut random, joints, timelines, modes)| {
            let timelines: Vec<_> = (0..timelines).map(|_| timeline(&mut random)).collect();
            let tracks: Vec<_> = (0..joints)
                .map(|_| {
                    let (times, mode) = (&timelines[random.below(timelines.len())], (joints + random.below(modes)) % 4);
                    Checked::<T>::new(&mut random, times, mode)
                })
                .collect();
            let clip = Clip::new(tracks.iter().map(|checked| checked.track.clone()));
            let mut cursors = [clip.cursor(), Cursor::default(), foreign_cursor()];
            let (mut pose, mut with_cursor) = (vec![round(IDENTITY); joints], vec![round(IDENTITY); joints]);
            let times = sample_times(&mut random, &timelines[0]);
            let mut poses = vec![round(IDENTITY); joints * times.len()];
            clip.sample_many(&times, &mut poses);
            for (index, &got) in poses.iter().enumerate() {
                tracks[index % joints].check("many poses", times[index / joints], got)?;
            }
            for time in times {
                clip.sample(time, &mut pose);
                tracks.iter().zip(&pose).try_for_each(|(checked, &got)| checked.check("clip", time, got))?;
                for cursor in &mut cursors {
                    clip.sample_with(cursor, time, &mut with_cursor);
                    prop_assert!(with_cursor == pose || time.is_nan());
                }
            }
            Ok(())
        });
    }

    fn arbitrary_input_gives_an_error_or_unit_samples<T>() {
        let quat = || prop_oneof![4 => uniform4(-2.0..2.0_f64).prop_map(round::<T, 4>), 1 => uniform4(any_bits::<T>())];
        let keys = vec((any_bits::<f64>(), [quat(), quat(), quat()]), 0..5);
        check(3000, (keys, 0..4_usize, any::<bool>(), vec(any_bits::<f64>(), 5)), |(keys, mode, sort, samples)| {
            let (mut times, values): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
            if sort {
                times.sort_by(f64::total_cmp);
            }
            let [arriving, keys, leaving] = [0, 1, 2].map(|part| values.iter().map(|value| value[part]).collect::<Vec<_>>());
            let valid = !times.is_empty()
                && times.is_sorted()
                && times.iter().all(|time| time.is_finite())
                && keys.iter().all(|&key| widen(key).iter().all(|value| value.is_finite()) && widen(key) != [0.0; 4]);
            let track = match MODES.get(mode) {
                Some(&interpolation) => Track::new(&times, &keys, interpolation),
                None => Track::cubic_spline(&times, &arriving, &keys, &leaving),
            };
            let bad_tangent = matches!(track, Err(TrackError::TangentNotFinite { .. } | TrackError::TangentTooLarge { .. }));
            prop_assert!(track.is_ok() == valid || bad_tangent, "{:?}", track);
            let Ok(track) = track else { return Ok(()) };
            let (clip, mut many, mut pose) = (Clip::new(vec![track.clone(); 2]), [keys[0]; 5], [keys[0]; 2]);
            track.sample_many(&samples, &mut many);
            for (time, many) in samples.into_iter().zip(many) {
                clip.sample_with(&mut clip.cursor(), time, &mut pose);
                prop_assert_eq!((clip.start()..=clip.end()).contains(&clip.looped(time)), time.is_finite());
                for got in [track.sample(time), many, pose[1]] {
                    if time.is_nan() { prop_assert!(all_nan(got)) } else { close("sample", got, IDENTITY, 360.0)? }
                }
            }
            Ok(())
        });
    }

    fn integer_half_turns_go_the_way_that_slerp_goes<T>() {
        let mut random = Random::new(1);
        let pairs = std::iter::repeat_with(|| [(); 2].map(|()| [(); 4].map(|()| random.below(9) as f64 - 4.0)));
        for [from, to] in pairs.filter(|&[from, to]| exact::dot(from, to) == 0.0 && from != [0.0; 4] && to != [0.0; 4]).take(100) {
            for interpolation in [Interpolation::Linear, Interpolation::Squad] {
                let track = Track::new(&[0.0, 1.0], &[from, to].map(round::<T, 4>), interpolation).unwrap();
                close("half turn", track.sample(0.5), exact::slerp_direct(from, to, 0.5), bound::<T>(1e-3)).unwrap();
            }
        }
    }

    fn rounding_keys_to_unit_length_does_not_bend_the_curve<T>() {
        let keys = [[6360, -2044, 11364, 9729], [6360, -2044, 11365, 9729], [-10070, 11146, 6372, 1482], [-4429, -3859, 3227, -14950]].map(widen);
        let times = [0.0, 0.001, 1.001, 1.002];
        let track = Track::new(&times, &keys.map(round::<T, 4>), Interpolation::Squad).unwrap();
        close("squad", track.sample(0.501), exact::squad(slerp::squad_controls(keys, times), 0.5), bound::<T>(1e-3)).unwrap();
    }

    fn keys_of_any_length_are_normalised<T>() {
        let keys = [[0.0, 3e-38, 0.0, 4e-38], [3e37, 0.0, 0.0, 4e37]].map(round::<T, 4>);
        let track = Track::new(&[0.0, 1.0], &keys, Interpolation::Linear).unwrap();
        for time in [0.0, 0.3, 1.0] {
            close("sample", track.sample(time), exact::slerp([0.0, 0.6, 0.0, 0.8], [0.6, 0.0, 0.0, 0.8], time), bound::<T>(3e-4)).unwrap();
        }
    }
}

/// A cursor that was last used far into a longer clip.
fn foreign_cursor() -> Cursor {
    let times: Vec<_> = (0..500).map(f64::from).collect();
    let clip = Clip::new([Track::new(&times, &[IDENTITY; 500], Interpolation::Step).unwrap()]);
    let mut cursor = clip.cursor();
    clip.sample_with(&mut cursor, 490.0, &mut [IDENTITY]);
    cursor
}

tests! {
    fn errors_name_the_index_and_the_cause() {
        let linear = |times: &[f64], keys: &[Quat]| Track::new(times, keys, Interpolation::Linear).unwrap_err().to_string();
        assert_eq!(linear(&[], &[]), "a track needs at least one key");
        assert_eq!(linear(&[0.0, 1.0], &[IDENTITY; 3]), "there are 2 times for 3 keys");
        assert_eq!(linear(&[0.0, 2.0, 1.0], &[IDENTITY; 3]), "time 2 is earlier than the one before it");
        assert_eq!(linear(&[0.0, f64::NAN], &[IDENTITY; 2]), "time 1 is not finite");
        assert_eq!(linear(&[0.0, 1.0], &[IDENTITY, [f64::INFINITY; 4]]), "key 1 is not finite");
        assert_eq!(linear(&[0.0, 1.0], &[IDENTITY, [0.0; 4]]), "key 1 is zero, which is not a rotation");
        let cubic = |arriving: &[Quat]| Track::cubic_spline(&[0.0, 1.0], arriving, &[IDENTITY; 2], &[[0.0; 4]; 2]).unwrap_err().to_string();
        assert_eq!(cubic(&[[0.0; 4]]), "there are 1 in-tangents and 2 out-tangents for 2 keys");
        assert_eq!(cubic(&[[0.0; 4], [f64::NAN; 4]]), "a tangent of key 1 is not finite");
        assert_eq!(cubic(&[[0.0; 4], [1e20; 4]]), "a tangent of key 1 is too large for its segment");
    }

    fn a_spline_is_not_sign_flipped_and_survives_zero() {
        let (still, to) = ([[0.0; 4]; 2], [0.6, 0.0, 0.0, -0.8]);
        let halfway = |to| Track::cubic_spline(&[0.0, 1.0], &still, &[IDENTITY, to], &still).unwrap().sample(0.5);
        close("spline", halfway(to), exact::unit([0.6, 0.0, 0.0, 0.2]), 1e-12).unwrap();
        assert_eq!(halfway(negated(IDENTITY)), IDENTITY);
    }

    fn looping_wraps_both_ways() {
        fn shareable(_: &(impl Send + Sync)) {}
        let clip = Clip::new([Track::new(&[1.0, 3.0], &[IDENTITY; 2], Interpolation::Linear).unwrap()]);
        shareable(&clip);
        assert_eq!([1.5, 3.0, 7.25, 0.5, -3.0].map(|time| clip.looped(time)), [1.5, 1.0, 1.25, 2.5, 1.0]);
        assert_eq!(Clip::<Quat>::new([]).looped(4.0), 0.0);
    }
}

//! Tracks outside their keys, across gaps and round a loop, and how fast they turn.

use crate::support::*;
use crate::tracks::{Checked, MODES, sample_times, timeline};
use proptest::prelude::*;
use slerp::{Clip, Interpolation, Outside, Real, Rigid, Track, TrackError};
use slerp_oracle::{exact, widen};

const WAYS: [Outside; 4] = [Outside::Clamp, Outside::Extrapolate, Outside::Loop, Outside::PingPong];

fn spin_about_z<T: Real, const N: usize>(
    degrees: [f64; N],
    interpolation: Interpolation,
) -> Track<[T; 4]> {
    let times: [f64; N] = std::array::from_fn(|index| index as f64);
    Track::new(&times, &degrees.map(about_z), interpolation).unwrap()
}

tests_in_both_precisions! {
    fn each_way_outside_gives_its_angle_and_its_speed<T>() {
        for interpolation in [Interpolation::Linear, Interpolation::Squad] {
            for (outside, time, degrees, speed) in [
                (Outside::Clamp, 2.5, 20.0, 0.0_f64),
                (Outside::Clamp, 2.0, 20.0, 10.0),
                (Outside::Extrapolate, 2.5, 25.0, 10.0),
                (Outside::Extrapolate, -3.0, -30.0, 10.0),
                (Outside::Loop, 2.0, 20.0, 10.0),
                (Outside::Loop, 2.5, 5.0, 10.0),
                (Outside::Loop, -0.5, 15.0, 10.0),
                (Outside::PingPong, 2.5, 15.0, -10.0),
                (Outside::PingPong, 4.5, 5.0, 10.0),
                (Outside::PingPong, -0.5, 5.0, -10.0),
                (Outside::PingPong, -2.5, 15.0, 10.0),
                (Outside::PingPong, 6.0, 20.0, -10.0),
            ] {
                let track = spin_about_z::<T, 3>([0.0, 10.0, 20.0], interpolation).with_outside(outside);
                close(&format!("{outside:?} at {time}"), track.sample(time), about_z(degrees), bound::<T>(3e-4)).unwrap();
                assert!(exact::distance(widen(track.angular_velocity(time)), [0.0, 0.0, speed.to_radians()]) < 1e-6, "{outside:?} at {time}");
                assert_eq!(all_nan(track.sample(f64::INFINITY)), outside != Outside::Clamp);
                assert!(all_nan(track.sample(f64::NAN)) && all_nan(track.angular_velocity(f64::NAN)));
            }
        }
    }

    fn angular_velocity_is_the_exact_curves_derivative<T>() {
        check(300, (random(), 0..4_usize, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]), |(mut random, mode, t)| {
            let times = random.times(5, 0.1, 1.0);
            let (checked, key) = (Checked::<T>::new(&mut random, &times, mode), if t == 1.0 { 3 } else { random.below(4) });
            let duration = times[key + 1] - times[key];
            let want = exact::angular_velocity(|by| checked.exact(key, t + by / duration), 1e-5);
            let got = widen(checked.track.angular_velocity(times[key] * (1.0 - t) + times[key + 1] * t));
            let tolerance = if T::IS_DOUBLE { 1e-8 } else { 1e-5 } * (1.0 / duration + exact::length(want));
            prop_assert!(exact::distance(got, want) <= tolerance, "{:?} for {:?}", got, want);
            Ok(())
        });
    }

    fn extrapolation_keeps_the_velocity_at_each_end<T>() {
        check(200, (random(), 0..4_usize, 0.0..2.0_f64), |(mut random, mode, beyond)| {
            let times = random.times(4, 0.3, 1.0);
            let checked = Checked::<T>::new(&mut random, &times, mode);
            let track = checked.track.clone().with_outside(Outside::Extrapolate);
            for (key, t, end, elapsed) in [(0, 0.0, times[0], -beyond), (2, 1.0, times[3], beyond)] {
                let spin = exact::angular_velocity(|by| checked.exact(key, t + by / (times[key + 1] - times[key])), 1e-5);
                let turn = if mode == 0 { IDENTITY } else { exact::rotation(exact::unit(spin), exact::length(spin) * elapsed) };
                close("beyond", track.sample(end + elapsed), exact::product(turn, widen(track.sample(end))), if T::IS_DOUBLE { 1e-6 } else { 1e-3 })?;
            }
            Ok(())
        });
    }

    fn many_times_and_clips_go_outside_as_single_samples_do<T>() {
        check(40, (random(), 1..12_usize), |(mut random, joints)| {
            let timelines = [(); 2].map(|()| timeline(&mut random));
            let track = |_| {
                let (times, mode, way) = (&timelines[random.below(2)], random.below(4), WAYS[random.below(4)]);
                Checked::<T>::new(&mut random, times, mode).track.with_outside(way)
            };
            let tracks: Vec<_> = (0..joints).map(track).collect();
            let times = [0, 1].map(|index| sample_times(&mut random, &timelines[index])).concat();
            let (clip, blank) = (Clip::new(tracks.clone()), round(IDENTITY));
            let (mut cursor, mut pose, mut poses, mut many) = (clip.cursor(), vec![blank; joints], vec![blank; joints * times.len()], vec![blank; times.len()]);
            clip.sample_many(&times, &mut poses);
            for (joint, track) in tracks.iter().enumerate() {
                track.sample_many(&times, &mut many);
                for (index, &time) in times.iter().enumerate() {
                    clip.sample_with(&mut cursor, time, &mut pose);
                    let want = track.sample(time);
                    for got in [many[index], pose[joint], poses[index * joints + joint]] {
                        if all_nan(want) { prop_assert!(all_nan(got)) } else { close("outside", got, widen(want), bound::<T>(1e-3))? }
                    }
                }
            }
            Ok(())
        });
    }

    fn a_closed_curve_has_no_kink_at_its_seam<T>() {
        let swing = Track::closed(&[0.0, 1.0, 2.0, 3.0, 4.0], &[30.0, 0.0, -30.0, 0.0, 30.0].map(about_z::<T>), Interpolation::Squad).unwrap();
        assert!([-1e-9, 0.0, 4.0, 4.0 + 1e-9].iter().all(|&time| exact::length(widen(swing.angular_velocity(time))) < 1e-6));

        // It is the middle of three laps of an open one.
        check(100, (random(), 2..7_usize), |(mut random, count)| {
            let times = random.times(count, 0.1, 1.0);
            let mut poses: Vec<_> = random.walk(count, 60.0).into_iter().map(|key| Rigid::<T> { translation: round(random.unit()), rotation: round(key) }).collect();
            poses[count - 1] = Rigid { rotation: round(random.either_sign(widen(poses[0].rotation))), ..poses[0] };
            let (closed, period) = (Track::closed(&times, &poses, Interpolation::Squad).unwrap(), times[count - 1] - times[0]);
            let laps = [-1.0, 0.0, 1.0].into_iter().flat_map(|lap| (0..count - 1).map(move |key| (lap, key)));
            let (lap_times, lap_poses): (Vec<_>, Vec<_>) = laps.map(|(lap, key)| (times[key] + lap * period, poses[key])).unzip();
            let time = random.between(times[0], times[count - 1]);
            let (got, want) = (closed.sample(time + 5.0 * period), Track::new(&lap_times, &lap_poses, Interpolation::Squad).unwrap().sample(time));
            prop_assert!(exact::degrees(widen(got.rotation), widen(want.rotation)) < 1e-3 && exact::distance(widen(got.translation), widen(want.translation)) < 1e-5);
            Ok(())
        });
    }

    fn a_loop_must_close_but_for_rounding<T>() {
        let turns = |last| Track::closed(&[0.0, 1.0, 2.0, 3.0], &[0.0, 120.0, 240.0, last].map(about_z::<T>), Interpolation::Linear).map(|_| ());
        assert_eq!([360.0, 359.99].map(turns), [Ok(()), Err(TrackError::NotClosed)]);
        let walks = |last| Track::closed(&[0.0, 1.0, 2.0], &[0.0, 100.0, last].map(|x| round::<T, 2>([x, 1.0])), Interpolation::Linear).map(|_| ());
        assert_eq!([1e-4, 1e-2].map(walks), [Ok(()), Err(TrackError::NotClosed)]);
    }
}

tests! {
    fn numbers_extrapolate_at_their_last_velocity() {
        let beyond = |track: Track<f64>| [-1.0, 5.0].map(|time| track.clone().with_outside(Outside::Extrapolate).sample(time));
        let through = |times: &[f64], keys: &[f64]| MODES.map(|mode| beyond(Track::new(times, keys, mode).unwrap()));
        assert_eq!(through(&[0.0, 1.0, 3.0], &[0.0, 2.0, 8.0]), [[0.0, 8.0], [-2.0, 14.0], [-2.0, 14.0]]);
        // A jump at an end has no velocity of its own.
        assert_eq!(through(&[0.0, 0.0, 3.0, 3.0], &[50.0, 0.0, 3.0, 100.0]), [[0.0, 100.0], [-1.0, 102.0], [-1.0, 102.0]]);
        assert_eq!(through(&[2.0], &[7.0]), [[7.0; 2]; 3]);
        assert_eq!(beyond(Track::cubic_spline(&[0.0, 2.0], &[9.0, -1.0], &[0.0, 1.0], &[4.0, 9.0]).unwrap()), [-4.0, -2.0]);
    }

    fn sample_within_is_none_outside_and_in_gaps() {
        for outside in WAYS {
            let log = Track::new(&[0.0, 1.0, 5.0, 9.0, 9.0], &[0.0, 10.0, 20.0, 25.0, 30.0], Interpolation::Linear).unwrap().with_outside(outside);
            let times = [-1e-9, 0.0, 0.5, 1.0, 1.5, 5.0, 9.0, 9.1, f64::NAN, f64::INFINITY];
            let want = [None, Some(0.0), Some(5.0), Some(10.0), None, Some(20.0), Some(30.0), None, None, None];
            assert_eq!(times.map(|time| log.sample_within(time, 1.0)), want);
            assert_eq!([f64::INFINITY, f64::NAN].map(|max_gap| log.sample_within(3.0, max_gap)), [Some(15.0), None]);
        }
    }
}

//! Tracks that grow and forget.

use crate::support::*;
use crate::tracks::MODES;
use proptest::prelude::*;
use slerp::{Clip, Interpolation, Outside, Rigid, Track, TrackError};
use slerp_oracle::exact;

tests_in_both_precisions! {
    fn pushing_and_forgetting_give_the_bits_of_building_at_once<T>() {
        check(24, (random(), 0..3_usize, prop_oneof![Just(-1.0), 0.0..3.0, Just(1e9)]), |(mut random, mode, kept)| {
            let mut times = random.times(90, 0.001, 0.3);
            (0..8).map(|_| 2 * random.below(44)).for_each(|index| times[index + 1] = times[index]);
            let walk = random.walk(90, 100.0);
            let mut pose = |key| Rigid::<T> { translation: round(random.unit()), rotation: round(exact::scale(key, [1.0, 77.0][random.below(2)])) };
            let poses: Vec<_> = walk.into_iter().map(&mut pose).collect();
            let at_once = |count: usize| Track::new(&times[..count], &poses[..count], MODES[mode]).unwrap().with_outside(Outside::Extrapolate);
            let mut live = at_once(1);
            for count in 2..=times.len() {
                let since = times[count - 1] - kept;
                live.push(times[count - 1], poses[count - 1]).unwrap();
                live.forget_before(since);
                if count % 7 != 0 {
                    continue;
                }
                let (whole, left) = (at_once(count), live.times());
                prop_assert!(times[..count].ends_with(left) && (left[0] <= since || left[0] == times[0]));
                prop_assert!(left.iter().filter(|&&time| time <= since && time < times[count - 1]).count() <= 1, "{:?}", left);
                let samples: Vec<_> = (0..20).map(|_| random.between(left[0], times[count - 1] + 0.1)).collect();
                let (mut got, mut want) = ([poses[0]; 20], [poses[0]; 20]);
                live.sample_many(&samples, &mut got);
                whole.sample_many(&samples, &mut want);
                prop_assert!(got == want && samples.iter().all(|&time| live.sample(time) == whole.sample(time)));
                // A copy has no room to spare.
                if count % 21 == 0 {
                    live = live.clone();
                }
            }
            Ok(())
        });
    }

    fn forgotten_keys_are_gone_for_every_way_of_sampling<T>() {
        let keys = [0.0, 10.0, 20.0, 30.0].map(about_z::<T>);
        let mut track = Track::new(&[0.0, 1.0, 2.0, 3.0], &keys, Interpolation::Linear).unwrap();
        for time in [f64::NAN, 1.5, -9.0] {
            track.forget_before(time);
        }
        let (clip, mut many, mut pose) = (Clip::new([track.clone()]), [keys[0]; 20], [keys[0]]);
        track.sample_many(&[0.5; 20], &mut many);
        clip.sample_with(&mut clip.cursor(), 0.5, &mut pose);
        assert_eq!([track.sample(0.5), many[0], many[19], pose[0]], [keys[1]; 4]);
        assert_eq!((track.times(), track.sample_within(0.5, 9.0), clip.start()), (&[1.0, 2.0, 3.0][..], None, 1.0));
    }
}

tests! {
    fn a_refused_key_leaves_the_track_as_it_was() {
        for mode in MODES {
            let mut track = Track::new(&[0.0, 1.0], &[0.0, 10.0].map(about_z::<f64>), mode).unwrap();
            // This leaves room, so that a linear track tries its quick path.
            track.push(2.0, about_z(40.0)).unwrap();
            track.forget_before(1.0);
            let before = format!("{track:?}");
            for (time, key, error) in [
                (1.9, IDENTITY, TrackError::TimeGoesBack { index: 2 }),
                (f64::NAN, IDENTITY, TrackError::TimeNotFinite { index: 2 }),
                (f64::INFINITY, IDENTITY, TrackError::TimeNotFinite { index: 2 }),
                (3.0, [f64::INFINITY; 4], TrackError::KeyNotFinite { index: 2 }),
                (3.0, [0.0; 4], TrackError::ZeroKey { index: 2 }),
            ] {
                assert_eq!((track.push(time, key), format!("{track:?}")), (Err(error), before.clone()));
            }
        }
    }

    fn a_stuck_clock_keeps_only_its_first_and_latest_keys() {
        for mode in MODES {
            let (times, keys) = ([0.0, 1.0, 1.0, 1.0, 1.0, 2.0, 4.0], [0.0, 10.0, 99.0, 77.0, 20.0, 40.0, 45.0].map(about_z::<f64>));
            let mut live = Track::new(&times[..1], &keys[..1], mode).unwrap();
            (1..7).for_each(|index| live.push(times[index], keys[index]).unwrap());
            let (whole, samples) = (Track::new(&times, &keys, mode).unwrap(), [0.5, 1.0, 1.5, 3.0]);
            assert_eq!(live.times(), [0.0, 1.0, 1.0, 2.0, 4.0]);
            assert_eq!(samples.map(|time| live.sample(time)), samples.map(|time| whole.sample(time)));
        }
    }

    fn a_track_that_repeats_forgets_nothing() {
        for outside in [Outside::Loop, Outside::PingPong] {
            let mut track = Track::new(&[0.0, 1.0, 2.0], &[0.0, 5.0, 1.0], Interpolation::Linear).unwrap().with_outside(outside);
            track.forget_before(1.5);
            assert_eq!(track.sample(4.5), 2.5);
        }
    }

    fn one_large_coordinate_does_not_hide_a_seam_in_another() {
        let open = Track::closed(&[0.0, 1.0, 2.0], &[[5e6_f32, 0.0], [5e6, 1.0], [5e6, 2.0]], Interpolation::Linear);
        assert_eq!(open.unwrap_err(), TrackError::NotClosed);
    }

    fn closed_tracks_and_cubic_splines_do_not_grow() {
        let mut closed = Track::closed(&[0.0, 1.0, 2.0], &[0.0, 1.0, 0.0], Interpolation::Linear).unwrap();
        let mut cubic = Track::cubic_spline(&[0.0], &[0.0], &[0.0], &[0.0]).unwrap();
        assert_eq!([closed.push(3.0, 1.0), cubic.push(3.0, 1.0)], [Err(TrackError::CannotGrow); 2]);
        closed.forget_before(9.0);
        assert_eq!(closed.times().len(), 3);
    }
}

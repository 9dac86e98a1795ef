//! SQUAD and its controls.

use crate::support::*;
use proptest::prelude::*;
use slerp::{Interpolation, Real, Track};
use slerp_oracle::random::Random;
use slerp_oracle::{exact, widen};

fn smooth_track<T: Real>(random: &mut Random, degrees: f64) -> Track<[T; 4]> {
    let keys: Vec<_> = random.walk(8, degrees).into_iter().map(round).collect();
    Track::new(&random.times(8, 0.1, 3.0), &keys, Interpolation::Squad).unwrap()
}

tests_in_both_precisions! {
    fn squad_is_right_and_its_ends_are_exact<T>() {
        let routes = slerp_conformance::routes::<T>();
        check(2000, (random(), 0.0..=1.0_f64, any::<bool>()), |(mut random, t, from_keys)| {
            let (keys, times) = (random.walk(4, 180.0), random.times(4, 0.01, 3.0));
            let keys = std::array::from_fn(|index| round::<T, 4>(keys[index]));
            // Raw keys as controls give arcs of any length.
            let points = if from_keys { slerp::squad_controls(keys, times.try_into().unwrap()) } else { keys };
            let ([p, a, b, q], t) = (points, T::of(t));
            let inner = [[p, q], [a, b]].map(|[from, to]| exact::slerp_direct(widen(from), widen(to), t.into()));
            if exact::signed_degrees(inner[0], inner[1]) > 300.0 {
                prop_assert!(!from_keys);
                return Ok(());
            }
            let (want, tolerance) = (exact::squad(points.map(widen), t.into()), bound::<T>(1e-3));
            prop_assert_eq!([0.0, 1.0].map(|t| bits(slerp::squad(p, a, b, q, T::of(t)))), [p, q].map(bits));
            close("squad", slerp::squad(p, a, b, q, t), want, tolerance)?;
            routes.iter().try_for_each(|route| close(&route.name, once(&route.squad, points, t), want, tolerance))
        });
    }

    fn zigzags_and_long_steps_never_jump<T>() {
        let zigzag = [91.0, 0.0, 91.0, 0.0].map(about_z);
        let mut random = Random::new(9);
        let mut tracks: Vec<_> = (0..40).map(|_| smooth_track::<T>(&mut random, 170.0)).collect();
        tracks.push(Track::new(&[0.0, 1.0, 2.0, 3.0], &zigzag, Interpolation::Squad).unwrap());
        for track in tracks {
            for segment in track.times().windows(2) {
                let at = |step: i32| widen(track.sample(segment[0] + (segment[1] - segment[0]) * f64::from(step) / 100.0));
                let largest = (0..100).map(|step| exact::degrees(at(step), at(step + 1))).fold(0.0, f64::max);
                assert!(largest < 6.0, "a hundredth of a segment turns by {largest}°");
            }
        }
    }

    fn steady_spin_stays_steady_at_any_spacing<T>() {
        check(100, random(), |mut random| {
            let (start, axis, times) = (random.unit(), random.unit(), random.times(6, 0.01, 2.5));
            let spin = |time| exact::product(start, exact::rotation(axis, time));
            let keys: Vec<_> = times.iter().map(|&time| round::<T, 4>(spin(time))).collect();
            let time = random.between(0.0, times[5]);
            close("spin", Track::new(&times, &keys, Interpolation::Squad).unwrap().sample(time), spin(time), bound::<T>(1e-3))
        });
    }

    fn smooth_motion_is_followed_at_even_and_uneven_keys<T>() {
        let motion = |time: f64| {
            exact::product(exact::rotation([0.0, 0.0, 1.0], time.sin()), exact::rotation([0.0, 1.0, 0.0], 0.5 * (1.3 * time).sin()))
        };
        for short_gap in [0.25, 0.1, 0.05] {
            let times: Vec<_> = (0..41).map(|key| f64::from(key / 2) * 0.5 + f64::from(key % 2) * short_gap).collect();
            let keys: Vec<_> = times.iter().map(|&time| round::<T, 4>(motion(time))).collect();
            let track = Track::new(&times, &keys, Interpolation::Squad).unwrap();
            let error = |step| exact::degrees(widen(track.sample(f64::from(step) / 100.0)), motion(f64::from(step) / 100.0));
            let worst = (100..900).map(error).fold(0.0, f64::max);
            report!("gaps of {short_gap} and {} s: {worst:.3}°", 0.5 - short_gap);
            assert!(worst <= 0.05);
        }
    }

    fn the_curve_holds_still_between_equal_keys<T>() {
        for (degrees, times, held) in [(&[0.0, 0.0, 90.0][..], &[0.0, 1.0, 2.0][..], 0), (&[0.0, 90.0, 90.0, 0.0], &[0.0, 1.0, 11.0, 12.0], 1)] {
            let keys: Vec<_> = degrees.iter().map(|&degrees| about_z::<T>(degrees)).collect();
            let track = Track::new(times, &keys, Interpolation::Squad).unwrap();
            for t in [0.1, 0.5, 0.667] {
                let got = track.sample(times[held] + t * (times[held + 1] - times[held]));
                close("held", got, widen(keys[held]), bound::<T>(4e-5)).unwrap();
            }
        }
    }

    fn a_slow_step_between_fast_ones_never_turns_back<T>() {
        let track = Track::new(&[0.0, 1.0, 2.0, 3.0], &[0.0, 40.0, 42.0, 82.0].map(about_z::<T>), Interpolation::Squad).unwrap();
        let heights: Vec<f64> = (0..=30).map(|step| track.sample(f64::from(step) / 10.0)[2].into()).collect();
        assert!(heights.is_sorted(), "{heights:?}");
    }

    fn a_sudden_half_turn_goes_the_way_that_the_linear_track_goes<T>() {
        let (rest, times) = (round::<T, 4>(IDENTITY), [0.0, 100.0, 100.000001, 200.0]);
        for end in [about_z(180.0), about_z(-180.0), about_z(179.9), round([0.0, 0.0, 1.0, 0.0]), round([0.0, 0.0, -1.0, 0.0])] {
            let at = |mode| Track::new(&times, &[rest, rest, end, end], mode).unwrap().sample(100.0000005);
            close("halfway", at(Interpolation::Squad), widen(at(Interpolation::Linear)), 1e-3).unwrap();
        }
    }

    fn a_long_gap_does_not_swing_wide<T>() {
        let keys = [0.0_f64, 5.0, 6.0, 1.0].map(|degrees| round::<T, 4>(exact::rotation([1.0, 0.0, 0.0], degrees.to_radians())));
        let track = Track::new(&[0.0, 0.003, 12.0, 12.003], &keys, Interpolation::Squad).unwrap();
        for step in 1..120 {
            assert!(exact::degrees(widen(track.sample(f64::from(step) / 10.0)), widen(keys[1])) < 2.5);
        }
    }
}

tests! {
    fn half_turns_at_very_uneven_keys_are_as_good_in_f32_and_stay_near_the_arc() {
        let step = || prop_oneof![Just(180.0), degrees_below(180.0)];
        let gap = || proptest::sample::select(vec![0.001, 0.03, 1.0]);
        check(3000, (random(), [step(), step(), step()], [gap(), gap(), gap()], 0.0..1.0), |(mut random, steps, gaps, t)| {
            let (mut keys, mut times) = ([random.unit(); 4], [0.0; 4]);
            for index in 0..3 {
                keys[index + 1] = random.turned(keys[index], steps[index]);
                times[index + 1] = times[index] + gaps[index];
            }
            let keys = keys.map(round::<f32, 4>);
            // Within rounding of half a turn, the two precisions may rightly take different arcs.
            let dot = |a: [f32; 4], b: [f32; 4]| (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
            if keys.windows(2).any(|pair| dot(pair[0], pair[1]) * exact::dot(widen(pair[0]), widen(pair[1])).signum() as f32 <= 0.0) {
                return Ok(());
            }
            let time = times[1] + t * gaps[1];
            let want = Track::new(&times, &keys.map(widen), Interpolation::Squad).unwrap().sample(time);
            prop_assert!(exact::degrees(want, exact::slerp(widen(keys[1]), widen(keys[2]), t)) < 90.0);
            close("f32", Track::new(&times, &keys, Interpolation::Squad).unwrap().sample(time), want, 1e-3)
        });
    }

    fn angular_velocity_is_continuous_across_uneven_keys() {
        check(200, random(), |mut random| {
            let track = smooth_track::<f64>(&mut random, 170.0);
            let velocity = |from: f64, to: f64| {
                let turn = exact::product(exact::conjugate(track.sample(from)), track.sample(to));
                let [x, y, z, _] = exact::aligned(turn, IDENTITY);
                exact::scale([x, y, z], 2.0 / (to - from))
            };
            for &time in &track.times()[1..7] {
                let jump = exact::distance(velocity(time - 1e-7, time), velocity(time, time + 1e-7));
                prop_assert!(jump < 1e-3, "the velocity jumps by {} at {}", jump, time);
            }
            Ok(())
        });
    }
}

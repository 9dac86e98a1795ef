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
        let zigzag = [91.0_f64, 0.0, 91.0, 0.0].map(|degrees| round(exact::rotation([0.0, 0.0, 1.0], degrees.to_radians())));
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

    fn a_long_gap_does_not_swing_wide<T>() {
        let keys = [0.0_f64, 5.0, 6.0, 1.0].map(|degrees| round::<T, 4>(exact::rotation([1.0, 0.0, 0.0], degrees.to_radians())));
        let track = Track::new(&[0.0, 0.003, 12.0, 12.003], &keys, Interpolation::Squad).unwrap();
        for step in 1..120 {
            assert!(exact::degrees(widen(track.sample(f64::from(step) / 10.0)), widen(keys[1])) < 2.5);
        }
    }
}

tests! {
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

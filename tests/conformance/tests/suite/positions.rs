//! Tracks of numbers, vectors and poses.

use crate::support::*;
use crate::tracks::{MODES, sample_times, timeline};
use proptest::prelude::*;
use slerp::track::Key;
use slerp::{Interpolation, Rigid, Track, TrackError};
use slerp_oracle::{exact, widen};

type Xyz = [f64; 3];

/// Modes 0 to 2 are those of `MODES`, and 3 is a cubic spline.
fn track<K: Key>(times: &[f64], keys: &[K], tangents: [&[K::Tangent]; 2], mode: usize) -> Track<K> {
    match MODES.get(mode) {
        Some(&interpolation) => Track::new(times, keys, interpolation).unwrap(),
        None => Track::cubic_spline(times, tangents[0], keys, tangents[1]).unwrap(),
    }
}

/// The smooth curve's velocity at `key` on its way to or from `other`, as `docs/method.md` gives it.
fn smooth_velocity(times: &[f64], keys: &[Xyz], key: usize, other: usize) -> Xyz {
    let towards = |other: usize| {
        let gap = times[other] - times[key];
        (exact::scale(exact::mix(keys[other], 1.0, keys[key], -1.0), 1.0 / gap), gap.abs())
    };
    let beyond = (2 * key)
        .checked_sub(other)
        .filter(|&index| times.get(index).is_some_and(|&time| time != times[key]));
    let Some(beyond) = beyond else { return towards(other).0 };
    let ((a, a_gap), (b, b_gap)) = (towards(other), towards(beyond));
    let share = (10.0 * a_gap.min(b_gap) / a_gap.max(b_gap)).min(1.0).powi(2);
    let (parabola, mean) = (exact::mix(a, b_gap, b, a_gap), exact::mix(a, a_gap, b, b_gap));
    let velocity =
        exact::scale(exact::mix(parabola, share, mean, 1.0 - share), 1.0 / (a_gap + b_gap));
    let most = 3.0 * exact::length(a).min(exact::length(b));
    if exact::length(velocity) > most {
        exact::scale(exact::unit(velocity), most)
    } else {
        velocity
    }
}

/// The exact sample, and the size that its error is relative to, which is zero at a key.
fn exact_position(
    times: &[f64],
    [arriving, keys, leaving]: &[Vec<Xyz>; 3],
    mode: usize,
    time: f64,
) -> (Xyz, f64) {
    let time = time.clamp(times[0], times[times.len() - 1]);
    let key = times.iter().rposition(|&key_time| key_time <= time).unwrap();
    if mode == 0 || times[key] == time {
        return (keys[key], 0.0);
    }
    let (from, to, duration) = (keys[key], keys[key + 1], times[key + 1] - times[key]);
    let [leave, arrive] = match mode {
        1 => [exact::mix(to, 1.0 / duration, from, -1.0 / duration); 2],
        2 => [(key, key + 1), (key + 1, key)]
            .map(|(key, other)| smooth_velocity(times, keys, key, other)),
        _ => [leaving[key], arriving[key + 1]],
    };
    let sizes = [from, to, exact::scale(leave, duration), exact::scale(arrive, duration)]
        .map(exact::length);
    (
        exact::hermite([from, leave, arrive, to], duration, (time - times[key]) / duration),
        sizes.into_iter().fold(0.0, f64::max),
    )
}

fn many<K: Key>(track: &Track<K>, times: &[f64]) -> Vec<K> {
    let mut out = vec![track.sample(0.0); times.len()];
    track.sample_many(times, &mut out);
    out
}

tests_in_both_precisions! {
    fn positions_follow_every_interpolation_at_any_scale<T>() {
        check(200, (random(), 0..4_usize, magnitude(-20.0..30.0)), |(mut random, mode, scale)| {
            let times = timeline(&mut random);
            let mut point = |_| widen(round::<T, 3>(exact::scale(random.unit(), scale * random.between(0.0, 1.0))));
            let values: [Vec<Xyz>; 3] = [(); 3].map(|()| (0..times.len()).map(&mut point).collect());
            let [arriving, keys, leaving] = values.clone().map(|values| values.into_iter().map(round::<T, 3>).collect::<Vec<_>>());
            let (track, samples) = (track(&times, &keys, [&arriving, &leaving], mode), sample_times(&mut random, &times));
            for (&time, many) in samples.iter().zip(many(&track, &samples)) {
                for got in [track.sample(time), many] {
                    if time.is_nan() {
                        prop_assert!(all_nan(got));
                        continue;
                    }
                    let (want, size) = exact_position(&times, &values, mode, time);
                    prop_assert!(exact::distance(widen(got), want) <= 8.0 * T::EPSILON * size, "{:?} for {:?} at {}", got, want, time);
                }
            }
            Ok(())
        });
    }

    fn a_pose_is_its_position_and_its_rotation<T>() {
        check(60, (random(), 0..4_usize), |(mut random, mode)| {
            let times = timeline(&mut random);
            let mut pose = |_| Rigid::<T> { translation: round(random.unit()), rotation: round(exact::scale(random.unit(), 3.0)) };
            let poses: [Vec<_>; 3] = [(); 3].map(|()| (0..times.len()).map(&mut pose).collect());
            let positions = poses.clone().map(|poses| poses.iter().map(|pose| pose.translation).collect::<Vec<_>>());
            let rotations = poses.clone().map(|poses| poses.iter().map(|pose| pose.rotation).collect::<Vec<_>>());
            let poses = track(&times, &poses[1], [&poses[0], &poses[2]], mode);
            let positions = track(&times, &positions[1], [&positions[0], &positions[2]], mode);
            let rotations = track(&times, &rotations[1], [&rotations[0], &rotations[2]], mode);
            let samples = sample_times(&mut random, &times);
            let same = |pose: Rigid<T>, position, rotation| (bits(pose.translation), bits(pose.rotation)) == (bits(position), bits(rotation));
            let batches = many(&poses, &samples).into_iter().zip(many(&positions, &samples)).zip(many(&rotations, &samples));
            for (&time, ((pose, position), rotation)) in samples.iter().zip(batches) {
                prop_assert!(same(pose, position, rotation) && same(poses.sample(time), positions.sample(time), rotations.sample(time)));
                prop_assert_eq!(bits(poses.angular_velocity(time)), bits(rotations.angular_velocity(time)));
            }
            Ok(())
        });
    }

    fn a_position_far_from_the_origin_does_not_shake_between_equal_keys<T>() {
        let (here, there) = (round::<T, 2>([500_123.4, 5_400_321.7]), round([500_200.0, 5_400_400.0]));
        let times: Vec<_> = (0..100).map(|step| 1.0 + f64::from(step) / 10.0).collect();
        for interpolation in MODES {
            let track = Track::new(&[0.0, 1.0, 11.0, 12.0], &[there, here, here, there], interpolation).unwrap();
            assert!(times.iter().map(|&time| track.sample(time)).chain(many(&track, &times)).all(|got| got == here));
        }
    }

    fn the_largest_numbers_do_not_overflow<T>() {
        let largest = if T::IS_DOUBLE { 1e150 } else { 1e36 };
        let keys = [1.0, -1.0, 1.0, 1.0, -1.0].map(|sign| round::<T, 3>([sign * largest; 3]));
        let track = Track::new(&[0.0, 1e-300, 1.0, 1e300, 1.7e308], &keys, Interpolation::Squad).unwrap();
        assert!([5e-301, 0.5, 5e299, 1e308].iter().flat_map(|&time| widen(track.sample(time))).all(f64::is_finite));
        let too_large = Track::new(&[0.0], &[round::<T, 2>([0.0, -1.01 * largest])], Interpolation::Step);
        assert_eq!(too_large.unwrap_err().to_string(), "key 0 is too large to interpolate");
    }

    fn a_pose_moves_points_whatever_its_rotations_length<T>() {
        check(200, (random(), magnitude(-15.0..15.0)), |(mut random, length)| {
            let pose = Rigid::<T> { translation: round(random.unit()), rotation: round(exact::scale(random.unit(), length)) };
            let (point, rotation) = (round::<T, 3>(random.unit()), exact::unit(widen(pose.rotation)));
            let [x, y, z] = widen(point);
            let [x, y, z, _] = exact::product(exact::product(rotation, [x, y, z, 0.0]), exact::conjugate(rotation));
            let moved = pose.transform_point(point);
            prop_assert!(exact::distance(widen(moved), exact::mix([x, y, z], 1.0, widen(pose.translation), 1.0)) < 8.0 * T::EPSILON);
            prop_assert!(exact::distance(widen(pose.inverse().transform_point(moved)), widen(point)) < 16.0 * T::EPSILON);
            prop_assert_eq!(Rigid::default().transform_point(point), point);
            Ok(())
        });
    }
}

tests! {
    fn a_number_is_a_vector_of_one_dimension() {
        let (times, heights, slopes) = ([0.0, 1.0, 3.0, 3.5], [2.0_f32, 5.0, -1.0, 0.0], [1.0, 0.0, -2.0, 4.0]);
        let (points, tangents) = (heights.map(|height| [height, 0.0, 0.0]), slopes.map(|slope| [slope, 0.0, 0.0]));
        let samples: Vec<_> = (-3..40).map(|step| f64::from(step) / 10.0).collect();
        for mode in 0..4 {
            let (numbers, vectors) = (track(&times, &heights, [&slopes; 2].map(|slopes| &slopes[..]), mode), track(&times, &points, [&tangents; 2].map(|tangents| &tangents[..]), mode));
            assert!(many(&numbers, &samples).into_iter().eq(many(&vectors, &samples).into_iter().map(|[x, ..]| x)));
            assert!(samples.iter().all(|&time| numbers.sample(time) == vectors.sample(time)[0]));
        }
    }

    fn a_bad_part_of_a_pose_is_an_error() {
        let error = |translation, rotation| Track::new(&[0.0, 1.0], &[Rigid::default(), Rigid { translation, rotation }], Interpolation::Linear).unwrap_err();
        assert_eq!(error([0.0, f64::NAN, 0.0], IDENTITY), TrackError::KeyNotFinite { index: 1 });
        assert_eq!(error([0.0; 3], [0.0; 4]), TrackError::ZeroKey { index: 1 });
        let cubic = |slope| Track::cubic_spline(&[0.0, 10.0], &[0.0, slope], &[0.0_f32; 2], &[0.0; 2]).unwrap_err();
        assert_eq!([f32::INFINITY, 1e36].map(cubic), [TrackError::TangentNotFinite { index: 1 }, TrackError::TangentTooLarge { index: 1 }]);
    }
}

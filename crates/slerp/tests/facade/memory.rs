//! What allocates, and how much.

use slerp::batch::{self, Layer};
use slerp::track::Key;
use slerp::{Clip, Interpolation, Rigid, Track, TrackError};
use slerp_oracle::allocations::{self, Counting, capped, peak_bytes};
use slerp_oracle::narrow;
use slerp_oracle::random::{Random, generated_skeleton};
use std::collections::BTreeSet;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn sampling_and_batches_do_not_allocate() {
    let clip = Clip::new(generated_skeleton(1, 37, 20).iter().map(|sampler| {
        Track::new(&sampler.times, &sampler.narrow_values(), Interpolation::Linear).unwrap()
    }));
    let (mut cursor, mut pose, mut poses) = (clip.cursor(), [[0.0; 4]; 37], [[0.0; 4]; 74]);
    let peak = peak_bytes(|| {
        clip.sample_with(&mut cursor, 0.7, &mut pose);
        clip.sample_many(&[0.1, 1.9], &mut poses);
        batch::slerp_in_place(&mut pose, &poses[..37], 1.5);
        let _ = batch::blend(&[Layer::new(&poses[37..], 1.0)], &mut pose);
        slerp::steps(pose[0], pose[1], 100).count()
    });
    assert_eq!(peak, 0);
}

/// Checks the memory of a track of `key`, as built, as it grows and as it forgets.
fn check_track<K: Key>(key: K) {
    for (interpolation, factor) in [(Interpolation::Linear, 2), (Interpolation::Squad, 3)] {
        let times: Vec<_> = (0..1000).map(f64::from).collect();
        let keys = vec![key; times.len()];
        allocations::reset();
        let check = |track: &Track<K>, extra: usize| {
            let (held, raw) = (allocations::held_now(), track.times().len() * (8 + size_of::<K>()));
            assert!((raw..=factor * raw + extra).contains(&held), "{held} bytes for {raw}");
        };
        let mut track = Track::new(&times, &keys, interpolation).unwrap();
        check(&track, 0);
        for time in (1000..4000).map(f64::from) {
            track.push(time, key).unwrap();
            check(&track, 6500);
        }
        for time in (0..4000).map(f64::from) {
            track.forget_before(time);
            check(&track, 6500);
        }
    }
}

#[test]
fn a_track_takes_twice_its_keys_or_three_times_if_smooth() {
    check_track(1.0_f32);
    check_track([1.0_f64; 3]);
    check_track([0.5_f32; 4]);
    check_track([0.5_f64; 4]);
    check_track(Rigid::<f32>::default());
    check_track(Rigid::<f64>::default());
}

#[test]
fn an_hour_at_a_kilohertz_stops_allocating_after_a_few_seconds() {
    let mut track = Track::new(&[0.0], &[0.0_f32], Interpolation::Linear).unwrap();
    let mut stream = |ticks: std::ops::Range<u32>| {
        for time in ticks.map(|tick| f64::from(tick) / 1000.0) {
            track.push(time, 1.0).unwrap();
            track.forget_before(time - 1.0);
        }
    };
    assert!(peak_bytes(|| stream(1..5000)) < 2 * 1002 * 12);
    assert_eq!(peak_bytes(|| stream(5000..3_600_000)), 0);
}

#[test]
fn running_out_of_memory_is_an_error_that_loses_nothing() {
    let times: Vec<_> = (0..100).map(|key| f64::from(key * key)).collect();
    let pose = |x| Rigid { translation: [x, 0.0, 0.0], ..Rigid::default() };
    let keys: Vec<_> = times.iter().copied().map(pose).collect();
    let build = || Track::new(&times, &keys, Interpolation::Linear);
    let mut outcomes = BTreeSet::new();
    // The steps are small enough for each allocation in turn to be the one that fails.
    for cap in (0..9000).step_by(100) {
        let built = capped(cap, build);
        let mut track = built.clone().or_else(|_| build()).unwrap();
        let pushed = capped(cap, || track.push(1e4, pose(1e4)));
        assert_eq!(track.times().len(), 100 + usize::from(pushed.is_ok()));
        for time in (10_001..10_100).map(f64::from) {
            track.push(time, pose(time)).unwrap();
        }
        for time in [50.0, 9000.0, 10_050.0] {
            assert!((track.sample(time).translation[0] - time).abs() < 1e-9);
        }
        for (step, error) in [built.err(), pushed.err()].into_iter().enumerate() {
            assert!(error.is_none_or(|error| error == TrackError::OutOfMemory));
            outcomes.insert((step, error.is_some()));
        }
    }
    assert_eq!(outcomes.len(), 4, "each step must both fail and succeed");
}

/// Builds clips of `total` keys, dealt out over each count of tracks, and checks their peak memory.
fn check_building(total: u32, track_counts: &[u32]) {
    for &tracks in track_counts {
        let mut random = Random::new(1);
        let (count, tangent) = ((total / tracks) as usize, [0.1; 4]);
        let times = random.times(count, 0.01, 0.02);
        let (keys, tangents): (Vec<_>, Vec<_>) =
            random.walk(count, 20.0).into_iter().map(|key| (narrow(key), tangent)).unzip();
        let raw = (size_of_val(&times[..]) + size_of_val(&keys[..])) * tracks as usize;
        for mode in [
            Some(Interpolation::Step),
            Some(Interpolation::Linear),
            Some(Interpolation::Squad),
            None,
        ] {
            let track = |_| match mode {
                Some(interpolation) => Track::new(&times, &keys, interpolation).unwrap(),
                None => Track::cubic_spline(&times, &tangents, &keys, &tangents).unwrap(),
            };
            let started = Instant::now();
            let ratio = peak_bytes(|| Clip::new((0..tracks).map(track))) as f64 / raw as f64;
            let (name, each) = (
                mode.map_or("Cubic".into(), |mode| format!("{mode:?}")),
                started.elapsed() / total,
            );
            println!(
                "{tracks} × {count} {name} keys: {each:?} a key, peak {ratio:.2} times the times and keys"
            );
            assert!((1.0..=3.0).contains(&ratio));
        }
    }
}

#[test]
fn building_takes_at_most_three_times_the_raw_keys() {
    check_building(12_000, &[1, 2, 3, 20]);
}

#[test]
#[ignore = "a measurement, for a release build"]
fn building_ten_million_keys() {
    check_building(1_000_000, &[1]);
    check_building(10_000_000, &[1, 100]);
}

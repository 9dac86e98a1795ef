//! What allocates, and how much.

#![allow(unsafe_code, reason = "a counting allocator")]

use slerp::batch::{self, Layer};
use slerp::{Clip, Interpolation, Track};
use slerp_oracle::narrow;
use slerp_oracle::random::{Random, generated_skeleton};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Instant;

thread_local! {
    /// Bytes that this thread holds, and the most that it has held.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: isize) {
    let [held, peak] = HELD.get();
    HELD.set([held + bytes, peak.max(held + bytes)]);
}

// SAFETY: it forwards to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn peak_bytes<R>(work: impl FnOnce() -> R) -> usize {
    HELD.set([0; 2]);
    std::hint::black_box(work());
    HELD.get()[1] as usize
}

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

//! What allocates, and how much.

#![allow(unsafe_code, reason = "a counting allocator")]

use slerp::batch::{self, Layer};
use slerp::{Clip, Interpolation, Track};
use slerp_examples::{generated_skeleton, to_clip};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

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
    let clip: Clip = to_clip(&generated_skeleton(1, 37, 20));
    let (mut cursor, mut pose, mut poses) = (clip.cursor(), [[0.0; 4]; 37], [[0.0; 4]; 74]);
    let peak = peak_bytes(|| {
        clip.sample_with(&mut cursor, 0.7, &mut pose);
        clip.sample_many(&[0.1, 1.9], &mut poses);
        batch::slerp_in_place(&mut pose, &poses[..37], 1.5);
        batch::blend(&[Layer::new(&poses[37..], 1.0)], &mut pose);
        slerp::steps(pose[0], pose[1], 100).count()
    });
    assert_eq!(peak, 0);
}

#[test]
fn building_takes_at_most_three_times_the_raw_keys() {
    let (times, keys): (Vec<_>, Vec<_>) =
        (0..6000).map(|index| (f64::from(index), [0.0_f32, 0.6, 0.0, 0.8])).unzip();
    let raw = size_of_val(&times[..]) + size_of_val(&keys[..]);
    for interpolation in [Interpolation::Step, Interpolation::Linear, Interpolation::Squad] {
        for tracks in [1, 2, 3, 20] {
            let track = || Track::new(&times, &keys, interpolation).unwrap();
            let peak = peak_bytes(|| Clip::new((0..tracks).map(|_| track())));
            assert!(
                (raw..=3 * raw * tracks).contains(&peak),
                "{tracks} {interpolation:?} tracks: {peak} for {raw} each"
            );
        }
    }
}

//! Clips. Boxes and references stand for the addresses that JavaScript holds.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::slice::{from_raw_parts, from_raw_parts_mut};
use slerp::{Clip, Cursor, Interpolation, Track};

/// The tracks of a clip so far, and why the last one was refused.
struct Builder {
    tracks: Vec<Track>,
    refusal: String,
}

#[unsafe(no_mangle)]
extern "C" fn builder_new(tracks: usize) -> Box<Builder> {
    Box::new(Builder { tracks: Vec::with_capacity(tracks), refusal: String::new() })
}

/// Adds a track. Returns null, or the reason for refusing it in ASCII, ending with a zero.
///
/// `interpolation` counts step, linear, SQUAD and cubic spline from zero.
///
/// # Safety
///
/// `times` must be valid for `count` elements, and `values` for as many, or thrice for a spline.
#[unsafe(no_mangle)]
unsafe extern "C" fn builder_add(
    builder: &mut Builder,
    times: *const f64,
    values: *const [f32; 4],
    count: usize,
    interpolation: usize,
) -> *const u8 {
    let interpolation = [Interpolation::Step, Interpolation::Linear, Interpolation::Squad]
        .get(interpolation)
        .copied();
    let stride = if interpolation.is_some() { 1 } else { 3 };
    // SAFETY: the caller's promise.
    let (times, values) =
        unsafe { (from_raw_parts(times, count), from_raw_parts(values, count * stride)) };
    let part =
        |index: usize| values.as_chunks::<3>().0.iter().map(|key| key[index]).collect::<Vec<_>>();
    let track = match interpolation {
        Some(interpolation) => Track::new(times, values, interpolation),
        None => Track::cubic_spline(times, &part(0), &part(1), &part(2)),
    };
    match track {
        Ok(track) => {
            builder.tracks.push(track);
            core::ptr::null()
        }
        Err(error) => {
            builder.refusal = error.to_string() + "\0";
            builder.refusal.as_ptr()
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn builder_free(_: Box<Builder>) {}

struct Player {
    clip: Clip,
    cursor: Cursor,
}

#[unsafe(no_mangle)]
extern "C" fn builder_finish(builder: Box<Builder>) -> Box<Player> {
    let clip = Clip::new(builder.tracks);
    Box::new(Player { cursor: clip.cursor(), clip })
}

#[unsafe(no_mangle)]
extern "C" fn clip_free(_: Box<Player>) {}

#[unsafe(no_mangle)]
extern "C" fn clip_start(player: &Player) -> f64 {
    player.clip.start()
}

#[unsafe(no_mangle)]
extern "C" fn clip_end(player: &Player) -> f64 {
    player.clip.end()
}

#[unsafe(no_mangle)]
extern "C" fn clip_looped(player: &Player, time: f64) -> f64 {
    player.clip.looped(time)
}

/// # Safety
///
/// `pose` must be valid for one rotation for each track.
#[unsafe(no_mangle)]
unsafe extern "C" fn clip_sample(
    Player { clip, cursor }: &mut Player,
    time: f64,
    pose: *mut [f32; 4],
) {
    // SAFETY: the caller's promise.
    clip.sample_with(cursor, time, unsafe { from_raw_parts_mut(pose, clip.len()) });
}

/// # Safety
///
/// `times` must be valid for `count` elements, and `poses` for as many poses, apart from them.
#[unsafe(no_mangle)]
unsafe extern "C" fn clip_sample_many(
    Player { clip, .. }: &Player,
    times: *const f64,
    count: usize,
    poses: *mut [f32; 4],
) {
    // SAFETY: the caller's promise.
    unsafe {
        clip.sample_many(
            from_raw_parts(times, count),
            from_raw_parts_mut(poses, count * clip.len()),
        )
    }
}

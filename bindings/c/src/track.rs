//! Tracks of rotations and of poses, behind opaque pointers.

use crate::pointers::{Output, input, put};
use crate::status::*;
use crate::types::*;
use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use core::ffi::c_int;
use core::ptr::null_mut;
use slerp::{Interpolation, Outside, Track, TrackError};

/// How a track moves between keys: `SLERP_STEP`, `SLERP_LINEAR` or `SLERP_SQUAD`.
pub type slerp_interpolation = c_int;
/// Holds each key until the next.
pub const SLERP_STEP: slerp_interpolation = 0;
/// Slerps rotations, and moves positions in a straight line.
pub const SLERP_LINEAR: slerp_interpolation = 1;
/// Follows a smooth curve through the keys.
pub const SLERP_SQUAD: slerp_interpolation = 2;

/// What a track does outside its keys: `SLERP_CLAMP`, `SLERP_EXTRAPOLATE`, `SLERP_LOOP` or `SLERP_PING_PONG`.
pub type slerp_outside = c_int;
/// Holds the nearer end, as a new track does.
pub const SLERP_CLAMP: slerp_outside = 0;
/// Goes on from the nearer end at the velocity that it has there.
pub const SLERP_EXTRAPOLATE: slerp_outside = 1;
/// Starts again from the other end.
pub const SLERP_LOOP: slerp_outside = 2;
/// Plays forwards and backwards in turn.
pub const SLERP_PING_PONG: slerp_outside = 3;

fn interpolation_of(interpolation: slerp_interpolation) -> Result<Interpolation> {
    match interpolation {
        SLERP_STEP => Ok(Interpolation::Step),
        SLERP_LINEAR => Ok(Interpolation::Linear),
        SLERP_SQUAD => Ok(Interpolation::Squad),
        _ => Err(SLERP_BAD_OPTION),
    }
}

fn outside_of(outside: slerp_outside) -> Result<Outside> {
    match outside {
        SLERP_CLAMP => Ok(Outside::Clamp),
        SLERP_EXTRAPOLATE => Ok(Outside::Extrapolate),
        SLERP_LOOP => Ok(Outside::Loop),
        SLERP_PING_PONG => Ok(Outside::PingPong),
        _ => Err(SLERP_BAD_OPTION),
    }
}

/// Runs the body of a constructor, in which `build` checks the arguments and then builds the track.
unsafe fn construct<T>(
    track: *mut *mut T,
    bad_key: *mut usize,
    build: impl FnOnce() -> Result<core::result::Result<T, TrackError>>,
) -> slerp_status {
    // SAFETY: the caller's promise. The block is what a `Box` would allocate, which cannot fail gently.
    status_of(|| unsafe {
        put(track, null_mut())?;
        let built = build()?.map_err(|error| {
            let (status, index) = of_track_error(error);
            // A null `bad_key` is allowed.
            let _ = index.map(|index| put(bad_key, index));
            status
        })?;
        let block = alloc(Layout::new::<T>()).cast::<T>();
        put(block, built).or(Err(SLERP_OUT_OF_MEMORY))?;
        put(track, block)
    })
}

/// The track behind a pointer that came from a constructor, or is null.
unsafe fn shared<'a, T>(track: *const T) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { track.as_ref().ok_or(SLERP_NULL_POINTER) }
}

/// [`shared`], for a track that no other thread is using.
unsafe fn exclusive<'a, T>(track: *mut T) -> Result<&'a mut T> {
    // SAFETY: the caller's promise.
    unsafe { track.as_mut().ok_or(SLERP_NULL_POINTER) }
}

macro_rules! tracks {
    ($module:ident, $prefix:literal, $suffix:literal, $track:ident, $key:ty, $vec3:ty, $holds:literal) => {
        mod $module {
            use super::*;

            #[doc = concat!(" ", $holds, " over time. Many threads can sample one, while none changes it.")]
            pub struct $track(Track<<$key as Plain>::Native>);

            /// Copies `count` keys into a new track, or sets `*track` to null. Times may repeat, but not
            /// go back. If one key is at fault and `bad_key` is not null, that gets its index.
            #[unsafe(export_name = concat!($prefix, "_new", $suffix))]
            pub unsafe extern "C" fn new(
                times: *const f64,
                keys: *const $key,
                count: usize,
                interpolation: slerp_interpolation,
                track: *mut *mut $track,
                bad_key: *mut usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    construct(track, bad_key, || {
                        let (times, keys) = (input(times, count)?, input(keys, count)?);
                        Ok(Track::new(times, keys, interpolation_of(interpolation)?).map($track))
                    })
                }
            }

            /// A new track that loops with no kink, through keys whose last repeats the first.
            #[unsafe(export_name = concat!($prefix, "_new_closed", $suffix))]
            pub unsafe extern "C" fn new_closed(
                times: *const f64,
                keys: *const $key,
                count: usize,
                interpolation: slerp_interpolation,
                track: *mut *mut $track,
                bad_key: *mut usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    construct(track, bad_key, || {
                        let (times, keys) = (input(times, count)?, input(keys, count)?);
                        Ok(Track::closed(times, keys, interpolation_of(interpolation)?).map($track))
                    })
                }
            }

            /// A new track that is glTF's `CUBICSPLINE`. Tangents are per unit of time.
            #[unsafe(export_name = concat!($prefix, "_new_cubic_spline", $suffix))]
            pub unsafe extern "C" fn new_cubic_spline(
                times: *const f64,
                in_tangents: *const $key,
                keys: *const $key,
                out_tangents: *const $key,
                count: usize,
                track: *mut *mut $track,
                bad_key: *mut usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    construct(track, bad_key, || {
                        let (times, keys) = (input(times, count)?, input(keys, count)?);
                        let (ins, outs) = (input(in_tangents, count)?, input(out_tangents, count)?);
                        Ok(Track::cubic_spline(times, ins, keys, outs).map($track))
                    })
                }
            }

            /// Frees a track. Null is allowed.
            #[unsafe(export_name = concat!($prefix, "_free", $suffix))]
            pub unsafe extern "C" fn free(track: *mut $track) {
                if !track.is_null() {
                    // SAFETY: it came from `construct`, and the caller is done with it.
                    drop(unsafe { Box::from_raw(track) });
                }
            }

            /// Sets what the track does before its first key and after its last.
            #[unsafe(export_name = concat!($prefix, "_set_outside", $suffix))]
            pub unsafe extern "C" fn set_outside(
                track: *mut $track,
                outside: slerp_outside,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers. Nothing can panic while the track is moved out.
                status_of(|| unsafe {
                    let (track, outside) = (&raw mut exclusive(track)?.0, outside_of(outside)?);
                    put(track, track.read().with_outside(outside))
                })
            }

            /// The value at `time`.
            #[unsafe(export_name = concat!($prefix, "_sample", $suffix))]
            pub unsafe extern "C" fn sample(
                track: *const $track,
                time: f64,
                out: *mut $key,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe { put(out.cast(), shared(track)?.0.sample(time)) })
            }

            /// The value at each of `times`, which can be in any order but are quickest sorted.
            #[unsafe(export_name = concat!($prefix, "_sample_many", $suffix))]
            pub unsafe extern "C" fn sample_many(
                track: *const $track,
                times: *const f64,
                out: *mut $key,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let out = Output::new(out, count)?;
                    shared(track)?.0.sample_many(out.input(times)?, out.into_slice());
                    Ok(())
                })
            }

            /// The value at `time`, or `SLERP_NO_SAMPLE` outside the keys and between two that are more
            /// than `max_gap` apart.
            #[unsafe(export_name = concat!($prefix, "_sample_within", $suffix))]
            pub unsafe extern "C" fn sample_within(
                track: *const $track,
                time: f64,
                max_gap: f64,
                out: *mut $key,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let sample = shared(track)?.0.sample_within(time, max_gap);
                    put(out.cast(), sample.ok_or(SLERP_NO_SAMPLE)?)
                })
            }

            /// The axis of turning in the parent's frame, as long as the radians per unit of time.
            #[unsafe(export_name = concat!($prefix, "_angular_velocity", $suffix))]
            pub unsafe extern "C" fn angular_velocity(
                track: *const $track,
                time: f64,
                out: *mut $vec3,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe { put(out.cast(), shared(track)?.0.angular_velocity(time)) })
            }

            /// Adds a key at the end, in amortised constant time.
            #[unsafe(export_name = concat!($prefix, "_push", $suffix))]
            pub unsafe extern "C" fn push(
                track: *mut $track,
                time: f64,
                key: $key,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let pushed = exclusive(track)?.0.push(time, key.native());
                    pushed.map_err(|error| of_track_error(error).0)
                })
            }

            /// Drops the keys that no sample from `time` on needs.
            #[unsafe(export_name = concat!($prefix, "_forget_before", $suffix))]
            pub unsafe extern "C" fn forget_before(track: *mut $track, time: f64) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe { exclusive(track).map(|track| track.0.forget_before(time)) })
            }
        }
    };
}

tracks!(float, "slerp_track", "", slerp_track, slerp_quat, slerp_vec3, "Rotations");
tracks!(
    double,
    "slerp_track",
    "_f64",
    slerp_track_f64,
    slerp_quat_f64,
    slerp_vec3_f64,
    "Rotations"
);
tracks!(float_poses, "slerp_pose_track", "", slerp_pose_track, slerp_pose, slerp_vec3, "Poses");
tracks!(
    double_poses,
    "slerp_pose_track",
    "_f64",
    slerp_pose_track_f64,
    slerp_pose_f64,
    slerp_vec3_f64,
    "Poses"
);

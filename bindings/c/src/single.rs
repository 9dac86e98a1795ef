//! Calls that give one result.

use crate::pointers::{input, put};
use crate::runtime::unless_it_panics;
use crate::status::*;
use crate::types::*;
use slerp::{Real, vector};

/// Runs the body of a function that returns a quaternion or a vector.
#[inline(always)]
fn value_of<C, T, const N: usize>(work: impl FnOnce() -> [T; N]) -> C
where
    C: Plain<Native = [T; N]>,
    T: Real + From<f32>,
{
    // Only a debug build can panic here, and catching would send the result through memory.
    if cfg!(debug_assertions) {
        return C::from_native(unless_it_panics(work).unwrap_or([f32::NAN.into(); N]));
    }
    C::from_native(work())
}

macro_rules! single_calls {
    ($module:ident, $suffix:literal, $real:ty, $quat:ty, $vec3:ty) => {
        mod $module {
            use super::*;

            /// Turns along the short arc at constant speed, and on past either end.
            #[unsafe(export_name = concat!("slerp_slerp", $suffix))]
            pub extern "C" fn slerp(from: $quat, to: $quat, t: $real) -> $quat {
                value_of(|| slerp::slerp(from.native(), to.native(), t))
            }

            /// Slerp with `t` clamped to [0, 1].
            #[unsafe(export_name = concat!("slerp_slerp_clamped", $suffix))]
            pub extern "C" fn slerp_clamped(from: $quat, to: $quat, t: $real) -> $quat {
                value_of(|| slerp::slerp_clamped(from.native(), to.native(), t))
            }

            /// Slerp that never negates `to`, so it takes the long way when the dot product is negative.
            #[unsafe(export_name = concat!("slerp_slerp_direct", $suffix))]
            pub extern "C" fn slerp_direct(from: $quat, to: $quat, t: $real) -> $quat {
                value_of(|| slerp::slerp_direct(from.native(), to.native(), t))
            }

            /// Normalised lerp along the short arc, which strays from slerp by up to 8.15 degrees.
            #[unsafe(export_name = concat!("slerp_nlerp", $suffix))]
            pub extern "C" fn nlerp(from: $quat, to: $quat, t: $real) -> $quat {
                value_of(|| slerp::nlerp(from.native(), to.native(), t))
            }

            /// Turns by at most `max_radians`, and returns `to` itself once that is in reach.
            #[unsafe(export_name = concat!("slerp_rotate_towards", $suffix))]
            pub extern "C" fn rotate_towards(from: $quat, to: $quat, max_radians: $real) -> $quat {
                value_of(|| slerp::rotate_towards(from.native(), to.native(), max_radians))
            }

            /// Turns for `dt`, covering half of the remaining turn in each `half_life`.
            #[unsafe(export_name = concat!("slerp_damp", $suffix))]
            pub extern "C" fn damp(from: $quat, to: $quat, half_life: $real, dt: $real) -> $quat {
                value_of(|| slerp::damp(from.native(), to.native(), half_life, dt))
            }

            /// Shoemake's SQUAD from `p` to `q`, which must be on the same side, shaped by `a` and `b`.
            #[unsafe(export_name = concat!("slerp_squad", $suffix))]
            pub extern "C" fn squad(p: $quat, a: $quat, b: $quat, q: $quat, t: $real) -> $quat {
                value_of(|| slerp::squad(p.native(), a.native(), b.native(), q.native(), t))
            }

            /// Takes four keys and four times, and writes SQUAD's `p, a, b, q` for the middle segment.
            /// A neighbour that is not strictly before or after it is ignored, so at an end, repeat the key and its time.
            #[unsafe(export_name = concat!("slerp_squad_controls", $suffix))]
            pub unsafe extern "C" fn squad_controls(
                keys: *const $quat,
                times: *const f64,
                out: *mut $quat,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let (keys, times) = (input(keys, 4)?.as_chunks(), input(times, 4)?.as_chunks());
                    put(out.cast(), slerp::squad_controls(keys.0[0], times.0[0]))
                })
            }

            /// The weighted mix of a few rotations, which does not jump as the weights move.
            /// A negative weight counts as zero.
            #[unsafe(export_name = concat!("slerp_blend", $suffix))]
            pub unsafe extern "C" fn blend(
                rotations: *const $quat,
                weights: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let mix = slerp::blend(input(rotations, count)?, input(weights, count)?);
                    put(out.cast(), mix.ok_or(SLERP_NO_WEIGHT)?)
                })
            }

            /// The average of many measurements. With null `weights`, they all count alike.
            /// A negative weight counts as zero.
            #[unsafe(export_name = concat!("slerp_mean", $suffix))]
            pub unsafe extern "C" fn mean(
                rotations: *const $quat,
                weights: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let rotations = input(rotations, count)?;
                    let mean = if weights.is_null() {
                        slerp::mean(rotations, 1.0)
                    } else {
                        slerp::mean(rotations, input(weights, count)?)
                    };
                    put(out.cast(), mean.ok_or(SLERP_NO_WEIGHT)?)
                })
            }

            /// Turns the direction at constant speed and lerps the length, as Unity does.
            #[unsafe(export_name = concat!("slerp_vector_slerp", $suffix))]
            pub extern "C" fn vector_slerp(from: $vec3, to: $vec3, t: $real) -> $vec3 {
                value_of(|| vector::slerp(from.native(), to.native(), t))
            }

            /// Vector slerp with `t` clamped to [0, 1].
            #[unsafe(export_name = concat!("slerp_vector_slerp_clamped", $suffix))]
            pub extern "C" fn vector_slerp_clamped(from: $vec3, to: $vec3, t: $real) -> $vec3 {
                value_of(|| vector::slerp_clamped(from.native(), to.native(), t))
            }

            /// A faster vector slerp for directions, which ignores their lengths.
            #[unsafe(export_name = concat!("slerp_vector_slerp_unit", $suffix))]
            pub extern "C" fn vector_slerp_unit(from: $vec3, to: $vec3, t: $real) -> $vec3 {
                value_of(|| vector::slerp_unit(from.native(), to.native(), t))
            }

            /// Turns by at most `max_radians`, and changes the length by at most `max_length_change`.
            #[unsafe(export_name = concat!("slerp_vector_rotate_towards", $suffix))]
            pub extern "C" fn vector_rotate_towards(
                from: $vec3,
                to: $vec3,
                max_radians: $real,
                max_length_change: $real,
            ) -> $vec3 {
                let (from, to) = (from.native(), to.native());
                value_of(|| vector::rotate_towards(from, to, max_radians, max_length_change))
            }
        }
    };
}

single_calls!(float, "", f32, slerp_quat, slerp_vec3);
single_calls!(double, "_f64", f64, slerp_quat_f64, slerp_vec3_f64);

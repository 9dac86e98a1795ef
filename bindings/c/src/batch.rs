//! Calls over arrays.

use crate::pointers::{Output, checked};
use crate::status::*;
use crate::types::*;
use alloc::vec::Vec;
use core::ops::Range;
use slerp::Real;
use slerp::batch::{self, Layer, OneOrEach};

/// How many elements are set aside at a time when the output is also an input.
const TILE: usize = 64;

/// Calls `method` on ranges of the `inputs`, of which `None` stands for `out` itself.
#[inline(always)]
fn run<T: Real, const N: usize>(
    inputs: [Option<&[[T; 4]]>; N],
    out: &mut [[T; 4]],
    method: impl Fn([&[[T; 4]]; N], Range<usize>, &mut [[T; 4]]),
) {
    let mut aside = inputs.iter().any(Option::is_none).then(|| [[T::of(0.0); 4]; TILE]);
    let step = if aside.is_some() { TILE } else { usize::MAX };
    for (index, out) in out.chunks_mut(step).enumerate() {
        let range = index * step..index * step + out.len();
        let mut old = &[][..];
        if let Some(aside) = &mut aside {
            aside[..out.len()].copy_from_slice(out);
            old = &aside[..out.len()];
        }
        method(inputs.map(|input| input.map_or(old, |input| &input[range.clone()])), range, out);
    }
}

/// A batch of slerps, with the `t` for each range of it.
#[inline(always)]
unsafe fn slerp_each<'a, Q: Plain<Native = [T; 4]>, T: Real, F: OneOrEach<'a, T>>(
    ends: [*const Q; 2],
    t: impl Fn(Range<usize>) -> F,
    out: Output<Q>,
) -> Result {
    // SAFETY: the caller's promise.
    let ends = unsafe { out.inputs_or_itself(ends)? };
    let out = out.into_slice();
    if let [None, Some(to)] = ends {
        batch::slerp_in_place(out, to, t(0..to.len()));
    } else {
        run(ends, out, |[from, to], range, out| batch::slerp(from, to, t(range), out));
    }
    Ok(())
}

macro_rules! batches {
    ($module:ident, $suffix:literal, $real:ty, $quat:ty, $layer:ident) => {
        mod $module {
            use super::*;

            /// Slerps each of `from` towards the same one of `to`, by the same one of `t`.
            #[unsafe(export_name = concat!("slerp_batch", $suffix))]
            pub unsafe extern "C" fn slerp(
                from: *const $quat,
                to: *const $quat,
                t: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let out = Output::new(out, count)?;
                    let t = out.input(t)?;
                    slerp_each([from, to], |range| &t[range], out)
                })
            }

            /// A batch of slerps that share one `t`, as in a crossfade.
            #[unsafe(export_name = concat!("slerp_batch_shared", $suffix))]
            pub unsafe extern "C" fn shared(
                from: *const $quat,
                to: *const $quat,
                t: $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe { slerp_each([from, to], |_| t, Output::new(out, count)?) })
            }

            /// Slerps one pair by each of `t`.
            #[unsafe(export_name = concat!("slerp_batch_along", $suffix))]
            pub unsafe extern "C" fn along(
                from: $quat,
                to: $quat,
                t: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let out = Output::new(out, count)?;
                    batch::slerp_along(from.native(), to.native(), out.input(t)?, out.into_slice());
                    Ok(())
                })
            }

            /// A batch of normalised lerps.
            #[unsafe(export_name = concat!("slerp_batch_nlerp", $suffix))]
            pub unsafe extern "C" fn nlerp(
                from: *const $quat,
                to: *const $quat,
                t: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let out = Output::new(out, count)?;
                    let (ends, t) = (out.inputs_or_itself([from, to])?, out.input(t)?);
                    run(ends, out.into_slice(), |[from, to], range, out| {
                        batch::nlerp(from, to, &t[range], out);
                    });
                    Ok(())
                })
            }

            /// A batch of SQUADs.
            #[unsafe(export_name = concat!("slerp_batch_squad", $suffix))]
            pub unsafe extern "C" fn squad(
                p: *const $quat,
                a: *const $quat,
                b: *const $quat,
                q: *const $quat,
                t: *const $real,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let out = Output::new(out, count)?;
                    let (points, t) = (out.inputs_or_itself([p, a, b, q])?, out.input(t)?);
                    run(points, out.into_slice(), |[p, a, b, q], range, out| {
                        batch::squad(p, a, b, q, &t[range], out);
                    });
                    Ok(())
                })
            }

            /// One pose in a blend. `joint_weights` is null, or a further factor for each joint.
            #[repr(C)]
            pub struct $layer {
                pose: *const $quat,
                weight: $real,
                joint_weights: *const $real,
            }

            /// Blends poses of `count` joints into `out`, which must not be one of them. A joint with no
            /// positive weight is left as it was. The rest are written, and the status is `SLERP_NO_WEIGHT`.
            #[unsafe(export_name = concat!("slerp_batch_blend", $suffix))]
            pub unsafe extern "C" fn blend(
                layers: *const $layer,
                layer_count: usize,
                out: *mut $quat,
                count: usize,
            ) -> slerp_status {
                // SAFETY: the header's rules for pointers.
                status_of(|| unsafe {
                    let (out, mut all) = (Output::new(out, count)?, Vec::new());
                    let layers = checked(layers, layer_count)?.as_ref();
                    all.try_reserve_exact(layer_count).or(Err(SLERP_OUT_OF_MEMORY))?;
                    for layer in layers {
                        let mut ours = Layer::new(out.input(layer.pose)?, layer.weight);
                        if !layer.joint_weights.is_null() {
                            ours = ours.with_joint_weights(out.input(layer.joint_weights)?);
                        }
                        all.push(ours);
                    }
                    batch::blend(&all, out.into_slice()).ok_or(SLERP_NO_WEIGHT)
                })
            }
        }
    };
}

batches!(float, "", f32, slerp_quat, slerp_layer);
batches!(double, "_f64", f64, slerp_quat_f64, slerp_layer_f64);

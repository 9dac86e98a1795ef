//! Blending whole poses.

use crate::Rotation;
use crate::blend::in_f64;
use crate::checks::debug_check_used;
use crate::native::Native;
use slerp_core::batch::{check_length, for_each_block};
use slerp_core::blend::Blended;
use slerp_core::{Backend, Columns, Job, MAX_LANES, Quats, Real, Wide};

/// One pose in a [`blend`], with its weight.
///
/// ```
/// use slerp::batch::Layer;
///
/// let wave = [[0.0, 0.0, 0.6, 0.8]; 3];
/// let arm_only = Layer::new(&wave, 0.5).with_joint_weights(&[0.0, 1.0, 1.0]);
/// assert_eq!(arm_only.weight, 0.5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a, Q: Rotation> {
    /// A rotation for each joint.
    pub pose: &'a [Q],
    /// The weight of the whole pose. A negative one counts as zero.
    pub weight: Q::Scalar,
    /// A further factor for each joint. A negative one counts as zero.
    pub joint_weights: Option<&'a [Q::Scalar]>,
}

impl<'a, Q: Rotation> Layer<'a, Q> {
    /// A layer that weighs every joint alike.
    #[must_use]
    pub fn new(pose: &'a [Q], weight: Q::Scalar) -> Self {
        Self { pose, weight, joint_weights: None }
    }

    /// This layer with a further factor for each joint.
    #[must_use]
    pub fn with_joint_weights(self, joint_weights: &'a [Q::Scalar]) -> Self {
        Self { joint_weights: Some(joint_weights), ..self }
    }

    fn weight_of(&self, joint: usize) -> Q::Scalar {
        match self.joint_weights {
            Some(joint_weights) if self.weight > Real::of(0.0) => {
                self.weight * joint_weights[joint]
            }
            _ => self.weight,
        }
    }
}

/// [`blend`](crate::blend) on each joint, with its rounding and its rules for weights.
///
/// A joint with no positive weight keeps what `out` held, so fill `out` with the rest pose first if
/// that can happen. Returns whether every joint was written.
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// use slerp::batch::{Layer, blend};
///
/// let (left, right) = ([[0.0, 0.6, 0.0, 0.8]; 2], [[0.0, -0.6, 0.0, 0.8_f32]; 2]);
/// let layers = [Layer::new(&left, 1.0), Layer::new(&right, 1.0).with_joint_weights(&[1.0, 0.0])];
/// let mut out = [[0.0; 4]; 2];
/// assert!(blend(&layers, &mut out));
/// assert!(out[0][1].abs() < 1e-6 && (out[1][1] - 0.6).abs() < 1e-6);
/// ```
#[inline]
#[must_use = "a joint with no positive weight is left as it was, and this says whether there was one"]
#[track_caller]
pub fn blend<Q: Rotation>(layers: &[Layer<'_, Q>], out: &mut [Q]) -> bool {
    for layer in layers {
        check_length("pose", layer.pose.len(), "out", out.len());
        if let Some(joint_weights) = layer.joint_weights {
            check_length("joint_weights", joint_weights.len(), "out", out.len());
        }
        debug_check_used("pose", layer.pose, |joint| layer.weight_of(joint) > Real::of(0.0));
    }
    Native.run(Blend { layers, out: Q::as_xyzw_mut(out) })
}

/// Blends again each joint from `first` on whose flag is not zero.
#[cold]
#[inline(never)]
fn blend_carefully<Q: Rotation>(
    layers: &[Layer<'_, Q>],
    first: usize,
    flags: &[[Q::Scalar; 4]],
    out: &mut [[Q::Scalar; 4]],
) {
    for (joint, (flag, out)) in (first..).zip(flags.iter().zip(out)) {
        if flag[0] != Real::of(0.0) {
            let input = |index: usize| {
                (layers[index].pose[joint].into_xyzw(), layers[index].weight_of(joint))
            };
            *out = in_f64(layers.len(), input);
        }
    }
}

struct Blend<'a, Q: Rotation> {
    layers: &'a [Layer<'a, Q>],
    out: &'a mut [[Q::Scalar; 4]],
}

impl<Q: Rotation> Job for Blend<'_, Q> {
    type Real = Q::Scalar;
    type Output = bool;

    #[inline(always)]
    fn run<V: Wide<Real = Q::Scalar>>(self) -> bool {
        let Self { layers, out } = self;
        let zero = V::constant(0.0);
        let mut complete = true;
        for_each_block(
            out,
            V::LANES,
            #[inline(always)]
            |block, out| {
                let Blended { sum: mut mixed, weighted, settled } = slerp_core::blend::blend(
                    layers.len(),
                    #[inline(always)]
                    |index| {
                        let layer = &layers[index];
                        let mut weight = V::splat(layer.weight);
                        if let Some(joint_weights) = layer.joint_weights {
                            // Two negative factors must not make a positive weight.
                            weight = V::select(weight.less(zero), zero, weight)
                                * Columns::<V>::load_lanes(&joint_weights[block.clone()]);
                        }
                        (Columns::<V>::load(&Q::as_xyzw(layer.pose)[block.clone()]), weight)
                    },
                );

                if !V::all(weighted) {
                    // Padding is weighted unless the layers' own weights leave every joint out.
                    complete = false;
                    mixed = Columns::select(weighted, mixed, Columns::load(out));
                }
                mixed.store(out);
                if !V::all(settled) {
                    let mut flags = [[Real::of(0.0); 4]; MAX_LANES];
                    let flag = V::select(settled, zero, V::constant(1.0));
                    Columns([flag, flag, flag, flag]).store(&mut flags);
                    blend_carefully(layers, block.start, &flags, out);
                }
            },
        );
        complete
    }
}

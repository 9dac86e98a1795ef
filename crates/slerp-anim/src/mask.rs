//! A weight for each joint.

use crate::hierarchy::Step;
use crate::layout::BLOCK;
use crate::{Error, Property, Skeleton};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::iter;

/// How much of a [`Layer`](crate::Layer) reaches each joint and its morph weights. Clones share their memory.
///
/// ```
/// use slerp_anim::{Joint, Mask, Skeleton};
///
/// let joint = |name: &str, parent| Joint { name: name.into(), parent, ..Joint::default() };
/// let skeleton = Skeleton::new(&[joint("hips", None), joint("spine", Some(0)), joint("head", Some(1))])?;
/// let upper_body = Mask::subtree(&skeleton, "spine")?;
/// assert_eq!(upper_body.weights(), [0.0, 1.0, 1.0]);
/// assert_eq!(upper_body.inverted().weights(), [1.0, 0.0, 0.0]);
///
/// let feathered = Mask::new(&skeleton, |joint| if joint == 1 { 0.5 } else { upper_body.weights()[joint] });
/// assert_eq!(feathered.weights(), [0.0, 0.5, 1.0]);
/// # Ok::<(), slerp_anim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mask {
    /// One for each lane of a pose's blocks, for rotations, translations and scales in turn, and then one
    /// for each morph weight.
    pub(crate) values: Arc<[f32]>,
    /// That of a pose.
    pub(crate) size: [usize; 2],
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.values, &other.values) || self.values == other.values
    }
}

impl Mask {
    /// A mask with the `weight` of each joint's number.
    ///
    /// # Panics
    ///
    /// If a weight is not from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn new(skeleton: &Skeleton, mut weight: impl FnMut(usize) -> f32) -> Self {
        let weights = Vec::from_iter((0..skeleton.len()).map(&mut weight));
        Self::by_property(skeleton, |joint, _| weights[joint])
    }

    /// A mask with a `weight` for each joint's translation, rotation, scale and morph weights, as for
    /// leaving out root motion.
    ///
    /// # Panics
    ///
    /// If a weight is not from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn by_property(
        skeleton: &Skeleton,
        mut weight: impl FnMut(usize, Property) -> f32,
    ) -> Self {
        let size @ [joints, morph_weights] = skeleton.rest.size();
        let lanes = joints.next_multiple_of(BLOCK);
        let mut values = vec![0.0; 3 * lanes + morph_weights];
        for joint in 0..joints {
            let places = [0, lanes, 2 * lanes].map(|start| start + joint..start + joint + 1);
            let morphs = skeleton.rest.morph_range(joint);
            let places = places
                .into_iter()
                .chain(iter::once(3 * lanes + morphs.start..3 * lanes + morphs.end));
            for (place, property) in places.zip([
                Property::Rotation,
                Property::Translation,
                Property::Scale,
                Property::MorphWeights,
            ]) {
                let weight = weight(joint, property);
                assert!(
                    (0.0..=1.0).contains(&weight),
                    "the weight of joint {joint} is {weight}, not from 0 to 1"
                );
                values[place].fill(weight);
            }
        }
        Self { values: values.into(), size }
    }

    /// A mask that is 1 for the joint called `name` and all below it, and 0 elsewhere.
    ///
    /// # Errors
    ///
    /// If no joint has that name.
    pub fn subtree(skeleton: &Skeleton, name: &str) -> Result<Self, Error> {
        let mut is_inside = vec![false; skeleton.len()];
        is_inside[skeleton.joint(name)?] = true;
        for &Step { joint, parent } in &skeleton.steps {
            is_inside[joint] |= is_inside[parent];
        }
        Ok(Self::new(skeleton, |joint| is_inside[joint].into()))
    }

    /// What this mask leaves out: one minus each weight.
    #[must_use]
    pub fn inverted(&self) -> Self {
        let (mut values, lanes) = (
            Vec::from_iter(self.values.iter().map(|weight| 1.0 - weight)),
            self.size[0].next_multiple_of(BLOCK),
        );
        (0..3).for_each(|part| values[part * lanes..][self.size[0]..lanes].fill(0.0));
        Self { values: values.into(), size: self.size }
    }

    /// Each joint's weight, which is that of its rotation if its properties differ.
    #[must_use]
    pub fn weights(&self) -> &[f32] {
        &self.values[..self.size[0]]
    }
}

//! Every joint's transform at one moment.

use crate::layout::{BLOCK, Block, ROTATION, Row, SCALE, TRANSLATION};
use crate::mix::{Shares, mix};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use core::array::from_fn;
use core::fmt;
use core::ops::Range;

/// Where a joint is in its parent's frame: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// `[x, y, z]`.
    pub translation: [f32; 3],
    /// `[x, y, z, w]`, of any length but zero.
    pub rotation: [f32; 4],
    /// Along the joint's own axes. It can be uneven, zero or negative.
    pub scale: [f32; 3],
}

impl Transform {
    /// No change at all, which is also the default.
    pub const IDENTITY: Self =
        Self { translation: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] };

    /// Its numbers, in the order of a block's rows.
    fn numbers(self) -> [f32; 10] {
        let ([tx, ty, tz], [x, y, z, w], [sx, sy, sz]) =
            (self.translation, self.rotation, self.scale);
        [tx, ty, tz, x, y, z, w, sx, sy, sz]
    }

    pub(crate) fn is_valid(self) -> bool {
        self.numbers().iter().all(|number| number.is_finite()) && self.rotation != [0.0; 4]
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A [`Transform`] for each of a skeleton's joints, and their morph weights. Get one from
/// [`Skeleton::rest_pose`](crate::Skeleton::rest_pose).
///
/// ```
/// use slerp_anim::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(&[Joint::default()])?;
/// let (mut pose, mut raised) = (skeleton.rest_pose(), skeleton.rest_pose());
/// raised.set_local(0, Transform { translation: [0.0, 2.0, 0.0], ..Transform::IDENTITY });
/// pose.crossfade(&raised, 0.25);
/// assert_eq!(pose.local(0).translation, [0.0, 0.5, 0.0]);
/// # Ok::<(), slerp_anim::Error>(())
/// ```
pub struct Pose {
    /// Every rotation is unit. Lanes past the last joint hold the identity.
    pub(crate) blocks: Box<[Block]>,
    pub(crate) morph_weights: Box<[f32]>,
    /// Where each joint's morph weights start, and where the last one's end.
    morph_starts: Arc<[usize]>,
}

impl Pose {
    /// Identity transforms, for joints whose `morph_weights` start at `morph_starts`.
    pub(crate) fn identity(morph_starts: Arc<[usize]>, morph_weights: Box<[f32]>) -> Self {
        let block = Transform::IDENTITY.numbers().map(|number| Row([number; BLOCK]));
        let blocks = vec![block; (morph_starts.len() - 1).div_ceil(BLOCK)].into();
        Self { blocks, morph_weights, morph_starts }
    }

    /// How many joints it has.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.morph_starts.len() - 1
    }

    /// Whether it has no joints.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The transform of `joint`, with a unit rotation.
    ///
    /// # Panics
    ///
    /// If there is no such joint, as do the other methods that take one.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn local(&self, joint: usize) -> Transform {
        self.check_joint(joint);
        let number = |row: usize| self.blocks[joint / BLOCK][row].0[joint % BLOCK];
        Transform {
            translation: from_fn(|axis| number(TRANSLATION + axis)),
            rotation: from_fn(|axis| number(ROTATION + axis)),
            scale: from_fn(|axis| number(SCALE + axis)),
        }
    }

    /// Replaces the transform of `joint`, and normalises its rotation. A zero rotation gives NaN, and
    /// panics in a debug build.
    #[inline]
    #[track_caller]
    pub fn set_local(&mut self, joint: usize, transform: Transform) {
        self.check_joint(joint);
        debug_assert!(
            transform.rotation != [0.0; 4],
            "`transform.rotation` is zero, which is no rotation"
        );
        let rotation = slerp::internal::unit(transform.rotation);
        self.write(joint, 0, &Transform { rotation, ..transform }.numbers());
    }

    /// Writes `numbers` to the rows of `joint` from `first_row` on.
    #[inline]
    pub(crate) fn write(&mut self, joint: usize, first_row: usize, numbers: &[f32]) {
        for (row, &number) in self.blocks[joint / BLOCK][first_row..].iter_mut().zip(numbers) {
            row.0[joint % BLOCK] = number;
        }
    }

    /// The weights of the morph targets of the mesh at `joint`. Most joints have none.
    #[must_use]
    #[track_caller]
    pub fn morph_weights(&self, joint: usize) -> &[f32] {
        &self.morph_weights[self.morph_range(joint)]
    }

    /// [`Pose::morph_weights`], to change.
    #[must_use]
    #[track_caller]
    pub fn morph_weights_mut(&mut self, joint: usize) -> &mut [f32] {
        let range = self.morph_range(joint);
        &mut self.morph_weights[range]
    }

    #[track_caller]
    pub(crate) fn morph_range(&self, joint: usize) -> Range<usize> {
        self.check_joint(joint);
        self.morph_starts[joint]..self.morph_starts[joint + 1]
    }

    /// Moves `weight` of the way to `other`: rotations by slerp along the short arc, and all else in a
    /// straight line. `weight` is clamped to [0, 1].
    ///
    /// The short arc changes sides where a joint's two rotations pass 180° apart. A
    /// [`Player`](crate::Player) remembers the side, and so does not jump there.
    ///
    /// # Panics
    ///
    /// If `other` has another size.
    #[track_caller]
    pub fn crossfade(&mut self, other: &Self, weight: f32) {
        self.check_fits("the other pose", other);
        mix(self, other, Shares::Same(weight.clamp(0.0, 1.0)), None);
    }

    /// Copies a pose of the same size.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.blocks.copy_from_slice(&other.blocks);
        if !other.morph_weights.is_empty() {
            self.morph_weights.copy_from_slice(&other.morph_weights);
        }
    }

    /// How many joints and morph weights it has.
    #[inline]
    pub(crate) fn size(&self) -> [usize; 2] {
        [self.len(), self.morph_weights.len()]
    }

    /// Panics unless `other`, which the message calls `name`, has this pose's size.
    #[inline]
    #[track_caller]
    pub(crate) fn check_fits(&self, name: &str, other: &Self) {
        self.check_size(name, other.size());
    }

    #[inline]
    #[track_caller]
    pub(crate) fn check_size(&self, name: &str, size: [usize; 2]) {
        if size != self.size() {
            wrong_size(name, size, self.size());
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn check_joint(&self, joint: usize) {
        assert!(
            joint < self.len(),
            "there is no joint {joint}, as the skeleton has {}",
            self.len()
        );
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn wrong_size(name: &str, got: [usize; 2], want: [usize; 2]) -> ! {
    let (what, index) = if got[0] == want[0] { ("morph weights", 1) } else { ("joints", 0) };
    panic!("{name} has {} {what}, but the skeleton has {}", got[index], want[index])
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        let (blocks, morph_weights) = (self.blocks.clone(), self.morph_weights.clone());
        Self { blocks, morph_weights, morph_starts: self.morph_starts.clone() }
    }

    /// Allocates nothing if the sizes match.
    fn clone_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        self.morph_weights.clone_from(&source.morph_weights);
        self.morph_starts.clone_from(&source.morph_starts);
    }
}

impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |joint| {
            self.local(joint) == other.local(joint)
                && self.morph_weights(joint) == other.morph_weights(joint)
        };
        self.len() == other.len() && (0..self.len()).all(is_same)
    }
}

impl fmt::Debug for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = |joint| (self.local(joint), self.morph_weights(joint));
        f.debug_list().entries((0..self.len()).map(joint)).finish()
    }
}

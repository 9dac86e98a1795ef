//! Joints, their names and their tree.

use crate::error::find;
use crate::hierarchy::{ModelMatrices, Step, parents_first};
use crate::layout::without_noise;
use crate::{Error, Matrix, Pose, Transform};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use slerp::internal::{Native, unit};
use slerp_core::Backend;
use slerp_core::batch::check_length;

/// One joint, as a [`Skeleton`] is built from them. The default is a nameless root at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joint {
    /// Its name, which can be empty.
    pub name: String,
    /// The number of its parent, which can come before or after it.
    pub parent: Option<usize>,
    /// Where it is when no animation moves it.
    pub rest: Transform,
    /// The weights at rest of the morph targets of a mesh at this joint.
    pub morph_weights: Vec<f32>,
}

/// A tree of joints, or several, with a rest pose.
///
/// ```
/// use slerp_anim::{Joint, Skeleton, Transform};
///
/// let rest = Transform { translation: [0.0, 1.0, 0.0], ..Transform::IDENTITY };
/// let skeleton = Skeleton::new(&[
///     Joint { name: "head".into(), parent: Some(1), rest, ..Joint::default() },
///     Joint { name: "hips".into(), parent: None, rest, ..Joint::default() },
/// ])?;
/// let mut model = [[0.0; 16]; 2];
/// skeleton.model_matrices(&skeleton.rest_pose(), &mut model);
/// assert_eq!(model[skeleton.joint("head")?][12..15], [0.0, 2.0, 0.0]);
/// # Ok::<(), slerp_anim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skeleton {
    /// Each joint's name and parent.
    joints: Box<[(Box<str>, Option<usize>)]>,
    /// Every joint but the roots, after its parent.
    pub(crate) steps: Box<[Step]>,
    pub(crate) rest: Arc<Pose>,
}

impl Skeleton {
    /// A skeleton whose joints are numbered as in `joints`.
    ///
    /// # Errors
    ///
    /// On a parent that does not exist, a cycle, a number that is not finite, or a zero rotation.
    pub fn new(joints: &[Joint]) -> Result<Self, Error> {
        let (mut starts, mut weights) = (alloc::vec![0], Vec::new());
        for joint in joints {
            weights.extend_from_slice(&joint.morph_weights);
            starts.push(weights.len());
        }
        let mut rest = Pose::identity(starts.into(), weights.into());
        for (index, joint) in joints.iter().enumerate() {
            if !(joint.rest.is_valid()
                && joint.morph_weights.iter().all(|weight| weight.is_finite()))
            {
                return Err(Error::BadRest { joint: index });
            }
            let rotation = unit(joint.rest.rotation).map(without_noise);
            rest.set_local(index, Transform { rotation, ..joint.rest });
        }
        Ok(Self {
            steps: parents_first(joints)?,
            joints: joints.iter().map(|joint| (joint.name.as_str().into(), joint.parent)).collect(),
            rest: Arc::new(rest),
        })
    }

    /// How many joints it has.
    #[must_use]
    pub fn len(&self) -> usize {
        self.joints.len()
    }

    /// Whether it has no joints.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// The number of the first joint called `name`.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the names that there are.
    pub fn joint(&self, name: &str) -> Result<usize, Error> {
        find("joint", name, self.joints.iter().map(|(name, _)| &**name))
    }

    /// The name of `joint`, which can be empty.
    ///
    /// # Panics
    ///
    /// If there is no such joint.
    #[must_use]
    #[track_caller]
    pub fn name(&self, joint: usize) -> &str {
        self.rest.check_joint(joint);
        &self.joints[joint].0
    }

    /// The parent of `joint`, unless it is a root.
    ///
    /// # Panics
    ///
    /// If there is no such joint.
    #[must_use]
    #[track_caller]
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.rest.check_joint(joint);
        self.joints[joint].1
    }

    /// A new pose, with every joint at rest.
    #[must_use]
    pub fn rest_pose(&self) -> Pose {
        Pose::clone(&self.rest)
    }

    /// Writes each joint's matrix in model space, which is the frame that the roots are in.
    ///
    /// # Panics
    ///
    /// If `pose` or `model` has another size than the skeleton.
    #[inline]
    #[track_caller]
    pub fn model_matrices<M: Matrix>(&self, pose: &Pose, model: &mut [M]) {
        self.write_model_matrices(pose, M::as_arrays_mut(model));
    }

    /// Not generic, so that it is compiled once, with this crate's optimisation.
    #[track_caller]
    fn write_model_matrices(&self, pose: &Pose, model: &mut [[f32; 16]]) {
        self.rest.check_fits("the pose", pose);
        check_length("skeleton", self.len(), "model", model.len());
        Native.run(ModelMatrices { steps: &self.steps, blocks: &pose.blocks, model });
    }
}

//! The matrices that a skinned mesh is drawn with.

use crate::layout::Row;
use crate::matrix::multiply;
use crate::{Error, Matrix, Skeleton};
use alloc::boxed::Box;
use slerp::internal::Native;
use slerp_core::batch::check_length;
use slerp_core::{Backend, Job, Wide};

/// The joints that a mesh's vertices are bound to, each with its inverse bind matrix.
///
/// ```
/// use slerp_anim::{Joint, Skeleton, Skin, Transform};
///
/// let rest = Transform { translation: [0.0, 3.0, 0.0], ..Transform::IDENTITY };
/// let skeleton = Skeleton::new(&[Joint { rest, ..Joint::default() }])?;
/// let down = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -3.0, 0.0, 1.0];
/// let skin = Skin::new(&skeleton, &[0], &[down])?;
///
/// let (mut model, mut palette) = ([[0.0; 16]], [[0.0; 16]]);
/// skeleton.model_matrices(&skeleton.rest_pose(), &mut model);
/// skin.matrices(&model, &mut palette);
/// assert_eq!(palette[0][12..], [0.0, 0.0, 0.0, 1.0]);
/// # Ok::<(), slerp_anim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skin {
    joints: Box<[usize]>,
    /// As rows, for their alignment.
    inverse_binds: Box<[Row]>,
    skeleton_len: usize,
}

impl Skin {
    /// A skin over these of `skeleton`'s `joints`.
    ///
    /// # Errors
    ///
    /// On a joint that does not exist, unequal counts, or a number that is not finite.
    pub fn new<M: Matrix>(
        skeleton: &Skeleton,
        joints: &[usize],
        inverse_binds: &[M],
    ) -> Result<Self, Error> {
        let (matrices, skeleton_len) = (M::as_arrays(inverse_binds), skeleton.len());
        if joints.len() != matrices.len() {
            return Err(Error::UnequalCounts { joints: joints.len(), matrices: matrices.len() });
        }
        if let Some(&joint) = joints.iter().find(|&&joint| joint >= skeleton_len) {
            return Err(Error::NoSuchJoint { joint, joints: skeleton_len });
        }
        if let Some(place) = matrices.as_flattened().iter().position(|value| !value.is_finite()) {
            return Err(Error::MatrixNotFinite { index: place / 16 });
        }
        Ok(Self {
            joints: joints.into(),
            inverse_binds: matrices.iter().copied().map(Row).collect(),
            skeleton_len,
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

    /// The skeleton's number for each of its joints. A vertex's joint indices count along this.
    #[must_use]
    pub fn joints(&self) -> &[usize] {
        &self.joints
    }

    /// Each joint's inverse bind matrix.
    pub fn inverse_binds(&self) -> impl ExactSizeIterator<Item = [f32; 16]> {
        self.inverse_binds.iter().map(|matrix| matrix.0)
    }

    /// Writes the skinning matrices, which take a vertex to model space: each joint's matrix in `model`
    /// times its inverse bind matrix.
    ///
    /// # Panics
    ///
    /// If `model` has another size than the skeleton, or `palette` than the skin.
    #[inline]
    #[track_caller]
    pub fn matrices<M: Matrix, P: Matrix>(&self, model: &[M], palette: &mut [P]) {
        self.write_matrices(M::as_arrays(model), P::as_arrays_mut(palette));
    }

    /// Not generic, so that it is compiled once, with this crate's optimisation.
    #[track_caller]
    fn write_matrices(&self, model: &[[f32; 16]], palette: &mut [[f32; 16]]) {
        check_length("skeleton", self.skeleton_len, "model", model.len());
        check_length("skin", self.len(), "palette", palette.len());
        Native.run(Palette { skin: self, model, palette });
    }
}

struct Palette<'a> {
    skin: &'a Skin,
    model: &'a [[f32; 16]],
    palette: &'a mut [[f32; 16]],
}

impl Job for Palette<'_> {
    type Real = f32;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) {
        let Self { skin, model, palette } = self;
        for ((matrix, &joint), bind) in
            palette.iter_mut().zip(&skin.joints).zip(&skin.inverse_binds)
        {
            *matrix = multiply::<V, false>(&model[joint], &bind.0);
        }
    }
}

//! A position with a rotation.

use crate::arrays::{convert, unit};
use crate::checks::debug_check;
use crate::turn::conjugate;
use crate::xyz::Xyz;
use slerp_core::Real;

/// A pose: where something is in its parent's frame, and which way it faces.
///
/// In a track, the position and the rotation each follow their own curve. With the `nalgebra` feature,
/// it converts to and from `Isometry3`. The default is no change at all.
///
/// ```
/// use slerp::Rigid;
///
/// let camera = Rigid { translation: [5.0, 0.0, 0.0], rotation: [0.0, 0.0, 1.0, 0.0] };
/// assert_eq!(camera.transform_point([1.0, 0.0, 0.0]), [4.0, 0.0, 0.0]);
/// assert_eq!(camera.inverse().transform_point([4.0, 0.0, 0.0]), [1.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Rigid<T = f32> {
    /// `[x, y, z]`.
    pub translation: [T; 3],
    /// `[x, y, z, w]`, of any length but zero.
    pub rotation: [T; 4],
}

impl<T: Real> Default for Rigid<T> {
    fn default() -> Self {
        Self { translation: Xyz::ZERO.rounded(), rotation: convert([0.0, 0.0, 0.0, 1.0]) }
    }
}

impl<T: Real> Rigid<T> {
    /// Takes `point` from this pose's frame to its parent's: rotates it, then moves it.
    #[inline]
    #[must_use]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn transform_point(&self, point: [T; 3]) -> [T; 3] {
        debug_check("rotation", self.rotation);
        (Xyz::of(point).rotated(convert(unit(self.rotation))) + Xyz::of(self.translation)).rounded()
    }

    /// The pose that undoes this one.
    #[inline]
    #[must_use]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn inverse(&self) -> Self {
        debug_check("rotation", self.rotation);
        let rotation = conjugate(convert(unit(self.rotation)));
        let translation = Xyz::ZERO - Xyz::of(self.translation).rotated(rotation);
        Self { translation: translation.rounded(), rotation: convert(rotation) }
    }
}

//! What counts as a quaternion or a vector.

use slerp_core::Real;

/// A quaternion that is laid out as `[x, y, z, w]`.
///
/// Arrays have it, and so do glam's, mint's and nalgebra's quaternions behind their features. Slices
/// of your own type can be viewed as arrays with `bytemuck`:
///
/// ```
/// #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
/// #[repr(C)]
/// struct Heading([f32; 4]);
///
/// impl slerp::Rotation for Heading {
///     type Scalar = f32;
///
///     fn into_xyzw(self) -> [f32; 4] { self.0 }
///     fn from_xyzw(xyzw: [f32; 4]) -> Self { Self(xyzw) }
///     fn as_xyzw(slice: &[Self]) -> &[[f32; 4]] { bytemuck::cast_slice(slice) }
///     fn as_xyzw_mut(slice: &mut [Self]) -> &mut [[f32; 4]] { bytemuck::cast_slice_mut(slice) }
/// }
///
/// let north = Heading([0.0, 0.0, 0.0, 1.0]);
/// assert_eq!(slerp::slerp(north, north, 0.0).0, north.0);
/// ```
pub trait Rotation: Copy {
    /// `f32` or `f64`.
    type Scalar: Real;

    /// The components.
    fn into_xyzw(self) -> [Self::Scalar; 4];
    /// The quaternion with exactly these components.
    fn from_xyzw(xyzw: [Self::Scalar; 4]) -> Self;
    /// The same memory as arrays.
    fn as_xyzw(slice: &[Self]) -> &[[Self::Scalar; 4]];
    /// The same memory as mutable arrays.
    fn as_xyzw_mut(slice: &mut [Self]) -> &mut [[Self::Scalar; 4]];
}

impl<T: Real> Rotation for [T; 4] {
    type Scalar = T;

    #[inline(always)]
    fn into_xyzw(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_xyzw(xyzw: Self) -> Self {
        xyzw
    }

    #[inline(always)]
    fn as_xyzw(slice: &[Self]) -> &[Self] {
        slice
    }

    #[inline(always)]
    fn as_xyzw_mut(slice: &mut [Self]) -> &mut [Self] {
        slice
    }
}

/// A vector in two or three dimensions.
///
/// Arrays have it, and so do glam's, mint's and nalgebra's vectors behind their features.
///
/// ```
/// #[derive(Clone, Copy)]
/// struct Wind { east: f32, north: f32 }
///
/// impl slerp::Vector for Wind {
///     type Scalar = f32;
///
///     fn into_xyz(self) -> [f32; 3] { [self.east, self.north, 0.0] }
///     fn from_xyz([east, north, _]: [f32; 3]) -> Self { Self { east, north } }
/// }
///
/// let (before, after) = (Wind { east: 2.0, north: 0.0 }, Wind { east: 0.0, north: 2.0 });
/// assert!((slerp::vector::slerp(before, after, 1.0 / 3.0).north - 1.0).abs() < 1e-5);
/// ```
pub trait Vector: Copy {
    /// `f32` or `f64`.
    type Scalar: Real;

    /// The components, with `z = 0` in two dimensions.
    fn into_xyz(self) -> [Self::Scalar; 3];
    /// The vector with these components, ignoring `z` in two dimensions.
    fn from_xyz(xyz: [Self::Scalar; 3]) -> Self;
}

impl<T: Real> Vector for [T; 3] {
    type Scalar = T;

    #[inline(always)]
    fn into_xyz(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_xyz(xyz: Self) -> Self {
        xyz
    }
}

impl<T: Real> Vector for [T; 2] {
    type Scalar = T;

    #[inline(always)]
    fn into_xyz(self) -> [T; 3] {
        [self[0], self[1], T::of(0.0)]
    }

    #[inline(always)]
    fn from_xyz(xyz: [T; 3]) -> Self {
        [xyz[0], xyz[1]]
    }
}

//! Other libraries' quaternions and vectors.

#![allow(unsafe_code, unused_macros, reason = "a foreign edge, with every user behind a feature")]

/// For types that hold exactly `x, y, z, w` in that order, and are valid with any values.
macro_rules! rotation {
    ($quat:ty, $real:ty, |$this:ident| $into:expr, |$xyzw:pat_param| $from:expr) => {
        const _: () = assert!(size_of::<$quat>() == size_of::<[$real; 4]>());

        impl crate::Rotation for $quat {
            type Scalar = $real;

            #[inline(always)]
            fn into_xyzw(self) -> [$real; 4] {
                let $this = self;
                $into
            }

            #[inline(always)]
            fn from_xyzw($xyzw: [$real; 4]) -> Self {
                $from
            }

            #[inline(always)]
            fn as_xyzw(slice: &[Self]) -> &[[$real; 4]] {
                // SAFETY: the type is `repr(C)` or `repr(transparent)` over four floats. Its size
                // is asserted above, and it is at least as aligned as they are.
                unsafe { core::slice::from_raw_parts(slice.as_ptr().cast(), slice.len()) }
            }

            #[inline(always)]
            fn as_xyzw_mut(slice: &mut [Self]) -> &mut [[$real; 4]] {
                // SAFETY: as in `as_xyzw`, and any four floats are a valid value.
                unsafe { core::slice::from_raw_parts_mut(slice.as_mut_ptr().cast(), slice.len()) }
            }
        }
    };
}

/// For types that convert to and from an array with `From`.
macro_rules! vectors {
    ($($vector:ty = [$real:ty; $dimensions:literal]),* $(,)?) => {$(
        impl crate::Vector for $vector {
            type Scalar = $real;

            #[inline(always)]
            fn into_xyz(self) -> [$real; 3] {
                <[$real; $dimensions]>::from(self).into_xyz()
            }

            #[inline(always)]
            fn from_xyz(xyz: [$real; 3]) -> Self {
                <[$real; $dimensions]>::from_xyz(xyz).into()
            }
        }

        #[cfg(feature = "alloc")]
        crate::track::vector_key!($vector = [$real; $dimensions]);
    )*};
}

macro_rules! glam {
    ($($feature:literal => $glam:ident),*) => {$(
        #[cfg(feature = $feature)]
        const _: () = {
            use $glam::{DQuat, DVec2, DVec3, Quat, Vec2, Vec3, Vec3A};

            rotation!(Quat, f32, |quat| quat.to_array(), |xyzw| Self::from_array(xyzw));
            rotation!(DQuat, f64, |quat| quat.to_array(), |xyzw| Self::from_array(xyzw));
            vectors!(Vec2 = [f32; 2], Vec3 = [f32; 3], Vec3A = [f32; 3]);
            vectors!(DVec2 = [f64; 2], DVec3 = [f64; 3]);
        };
    )*};
}

glam!("glam-030" => glam030, "glam-031" => glam031, "glam-032" => glam032, "glam-033" => glam033, "glam-034" => glam);

macro_rules! generic_libraries {
    ($($real:ty),*) => {$(
        #[cfg(feature = "mint")]
        const _: () = {
            rotation!(mint::Quaternion<$real>, $real, |quat| quat.into(), |xyzw| xyzw.into());
            vectors!(mint::Vector2<$real> = [$real; 2], mint::Vector3<$real> = [$real; 3]);
        };

        #[cfg(feature = "nalgebra")]
        const _: () = {
            use nalgebra::{Isometry3, Quaternion, Unit, UnitQuaternion, Vector2, Vector3};

            rotation!(Quaternion<$real>, $real, |quat| quat.coords.into(), |xyzw| Self { coords: xyzw.into() });
            rotation!(UnitQuaternion<$real>, $real, |quat| quat.into_inner().into_xyzw(), |xyzw| {
                Self::new_unchecked(Quaternion::from_xyzw(xyzw))
            });
            vectors!(Vector2<$real> = [$real; 2], Vector3<$real> = [$real; 3]);
            unit_vectors!($real: Vector2, Vector3);

            impl From<Isometry3<$real>> for crate::Rigid<$real> {
                #[inline]
                fn from(pose: Isometry3<$real>) -> Self {
                    let rotation = crate::Rotation::into_xyzw(pose.rotation);
                    Self { translation: pose.translation.vector.into(), rotation }
                }
            }

            impl From<crate::Rigid<$real>> for Isometry3<$real> {
                #[inline]
                fn from(pose: crate::Rigid<$real>) -> Self {
                    let rotation = crate::Rotation::from_xyzw(crate::arrays::unit(pose.rotation));
                    Self { translation: pose.translation.into(), rotation }
                }
            }
        };
    )*};
}

macro_rules! unit_vectors {
    ($real:ty: $($vector:ident),*) => {$(
        impl crate::Vector for Unit<$vector<$real>> {
            type Scalar = $real;

            #[inline(always)]
            fn into_xyz(self) -> [$real; 3] {
                self.into_inner().into_xyz()
            }

            #[inline(always)]
            fn from_xyz(xyz: [$real; 3]) -> Self {
                Self::new_unchecked($vector::from_xyz(xyz))
            }
        }
    )*};
}

generic_libraries!(f32, f64);

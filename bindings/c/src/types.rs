//! The plain structs, and the library's types that they stand for.

use core::mem::transmute_copy;
use slerp::Rigid;

/// A type that C passes.
///
/// # Safety
///
/// `Native` must be the same numbers in the same order.
pub unsafe trait Plain: Copy {
    /// What the library calls it.
    type Native: Copy;

    #[inline(always)]
    fn native(self) -> Self::Native {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(&self) }
    }

    #[inline(always)]
    fn from_native(value: Self::Native) -> Self {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(&value) }
    }
}

macro_rules! types {
    ($real:ty, $quat:ident, $vec3:ident, $pose:ident) => {
        /// A rotation, of any length but zero. Note that `w` is last.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $quat {
            x: $real,
            y: $real,
            z: $real,
            w: $real,
        }

        /// A vector. In two dimensions, set `z` to zero.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $vec3 {
            x: $real,
            y: $real,
            z: $real,
        }

        /// A position with a rotation.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $pose {
            translation: $vec3,
            rotation: $quat,
        }

        // SAFETY: it is the same type.
        unsafe impl Plain for $real {
            type Native = Self;
        }

        // SAFETY: `repr(C)` lays it out as an array.
        unsafe impl Plain for $quat {
            type Native = [$real; 4];
        }

        // SAFETY: `repr(C)` lays it out as an array.
        unsafe impl Plain for $vec3 {
            type Native = [$real; 3];
        }

        // SAFETY: `Rigid` is `repr(C)`, with the same fields as arrays.
        unsafe impl Plain for $pose {
            type Native = Rigid<$real>;
        }
    };
}

types!(f32, slerp_quat, slerp_vec3, slerp_pose);
types!(f64, slerp_quat_f64, slerp_vec3_f64, slerp_pose_f64);

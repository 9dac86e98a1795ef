//! How a call reports failure.

use crate::runtime::unless_it_panics;
use core::ffi::{CStr, c_char, c_int};
use slerp::TrackError;

pub use slerp_status::*;

pub type Result<T = ()> = core::result::Result<T, slerp_status>;

macro_rules! statuses {
    ($($name:ident = $number:literal, $text:literal;)*) => {
        /// What a call did. `slerp_status_text` puts each into words.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub enum slerp_status {
            $($name = $number,)*
        }

        fn text(status: c_int) -> &'static CStr {
            match status {
                $($number => $text,)*
                _ => c"unknown status",
            }
        }
    };
}

// Compiled programs hold these numbers, so add new ones at the end.
statuses! {
    SLERP_OK = 0, c"no error";
    SLERP_NULL_POINTER = 1, c"a pointer is null";
    SLERP_MISALIGNED = 2, c"a pointer is not aligned for its type";
    SLERP_COUNT_TOO_LARGE = 3, c"the count is more than memory can hold";
    SLERP_OVERLAP = 4, c"the output overlaps an input";
    SLERP_BAD_OPTION = 5, c"an interpolation or an outside mode is not one of the constants";
    SLERP_NO_WEIGHT = 6, c"no rotation has a positive weight";
    SLERP_NO_SAMPLE = 7, c"the time is outside the keys, or in a gap between them";
    SLERP_NO_KEYS = 8, c"a track needs at least one key";
    SLERP_TIME_NOT_FINITE = 9, c"a key's time is not finite";
    SLERP_TIME_GOES_BACK = 10, c"a key's time is earlier than the one before it";
    SLERP_KEY_NOT_FINITE = 11, c"a key is not finite";
    SLERP_KEY_TOO_LARGE = 12, c"a key's position is too large to interpolate";
    SLERP_ZERO_KEY = 13, c"a key's quaternion is zero, which is not a rotation";
    SLERP_TANGENT_NOT_FINITE = 14, c"a tangent is not finite";
    SLERP_TANGENT_TOO_LARGE = 15, c"a tangent is too large for its segment";
    SLERP_NOT_CLOSED = 16, c"the last key of a closed track must repeat the first";
    SLERP_CANNOT_GROW = 17, c"a closed track or a cubic spline takes no more keys";
    SLERP_OUT_OF_MEMORY = 18, c"there is not enough memory";
    SLERP_INTERNAL_ERROR = 19, c"the library failed a check of its own";
}

/// A `slerp_status` in words. The text is never null, and is not to be freed.
#[unsafe(no_mangle)]
pub extern "C" fn slerp_status_text(status: c_int) -> *const c_char {
    text(status).as_ptr()
}

/// The status for `error`, and the key that it is about.
pub fn of_track_error(error: TrackError) -> (slerp_status, Option<usize>) {
    match error {
        TrackError::NoKeys => (SLERP_NO_KEYS, None),
        TrackError::TimeNotFinite { index } => (SLERP_TIME_NOT_FINITE, Some(index)),
        TrackError::TimeGoesBack { index } => (SLERP_TIME_GOES_BACK, Some(index)),
        TrackError::KeyNotFinite { index } => (SLERP_KEY_NOT_FINITE, Some(index)),
        TrackError::KeyTooLarge { index } => (SLERP_KEY_TOO_LARGE, Some(index)),
        TrackError::ZeroKey { index } => (SLERP_ZERO_KEY, Some(index)),
        TrackError::TangentNotFinite { index } => (SLERP_TANGENT_NOT_FINITE, Some(index)),
        TrackError::TangentTooLarge { index } => (SLERP_TANGENT_TOO_LARGE, Some(index)),
        TrackError::NotClosed => (SLERP_NOT_CLOSED, None),
        TrackError::CannotGrow => (SLERP_CANNOT_GROW, None),
        TrackError::OutOfMemory => (SLERP_OUT_OF_MEMORY, None),
        _ => (SLERP_INTERNAL_ERROR, None),
    }
}

/// Runs the body of a function that returns a status.
#[inline(always)]
pub fn status_of(work: impl FnOnce() -> Result) -> slerp_status {
    unless_it_panics(work).unwrap_or(Err(SLERP_INTERNAL_ERROR)).err().unwrap_or(SLERP_OK)
}

use alloc::collections::TryReserveError;
use core::fmt;

/// Why a track could not be built, or take another key. Each `index` counts keys from zero.
///
/// ```
/// use slerp::track::{Interpolation, Track, TrackError};
///
/// let error = Track::new(&[1.0, 0.5], &[[0.0, 0.0, 0.0, 1.0]; 2], Interpolation::Linear).unwrap_err();
/// assert_eq!(error, TrackError::TimeGoesBack { index: 1 });
/// assert_eq!(error.to_string(), "time 1 is earlier than the one before it");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are counts and indices, as their names say")]
pub enum TrackError {
    /// There are no keys.
    NoKeys,
    /// There is not one time for each key.
    UnequalCounts { times: usize, keys: usize },
    /// There is not one tangent of each kind for each key.
    UnequalTangents { in_tangents: usize, keys: usize, out_tangents: usize },
    /// A time is NaN or infinite.
    TimeNotFinite { index: usize },
    /// A time is earlier than the one before it.
    TimeGoesBack { index: usize },
    /// A key has a NaN or infinite component.
    KeyNotFinite { index: usize },
    /// A number or a position is over 1e36 in `f32`, or 1e150 in `f64`.
    KeyTooLarge { index: usize },
    /// A key is all zeros, which is no rotation.
    ZeroKey { index: usize },
    /// A tangent has a NaN or infinite component.
    TangentNotFinite { index: usize },
    /// Times its segment's duration, a tangent is over the limit for keys, or a rotation's over 1e15.
    TangentTooLarge { index: usize },
    /// The last key of a loop does not repeat the first.
    NotClosed,
    /// The track is closed or a cubic spline, so it takes no more keys.
    CannotGrow,
    /// The allocator has no room for the keys.
    OutOfMemory,
}

impl From<TryReserveError> for TrackError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for TrackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKeys => write!(f, "a track needs at least one key"),
            Self::UnequalCounts { times, keys } => {
                write!(f, "there are {times} times for {keys} keys")
            }
            Self::UnequalTangents { in_tangents, keys, out_tangents } => {
                write!(
                    f,
                    "there are {in_tangents} in-tangents and {out_tangents} out-tangents for {keys} keys"
                )
            }
            Self::TimeNotFinite { index } => write!(f, "time {index} is not finite"),
            Self::TimeGoesBack { index } => {
                write!(f, "time {index} is earlier than the one before it")
            }
            Self::KeyNotFinite { index } => write!(f, "key {index} is not finite"),
            Self::KeyTooLarge { index } => write!(f, "key {index} is too large to interpolate"),
            Self::ZeroKey { index } => write!(f, "key {index} is zero, which is not a rotation"),
            Self::TangentNotFinite { index } => write!(f, "a tangent of key {index} is not finite"),
            Self::TangentTooLarge { index } => {
                write!(f, "a tangent of key {index} is too large for its segment")
            }
            Self::NotClosed => write!(f, "the last key of a closed track must repeat the first"),
            Self::CannotGrow => write!(f, "a closed track or a cubic spline takes no more keys"),
            Self::OutOfMemory => write!(f, "there is not enough memory for the keys"),
        }
    }
}

impl core::error::Error for TrackError {}

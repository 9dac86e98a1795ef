use core::fmt;

/// Why a track could not be built. Each `index` counts keys from zero.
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
    /// A key is all zeros, which is no rotation.
    ZeroKey { index: usize },
    /// A tangent has a NaN or infinite component.
    TangentNotFinite { index: usize },
    /// A tangent is over 1e15 once it is scaled by its segment's duration.
    TangentTooLarge { index: usize },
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
            Self::ZeroKey { index } => write!(f, "key {index} is zero, which is not a rotation"),
            Self::TangentNotFinite { index } => write!(f, "a tangent of key {index} is not finite"),
            Self::TangentTooLarge { index } => {
                write!(f, "a tangent of key {index} is too large for its segment")
            }
        }
    }
}

impl core::error::Error for TrackError {}

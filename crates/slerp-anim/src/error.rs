use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use slerp::TrackError;

/// Why a skeleton, a skin or an animation could not be built, or a name was not found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are what their names say")]
pub enum Error {
    /// No `kind` of thing, `"joint"` or `"animation"`, has this name.
    UnknownName { kind: &'static str, name: String, known: Vec<String> },
    /// A joint's parent is not in the skeleton.
    NoSuchParent { joint: usize, parent: usize },
    /// A joint is its own ancestor.
    Cycle { joint: usize },
    /// A joint at rest has a number that is not finite, or a zero rotation.
    BadRest { joint: usize },
    /// A skin names a joint that is not in the skeleton.
    NoSuchJoint { joint: usize, joints: usize },
    /// A skin does not have one inverse bind matrix for each joint.
    UnequalCounts { joints: usize, matrices: usize },
    /// An inverse bind matrix has a number that is not finite.
    MatrixNotFinite { index: usize },
    /// A channel cannot be played. `number` counts the animations that were built together.
    Channel {
        animation: String,
        number: usize,
        joint: usize,
        property: crate::Property,
        cause: ChannelError,
    },
}

/// What is wrong with a [`Channel`](crate::Channel).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are counts, as their names say")]
pub enum ChannelError {
    /// Its joint is not in the skeleton, or lacks that morph weight.
    NoSuchTarget,
    /// Another channel drives the same thing.
    Repeated,
    /// It does not have `each` values for each of its times.
    UnequalCounts { times: usize, each: usize, values: usize },
    /// One of its times or keys is bad.
    Keys(TrackError),
}

/// The place of the first of `names` that is `name`.
pub(crate) fn find<'a>(
    kind: &'static str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    names.clone().position(|known| known == name).ok_or_else(|| {
        let known = names.filter(|known| !known.is_empty()).map(String::from).collect();
        Error::UnknownName { kind, name: name.into(), known }
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { kind, name, known } if known.is_empty() => {
                write!(f, "there is no {kind} called {name:?}, and none has a name")
            }
            Self::UnknownName { kind, name, known } => {
                write!(f, "there is no {kind} called {name:?}; the names are {known:?}")
            }
            Self::NoSuchParent { joint, parent } => {
                write!(f, "the parent of joint {joint} is {parent}, which does not exist")
            }
            Self::Cycle { joint } => write!(f, "joint {joint} is its own ancestor, in a cycle"),
            Self::BadRest { joint } => {
                write!(f, "joint {joint} has a zero rotation, or a number that is not finite")
            }
            Self::NoSuchJoint { joint, joints } => {
                write!(f, "there is no joint {joint}, as the skeleton has {joints}")
            }
            Self::UnequalCounts { joints, matrices } => {
                write!(f, "there are {matrices} inverse bind matrices for {joints} joints")
            }
            Self::MatrixNotFinite { index } => {
                write!(f, "inverse bind matrix {index} is not finite")
            }
            Self::Channel { animation, number, joint, property, cause } if animation.is_empty() => {
                write!(f, "animation {number}, the {property} of joint {joint}: {cause}")
            }
            Self::Channel { animation, joint, property, cause, .. } => {
                write!(f, "animation {animation:?}, the {property} of joint {joint}: {cause}")
            }
        }
    }
}

impl fmt::Display for ChannelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchTarget => write!(f, "the skeleton has no such thing"),
            Self::Repeated => write!(f, "two channels drive it"),
            Self::UnequalCounts { times, each, values } => {
                write!(f, "{times} times need {each} values each, but there are {values} in all")
            }
            Self::Keys(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
impl core::error::Error for ChannelError {}

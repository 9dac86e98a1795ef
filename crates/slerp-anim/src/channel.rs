//! The keys that an animation is built from.

use alloc::sync::Arc;
use core::fmt;

/// The keys of one property of one joint, laid out as in glTF.
///
/// Channels that hold the same two `Arc`s, in however many animations, need not each keep a copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The joint's number.
    pub joint: usize,
    /// What it drives.
    pub property: Property,
    /// How it moves between keys.
    pub interpolation: Interpolation,
    /// Finite times in order, at least one.
    pub times: Arc<[f32]>,
    /// Each key's numbers in turn. A cubic spline has an in-tangent, a key and an out-tangent for each time.
    pub values: Arc<[f32]>,
}

/// What a [`Channel`] drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Three numbers a key.
    Translation,
    /// Four numbers a key: a quaternion of any length but zero.
    Rotation,
    /// Three numbers a key.
    Scale,
    /// A number for each of the joint's morph targets.
    MorphWeights,
    /// One number a key, for this one of the joint's morph targets.
    MorphWeight(usize),
}

/// How a [`Channel`] moves between keys, by the rules of glTF 2.0, Appendix C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Interpolation {
    /// Holds each key until the next. A time has reached a key if it rounds to the key's `f32` time.
    Step,
    /// Slerps rotations along the short arc, and moves all else in a straight line.
    Linear,
    /// Follows a Hermite spline, with tangents per unit of time.
    CubicSpline,
}

impl Channel {
    /// A channel that has its own copy of `times` and `values`.
    #[must_use]
    pub fn new(
        joint: usize,
        property: Property,
        interpolation: Interpolation,
        times: &[f32],
        values: &[f32],
    ) -> Self {
        Self { joint, property, interpolation, times: times.into(), values: values.into() }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Translation => write!(f, "translation"),
            Self::Rotation => write!(f, "rotation"),
            Self::Scale => write!(f, "scale"),
            Self::MorphWeights => write!(f, "morph weights"),
            Self::MorphWeight(index) => write!(f, "morph weight {index}"),
        }
    }
}

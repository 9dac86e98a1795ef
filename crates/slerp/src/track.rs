//! Keyframed rotations, sampled by the rules of glTF 2.0, Appendix C.
//!
//! A [`Track`] is one rotation over time. A [`Clip`] is a skeleton's tracks, laid out so that a
//! whole pose takes one key search for each timeline and a few wide operations.
//!
//! - A key's own time returns that key. At a repeated time the later key wins.
//! - Times outside the range clamp, infinite ones too. A NaN time gives NaN.
//! - Samples are within 3e-4° of exact, or 1e-3° for SQUAD. A cubic spline is within 3e-4° over
//!   its length before normalising.
//! - Sampling allocates only to grow a [`Cursor`], and never panics but on unequal lengths.

mod build;
mod clip;
mod curve;
mod error;
mod many;
mod pose;
mod rows;
mod sample;
mod timeline;

pub use clip::{Clip, Cursor};
pub use error::TrackError;

use crate::Rotation;
use crate::native::Native;
use core::marker::PhantomData;
use rows::Rows;
use slerp_core::Backend;
use slerp_core::batch::check_length;
use timeline::Timeline;

/// How a [`Track`] moves between keys. For glTF's `CUBICSPLINE`, see [`Track::cubic_spline`].
///
/// ```
/// use slerp::track::{Interpolation, Track};
///
/// let keys = [[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]];
/// assert_eq!(Track::new(&[0.0, 1.0], &keys, Interpolation::Step)?.sample(0.9), keys[0]);
/// # Ok::<(), slerp::track::TrackError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpolation {
    /// Holds each key until the next.
    Step,
    /// Slerps along the short arc.
    Linear,
    /// A [`squad`](crate::squad) curve, whose angular velocity is continuous except beside a step of
    /// over 176°.
    Squad,
}

/// One rotation over time. See the [module](self) for the rules and the bounds.
///
/// ```
/// use slerp::track::{Interpolation, Track};
///
/// let keys = [[0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]];
/// let track = Track::new(&[10.0, 13.0], &keys, Interpolation::Linear)?;
/// assert!((track.sample(11.0)[0] - 0.5).abs() < 1e-6);
/// assert_eq!(track.sample(99.0), keys[1]);
/// assert_eq!(track.times(), [10.0, 13.0]);
/// # Ok::<(), slerp::track::TrackError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track<Q: Rotation = [f32; 4]> {
    timeline: Timeline,
    rows: Rows<Q::Scalar>,
    rotation: PhantomData<fn() -> Q>,
}

impl<Q: Rotation> Track<Q> {
    /// A track through `keys` at `times`. Keys that are not unit are normalised.
    ///
    /// # Errors
    ///
    /// On no keys, unequal counts, a time that goes back, a value that is not finite or a zero key.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let track = Track::new(&[0.0], &[[0.0, 0.0, 0.0, 2.0]], Interpolation::Squad)?;
    /// assert_eq!(track.sample(5.0), [0.0, 0.0, 0.0, 1.0]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    pub fn new(
        times: &[f64],
        keys: &[Q],
        interpolation: Interpolation,
    ) -> Result<Self, TrackError> {
        let timeline = Timeline::new(times, keys.len())?;
        let rows = build::through_keys(times, Q::as_xyzw(keys), interpolation)?;
        Ok(Self { timeline, rows, rotation: PhantomData })
    }

    /// glTF's `CUBICSPLINE`: a Hermite spline on each component, then normalised.
    ///
    /// Tangents are per unit of time, and no sign is flipped. A key that is not unit is normalised,
    /// and its tangents are scaled with it. Where the spline passes through zero, which is no
    /// rotation at all, the sample is the segment's first key.
    ///
    /// # Errors
    ///
    /// As for [`Track::new`], and on a tangent that is missing, not finite, or over 1e15 once it
    /// is scaled by its segment's duration.
    ///
    /// ```
    /// let (keys, still) = ([[0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]], [[0.0; 4]; 2]);
    /// let eased = slerp::track::Track::cubic_spline(&[0.0, 1.0], &still, &keys, &still)?;
    /// assert!(eased.sample(0.01)[0] < 0.001);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    pub fn cubic_spline(
        times: &[f64],
        in_tangents: &[[Q::Scalar; 4]],
        keys: &[Q],
        out_tangents: &[[Q::Scalar; 4]],
    ) -> Result<Self, TrackError> {
        let timeline = Timeline::new(times, keys.len())?;
        let rows = build::with_tangents(times, in_tangents, Q::as_xyzw(keys), out_tangents)?;
        Ok(Self { timeline, rows, rotation: PhantomData })
    }

    /// The keys' times, of which there is at least one.
    #[must_use]
    pub fn times(&self) -> &[f64] {
        self.timeline.times()
    }

    /// The rotation at `time`.
    #[inline]
    #[must_use]
    pub fn sample(&self, time: f64) -> Q {
        let mut key = self.timeline.guess(time);
        let t = self.timeline.locate(time, &mut key);
        Q::from_xyzw(self.rows.sample_one(key, t))
    }

    /// The rotation at each of `times`, which can be in any order but are quickest sorted.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let keys = [[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]];
    /// let mut out = [[0.0; 4]; 3];
    /// Track::new(&[0.0, 1.0], &keys, Interpolation::Linear)?.sample_many(&[0.0, 0.5, 1.0], &mut out);
    /// assert_eq!([out[0], out[2]], keys);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[track_caller]
    pub fn sample_many(&self, times: &[f64], out: &mut [Q]) {
        check_length("times", times.len(), "out", out.len());
        let out = Q::as_xyzw_mut(out);
        Native.run(many::SampleMany { timeline: &self.timeline, rows: &self.rows, times, out });
    }
}

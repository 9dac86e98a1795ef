//! Keyframes, logs and live streams, sampled by the rules of glTF 2.0, Appendix C.
//!
//! A [`Track`] is one rotation, pose, vector or number over time. A [`Clip`] is a skeleton's rotation
//! tracks, laid out so that a whole pose takes one key search for each timeline and a few wide
//! operations.
//!
//! - A key's own time returns that key. At a repeated time the later key wins.
//! - Times outside the range clamp, unless the track has another [`Outside`]. A NaN time gives NaN.
//! - Rotations are within 3e-4° of exact, or 1e-3° for SQUAD. A cubic spline is within 3e-4° over
//!   its length before normalising.
//! - Numbers and positions are within 8 epsilons of exact, relative to the largest of the segment's
//!   keys and scaled tangents. Between equal keys they do not move at all.
//! - Sampling allocates only to grow a [`Cursor`], and never panics but on unequal lengths.
//! - A track takes at most twice the memory of its times and keys, or three times if it is a spline,
//!   plus a few hundred bytes, or a few kilobytes while it grows.

mod build;
mod clip;
pub(crate) mod curve;
mod error;
mod key;
mod many;
pub(crate) mod outside;
mod pose;
pub(crate) mod rows;
mod sample;
mod stream;
pub(crate) mod timeline;
mod velocity;

pub use clip::{Clip, Cursor};
pub use error::TrackError;
pub use key::Key;
pub use outside::Outside;

pub(crate) use curve::{Absent, Numbers};
pub(crate) use key::{Parts, vector_key};

use crate::native::Native;
use curve::Curve;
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
    /// Slerps rotations along the short arc, and moves everything else in a straight line.
    Linear,
    /// The smooth curve: [`squad`](crate::squad) for rotations, and a cubic for everything else. Its
    /// velocity is continuous, except beside a turn of over 176° and at a repeated time. It can swing a
    /// little past a key at which it turns back.
    Squad,
}

impl Interpolation {
    #[inline]
    fn curve(self) -> Curve {
        match self {
            Self::Step => Curve::Step,
            Self::Linear => Curve::Linear,
            Self::Squad => Curve::Smooth,
        }
    }
}

/// One rotation, or any other [`Key`], over time. See the [module](self) for the rules and the bounds.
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
pub struct Track<K: Key = [f32; 4]> {
    timeline: Timeline,
    rotations: Rows<K::Real, K::Rotation>,
    numbers: Rows<K::Real, K::Numbers>,
    /// The last two keys as they came, which shape the next one's segment.
    latest: [Parts<K::Real>; 2],
    closed: bool,
}

impl<K: Key> Track<K> {
    /// A track through `keys` at `times`. Rotations that are not unit are normalised.
    ///
    /// # Errors
    ///
    /// On no keys, unequal counts, a time that goes back, a value that is not finite, a zero rotation,
    /// a number over 1e36 in `f32` or 1e150 in `f64`, or too little memory.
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
        keys: &[K],
        interpolation: Interpolation,
    ) -> Result<Self, TrackError> {
        Self::through(times, keys, interpolation.curve(), false)
    }

    /// A track that [loops](Outside::Loop), through keys whose last repeats the first. A smooth one has
    /// no kink at the seam.
    ///
    /// # Errors
    ///
    /// As for [`Track::new`], and if the ends are over 1e-5 apart: in radians, or for numbers as a share
    /// of how far they range. A rotation may come back with either sign.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let square = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]];
    /// let orbit = Track::closed(&[0.0, 1.0, 2.0, 3.0, 4.0], &square, Interpolation::Squad)?;
    /// assert_eq!([orbit.sample(3.5), orbit.sample(4.5)], [[0.625, -0.625], [0.625, 0.625]]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    pub fn closed(
        times: &[f64],
        keys: &[K],
        interpolation: Interpolation,
    ) -> Result<Self, TrackError> {
        Ok(Self::through(times, keys, interpolation.curve(), true)?.with_outside(Outside::Loop))
    }

    /// glTF's `CUBICSPLINE`: a Hermite spline on each component. A rotation is then normalised.
    ///
    /// Tangents are per unit of time, and no sign is flipped. A rotation that is not unit is
    /// normalised, and its tangents are scaled with it. Where its spline passes through zero, which is
    /// no rotation at all, the sample is the segment's first key.
    ///
    /// A [`Rigid`](crate::Rigid) tangent holds rates, so one that stands still is all zeros, and not the default.
    ///
    /// # Errors
    ///
    /// As for [`Track::new`], and on a tangent that is missing, not finite, or
    /// [too large](TrackError::TangentTooLarge).
    ///
    /// ```
    /// let (keys, still) = ([[0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]], [[0.0; 4]; 2]);
    /// let eased = slerp::track::Track::cubic_spline(&[0.0, 1.0], &still, &keys, &still)?;
    /// assert!(eased.sample(0.01)[0] < 0.001);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    pub fn cubic_spline(
        times: &[f64],
        in_tangents: &[K::Tangent],
        keys: &[K],
        out_tangents: &[K::Tangent],
    ) -> Result<Self, TrackError> {
        Self::with_tangents(times, [in_tangents, out_tangents], keys)
    }

    /// The keys' times, of which there is at least one.
    #[must_use]
    pub fn times(&self) -> &[f64] {
        self.timeline.times()
    }

    /// The value at `time`.
    #[inline(always)]
    #[must_use]
    pub fn sample(&self, time: f64) -> K {
        if self.timeline.outside != Outside::Clamp && !self.timeline.covers(time) {
            return self.sample_outside(time);
        }
        let (key, t) = self.timeline.find(time);
        self.at(key, t)
    }

    #[inline(always)]
    fn at(&self, key: usize, t: f64) -> K {
        if self.rotations.curve == Curve::Linear {
            self.on_curve(Curve::Linear, key, t)
        } else {
            self.on_any_curve(key, t)
        }
    }

    #[inline(never)]
    fn on_any_curve(&self, key: usize, t: f64) -> K {
        self.on_curve(self.rotations.curve, key, t)
    }

    #[inline(always)]
    fn on_curve(&self, curve: Curve, key: usize, t: f64) -> K {
        let rotation = self.rotations.sample_one(curve, key, t);
        K::from_parts(Parts { rotation, numbers: self.numbers.sample_one(curve, key, t) })
    }

    /// The value at `time`, or `None` where the keys do not vouch for one: outside them, whatever the
    /// track's [`Outside`], or strictly between two that are more than `max_gap` apart. Times are rounded, so
    /// leave a margin over their usual spacing.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let log = Track::new(&[0.0, 1.0, 9.0], &[0.0, 10.0, 20.0], Interpolation::Linear)?;
    /// let samples = [-1.0, 0.5, 5.0, 9.0].map(|time| log.sample_within(time, 2.0));
    /// assert_eq!(samples, [None, Some(5.0), None, Some(20.0)]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn sample_within(&self, time: f64, max_gap: f64) -> Option<K> {
        let (key, t) = self.timeline.find(time);
        let start = self.timeline.time(key);
        let between = start < time && key < self.timeline.last();
        (start == time || between && self.timeline.time(key + 1) - start <= max_gap)
            .then(|| self.at(key, t))
    }

    /// Whether [`Track::sample_within`] has a value at every time from `start` to `end`, as a check before
    /// [`Track::sample_many`].
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let log = Track::new(&[0.0, 1.0, 9.0, 10.0], &[0.0; 4], Interpolation::Linear)?;
    /// let spans = [(0.0, 1.0), (9.0, 9.5), (0.5, 9.5), (2.0, 2.0), (-1.0, 0.5), (9.5, 11.0)];
    /// assert_eq!(spans.map(|(start, end)| log.covers(start, end, 2.0)), [true, true, false, false, false, false]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[must_use]
    pub fn covers(&self, start: f64, end: f64, max_gap: f64) -> bool {
        let time = |key: usize| self.timeline.time(key);
        let mut segments =
            (self.timeline.find(start).0..self.timeline.last()).take_while(|&key| time(key) < end);
        self.timeline.covers(start)
            && self.timeline.covers(end)
            && segments.all(|key| time(key + 1) - time(key) <= max_gap)
    }

    /// The value at each of `times`, which can be in any order but are quickest sorted.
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
    pub fn sample_many(&self, times: &[f64], out: &mut [K]) {
        check_length("times", times.len(), "out", out.len());
        let Self { timeline, rotations, numbers, .. } = self;
        Native.run(many::SampleMany { timeline, rotations, numbers, times, out });
        if let Some(coasts) = self.coasts() {
            times.iter().zip(out).for_each(|(&time, sample)| coasts.apply(time, sample));
        }
    }
}

//! What a track does before its first key and after its last.

use super::curve::{KEY, Part};
use super::key::Parts;
use super::timeline::Timeline;
use super::{Key, Track};
use crate::arrays::convert;
use crate::turn::{Turn, product};
use crate::xyz::Xyz;

/// What a [`Track`] does before its first key and after its last. An infinite time clamps under
/// `Clamp`, and gives NaN under the others.
///
/// ```
/// use slerp::track::{Interpolation, Outside, Track};
///
/// let track = Track::new(&[0.0, 4.0], &[0.0, 40.0], Interpolation::Linear)?;
/// let ways = [Outside::Clamp, Outside::Extrapolate, Outside::Loop, Outside::PingPong];
/// assert_eq!(ways.map(|way| track.clone().with_outside(way).sample(5.0)), [40.0, 50.0, 10.0, 30.0]);
/// # Ok::<(), slerp::track::TrackError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outside {
    /// Holds the nearer end.
    #[default]
    Clamp,
    /// Goes on from the nearer end at the velocity that it has there, in a straight line and about a
    /// fixed axis.
    Extrapolate,
    /// Starts again from the other end.
    Loop,
    /// Plays forwards and backwards in turn.
    PingPong,
}

/// How far `time` is into a repeat of `[start, end]`, and whether that is an odd one.
#[inline(always)]
fn into_repeat(time: f64, [start, end]: [f64; 2]) -> (f64, bool) {
    let (elapsed, duration) = (time - start, end - start);
    if !time.is_finite() {
        return (f64::NAN, false);
    }
    if duration == 0.0 || !(elapsed.is_finite() && duration.is_finite()) {
        return (elapsed, false);
    }
    let (count, offset) = repeats(elapsed, duration);
    (offset, count & 1 == 1)
}

/// How many whole times `duration` goes into `elapsed`, rounding down, and what is left.
#[inline(always)]
pub fn repeats(elapsed: f64, duration: f64) -> (i64, f64) {
    // `%` is a slow library call. This is as exact as `elapsed` itself.
    let count = (elapsed / duration) as i64;
    let offset = elapsed - count as f64 * duration;
    if offset < 0.0 { (count.wrapping_sub(1), offset + duration) } else { (count, offset) }
}

/// `time` wrapped into `[start, end]`.
#[inline(always)]
pub fn looped(time: f64, [start, end]: [f64; 2]) -> f64 {
    (start + into_repeat(time, [start, end]).0).clamp(start, end)
}

impl Timeline {
    #[inline(always)]
    pub(super) fn repeats(&self) -> bool {
        matches!(self.outside, Outside::Loop | Outside::PingPong)
    }

    /// `time`, brought among the keys if the track repeats, and whether it runs backwards there.
    #[inline(always)]
    pub(super) fn fold(&self, time: f64) -> (f64, bool) {
        if !self.repeats() || self.covers(time) {
            return (time, false);
        }
        let [start, end] = self.range();
        let (offset, odd) = into_repeat(time, [start, end]);
        let backwards = odd && self.outside == Outside::PingPong;
        ((if backwards { end - offset } else { start + offset }).clamp(start, end), backwards)
    }
}

/// The steady motion that goes on from one end of a track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coast {
    time: f64,
    key: Parts<f64>,
    velocity: Xyz,
    angular_velocity: Xyz,
}

impl Coast {
    pub(super) fn at<K: Key>(&self, time: f64) -> K {
        let elapsed = if time.is_finite() { time - self.time } else { f64::NAN };
        let numbers = (Xyz::split(self.key.numbers).0 + self.velocity * elapsed).join(0.0);
        let mut rotation = self.key.rotation;
        if K::Rotation::ROTATES {
            rotation = product(Turn::by(self.angular_velocity * elapsed).quat(), rotation);
        }
        K::from_parts(Parts { rotation: convert(rotation), numbers: convert(numbers) })
    }
}

/// A [`Coast`] for before a track's keys, and one for after them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coasts([Coast; 2]);

impl Coasts {
    /// Replaces `sample` if `time` is outside the keys.
    #[inline(always)]
    pub(super) fn apply<K: Key>(&self, time: f64, sample: &mut K) {
        let [before, after] = &self.0;
        if time < before.time || time > after.time {
            *sample = if time < before.time { before } else { after }.at(time);
        }
    }
}

impl<K: Key> Track<K> {
    /// This track, doing `outside` before its first key and after its last.
    #[must_use]
    pub fn with_outside(mut self, outside: Outside) -> Self {
        self.timeline.outside = outside;
        self
    }

    /// The value at a time that the keys do not cover.
    #[inline(never)]
    pub(super) fn sample_outside(&self, time: f64) -> K {
        if self.timeline.outside == Outside::Extrapolate {
            return self.coast(time).at(time);
        }
        let (key, t) = self.timeline.find(self.timeline.fold(time).0);
        self.at(key, t)
    }

    /// The motion from the end that is nearer to `time`, which is outside the keys.
    fn coast(&self, time: f64) -> Coast {
        let [start, end] = self.timeline.range();
        let key = self.timeline.find(time).0;
        let [velocity, angular_velocity] = self.velocities(key, 0.0);
        let (rotation, numbers) = (self.rotations.quat(key, KEY), self.numbers.quat(key, KEY));
        let key = Parts { rotation: convert(rotation), numbers: convert(numbers) };
        Coast { time: time.clamp(start, end), key, velocity, angular_velocity }
    }

    /// The motion from both ends, if the track extrapolates.
    pub(super) fn coasts(&self) -> Option<Coasts> {
        let extrapolates = self.timeline.outside == Outside::Extrapolate;
        extrapolates
            .then(|| Coasts([f64::NEG_INFINITY, f64::INFINITY].map(|time| self.coast(time))))
    }
}

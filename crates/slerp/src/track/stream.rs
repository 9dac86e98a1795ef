//! Tracks that grow at one end and are forgotten at the other.

use super::build::{checked, is_plain};
use super::curve::{Curve, Part};
use super::key::Parts;
use super::timeline::check_time;
use super::{Key, Track, TrackError};
use crate::spline::gap;

/// Room for this many more keys is always allowed, so that a short track seldom moves.
const LEAST_SPARE: usize = 32;

impl<K: Key> Track<K> {
    /// Adds a key at the end, in amortised constant time. The curve is the same as if the track had
    /// been built at once, so a smooth one also changes in the segment before the new one.
    ///
    /// A repeated time is a cut, even with an equal key, so drop a packet that arrives twice. A third key
    /// at one time replaces the second, which no sample could reach.
    ///
    /// # Errors
    ///
    /// On a time that is earlier than the last, and on any time or key that [`Track::new`] refuses. A
    /// track from [`Track::closed`] or [`Track::cubic_spline`] takes no more keys. After an error the
    /// track is as it was.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let mut height = Track::new(&[0.0], &[0.0], Interpolation::Linear)?;
    /// for second in 1..=100 {
    ///     height.push(f64::from(second), f64::from(second * second))?;
    ///     height.forget_before(f64::from(second) - 1.5);
    /// }
    /// assert_eq!(height.times(), [98.0, 99.0, 100.0]);
    /// assert_eq!(height.sample(99.5), 9900.5);
    /// assert!(height.push(99.0, 0.0).is_err());
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[inline(always)]
    pub fn push(&mut self, time: f64, key: K) -> Result<(), TrackError> {
        let (parts, last) = (key.into_parts(), self.timeline.last());
        let is_quick = self.rotations.curve == Curve::Linear
            && !self.closed
            && last + 1 < self.timeline.room();
        let is_later = self.timeline.time(last) < time && time < f64::INFINITY;
        if is_quick && is_later && is_plain::<K>(parts) {
            self.append(time, parts, parts);
            return Ok(());
        }
        self.push_any(time, key)
    }

    #[inline(never)]
    fn push_any(&mut self, time: f64, key: K) -> Result<(), TrackError> {
        if self.closed || self.rotations.curve == Curve::Cubic {
            return Err(TrackError::CannotGrow);
        }
        check_time(time, self.timeline.range()[1], self.times().len())?;
        let stored = checked(key, self.times().len())?;
        if self.times().ends_with(&[time, time]) {
            self.set_key(self.timeline.last(), stored);
            self.latest[1] = key.into_parts();
            return Ok(());
        }
        if self.timeline.last() + 1 == self.timeline.room() {
            self.make_room()?;
        }
        let ([before, previous], key, index) =
            (self.latest, key.into_parts(), self.timeline.last());
        self.append(time, key, stored);
        if self.rotations.curve == Curve::Smooth {
            let times = [index.saturating_sub(1), index].map(|key| self.timeline.time(key));
            let gaps = [gap(times[0], times[1]), gap(times[1], time)];
            self.smooth(index, [before, previous, key], gaps);
            self.smooth(index + 1, [previous, key, key], [gaps[1], 0.0]);
        }
        Ok(())
    }

    /// Adds a key, given as it came and as it is stored, for which there is room.
    #[inline(always)]
    fn append(&mut self, time: f64, key: Parts<K::Real>, stored: Parts<K::Real>) {
        let (previous, index) = (self.latest[1], self.timeline.last());
        self.set_key(index + 1, stored);
        self.join(index, previous, key);
        self.timeline.push(time);
        self.latest = [previous, key];
    }

    /// Drops the keys that no sample from `time` on needs, and in due course their memory.
    ///
    /// The key at or before `time` stays, and so does the last segment, so that the track can still
    /// extrapolate and grow. A track that is closed or repeats needs all of its keys, and keeps them.
    #[inline(always)]
    pub fn forget_before(&mut self, time: f64) {
        if self.closed || self.timeline.repeats() {
            return;
        }
        self.timeline.forget_before(self.timeline.first_needed(time));
        let spare = self.timeline.room() - self.times().len();
        if spare > LEAST_SPARE && spare > self.most_spare() {
            self.refit(self.next_room());
        }
    }

    /// How many more keys there may be room for, within twice the memory of the times and keys alone,
    /// or three times for a spline.
    #[inline(always)]
    fn most_spare(&self) -> usize {
        let bytes = |numbers| size_of::<f64>() + numbers * size_of::<K::Real>();
        let spare_64ths = |curve: Curve, factor: usize| {
            let used = bytes(curve.fields::<K::Rotation>() + curve.fields::<K::Numbers>());
            64 * factor * bytes(K::Rotation::SIZE + K::Numbers::SIZE) / used - 64
        };
        let is_spline = self.rotations.curve > Curve::Linear;
        let share =
            if is_spline { spare_64ths(Curve::Smooth, 3) } else { spare_64ths(Curve::Linear, 2) };
        self.times().len() / 64 * share + LEAST_SPARE
    }

    /// How many keys to have room for once the forgotten ones are dropped. A steady stream keeps its
    /// allocation.
    fn next_room(&self) -> usize {
        let (keys, most) = (self.times().len(), self.most_spare());
        let suits = (most / 4..=most).contains(&(self.timeline.room() - keys));
        if suits { self.timeline.room() } else { keys + most / 2 }
    }

    /// Makes room for more keys, or leaves the track as it was.
    #[cold]
    fn make_room(&mut self) -> Result<(), TrackError> {
        let room = self.next_room();
        self.rotations.reserve(room)?;
        self.numbers.reserve(room)?;
        // Last, because its capacity is what says that there is room.
        self.timeline.reserve(room)?;
        self.refit(room);
        Ok(())
    }

    /// Drops the forgotten keys, and leaves room for `room` keys in all, for which there is memory.
    #[cold]
    #[inline(never)]
    pub(super) fn refit(&mut self, room: usize) {
        let forgotten = self.timeline.first();
        self.timeline.refit(room);
        self.rotations.refit(forgotten, self.timeline.room());
        self.numbers.refit(forgotten, self.timeline.room());
    }
}

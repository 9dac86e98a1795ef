//! Finding the key for a time.

use super::TrackError;
use super::outside::Outside;
use alloc::vec::Vec;
use core::cmp::Ordering;
use slerp_core::{PADDING, Real};

/// How far from a hint to search before searching everywhere.
const NEARBY: usize = 8;

/// Finite times in order, at least one.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    /// Keys are numbered from the start of this, but those before `first` are forgotten.
    times: Vec<f64>,
    first: usize,
    /// Keys per unit of time, on average.
    rate: f64,
    pub(super) outside: Outside,
}

/// Checks the time of key number `index`.
#[inline(always)]
pub(super) fn check_time(time: f64, latest: f64, index: usize) -> Result<(), TrackError> {
    if !time.is_finite() {
        return Err(TrackError::TimeNotFinite { index });
    }
    if time < latest {
        return Err(TrackError::TimeGoesBack { index });
    }
    Ok(())
}

impl Timeline {
    pub(super) fn new(times: &[f64], keys: usize) -> Result<Self, TrackError> {
        if times.len() != keys {
            return Err(TrackError::UnequalCounts { times: times.len(), keys });
        }
        let mut latest = *times.first().ok_or(TrackError::NoKeys)?;
        for (index, &time) in times.iter().enumerate() {
            check_time(time, latest, index)?;
            latest = time;
        }
        let mut timeline =
            Self { times: times.into(), first: 0, rate: 0.0, outside: Outside::Clamp };
        timeline.measure_rate();
        Ok(timeline)
    }

    #[inline(always)]
    fn measure_rate(&mut self) {
        let [start, end] = self.range();
        self.rate = (self.last() - self.first) as isize as f64 / (end - start);
    }

    /// Adds a time that has been checked.
    #[inline(always)]
    pub(super) fn push(&mut self, time: f64) {
        self.times.push(time);
        self.measure_rate();
    }

    /// Forgets the keys before `key`, which keep their room until [`Timeline::refit`].
    #[inline(always)]
    pub(super) fn forget_before(&mut self, key: usize) {
        self.first = key;
        self.measure_rate();
    }

    /// Drops the forgotten keys, which renumbers the rest, and leaves room for `room` in all.
    pub(super) fn refit(&mut self, room: usize) {
        self.times.drain(..core::mem::take(&mut self.first));
        self.times.reserve_exact(room - self.times.len());
        self.times.shrink_to(room);
    }

    /// How many keys there is room for, forgotten ones included.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.times.capacity()
    }

    /// Whether the keys are evenly spaced, as baked ones are.
    pub(super) fn is_even(&self) -> bool {
        let times = self.times();
        let on_time = |(index, time): (usize, f64)| {
            ((time - times[0]) * self.rate - index as f64).abs() < 0.1
        };
        times.iter().copied().enumerate().all(on_time)
    }

    /// The times that are not forgotten.
    #[inline(always)]
    pub(super) fn times(&self) -> &[f64] {
        &self.times[self.first..]
    }

    #[inline(always)]
    pub(super) fn time(&self, key: usize) -> f64 {
        self.times[key]
    }

    #[inline(always)]
    pub(super) fn first(&self) -> usize {
        self.first
    }

    #[inline(always)]
    pub(super) fn last(&self) -> usize {
        self.times.len() - 1
    }

    #[inline(always)]
    pub(super) fn range(&self) -> [f64; 2] {
        [self.times[self.first], self.times[self.last()]]
    }

    /// The key that begins the last segment which takes any time.
    #[inline(always)]
    pub(super) fn last_segment(&self) -> Option<usize> {
        let earlier = match *self.times() {
            [.., before, end] if before < end => self.times().len() - 1,
            _ => self.times().partition_point(|&time| time < self.range()[1]),
        };
        Some(self.first + earlier.checked_sub(1)?)
    }

    /// An order in which timelines that sample alike are equal.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let kind = |timeline: &Self| (timeline.times().len(), timeline.outside as u8);
        match kind(self).cmp(&kind(other)) {
            Ordering::Equal if self.times().len() > 1 => {
                self.times().partial_cmp(other.times()).unwrap_or(Ordering::Equal)
            }
            by_kind => by_kind,
        }
    }

    /// The key for `time` if the keys are evenly spaced.
    #[inline(always)]
    pub(super) fn guess(&self, time: f64) -> usize {
        self.guess_from(self.first, time)
    }

    #[inline(always)]
    fn guess_from(&self, key: usize, time: f64) -> usize {
        let keys_on = ((time - self.times[key]) * self.rate) as i32;
        key.saturating_add_signed(keys_on as isize).min(self.last()).max(self.first)
    }

    /// [`Timeline::locate`] with no hint.
    #[inline(always)]
    pub(super) fn find(&self, time: f64) -> (usize, f64) {
        let mut key = self.guess(time);
        let t = self.locate(time, &mut key);
        (key, t)
    }

    /// The start and the end of the segment that `key` begins, unless it is the last or too long
    /// to measure.
    #[inline(always)]
    fn segment(&self, key: usize) -> Option<[f64; 2]> {
        let [start, end] = *self.times.get(key..)?.first_chunk()?;
        (end - start < f64::INFINITY).then_some([start, end])
    }

    /// Moves `key` on by one if `time` has reached the next.
    #[inline(always)]
    pub(super) fn advance(&self, time: f64, key: &mut usize) {
        if let Some(&next) = self.times.get(*key + 1) {
            *key += usize::from(next <= time);
        }
    }

    /// How many of `times`, from the first on, are in `key`'s segment. Their fractions go in `t`.
    #[inline(always)]
    pub(super) fn fractions_within<T: Real>(
        &self,
        key: usize,
        times: &[f64],
        t: &mut [T],
    ) -> usize {
        let Some([start, end]) = self.segment(key) else { return 0 };
        let mut inside_bits = 0_u32;
        for (index, (t, &time)) in t.iter_mut().zip(times).enumerate() {
            let inside = (start <= time) & (time < end);
            inside_bits |= u32::from(inside) << index;
            *t = T::of(if inside { (time - start) / (end - start) } else { PADDING });
        }
        inside_bits.trailing_ones() as usize
    }

    /// Sets `key` to the last key at or before `time`, and returns how far `time` is towards the
    /// next. Any `key` but a forgotten one is right on entry, and the nearer the quicker.
    #[inline(always)]
    pub(super) fn locate(&self, time: f64, key: &mut usize) -> f64 {
        self.advance(time, key);
        match self.segment(*key) {
            Some([start, end]) if start <= time && time < end => (time - start) / (end - start),
            _ => {
                let (found, t) = self.seek(time, *key);
                *key = found;
                t
            }
        }
    }

    #[inline(never)]
    fn seek(&self, time: f64, hint: usize) -> (usize, f64) {
        let (times, first, last) = (&*self.times, self.first, self.last());
        if time.is_nan() {
            return (first, f64::NAN);
        }
        let time = if time < times[first] { times[first] } else { time };
        if time >= times[last] {
            return (last, 0.0);
        }
        let spans =
            |(low, high): (usize, usize)| high <= last && times[low] <= time && time < times[high];
        let search = |(low, high): (usize, usize)| {
            low + times[low + 1..high].partition_point(|&key| key <= time)
        };
        let near = |key: usize| (key.saturating_sub(NEARBY), last.min(key + NEARBY));
        let (hint, guess) = (hint.min(last), self.guess(time));
        let key = if spans((guess, guess + 1)) {
            guess
        } else if spans(near(hint)) {
            search(near(hint))
        } else {
            // Uneven keys are often even on average, so the guess's own error says where to look.
            let closer = near(self.guess_from(guess, time));
            search(if spans(closer) { closer } else { (first, last) })
        };
        let (start, end) = (times[key], times[key + 1]);
        let scale = if (end - start).is_finite() { 1.0 } else { 0.5 };
        (key, (time * scale - start * scale) / (end * scale - start * scale))
    }
}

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
pub struct Timeline {
    /// Keys are numbered from the start of this, but those before `first` are forgotten.
    times: Vec<f64>,
    first: usize,
    /// Keys per unit of time, on average, when the last was added.
    rate: f64,
    /// For uneven keys, the key at each of as many evenly spaced times. It is empty if
    /// the rate alone guesses well, or if the keys have changed.
    index: Vec<u32>,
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

/// Checks that there are some times, all finite and in order.
pub fn check_times<T: Real>(times: &[T]) -> Result<(), TrackError> {
    let mut latest = *times.first().ok_or(TrackError::NoKeys)?;
    for (index, &time) in times.iter().enumerate() {
        check_time(time.into(), latest.into(), index)?;
        latest = time;
    }
    Ok(())
}

/// Quicker than a cast, which would also saturate. Out of range it gives any number.
#[inline(always)]
fn nearest_integer(value: f64) -> i32 {
    (value + 1.5 / f64::EPSILON).to_bits() as i32
}

impl Timeline {
    pub(super) fn new(times: &[f64], keys: usize) -> Result<Self, TrackError> {
        if times.len() != keys {
            return Err(TrackError::UnequalCounts { times: times.len(), keys });
        }
        check_times(times)?;
        let mut owned = Vec::new();
        owned.try_reserve_exact(times.len())?;
        owned.extend_from_slice(times);
        Ok(Self::of_checked(owned))
    }

    /// A timeline of `times` that have passed `check_times`.
    pub fn of_checked(times: Vec<f64>) -> Self {
        let mut timeline =
            Self { times, first: 0, rate: 0.0, index: Vec::new(), outside: Outside::Clamp };
        timeline.build_index();
        timeline
    }

    #[inline(always)]
    fn measure_rate(&mut self) {
        let [start, end] = self.range();
        self.rate = (self.last() - self.first) as isize as f64 / (end - start);
    }

    /// Lets keys that will not change again be found in constant time, however uneven they are.
    pub(super) fn build_index(&mut self) {
        self.measure_rate();
        let (times, rate) = (&self.times, self.rate);
        let is_even =
            |(key, time): (usize, &f64)| ((time - times[0]) * rate - key as f64).abs() < 0.5;
        if !self.index.is_empty() || times.iter().enumerate().all(is_even) {
            return;
        }
        // Without the index, keys are still found, only more slowly.
        if self.index.try_reserve_exact(times.len()).is_err() {
            return;
        }
        let mut key = 0;
        let key_at = |span: usize| {
            let even_time = times[0] + span as f64 / rate;
            key += times[key + 1..].iter().take_while(|&&time| time <= even_time).count();
            key as u32
        };
        self.index.extend((0..times.len()).map(key_at));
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
        if !self.index.is_empty() && key > 0 {
            self.index = Vec::new();
        }
    }

    /// Gets the memory for `room` keys in all, which [`Timeline::refit`] must follow.
    pub(super) fn reserve(&mut self, room: usize) -> Result<(), TrackError> {
        Ok(self.times.try_reserve_exact(room.saturating_sub(self.times.len()))?)
    }

    /// Drops the forgotten keys, which renumbers the rest, and leaves room for `room` in all.
    pub(super) fn refit(&mut self, room: usize) {
        if self.first > 0 || room > self.times.len() {
            self.index = Vec::new();
        }
        self.times.drain(..core::mem::take(&mut self.first));
        self.times.shrink_to(room);
    }

    /// How many keys there is room for, forgotten ones included.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.times.capacity()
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

    #[inline(always)]
    pub(super) fn covers(&self, time: f64) -> bool {
        let [start, end] = self.range();
        start <= time && time <= end
    }

    /// The key that begins the last segment which takes any time.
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

    /// The key for `time`, unless the keys are in clusters or far from it. Then it is any number.
    #[inline(always)]
    fn guess(&self, time: f64) -> usize {
        let times = self.times();
        let spans = nearest_integer((time - times[0]) * self.rate) as u32 as usize;
        let key = self.index.get(spans).map_or(spans, |&key| key as usize);
        let key = key.min(times.len().saturating_sub(2));
        let Some(&[start, end]) = times[key..].first_chunk() else { return self.first };
        (self.first + key + usize::from(end <= time)).wrapping_sub(usize::from(time < start))
    }

    /// The last key at or before `time`, and how far `time` is towards the next.
    #[inline(always)]
    pub fn find(&self, time: f64) -> (usize, f64) {
        self.in_segment(time, self.guess(time))
    }

    /// The keys in a unit of time, if they are as evenly spaced as an animation's frames.
    pub fn steady_rate(&self) -> Option<f64> {
        let is_steady = |(key, time): (usize, &f64)| {
            ((time - self.times[0]) * self.rate - key as f64).abs() < 0.01
        };
        self.times.iter().enumerate().all(is_steady).then_some(self.rate)
    }

    /// [`Timeline::find`] in half of the time, as it can trust its first guess at a steady `rate`.
    #[inline(always)]
    pub fn find_at_rate(&self, time: f64, rate: f64) -> (usize, f64) {
        let key = nearest_integer(time * rate - (self.times[0] * rate + 0.5));
        self.in_segment(time, key as u32 as usize)
    }

    /// The first key that a sample from `time` on needs, or that the last segment does. It takes time
    /// in proportion to the keys before that one.
    #[inline(always)]
    pub(super) fn first_needed(&self, time: f64) -> usize {
        match *self.times() {
            // A stream with jitter passes none, one or two keys, and a branch on that would mispredict.
            [_, second, third, fourth, ..] if time < fourth => {
                self.first + usize::from(second <= time) + usize::from(third <= time)
            }
            _ => self.walk_to_first_needed(time),
        }
    }

    #[inline(never)]
    fn walk_to_first_needed(&self, time: f64) -> usize {
        let key = self.first + self.times()[1..].iter().take_while(|&&next| next <= time).count();
        key.min(self.last_segment().unwrap_or(key))
    }

    /// The start and the end of the segment that `key` begins, unless it is the last or too long
    /// to measure.
    #[inline(always)]
    fn segment(&self, key: usize) -> Option<[f64; 2]> {
        let [start, end] = *self.times.get(key..)?.first_chunk()?;
        (end - start < f64::INFINITY).then_some([start, end])
    }

    /// Whether `time` has reached the key after `key`.
    #[inline(always)]
    pub(super) fn has_left(&self, key: usize, time: f64) -> bool {
        self.times.get(key + 1).is_some_and(|&next| next <= time)
    }

    /// Moves `key` on by one if `time` has reached the next.
    #[inline(always)]
    pub(super) fn advance(&self, time: f64, key: &mut usize) {
        *key += usize::from(self.has_left(*key, time));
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
    /// next. Any `key` is right on entry, but the nearer the quicker.
    #[inline(always)]
    pub(super) fn locate(&self, time: f64, key: &mut usize) -> f64 {
        self.advance(time, key);
        let t;
        (*key, t) = self.in_segment(time, *key);
        t
    }

    /// The key for `time` and how far it is towards the next, which is quick if that is `key`.
    #[inline(always)]
    fn in_segment(&self, time: f64, key: usize) -> (usize, f64) {
        match self.segment(key) {
            Some([start, end]) if start <= time && time < end && key >= self.first => {
                (key, (time - start) / (end - start))
            }
            _ => self.seek(time, key),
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
        let (guess, hint) = (self.guess(time).min(last), hint.min(last));
        let key = if spans((guess, guess + 1)) {
            guess
        } else if spans(near(hint)) {
            search(near(hint))
        } else {
            // Uneven keys are often even on average, so the guess's own error says where to look.
            let error = nearest_integer((time - times[guess]) * self.rate);
            let closer = near(guess.saturating_add_signed(error as isize).min(last));
            search(if spans(closer) { closer } else { (first, last) })
        };
        let (start, end) = (times[key], times[key + 1]);
        let scale = if (end - start).is_finite() { 1.0 } else { 0.5 };
        (key, (time * scale - start * scale) / (end * scale - start * scale))
    }
}

//! Finding the key for a time.

use super::TrackError;
use alloc::boxed::Box;
use core::cmp::Ordering;
use slerp_core::{PADDING, Real};

/// How far from a hint to search before searching everywhere.
const NEARBY: usize = 8;

/// Finite times in order, at least one.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    times: Box<[f64]>,
    /// Keys per unit of time, on average.
    rate: f64,
    /// Whether the keys are evenly spaced, as baked ones are.
    even: bool,
}

impl Timeline {
    pub(super) fn new(times: &[f64], keys: usize) -> Result<Self, TrackError> {
        if times.len() != keys {
            return Err(TrackError::UnequalCounts { times: times.len(), keys });
        }
        let mut latest = *times.first().ok_or(TrackError::NoKeys)?;
        for (index, &time) in times.iter().enumerate() {
            if !time.is_finite() {
                return Err(TrackError::TimeNotFinite { index });
            }
            if time < latest {
                return Err(TrackError::TimeGoesBack { index });
            }
            latest = time;
        }
        let rate = (keys - 1) as f64 / (latest - times[0]);
        let even = times
            .iter()
            .enumerate()
            .all(|(index, time)| ((time - times[0]) * rate - index as f64).abs() < 0.1);
        Ok(Self { times: times.into(), rate, even })
    }

    #[inline(always)]
    pub(super) fn is_even(&self) -> bool {
        self.even
    }

    #[inline(always)]
    pub(super) fn times(&self) -> &[f64] {
        &self.times
    }

    /// An order in which timelines that sample alike are equal.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        match self.times.len().cmp(&other.times.len()) {
            Ordering::Equal if self.times.len() > 1 => {
                self.times.partial_cmp(&other.times).unwrap_or(Ordering::Equal)
            }
            by_length => by_length,
        }
    }

    /// The key for `time` if the keys are evenly spaced.
    #[inline(always)]
    pub(super) fn guess(&self, time: f64) -> usize {
        self.guess_from(0, time)
    }

    #[inline(always)]
    fn guess_from(&self, key: usize, time: f64) -> usize {
        let keys_on = ((time - self.times[key]) * self.rate) as i32;
        key.saturating_add_signed(keys_on as isize).min(self.times.len() - 1)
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
    /// next. Any `key` is right on entry, but the nearer the quicker.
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
        let (times, last) = (&*self.times, self.times.len() - 1);
        if time.is_nan() {
            return (0, f64::NAN);
        }
        let time = if time < times[0] { times[0] } else { time };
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
            search(if spans(closer) { closer } else { (0, last) })
        };
        let (start, end) = (times[key], times[key + 1]);
        let scale = if (end - start).is_finite() { 1.0 } else { 0.5 };
        (key, (time * scale - start * scale) / (end * scale - start * scale))
    }
}

//! Finding the key for a time.

use super::TrackError;
use alloc::boxed::Box;
use core::cmp::Ordering;

/// How far from a hint to search before searching everywhere.
const NEARBY: usize = 8;

/// Finite times in order, at least one.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    times: Box<[f64]>,
    /// Keys per unit of time, on average.
    rate: f64,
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
        Ok(Self { times: times.into(), rate: (keys - 1) as f64 / (latest - times[0]) })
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

    /// The key for `time` if the keys are evenly spaced, as baked ones are.
    #[inline(always)]
    pub(super) fn guess(&self, time: f64) -> usize {
        (((time - self.times[0]) * self.rate) as u32 as usize).min(self.times.len() - 1)
    }

    /// The start and the end of the segment that `key` begins, unless it is the last.
    #[inline(always)]
    pub(super) fn segment(&self, key: usize) -> Option<[f64; 2]> {
        self.times.get(key..)?.first_chunk().copied()
    }

    /// Sets `key` to the last key at or before `time`, and returns how far `time` is towards the
    /// next. Any `key` is right on entry, but the nearer the quicker.
    #[inline(always)]
    pub(super) fn locate(&self, time: f64, key: &mut usize) -> f64 {
        if let Some(&next) = self.times.get(*key + 1) {
            *key += usize::from(next <= time);
        }
        match self.segment(*key) {
            Some([start, end]) if start <= time && time < end && end - start < f64::INFINITY => {
                (time - start) / (end - start)
            }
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
            |low: usize, high: usize| high <= last && times[low] <= time && time < times[high];
        let search = |low: usize, high: usize| {
            low + times[low + 1..high].partition_point(|&key| key <= time)
        };
        let (guess, previous) = (self.guess(time), hint.saturating_sub(1));
        let (low, high) = (hint.min(last).saturating_sub(NEARBY), last.min(hint + NEARBY));
        let key = if spans(guess, guess + 1) {
            guess
        } else if spans(previous, previous + 1) {
            previous
        } else if spans(low, high) {
            search(low, high)
        } else {
            search(0, last)
        };
        let (start, end) = (times[key], times[key + 1]);
        let scale = if (end - start).is_finite() { 1.0 } else { 0.5 };
        (key, (time * scale - start * scale) / (end * scale - start * scale))
    }
}

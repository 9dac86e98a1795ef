//! The library's tracks behind one Python `Track`.
//!
//! The library's times are `f64`, which counts nanoseconds exactly for only 104 days. So integer times
//! are measured from an origin, and keys that span more than that are split into pieces, each with its own.

use crate::rows::room_for;
use crate::times::{Instant, Origin};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use slerp::track::Key;
use slerp::{Interpolation, Outside, Track, TrackError};

/// How far a piece's own keys can be from its origin. One more segment as long as this is still exact.
const LONGEST_PIECE: f64 = (1_u64 << 52) as f64;

/// What happens at a time outside the keys.
#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    Raise,
    Nan,
    Follow(Outside),
}

impl Beyond {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Follow(Outside::Loop | Outside::PingPong))
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    pub interpolation: Interpolation,
    pub beyond: Beyond,
    pub max_gap: f64,
}

struct Piece<K: Key> {
    origin: Origin,
    /// Its own keys, and those on either side that shape its segments.
    track: Track<K>,
    /// The last time before the next piece's first key.
    latest: f64,
    /// The segments that are longer than `max_gap`.
    gaps: Vec<[f64; 2]>,
}

pub struct Pieces<K: Key> {
    pieces: Vec<Piece<K>>,
    beyond: Beyond,
}

/// The exception for an error in keys that were counted from `first`.
fn exception(error: TrackError, first: usize) -> PyErr {
    let (argument, index, problem) = match error {
        TrackError::TimeNotFinite { index } => ("times", index, "is not finite"),
        TrackError::TimeGoesBack { index } => ("times", index, "is earlier than the one before it"),
        TrackError::KeyNotFinite { index } => ("keys", index, "is not finite"),
        TrackError::KeyTooLarge { index } => ("keys", index, "is too large to interpolate"),
        TrackError::ZeroKey { index } => {
            ("keys", index, "has a zero quaternion, which is no rotation")
        }
        TrackError::OutOfMemory => return PyMemoryError::new_err(error.to_string()),
        _ => return PyValueError::new_err(error.to_string()),
    };
    PyValueError::new_err(format!("{argument}[{}] {problem}", first + index))
}

impl<K: Key> Piece<K> {
    /// The piece whose own keys begin at `start`, and where the next one's do.
    fn new<I: Instant>(
        times: &[I],
        keys: &[K],
        start: usize,
        options: Options,
    ) -> PyResult<(Self, usize)> {
        let origin = times[start].as_origin();
        let end = origin.filter(|_| !options.beyond.repeats()).and_then(|origin| {
            (start..times.len()).find(|&key| times[key].since(origin) > LONGEST_PIECE)
        });
        let (origin, end) = (origin.unwrap_or_default(), end.unwrap_or(times.len()));
        let used = start.saturating_sub(1)..times.len().min(end + 2);
        let mut offsets = room_for(used.len())?;
        offsets.extend(times[used.clone()].iter().map(|time| time.since(origin)));
        let mut track = Track::new(&offsets, &keys[used.clone()], options.interpolation)
            .map_err(|error| exception(error, used.start))?;
        if let Beyond::Follow(outside) = options.beyond {
            track = track.with_outside(outside);
        }
        let latest = times.get(end).map_or(f64::INFINITY, |next| next.since(origin).next_down());
        let gaps = gaps_between(&offsets, options.max_gap)?;
        Ok((Self { origin, track, latest, gaps }, end))
    }

    /// Sets `out` to `missing` at each of `offsets` that is strictly inside a gap.
    fn blank_gaps<T: Copy>(&self, offsets: &[f64], out: &mut [T], missing: T) {
        // Sorted times stay between the same two gaps for long.
        let mut clear = f64::INFINITY..=f64::NEG_INFINITY;
        for (&time, out) in offsets.iter().zip(out) {
            if clear.contains(&time) {
                continue;
            }
            let (passed, ahead) =
                self.gaps.split_at(self.gaps.partition_point(|gap| gap[1] <= time));
            clear = passed.last().map_or(f64::NEG_INFINITY, |gap| gap[1])
                ..=ahead.first().map_or(f64::INFINITY, |gap| gap[0]);
            if time > *clear.end() {
                *out = missing;
            }
        }
    }
}

fn gaps_between(times: &[f64], max_gap: f64) -> PyResult<Vec<[f64; 2]>> {
    if max_gap == f64::INFINITY {
        return Ok(Vec::new());
    }
    let segments = times.array_windows().copied();
    let long = segments.filter(|[start, end]| end - start > max_gap);
    let mut gaps = room_for(long.clone().count())?;
    gaps.extend(long);
    Ok(gaps)
}

impl<K: Key> Pieces<K> {
    /// Takes one or more `keys`, and as many `times`.
    pub fn new<I: Instant>(times: &[I], keys: &[K], options: Options) -> PyResult<Self> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        while start < times.len() {
            let (piece, end) = Piece::new(times, keys, start, options)?;
            pieces.push(piece);
            start = end;
        }
        Ok(Self { pieces, beyond: options.beyond })
    }

    /// Has `sample` fill `out`, and sets it to `missing` where there is no value. The error is the index of
    /// a time that must raise one. `offsets` is room to work in.
    pub fn fill<I: Instant, T: Copy>(
        &self,
        times: &[I],
        offsets: &mut Vec<f64>,
        out: &mut [T],
        missing: T,
        sample: impl Fn(&Track<K>, &[f64], &mut [T]),
    ) -> Result<(), usize> {
        let piece_of =
            |time: &I| self.pieces[1..].partition_point(|piece| time.since(piece.origin) >= 0.0);
        let mut done = 0;
        while done < times.len() {
            let (rest, number) = (&times[done..], piece_of(&times[done]));
            let count = match self.pieces.len() {
                1 => rest.len(),
                _ => rest.iter().take_while(|time| piece_of(time) == number).count(),
            };
            let (piece, out) = (&self.pieces[number], &mut out[done..done + count]);
            let (origin, latest) = (piece.origin, piece.latest);
            offsets.clear();
            // At the end of a long segment, rounding could reach the next piece's key too early.
            let offset = |time: f64| if time > latest { latest } else { time };
            offsets.extend(rest[..count].iter().map(|time| offset(time.since(origin))));
            sample(&piece.track, offsets, out);
            self.blank_outside(piece, offsets, out, missing).map_err(|index| done + index)?;
            if !piece.gaps.is_empty() {
                piece.blank_gaps(offsets, out, missing);
            }
            done += count;
        }
        Ok(())
    }

    fn blank_outside<T: Copy>(
        &self,
        piece: &Piece<K>,
        offsets: &[f64],
        out: &mut [T],
        missing: T,
    ) -> Result<(), usize> {
        let keys = piece.track.times();
        let (start, end) = (keys[0], keys[keys.len() - 1]);
        let is_inside = |time: f64| (start <= time) & (time <= end);
        // A fold has no early exit, so it runs in SIMD.
        if matches!(self.beyond, Beyond::Follow(_))
            || offsets.iter().fold(true, |all, &time| all & is_inside(time))
        {
            return Ok(());
        }
        for index in (0..offsets.len()).filter(|&index| !is_inside(offsets[index])) {
            if self.beyond == Beyond::Raise {
                return Err(index);
            }
            out[index] = missing;
        }
        Ok(())
    }
}

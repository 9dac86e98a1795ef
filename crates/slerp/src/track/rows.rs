//! Storing prepared keys.
//!
//! Each key has a row of fields, which describe the segment that it begins. Tracks that share a
//! timeline share rows, with each field's values side by side, so a field loads straight into lanes.

use super::build::checked;
use super::curve::{Curve, DOT, Part};
use super::key::Parts;
use super::{Key, Track, TrackError};
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use slerp_core::{MAX_LANES, PADDING, Real};

#[derive(Clone, Debug)]
pub(super) struct Rows<T, P> {
    pub(super) curve: Curve,
    /// How many tracks share the rows.
    pub(super) width: usize,
    /// Padded so that any field can be loaded as a whole register.
    values: Vec<T>,
    part: PhantomData<P>,
}

impl<T: Real, P: Part> Rows<T, P> {
    /// A single track with no rows.
    pub(super) fn empty(curve: Curve) -> Self {
        Self { curve, width: 1, values: Vec::new(), part: PhantomData }
    }

    /// A single track's rows, with no keys in them yet.
    pub(super) fn blank(curve: Curve, keys: usize) -> Result<Self, TrackError> {
        let mut rows = Self::empty(curve);
        rows.reserve(keys)?;
        rows.values.resize(Self::values_for(curve, keys), T::of(PADDING));
        Ok(rows)
    }

    /// Gets the memory for `room` rows in all, and changes nothing else.
    pub(super) fn reserve(&mut self, room: usize) -> Result<(), TrackError> {
        let more = Self::values_for(self.curve, room).saturating_sub(self.values.len());
        Ok(self.values.try_reserve_exact(more)?)
    }

    #[inline(always)]
    fn values_for(curve: Curve, keys: usize) -> usize {
        if P::SIZE == 0 {
            0
        } else {
            keys.saturating_mul(curve.fields::<P>()).saturating_add(MAX_LANES)
        }
    }

    #[inline(always)]
    pub(super) fn fields(&self) -> usize {
        self.curve.fields::<P>()
    }

    /// The rows of single tracks with one curve and `keys` keys each, side by side.
    pub(super) fn merge(mut tracks: Vec<Self>, keys: usize) -> Self {
        if tracks.len() == 1 {
            return tracks.remove(0);
        }
        let (curve, width) = (tracks[0].curve, tracks.len());
        // Built backwards in stages, so that the tracks can give their memory back as this grows.
        let mut values = vec![T::of(PADDING); MAX_LANES];
        let mut left = keys * curve.fields::<P>();
        let stage = left.div_ceil(8);
        while left > 0 {
            let taken = left.saturating_sub(stage)..left;
            values.reserve_exact(taken.len() * width);
            left = taken.start;
            for field in taken.rev() {
                values.extend(tracks.iter().rev().map(|track| track.values[field]));
            }
            for track in &mut tracks {
                track.values.truncate(left);
                track.values.shrink_to_fit();
            }
        }
        values.reverse();
        Self { curve, width, values, part: PhantomData }
    }

    /// The values from `key`'s row on.
    #[inline(always)]
    pub(super) fn starting_at(&self, key: usize) -> &[T] {
        &self.values[key * self.fields() * self.width..]
    }

    /// Four fields of a single track, or zeros for a part that it lacks.
    #[inline(always)]
    pub(super) fn quat(&self, key: usize, field: usize) -> [T; 4] {
        self.quat_at_offset(key * self.fields() + field)
    }

    #[inline(always)]
    pub(super) fn quat_at_offset(&self, start: usize) -> [T; 4] {
        if const { P::SIZE == 0 } {
            return [T::of(0.0); 4];
        }
        self.values[start..start + 4].as_chunks().0[0]
    }

    #[inline(always)]
    pub(super) fn dot(&self, key: usize) -> T {
        self.value(key * self.fields() + DOT)
    }

    #[inline(always)]
    pub(super) fn value(&self, offset: usize) -> T {
        self.values[offset]
    }

    /// Sets a single track's key, or what shapes its segment, from the first of `values`.
    #[inline(always)]
    pub(super) fn set(&mut self, key: usize, field: usize, values: [T; 4]) {
        if const { P::SIZE > 0 } {
            let start = key * self.fields() + field;
            self.values[start..start + P::SIZE].copy_from_slice(&values[..P::SIZE]);
        }
    }

    #[inline(always)]
    pub(super) fn set_dot(&mut self, key: usize, dot: T) {
        let start = key * self.fields();
        self.values[start + DOT] = dot;
    }

    /// Drops a single track's first `forgotten` rows, and makes exactly `room` rows in all.
    pub(super) fn refit(&mut self, forgotten: usize, room: usize) {
        let wanted = Self::values_for(self.curve, room);
        self.values.drain(..forgotten * self.fields());
        self.values.resize(wanted, T::of(PADDING));
        self.values.shrink_to_fit();
    }
}

/// The one row of a track that only holds `key`, without the cost of building that.
pub fn row_of<K: Key>(key: K) -> Result<Vec<K::Real>, TrackError> {
    let Parts { rotation, numbers } = checked(key, 0)?;
    Ok(if K::Rotation::ROTATES { rotation.into() } else { numbers[..K::Numbers::SIZE].into() })
}

/// The rows of a new track, of its rotations if it has any, without their padding.
pub fn rows_of<K: Key>(track: Track<K>) -> Vec<K::Real> {
    let mut rows = if K::Rotation::ROTATES { track.rotations.values } else { track.numbers.values };
    rows.truncate(rows.len() - MAX_LANES);
    rows
}

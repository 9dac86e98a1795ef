//! Storing prepared keys.
//!
//! Each key has a row of fields, which describe the segment that it begins. Tracks that share a
//! timeline share rows, with each field's values side by side, so a field loads straight into lanes.

use super::curve::Curve;
use alloc::vec;
use alloc::vec::Vec;
use slerp_core::{MAX_LANES, PADDING, Real};

#[derive(Clone, Debug)]
pub(super) struct Rows<T> {
    pub(super) curve: Curve,
    /// How many tracks share the rows.
    pub(super) width: usize,
    /// Padded so that any field can be loaded as a whole register.
    values: Vec<T>,
}

impl<T: Real> Rows<T> {
    /// A single track's rows, with no keys in them yet.
    pub(super) fn blank(curve: Curve, keys: usize) -> Self {
        Self { curve, width: 1, values: vec![T::of(PADDING); keys * curve.fields() + MAX_LANES] }
    }

    /// The rows of single tracks with one curve and `keys` keys each, side by side.
    pub(super) fn merge(mut tracks: Vec<Self>, keys: usize) -> Self {
        if tracks.len() == 1 {
            return tracks.remove(0);
        }
        let (curve, width) = (tracks[0].curve, tracks.len());
        // Built backwards in stages, so that the tracks can give their memory back as this grows.
        let mut values = vec![T::of(PADDING); MAX_LANES];
        let mut left = keys * curve.fields();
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
        Self { curve, width, values }
    }

    /// The values from `key`'s row on.
    #[inline(always)]
    pub(super) fn starting_at(&self, key: usize) -> &[T] {
        &self.values[key * self.curve.fields() * self.width..]
    }

    /// Four fields of a single track.
    #[inline(always)]
    pub(super) fn quat(&self, key: usize, field: usize) -> [T; 4] {
        self.quat_at_offset(key * self.curve.fields() + field)
    }

    #[inline(always)]
    pub(super) fn quat_at_offset(&self, start: usize) -> [T; 4] {
        self.values[start..start + 4].as_chunks().0[0]
    }

    /// Sets fields of a single track.
    pub(super) fn set(&mut self, key: usize, field: usize, values: &[T]) {
        self.values[key * self.curve.fields() + field..][..values.len()].copy_from_slice(values);
    }
}

//! Checking keys, and preparing a single track's rows from them.

use super::curve::{Curve, KEY, Part};
use super::key::Parts;
use super::rows::Rows;
use super::timeline::Timeline;
use super::{Key, Track, TrackError};
use crate::arrays::{convert, is_finite, is_unit_but_for_rounding, normalized};
use crate::native::OneQuat;
use crate::registers::lanes;
use crate::spline::{aligned, bend, control, gap};
use slerp_core::lengths::{Ends, Lengths};
use slerp_core::{Lanes, Quats, Real};

/// The largest scaled tangent of a rotation, with which a spline can still be squared in `f32`.
const LARGEST_TANGENT: f64 = 1e15;
/// How far a loop's ends may be apart: in radians, and as a share of how far its numbers range.
const WIDEST_SEAM: f64 = 1e-5;

/// The largest number with which a curve cannot overflow, nor its tangent's square in `f64`.
#[inline(always)]
fn largest_number<T: Real>() -> f64 {
    if T::IS_DOUBLE { 1e150 } else { 1e36 }
}

#[inline(always)]
fn numbers_fit<K: Key>(key: Parts<K::Real>) -> bool {
    let largest = K::Real::of(largest_number::<K::Real>());
    key.numbers[..K::Numbers::SIZE].iter().all(|value| value.magnitude() <= largest)
}

/// Whether `key` can be stored as it came.
#[inline(always)]
pub(super) fn is_plain<K: Key>(key: Parts<K::Real>) -> bool {
    numbers_fit::<K>(key) && (!K::Rotation::ROTATES || is_unit_but_for_rounding(key.rotation))
}

/// Key number `index` as it is stored.
#[inline]
pub(super) fn checked<K: Key>(key: K, index: usize) -> Result<Parts<K::Real>, TrackError> {
    let key = key.into_parts();
    if is_plain::<K>(key) {
        return Ok(key);
    }
    if !(is_finite(key.rotation) && is_finite(key.numbers)) {
        return Err(TrackError::KeyNotFinite { index });
    }
    if !numbers_fit::<K>(key) {
        return Err(TrackError::KeyTooLarge { index });
    }
    if key.rotation == [Real::of(0.0); 4] {
        return Err(TrackError::ZeroKey { index });
    }
    Ok(Parts { rotation: convert(normalized(key.rotation).0), ..key })
}

fn wide<T: Real>(values: [T; 4]) -> OneQuat<f64> {
    Quats::splat(convert(values))
}

/// Whether the last of `keys` repeats the first, but for rounding.
fn closes<K: Key>(keys: &[K]) -> bool {
    let length = |values: OneQuat<f64>| values.dot(values).sqrt().first();
    let [first, last] = [keys[0], keys[keys.len() - 1]].map(K::into_parts);
    let offset = |key: &K| wide(key.into_parts().numbers).minus(wide(first.numbers));
    let range = keys.iter().map(|key| length(offset(key))).fold(0.0, f64::max);
    let is_rounding = |(gap, start): (f64, f64)| {
        gap.abs() <= WIDEST_SEAM * range + 4.0 * K::Real::EPSILON * start.abs()
    };
    let [start, end] = [first, last].map(|key| normalized(key.rotation).0);
    let seam = wide(aligned(end, start)).minus(wide(start));
    offset(&keys[keys.len() - 1]).first().into_iter().zip(convert(first.numbers)).all(is_rounding)
        && (!K::Rotation::ROTATES || 2.0 * length(seam) <= WIDEST_SEAM)
}

impl<K: Key> Track<K> {
    /// A track with its keys in place, and no segments shaped.
    fn unshaped(times: &[f64], keys: &[K], curve: Curve) -> Result<Self, TrackError> {
        let mut track = Self {
            timeline: Timeline::new(times, keys.len())?,
            rotations: Rows::blank(curve, keys.len())?,
            numbers: Rows::blank(curve, keys.len())?,
            latest: [2, 1].map(|back| keys[keys.len().saturating_sub(back)].into_parts()),
            closed: false,
        };
        for (index, &key) in keys.iter().enumerate() {
            track.set_key(index, checked(key, index)?);
        }
        Ok(track)
    }

    #[inline(always)]
    pub(super) fn set_key(&mut self, index: usize, key: Parts<K::Real>) {
        self.rotations.set(index, KEY, key.rotation);
        self.numbers.set(index, KEY, key.numbers);
    }

    /// Prepares the arc from key number `index` to the next. Like all shaping, it takes the keys as they
    /// came, because rounding them to unit length could send a half turn the other way.
    #[inline(always)]
    pub(super) fn join(&mut self, index: usize, from: Parts<K::Real>, to: Parts<K::Real>) {
        if K::Rotation::ROTATES && self.rotations.curve != Curve::Step {
            let (from, to) = (OneQuat::<K::Real>::splat(from.rotation), Quats::splat(to.rotation));
            let dot = if Quats::all_unit(from, to) { from.dot(to) } else { careful_dot(from, to) };
            self.rotations.set_dot(index, dot.first());
        }
    }

    /// Shapes a smooth curve on both sides of key number `index`, which is the middle one of `keys`.
    /// A neighbour with no gap to it is ignored.
    pub(super) fn smooth(&mut self, index: usize, keys: [Parts<K::Real>; 3], gaps: [f64; 2]) {
        let last = self.timeline.last();
        self.rotations.smooth(index, last, keys.map(|key| key.rotation), gaps);
        self.numbers.smooth(index, last, keys.map(|key| key.numbers), gaps);
    }

    pub(super) fn through(
        times: &[f64],
        keys: &[K],
        curve: Curve,
        closed: bool,
    ) -> Result<Self, TrackError> {
        let mut track = Self { closed, ..Self::unshaped(times, keys, curve)? };
        if closed && !closes(keys) {
            return Err(TrackError::NotClosed);
        }
        let (last, key) = (keys.len() - 1, |index: usize| keys[index].into_parts());
        for index in 0..last {
            track.join(index, key(index), key(index + 1));
        }
        if curve == Curve::Smooth && last > 0 {
            for index in 0..=last {
                // Each neighbour, and the key at the other end of its segment.
                let before = if closed && index == 0 { last } else { index };
                let after = if closed && index == last { 0 } else { index };
                let [before, after] =
                    [[before.saturating_sub(1), before], [after, last.min(after + 1)]];
                let gaps = [before, after].map(|[start, end]| gap(times[start], times[end]));
                track.smooth(index, [before[0], index, after[1]].map(key), gaps);
            }
        }
        Ok(track)
    }

    pub(super) fn with_tangents(
        times: &[f64],
        [in_tangents, out_tangents]: [&[K::Tangent]; 2],
        keys: &[K],
    ) -> Result<Self, TrackError> {
        let mut track = Self::unshaped(times, keys, Curve::Cubic)?;
        if in_tangents.len() != keys.len() || out_tangents.len() != keys.len() {
            let (in_tangents, out_tangents) = (in_tangents.len(), out_tangents.len());
            return Err(TrackError::UnequalTangents {
                in_tangents,
                keys: keys.len(),
                out_tangents,
            });
        }
        for (index, key) in keys.iter().map(|key| key.into_parts()).enumerate() {
            let tangents = [in_tangents[index], out_tangents[index]].map(K::tangent_parts);
            let is_unit = is_unit_but_for_rounding(key.rotation);
            let length = if is_unit { 1.0 } else { normalized(key.rotation).1 };
            track.rotations.bend(times, index, tangents.map(|tangent| tangent.rotation), length)?;
            track.numbers.bend(times, index, tangents.map(|tangent| tangent.numbers), 1.0)?;
        }
        Ok(track)
    }
}

/// `rotation` as it came, unless its length is so extreme that only a track accepts it.
fn tame<T: Real>(rotation: [T; 4]) -> [T; 4] {
    let is_ordinary = wide(rotation).squared().sqrt().first().is_between(T::TINY, 1.0 / T::TINY);
    if is_ordinary { rotation } else { convert(normalized(rotation).0) }
}

/// The cosine between keys of any length. A log's keys, rounded to a few decimals, all come here.
#[inline(never)]
fn careful_dot<Q: Quats>(from: Q, to: Q) -> Q::Lanes {
    let lengths = Lengths::of(from, to);
    if lengths.all_in_range {
        return lengths.ends(from, to).dot;
    }
    Ends::careful(Q::splat(tame(from.first())), Q::splat(tame(to.first()))).dot
}

impl<T: Real, P: Part> Rows<T, P> {
    fn smooth(&mut self, index: usize, last: usize, keys: [[T; 4]; 3], gaps: [f64; 2]) {
        if P::SIZE == 0 {
            return;
        }
        let [before, key, after] = if P::ROTATES { keys.map(tame) } else { keys };
        let [leave, arrive] = self.curve.shapes::<P>();
        let shape = if P::ROTATES { control } else { bend };
        if index > 0 {
            let key = if P::ROTATES { aligned(key, before) } else { key };
            self.set(index - 1, arrive, shape(key, (before, gaps[0]), (after, gaps[1])));
        }
        if index < last {
            self.set(index, leave, shape(key, (after, gaps[1]), (before, gaps[0])));
        }
    }

    /// Bends the segments on both sides of a key that had `length`, to give it these `tangents`.
    fn bend(
        &mut self,
        times: &[f64],
        index: usize,
        tangents: [[T; 4]; 2],
        length: f64,
    ) -> Result<(), TrackError> {
        if P::SIZE == 0 {
            return Ok(());
        }
        if !tangents.into_iter().all(is_finite) {
            return Err(TrackError::TangentNotFinite { index });
        }
        let largest = if P::ROTATES { LARGEST_TANGENT } else { largest_number::<T>() };
        let [leave, arrive] = self.curve.shapes::<P>();
        let neighbours = [index.checked_sub(1), Some(index + 1).filter(|&next| next < times.len())];
        for ((neighbour, tangent), field) in
            neighbours.into_iter().zip(tangents).zip([arrive, leave])
        {
            let Some(neighbour) = neighbour else { continue };
            let tangent = wide(tangent).scale(lanes(gap(times[index], times[neighbour])));
            let tangent = tangent.scale(lanes(4.0)).divide(lanes(length));
            if !tangent.first().iter().all(|value| value.abs() <= largest) {
                return Err(TrackError::TangentTooLarge { index });
            }
            let way = wide(self.quat(neighbour, KEY)).minus(wide(self.quat(index, KEY)));
            self.set(index.min(neighbour), field, convert(tangent.minus(way).first()));
        }
        Ok(())
    }
}

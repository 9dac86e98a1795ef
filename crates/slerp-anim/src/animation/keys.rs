//! One channel's keys, checked and prepared as a `Track` does it, but packed tightly.

use crate::layout::without_noise;
use crate::{Channel, ChannelError, Interpolation, Property};
use alloc::sync::Arc;
use alloc::vec::Vec;
use slerp::internal::{Curve, KEY, Rotations, check_times, row_of, rows_of};
use slerp::track::Key;
use slerp::{Track, TrackError};

/// A track's times, its rows, and one number of padding, which lets a row of three load as four. Several morph weights have each field's values side by side.
#[derive(Clone)]
pub(super) struct Keys {
    values: Arc<[f32]>,
    count: usize,
}

impl Keys {
    /// The keys of `channel`, which have `width` numbers each. A channel that holds still keeps only one.
    pub(super) fn new(channel: &Channel, width: usize) -> Result<(Self, Curve), ChannelError> {
        let Channel { property, mut interpolation, ref times, ref values, .. } = *channel;
        let is_spline = interpolation == Interpolation::CubicSpline;
        let each = if is_spline { 3 * width } else { width };
        if times.len().checked_mul(each) != Some(values.len()) {
            return Err(ChannelError::UnequalCounts {
                times: times.len(),
                each,
                values: values.len(),
            });
        }
        check_times(times).map_err(ChannelError::Keys)?;

        let (mut times, mut values) = (&times[..], &values[..]);
        let first = &values[if is_spline { width } else { 0 }..][..width];
        let is_still = |(index, part): (usize, &[f32])| {
            if is_spline && index % 3 != 1 {
                part.iter().all(|&slope| slope == 0.0)
            } else {
                part == first
            }
        };
        // One key of a spline still has its tangents checked.
        let is_single = times.len() == 1 && values.iter().all(|value| value.is_finite());
        if is_single || values.chunks(width).enumerate().all(is_still) {
            (times, values, interpolation) = (&[0.0], first, Interpolation::Step);
        }
        let rows = match property {
            Property::Rotation => rows::<[f32; 4]>(times, values.as_chunks().0, interpolation),
            Property::Translation | Property::Scale => {
                rows::<[f32; 3]>(times, values.as_chunks().0, interpolation)
            }
            Property::MorphWeights | Property::MorphWeight(_) => {
                morph_rows(times, values, width, interpolation)
            }
        };
        let curve = match interpolation {
            Interpolation::Step => Curve::Step,
            Interpolation::Linear => Curve::Linear,
            Interpolation::CubicSpline => Curve::Cubic,
        };
        let mut rows = rows.map_err(ChannelError::Keys)?;
        if property == Property::Rotation {
            for row in rows.chunks_mut(curve.fields::<Rotations>()) {
                row[KEY..KEY + 4]
                    .iter_mut()
                    .for_each(|component| *component = without_noise(*component));
            }
        }
        let values = times.iter().chain(&rows).chain(&[0.0]).copied().collect();
        Ok((Self { values, count: times.len() }, curve))
    }

    #[inline(always)]
    pub(super) fn times(&self) -> &[f32] {
        &self.values[..self.count]
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[f32] {
        &self.values[self.count..self.values.len() - 1]
    }

    /// All of its numbers, and how many of them are times.
    #[inline(always)]
    pub(super) fn packed(&self) -> (&[f32], usize) {
        (&self.values, self.count)
    }

    /// The key for `time`, and how far it is towards the next.
    #[inline(always)]
    pub(super) fn find(&self, time: f64, curve: Curve) -> (usize, f32) {
        let (times, reached) = (self.times(), latest_reached(time, curve));
        let next = times.partition_point(|&key| key <= reached);
        let (key, next) = (next.saturating_sub(1), next.min(times.len() - 1));
        let [start, end] = [f64::from(times[key]), f64::from(times[next])];
        (
            key,
            if key == next && !time.is_nan() {
                0.0
            } else {
                ((time - start) / (end - start)) as f32
            },
        )
    }
}

/// The latest `f32` time that `time` has reached. For steps, see [`reached_at`].
#[inline(always)]
pub(super) fn latest_reached(time: f64, curve: Curve) -> f32 {
    let nearest = time as f32;
    let is_early = curve != Curve::Step && f64::from(nearest) > time;
    (if is_early { nearest.next_down() } else { nearest }).clamp(f32::MIN, f32::MAX)
}

/// The earliest time that counts as a key's own. A step at 0.1 s is stored as a little more, and would be a
/// whole key late unless every time that rounds to it counted.
pub(super) fn reached_at(time: f32, curve: Curve) -> f64 {
    let halfway = f64::from(time).midpoint(time.next_down().max(f32::MIN).into());
    match curve {
        Curve::Step if halfway as f32 == time => halfway,
        Curve::Step => halfway.next_up(),
        _ => time.into(),
    }
}

fn rows<K: Key<Real = f32, Tangent = K>>(
    times: &[f32],
    values: &[K],
    interpolation: Interpolation,
) -> Result<Vec<f32>, TrackError> {
    if let [key] = *values {
        return row_of(key);
    }
    let times = &Vec::from_iter(times.iter().map(|&time| f64::from(time)));
    let every_third = |first: usize| values[first..].iter().step_by(3).copied().collect::<Vec<_>>();
    let track = match interpolation {
        Interpolation::Step => Track::new(times, values, slerp::Interpolation::Step),
        Interpolation::Linear => Track::new(times, values, slerp::Interpolation::Linear),
        Interpolation::CubicSpline => {
            Track::cubic_spline(times, &every_third(0), &every_third(1), &every_third(2))
        }
    };
    Ok(rows_of(track?))
}

fn morph_rows(
    times: &[f32],
    values: &[f32],
    width: usize,
    interpolation: Interpolation,
) -> Result<Vec<f32>, TrackError> {
    let mut all = values.to_vec();
    for target in 0..width {
        let weights: Vec<_> = values[target..].iter().step_by(width).copied().collect();
        let rows = rows(times, &weights, interpolation)?;
        all[target..].iter_mut().step_by(width).zip(rows).for_each(|(place, value)| *place = value);
    }
    Ok(all)
}

//! Checking keys, and preparing a single track's rows from them.

use super::curve::{ARRIVE, Curve, DOT, KEY, LEAVE};
use super::rows::Rows;
use super::{Interpolation, TrackError};
use crate::arrays::{convert, is_finite, is_unit_but_for_rounding, over_largest};
use crate::native::OneQuat;
use crate::registers::lanes;
use crate::squad_controls;
use slerp_core::{Lanes, Quats, Real};

/// The largest scaled tangent, with which a spline can still be squared in `f32`.
const LARGEST_TANGENT: f64 = 1e15;

/// Key number `index` at unit length, and the length that it had.
fn unit_key<T: Real>(key: [T; 4], index: usize) -> Result<([T; 4], f64), TrackError> {
    if is_unit_but_for_rounding(key) {
        return Ok((key, 1.0));
    }
    if !is_finite(key) {
        return Err(TrackError::KeyNotFinite { index });
    }
    let (largest, scaled) = over_largest(convert(key));
    if largest == 0.0 {
        return Err(TrackError::ZeroKey { index });
    }
    let length = scaled.dot(scaled).sqrt();
    Ok((convert(scaled.divide(length).first()), length.first() * largest))
}

pub(super) fn through_keys<T: Real>(
    times: &[f64],
    keys: &[[T; 4]],
    interpolation: Interpolation,
) -> Result<Rows<T>, TrackError> {
    let last = keys.len() - 1;
    let curve = match interpolation {
        Interpolation::Linear if last > 0 => Curve::Linear,
        Interpolation::Squad if last > 0 => Curve::Squad,
        _ => Curve::Step,
    };
    let mut rows = Rows::blank(curve, keys.len());
    for (index, &key) in keys.iter().enumerate() {
        rows.set(index, KEY, &unit_key(key, index)?.0);
    }
    for index in 0..last {
        if curve == Curve::Linear {
            let dot = OneQuat::<T>::splat(rows.quat(index, KEY))
                .dot(Quats::splat(rows.quat(index + 1, KEY)));
            rows.set(index, DOT, &[dot.first()]);
        } else if curve == Curve::Squad {
            let around = [index.saturating_sub(1), index, index + 1, last.min(index + 2)];
            let [_, leave, arrive, _] =
                squad_controls(around.map(|key| rows.quat(key, KEY)), around.map(|key| times[key]));
            rows.set(index, LEAVE, &leave);
            rows.set(index, ARRIVE, &arrive);
        }
    }
    Ok(rows)
}

pub(super) fn with_tangents<T: Real>(
    times: &[f64],
    in_tangents: &[[T; 4]],
    keys: &[[T; 4]],
    out_tangents: &[[T; 4]],
) -> Result<Rows<T>, TrackError> {
    if in_tangents.len() != keys.len() || out_tangents.len() != keys.len() {
        let (in_tangents, out_tangents) = (in_tangents.len(), out_tangents.len());
        return Err(TrackError::UnequalTangents { in_tangents, keys: keys.len(), out_tangents });
    }
    let mut rows = Rows::blank(if keys.len() > 1 { Curve::Cubic } else { Curve::Step }, keys.len());
    for (index, &key) in keys.iter().enumerate() {
        let (key, length) = unit_key(key, index)?;
        rows.set(index, KEY, &key);
        if !(is_finite(in_tangents[index]) && is_finite(out_tangents[index])) {
            return Err(TrackError::TangentNotFinite { index });
        }
        let scaled = |tangent: [T; 4], segment: usize| {
            let half_duration = times[segment + 1] * 0.5 - times[segment] * 0.5;
            let tangent = OneQuat::<f64>::splat(convert(tangent)).scale(lanes(half_duration));
            let tangent = tangent.plus(tangent).divide(lanes(length)).first();
            let fits = tangent.iter().all(|value| value.abs() <= LARGEST_TANGENT);
            fits.then(|| convert::<f64, T>(tangent)).ok_or(TrackError::TangentTooLarge { index })
        };
        if index > 0 {
            rows.set(index - 1, ARRIVE, &scaled(in_tangents[index], index - 1)?);
        }
        if index + 1 < keys.len() {
            rows.set(index, LEAVE, &scaled(out_tangents[index], index)?);
        }
    }
    Ok(rows)
}

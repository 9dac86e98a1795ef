//! Precision and range of four plain numbers.

use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::{Lanes, Quats, Real};

/// `values` in another precision.
#[inline(always)]
pub(crate) fn convert<T: Real, U: Real>([x, y, z, w]: [T; 4]) -> [U; 4] {
    [U::of(x.into()), U::of(y.into()), U::of(z.into()), U::of(w.into())]
}

#[inline(always)]
pub(crate) fn is_finite<T: Real>(values: [T; 4]) -> bool {
    values.iter().all(|&value| value.into().is_finite())
}

/// `values`, finite and not all zero, as their largest magnitude and the values over it.
///
/// That makes any of them safe to square, and exactly parallel inputs come out identical.
#[inline(always)]
pub(crate) fn over_largest(values: [f64; 4]) -> (f64, OneQuat<f64>) {
    let [x, y, z, w] = values;
    let larger = |a: f64, b: f64| if a < b { b } else { a };
    let largest = larger(larger(x.abs(), y.abs()), larger(z.abs(), w.abs()));
    (largest, OneQuat::<f64>::splat(values).divide(lanes(largest)))
}

/// Whether `values` is as near to unit length as rounding it to `T` allows.
#[inline(always)]
pub(crate) fn is_unit_but_for_rounding<T: Real>(values: [T; 4]) -> bool {
    let wide = OneQuat::<f64>::splat(convert(values));
    (wide.dot(wide).first() - 1.0).abs() <= 4.0 * T::EPSILON
}

/// `values` at unit length in `f64`, and the length that they had. Zero gives NaN.
#[inline]
pub(crate) fn normalized<T: Real>(values: [T; 4]) -> ([f64; 4], f64) {
    let (largest, scaled) = over_largest(convert(values));
    let length = scaled.dot(scaled).sqrt();
    (scaled.divide(length).first(), length.first() * largest)
}

/// `values` at unit length, which is as they came if they were unit but for rounding.
#[inline(always)]
pub fn unit<T: Real>(values: [T; 4]) -> [T; 4] {
    if is_unit_but_for_rounding(values) { values } else { convert(normalized(values).0) }
}

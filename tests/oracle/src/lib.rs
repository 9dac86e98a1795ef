//! What the library is measured against. No answer here shares code or a method with it.

pub mod allocations;
pub mod cases;
#[cfg(feature = "characters")]
pub mod character;
#[cfg(feature = "characters")]
pub mod creatures;
mod eigen;
pub mod exact;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "characters")]
pub mod glb;
pub mod metrics;
pub mod random;

/// An `f64` quaternion, `[x, y, z, w]`.
pub type Quat = [f64; 4];

/// `values` as `f64`.
pub fn widen<T: Into<f64>, const N: usize>(values: [T; N]) -> [f64; N] {
    values.map(Into::into)
}

/// `values` rounded to `f32`.
pub fn narrow<const N: usize>(values: [f64; N]) -> [f32; N] {
    values.map(|value| value as f32)
}

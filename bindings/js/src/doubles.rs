//! The single calls that are too intricate to write twice, in `f64`.

use core::slice::from_raw_parts;

type Quat = [f64; 4];

/// Replaces the first of two quaternions.
#[unsafe(no_mangle)]
extern "C" fn rotate_towards([from, to]: &mut [Quat; 2], max_radians: f64) {
    *from = slerp::rotate_towards(*from, *to, max_radians);
}

/// Replaces four keys, which their times follow, with the arguments of `squad`.
#[unsafe(no_mangle)]
extern "C" fn squad_controls([keys @ .., times]: &mut [Quat; 5]) {
    *keys = slerp::squad_controls(*keys, *times);
}

/// Writes the blend, and says whether any weight was positive.
///
/// # Safety
///
/// `rotations` and `weights` must be valid for `count` elements.
#[unsafe(no_mangle)]
unsafe extern "C" fn blend(
    out: &mut Quat,
    rotations: *const Quat,
    weights: *const f64,
    count: usize,
) -> bool {
    // SAFETY: the caller's promise.
    let (rotations, weights) =
        unsafe { (from_raw_parts(rotations, count), from_raw_parts(weights, count)) };
    slerp::blend(rotations, weights).map(|blend| *out = blend).is_some()
}

//! Moving lanes to and from memory, and between registers.

use crate::{Lanes, Real};

/// The lanes in the widest register.
pub const MAX_LANES: usize = 16;

/// What fills the lanes past the end of a slice. Four of them make a unit quaternion and one makes
/// an ordinary `t`, so padding never sends a block down a slow path.
pub const PADDING: f64 = 0.5;

/// Lanes that fill a register and move to and from memory.
pub trait Wide: Lanes {
    /// How many lanes there are.
    const LANES: usize;

    /// The first `LANES` values; a shorter slice is filled up with [`PADDING`].
    fn load(values: &[Self::Real]) -> Self;
    /// Writes as many lanes as `values` has room for.
    fn store(self, values: &mut [Self::Real]);
    /// The even lanes of `self` then `other`, and their odd lanes.
    fn unzip(self, other: Self) -> [Self; 2];
    /// Undoes [`Wide::unzip`].
    fn zip(self, other: Self) -> [Self; 2];

    /// Puts per-quaternion values into the order in which two rounds of `unzip` leave quaternions.
    /// Only registers that unzip within 128-bit groups change the order.
    #[inline(always)]
    fn into_lane_order(self) -> Self {
        self
    }

    /// Replaces each of the first `LANES` values with the lane that `sources` names for it, unless that
    /// is negative. Both slices must be that long.
    #[inline(always)]
    fn overlay(self, sources: &[i8], values: &mut [Self::Real]) {
        let mut lanes = [Real::of(0.0); MAX_LANES];
        self.store(&mut lanes);
        for (value, &source) in values[..Self::LANES].iter_mut().zip(&sources[..Self::LANES]) {
            if source >= 0 {
                *value = lanes[source as usize % Self::LANES];
            }
        }
    }

    /// Each group of four lanes of the first register, followed by that group of each of the others.
    /// The default suits registers of up to four lanes, and only `f32` needs it.
    #[inline(always)]
    fn interleave_quads(registers: [Self; 4]) -> [Self; 4] {
        assert!(Self::LANES <= 4, "a wide register needs its own");
        registers
    }
}

/// A 128-bit register whose lanes are worked on in neighbouring pairs.
pub trait Pairs: Wide {
    /// Each pair's lanes exchanged.
    fn swap(self) -> Self;
    /// Each pair's first lane, twice.
    fn even(self) -> Self;
    /// Each pair's second lane, twice.
    fn odd(self) -> Self;
}

/// [`Wide::load`] for registers without masked loads.
#[inline(always)]
pub fn padded<T: Real, const N: usize>(values: &[T]) -> [T; N] {
    if let Some(full) = values.first_chunk() {
        return *full;
    }
    const { assert!(N <= 4) };
    // Spelt out, because a copy would call `memcpy` and `opt-level = "s"` would keep a loop.
    let lane = |index: usize| if index < values.len() { values[index] } else { T::of(PADDING) };
    *[lane(0), lane(1), lane(2), T::of(PADDING)].first_chunk().expect("at most four lanes")
}

/// [`Wide::store`] for registers without masked stores.
#[inline(always)]
pub fn write_leading<T: Real, const N: usize>(lanes: [T; N], values: &mut [T]) {
    if let Some(full) = values.first_chunk_mut() {
        *full = lanes;
        return;
    }
    for (index, lane) in lanes[..N - 1].iter().enumerate() {
        if let Some(value) = values.get_mut(index) {
            *value = *lane;
        }
    }
}

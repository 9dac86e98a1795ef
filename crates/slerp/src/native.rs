//! The choice of back end for the target.

use slerp_core::batch::Method;
use slerp_core::{Backend, Lanes, Quats, Real};

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        pub(crate) use slerp_sse::Widest as Native;
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        pub(crate) use slerp_neon::Neon as Native;
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        pub(crate) use slerp_wasm::Simd128 as Native;
    } else {
        pub(crate) use slerp_scalar::Scalar as Native;
    }
}

/// One quaternion in this target's registers.
pub(crate) type Single<T> = <Native as Backend>::Single<T>;

/// Two quaternions in this target's registers, or one where two would gain nothing.
pub(crate) type Twin<T> = <Native as Backend>::Twin<T>;

/// Applies `method` to two pairs at once.
#[inline(always)]
pub(crate) fn on_two<T: Real, M: Method<2>>(
    _: M,
    mut from: [[T; 4]; 2],
    to: [[T; 4]; 2],
    t: [T; 2],
) -> [[T; 4]; 2] {
    on_block::<T, M>(&mut from, &to, &t);
    if Twin::<T>::COUNT == 1 {
        on_block::<T, M>(&mut from[1..], &to[1..], &t[1..]);
    }
    from
}

#[inline(always)]
fn on_block<T: Real, M: Method<2>>(from: &mut [[T; 4]], to: &[[T; 4]], t: &[T]) {
    let inputs = [Twin::<T>::load(from), Twin::<T>::load(to)];
    M::apply(
        #[inline(always)]
        |index| inputs[index],
        Twin::<T>::load_lanes(t),
    )
    .store(from);
}

/// A number to go with a [`Single`].
#[inline(always)]
pub(crate) fn lanes<T: Real>(value: T) -> <Single<T> as Quats>::Lanes {
    Lanes::splat(value)
}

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
pub(crate) fn over_largest(values: [f64; 4]) -> (f64, Single<f64>) {
    let [x, y, z, w] = values;
    let larger = |a: f64, b: f64| if a < b { b } else { a };
    let largest = larger(larger(x.abs(), y.abs()), larger(z.abs(), w.abs()));
    (largest, Single::<f64>::splat(values).divide(lanes(largest)))
}

/// The name of the code that batches run on: `"avx512"`, `"avx2"`, `"sse2"`, `"neon"`,
/// `"relaxed-simd"`, `"simd128"` or `"scalar"`.
///
/// ```
/// println!("batches use {}", slerp::backend());
/// ```
#[must_use]
pub fn backend() -> &'static str {
    Native.name()
}

//! Slerp between vectors that point nearly the same way, as neighbouring keys do.

use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::series::{self, ends_of, for_each_end};
use slerp_core::{Lanes, Quats, Real, SHORTCUTS};

/// Above this cosine, two terms in `sin² Ω` are within 1e-6.
const LEAST_COSINE_F32: f64 = 0.982;

/// The result, if the vectors are close. It waits for one root, where the general case takes three.
#[inline(always)]
pub(super) fn slerp<T: Real>(from: OneQuat<T>, to: OneQuat<T>, t: T) -> Option<OneQuat<T>> {
    let ([squares, reversed], dot) = (OneQuat::<T>::both_squared(from, to), from.dot(to));
    let [product, _] = ends_of(squares.times(reversed));
    let least_cosine = if T::IS_DOUBLE { series::LEAST_COSINE } else { LEAST_COSINE_F32 };
    let (dot_squared, least) = (dot * dot, product * Lanes::constant(least_cosine * least_cosine));
    let are_close =
        dot.first().is_between(0.0, f64::INFINITY) && dot_squared.first() > least.first();
    let can_multiply = |square: OneQuat<T>| square.first()[0].is_between(T::TINY, 1.0 / T::TINY);
    if !(SHORTCUTS
        && t.is_interior()
        && can_multiply(squares)
        && can_multiply(reversed)
        && are_close)
    {
        return None;
    }
    let over_product = lanes(T::of(1.0)) / product;
    let over_lengths = over_product * product.sqrt();

    let shares = for_each_end::<OneQuat<T>>(T::of(1.0) - t, t);
    let others = for_each_end::<OneQuat<T>>(t, T::of(1.0) - t);
    let weights = if T::IS_DOUBLE {
        series::weights(shares, dot * over_lengths)
    } else {
        in_sine_squared::<T>(shares, lanes(T::of(1.0)) - dot_squared * over_product)
    };
    // The lerped length over each end's own.
    let stretches = reversed.times(others).scale_add(over_lengths, shares);
    let [from_weight, to_weight] = ends_of(weights.times(stretches));
    Some(to.scale_add(to_weight, from.scale(from_weight)))
}

/// `sin(share·Ω) / sin Ω` by its series in `sin² Ω`, which need not wait for the root.
#[inline(always)]
fn in_sine_squared<T: Real>(
    shares: OneQuat<T>,
    sine_squared: <OneQuat<T> as Quats>::Lanes,
) -> OneQuat<T> {
    let squares = shares.times(shares);
    let all = |value| OneQuat::<T>::constant([value, value, value, value]);
    let first = shares.minus(shares.times(squares));
    let second = squares.scale_add(Lanes::constant(-1.0 / 120.0), all(9.0 / 120.0));
    second.scale_add(sine_squared, all(1.0 / 6.0)).times(first.scale(sine_squared)).plus(shares)
}

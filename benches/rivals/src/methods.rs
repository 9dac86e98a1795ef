//! Each method's weights.

use crate::article::{ACOS, SIN};
use slerp_core::Lanes;
use std::f64::consts::FRAC_PI_2;

/// A way to weigh slerp's two ends.
pub trait Rival: Default {
    /// Whether the weighted sum is then normalised.
    const NORMALIZES: bool = true;
    /// Whether the weights are one function, of `1 − t` and of `t`.
    const SYMMETRIC: bool = false;

    /// The weights of `from` and `to`, given the absolute dot product.
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2];
}

/// Horner's rule, lowest power first.
#[inline(always)]
fn polynomial<V: Lanes, const N: usize>(x: V, coefficients: [f64; N]) -> V {
    let mut sum = V::constant(coefficients[N - 1]);
    for index in (0..N - 1).rev() {
        sum = sum.mul_add(x, V::constant(coefficients[index]));
    }
    sum
}

#[inline(always)]
fn lerp_weights<V: Lanes>(t: V) -> [V; 2] {
    [V::constant(1.0) - t, t]
}

/// Normalised lerp.
#[derive(Default)]
pub struct Nlerp;

impl Rival for Nlerp {
    #[inline(always)]
    fn weights<V: Lanes>(_: V, t: V) -> [V; 2] {
        lerp_weights(t)
    }
}

/// Kapoulkine's correction of `t`, given `t − ½` and its strength `k`.
#[inline(always)]
fn corrected<V: Lanes>(t: V, centred: V, k: V) -> [V; 2] {
    lerp_weights((t * centred * (t - V::constant(1.0))).mul_add(k, t))
}

/// Arseny Kapoulkine's `fnlerp` (2015).
#[derive(Default)]
pub struct Fnlerp;

impl Rival for Fnlerp {
    #[inline(always)]
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2] {
        corrected(t, t - V::constant(0.5), polynomial(cosine, [0.931872, -1.25654, 0.331442]))
    }
}

/// Arseny Kapoulkine's `onlerp` (2015).
#[derive(Default)]
pub struct Onlerp;

impl Rival for Onlerp {
    #[inline(always)]
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2] {
        let a = polynomial(cosine, [1.0904, -3.2452, 3.55645, -1.43519]);
        let b = polynomial(cosine, [0.848013, -1.06021, 0.215638]);
        let centred = t - V::constant(0.5);
        corrected(t, centred, a.mul_add(centred * centred, b))
    }
}

/// The formula of [`crate::article`], for batches.
#[derive(Default)]
pub struct Article;

impl Rival for Article {
    const SYMMETRIC: bool = true;

    #[inline(always)]
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2] {
        let (angle, [start, end]) = (polynomial(cosine, ACOS), lerp_weights(t));
        [odd_polynomial(start * angle, SIN), odd_polynomial(end * angle, SIN)]
    }
}

#[inline(always)]
fn odd_polynomial<V: Lanes, const N: usize>(x: V, coefficients: [f64; N]) -> V {
    x * polynomial(x * x, coefficients)
}

/// David Eberly's series (2011), with or without a final normalisation.
#[derive(Default)]
pub struct Eberly<const NORMALIZES: bool>;

#[inline(always)]
fn eberly_weight<V: Lanes>(cosine: V, share: V) -> V {
    let one = V::constant(1.0);
    let (square, below_one, mut sum) = (share * share, cosine - one, one);
    // Unrolled, so that every coefficient is a constant.
    macro_rules! terms {
        ($($i:literal * $boost:literal),*) => {$(
            let k = polynomial(square, [$boost * $i / -(2.0 * $i + 1.0), $boost / ($i * (2.0 * $i + 1.0))]);
            sum = (k * below_one).mul_add(sum, one);
        )*};
    }
    terms!(
        8.0 * 1.8529810924083,
        7.0 * 1.0,
        6.0 * 1.0,
        5.0 * 1.0,
        4.0 * 1.0,
        3.0 * 1.0,
        2.0 * 1.0,
        1.0 * 1.0
    );
    share * sum
}

impl<const NORMALIZES: bool> Rival for Eberly<NORMALIZES> {
    const NORMALIZES: bool = NORMALIZES;
    const SYMMETRIC: bool = true;

    #[inline(always)]
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2] {
        [eberly_weight(cosine, V::constant(1.0) - t), eberly_weight(cosine, t)]
    }
}

/// J.M.P. van Waveren's method (2005), on one quaternion: every lane must hold the same cosine.
#[derive(Default)]
pub struct VanWaveren;

impl Rival for VanWaveren {
    const NORMALIZES: bool = false;
    const SYMMETRIC: bool = true;

    #[inline(always)]
    fn weights<V: Lanes>(cosine: V, t: V) -> [V; 2] {
        // Abramowitz and Stegun, 4.4.49 and 4.3.97.
        const ATAN: [f64; 9] = [
            1.0,
            -0.3333314528,
            0.1999355085,
            -0.1420889944,
            0.1065626393,
            -0.0752896400,
            0.0429096138,
            -0.0161657367,
            0.0028662257,
        ];
        const SINE: [f64; 6] =
            [1.0, -0.1666666664, 0.0083333315, -0.0001984090, 0.0000027526, -0.0000000239];
        let (one, [start, end]) = (V::constant(1.0), lerp_weights(t));
        if V::all((one - cosine).at_most(V::constant(1e-6))) {
            return [start, end];
        }
        let sine_squared = one - cosine * cosine;
        let bits = (sine_squared.first().into() as f32).to_bits();
        let inverse_sine = sine_squared
            .refine_rsqrt(V::constant(f32::from_bits(0x5f37_59df - (bits >> 1)).into()));
        let sine = sine_squared * inverse_sine;
        let steep = cosine.less(sine);
        let acute =
            odd_polynomial(V::select(steep, cosine, sine) / V::select(steep, sine, cosine), ATAN);
        let angle = V::select(steep, V::constant(FRAC_PI_2) - acute, acute);
        [
            odd_polynomial(start * angle, SINE) * inverse_sine,
            odd_polynomial(end * angle, SINE) * inverse_sine,
        ]
    }
}

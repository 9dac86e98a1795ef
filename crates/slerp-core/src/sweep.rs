//! One short arc at many `t`. Its angle is found once, so each `t` takes only a sine and a cosine.

use crate::kernel::arc_over_sine;
use crate::{Lanes, Mask, Quats, Real, own_frame};

/// How many terms of each series `f64` needs. Five do for `f32`.
const TERMS: usize = 8;

/// An arc as seen from its middle, which is at most an eighth of a circle from either end.
#[derive(Clone, Copy)]
pub struct Sweep<T> {
    middle: [T; 4],
    /// The direction there, as long as the whole arc.
    tangent: [T; 4],
    /// Taylor's series in `s²` of `cos sΩ` and of `sin sΩ / sΩ`, where `s = t − ½`.
    series: [[T; 2]; TERMS],
}

impl<T: Real> Sweep<T> {
    const TERMS: usize = if T::IS_DOUBLE { TERMS } else { 5 };

    /// The arc between unit ends whose dot product is not negative.
    #[inline(always)]
    pub fn new<Q: Quats<Real = f64>>(from: Q, to: Q) -> Self {
        let sum = from.plus(to);
        let twice_cosine = sum.squared().sqrt();
        let tangent = to.minus(from).scale(arc_over_sine(twice_cosine * Lanes::constant(0.5)));
        let (squared_angle, mut series) = (tangent.squared().first(), [[T::of(0.0); 2]; TERMS]);
        let mut term = 1.0;
        for (index, terms) in series[..Self::TERMS].iter_mut().enumerate() {
            let odd = (2 * index + 1) as f64;
            *terms = [term, term * (1.0 / odd)].map(T::of);
            term *= squared_angle * (-1.0 / (odd * (odd + 1.0)));
            // A term that cannot count must not become a slow subnormal.
            term = if term.abs() < T::EPSILON * T::EPSILON { 0.0 } else { term };
        }
        let rounded = |quat: Q| quat.first().map(T::of);
        Self { middle: rounded(sum.divide(twice_cosine)), tangent: rounded(tangent), series }
    }

    /// The point at `t`, which is unit without normalising, and where `t` is strictly between the ends.
    /// Elsewhere the point is wrong.
    #[inline(always)]
    pub fn at<Q: Quats<Real = T>>(&self, t: Q::Lanes) -> (Q, Mask<Q>) {
        own_frame!(Q::Lanes, {
            let offset = t - Lanes::constant(0.5);
            let (square, [cosine, sine]) = (offset * offset, self.series[Self::TERMS - 1]);
            let (mut cosine, mut sine) = (Q::Lanes::splat(cosine), Q::Lanes::splat(sine));
            for &[even, odd] in self.series[..Self::TERMS - 1].iter().rev() {
                cosine = cosine.mul_add(square, Lanes::splat(even));
                sine = sine.mul_add(square, Lanes::splat(odd));
            }
            let point = Q::splat(self.tangent)
                .scale_add(offset * sine, Q::splat(self.middle).scale(cosine));
            (point, square.less(Lanes::constant(0.25)))
        })
    }
}

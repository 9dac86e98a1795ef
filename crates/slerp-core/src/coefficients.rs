//! Every approximation's coefficients. `cargo xtask fit` derives the fitted ones from nothing, and
//! `docs/method.md` explains them.

/// The `f32` kernel's four factors, each `BASE + y·(Y + u·YU)`, where `y = 1 − cos Ω` and
/// `u = t(1 − t)`. The third is just `y·u`: its zeros are negative so that adding them folds away.
///
/// For `y` and `t` in [0, 1] the worst error before rounding is 1.4e-5° of rotation, which a
/// minimax fit reaches at several inputs at once; `cargo xtask fit` prints one.
pub mod factors {
    /// The constant terms.
    pub const BASE: [f64; 4] = [1.0, 1.0, -0.0, 0.333295];
    /// The coefficients of `y`.
    pub const Y: [f64; 4] = [-0.472214, -0.255144, -0.0, -0.108904];
    /// The coefficients of `y·u`.
    pub const YU: [f64; 4] = [0.032339, 0.213796, 1.0, 0.037538];
}

/// A ratio of two polynomials, lowest power first.
#[derive(Clone, Copy, Debug)]
pub struct Rational<const N: usize, const D: usize> {
    /// The numerator's coefficients.
    pub numerator: [f64; N],
    /// The denominator's coefficients.
    pub denominator: [f64; D],
}

/// `Ω / sin Ω` for `y` in [0, 1], to `f32` precision.
pub const ARC_OVER_SINE_F32: Rational<4, 3> = Rational {
    numerator: [
        0.9999999860140126,
        -0.43812158479611707,
        0.0167126379265209,
        0.0011679403892666353,
    ],
    denominator: [1.0, -0.771455910417611, 0.140541975153296],
};

/// `Ω / sin Ω` for `y` in [0, 1], to `f64` precision.
pub const ARC_OVER_SINE_F64: Rational<7, 7> = Rational {
    numerator: [
        1.0,
        -1.4732770733088103,
        0.8146597269971851,
        -0.20738109266808843,
        0.023629020128307032,
        -0.0009327125469406174,
        2.68329980173041e-06,
    ],
    denominator: [
        1.0,
        -1.8066104066421436,
        1.2835298625445548,
        -0.4514858497732749,
        0.0808250433603814,
        -0.006682686409633312,
        0.00018270660149372035,
    ],
};

/// `x·cot x` in terms of `x²`: Lambert's continued fraction, cut after the term 15. For `x` up to
/// π/4 it is within 4e-16, and worst at that end.
pub const X_COT_X: Rational<5, 4> = Rational {
    numerator: [2027025.0, -945945.0, 51975.0, -630.0, 1.0],
    denominator: [2027025.0, -270270.0, 6930.0, -36.0],
};

//! Every approximation's coefficients. `cargo xtask fit` derives the fitted ones from nothing, and
//! `docs/method.md` explains them.

/// The `f32` kernel's four factors, each `BASE + y·(Y + u·YU)`, where `y = 1 − cos Ω` and
/// `u = t(1 − t)`. The third is just `y·u`: its zeros are negative so that adding them folds away.
///
/// For `y` and `t` in [0, 1] the worst error before rounding is 1.44e-5° of rotation, on inputs
/// 180° apart at `t` = 0.378.
pub mod factors {
    /// The constant terms.
    pub const BASE: [f32; 4] = [1.0, 1.0, -0.0, 0.33329603];
    /// The coefficients of `y`.
    pub const Y: [f32; 4] = [-0.47221637, -0.25515172, -0.0, -0.10890761];
    /// The coefficients of `y·u`.
    pub const YU: [f32; 4] = [0.032320727, 0.21373634, 1.0, 0.037512597];
}

/// A ratio of two polynomials, lowest power first.
#[derive(Clone, Copy, Debug)]
pub struct Rational<const N: usize, const D: usize> {
    /// The numerator's coefficients.
    pub numerator: [f64; N],
    /// The denominator's coefficients.
    pub denominator: [f64; D],
}

/// `Ω / sin Ω` in terms of `cos Ω` in [0, 1], within 9.6e-8 relative; worst at 0.
pub const ARC_OVER_SINE_F32: Rational<4, 3> = Rational {
    numerator: [1.5707961771704062, 1.086988987412957, 0.054774376563901155, -0.003164412046017064],
    denominator: [1.0, 1.3286114187545686, 0.3807837482402454],
};

/// `Ω / sin Ω` in terms of `cos Ω` in [0, 1], within 7.1e-17 relative; worst at 0.014.
#[allow(clippy::approx_constant, reason = "the fit finds π/2 by itself")]
pub const ARC_OVER_SINE_F64: Rational<7, 7> = Rational {
    numerator: [
        1.5707963267948966,
        3.771424387905608,
        3.2578992365116646,
        1.2243394185020005,
        0.19051684381249967,
        0.009188301638923485,
        2.689791083121565e-5,
    ],
    denominator: [
        1.0,
        3.037583107697575,
        3.5078285369157536,
        1.9182133142852882,
        0.502735356183107,
        0.05599961204889441,
        0.0018314859458057277,
    ],
};

/// `x·cot x` in terms of `x²`: Lambert's continued fraction, cut after the term 15. For `x` up to
/// π/4 it is within 4e-16, and worst at that end.
pub const X_COT_X: Rational<5, 4> = Rational {
    numerator: [2027025.0, -945945.0, 51975.0, -630.0, 1.0],
    denominator: [2027025.0, -270270.0, 6930.0, -36.0],
};

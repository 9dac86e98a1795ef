//! What the tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner};
use slerp::Real;
use slerp_conformance::Operation;
use slerp_core::batch::Fractions;
use slerp_oracle::random::Random;
use slerp_oracle::{Quat, exact, widen};
use std::any::Any;
use std::fmt::Debug;

/// Declares tests for every target. Under wasm-bindgen-test a plain `#[test]` is silently skipped.
macro_rules! tests {
    ($($(#[$($attribute:tt)*])* fn $name:ident() $body:block)*) => {$(
        #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
        #[cfg_attr(not(target_arch = "wasm32"), test)]
        $(#[$($attribute)*])*
        fn $name() $body
    )*};
}

/// Declares tests that run with `T` as `f32` and as `f64`.
macro_rules! tests_in_both_precisions {
    ($(fn $name:ident<T>() $body:block)*) => {$(
        fn $name<T: slerp::Real>() $body

        mod $name {
            tests! {
                fn single() { super::$name::<f32>(); }
                fn double() { super::$name::<f64>(); }
            }
        }
    )*};
}

/// Prints a line on any target.
macro_rules! report {
    ($($argument:tt)*) => {{
        #[cfg(target_arch = "wasm32")]
        wasm_bindgen_test::console_log!($($argument)*);
        #[cfg(not(target_arch = "wasm32"))]
        println!($($argument)*);
    }};
}

pub const IDENTITY: Quat = [0.0, 0.0, 0.0, 1.0];

/// Checks `property` on `cases` seeded values.
#[track_caller]
pub fn check<S: Strategy + 'static>(
    cases: u32,
    strategy: S,
    property: impl Fn(S::Value) -> TestCaseResult,
) {
    let strategy = strategy.prop_map(|value| Box::new(value) as Box<dyn Value>).boxed();
    check_boxed(cases, &strategy, &|value| {
        property(*value.downcast().expect("the strategy's type"))
    });
}

trait Value: Any + Debug {}
impl<T: Any + Debug> Value for T {}

/// Not generic, so that each target compiles proptest's runner once instead of for every test.
#[track_caller]
fn check_boxed(
    cases: u32,
    strategy: &BoxedStrategy<Box<dyn Value>>,
    property: &dyn Fn(Box<dyn Any>) -> TestCaseResult,
) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    if let Err(failure) = runner.run(strategy, |value| property(value)) {
        panic!("{failure}");
    }
}

/// A source of further inputs for a property.
pub fn random() -> impl Strategy<Value = Random> {
    any::<u64>().no_shrink().prop_map(Random::new)
}

/// Evenly spread over the powers of ten in `exponents`.
pub fn magnitude(exponents: std::ops::Range<f64>) -> impl Strategy<Value = f64> + Clone {
    exponents.prop_map(|exponent| 10_f64.powf(exponent))
}

/// Angles of up to nearly `most` degrees, crowded at both ends.
pub fn degrees_below(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![
        0.0..most - 1e-3,
        Just(0.0),
        magnitude(-8.0..1.0),
        magnitude(-3.0..1.0).prop_map(move |gap| most - gap)
    ]
}

/// Pairs `degrees` apart, without a change of sign.
pub fn arcs<T: Real>(degrees: impl Strategy<Value = f64>) -> impl Strategy<Value = [[T; 4]; 2]> {
    (random(), degrees).prop_map(|(mut random, degrees)| {
        let from = random.unit();
        [from, random.turned(from, degrees)].map(round)
    })
}

/// Pairs up to nearly half a turn apart, with either sign.
pub fn pairs<T: Real>() -> impl Strategy<Value = [[T; 4]; 2]> {
    (arcs(degrees_below(180.0)), any::<bool>())
        .prop_map(|([from, to], flip)| [from, if flip { negated(to) } else { to }])
}

/// Fractions inside and far outside [0, 1].
pub fn any_t<T: Real>() -> impl Strategy<Value = T> {
    prop_oneof![0.0..=1.0, -3.0..4.0, magnitude(-9.0..5.0), magnitude(-9.0..5.0).prop_map(|t| -t)]
        .prop_map(T::of)
}

/// Any bit pattern, with the troublesome ones made likely.
pub fn any_bits<T: Real>() -> impl Strategy<Value = T> + Clone {
    let special = [
        0.0,
        -0.0,
        1.0,
        -1.0,
        0.5,
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        f64::MIN,
        5e-324,
        1e-45,
    ];
    prop_oneof![
        any::<u64>().prop_map(f64::from_bits),
        any::<u32>().prop_map(|bits| f32::from_bits(bits).into()),
        proptest::sample::select(special.to_vec()),
        -2.0..2.0,
    ]
    .prop_map(T::of)
}

/// A turn of `degrees` about z.
pub fn about_z<T: Real>(degrees: f64) -> [T; 4] {
    round(exact::rotation([0.0, 0.0, 1.0], degrees.to_radians()))
}

pub fn round<T: Real, const N: usize>(values: [f64; N]) -> [T; N] {
    values.map(T::of)
}

pub fn negated<T: Real, const N: usize>(values: [T; N]) -> [T; N] {
    values.map(|value| -value)
}

pub fn bits<T: Real, const N: usize>(values: [T; N]) -> [u64; N] {
    widen(values).map(f64::to_bits)
}

pub fn all_nan<T: Real, const N: usize>(values: [T; N]) -> bool {
    widen(values).iter().all(|value| value.is_nan())
}

pub fn units<T: Real>(random: &mut Random, count: usize) -> Vec<[T; 4]> {
    (0..count).map(|_| round(random.unit())).collect()
}

/// `single` for `f32`, and the one `f64` bound otherwise, in degrees.
pub fn bound<T: Real>(single: f64) -> f64 {
    if T::IS_DOUBLE { 1e-12 } else { single }
}

/// Requires `got` to be unit and within `tolerance` degrees of `want`, sign included.
pub fn close<T: Real>(name: &str, got: [T; 4], want: Quat, tolerance: f64) -> TestCaseResult {
    let (got, norm_tolerance) = (widen(got), if T::IS_DOUBLE { 2e-15 } else { 1e-6 });
    let error = exact::signed_degrees(got, want);
    prop_assert!(error <= tolerance, "{}: {:?} is {:e}° from {:?}", name, got, error, want);
    prop_assert!(
        (exact::dot(got, got) - 1.0).abs() <= norm_tolerance,
        "{}: {:?} is not unit",
        name,
        got
    );
    Ok(())
}

/// A slice operation on one element.
pub fn once<T: Real, const N: usize>(
    operation: &Operation<T, N>,
    inputs: [[T; 4]; N],
    t: T,
) -> [T; 4] {
    let mut out = [inputs[0]];
    operation(inputs.each_ref().map(std::slice::from_ref), Fractions::Each(&[t]), &mut out);
    out[0]
}

pub type Named<T> = (String, Box<dyn Fn([T; 4], [T; 4], T) -> [T; 4]>);

/// Every way to slerp one pair with any `t`.
pub fn slerps<T: Real>() -> Vec<Named<T>> {
    let identity = round(IDENTITY);
    let mut all: Vec<Named<T>> = vec![
        ("slerp".into(), Box::new(slerp::slerp)),
        (
            "slerp_x2, first".into(),
            Box::new(move |a, b, t| {
                slerp::slerp_x2([a, identity], [b, identity], [t, T::of(0.3)])[0]
            }),
        ),
        (
            "slerp_x2, second".into(),
            Box::new(move |a, b, t| {
                slerp::slerp_x2([identity, a], [identity, b], [T::of(2.0), t])[1]
            }),
        ),
        (
            "batch::slerp".into(),
            Box::new(move |a, b, t| {
                let mut out = [identity];
                slerp::batch::slerp(&[a], &[b], &[t], &mut out);
                out[0]
            }),
        ),
    ];
    for route in slerp_conformance::routes() {
        all.push((route.name, Box::new(move |from, to, t| once(&route.slerp, [from, to], t))));
    }
    all
}

/// Every way to nlerp one pair.
pub fn nlerps<T: Real>() -> Vec<Named<T>> {
    let mut all: Vec<Named<T>> = vec![("nlerp".into(), Box::new(slerp::nlerp))];
    for route in slerp_conformance::routes() {
        all.push((route.name, Box::new(move |from, to, t| once(&route.nlerp, [from, to], t))));
    }
    all
}

//! The published metrics, on every `f32` route and kernel.

use crate::support::*;
use slerp_conformance::{kernels, routes};
use slerp_core::batch::Fractions;
use slerp_oracle::metrics::{self, Metrics, Subject};
use slerp_oracle::widen;

type Boxed = Box<dyn Fn(&[[f32; 4]], &[[f32; 4]], &[f32], &mut [[f32; 4]])>;

/// Runs `measure` on every route and kernel, and requires the library's bounds of the results.
fn within_bounds(measure: impl Fn(&[Subject<'_>]) -> Vec<Metrics>, show: bool) {
    let mut named: Vec<(String, Boxed)> = Vec::new();
    for route in routes() {
        named.push((
            route.name,
            Box::new(move |from, to, t, out| (route.slerp)([from, to], Fractions::Each(t), out)),
        ));
    }
    for (name, kernel) in kernels() {
        named.push((
            name.into(),
            Box::new(move |from, to, t, out| {
                for (index, out) in out.iter_mut().enumerate() {
                    *out = kernel(from[index], to[index], t[index]);
                }
            }),
        ));
    }
    let subjects: Vec<Subject<'_>> = named.iter().map(|(_, subject)| &**subject).collect();
    for ((name, _), metrics) in named.iter().zip(measure(&subjects)) {
        let rows = [
            ("angle, degrees", metrics.angle, 3e-4),
            ("up to 30° apart", metrics.near_angle, 4e-5),
            ("squared distance", metrics.squared_distance, 1e-11),
            ("norm error", metrics.norm, 1e-6),
            ("norm, fed back", metrics.drift, 1e-6),
            ("snap distance", metrics.snap, 1e-6),
        ];
        if show {
            report!(
                "\n{name}\n{}",
                rows.map(|(metric, worst, _)| format!("  {metric:17} {worst}")).join("\n")
            );
        }
        for (metric, worst, bound) in rows {
            assert!(worst.value <= bound, "{name}: {metric} is {worst}");
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn requested_samples() -> Option<String> {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(thread_local_v2, js_namespace = ["process", "env"])]
        static SLERP_SAMPLES: Option<String>;
    }
    SLERP_SAMPLES.with(Clone::clone)
}

#[cfg(not(target_arch = "wasm32"))]
fn requested_samples() -> Option<String> {
    std::env::var("SLERP_SAMPLES").ok()
}

tests! {
    fn errors_are_within_bounds_on_a_grid_and_on_adversarial_inputs() {
        let inputs = || metrics::grid(90).chain(metrics::adversarial(10_000)).chain(metrics::uniform(5_000));
        within_bounds(|subjects| metrics::measure(subjects, inputs(), 1000, |_| ()), false);
    }

    fn the_hand_written_kernels_agree_with_the_formula_over_lanes() {
        let over_lanes = routes::<f32>().pop().filter(|route| route.name == "scalar batch").unwrap();
        check(3000, (pairs::<f32>(), 0.001..0.999_f32), |([from, to], t)| {
            let want = once(&over_lanes.slerp, [from, to], t);
            for (name, kernel) in kernels() {
                let got = kernel(from, to, t);
                close(name, got, widen(want), 3e-5)?;
                proptest::prop_assert!(!slerp_core::DETERMINISTIC || got == want, "{}", name);
            }
            Ok(())
        });
    }

    fn single_calls_run_the_hand_written_kernel() {
        let [(_, kernel), _] = kernels();
        check(1000, (pairs::<f32>(), 0.001..0.999_f32), |([from, to], t)| {
            proptest::prop_assert_eq!(bits(slerp::slerp(from, to, t)), bits(kernel(from, to, t)));
            Ok(())
        });
    }

    fn a_million_results_fed_back_stay_unit() {
        for (name, slerp) in slerps::<f32>().iter().filter(|(name, _)| !name.contains("x2")) {
            let targets = units(&mut slerp_oracle::random::Random::new(5), 1000);
            let mut quat = [0.0, 0.0, 0.0, 1.0];
            // One route goes the whole way. As each step normalises, the others need only a sample.
            let steps = if name == "slerp" { 1_000_000 } else { 5_000 };
            for (step, &to) in targets.iter().cycle().take(steps).enumerate() {
                quat = slerp(quat, to, [1e-6, 1e-3, 0.3, 1.2][step * 4 / steps]);
                let squared: f64 = quat.iter().map(|&value| f64::from(value) * f64::from(value)).sum();
                assert!((squared - 1.0).abs() <= 1e-6, "{name}: {quat:?} after {step} steps");
            }
        }
    }

    #[ignore = "the long survey, which `cargo xtask accuracy` runs"]
    fn survey() {
        let samples = requested_samples().map_or(1_000_000, |samples| samples.parse().expect("a count"));
        let shown = std::cell::Cell::new(0);
        let progress = |fraction: f64| {
            let tenths = (fraction * 10.0) as u32;
            if tenths > shown.replace(tenths) {
                report!("{}0% measured", tenths);
            }
        };
        within_bounds(|subjects| metrics::survey(subjects, samples, progress), true);
    }
}

//! Interpolation between two rotations, against the oracle and the identities.

use crate::support::*;
use proptest::prelude::*;
use slerp_oracle::{exact, widen};

tests_in_both_precisions! {
    fn slerp_is_right_for_any_t<T>() {
        let slerps = slerps::<T>();
        check(3000, (pairs::<T>(), any_t::<T>()), |([from, to], t)| {
            let want = exact::slerp(widen(from), widen(to), t.into());
            let tolerance = bound::<T>(3e-4) * t.into().abs().max(1.0);
            slerps.iter().try_for_each(|(name, slerp)| close(name, slerp(from, to, t), want, tolerance))
        });
    }

    fn huge_t_still_gives_a_unit_result<T>() {
        let all: Vec<_> = slerps::<T>().into_iter().chain(nlerps()).collect();
        check(300, (pairs::<T>(), magnitude(5.0..38.5), any::<bool>()), |([from, to], t, back)| {
            let t = T::of(if back { -t } else { t });
            close("direct", slerp::slerp_direct(from, to, t), IDENTITY, 360.0)?;
            all.iter().try_for_each(|(name, method)| close(name, method(from, to, t), IDENTITY, 360.0))
        });
    }

    fn equal_inputs_stay_put_for_any_t<T>() {
        let slerps = slerps::<T>();
        check(100, (pairs::<T>(), magnitude(-3.0..38.0)), |([from, _], t)| {
            slerps.iter().try_for_each(|(name, slerp)| close(name, slerp(from, from, T::of(t)), widen(from), bound::<T>(4e-5)))
        });
    }

    fn ends_are_exact_to_the_bit<T>() {
        let mut all: Vec<_> = slerps::<T>().into_iter().chain(nlerps()).collect();
        all.push(("slerp_clamped".into(), Box::new(slerp::slerp_clamped)));
        let awkward = Just([round([-0.0, 0.6, -0.0, 0.8001]), round([0.0, -0.0, 0.28, -0.9599])]);
        check(200, prop_oneof![pairs::<T>(), awkward], |[from, to]| {
            let end = bits(round::<T, 4>(exact::aligned(widen(to), widen(from))));
            for (name, method) in &all {
                prop_assert_eq!(bits(method(from, to, T::of(0.0))), bits(from), "{}", name);
                prop_assert_eq!(bits(method(from, to, T::of(-0.0))), bits(from), "{}", name);
                prop_assert_eq!(bits(method(from, to, T::of(1.0))), end, "{}", name);
            }
            for direct in [slerp::slerp_direct, slerp::nlerp_aligned] {
                prop_assert_eq!([0.0, 1.0].map(|t| bits(direct(from, to, T::of(t)))), [from, to].map(bits));
            }
            Ok(())
        });
    }

    fn the_midpoint_is_the_sum_and_reversal_retraces<T>() {
        let slerps = slerps::<T>();
        check(500, (arcs::<T>(degrees_below(180.0)), 0..=1024), |([from, to], t)| {
            let (t, tolerance) = (f64::from(t) / 1024.0, bound::<T>(4e-5));
            let midpoint = exact::unit(exact::mix(widen(from), 1.0, widen(to), 1.0));
            slerps.iter().try_for_each(|(name, slerp)| {
                close(name, slerp(from, to, T::of(0.5)), midpoint, tolerance)?;
                close(name, slerp(to, from, T::of(1.0 - t)), widen(slerp(from, to, T::of(t))), tolerance)
            })
        });
    }

    fn every_route_turns_the_same_way_at_half_a_turn<T>() {
        let mut all: Vec<_> = slerps::<T>().into_iter().chain(nlerps()).collect();
        all.push(("slerp_clamped".into(), Box::new(slerp::slerp_clamped)));
        for (name, kernel) in slerp_conformance::kernels().into_iter().filter(|_| !T::IS_DOUBLE) {
            let on_any = move |from, to, t: T| round(widen(kernel(round(widen(from)), round(widen(to)), t.into() as f32)));
            all.push((name.into(), Box::new(on_any)));
        }
        let negative_zero = Just([round(IDENTITY), round([-1.0, -0.0, -0.0, -0.0])]);
        check(1000, prop_oneof![20 => arcs::<T>(Just(180.0)), 1 => negative_zero], |[from, to]| {
            let dot = (from[0] * to[0] + from[1] * to[1]) + (from[2] * to[2] + from[3] * to[3]);
            let want = exact::unit(exact::mix(widen(from), 1.0, widen(to), if dot.into() < 0.0 { -1.0 } else { 1.0 }));
            all.iter().try_for_each(|(name, method)| close(name, method(from, to, T::of(0.5)), want, 3e-4))
        });
    }

    fn slerp_clamped_is_slerp_with_t_clamped<T>() {
        check(1000, (pairs::<T>(), prop_oneof![any_t::<T>(), any_bits()]), |([from, to], t)| {
            let want = slerp::slerp(from, to, T::of(t.into().clamp(0.0, 1.0)));
            let got = slerp::slerp_clamped(from, to, t);
            if cfg!(target_arch = "wasm32") && t.is_interior() {
                // Without a branch it normalises unit ends too, which rounds them again.
                return close("clamped", got, widen(want), bound::<T>(3e-5));
            }
            prop_assert!(bits(got) == bits(want) || (t.into().is_nan() && all_nan(got)), "{:?} is not {:?}", got, want);
            Ok(())
        });
    }

    fn nlerp_is_the_normalised_lerp<T>() {
        let nlerps = nlerps::<T>();
        check(1000, (pairs::<T>(), any_t::<T>()), |([from, to], t)| {
            let want = exact::nlerp(widen(from), widen(to), t.into());
            let tolerance = bound::<T>(4e-5) * t.into().abs().max(1.0);
            let aligned = round(exact::aligned(widen(to), widen(from)));
            close("nlerp_aligned", slerp::nlerp_aligned(from, aligned, t), want, tolerance)?;
            nlerps.iter().try_for_each(|(name, nlerp)| close(name, nlerp(from, to, t), want, tolerance))
        });
    }

    fn slerp_direct_is_right_on_arcs_of_any_length<T>() {
        // Nearer to a full turn, the oracle's own rounding would pass the `f64` bound.
        let degrees = if T::IS_DOUBLE { (0.0..350.0).boxed() } else { degrees_below(360.0).boxed() };
        check(6000, (arcs::<T>(degrees), any_t::<T>()), |([from, to], t)| {
            let want = exact::slerp_direct(widen(from), widen(to), t.into());
            close("direct", slerp::slerp_direct(from, to, t), want, bound::<T>(3e-4) * t.into().abs().max(1.0))
        });
    }

    fn opposite_inputs_follow_one_steady_path<T>() {
        check(300, (pairs::<T>(), -1.0..2.0_f64, prop_oneof![Just(1.0), Just(1.0 + 1.0 / 1024.0)]), |([from, _], t, stretch)| {
            // Few digits, so that the stretched end is still exactly opposite.
            let from = round::<T, 4>(widen(from).map(|value| (value * 1024.0).round() / 1024.0));
            let to = round(exact::scale(widen(from), -stretch));
            let halfway = widen(slerp::slerp_direct(from, to, T::of(0.5)));
            prop_assert!((exact::signed_degrees(widen(from), halfway) - 180.0).abs() < 3e-4);
            let want = exact::slerp_direct(widen(from), halfway, 2.0 * T::of(t).into());
            close("direct", slerp::slerp_direct(from, to, T::of(t)), want, 6e-4)
        });
    }
}

//! Any non-zero quaternion is a rotation.

use crate::support::*;
use proptest::prelude::*;
use slerp::batch::{self, Layer};
use slerp::{Real, vector};
use slerp_core::batch::Fractions;
use slerp_oracle::{exact, widen};

/// Lengths that are just unit, just not, as rounded files and networks give them, and extreme.
fn length<T: Real>() -> impl Strategy<Value = f64> {
    let near_one = (magnitude(-16.0..-1.0), any::<bool>())
        .prop_map(|(gap, up)| if up { 1.0 + gap } else { 1.0 - gap });
    prop_oneof![
        Just(1.0),
        near_one,
        (-9.0..9.0).prop_map(|steps| 1.0 + steps * T::EPSILON),
        0.1..2e4,
        magnitude(-15.0..15.0),
        Just(1e15),
        Just(1e-15)
    ]
}

fn stretched<T: Real>(
    pairs: impl Strategy<Value = [[f64; 4]; 2]>,
) -> impl Strategy<Value = [[T; 4]; 2]> {
    (pairs, [length::<T>(), length::<T>()])
        .prop_map(|(ends, lengths)| [0, 1].map(|end| round(exact::scale(ends[end], lengths[end]))))
}

fn bound_at<T: Real>(t: T) -> f64 {
    bound::<T>(3e-4) * t.into().abs().max(1.0)
}

tests_in_both_precisions! {
    fn sensors_integers_and_drifted_sums_are_rotations<T>() {
        let times = |factor, degrees| exact::scale(about_z(degrees), factor);
        for (from, to, t, want) in [
            ([0.0, 0.0, 0.0, 16384.0], [0.0, 0.0, 11585.0, 11585.0], 0.25, 22.5),
            (IDENTITY, [0.0, 0.0, 1.0, 1.0], 0.25, 22.5),
            (times(0.98, 0.0), times(1.02, 90.0), 0.5, 45.0),
            (IDENTITY, times(1.02, 1.0), 10.0, 10.0),
        ] {
            for (name, slerp) in slerps::<T>() {
                close(&name, slerp(round(from), round(to), T::of(t)), about_z(want), bound_at(T::of(t))).unwrap();
            }
        }
    }

    fn slerp_and_nlerp_keep_their_bounds_and_their_ends<T>() {
        let (slerps, nlerps) = (slerps::<T>(), nlerps::<T>());
        check(3000, (stretched::<T>(pairs()), any_t::<T>()), |([from, to], t)| {
            let (start, end, fraction) = (widen(from), widen(to), t.into());
            let near = t.is_interior() && exact::degrees(start, end) <= 30.0;
            let tolerance = if near { bound::<T>(4e-5) } else { bound_at(t) };
            for (methods, want, tolerance) in [(&slerps, exact::slerp(start, end, fraction), tolerance), (&nlerps, exact::nlerp(start, end, fraction), bound_at(t))] {
                for (name, method) in methods {
                    close(name, method(from, to, t), want, tolerance)?;
                    prop_assert_eq!([0.0, 1.0].map(|t| method(from, to, T::of(t))), [from, round(exact::aligned(end, start))]);
                }
            }
            if t.is_interior() {
                close("clamped", slerp::slerp_clamped(from, to, t), exact::slerp(start, end, fraction), tolerance)?;
            }
            prop_assert_eq!([-1.0, 2.0].map(|t| slerp::slerp_clamped(from, to, T::of(t))), [from, round(exact::aligned(end, start))]);
            Ok(())
        });
    }

    fn lengths_either_side_of_each_shortcut_keep_the_tighter_bound<T>() {
        let slerps = slerps::<T>();
        for step in 0..120 {
            let gap = 1e-7 * 1.1_f64.powi(step);
            let (from, to) = (round::<T, 4>(IDENTITY), round(exact::scale(about_z(30.0), 1.0 + gap)));
            for (name, slerp) in &slerps {
                close(name, slerp(from, to, T::of(0.5)), about_z(15.0), bound::<T>(4e-5)).unwrap();
            }
        }
    }

    fn nearly_opposite_ends_that_only_just_count_as_unit_keep_their_bound<T>() {
        check(300, (random(), 330.0..350.0), |(mut random, degrees)| {
            let start = random.unit();
            let (end, stretch) = (random.turned(start, degrees), 4.0 * T::EPSILON);
            let (from, to) = (round::<T, 4>(exact::scale(start, 1.0 + stretch)), round(exact::scale(end, 1.0 - stretch)));
            let want = exact::slerp_direct(widen(from), widen(to), 0.5);
            close("direct", slerp::slerp_direct(from, to, T::of(0.5)), want, bound::<T>(3e-4))
        });
    }

    fn long_arcs_keep_their_bounds<T>() {
        // Nearer to a full turn, the oracle's own rounding would pass the `f64` bound.
        let degrees = if T::IS_DOUBLE { (0.0..350.0).boxed() } else { degrees_below(360.0).boxed() };
        let routes = slerp_conformance::routes::<T>();
        check(4000, (stretched::<T>(arcs(degrees)), any_t::<T>()), |([from, to], t)| {
            let want = exact::slerp_direct(widen(from), widen(to), t.into());
            close("direct", slerp::slerp_direct(from, to, t), want, bound_at(t))?;
            // With the keys as their own controls, SQUAD is this slerp.
            let mut squads = routes.iter().filter(|_| t.is_interior()).map(|route| once(&route.squad, [from, from, to, to], t));
            squads.try_for_each(|got| close("squad", got, want, bound::<T>(1e-3)))
        });
    }

    fn the_other_functions_ignore_length<T>() {
        check(1500, ([(); 2].map(|()| stretched::<T>(arcs(1.0..170.0))), 0.01..0.99), |([[from, to], [before, after]], t)| {
            let (start, end, t) = (widen(from), widen(to), T::of(t));
            let (apart, tolerance) = (exact::degrees(start, end).to_radians(), bound::<T>(3e-4));
            for sign in [1.0, -0.05] {
                let step = T::of(t.into() * apart * sign);
                close("rotate_towards", slerp::rotate_towards(from, to, step), exact::slerp(start, end, step.into() / apart), tolerance)?;
            }
            prop_assert_eq!([0.0, 4.0].map(|step| slerp::rotate_towards(from, to, T::of(step))), [from, to]);

            let steps: Vec<_> = slerp::steps(from, to, 5).collect();
            prop_assert_eq!([steps[0], steps[4]], [from, to]);
            close("steps", steps[1], exact::slerp(start, end, 0.25), tolerance)?;
            close("nlerp_aligned", slerp::nlerp_aligned(from, to, t), exact::nlerp(start, end, t.into()), tolerance)?;

            let (keys, times) = ([before, from, to, after], [0.0, 1.0, 3.0, 3.5]);
            let [p, a, b, q] = slerp::squad_controls(keys, times);
            let want = exact::squad(slerp::squad_controls(keys.map(|key| exact::unit(widen(key))), times), t.into());
            close("squad", slerp::squad(p, a, b, q, t), want, bound::<T>(1e-3))?;
            close("a lone control", slerp::squad_controls(keys, [1.0, 1.0, 2.0, 2.0])[1], start, tolerance)?;

            let (want, gap) = exact::blend(&[start, end, widen(after)], &[1.0, t.into(), 0.5]).unwrap();
            let (weights, mut out) = ([T::of(1.0), t, T::of(0.5)], [from]);
            close("blend", slerp::blend(&[from, to, after], &weights).unwrap(), want, tolerance.max(1e-12 / gap))?;
            prop_assert!(batch::blend(&[0, 1, 2].map(|index| Layer::new(&keys[index + 1..index + 2], weights[index])), &mut out));
            close("batch::blend", out[0], want, tolerance.max(1e-12 / gap))
        });
    }

    fn slerp_unit_ignores_length<T>() {
        check(1500, (random(), [length::<T>(), length::<T>()], -1.0..2.0), |(mut random, lengths, t)| {
            let ([from, to], t) = (lengths.map(|length| round::<T, 3>(exact::scale(random.unit(), length))), T::of(t));
            let want = exact::vector_slerp(exact::unit(widen(from)), exact::unit(widen(to)), t.into());
            prop_assert!(exact::distance(widen(vector::slerp_unit(from, to, t)), want) <= 1e-5);
            prop_assert_eq!([0.0, 1.0].map(|t| vector::slerp_unit(from, to, T::of(t))), [from, to]);
            Ok(())
        });
    }

    fn lengths_that_cannot_be_squared_are_never_wrong<T>() {
        let limit = if T::IS_DOUBLE { 300.0 } else { 36.0 };
        let slerps = slerps::<T>();
        check(1500, (arcs::<f64>(0.0..179.0), [-limit..limit, -limit..limit], -1.0..2.0), |(ends, exponents, t)| {
            let ([from, to], t) = ([0, 1].map(|end| round::<T, 4>(exact::scale(ends[end], 10_f64.powf(exponents[end])))), T::of(t));
            let (want, tolerance) = (exact::slerp(ends[0], ends[1], t.into()), bound_at(t));
            slerps.iter().try_for_each(|(name, slerp)| close(name, slerp(from, to, t), want, tolerance))?;
            close("direct", slerp::slerp_direct(from, to, t), want, tolerance)?;
            close("nlerp", slerp::nlerp(from, to, t), exact::nlerp(ends[0], ends[1], t.into()), tolerance)?;
            close("blend", slerp::blend(&[from, to], &[T::of(1.0), T::of(0.25)]).unwrap(), exact::nlerp(ends[0], ends[1], 0.2), tolerance)?;
            let clamped = slerp::slerp_clamped(from, to, T::of(0.25));
            if !(cfg!(target_arch = "wasm32") && all_nan(clamped)) {
                close("clamped", clamped, exact::slerp(ends[0], ends[1], 0.25), tolerance)?;
            }
            Ok(())
        });
    }

    fn a_neighbours_length_changes_no_bits<T>() {
        let routes = slerp_conformance::routes::<T>();
        check(100, proptest::collection::vec((stretched::<T>(pairs()), any_t::<T>()), 20), |elements| {
            let ((from, to), t): ((Vec<_>, Vec<_>), Vec<_>) = elements.into_iter().map(|([from, to], t)| ((from, to), t)).unzip();
            let mut out = from.clone();
            for (route, operation) in routes.iter().flat_map(|route| [(route, &route.slerp), (route, &route.nlerp)]) {
                operation([&from, &to], Fractions::Each(&t), &mut out);
                for index in 0..20 {
                    prop_assert_eq!(bits(out[index]), bits(once(operation, [from[index], to[index]], t[index])), "{}", route.name);
                }
            }
            Ok(())
        });
    }

    fn integer_half_turns_keep_their_sign<T>() {
        let all: Vec<_> = slerps::<T>().into_iter().chain(nlerps()).collect();
        check(300, ([1..99, 1..99, 1..99, 1..99], 1.0..50.0_f64), |(whole, factor)| {
            let [x, y, z, w] = widen(whole);
            let (from, to) = ([x, y, z, w], exact::scale([-y, x, -w, z], factor.round()));
            all.iter().try_for_each(|(name, method)| close(name, method(round(from), round(to), T::of(0.5)), exact::slerp_direct(from, to, 0.5), 3e-4))
        });
    }
}

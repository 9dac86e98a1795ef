//! NaN, zero quaternions, unequal slices and arbitrary bits.

use crate::support::*;
use proptest::array::{uniform3, uniform4};
use proptest::prelude::*;
use slerp::batch::{self, Layer};
use slerp::{Real, vector};
use slerp_core::batch::Fractions;
use std::hint::black_box;

const UNIT: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const ZERO: [f32; 4] = [0.0; 4];

/// Every single-rotation function on the same arguments.
fn every_function<T: Real>(from: [T; 4], to: [T; 4], t: T) -> Vec<[T; 4]> {
    let functions = [
        slerp::slerp,
        slerp::slerp_clamped,
        slerp::slerp_direct,
        slerp::nlerp,
        slerp::nlerp_aligned,
        slerp::rotate_towards,
    ];
    let mut results: Vec<_> = functions.iter().map(|function| function(from, to, t)).collect();
    results.extend([
        slerp::squad(from, from, to, to, t),
        slerp::slerp_x2([from; 2], [to; 2], [t; 2])[1],
    ]);
    results
}

tests_in_both_precisions! {
    fn nan_in_gives_nan_out<T>() {
        let t = proptest::sample::select(vec![0.0, 1.0, 0.3, -2.0, 9.0]);
        check(300, (pairs::<T>(), t, 0..9_usize), |(mut ends, t, place)| {
            let mut t = T::of(t);
            *ends.as_flattened_mut().get_mut(place).unwrap_or(&mut t) = T::of(f64::NAN);
            let [from, to] = ends;
            for (function, result) in every_function(from, to, t).into_iter().enumerate() {
                prop_assert!(all_nan(result), "function {} gave {:?}", function, result);
            }
            prop_assert!(all_nan(slerp::blend(&[from, to], &[T::of(1.0), t * t + T::of(0.5)]).unwrap()));
            prop_assert!(place == 8 || slerp::steps(from, to, 3).all(all_nan));
            Ok(())
        });
    }

    fn zero_gives_nan_even_at_the_ends<T>() {
        let (zero, unit) = (round::<T, 4>([0.0, -0.0, 0.0, 0.0]), round(IDENTITY));
        for ([from, to], t) in [[zero, unit], [unit, zero], [zero, zero]].into_iter().flat_map(|ends| [0.0, 0.5, 1.0, 2.0].map(|t| (ends, T::of(t)))) {
            for route in slerp_conformance::routes::<T>() {
                let results = [once(&route.slerp, [from, to], t), once(&route.nlerp, [from, to], t), once(&route.squad, [unit, from, to, unit], t)];
                assert!(results.into_iter().all(all_nan), "{} at {t}", route.name);
            }
            if !cfg!(debug_assertions) {
                assert!(every_function(from, to, t).into_iter().chain(slerp::steps(from, to, 3)).all(all_nan), "at {t}");
                assert!(all_nan(slerp::blend(&[from, to], &[T::of(1.0); 2]).unwrap()));
                assert!(all_nan(vector::slerp_unit([from[0], from[3]], [to[0], to[3]], t)));
            }
        }
    }

    fn infinite_t_gives_nan<T>() {
        for (name, slerp) in slerps::<T>() {
            for t in [f64::INFINITY, f64::NEG_INFINITY] {
                assert!(all_nan(slerp(round(IDENTITY), round([0.6, 0.0, 0.0, 0.8]), T::of(t))), "{name}");
            }
        }
    }

    fn no_route_panics_or_disturbs_neighbours_on_arbitrary_bits<T>() {
        let routes = slerp_conformance::routes::<T>();
        let elements = proptest::collection::vec((uniform4(any_bits::<T>()), any_bits::<T>()), 0..40);
        check(100, (elements, pairs::<T>()), |(elements, [from, to])| {
            let (garbage, mut t): (Vec<_>, Vec<_>) = elements.into_iter().unzip();
            let (mut first, mut second) = (garbage.clone(), garbage);
            second.reverse();
            first.push(from);
            second.push(to);
            t.push(T::of(0.25));
            let (mut out, t) = (first.clone(), Fractions::Each(&t));
            for route in &routes {
                (route.squad)([&first, &second, &first, &second], t, &mut out);
                (route.nlerp)([&first, &second], t, &mut out);
                (route.slerp)([&first, &second], t, &mut out);
                prop_assert_eq!(out[out.len() - 1], once(&route.slerp, [from, to], T::of(0.25)), "{}", route.name);
            }
            Ok(())
        });
    }

    fn the_facade_does_not_panic_on_arbitrary_bits<T>() {
        // A debug build is meant to panic on zero.
        let is_allowed = |values: &[T]| !cfg!(debug_assertions) || values.iter().any(|&value| value.into() != 0.0);
        let ends = [(); 2].map(|()| uniform4(any_bits()).prop_filter("zero", move |quat| is_allowed(quat)));
        check(2000, (ends, any_bits::<T>(), uniform4(any_bits::<f64>()), uniform3(any_bits::<T>())), |([from, to], t, times, other)| {
            black_box((every_function(from, to, t), slerp::squad_controls([to, from, to, from], times)));
            let blended = slerp::blend(&[from, to, from], &other);
            prop_assert_eq!(blended.is_some(), other.iter().any(|&weight| weight.into() > 0.0));
            prop_assert_eq!(slerp::steps(from, to, 35).count(), 35);
            let _ = batch::blend(&[Layer::new(&[from; 3], t).with_joint_weights(&other), Layer::new(&[to; 3], other[0])], &mut [from; 3]);
            let vector = round::<T, 3>([times[0], times[1], times[2]]);
            black_box((vector::slerp(vector, other, t), vector::slerp_clamped(vector, other, t)));
            black_box(vector::rotate_towards(vector, other, t, T::of(times[3])));
            black_box((is_allowed(&vector) && is_allowed(&other)).then(|| vector::slerp_unit(vector, other, t)));
            Ok(())
        });
    }
}

/// Declares tests that must panic with a message in a debug build, and not at all otherwise.
macro_rules! panic_only_in_debug {
    ($($name:ident: $call:expr => $message:tt,)*) => {$(
        #[cfg(debug_assertions)]
        tests! {
            #[should_panic(expected = $message)]
            fn $name() { black_box(&$call); }
        }
        #[cfg(not(debug_assertions))]
        tests! {
            fn $name() { black_box(&$call); }
        }
    )*};
}

panic_only_in_debug! {
    a_zero_start: slerp::slerp(ZERO, UNIT, 0.5) => "`from` must not be zero",
    a_zero_blended: slerp::blend(&[UNIT, ZERO], &[1.0, 1.0]) => "`rotations[1]` must not be zero",
    a_zero_end: slerp::nlerp(UNIT, ZERO, 0.5) => "`to` must not be zero",
    a_zero_control: slerp::squad(UNIT, UNIT, ZERO, UNIT, 0.5) => "`b` must not be zero",
    a_zero_element: batch::slerp_in_place(&mut [UNIT; 2], &[UNIT, ZERO], 0.5) => "`to[1]` must not be zero",
    a_zero_direction: vector::slerp_unit([1.0, 0.0], [0.0, 0.0], 0.5) => "`to` must not be zero",
}

tests! {
    #[should_panic(expected = "`to` has 2 elements but `out` has 3")]
    fn unequal_inputs_are_named() {
        batch::slerp(&[UNIT; 3], &[UNIT; 2], 0.5, &mut [UNIT; 3]);
    }

    #[should_panic(expected = "`t` has 1 elements but `from` has 3")]
    fn unequal_t_is_named() {
        batch::slerp_in_place(&mut [UNIT; 3], &[UNIT; 3], &[0.5]);
    }

    #[should_panic(expected = "`weights` has 1 elements but `rotations` has 2")]
    fn unequal_weights_are_named() {
        let _ = slerp::blend(&[UNIT; 2], &[0.5]);
    }

    #[cfg(panic = "unwind")]
    fn nothing_is_written_before_a_length_panic() {
        let (long, short, t) = ([[1.0, 0.0, 0.0, 0.0]; 40], [[1.0, 0.0, 0.0, 0.0]; 39], [0.5; 39]);
        let track = slerp::Track::new(&[0.0], &long[..1], slerp::Interpolation::Step).unwrap();
        type Call<'a> = &'a dyn Fn(&mut [[f32; 4]]);
        let calls: [Call<'_>; 8] = [
            &|out| batch::slerp(&long, &short, 0.5, out),
            &|out| batch::nlerp(&long, &long, &t, out),
            &|out| batch::slerp_in_place(out, &short, 0.5),
            &|out| batch::squad(&long, &long, &long, &short, 0.5, out),
            &|out| _ = batch::blend(&[Layer::new(&long, 1.0), Layer::new(&short, 1.0)], out),
            &|out| _ = batch::blend(&[Layer::new(&long, 1.0).with_joint_weights(&t)], out),
            &|out| track.sample_many(&[0.0; 39], out),
            &|out| slerp::Clip::new(vec![track.clone(); 39]).sample(0.0, out),
        ];
        for call in calls {
            let mut out = [UNIT; 40];
            let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| call(&mut out))).unwrap_err();
            assert!(panic.downcast_ref::<String>().unwrap().ends_with("has 40"));
            assert_eq!(out, [UNIT; 40]);
        }
    }
}

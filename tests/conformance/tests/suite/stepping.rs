//! `rotate_towards` and `steps`.

use crate::support::*;
use proptest::prelude::*;
use slerp_oracle::{exact, widen};
use std::f64::consts::PI;

tests_in_both_precisions! {
    fn rotate_towards_is_bounded_and_arrives_exactly<T>() {
        let limit = prop_oneof![-4.0..4.0, magnitude(-8.0..30.0), Just(f64::INFINITY), Just(f64::NEG_INFINITY)];
        check(4000, (pairs::<T>(), limit), |([from, to], limit)| {
            let got = slerp::rotate_towards(from, to, T::of(limit));
            let (limit, tolerance) = (T::of(limit).into(), bound::<T>(3e-4));
            let apart = exact::degrees(widen(from), widen(to)).to_radians();
            if limit > apart + tolerance.to_radians() {
                prop_assert_eq!(bits(got), bits(to));
            }
            let step = limit.clamp(apart - PI, apart);
            let turned = exact::degrees(widen(from), widen(got));
            prop_assert!((turned - step.abs().to_degrees()).abs() <= tolerance, "turned by {}°", turned);
            let left = exact::degrees(widen(got), widen(to));
            prop_assert!((left - (apart - step).to_degrees()).abs() <= tolerance, "{}° are left", left);
            Ok(())
        });
    }

    fn no_step_is_no_change<T>() {
        check(100, pairs::<T>(), |[from, to]| {
            prop_assert_eq!(bits(slerp::rotate_towards(from, to, T::of(0.0))), bits(from));
            Ok(())
        });
    }

    fn steps_are_even_and_end_exactly<T>() {
        check(150, (pairs::<T>(), prop_oneof![0..5_usize, 0..140_usize]), |([from, to], count)| {
            let steps = slerp::steps(from, to, count);
            prop_assert_eq!(steps.len(), count);
            let path: Vec<_> = steps.clone().collect();
            let mut folded = Vec::new();
            steps.clone().skip(1).for_each(|step| folded.push(step));
            prop_assert_eq!(path.get(1..).unwrap_or_default(), folded);
            prop_assert_eq!((path.len(), path.last().copied()), (count, steps.clone().last()));
            prop_assert_eq!(path.iter().copied().step_by(33).collect::<Vec<_>>(), steps.step_by(33).collect::<Vec<_>>());
            for (index, &got) in path.iter().enumerate() {
                let t = index as f64 / (count - 1).max(1) as f64;
                close("step", got, exact::slerp(widen(from), widen(to), t), bound::<T>(3e-4))?;
                if t == 0.0 || t == 1.0 {
                    prop_assert_eq!(bits(got), bits(slerp::slerp(from, to, T::of(t))));
                }
            }
            Ok(())
        });
    }

    fn billions_of_steps_do_not_drift<T>() {
        check(100, (pairs::<T>(), 0..4_000_000_000_usize), |([from, to], index)| {
            let got = slerp::steps(from, to, 4_000_000_001).nth(index).unwrap();
            close("step", got, exact::slerp(widen(from), widen(to), index as f64 / 4e9), bound::<T>(3e-4))
        });
    }
}

//! The recorded inputs that break other libraries.

use crate::support::*;
use slerp_oracle::cases::{self, Case};
use slerp_oracle::{exact, widen};

tests_in_both_precisions! {
    fn rotation_cases<T>() {
        let slerps = slerps::<T>();
        for Case { id, from, to, t, want, tolerance, must } in cases::rotations() {
            if from == [0.0; 4] {
                // See `bad_input`.
                continue;
            }
            let chosen = widen(slerp::slerp(round::<T, 4>(from), round(to), T::of(t)));
            for (name, slerp) in &slerps {
                let got = widen(slerp(round(from), round(to), T::of(t)));
                if let Some(want) = want {
                    let error = exact::signed_degrees(got, want);
                    assert!(error <= tolerance, "{id}, {name}: {error:e}°");
                } else {
                    assert!(must.contains("90 degrees"), "{id} has an unknown rule");
                    assert!((exact::length(got) - 1.0).abs() < 5e-7, "{id}, {name}");
                    assert!([from, to].iter().all(|&end| (exact::degrees(got, end) - 90.0).abs() < 3e-4), "{id}, {name}");
                    assert!(exact::signed_degrees(got, chosen) < 3e-4, "{id}: {name} turns the other way");
                }
            }
        }
    }

    fn vector_cases<T>() {
        for Case { id, from, to, t, want, tolerance, must } in cases::vectors() {
            let at = |t: f64| widen(slerp::vector::slerp(round::<T, 3>(from), round(to), T::of(t)));
            if let Some(want) = want {
                let error = exact::distance(at(t), want) / exact::length(want);
                assert!(error <= tolerance, "{id}: {error:e}");
            } else if must.contains("equals `to`") {
                assert_eq!(at(t), to, "{id}");
            } else {
                assert!(must.contains("t*180 degrees"), "{id} has an unknown rule");
                crate::vectors::turns_half_a_circle(from, to, at).unwrap_or_else(|failure| panic!("{id}: {failure}"));
            }
        }
    }
}

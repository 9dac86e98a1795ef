//! The `vector` module.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use slerp::{Real, vector};
use slerp_oracle::exact::{self, angle, length};
use slerp_oracle::widen;
use std::f64::consts::PI;

/// Unit vectors at any angle, crowded near parallel and near opposite; `flat` ones have `z = 0`.
fn directions(flat: bool) -> impl Strategy<Value = [[f64; 3]; 2]> {
    let radians = prop_oneof![
        0.0..PI - 1e-6,
        magnitude(-9.0..0.0),
        magnitude(-6.0..0.0).prop_map(|gap| PI - gap)
    ];
    (random(), radians).prop_map(move |(mut random, radians)| {
        let ([x, y], other) = (random.unit(), random.unit());
        let (from, axis) =
            if flat { ([x, y, 0.0], [0.0, 0.0, other[2]]) } else { (random.unit(), other) };
        [
            from,
            exact::mix(from, radians.cos(), exact::unit(exact::cross(axis, from)), radians.sin()),
        ]
    })
}

/// Ordinary, tiny, huge and mixed lengths.
fn vectors<T: Real>(flat: bool) -> impl Strategy<Value = [[T; 3]; 2]> {
    let length = || prop_oneof![3 => 0.1..10.0_f64, 1 => magnitude(-30.0..30.0)];
    (directions(flat), [length(), length()], prop_oneof![Just(1.0), Just(1e-29), Just(1e29)])
        .prop_map(|(ends, lengths, scale)| {
            [0, 1].map(|end| {
                round(exact::scale(ends[end], (lengths[end] * scale).clamp(1e-30, 1e30)))
            })
        })
}

fn near<T: Real>(got: [T; 3], want: [f64; 3], factor: f64) -> TestCaseResult {
    // Near opposite, `f64` inputs define their plane to fewer digits than they have.
    let tolerance = if T::IS_DOUBLE { 1e-9 } else { 1e-5 } * factor.abs().max(1.0);
    let error = exact::distance(widen(got), want);
    prop_assert!(
        error <= tolerance * length(want),
        "{:?} is {:e} from {:?}",
        got,
        error / length(want),
        want
    );
    Ok(())
}

/// Requires `at` to go from `from` to the opposite `to` at a steady speed in one plane.
pub fn turns_half_a_circle(
    from: [f64; 3],
    to: [f64; 3],
    at: impl Fn(f64) -> [f64; 3],
) -> TestCaseResult {
    let across = exact::unit(at(0.5));
    prop_assert!(exact::dot(across, exact::unit(from)).abs() < 1e-5);
    [0.125, 0.5, 0.875].into_iter().try_for_each(|t| {
        let direction = exact::mix(exact::unit(from), (t * PI).cos(), across, (t * PI).sin());
        near::<f32>(
            round(at(t)),
            exact::scale(direction, length(from) * (1.0 - t) + length(to) * t),
            1.0,
        )
    })
}

tests_in_both_precisions! {
    fn slerp_is_right_at_any_angle_scale_and_t<T>() {
        check(6000, (vectors::<T>(false), any_t::<T>()), |([from, to], t)| {
            prop_assert_eq!([0.0, 1.0].map(|t| bits(vector::slerp(from, to, T::of(t)))), [from, to].map(bits));
            prop_assert_eq!(vector::slerp_clamped(from, to, t), vector::slerp(from, to, T::of(t.into().clamp(0.0, 1.0))));
            near(vector::slerp(from, to, t), exact::vector_slerp(widen(from), widen(to), t.into()), t.into())
        });
    }

    fn two_dimensions_are_right_too<T>() {
        check(2000, (vectors::<T>(true), any_t::<T>()), |([from, to], t)| {
            let [x, y] = vector::slerp([from[0], from[1]], [to[0], to[1]], t);
            near([x, y, T::of(0.0)], exact::vector_slerp(widen(from), widen(to), t.into()), t.into())
        });
        let [x, y] = widen(vector::slerp(round::<T, 2>([0.0, 2.0]), round([0.0, -4.0]), T::of(0.5)));
        assert!((x + 3.0).abs() < 1e-5 && y.abs() < 1e-5, "opposite vectors turn anticlockwise");
    }

    fn slerp_unit_is_right_at_any_angle<T>() {
        check(3000, (directions(false), -1.0..2.0_f64), |(ends, t)| {
            let ([from, to], t) = (ends.map(round::<T, 3>), T::of(t));
            near(vector::slerp_unit(from, to, t), exact::vector_slerp(widen(from), widen(to), t.into()), t.into())?;
            turns_half_a_circle(widen(from), widen(negated(from)), |t| widen(vector::slerp_unit(from, negated(from), T::of(t))))
        });
    }

    fn opposite_vectors_turn_in_a_plane_fixed_by_from<T>() {
        check(500, ([-9..9, -9..9, 0..9], 1..99, -90..90), |(whole, stretch, exponent)| {
            let from = exact::scale(if whole == [0; 3] { [0.0, 0.0, -1.0] } else { widen(whole) }, 2_f64.powi(exponent));
            let to = exact::scale(from, -f64::from(stretch));
            let towards = |to, t| widen(vector::slerp(round::<T, 3>(from), round(to), T::of(t)));
            prop_assert!(angle(towards(to, 0.5), towards(negated(from), 0.5)) < 1e-5);
            turns_half_a_circle(from, to, |t| towards(to, t))
        });
    }

    fn zero_and_equal_vectors_lerp<T>() {
        check(200, (vectors::<T>(false), -2.0..2.0_f64), |([vector, _], t)| {
            let (zero, t) = (round([0.0; 3]), T::of(t));
            prop_assert_eq!(vector::slerp(zero, zero, t), zero);
            near(vector::slerp(vector, vector, t), widen(vector), 1.0)?;
            near(vector::slerp(zero, vector, t), exact::scale(widen(vector), t.into()), 1.0)?;
            near(vector::slerp(vector, zero, t), exact::scale(widen(vector), 1.0 - t.into()), 1.0)
        });
    }

    fn a_length_survives_any_t<T>() {
        let east = round::<T, 3>([1.0, 0.0, 0.0]);
        near(vector::slerp(east, east, T::of(1e17)), widen(east), 1.0).unwrap();
    }

    fn values_that_are_not_finite_give_nan<T>() {
        for (place, bad, t) in (0..7).flat_map(|place| [(place, f64::NAN, 0.0), (place, f64::INFINITY, 0.5)]) {
            let mut values = round::<T, 7>([1.0, 2.0, 3.0, -2.0, 1.0, 0.0, t]);
            values[place] = T::of(bad);
            let [ax, ay, az, bx, by, bz, t] = values;
            assert!(all_nan(vector::slerp([ax, ay, az], [bx, by, bz], t)));
            assert!(all_nan(vector::rotate_towards([ax, ay, az], [bx, by, bz], t, t)) || t.into().is_infinite());
        }
    }

    fn rotate_towards_bounds_the_angle_and_the_length<T>() {
        let change = prop_oneof![Just(0.0), magnitude(-3.0..2.0), Just(f64::INFINITY)];
        check(6000, (vectors::<T>(false), prop_oneof![-4.0..4.0_f64, Just(0.0)], change), |([from, to], radians, change)| {
            let (start, end, radians) = (widen(from), widen(to), T::of(radians));
            let change = T::of(change * length(start));
            let got = vector::rotate_towards(from, to, radians, change);
            let (apart, gap) = (angle(start, end), length(end) - length(start));
            if radians.into() > apart + 1e-5 && change.into() > gap.abs() + 1e-5 * length(start) {
                prop_assert_eq!(bits(got), bits(to));
            }
            let step = radians.into().clamp(apart - PI, apart);
            prop_assert!((angle(start, widen(got)) - step.abs()).abs() < 1e-5, "{:?}", got);
            prop_assert!((angle(widen(got), end) - (apart - step)).abs() < 1e-5, "{:?}", got);
            let want = if gap.abs() <= change.into() { length(end) } else { length(start) + change.into().copysign(gap) };
            prop_assert!((length(widen(got)) - want).abs() <= 1e-5 * want, "{:?} is not {} long", got, want);
            Ok(())
        });
    }

    fn rotate_towards_handles_zero_and_opposite_vectors<T>() {
        let step = |from, to, radians| widen(vector::rotate_towards(round::<T, 2>(from), round(to), T::of(radians), T::of(1.0)));
        assert_eq!(step([0.0, 0.0], [0.0, 5.0], 0.0), [0.0, 1.0]);
        assert_eq!(step([3.0, 0.0], [0.0, 0.0], 1.0), [2.0, 0.0]);
        assert_eq!(step([0.5, 0.0], [0.0, 0.0], 0.0), [0.0, 0.0]);
        assert!(exact::distance(step([1.0, 0.0], [-1.0, 0.0], 0.0), [1.0, 0.0]) < 1e-6);
        assert!(exact::distance(step([1.0, 0.0], [-1.0, 0.0], PI / 2.0), [0.0, 1.0]) < 1e-6);
        assert_eq!(step([1.0, 0.0], [-1.5, 0.0], 3.2), [-1.5, 0.0]);
    }
}

tests! {
    fn double_precision_reaches_its_own_extremes() {
        for scale in [1e-300, 1e300] {
            let got = vector::slerp([scale, 0.0, 0.0], [0.0, 3.0 * scale, 0.0], 0.5);
            assert!(exact::distance(got.map(|value| value / scale), [2_f64.sqrt(), 2_f64.sqrt(), 0.0]) < 1e-14);
        }
    }
}

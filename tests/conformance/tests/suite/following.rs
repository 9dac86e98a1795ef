//! `damp` and `Spring`.

use crate::support::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use slerp::{Real, Spring, damp};
use slerp_oracle::{exact, widen};

/// Follows `to` at 30 and 240 Hz, and compares the two after each of `frames` slow frames.
fn agree<T: Real>(
    [from, to]: [[T; 4]; 2],
    half_life: T,
    frames: usize,
    damp_bound: f64,
) -> TestCaseResult {
    let mut damped = [from; 2];
    let mut springs = [Spring::new(from).with_angular_velocity(round([1.0, -2.0, 0.5])); 2];
    for _ in 0..frames {
        for (index, steps) in [1, 8].into_iter().enumerate() {
            let dt = T::of(1.0 / 30.0 / f64::from(steps));
            for _ in 0..steps {
                damped[index] = damp(damped[index], to, half_life, dt);
                springs[index].update(to, half_life, dt);
            }
        }
        close("damp", damped[0], widen(damped[1]), damp_bound)?;
        close("spring", springs[0].rotation(), widen(springs[1].rotation()), 1e-3)?;
    }
    Ok(())
}

tests_in_both_precisions! {
    fn damp_covers_half_of_the_rest_in_each_half_life<T>() {
        check(3000, (pairs::<T>(), magnitude(-6.0..6.0), prop_oneof![magnitude(-9.0..3.0), 0.0..1.0, Just(1.0)]), |([from, to], half_life, count)| {
            let (half_life, dt) = (T::of(half_life), T::of(half_life * count));
            let share = -(-dt.into() / half_life.into() * std::f64::consts::LN_2).exp_m1();
            close("damp", damp(from, to, half_life, dt), exact::slerp(widen(from), widen(to), share), bound::<T>(3e-4))
        });
    }

    fn followers_agree_at_30_and_240_hertz<T>() {
        check(40, (pairs::<T>(), 0.02..1.0), |(ends, half_life)| agree(ends, T::of(half_life), 60, 1e-3));
    }

    fn followers_agree_until_they_settle<T>() {
        check(20, (pairs::<T>(), prop_oneof![0.02..0.25, 0.25..1.0]), |(ends, half_life)| {
            let half_life = T::of(half_life);
            let damp_bound = if T::IS_DOUBLE || half_life.into() <= 0.25 { 1e-3 } else { 2e-5 * 240.0 * half_life.into() };
            agree(ends, half_life, (25.0 * 30.0 * half_life.into()) as usize, damp_bound)
        });
    }

    fn no_time_changes_nothing_and_no_half_life_arrives<T>() {
        let (from, to) = (round::<T, 4>([0.0, 3.0, 0.0, 4.0]), about_z::<T>(50.0));
        let moving = Spring::new(from).with_angular_velocity(round([1.0, 2.0, 3.0]));
        for (half_life, dt) in [(1.0, 0.0), (0.0, 0.0), (1.0, -0.5), (-1.0, -0.5)].map(|(half_life, dt)| (T::of(half_life), T::of(dt))) {
            let mut spring = moving;
            assert_eq!([damp(from, to, half_life, dt), spring.update(to, half_life, dt)], [from; 2]);
            assert_eq!(spring.angular_velocity(), round([1.0, 2.0, 3.0]));
        }
        for (half_life, dt) in [(0.0, 0.1), (-0.0, 0.1), (-1.0, 0.1), (1e-38, 1e30), (1.0, f64::INFINITY)].map(|(half_life, dt)| (T::of(half_life), T::of(dt))) {
            let mut spring = moving;
            assert_eq!(damp(from, to, half_life, dt), to);
            close("spring", spring.update(to, half_life, dt), widen(to), bound::<T>(2e-5)).unwrap();
            assert_eq!(spring.angular_velocity(), round([0.0; 3]));
        }
        for (target, half_life, dt) in [(to, f64::NAN, 0.0), (to, 0.0, f64::NAN), (round([f64::NAN; 4]), 0.0, 1.0)] {
            let (mut spring, half_life, dt) = (moving, T::of(half_life), T::of(dt));
            assert!(all_nan(damp(from, target, half_life, dt)) && all_nan(spring.update(target, half_life, dt)));
            assert_eq!(format!("{spring:?}"), format!("{moving:?}"));
        }
    }

    fn a_spring_from_rest_is_critically_damped_along_the_short_arc<T>() {
        check(200, (pairs::<T>(), magnitude(-3.0..3.0)), |([from, to], half_life)| {
            let (mut spring, half_life) = (Spring::new(from), T::of(half_life));
            // Small steps of `x″ = −2k·x′ − k²·x`, with time in half-lives.
            let (mut left, mut speed, k, dt) = (1.0, 0.0, 1.678_347, 1e-3);
            for count in 1..=4 {
                for _ in 0..1000 {
                    let pull = |left: f64, speed: f64| -2.0 * k * speed - k * k * left;
                    let middle = (left + speed * dt / 2.0, speed + pull(left, speed) * dt / 2.0);
                    (left, speed) = (left + middle.1 * dt, speed + pull(middle.0, middle.1) * dt);
                }
                let share = if count == 1 { 0.5 } else { 1.0 - left };
                close("spring", spring.update(to, half_life, half_life), exact::slerp(widen(from), widen(to), share), 3e-4)?;
            }
            Ok(())
        });
    }
}

tests! {
    fn a_spring_keeps_its_angular_velocity_when_the_target_jumps() {
        check(300, random(), |mut random| {
            let mut spring = Spring::<[f64; 4]>::new(random.unit());
            for _ in 0..4 {
                let (before, target) = (spring, exact::scale(random.unit(), 5.0));
                close("no jump", spring.update(target, 0.3, 1e-12), before.rotation(), 1e-8)?;
                prop_assert!(exact::distance(spring.angular_velocity(), before.angular_velocity()) < 1e-9);
                let want = exact::angular_velocity(|by| { spring }.update(target, 0.3, 0.2 + by), 1e-4);
                spring.update(target, 0.3, 0.2);
                prop_assert!(exact::distance(spring.angular_velocity(), want) < 1e-8);
            }
            Ok(())
        });
    }

    fn a_spring_comes_to_rest_and_one_without_pull_spins_on() {
        let (mut spring, mut free) = (Spring::new(IDENTITY), Spring::new(IDENTITY).with_angular_velocity([0.0, 0.0, 1.0]));
        for step in 0..1000 {
            spring.update(about_z(170.0), 0.1, 0.01);
            free.update(about_z(f64::from(step)), f64::INFINITY, 0.01);
        }
        assert_eq!(spring.angular_velocity(), [0.0; 3]);
        close("free", free.rotation(), about_z(10_f64.to_degrees()), 1e-9).unwrap();
    }
}

//! Lengths, alignments and positions in a slice.

use crate::support::*;
use proptest::prelude::*;
use slerp::Real;
use slerp_conformance::{Operation, routes};
use slerp_core::batch::Fractions;
use slerp_oracle::random::Random;
use slerp_oracle::{exact, widen};

/// A copy of `quats` that starts `shift` floats into an allocation and ends where that does, so a
/// memory checker sees any read past the end.
fn shifted<T: Real>(quats: &[[T; 4]], shift: usize) -> Box<[T]> {
    std::iter::repeat_n(T::of(0.0), shift).chain(quats.as_flattened().iter().copied()).collect()
}

/// Mostly ordinary fractions, with ends and extrapolation mixed in.
fn mixed_t<T: Real>(random: &mut Random, count: usize) -> Vec<T> {
    let mut next =
        || *[0.0, 1.0, -0.7, 2.5].get(random.below(40)).unwrap_or(&random.between(0.0, 1.0));
    (0..count).map(|_| T::of(next())).collect()
}

/// Requires each element of a batch to be what it would be alone, and the memory around untouched.
fn matches_one_at_a_time<T: Real, const N: usize>(name: &str, operation: &Operation<T, N>) {
    let mut random = Random::new(6);
    let guard = T::of(7.0);
    for len in 0..=70 {
        let inputs: [_; N] = std::array::from_fn(|_| units::<T>(&mut random, len));
        let (each, shift) = (mixed_t::<T>(&mut random, len), len % 17);
        let moved = inputs.each_ref().map(|input| shifted(input, shift));
        let shared = mixed_t::<T>(&mut random, 1)[0];
        for t in [Fractions::Each(&each), Fractions::Shared(shared)] {
            let mut memory = vec![guard; shift + 4 * len + 64];
            let (before, rest) = memory.split_at_mut(shift);
            let (out, after) = rest.as_chunks_mut().0.split_at_mut(len);
            operation(moved.each_ref().map(|input| input[shift..].as_chunks().0), t, out);
            assert!(
                before.iter().chain(after.as_flattened()).all(|&value| value == guard),
                "{name} wrote outside {len}"
            );
            for (index, &got) in out.iter().enumerate() {
                let t = if let Fractions::Each(each) = t { each[index] } else { shared };
                let alone = once(operation, inputs.each_ref().map(|input| input[index]), t);
                assert_eq!(bits(got), bits(alone), "{name}: element {index} of {len}");
            }
        }
    }
}

tests_in_both_precisions! {
    fn slerp_along_is_right_at_any_length_and_t<T>() {
        let t = proptest::collection::vec(prop_oneof![20 => (0.0..1.0).prop_map(T::of), 1 => any_t::<T>(), 1 => Just(T::of(0.0)), 1 => Just(T::of(1.0))], 0..70);
        check(300, (pairs::<T>(), prop_oneof![Just(1.0), magnitude(-15.0..15.0)], t), |([from, to], length, t)| {
            let (from, mut out) = (round(exact::scale(widen(from), length)), vec![to; t.len()]);
            slerp::batch::slerp_along(from, to, &t, &mut out);
            for (&t, got) in t.iter().zip(out) {
                if t == T::of(0.0) || t == T::of(1.0) {
                    prop_assert_eq!(got, slerp::slerp(from, to, t));
                } else {
                    close("along", got, exact::slerp(widen(from), widen(to), t.into()), bound::<T>(3e-4) * t.into().abs().max(1.0))?;
                }
            }
            Ok(())
        });
    }

    fn results_do_not_depend_on_length_alignment_or_place<T>() {
        for route in routes::<T>() {
            matches_one_at_a_time(&route.name, &route.slerp);
            matches_one_at_a_time(&route.name, &route.nlerp);
            matches_one_at_a_time(&route.name, &route.squad);
        }
    }

    fn in_place_matches_and_both_are_right<T>() {
        let mut random = Random::new(7);
        for route in routes::<T>() {
            for len in (0..=70).chain([1000, 1021]) {
                let (from, to, t) = (units::<T>(&mut random, len), units(&mut random, len), mixed_t::<T>(&mut random, len));
                let (mut out, shift) = (from.clone(), len % 16);
                let mut in_place = shifted(&from, shift);
                (route.slerp)([&from, &to], Fractions::Each(&t), &mut out);
                (route.slerp_in_place)(in_place[shift..].as_chunks_mut().0, &to, Fractions::Each(&t));
                assert_eq!(out.as_flattened(), &in_place[shift..], "{}: length {len}", route.name);
                for (index, got) in out.into_iter().enumerate() {
                    let want = exact::slerp(widen(from[index]), widen(to[index]), t[index].into());
                    close(&route.name, got, want, bound::<T>(3e-4) * t[index].into().max(1.0)).unwrap();
                }
            }
        }
    }

    fn nan_spoils_only_its_own_element<T>() {
        let mut random = Random::new(8);
        for route in routes::<T>() {
            for (operation, place) in [&route.slerp, &route.nlerp].into_iter().flat_map(|operation| (0..37).map(move |place| (operation, place))) {
                let (mut inputs, mut t) = ([units::<T>(&mut random, 37), units(&mut random, 37)], mixed_t::<T>(&mut random, 37));
                let (mut clean, mut spoilt) = (inputs[0].clone(), inputs[0].clone());
                operation([&inputs[0], &inputs[1]], Fractions::Each(&t), &mut clean);
                t[place] = T::of([0.0, 1.0, 0.4, 3.0, f64::NAN][place % 5]);
                if place % 5 < 4 {
                    inputs[place % 2][place][place % 4] = T::of(f64::NAN);
                }
                operation([&inputs[0], &inputs[1]], Fractions::Each(&t), &mut spoilt);
                assert!(all_nan(spoilt.remove(place)), "{}: element {place}", route.name);
                clean.remove(place);
                assert_eq!(spoilt, clean, "{}: beside element {place}", route.name);
            }
        }
    }
}

tests! {
    fn the_facade_takes_one_t_or_many_and_needs_no_annotation() {
        let to = [[1.0_f32, 0.0, 0.0, 0.0]; 3];
        let (from, mut out) = ([[0.0, 0.0, 0.0, 1.0]; 3], to);
        slerp::batch::slerp(&from, &to, 0.25, &mut out);
        let (mut in_place, each) = (from, vec![0.25; 3]);
        slerp::batch::slerp_in_place(&mut in_place, &to, &each);
        assert_eq!(in_place, out);
        close("slerp", out[2], widen(slerp::slerp([0., 0., 0., 1.], to[0], 0.25)), 1e-4).unwrap();
        let mut boxed = each.clone().into_boxed_slice();
        slerp::batch::slerp(&from, &to, &boxed, &mut in_place);
        assert_eq!(in_place, out);
        slerp::batch::slerp(&from, &to, &mut boxed[..], &mut in_place);
        assert_eq!(in_place, out);
        slerp::batch::nlerp(&from, &to, &each[..], &mut out);
        close("nlerp", out[2], exact::unit([1.0, 0.0, 0.0, 3.0]), 1e-4).unwrap();
    }
}

#[cfg(not(target_arch = "wasm32"))]
tests_in_both_precisions! {
    fn the_largest_jobs_fit_64_kb_of_stack_even_unoptimised<T>() {
        use slerp::{Clip, Interpolation, Track, batch};
        let work = || {
            let (keys, mut out) = (units::<T>(&mut Random::new(1), 20), vec![round(IDENTITY); 20]);
            for t in [0.5, 2.0].map(T::of) {
                batch::slerp(&keys, &keys, t, &mut out);
                batch::nlerp(&keys, &keys, t, &mut out);
                let _ = slerp::mean(&keys, t);
                batch::slerp_along(keys[0], keys[1], &[t; 20], &mut out);
                batch::squad(&keys, &keys, &keys, &keys, t, &mut out);
                let _ = batch::blend(&[batch::Layer::new(&keys, t); 2], &mut out);
            }
            let track = |end| Track::new(&[0.0, end], &keys[..2], Interpolation::Squad).unwrap();
            let mut poses = [slerp::Rigid::<T>::default(); 2];
            Track::new(&[0.0, 1.0], &poses, Interpolation::Squad).unwrap().sample_many(&[0.5; 2], &mut poses);
            let clip = Clip::new([1.0, 1.0, 1.0, 2.0].map(track));
            clip.sample_many(&[0.5; 5], &mut out);
            clip.sample(1.5, &mut out[..4]);
            assert_eq!(out[0], keys[1]);
        };
        // Rust keeps 20 KB of each Windows thread for reporting an overflow.
        let bytes = if cfg!(windows) { 84 << 10 } else { 64 << 10 };
        std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
    }
}

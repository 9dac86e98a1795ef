//! The `deterministic` feature. It is apart from the suite so that each target builds it quickly.
//!
//! It runs every job, so `cargo xtask inline-check` reads its assembly, without the feature.

#[macro_use]
#[allow(dead_code, unused_macros, reason = "the suite uses the rest")]
#[path = "suite/support.rs"]
mod support;

use crate::support::*;
use slerp::batch::{self, Layer};
use slerp::{Clip, Interpolation, Outside, Real, Rigid, Spring, Track, vector};
use slerp_anim::{Blend, Player, Skin};
use slerp_core::batch::Fractions;
use slerp_oracle::exact;
use slerp_oracle::random::Random;

const BLOCK: usize = 250;

/// A running FNV-1a hash over words, and how many results went into it.
struct Digest(u64, usize);

impl Digest {
    fn add<T: Real, const N: usize>(&mut self, result: [T; N]) -> [u64; N] {
        for word in bits(result) {
            self.0 = (self.0 ^ word ^ (word >> 32)).wrapping_mul(0x100_0000_01b3);
        }
        self.1 += 1;
        bits(result)
    }
}

/// Pairs that are random, equal, opposite or nearly so, and now and then not unit, made without the platform's maths.
fn inputs<T: Real>(random: &mut Random) -> (Vec<[T; 4]>, Vec<[T; 4]>, Vec<T>) {
    let mut input = |_| {
        let (from, spread) = (random.unit(), [1e9, 1e9, 0.3, 1e-3, 1e-6, 0.0][random.below(6)]);
        let to = exact::unit(exact::mix(from, 1.0, random.unit(), spread));
        let t = *[0.0, 1.0, random.between(-9.0, 9.0)]
            .get(random.below(16))
            .unwrap_or(&random.between(0.0, 1.0));
        let length = *[1.0001, 0.97, 16384.0, 1e-25].get(random.below(16)).unwrap_or(&1.0);
        (round(exact::scale(from, length)), round(random.either_sign(to)), T::of(t))
    };
    (0..BLOCK).map(&mut input).collect()
}

fn digest_rotations<T: Real>(
    digest: &mut Digest,
    random: &mut Random,
    routes: &[slerp_conformance::Route<T>],
) {
    let ((from, to, t), (a, b, _)) = (inputs::<T>(random), inputs::<T>(random));
    let mut singles = [const { Vec::new() }; 4];
    for index in 0..BLOCK {
        let (from, to, a, b, t) = (from[index], to[index], a[index], b[index], t[index]);
        singles[0].push(digest.add(slerp::slerp(from, to, t)));
        singles[1].push(digest.add(slerp::nlerp(from, to, t)));
        singles[2].push(digest.add(slerp::squad(from, a, b, to, t)));
        singles[3]
            .push(digest.add(slerp::blend(&[from, to, a], &[T::of(0.5), t, T::of(0.5)]).unwrap()));
        for function in
            [slerp::slerp_clamped, slerp::slerp_direct, slerp::nlerp_aligned, slerp::rotate_towards]
        {
            digest.add(function(from, to, t));
        }
        let [start, end] = [from, to].map(|[x, y, z, _]| [x, y, z]);
        digest.add(vector::slerp(start, end, t));
        digest.add(vector::rotate_towards(start, end, t, T::of(0.1)));
        digest.add(vector::slerp_unit(round(random.unit::<2>()), round(random.unit()), t));
    }
    slerp::steps(from[0], to[0], BLOCK).for_each(|step| _ = digest.add(step));
    let (mut out, mut spring) = (from.clone(), Spring::new(to[0]));
    batch::slerp_along(from[0], to[0], &t, &mut out);
    for index in 0..BLOCK / 10 {
        assert_eq!(digest.add(out[index]), bits(slerp::slerp(from[0], to[0], t[index])));
        digest.add(slerp::damp(from[index], to[index], T::of(0.7), t[index]));
        digest.add(spring.update(to[index / 2], T::of(0.7), t[index]));
    }
    digest.add(slerp::mean(&from, &t).unwrap());
    let same = |out: &[[T; 4]], method: usize| {
        out.iter().map(|&quat| bits(quat)).eq(singles[method].iter().copied())
    };
    for route in routes {
        (route.slerp)([&from, &to], Fractions::Each(&t), &mut out);
        assert!(same(&out, 0), "{} slerp", route.name);
        (route.nlerp)([&from, &to], Fractions::Each(&t), &mut out);
        assert!(same(&out, 1), "{} nlerp", route.name);
        (route.squad)([&from, &a, &b, &to], Fractions::Each(&t), &mut out);
        assert!(same(&out, 2), "{} squad", route.name);
    }
    let half = T::of(0.5);
    let _ = batch::blend(
        &[
            Layer::new(&from, half),
            Layer::new(&to, T::of(1.0)).with_joint_weights(&t),
            Layer::new(&a, half),
        ],
        &mut out,
    );
    assert!(same(&out, 3), "batch::blend");
}

fn digest_tracks<T: Real>(digest: &mut Digest, random: &mut Random) {
    let (times, samples) = (random.times(8, 0.1, 1.0), random.times(BLOCK / 4, 0.0, 0.15));
    let [keys, arriving, leaving] = [(); 3].map(|()| units::<T>(random, 8));
    let through =
        [Interpolation::Linear, Interpolation::Squad].map(|mode| Track::new(&times, &keys, mode));
    for track in through
        .into_iter()
        .chain([Track::cubic_spline(&times, &arriving, &keys, &leaving)])
        .map(Result::unwrap)
    {
        let (clip, mut many, mut pose) =
            (Clip::new(vec![track.clone(); 2]), vec![keys[0]; samples.len()], [keys[0]; 2]);
        track.sample_many(&samples, &mut many);
        for (&time, many) in samples.iter().zip(many) {
            clip.sample(time, &mut pose);
            assert_eq!([digest.add(track.sample(time)); 2], [many, pose[1]].map(bits));
        }
        samples.iter().step_by(8).for_each(|&time| _ = digest.add(track.angular_velocity(time)));
    }
    let poses: Vec<_> = keys
        .iter()
        .map(|&rotation| Rigid { translation: round(random.unit()), rotation })
        .collect();
    let track = Track::new(&times, &poses, Interpolation::Squad)
        .unwrap()
        .with_outside(Outside::Extrapolate);
    let mut many = vec![poses[0]; samples.len()];
    track.sample_many(&samples, &mut many);
    for (&time, pose) in samples.iter().zip(many) {
        assert_eq!(track.sample(time), pose);
        digest.add(pose.transform_point([T::of(1.0); 3]));
    }
}

fn digest_characters(digest: &mut Digest, random: &mut Random) {
    let character = slerp_oracle::creatures::jumble(random, 40);
    let (skeleton, [first, second]) = character.build();
    let (mut player, mut pose, mut scratch) =
        (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
    player.play(slerp_anim::Layer::new(&first).with_weight(0.5));
    player.play(slerp_anim::Layer::new(&second).with_weight(0.25));
    player.play(
        slerp_anim::Layer::new(&second)
            .with_weight(1.5)
            .with_blend(Blend::Additive(pose.clone().into())),
    );
    let (mut model, mut palette) = ([[0.0; 16]; 40], [[0.0; 16]; 40]);
    skeleton.model_matrices(&pose, &mut model);
    let skin = Skin::new(&skeleton, &Vec::from_iter((0..40).rev()), &model).unwrap();
    for _ in 0..100 {
        player.advance(0.01);
        player.sample(&mut pose, &mut scratch);
        skeleton.model_matrices(&pose, &mut model);
        skin.matrices(&model, &mut palette);
        // Which way a product of zeros is signed depends on the width.
        palette.iter().for_each(|matrix| _ = digest.add(matrix.map(|entry| entry + 0.0)));
    }
}

tests! {
    /// `cargo xtask test-all-targets` compares the digest between targets.
    #[cfg_attr(not(feature = "deterministic"), ignore = "needs the `deterministic` feature")]
    fn single_and_batch_give_the_same_bits() {
        let (mut digest, mut random) = (Digest(0xcbf2_9ce4_8422_2325, 0), Random::new(10));
        let (singles, doubles) = (slerp_conformance::routes(), slerp_conformance::routes());
        digest_characters(&mut digest, &mut random);
        while digest.1 < 1_000_000 {
            digest_rotations::<f32>(&mut digest, &mut random, &singles);
            digest_rotations::<f64>(&mut digest, &mut random, &doubles);
            digest_tracks::<f32>(&mut digest, &mut random);
            digest_tracks::<f64>(&mut digest, &mut random);
        }
        report!("digest: {:016x} of {} results", digest.0, digest.1);
    }
}

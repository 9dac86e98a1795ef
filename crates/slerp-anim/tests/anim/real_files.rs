//! Real characters. `cargo xtask test-gltf` also checks their matrices against three.js.

use slerp_anim::gltf::{self, Contents};
use slerp_anim::{Layer, Player, Pose};
use slerp_oracle::character::{self, Character, joints_of};
use slerp_oracle::files::path;
use slerp_oracle::{exact, tests_with_real_files, widen};

/// The most that any joint turns from one pose to the other, in degrees.
fn step(from: &Pose, to: &Pose) -> f64 {
    let turn =
        |joint| exact::degrees(widen(from.local(joint).rotation), widen(to.local(joint).rotation));
    (0..from.len()).map(turn).fold(0.0, f64::max)
}

tests_with_real_files! {
    fn every_clip_gives_the_exact_matrices() {
        for (name, clips) in [("Fox.glb", 3), ("Fox-i16.glb", 3), ("Knight.glb", 76), ("interpolation_test.gltf", 9), ("box_animated.gltf", 1), ("rigged_simple.gltf", 1)] {
            let contents = Contents::load(path(name)).unwrap();
            let source = Character { joints: joints_of(&contents.skeleton), clips: contents.animations.clone() };
            let asset = contents.build().unwrap();
            assert_eq!(asset.animations().len(), clips);
            let (mut pose, mut model) = (asset.skeleton().rest_pose(), vec![[0.0; 16]; source.joints.len()]);
            for (index, clip) in asset.animations().iter().enumerate() {
                for time in (0..=7).map(|step| clip.duration() * f64::from(step) / 7.0) {
                    clip.sample(time, &mut pose);
                    asset.skeleton().model_matrices(&pose, &mut model);
                    let error = character::error(&model, &source.model_matrices(&source.sample(index, time)));
                    assert!(error < 5e-6, "{name}, {} at {time}: {error:e}", clip.name());
                }
            }
        }
    }

    fn the_box_lasts_until_its_last_translation() {
        assert!((gltf::load(path("box_animated.gltf")).unwrap().animations()[0].duration() - 3.708).abs() < 1e-3);
    }

    fn a_real_clip_takes_at_most_half_as_much_again_as_its_floats() {
        for name in ["Fox.glb", "Knight.glb"] {
            let contents = Contents::load(path(name)).unwrap();
            for (clip, channels) in &contents.animations {
                let growth = character::growth(&contents.skeleton, channels);
                assert!((0.1..=1.5).contains(&growth), "{clip}: {growth}");
            }
        }
    }

    fn a_minute_of_the_foxs_walk_and_run_does_not_pop() {
        let asset = gltf::load(path("Fox.glb")).unwrap();
        let (skeleton, [_, walk, run]) = (asset.skeleton(), asset.animations()) else { panic!("three clips") };
        let mut player = Player::new(skeleton);
        let layers = [walk, run].map(|clip| player.play(Layer::new(clip).with_weight(0.5)));
        let [mut played, mut by_hand, mut scratch] = [(); 3].map(|()| skeleton.rest_pose());
        let (mut worst, mut worst_by_hand) = (0.0_f64, 0.0_f64);
        for frame in 0..60 * 240 {
            let before = [played.clone(), by_hand.clone()];
            player.advance(1.0 / 240.0);
            player.sample(&mut played, &mut scratch);
            walk.sample(player.layer(layers[0]).unwrap().time(), &mut by_hand);
            run.sample(player.layer(layers[1]).unwrap().time(), &mut scratch);
            by_hand.crossfade(&scratch, 0.5);
            if frame > 0 {
                (worst, worst_by_hand) = (worst.max(step(&before[0], &played)), worst_by_hand.max(step(&before[1], &by_hand)));
            }
        }
        assert!(worst < 10.0 && worst_by_hand > 170.0, "{worst}° and {worst_by_hand}°");
    }
}

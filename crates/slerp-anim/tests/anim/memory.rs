//! What allocates, and how much.

use slerp_anim::{Blend, Layer, Mask, Player, Skin};
use slerp_oracle::allocations::{Counting, peak_bytes};
use slerp_oracle::creatures::jumble;
use slerp_oracle::random::Random;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_frame_allocates_nothing_and_fits_a_small_stack() {
    let (skeleton, [first, second]) = jumble(&mut Random::new(2), 90).build();
    let (mut player, mut pose, mut scratch) =
        (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
    let (mut model, mut palette) = (vec![[0.0; 16]; 90], vec![[0.0; 16]; 90]);
    let skin = Skin::new(&skeleton, &Vec::from_iter(0..90), &model).unwrap();
    player.play(Layer::new(&first));
    player.crossfade(Layer::new(&second), 1.0);
    player.play(Layer::new(&first).with_mask(&Mask::subtree(&skeleton, "joint3").unwrap()));
    player.play(
        Layer::new(&second).with_weight(1.5).with_blend(Blend::Additive(pose.clone().into())),
    );
    // A clone must have as much room.
    let mut player = player.clone();
    let mut frames = || {
        let mut events = 0;
        for _ in 0..200 {
            events += player.advance(0.03).len();
            player.sample(&mut pose, &mut scratch);
            first.sample(0.4, &mut scratch);
            pose.crossfade(&scratch, 0.3);
            scratch.clone_from(&pose);
            skeleton.model_matrices(&pose, &mut model);
            skin.matrices(&model, &mut palette);
        }
        assert!(events > 0);
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(128 << 10)
            .spawn_scoped(scope, || peak_bytes(&mut frames));
        assert_eq!(thread.unwrap().join().unwrap(), 0);
    });
}

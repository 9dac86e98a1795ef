//! What is refused, and how it is put.

use slerp_anim::Interpolation::{CubicSpline, Linear};
use slerp_anim::Property::{MorphWeight, MorphWeights, Rotation, Scale};
use slerp_anim::{Animation, Channel, Joint, Layer, Mask, Player, Skeleton, Skin};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn skeleton(joints: usize) -> Skeleton {
    let joint = |index| Joint {
        name: format!("j{index}"),
        morph_weights: vec![0.0; 2],
        ..Joint::default()
    };
    Skeleton::new(&Vec::from_iter((0..joints).map(joint))).unwrap()
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    assert_eq!(
        skeleton(2).joint("hip").unwrap_err().to_string(),
        r#"there is no joint called "hip"; the names are ["j0", "j1"]"#
    );
    let error = crate::files::File::turn().load().unwrap().animation("Walk").unwrap_err();
    assert_eq!(error.to_string(), r#"there is no animation called "Walk"; the names are ["A"]"#);
}

#[test]
fn a_bad_channel_is_named() {
    let weights = Channel::new(0, MorphWeights, Linear, &[0.0], &[0.0, 0.0]);
    for (channel, message) in [
        (
            Channel::new(2, Scale, Linear, &[0.0], &[1.0; 3]),
            "the scale of joint 2: the skeleton has no such thing",
        ),
        (
            Channel::new(1, MorphWeight(2), Linear, &[0.0], &[1.0]),
            "morph weight 2 of joint 1: the skeleton has no",
        ),
        (Channel::new(0, MorphWeight(1), Linear, &[0.0], &[1.0]), "two channels drive it"),
        (Channel::new(0, Scale, Linear, &[], &[]), "needs at least one key"),
        (
            Channel::new(0, Scale, CubicSpline, &[0.0], &[1.0; 3]),
            "1 times need 9 values each, but there are 3",
        ),
        (Channel::new(0, Scale, Linear, &[1.0, 0.0], &[1.0; 6]), "time 1 is earlier"),
        (Channel::new(0, Scale, Linear, &[0.0, f32::NAN], &[1.0; 6]), "time 1 is not finite"),
        (Channel::new(0, Scale, Linear, &[0.0, 1.0], &[f32::INFINITY; 6]), "key 0 is not finite"),
        (Channel::new(0, Rotation, Linear, &[0.0, 1.0], &[0.0; 8]), "key 0 is zero"),
    ] {
        let error = Animation::new(&skeleton(2), "Wave", &[weights.clone(), channel])
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("animation \"Wave\", ") && error.contains(message), "{error}");
    }
}

#[test]
fn a_cycle_names_a_joint_that_is_in_it() {
    let joints =
        [Some(1), Some(2), Some(2), None].map(|parent| Joint { parent, ..Joint::default() });
    assert_eq!(Skeleton::new(&joints).unwrap_err(), slerp_anim::Error::Cycle { joint: 2 });
    assert_eq!(
        Skeleton::new(&joints[..1]).unwrap_err(),
        slerp_anim::Error::NoSuchParent { joint: 0, parent: 1 }
    );
}

#[test]
fn another_skeletons_size_is_a_panic_that_names_both() {
    let (small, large) = (skeleton(3), skeleton(5));
    let [clip, other_clip] =
        [&small, &large].map(|skeleton| Animation::new(skeleton, "", &[]).unwrap());
    let skin = Skin::new(&small, &[0], &[[0.0; 16]]).unwrap();
    let calls: [&dyn Fn(); 9] = [
        &|| clip.sample(0.0, &mut large.rest_pose()),
        &|| small.rest_pose().crossfade(&large.rest_pose(), 0.0),
        &|| small.model_matrices(&large.rest_pose(), &mut [[0.0; 16]; 3]),
        &|| small.model_matrices(&small.rest_pose(), &mut [[0.0; 16]; 5]),
        &|| skin.matrices(&[[0.0; 16]; 5], &mut [[0.0; 16]]),
        &|| _ = small.rest_pose().local(5),
        &|| Player::new(&small).sample(&mut small.rest_pose(), &mut large.rest_pose()),
        &|| _ = Player::new(&small).play(Layer::new(&other_clip)),
        &|| _ = Player::new(&small).play(Layer::new(&clip).with_mask(&Mask::new(&large, |_| 1.0))),
    ];
    for call in calls {
        let message =
            *catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains(" 3") && message.contains(" 5"), "{message}");
    }
}

#[test]
fn a_crowd_can_share_its_data_between_threads() {
    let skeleton = skeleton(1);
    let clip = Animation::new(&skeleton, "", &[Channel::new(0, Scale, Linear, &[0.0], &[2.0; 3])])
        .unwrap();
    let (mut player, mut pose) = (Player::new(&skeleton), skeleton.rest_pose());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            player.play(Layer::new(&clip));
            player.sample(&mut pose, &mut skeleton.rest_pose());
        });
    });
    assert_eq!(pose.local(0).scale, [2.0; 3]);
}

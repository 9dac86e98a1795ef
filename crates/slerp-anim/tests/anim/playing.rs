//! A player's clocks, fades and events.

use slerp_anim::Event::{Finished, Wrapped};
use slerp_anim::{
    Animation, Blend, Channel, Interpolation, Joint, Layer, Mask, Player, Property, Repeat,
    Skeleton,
};

fn skeleton() -> Skeleton {
    Skeleton::new(&[Joint::default()]).unwrap()
}

/// A clip of two seconds that moves along x.
fn moving(from: f32, to: f32) -> Layer {
    let channel = Channel::new(
        0,
        Property::Translation,
        Interpolation::Linear,
        &[0.0, 2.0],
        &[from, 0.0, 0.0, to, 0.0, 0.0],
    );
    Layer::new(&Animation::new(&skeleton(), "", &[channel]).unwrap())
}

fn x(player: &mut Player) -> f32 {
    let mut pose = skeleton().rest_pose();
    player.sample(&mut pose, &mut skeleton().rest_pose());
    pose.local(0).translation[0]
}

#[test]
fn a_clip_repeats_in_either_direction_and_tells_of_its_ends() {
    for (repeat, speed, steps) in [
        (Repeat::Once, 1.0, [(1.5, 1.5, 0), (1.0, 2.0, 1), (1.0, 2.0, 0), (-2.5, 0.0, 1)]),
        (Repeat::Once, -2.0, [(0.0, 2.0, 0), (0.5, 1.0, 0), (0.5, 0.0, 1), (0.5, 0.0, 0)]),
        (Repeat::Loop, 1.0, [(1.5, 1.5, 0), (0.5, 0.0, 1), (6.5, 0.5, 3), (-1.0, 1.5, 1)]),
        (Repeat::Loop, -1.0, [(0.5, 1.5, 0), (1.5, 0.0, 0), (0.5, 1.5, 1), (4.0, 1.5, 2)]),
        (Repeat::PingPong, 1.0, [(2.0, 2.0, 1), (0.5, 1.5, 0), (2.0, 0.5, 1), (4.5, 1.0, 2)]),
        (Repeat::PingPong, -1.0, [(2.5, 0.5, 1), (1.0, 1.5, 0), (1.0, 1.5, 1), (0.0, 1.5, 0)]),
    ] {
        let mut player = Player::new(&skeleton());
        let id = player.play(moving(0.0, 2.0).with_repeat(repeat).with_speed(speed));
        for (dt, time, ends) in steps {
            let event = (ends > 0).then_some(if repeat == Repeat::Once {
                Finished(id)
            } else {
                Wrapped(id, ends)
            });
            assert_eq!(player.advance(dt), event.as_slice(), "{repeat:?} at {speed}, by {dt}");
            assert_eq!(
                (player.layer(id).unwrap().time(), x(&mut player)),
                (time, time as f32),
                "{repeat:?} at {speed}"
            );
        }
    }
}

#[test]
fn a_paused_scrubber_shows_the_very_end() {
    let mut player = Player::new(&skeleton());
    let id = player.play(moving(0.0, 2.0).with_speed(0.0));
    for (time, shown) in [(2.0, 2.0), (2.5, 0.5), (-0.5, 1.5)] {
        player.layer_mut(id).unwrap().set_time(time);
        assert!(player.advance(0.1).is_empty());
        assert_eq!(x(&mut player), shown);
    }
}

#[test]
fn seeking_on_the_way_back_keeps_the_direction() {
    let mut player = Player::new(&skeleton());
    let id = player.play(moving(0.0, 2.0).with_repeat(Repeat::PingPong).with_time(2.5));
    player.layer_mut(id).unwrap().set_time(1.0);
    player.advance(0.25);
    assert_eq!(x(&mut player), 0.75);
}

#[test]
fn an_interrupted_crossfade_goes_on_from_where_it_was() {
    let mut player = Player::new(&skeleton());
    let first = player.play(moving(8.0, 8.0));
    player.crossfade(moving(16.0, 16.0), 1.0);
    player.advance(0.25);
    assert_eq!(x(&mut player), 10.0);
    let last = player.crossfade(moving(2.0, 2.0), 2.0);
    for want in [10.0, 8.0, 6.0, 4.0, 2.0] {
        assert!((x(&mut player) - want).abs() < 1e-5);
        player.advance(0.5);
    }
    assert!(player.layer(first).is_none() && player.layers().map(|(id, _)| id).eq([last]));
    player.crossfade(moving(5.0, 5.0), 0.0);
    assert_eq!((x(&mut player), player.layers().len()), (5.0, 1));
}

#[test]
fn a_layer_fades_from_the_rest_pose_and_back_to_it() {
    let mut player = Player::new(&skeleton());
    let id = player.fade_in(moving(8.0, 8.0).with_weight(0.5), 1.0);
    let mut heights = vec![x(&mut player)];
    for frame in 0..5 {
        if frame == 3 {
            player.stop(id, 1.0);
        }
        player.advance(0.5);
        heights.push(x(&mut player));
    }
    assert_eq!((heights, player.layers().len()), (vec![0.0, 2.0, 4.0, 4.0, 2.0, 0.0], 0));
}

#[test]
fn a_crossfade_between_overrides_shows_no_more_of_what_is_under_them() {
    for (weight, mask) in [(1.0, 1.0), (0.5, 1.0), (1.0, 0.25)] {
        let (mut player, masked) = (Player::new(&skeleton()), Mask::new(&skeleton(), |_| mask));
        let over =
            |x| moving(x, x).with_weight(weight).with_blend(Blend::Override).with_mask(&masked);
        player.play(over(8.0));
        player.crossfade(over(16.0), 1.0);
        for want in [8.0, 10.0, 12.0, 14.0, 16.0] {
            assert!((x(&mut player) - want * weight * mask).abs() < 1e-5, "{weight} under {mask}");
            player.advance(0.25);
        }
    }
}

#[test]
fn a_crossfade_leaves_layers_of_other_kinds_and_masks() {
    let mut player = Player::new(&skeleton());
    player.play(moving(1.0, 1.0).with_blend(Blend::Override));
    player.play(moving(1.0, 1.0).with_mask(&Mask::new(&skeleton(), |_| 0.5)));
    for _ in 0..1000 {
        player.crossfade(moving(1.0, 1.0), 0.1);
        player.advance(0.05);
    }
    assert!(player.layers().take(2).all(|(_, layer)| layer.weight() == 1.0));
    assert!(player.layers().len() < 25);
}

#[test]
#[should_panic = "`dt` is not finite"]
fn a_time_that_is_not_a_number_is_refused() {
    Player::new(&skeleton()).advance(f64::NAN);
}

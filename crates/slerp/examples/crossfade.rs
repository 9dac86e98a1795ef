//! Plays two looping clips on glam types, and fades from one to the other over a second.

use glam::Quat;
use slerp::{Clip, Interpolation, Track, TrackError};

/// Two legs that swing by `radians`, in opposite phase, once each `period`.
fn gait(radians: f32, period: f64) -> Result<Clip<Quat>, TrackError> {
    let leg = |side: f32| {
        let keys =
            [0.0, 1.0, 0.0, -1.0, 0.0].map(|swing| Quat::from_rotation_x(side * swing * radians));
        Track::new(
            &[0.0, 0.25, 0.5, 0.75, 1.0].map(|phase| phase * period),
            &keys,
            Interpolation::Squad,
        )
    };
    Ok(Clip::new([leg(1.0)?, leg(-1.0)?]))
}

fn main() -> Result<(), TrackError> {
    let (walk, run) = (gait(0.4, 1.0)?, gait(0.9, 0.6)?);
    let (mut walk_cursor, mut run_cursor) = (walk.cursor(), run.cursor());
    let (mut pose, mut running) = ([Quat::IDENTITY; 2], [Quat::IDENTITY; 2]);
    for frame in 0..=20 {
        let time = f64::from(frame) / 10.0;
        walk.sample_with(&mut walk_cursor, walk.looped(time), &mut pose);
        run.sample_with(&mut run_cursor, run.looped(time), &mut running);
        let fade = (time as f32 - 0.5).clamp(0.0, 1.0);
        slerp::batch::slerp_in_place(&mut pose, &running, fade);

        let [left, right] = pose.map(|leg| leg.to_scaled_axis().x.to_degrees());
        println!(
            "{time:.1} s, {:3.0}% running: left leg {left:5.1}°, right leg {right:5.1}°",
            fade * 100.0
        );
    }
    Ok(())
}

//! The velocity with which a smooth curve passes a key. `docs/method.md` has the reasons.
//!
//! Angles here are between quaternions, so they are half of the rotation's.

use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::{Lanes, Quats};

/// A direction on the sphere at the key, as long as the arc that it stands for.
type Tangent = OneQuat<f64>;

/// Beyond this ratio of the two gaps, the parabola's velocity gives way to the mean over both.
const MOST_UNEVEN: f64 = 10.0;
/// A cubic that leaves at over three times its segment's speed overshoots (Fritsch and Carlson).
const FASTEST: f64 = 3.0;
/// How far a control may be from its segment's middle. At 90° two controls could be opposite, and
/// the arc between them could go either way round.
const FARTHEST: f64 = 89_f64.to_radians();
/// What a velocity may always add to that distance, so that its limit has no jump.
const LEAST_ROOM: f64 = 1_f64.to_radians();

/// One of the two segments that meet at a key.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// The way to the segment's other key.
    pub(super) arc: Tangent,
    /// Its share of the two segments' time.
    pub(super) share: f64,
}

fn length(tangent: Tangent) -> f64 {
    tangent.dot(tangent).sqrt().first()
}

/// What the key's velocity towards `inner` would cover in both segments' time, before any limit.
fn travel(inner: Side, outer: Side) -> Tangent {
    let (long, short) = if inner.share < outer.share { (outer, inner) } else { (inner, outer) };
    let ratio = short.share / long.share;
    // The parabola through the three keys weighs the arcs by `ratio` and its inverse; the mean, by 1.
    let fade = (MOST_UNEVEN * ratio).min(1.0);
    let (trust, trust_over_ratio) = (fade * fade, fade * MOST_UNEVEN.min(1.0 / ratio));
    let long_arc = long.arc.scale(lanes(1.0 - trust + trust * ratio));
    let short_arc = short.arc.scale(lanes(1.0 - trust + trust_over_ratio));
    if inner.share < outer.share { short_arc.minus(long_arc) } else { long_arc.minus(short_arc) }
}

impl Side {
    /// The parts of `tangent` along this side's arc and across it.
    fn split(self, tangent: Tangent) -> [f64; 2] {
        let direction = self.arc.scale(lanes(1.0 / length(self.arc).max(f64::MIN_POSITIVE)));
        let along = tangent.dot(direction);
        [along.first(), length(tangent.minus(direction.scale(along)))]
    }

    /// The greatest share of `travel`, up to 1, that is within [`FASTEST`] times this side's own speed.
    fn bears_speed(self, travel: Tangent) -> f64 {
        share_within(length(travel.scale(lanes(self.share))), FASTEST * length(self.arc))
    }

    /// The greatest share of `travel`, up to 1, with which it also goes the way that slerp goes.
    fn bears(self, travel: Tangent) -> f64 {
        // The control is at most `|arc − along / 2| + across / 2` from the middle.
        let ([along, across], arc) =
            (self.split(travel.scale(lanes(self.share))), length(self.arc));
        self.bears_speed(travel)
            .min(share_within((across - along) / 2.0, (FARTHEST - arc).max(LEAST_ROOM)))
            .min(share_within((across + along) / 2.0, FARTHEST + arc))
    }
}

fn share_within(wanted: f64, most: f64) -> f64 {
    if wanted > most { most / wanted } else { 1.0 }
}

/// In flat space, the key's tangent on the `inner` side less that side's arc.
#[cfg(feature = "alloc")]
pub(super) fn bend(inner: Side, outer: Side) -> Tangent {
    let travel = travel(inner, outer);
    let borne = inner.bears_speed(travel).min(outer.bears_speed(travel));
    travel.scale(lanes(borne * inner.share)).minus(inner.arc)
}

/// The way from a key to its control on the `inner` side.
pub(super) fn control_offset(inner: Side, outer: Side) -> Tangent {
    // Both sides limit the velocity, so that both segments get the same one.
    let travel = travel(inner, outer);
    let borne = inner.bears(travel).min(outer.bears(travel.scale(lanes(-1.0))));
    let departure = travel.scale(lanes(borne * inner.share));

    // Near half a turn even a standstill puts the control too far out, so it is drawn in.
    let ([along, across], arc) = (inner.split(departure), length(inner.arc));
    let distance = (arc - along / 2.0).abs() + across / 2.0;
    let kept =
        if distance > FARTHEST { (FARTHEST - arc / 2.0) / (distance - arc / 2.0) } else { 1.0 };

    // SQUAD leaves a key along the arc plus twice the offset of its control.
    departure.minus(inner.arc).scale(lanes(0.5 * kept))
}

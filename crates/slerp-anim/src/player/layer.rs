//! One clip as it plays on one character.

use super::clock::{Clock, Repeat};
use crate::{Animation, Mask, Pose};
use alloc::sync::Arc;

/// How a [`Layer`] combines with the others.
///
/// All `Mix` layers are averaged first. The rest are then applied to that, in the order that they started.
#[derive(Clone, Debug, Default)]
pub enum Blend {
    /// Has its share of the sum of the weights. Where they sum to less than 1, the rest pose has the remainder.
    #[default]
    Mix,
    /// Covers what is under it, wholly at a weight of 1 or more. With a [`Mask`], it suits an upper body.
    /// Those that have the same mask add their weights, so a crossfade between them shows nothing under them.
    Override,
    /// Adds how it differs from this reference pose, times its weight. Rotations are added about the
    /// parent's axes, and all else as differences.
    Additive(Arc<Pose>),
    /// The same, but with rotations added about the joint's own axes, as in three.js.
    AdditiveInJointFrame(Arc<Pose>),
}

/// An [`Animation`] with a time, a speed and a weight, for a [`Player`](crate::Player).
///
/// It starts looping at full weight and normal speed, from the start, or from the end if its speed is
/// negative. A method panics on a number that is not finite, or on a negative weight.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(super) animation: Animation,
    pub(super) clock: Clock,
    pub(super) weight: f64,
    pub(super) fade: Option<Fade>,
    pub(super) mask: Option<Mask>,
    pub(super) blend: Blend,
}

/// A steady change of weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub(super) target: f64,
    pub(super) time_left: f64,
    pub(super) then_stop: bool,
}

#[track_caller]
pub(super) fn finite(name: &str, value: f64) -> f64 {
    assert!(value.is_finite(), "`{name}` is not finite");
    value
}

#[track_caller]
pub(super) fn not_negative(name: &str, value: f64) -> f64 {
    assert!(finite(name, value) >= 0.0, "`{name}` is negative");
    value
}

impl Layer {
    /// A layer that plays `animation`.
    #[must_use]
    pub fn new(animation: &Animation) -> Self {
        let (animation, clock) = (animation.clone(), Clock::new(animation.duration()));
        Self { animation, clock, weight: 1.0, fade: None, mask: None, blend: Blend::Mix }
    }

    /// This layer after [`Layer::set_weight`].
    #[must_use]
    #[track_caller]
    pub fn with_weight(mut self, weight: f32) -> Self {
        self.set_weight(weight);
        self
    }

    /// This layer after [`Layer::set_speed`].
    #[must_use]
    #[track_caller]
    pub fn with_speed(mut self, speed: f64) -> Self {
        self.set_speed(speed);
        self
    }

    /// This layer after [`Layer::set_time`], so set its [`Repeat`] first.
    #[must_use]
    #[track_caller]
    pub fn with_time(mut self, time: f64) -> Self {
        self.set_time(time);
        self
    }

    /// This layer after [`Layer::set_repeat`].
    #[must_use]
    pub fn with_repeat(mut self, repeat: Repeat) -> Self {
        self.set_repeat(repeat);
        self
    }

    /// This layer, with its weight at each joint multiplied by `mask`.
    #[must_use]
    pub fn with_mask(self, mask: &Mask) -> Self {
        Self { mask: Some(mask.clone()), ..self }
    }

    /// This layer, combined with the others by `blend`.
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// What it plays.
    #[must_use]
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// Its weight now, which a fade changes.
    #[must_use]
    pub fn weight(&self) -> f32 {
        self.weight as f32
    }

    /// Sets its weight at once, and cancels any fade. Above 1, an additive layer exaggerates.
    #[track_caller]
    pub fn set_weight(&mut self, weight: f32) {
        (self.weight, self.fade) = (not_negative("weight", weight.into()), None);
    }

    /// How many seconds of the clip pass in one of the player's.
    #[must_use]
    pub fn speed(&self) -> f64 {
        self.clock.speed
    }

    /// Sets its speed. Zero pauses it, and a negative speed plays it in reverse.
    #[track_caller]
    pub fn set_speed(&mut self, speed: f64) {
        self.clock.speed = finite("speed", speed);
    }

    /// Where it is in its clip, from zero to the duration.
    #[must_use]
    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// Jumps to `time`, with no event. Beyond the clip, it follows its [`Repeat`]. The duration itself
    /// gives the last pose.
    #[track_caller]
    pub fn set_time(&mut self, time: f64) {
        self.clock.seek(finite("time", time));
    }

    /// What it does at an end.
    #[must_use]
    pub fn repeat(&self) -> Repeat {
        self.clock.repeat
    }

    /// Sets what it does at an end.
    pub fn set_repeat(&mut self, repeat: Repeat) {
        self.clock.repeat = repeat;
    }

    /// Whether it plays once, and has reached its end.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.clock.is_finished
    }

    /// Moves its fade on by `dt`, and returns whether it goes on playing.
    #[inline]
    pub(super) fn advance_fade(&mut self, dt: f64) -> bool {
        let Some(Fade { target, time_left, then_stop }) = &mut self.fade else { return true };
        if dt < *time_left {
            self.weight += (*target - self.weight) * (dt / *time_left);
            *time_left -= dt;
            // Crossfades that keep interrupting each other would otherwise pile up layers for ever.
            return !*then_stop || self.weight > 1e-6;
        }
        let goes_on = !*then_stop;
        (self.weight, self.fade) = (*target, None);
        goes_on
    }

    /// Whether a crossfade to one of the two replaces the other.
    pub(super) fn competes_with(&self, other: &Self) -> bool {
        use core::mem::discriminant;
        discriminant(&self.blend) == discriminant(&other.blend) && self.mask == other.mask
    }
}

//! One character's layers over time.

mod clock;
mod layer;
mod mixing;

pub use clock::Repeat;
pub use layer::{Blend, Layer};

use crate::sides::Sides;
use crate::{Pose, Skeleton};
use alloc::sync::Arc;
use alloc::vec::Vec;
use layer::{Fade, finite, not_negative};
use mixing::Totals;

/// Names a [`Layer`] in the [`Player`] that started it. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(u64);

impl LayerId {
    /// A number that stands for it, for another language to hold. A player counts them from zero.
    #[must_use]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Undoes [`LayerId::to_bits`].
    #[must_use]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// What happened to a layer during [`Player::advance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It plays once, and reached its end. It holds that pose until it is stopped or replaced.
    Finished(LayerId),
    /// It looped or turned round, this many times. In reverse, that is on going below zero.
    Wrapped(LayerId, u32),
}

/// One character's state: its [`Layer`]s, with their times, weights and fades.
///
/// Each frame, call [`Player::advance`] and then [`Player::sample`]. Only starting a layer allocates.
///
/// A mix starts on the short arc, and each joint then keeps its side, so it does not jump when its
/// inputs pass 180° apart. Past 270° it eases back to the short arc, so inputs that agree always give
/// their own pose. It also starts afresh if their difference changes by over 90° between two samples.
///
/// ```
/// use slerp_anim::{Animation, Channel, Interpolation, Joint, Layer, Player, Property, Skeleton};
///
/// let skeleton = Skeleton::new(&[Joint::default()])?;
/// let at_height = |y: f32| {
///     Animation::new(&skeleton, "", &[Channel::new(0, Property::Translation, Interpolation::Step, &[1.0], &[0.0, y, 0.0])])
/// };
/// let (crouch, stand) = (at_height(1.0)?, at_height(2.0)?);
///
/// let (mut player, mut pose, mut scratch) = (Player::new(&skeleton), skeleton.rest_pose(), skeleton.rest_pose());
/// player.play(Layer::new(&crouch));
/// player.crossfade(Layer::new(&stand), 0.5);
/// player.advance(0.125);
/// player.sample(&mut pose, &mut scratch);
/// assert_eq!(pose.local(0).translation, [0.0, 1.25, 0.0]);
/// # Ok::<(), slerp_anim::Error>(())
/// ```
#[derive(Debug)]
pub struct Player {
    layers: Vec<Playing>,
    rest: Arc<Pose>,
    rest_sides: Sides,
    totals: Totals,
    /// With room for one for each layer.
    events: Vec<Event>,
    started: u64,
}

#[derive(Clone, Debug)]
struct Playing {
    id: LayerId,
    layer: Layer,
    sides: Sides,
}

impl Clone for Player {
    fn clone(&self) -> Self {
        let Self { layers, rest, rest_sides, totals, started, .. } = self;
        Self {
            layers: layers.clone(),
            rest: rest.clone(),
            rest_sides: rest_sides.clone(),
            totals: totals.clone(),
            events: Vec::with_capacity(layers.len()),
            started: *started,
        }
    }
}

impl Player {
    /// A player with no layers, which gives the rest pose.
    #[must_use]
    pub fn new(skeleton: &Skeleton) -> Self {
        Self {
            layers: Vec::new(),
            rest: skeleton.rest.clone(),
            rest_sides: Sides::new(skeleton.len()),
            totals: Totals::default(),
            events: Vec::new(),
            started: 0,
        }
    }

    /// Starts `layer` at once, beside any others.
    ///
    /// # Panics
    ///
    /// If its animation, its mask or its reference pose has another size than the skeleton.
    #[track_caller]
    pub fn play(&mut self, layer: Layer) -> LayerId {
        self.rest.check_size("the animation", layer.animation.size());
        if let Blend::Additive(reference) | Blend::AdditiveInJointFrame(reference) = &layer.blend {
            self.rest.check_fits("the reference pose", reference);
        }
        if let Some(mask) = &layer.mask {
            self.rest.check_size("the mask", mask.size);
            self.totals.make_room_for(mask);
        }
        let id = LayerId(self.started);
        self.started += 1;
        // A crowd's players then lie close together in memory.
        self.layers.reserve_exact(1);
        self.layers.push(Playing { id, layer, sides: Sides::new(self.rest.len()) });
        self.events.clear();
        self.events.reserve(self.layers.len());
        id
    }

    /// Starts `layer`, and fades it in from nothing over `duration`.
    ///
    /// # Panics
    ///
    /// As for [`Player::play`], and if `duration` is negative or not finite, as do the other fades.
    #[track_caller]
    pub fn fade_in(&mut self, layer: Layer, duration: f64) -> LayerId {
        let (weight, duration) = (layer.weight(), not_negative("duration", duration));
        let id = self.play(layer.with_weight(0.0));
        self.fade(id, weight, duration);
        id
    }

    /// Fades `layer` in, and over the same `duration` stops every layer that has the same kind of
    /// [`Blend`] and the same mask. They fade from the weights that they have now, so it can interrupt
    /// another crossfade.
    #[track_caller]
    pub fn crossfade(&mut self, layer: Layer, duration: f64) -> LayerId {
        let fade =
            Fade { target: 0.0, time_left: not_negative("duration", duration), then_stop: true };
        let id = self.fade_in(layer, duration);
        if let Some((new, others)) = self.layers.split_last_mut() {
            for Playing { layer, .. } in
                others.iter_mut().filter(|other| other.layer.competes_with(&new.layer))
            {
                layer.fade = Some(fade);
            }
        }
        self.advance_fades(0.0);
        id
    }

    /// Changes a layer's weight steadily over `duration`. It keeps playing, even at zero or if it was
    /// being stopped. Nothing happens if it is gone.
    #[track_caller]
    pub fn fade(&mut self, id: LayerId, weight: f32, duration: f64) {
        self.start_fade(id, not_negative("weight", weight.into()), duration, false);
    }

    /// Fades a layer out over `duration`, which can be zero, and then removes it.
    #[track_caller]
    pub fn stop(&mut self, id: LayerId, duration: f64) {
        self.start_fade(id, 0.0, duration, true);
    }

    #[track_caller]
    fn start_fade(&mut self, id: LayerId, target: f64, duration: f64, then_stop: bool) {
        let time_left = not_negative("duration", duration);
        if let Some(layer) = self.layer_mut(id) {
            layer.fade = Some(Fade { target, time_left, then_stop });
        }
        self.advance_fades(0.0);
    }

    /// The layer that `id` names, unless it has been removed.
    #[must_use]
    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.layers().find(|&(known, _)| known == id).map(|(_, layer)| layer)
    }

    /// [`Player::layer`], to change its weight, speed, time or repeat.
    #[must_use]
    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|playing| playing.id == id).map(|playing| &mut playing.layer)
    }

    /// Every layer, in the order that they started.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (LayerId, &Layer)> {
        self.layers.iter().map(|playing| (playing.id, &playing.layer))
    }

    /// Moves every layer and fade on by `dt` seconds, and returns what happened. A negative `dt` winds
    /// the clips back, and leaves the fades.
    ///
    /// # Panics
    ///
    /// If `dt` is not finite.
    #[track_caller]
    pub fn advance(&mut self, dt: f64) -> &[Event] {
        let dt = finite("dt", dt);
        self.events.clear();
        for Playing { id, layer, .. } in &mut self.layers {
            match layer.clock.advance(dt) {
                0 => {}
                _ if layer.is_finished() => self.events.push(Event::Finished(*id)),
                ends => self.events.push(Event::Wrapped(*id, ends)),
            }
        }
        self.advance_fades(dt.max(0.0));
        &self.events
    }

    fn advance_fades(&mut self, dt: f64) {
        self.layers.retain_mut(|playing| playing.layer.advance_fade(dt));
    }
}

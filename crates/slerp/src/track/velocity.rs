//! How fast a track moves.

use super::curve::{Curve, KEY, Part, Rotations, cubic, vanishes};
use super::rows::Rows;
use super::{Key, Outside, Track};
use crate::arrays::{convert, normalized};
use crate::native::OneQuat;
use crate::registers::lanes;
use crate::spline::gap;
use crate::turn::{Turn, conjugate, product};
use crate::xyz::Xyz;
use slerp_core::{Lanes, Quats, Real};

impl<K: Key<Rotation = Rotations>> Track<K> {
    /// How fast the rotation or the pose turns at `time`: an axis in the parent's frame, as long as the speed in
    /// radians per unit of time.
    ///
    /// It is the curve's own derivative. At a key it is that of the segment which begins there, and at
    /// the last key that of the one which ends there. It is zero wherever the track holds still, so
    /// always for [`Interpolation::Step`](super::Interpolation::Step). A NaN time gives NaN.
    ///
    /// ```
    /// use slerp::track::{Interpolation, Track};
    ///
    /// let half_turn_about_z = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]];
    /// let track = Track::new(&[0.0, 2.0], &half_turn_about_z, Interpolation::Linear)?;
    /// assert_eq!(track.angular_velocity(0.5), [0.0, 0.0, std::f64::consts::PI / 2.0]);
    /// # Ok::<(), slerp::track::TrackError>(())
    /// ```
    #[must_use]
    pub fn angular_velocity(&self, time: f64) -> [K::Real; 3] {
        self.spin(time).rounded()
    }
}

impl<K: Key> Track<K> {
    fn spin(&self, time: f64) -> Xyz {
        let (time, backwards) = self.timeline.fold(time);
        if time.is_nan() {
            return Xyz::ZERO * time;
        }
        if self.timeline.outside == Outside::Clamp && !self.timeline.covers(time) {
            return Xyz::ZERO;
        }
        let (key, t) = self.timeline.find(time);
        let [_, spin] = self.velocities(key, t);
        if backwards { Xyz::ZERO - spin } else { spin }
    }

    /// The numbers' velocity and the angular velocity, `t` of the way on from `key`.
    pub(super) fn velocities(&self, key: usize, t: f64) -> [Xyz; 2] {
        let Some(last) = self.timeline.last_segment() else { return [Xyz::ZERO; 2] };
        let (key, t) = if key > last { (last, 1.0) } else { (key, t) };
        let quarter_duration = gap(self.timeline.time(key), self.timeline.time(key + 1));
        [self.numbers.slope(key, t), self.rotations.slope(key, t)]
            .map(|slope| (slope * 0.25).over(quarter_duration))
    }
}

impl<T: Real, P: Part> Rows<T, P> {
    /// The velocity, or for rotations the angular velocity, if `key`'s segment took unit time.
    fn slope(&self, key: usize, t: f64) -> Xyz {
        if P::SIZE == 0 || self.curve == Curve::Step {
            return Xyz::ZERO;
        }
        let quat = |field| OneQuat::<f64>::splat(convert(self.quat(key, field)));
        let (from, to) = (quat(KEY), quat(self.fields() + KEY));
        let nearer_to = || to.negate_if_negative(lanes(self.dot(key).into()));
        let shapes = || self.curve.shapes::<P>().map(quat);
        match (self.curve, P::ROTATES) {
            (Curve::Linear, true) => Turn::between(from.first(), nearer_to().first()).vector(),
            (Curve::Linear, false) => Xyz::split(to.minus(from).first()).0,
            (Curve::Smooth, true) => {
                let [leave, arrive] = shapes();
                squad_slope(
                    [from, leave, arrive, nearer_to()].map(|quat| normalized(quat.first()).0),
                    t,
                )
            }
            (_, rotates) => {
                let [leave, arrive] = shapes();
                let slope = leave.scale_add(lanes((1.0 - t) * (1.0 - 3.0 * t)), to.minus(from));
                let slope = arrive.scale_add(lanes(t * (2.0 - 3.0 * t)), slope).first();
                if rotates {
                    spin_of(cubic([&from, &leave, &arrive, &to], lanes(t)), slope)
                } else {
                    Xyz::split(slope).0
                }
            }
        }
    }
}

/// The angular velocity of the rotation that `point` stands for, while that changes at `slope`.
fn spin_of(point: OneQuat<f64>, slope: [f64; 4]) -> Xyz {
    if <OneQuat<f64> as Quats>::Lanes::all(vanishes(point)) {
        return Xyz::ZERO;
    }
    Xyz::split(product(slope, conjugate(point.first()))).0 * (2.0 / point.dot(point).first())
}

/// SQUAD is `lean·apart` applied to the point on the keys' arc, where `apart` leads from that point to
/// the one on the controls' arc.
fn squad_slope([p, a, b, q]: [[f64; 4]; 4], t: f64) -> Xyz {
    let [(on_keys, keys_spin), (on_controls, controls_spin)] =
        [(p, q), (a, b)].map(|(from, to)| {
            let spin = Turn::between(from, to).vector();
            (product(Turn::by(spin * t).quat(), from), spin)
        });
    let apart = Turn::between(on_keys, on_controls);
    let apart_rate = apart.rate_for(controls_spin - keys_spin.rotated(apart.quat()));
    let (lean, lean_rate) = (2.0 * t * (1.0 - t), 2.0 - 4.0 * t);
    let leaning = Turn::by(apart.vector() * lean);
    leaning.velocity_for(apart.vector() * lean_rate + apart_rate * lean)
        + keys_spin.rotated(leaning.quat())
}

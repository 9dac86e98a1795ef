//! Following a target with inertia.

use crate::Rotation;
use crate::arrays::{convert, normalized};
use crate::checks::debug_check;
use crate::damp::half_lives;
use crate::turn::{Turn, product};
use crate::xyz::Xyz;
use slerp_core::Real;

/// The root of `(1 + x)·e⁻ˣ = ½`: how many time constants a spring takes from rest to halfway.
const TO_HALFWAY: f64 = 1.678_346_990_016_660_7;
/// Below this, the squared offset and rate count as zero, before they become slow subnormals.
const AT_REST: f64 = 1e-80;

/// A critically damped follower. It starts smoothly, does not overshoot from rest, and keeps its
/// angular velocity when the target jumps.
///
/// Each update is the exact motion towards a target that holds still for that step, computed in `f64`,
/// so the path to a fixed target is the same at any frame rate.
///
/// ```
/// let (mut camera, target) = (slerp::Spring::new([0.0, 0.0, 0.0, 1.0]), [1.0_f32, 0.0, 0.0, 0.0]);
/// for _ in 0..30 {
///     camera.update(target, 0.5, 1.0 / 60.0);
/// }
/// assert!((camera.rotation()[0].abs() - 0.5_f32.sqrt()).abs() < 1e-6);
/// assert!(camera.angular_velocity()[0].abs() > 3.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Spring<Q: Rotation = [f32; 4]> {
    rotation: Q,
    /// The latest target as it came.
    target: [Q::Scalar; 4],
    /// That target at unit length, with the sign that keeps the rotation's own from flipping.
    anchor: [f64; 4],
    /// The turn from the anchor to the rotation.
    offset: Turn,
    /// How fast the offset's vector changes.
    rate: Xyz,
}

impl<Q: Rotation> Spring<Q> {
    /// A spring at rest at `rotation`. See also [bad input](crate#bad-input).
    #[must_use]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn new(rotation: Q) -> Self {
        let target = rotation.into_xyzw();
        debug_check("rotation", target);
        let (anchor, offset) = (normalized(target).0, Turn::by(Xyz::ZERO));
        Self { rotation, target, anchor, offset, rate: Xyz::ZERO }
    }

    /// This spring, turning at `velocity`, as when it takes over from an animation. If that is not
    /// finite, every update gives NaN.
    #[must_use]
    pub fn with_angular_velocity(self, velocity: [Q::Scalar; 3]) -> Self {
        Self { rate: self.offset.rate_for(Xyz::of(velocity)), ..self }
    }

    /// Where it is now.
    #[must_use]
    pub fn rotation(&self) -> Q {
        self.rotation
    }

    /// How fast it turns: an axis in the parent's frame, as long as the speed in radians per unit of time.
    #[must_use]
    pub fn angular_velocity(&self) -> [Q::Scalar; 3] {
        self.offset.velocity_for(self.rate).rounded()
    }

    /// Moves on by `dt` towards `target`, and returns the new rotation. From rest, it covers the first
    /// half of the short arc in `half_life`.
    ///
    /// A zero `dt` changes nothing, and otherwise a zero `half_life` arrives at once and stops. A
    /// negative one of either counts as zero. [Bad input](crate#bad-input) gives NaN for this update
    /// alone, and leaves the spring as it was.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn update(&mut self, target: Q, half_life: Q::Scalar, dt: Q::Scalar) -> Q {
        let (target, half_life, dt) = (target.into_xyzw(), half_life.into(), dt.into());
        debug_check("target", target);
        let mut next = if target == self.target { *self } else { self.aimed_at(target) };
        let steps = TO_HALFWAY * half_lives(half_life, dt);
        next.advance(steps, TO_HALFWAY / half_life, dt);
        let rotation = product(next.offset.quat(), next.anchor);
        if rotation[3].is_nan() {
            return Q::from_xyzw([Real::of(f64::NAN); 4]);
        }
        if dt > 0.0 {
            *self = Self { rotation: Q::from_xyzw(convert(rotation)), ..next };
        }
        self.rotation
    }

    /// The same rotation and angular velocity, measured from another target.
    fn aimed_at(&self, target: [Q::Scalar; 4]) -> Self {
        let now = product(self.offset.quat(), self.anchor);
        let anchor = crate::spline::aligned(normalized(target).0, now);
        let offset = Turn::between(anchor, now);
        let rate = offset.rate_for(self.offset.velocity_for(self.rate));
        Self { target, anchor, offset, rate, ..*self }
    }

    /// Solves `x″ + 2k·x′ + k²·x = 0` over `dt`, which is `steps` times `1 / k`.
    fn advance(&mut self, steps: f64, k: f64, dt: f64) {
        if dt <= 0.0 && steps == 0.0 {
            return;
        }
        let (x, v, decay) = (self.offset.vector(), self.rate, libm::exp(-steps));
        let offset = x * ((1.0 + steps) * decay) + v * (dt * decay);
        let rate = v * ((1.0 - steps) * decay) - x * (k * (steps * decay));
        let arrived = decay == 0.0 || offset.dot(offset) + rate.dot(rate) < AT_REST;
        let (offset, rate) = if arrived { (Xyz::ZERO, Xyz::ZERO) } else { (offset, rate) };
        (self.offset, self.rate) = (Turn::by(offset), rate);
    }
}

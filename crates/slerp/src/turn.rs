//! Rotations as an axis and an angle, and how fast they change. All axes are in the parent's frame.

use crate::xyz::Xyz;

/// The rotation `first`, and then `second`.
#[inline]
pub(crate) fn product(second: [f64; 4], first: [f64; 4]) -> [f64; 4] {
    let ((a, a_w), (b, b_w)) = (Xyz::split(second), Xyz::split(first));
    (b * a_w + a * b_w + a.cross(b)).join(a_w * b_w - a.dot(b))
}

#[inline]
pub(crate) fn conjugate([x, y, z, w]: [f64; 4]) -> [f64; 4] {
    [-x, -y, -z, w]
}

/// A turn about a fixed axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// Unit, or zero if there is no turn.
    axis: Xyz,
    half_angle: f64,
    sine: f64,
    cosine: f64,
}

/// `vector` at unit length, or zero, and the length that it had.
#[inline]
fn direction(vector: Xyz) -> (Xyz, f64) {
    let length = libm::sqrt(vector.dot(vector));
    (if length == 0.0 { vector } else { vector * (1.0 / length) }, length)
}

impl Turn {
    /// The turn about `vector` by its length in radians.
    #[inline]
    pub(crate) fn by(vector: Xyz) -> Self {
        let (axis, angle) = direction(vector);
        let (sine, cosine) = libm::sincos(angle * 0.5);
        Self { axis, half_angle: angle * 0.5, sine, cosine }
    }

    /// The turn from one unit quaternion to another, neither negated.
    #[inline]
    pub(crate) fn between(from: [f64; 4], to: [f64; 4]) -> Self {
        let (vector, cosine) = Xyz::split(product(to, conjugate(from)));
        let (axis, sine) = direction(vector);
        Self { axis, half_angle: libm::atan2(sine, cosine), sine, cosine }
    }

    /// Undoes [`Turn::by`].
    #[inline]
    pub(crate) fn vector(self) -> Xyz {
        self.axis * (2.0 * self.half_angle)
    }

    #[inline]
    pub(crate) fn quat(self) -> [f64; 4] {
        (self.axis * self.sine).join(self.cosine)
    }

    /// The angular velocity while [`Turn::vector`] changes at `rate`: the left Jacobian.
    #[inline]
    pub(crate) fn velocity_for(self, rate: Xyz) -> Xyz {
        self.across_axis(rate, self.sine / self.half_angle, self.sine)
    }

    /// Undoes [`Turn::velocity_for`].
    #[inline]
    pub(crate) fn rate_for(self, velocity: Xyz) -> Xyz {
        self.across_axis(velocity, self.half_angle / self.sine, -self.sine)
    }

    /// Scales the part of `vector` that is across the axis, and turns it by the half angle.
    #[inline]
    fn across_axis(self, vector: Xyz, scale: f64, sine: f64) -> Xyz {
        if self.sine == 0.0 {
            return vector;
        }
        let along = self.axis * self.axis.dot(vector);
        along + ((vector - along) * self.cosine + self.axis.cross(vector) * sine) * scale
    }
}

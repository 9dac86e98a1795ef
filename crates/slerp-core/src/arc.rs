//! Arcs beyond the kernel's range: longer than a quarter circle, or followed past their ends.
//!
//! Both come back to the kernel. [`Halved`] cuts a long arc at its midpoint; [`Plane`] handles the
//! rest by measuring the angle and turning through a quarter circle's weights.

use crate::kernel::{self, arc_over_sine};
use crate::lengths::Ends;
use crate::{Lanes, Mask, Quats, Real, own_frame};
use core::f64::consts::{PI, TAU};

/// Below this squared length, the sum of two unit ends has lost too many digits to aim with.
const SHORTEST_SUM_SQUARED: f64 = 1.0 / 128.0;
/// How many epsilons of rotation, in radians, a mismatch of lengths may tilt that sum by.
const GREATEST_TILT: f64 = 24.0;

/// An arc between unit ends, seen as two halves that each fit the kernel.
#[derive(Clone, Copy)]
pub struct Halved<Q: Quats> {
    sum: Q,
    difference: Q,
    sum_squared: Q::Lanes,
    /// The difference of the ends' squared lengths, which tilts their sum.
    mismatch: Q::Lanes,
}

impl<Q: Quats> Halved<Q> {
    /// The arc from `from` to `to`, neither negated.
    #[inline(always)]
    pub fn new(from: Q, to: Q) -> Self {
        own_frame!(Q::Lanes, {
            let (sum, difference) = (from.plus(to), to.minus(from));
            Self {
                sum,
                difference,
                sum_squared: sum.squared(),
                mismatch: sum.times(difference).sum(),
            }
        })
    }

    /// For one arc, its whole cosine, if it is short enough not to need halving. A limit
    /// nearer to zero would make random arcs mispredict.
    #[inline(always)]
    pub fn short_cosine(self) -> Option<Q::Lanes> {
        let short = self.sum_squared.first() > Real::of(3.8);
        short.then(|| self.sum_squared.mul_add(Lanes::constant(0.5), Lanes::constant(-1.0)))
    }

    /// Where the ends, if equally long, are not nearly opposite.
    #[inline(always)]
    pub fn is_short_of_opposite(self) -> Mask<Q> {
        Q::Lanes::constant(SHORTEST_SUM_SQUARED).less(self.sum_squared)
    }

    /// Where the ends are not so nearly opposite that their sum points the wrong way.
    #[inline(always)]
    pub fn has_midpoint(&self) -> Mask<Q> {
        own_frame!(Q::Lanes, {
            let blur = self.mismatch * Lanes::constant(1.0 / (GREATEST_TILT * Q::Real::EPSILON));
            blur.mul_add(blur, Lanes::constant(SHORTEST_SUM_SQUARED)).less(self.sum_squared)
        })
    }

    /// The point at `t` in [0, 1].
    #[inline(always)]
    pub fn at(&self, t: Q::Lanes) -> Q {
        own_frame!(Q::Lanes, {
            let half_cosine = (self.sum_squared * Q::Lanes::constant(0.25)).sqrt();
            let offset = t + t - Q::Lanes::constant(1.0);
            let twice_nearer_end = self.sum.plus(self.difference.negate_if_negative(offset));
            kernel::with_cosine(
                self.sum,
                twice_nearer_end.scale(half_cosine),
                half_cosine,
                offset.abs(),
            )
        })
    }
}

/// `[cos, sin]` of a number of turns in [−½, ½], up to a shared positive factor.
#[inline(always)]
fn circle<Q: Quats>(turns: Q::Lanes) -> [Q::Lanes; 2] {
    own_frame!(Q::Lanes, {
        // Half of the angle fits in a quarter circle, where the kernel's weights are its cos and sin.
        let [cos, sin] = kernel::weights::<Q>(Q::Lanes::constant(0.0), (turns + turns).abs());
        [(cos - sin) * (cos + sin), ((cos + cos) * sin).negate_if_negative(turns)]
    })
}

/// Veltkamp's split into two numbers that each have at most half of the digits.
#[inline(always)]
fn halves<V: Lanes>(value: V) -> [V; 2] {
    let splitter = if V::Real::IS_DOUBLE { (1 << 27) + 1 } else { (1 << 12) + 1 };
    let spread = value * V::constant(splitter as f64);
    let high = spread - (spread - value);
    [high, value - high]
}

/// The circle through two points, as a start and a direction at right angles to it.
#[derive(Clone, Copy)]
pub struct Plane<Q: Quats> {
    start: Q,
    across: Q,
    /// The length of `across` over that of `start`.
    aspect: Q::Lanes,
    /// With `cosine`, the arc's angle, up to a shared factor.
    sine: Q::Lanes,
    cosine: Q::Lanes,
    /// Below this, `sine` is rounding noise.
    noise: Q::Lanes,
}

impl<Q: Quats> Plane<Q> {
    /// The circle from `from` through `to`, whose dot product is `dot`.
    #[inline(always)]
    pub fn new(from: Q, to: Q, dot: Q::Lanes) -> Self {
        // The shorter chord is nearly exact where the dot says least: near 0 and half a turn.
        let chord = own_frame!(Q::Lanes, to.minus(from.negate_if_negative(dot)));
        Self::with_chord(from, chord, chord.dot(from), dot)
    }

    /// [`Plane::new`] for nearly opposite points whose lengths, from ½ to 2, may differ.
    #[inline(always)]
    pub fn exact(from: Q, to: Q, dot: Q::Lanes) -> Self {
        let chord = own_frame!(Q::Lanes, {
            // Dekker's product: halves multiply exactly, so what cancels leaves no rounding behind.
            let [ratio, ratio_rest] = halves(dot / from.dot(from));
            let high = from.zip_with(
                from,
                #[inline(always)]
                |part, _| halves(part)[0],
            );
            let low = from.minus(high);
            let coarse = to.minus(high.scale(ratio));
            coarse
                .minus(high.scale(ratio_rest))
                .minus(low.scale(ratio))
                .minus(low.scale(ratio_rest))
        });
        Self::with_chord(from, chord, chord.dot(from), dot)
    }

    /// The circle in the plane of `from` and `chord`, whose dot product is `along`.
    #[inline(always)]
    fn with_chord(from: Q, chord: Q, along: Q::Lanes, cosine: Q::Lanes) -> Self {
        own_frame!(Q::Lanes, {
            let (constant, squared) = (Q::Lanes::constant, from.dot(from));
            let across = chord.scale(squared).minus(from.scale(along));
            let sine = (across.dot(across) * (constant(1.0) / squared)).sqrt();
            let noise =
                along.abs().mul_add(constant(8.0 * Q::Real::EPSILON), constant(Q::Real::TINY));
            Self { start: from, across, aspect: sine, sine, cosine, noise }
        })
    }

    /// Where the points are parallel or opposite, and so define no circle.
    #[inline(always)]
    pub fn is_undefined(self) -> Mask<Q> {
        self.sine.less(self.noise)
    }

    /// Turns towards `spare` where the circle is undefined. It must be as long as the start, and
    /// at right angles to it if the points can be opposite.
    #[inline(always)]
    pub fn or_towards(self, spare: Q) -> Self {
        own_frame!(Q::Lanes, {
            let undefined = self.is_undefined();
            Self {
                across: Q::select(undefined, spare, self.across),
                aspect: Lanes::select(undefined, Lanes::constant(1.0), self.aspect),
                sine: Lanes::select(undefined, Lanes::constant(0.0), self.sine),
                ..self
            }
        })
    }

    /// The angle between the points, in [0, π].
    #[inline(always)]
    pub fn angle(&self) -> Q::Lanes {
        own_frame!(Q::Lanes, {
            let constant = Q::Lanes::constant;
            let radius = self.sine.mul_add(self.sine, self.cosine * self.cosine).sqrt();
            let acute = self.sine / radius * arc_over_sine(self.cosine.abs() / radius);
            Lanes::select(self.cosine.less(constant(0.0)), constant(PI) - acute, acute)
        })
    }

    /// The arc's direction at its start, as long as its angle. The start must be unit.
    #[inline(always)]
    pub fn tangent(self) -> Q {
        self.across.scale(self.angle() / self.aspect)
    }

    #[inline(always)]
    fn point(&self, [cos, sin]: [Q::Lanes; 2]) -> Q {
        own_frame!(Q::Lanes, {
            self.across.scale_add(sin, self.start.scale(cos * self.aspect)).normalize()
        })
    }

    /// The unit point `turns` round the circle from the start.
    #[inline(always)]
    fn after(&self, turns: Q::Lanes) -> Q {
        self.point(circle::<Q>(turns.offset_from_integer()))
    }

    /// The unit point at any `t`.
    #[inline(always)]
    pub fn at(&self, t: Q::Lanes) -> Q {
        own_frame!(Q::Lanes, self.after(self.angle() * Lanes::constant(1.0 / TAU) * t))
    }

    /// The point at the angle of `[cos, sin]`, or `None` if that reaches the end. The two angles
    /// must be less than half a circle apart.
    #[inline(always)]
    fn before_end(self, [cos, sin]: [Q::Lanes; 2]) -> Option<Q> {
        let reached =
            (self.sine * cos).at_most(self.cosine.mul_add(sin, Lanes::constant(Q::Real::TINY)));
        if Q::Lanes::all(reached) { None } else { Some(self.point([cos, sin])) }
    }

    /// For one quaternion, the unit point `radians >= 0` along, or `None` if that reaches the end.
    #[inline(always)]
    pub fn step(self, radians: Q::Real) -> Option<Q> {
        let turns = radians * Real::of(1.0 / TAU);
        if turns >= Real::of(0.5) {
            return None;
        }
        let angle = circle::<Q>(Lanes::splat(turns));
        let acute_on_obtuse = turns < Real::of(0.2) && self.cosine.first() < Real::of(0.0);
        if acute_on_obtuse { Some(self.point(angle)) } else { self.before_end(angle) }
    }

    /// The unit point a quarter circle from the end, on the start's side.
    #[inline(always)]
    pub fn quarter_before_end(self) -> Q {
        self.point([self.sine, Q::Lanes::constant(0.0) - self.cosine])
    }
}

/// [`Plane::step`] along the short arc, which is quicker because that is at most a quarter circle.
#[inline(always)]
pub fn short_step<Q: Quats>(Ends { from, to, dot }: Ends<Q>, radians: Q::Real) -> Option<Q> {
    // A little over a quarter circle, so that rounding cannot leave the longest arc unfinished.
    let (quarters, most) = (radians * Real::of(4.0 / TAU), Real::of(1.0 + 1.0 / 1024.0));
    let angle = kernel::weights::<Q>(
        Lanes::constant(0.0),
        Lanes::splat(if quarters > most { most } else { quarters }),
    );
    // A step never goes beyond the end, so it needs none of the short chord's extra digits.
    let plane = Plane::with_chord(from, to, dot, dot.abs());
    Plane { across: plane.across.negate_if_negative(dot), ..plane }.before_end(angle)
}

/// The point reached from unit `start` along `tangent`, which undoes [`Plane::tangent`].
#[inline(always)]
pub fn follow<Q: Quats>(start: Q, tangent: Q) -> Q {
    let angle = tangent.dot(tangent).sqrt();
    let plane = Plane::new(start, start.plus(tangent), Lanes::constant(1.0));
    plane.or_towards(start).after(angle * Lanes::constant(1.0 / TAU))
}

/// A quaternion at right angles to `quat`, and as long.
#[inline(always)]
pub fn perpendicular<Q: Quats>(quat: Q) -> Q {
    own_frame!(Q::Lanes, { quat.swap_pairs().times(Q::constant([-1.0, 1.0, -1.0, 1.0])) })
}

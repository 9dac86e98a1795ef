//! Prepared keys, and the curves through them.
//!
//! Each key has a row of fields, which describe the segment that it begins. Tracks that share a
//! timeline share rows, with each field's values side by side, so a field loads straight into lanes.

use crate::native::OneQuat;
use crate::registers::lanes;
use alloc::vec;
use alloc::vec::Vec;
use slerp_core::{
    Columns, Lanes, MAX_LANES, PADDING, Placement, Quats, Real, Wide, kernel, rotation,
};

/// Where the key starts in a row.
pub(super) const KEY: usize = 0;
/// Where a linear row keeps the dot product with the next key: the arc's angle and its sign.
pub(super) const DOT: usize = 4;
/// Where a spline's row keeps the control or the tangent at the segment's start.
pub(super) const LEAVE: usize = 4;
/// Where it keeps the one at the segment's end.
pub(super) const ARRIVE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Curve {
    Step,
    Linear,
    Squad,
    Cubic,
}

impl Curve {
    /// The fields in a row.
    #[inline(always)]
    pub(super) fn fields(self) -> usize {
        match self {
            Self::Step => 4,
            Self::Linear => DOT + 1,
            Self::Squad | Self::Cubic => ARRIVE + 4,
        }
    }

    /// The curve at `t`. `quat` loads four fields, counting on into the next row, and `dot` gives
    /// the dot product of the two keys.
    #[inline(always)]
    pub(super) fn at<Q: Quats>(
        self,
        t: Q::Lanes,
        quat: impl Fn(usize) -> Q,
        dot: impl Fn(Q, Q) -> Q::Lanes,
    ) -> Q {
        let from = quat(KEY);
        if self == Self::Step {
            // Only NaN differs from itself.
            return Q::select(t.equals(t), from, from.scale(t));
        }
        let to = quat(self.fields() + KEY);
        match self {
            Self::Squad => rotation::squad(
                [from, quat(LEAVE), quat(ARRIVE), to.negate_if_negative(from.dot(to))],
                t,
            ),
            Self::Cubic => hermite([from, quat(LEAVE), quat(ARRIVE), to], t),
            _ => kernel::with_dot(from, to, dot(from, to), t),
        }
    }
}

/// The normalised Hermite spline with tangents that are already scaled by the segment's duration.
#[inline(always)]
fn hermite<Q: Quats>([from, leave, arrive, to]: [Q; 4], t: Q::Lanes) -> Q {
    Q::Lanes::own_frame_in_debug(
        #[inline(always)]
        || {
            let one = Q::Lanes::constant(1.0);
            let rest = one - t;
            let start = leave.scale_add(t, from.scale(one + t + t));
            let end = to.scale(one + rest + rest).minus(arrive.scale(rest));
            let point = end.scale_add(t * t, start.scale(rest * rest));
            let vanishes = point.dot(point).less(Lanes::constant(Q::Real::TINY * Q::Real::TINY));
            Q::select(vanishes, from, point.normalize())
        },
    )
}

#[derive(Clone, Debug)]
pub(super) struct Rows<T> {
    pub(super) curve: Curve,
    /// How many tracks share the rows.
    pub(super) width: usize,
    /// Padded so that any field can be loaded as a whole register.
    values: Vec<T>,
}

impl<T: Real> Rows<T> {
    /// A single track's rows, with no keys in them yet.
    pub(super) fn blank(curve: Curve, keys: usize) -> Self {
        Self { curve, width: 1, values: vec![T::of(PADDING); keys * curve.fields() + MAX_LANES] }
    }

    /// The rows of single tracks with one curve and `keys` keys each, side by side.
    pub(super) fn merge(mut tracks: Vec<Self>, keys: usize) -> Self {
        if tracks.len() == 1 {
            return tracks.remove(0);
        }
        let (curve, width) = (tracks[0].curve, tracks.len());
        // Built backwards in stages, so that the tracks can give their memory back as this grows.
        let mut values = vec![T::of(PADDING); MAX_LANES];
        let mut left = keys * curve.fields();
        let stage = left.div_ceil(8);
        while left > 0 {
            let taken = left.saturating_sub(stage)..left;
            values.reserve_exact(taken.len() * width);
            left = taken.start;
            for field in taken.rev() {
                values.extend(tracks.iter().rev().map(|track| track.values[field]));
            }
            for track in &mut tracks {
                track.values.truncate(left);
                track.values.shrink_to_fit();
            }
        }
        values.reverse();
        Self { curve, width, values }
    }

    /// Four fields of a single track.
    #[inline(always)]
    pub(super) fn quat(&self, key: usize, field: usize) -> [T; 4] {
        self.four_values(key * self.curve.fields() + field)
    }

    #[inline(always)]
    pub(super) fn four_values(&self, start: usize) -> [T; 4] {
        self.values[start..start + 4].as_chunks().0[0]
    }

    /// Sets fields of a single track.
    pub(super) fn set(&mut self, key: usize, field: usize, values: &[T]) {
        self.values[key * self.curve.fields() + field..][..values.len()].copy_from_slice(values);
    }

    /// A single track, `t` of the way on from `key`.
    #[inline(always)]
    pub(super) fn sample_one(&self, key: usize, t: f64) -> [T; 4] {
        let t = T::of(t);
        if t == T::of(0.0) {
            return self.quat(key, KEY);
        }
        let quat = inlined(
            #[inline(always)]
            |field| OneQuat::<T>::splat(self.quat(key, field)),
        );
        self.curve
            .at(
                lanes(t),
                quat,
                #[inline(always)]
                |_, _| lanes(self.quat(key, DOT)[0]),
            )
            .first()
    }

    /// Hands `write` the samples of all tracks, a block at a time, with its first track's number.
    #[inline(always)]
    pub(super) fn sample_all<V: Wide<Real = T>>(
        &self,
        key: usize,
        t: f64,
        write: impl FnMut(usize, Columns<V>),
    ) {
        let (t, width) = (T::of(t), self.width);
        let row = &self.values[key * self.curve.fields() * width..];
        // Lanes past the last track read the next field's values, and are never written out.
        let padded = width.next_multiple_of(V::LANES);
        let field = inlined(
            #[inline(always)]
            |field: usize| &row[field * width..][..padded],
        );
        let between = t > T::of(0.0);
        if between && self.curve == Curve::Linear {
            // Its own loop, so that the bounds checks and the terms in `t` alone are done once.
            let fields = [
                field(0),
                field(1),
                field(2),
                field(3),
                field(4),
                field(5),
                field(6),
                field(7),
                field(8),
            ];
            sample_blocks(
                Curve::Linear,
                V::splat(t),
                padded,
                #[inline(always)]
                |field| fields[field],
                write,
            );
        } else {
            sample_blocks(
                if between { self.curve } else { Curve::Step },
                V::splat(t),
                padded,
                field,
                write,
            );
        }
    }
}

#[inline(always)]
fn sample_blocks<'a, V: Wide>(
    curve: Curve,
    t: V,
    padded: usize,
    field: impl Fn(usize) -> &'a [V::Real],
    mut write: impl FnMut(usize, Columns<V>),
) {
    let mut first = 0;
    while padded - first >= V::LANES {
        let load = inlined(
            #[inline(always)]
            |index| V::load(&field(index)[first..][..V::LANES]),
        );
        let quat = inlined(
            #[inline(always)]
            |index| Columns([load(index), load(index + 1), load(index + 2), load(index + 3)]),
        );
        write(
            first,
            curve
                .at(
                    t,
                    quat,
                    #[inline(always)]
                    |_, _| load(DOT),
                )
                .into_lane_order(),
        );
        first += V::LANES;
    }
}

/// Lets a closure carry an attribute, which stable Rust allows only on arguments.
#[inline(always)]
fn inlined<R, F: Fn(usize) -> R>(closure: F) -> F {
    closure
}

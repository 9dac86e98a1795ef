//! Sampling rows at one time.

use super::curve::{Curve, DOT, KEY, Part, Rotations};
use super::rows::Rows;
use crate::native::OneQuat;
use crate::registers::lanes;
use slerp_core::{Columns, Quats, Real, Wide, indexed_closure, own_frame};

impl<T: Real, P: Part> Rows<T, P> {
    /// A single track, `t` of the way on from `key`. `curve` is its own, which the caller may know.
    #[inline(always)]
    pub(super) fn sample_one(&self, curve: Curve, key: usize, t: f64) -> [T; 4] {
        let (t, row) = (T::of(t), key * curve.fields::<P>());
        if const { P::SIZE == 0 } || t == T::of(0.0) {
            return self.quat_at_offset(row + KEY);
        }
        let sample = curve.at::<P, _>(
            lanes(t),
            #[inline(always)]
            |field| OneQuat::<T>::splat(self.quat_at_offset(row + field)),
            #[inline(always)]
            || lanes(self.value(row + DOT)),
        );
        sample.first()
    }
}

impl<T: Real> Rows<T, Rotations> {
    /// Hands `write` the samples of all tracks, a block at a time, with its first track's number.
    #[inline(always)]
    pub(super) fn sample_all<V: Wide<Real = T>>(
        &self,
        key: usize,
        t: f64,
        write: impl FnMut(usize, Columns<V>),
    ) {
        let (t, width) = (T::of(t), self.width);
        let row = self.starting_at(key);
        // Lanes past the last track read the next field's values, and are never written out.
        let padded = width.next_multiple_of(V::LANES);
        let field = indexed_closure(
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
    own_frame!(V, {
        let mut first = 0;
        while padded - first >= V::LANES {
            let load = indexed_closure(
                #[inline(always)]
                |index| V::load(&field(index)[first..][..V::LANES]),
            );
            let quat = indexed_closure(
                #[inline(always)]
                |index| Columns([load(index), load(index + 1), load(index + 2), load(index + 3)]),
            );
            let block = curve.at::<Rotations, _>(
                t,
                quat,
                #[inline(always)]
                || load(DOT),
            );
            own_frame!(V, write(first, block.into_lane_order()));
            first += V::LANES;
        }
    })
}

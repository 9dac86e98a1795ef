//! The one layout that a pose has from sampling to matrices: joints side by side, in their own order.

use slerp_core::{Columns, MAX_LANES, Wide, indexed_closure, own_frame};

/// How many joints a block has, on every back end.
pub(crate) const BLOCK: usize = MAX_LANES;

/// One number of each of a block's joints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [f32; BLOCK]);

/// The transforms of [`BLOCK`] joints. The constants below say where each part's rows start.
pub(crate) type Block = [Row; 10];

pub(crate) const TRANSLATION: usize = 0;
pub(crate) const ROTATION: usize = 3;
pub(crate) const SCALE: usize = 7;

impl Row {
    #[inline(always)]
    pub(crate) fn load<V: Wide<Real = f32>>(&self, lane: usize) -> V {
        V::load(&self.0[lane..][..V::LANES])
    }

    #[inline(always)]
    pub(crate) fn store<V: Wide<Real = f32>>(&mut self, lane: usize, values: V) {
        values.store(&mut self.0[lane..][..V::LANES]);
    }
}

/// The quaternions in the first four of `rows`, from `lane` on.
#[inline(always)]
pub(crate) fn load_quats<V: Wide<Real = f32>>(rows: &[Row], lane: usize) -> Columns<V> {
    let load = indexed_closure(
        #[inline(always)]
        |row| own_frame!(V, rows[row].load(lane)),
    );
    Columns([load(0), load(1), load(2), load(3)])
}

#[inline(always)]
pub(crate) fn store_quats<V: Wide<Real = f32>>(rows: &mut [Row], lane: usize, quats: Columns<V>) {
    for (row, component) in rows[..4].iter_mut().zip(quats.0) {
        row.store(lane, component);
    }
}

/// The block and the first lane of each register that holds some of `joints` joints.
#[inline(always)]
pub(crate) fn registers<V: Wide>(joints: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..joints.div_ceil(V::LANES)).map(|index| (index * V::LANES / BLOCK, index * V::LANES % BLOCK))
}

/// The rotations `first`, and then `second`.
#[inline(always)]
pub(crate) fn product<V: Wide>(second: Columns<V>, first: Columns<V>) -> Columns<V> {
    own_frame!(V, {
        let ([ax, ay, az, aw], [bx, by, bz, bw]) = (second.0, first.0);
        Columns([
            aw.mul_add(bx, ax.mul_add(bw, ay * bz - az * by)),
            aw.mul_add(by, ay.mul_add(bw, az * bx - ax * bz)),
            aw.mul_add(bz, az.mul_add(bw, ax * by - ay * bx)),
            aw * bw - ax.mul_add(bx, ay.mul_add(by, az * bz)),
        ])
    })
}

#[inline(always)]
pub(crate) fn inverse<V: Wide>(Columns([x, y, z, w]): Columns<V>) -> Columns<V> {
    let zero = V::constant(0.0);
    Columns([zero - x, zero - y, zero - z, w])
}

/// A component of a unit quaternion, or zero if it is only an exporter's rounding. Products of such
/// components are subnormal, which made a crossfade of real clips take twice as long.
pub(crate) fn without_noise(component: f32) -> f32 {
    if component.abs() < f32::EPSILON / 4.0 { 0.0 } else { component }
}

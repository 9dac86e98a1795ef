//! Keeping a mix on the side that it started on.
//!
//! The short arc between two rotations changes sides as they pass 180° apart, and a mix along it jumps.
//! So each joint counts the laps by which the continuous turn between them exceeds the short one.

use crate::layout::{BLOCK, Row, inverse, load_quats, product, store_quats};
use alloc::boxed::Box;
use alloc::vec;
use slerp_core::{Columns, Quats, Wide, own_frame, rotation};

/// The dot product of rotations 90° apart. A turn that changes by more in one frame has jumped, as at a
/// step or a cut, and starts again on the short arc. So a smaller turn cannot pass 180° by the next frame.
const QUARTER_TURN: f64 = core::f64::consts::FRAC_1_SQRT_2;
/// Below this squared sine, a turn's axis is mostly rounding.
const NO_AXIS: f64 = 1e-10;

/// What one mix remembers from frame to frame.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    /// A bit for each register, counting round after 64, that had a joint which was far apart or had laps in
    /// the last frame. The others' `turns` can be old, but none of those can pass 180°, so they stay unread.
    watched: u64,
    /// The same for this frame so far.
    watching: u64,
    /// For each block, the short turn from one input to the other, and then the laps about its axis.
    turns: Box<[[Row; 5]]>,
}

impl Sides {
    pub(crate) fn new(joints: usize) -> Self {
        let turns = vec![[Row([0.0; BLOCK]); 5]; joints.div_ceil(BLOCK)].into();
        Self { watched: 0, watching: 0, turns }
    }

    /// Starts every joint on the short arc again.
    #[inline]
    pub(crate) fn forget(&mut self) {
        if core::mem::take(&mut self.watching) != 0 {
            self.turns.as_flattened_mut().fill(Row([0.0; BLOCK]));
        }
    }

    #[inline(always)]
    pub(crate) fn start_frame(&mut self) {
        self.watched = core::mem::take(&mut self.watching);
    }

    /// Corrects `mixed`, which the kernel gave along the short arc, for one register of joints.
    #[inline(always)]
    pub(crate) fn follow<V: Wide<Real = f32>>(
        &mut self,
        (block, lane): (usize, usize),
        [from, to]: [&Columns<V>; 2],
        dot: V,
        t: V,
        mixed: &mut Columns<V>,
    ) {
        let (zero, limit) = (V::constant(0.0), V::constant(QUARTER_TURN));
        let (far, beyond) = (dot.abs().less(limit), V::constant(1.0).less(t));
        let bit = 1 << ((BLOCK * block + lane) / V::LANES % 64);
        let was_watched = self.watched & bit != 0;
        if !was_watched && !V::any(V::either(far, beyond)) {
            return;
        }
        let rows = &mut self.turns[block];
        let mut turn = product(*to, inverse(*from)).negate_if_negative(dot);
        let (last, mut laps) =
            if was_watched { (load_quats(rows, lane), rows[4].load(lane)) } else { (turn, zero) };
        let passed = turn.dot(last).less(zero - limit);
        if V::any(V::either(V::either(passed, beyond), zero.less(laps.abs()))) {
            let ends = [*from, *to];
            (turn, laps, *mixed) = V::out_of_line(
                #[inline(always)]
                move || the_long_way(&ends, t, [turn, last], laps),
            );
        }
        store_quats(rows, lane, turn);
        rows[4].store(lane, laps);
        if V::any(V::either(far, zero.less(laps.abs()))) {
            self.watching |= bit;
        }
    }
}

/// The turn to remember, its laps, and the mix, given the short turn now and the last one.
#[inline(always)]
fn the_long_way<V: Wide>(
    &[from, to]: &[Columns<V>; 2],
    t: V,
    [turn, last]: [Columns<V>; 2],
    laps: V,
) -> (Columns<V>, V, Columns<V>) {
    let (zero, one, limit) = (V::constant(0.0), V::constant(1.0), V::constant(QUARTER_TURN));
    let (turn, axis, laps) = own_frame!(V, {
        let axis_of = |Columns([x, y, z, _]): Columns<V>| Columns([x, y, z, zero]);
        let lacks_axis = axis_of(turn).squared().less(V::constant(NO_AXIS));
        let turn = Columns::select(V::both(lacks_axis, zero.less(laps.abs())), last, turn);
        // The axis reverses as the turn passes a half turn, which adds a lap, or a whole one.
        let change = turn.dot(last);
        let counted = laps.negate_if_negative(axis_of(turn).dot(last));
        let counted = V::select(change.less(zero - limit), zero - one - laps, counted);
        // At either end the laps do not show, so they can go.
        let are_kept = V::both(limit.less(change.abs()), zero.less((t * (one - t)).abs()));
        (turn, axis_of(turn), V::select(are_kept, counted, zero))
    });
    // As a quaternion, the axis is a half turn about itself.
    let (none, is_short) = (Columns::constant([0.0, 0.0, 0.0, 1.0]), laps.equals(zero));
    let extra = slerp(&none, &Columns::select(is_short, none, axis), (t + t) * laps);
    (turn, laps, product(extra, slerp(&from, &to, t)))
}

/// Slerp at any `t`, out of line so that there is one copy.
#[inline(always)]
fn slerp<V: Wide>(from: &Columns<V>, to: &Columns<V>, t: V) -> Columns<V> {
    V::out_of_line(
        #[inline(always)]
        move || rotation::slerp(*from, *to, t),
    )
}

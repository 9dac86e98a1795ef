//! Keeping a mix on the side that it started on.
//!
//! The short arc between two rotations changes sides as they pass 180° apart, and a mix along it jumps.
//! So a joint that passes 180° stays on the long arc, which is the short one at another `t`. Past 270° its
//! inputs are closing in from the other side, and the mix must close in with them. The joint then loses its
//! offset from the short arc steadily, over their next 90° of motion.

use crate::layout::{BLOCK, Row, inverse, load_quats, product, store_quats};
use alloc::boxed::Box;
use alloc::vec;
use core::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI};
use slerp_core::{Columns, Quats, Wide, kernel, own_frame, rotation};

/// The dot product of rotations 90° apart. A turn that changes by more in one frame has jumped, as at a
/// step or a cut, and starts again on the short arc. So a smaller turn cannot pass 180° by the next frame.
const QUARTER_TURN: f64 = FRAC_1_SQRT_2;
/// A turn's half angle is at most this many times its chord, up to a quarter turn.
const ARC_OVER_CHORD: f64 = 1.03;

/// Where a block's rows say which joints are on the long arc, with 1, and hold their extra `t`.
const IS_LONG: usize = 4;
const EXTRA: usize = 5;

/// What one mix remembers from frame to frame.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    /// A bit for each register, counting round after 64, that had a joint which was far apart or had any extra in
    /// the last frame. The others' `turns` can be old, but none of those can pass 180°, so they stay unread.
    watched: u64,
    /// The same for this frame so far.
    watching: u64,
    /// For each block, the short turn from one input to the other, and then the two rows above.
    turns: Box<[[Row; 6]]>,
}

impl Sides {
    pub(crate) fn new(joints: usize) -> Self {
        let turns = vec![[Row([0.0; BLOCK]); 6]; joints.div_ceil(BLOCK)].into();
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
        let turn = product(*to, inverse(*from)).negate_if_negative(dot);
        let (last, mut state) = match was_watched {
            true => (load_quats(rows, lane), [rows[IS_LONG].load(lane), rows[EXTRA].load(lane)]),
            false => (turn, [zero; 2]),
        };
        let passed = turn.dot(last).less(zero - limit);
        if V::any(V::either(V::either(passed, beyond), zero.less(state[0] + state[1].abs()))) {
            let ends = [*from, *to];
            (state, *mixed) = V::out_of_line(
                #[inline(always)]
                move || {
                    let state = own_frame!(V, next_state([turn, last], t, state));
                    (state, own_frame!(V, rotation::slerp(ends[0], ends[1], t + state[1])))
                },
            );
        }
        store_quats(rows, lane, turn);
        rows[IS_LONG].store(lane, state[0]);
        rows[EXTRA].store(lane, state[1]);
        if V::any(V::either(far, zero.less(state[1].abs()))) {
            self.watching |= bit;
        }
    }
}

/// Whether each joint is on the long arc, and its extra `t`, given the short turn now and the last one.
#[inline(always)]
fn next_state<V: Wide>([turn, last]: [Columns<V>; 2], t: V, [was_long, extra]: [V; 2]) -> [V; 2] {
    let (zero, one, limit) = (V::constant(0.0), V::constant(1.0), V::constant(QUARTER_TURN));
    let (change, cosine) = (turn.dot(last), turn.0[3]);
    let is_long = V::select(change.less(zero), one - was_long, was_long);
    // The long arc is a whole turn less than the short one, so the mix is `t` whole turns less.
    let turns = t.offset_from_integer();
    let is_far = cosine.less(limit);
    let on_long_arc =
        turns * V::constant(-PI) / V::select(is_far, half_angle(turn), V::constant(FRAC_PI_4));

    let (moved, most) = (
        turn.minus(last).squared().sqrt() * V::constant(ARC_OVER_CHORD),
        turns.abs() * V::constant(4.0),
    );
    let left = (extra.abs() * half_angle(last) - most * moved) / half_angle(turn);
    let left = V::select(zero.less(left), V::select(left.less(most), left, most), zero);
    let extra = V::select(
        zero.less(is_long),
        on_long_arc,
        V::select(zero.less(was_long), zero, left.negate_if_negative(extra)),
    );
    // At either end the side does not show, so it can go.
    let is_kept = V::both(limit.less(change.abs()), zero.less(turns.abs()));
    [V::select(V::both(is_kept, is_far), is_long, zero), V::select(is_kept, extra, zero)]
}

#[inline(always)]
fn half_angle<V: Wide>(Columns([x, y, z, w]): Columns<V>) -> V {
    own_frame!(V, kernel::arc_over_sine(w) * x.mul_add(x, y.mul_add(y, z * z)).sqrt())
}

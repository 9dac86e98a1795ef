//! One pair at many `t`.

use crate::Rotation;
use crate::arrays::normalized;
use crate::checks::debug_check;
use crate::native::{Native, OneQuat};
use crate::registers::lanes;
use slerp_core::batch::{check_length, for_each_block};
use slerp_core::lengths::Ends;
use slerp_core::sweep::Sweep;
use slerp_core::{Backend, Columns, DETERMINISTIC, Job, Lanes, Quats, Real, Wide, rotation};

/// [`slerp`](crate::slerp) between one pair at each of `t`, within 3e-4° × max(1, |t|).
///
/// # Panics
///
/// If the lengths differ, or on [bad input](crate#bad-input) in a debug build.
///
/// ```
/// let (from, to) = ([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]);
/// let mut out = [[0.0; 4]; 3];
/// slerp::batch::slerp_along(from, to, &[0.0, 1.0 / 3.0, 1.0], &mut out);
/// assert!(out[0] == from && (out[1][0] - 0.5).abs() < 1e-6 && out[2] == to);
/// ```
#[inline]
#[track_caller]
pub fn slerp_along<Q: Rotation>(from: Q, to: Q, t: &[Q::Scalar], out: &mut [Q]) {
    let (from, to) = (from.into_xyzw(), to.into_xyzw());
    debug_check("from", from);
    debug_check("to", to);
    check_length("t", t.len(), "out", out.len());
    Native.run(Along { from, to, sweep: short_arc(from, to), t, out: Q::as_xyzw_mut(out) });
}

#[inline]
fn short_arc<T: Real>(from: [T; 4], to: [T; 4]) -> Sweep<T> {
    let side = Ends::new(OneQuat::<T>::splat(from), Quats::splat(to)).dot.first();
    let [start, end] = [from, to].map(|end| OneQuat::<f64>::splat(normalized(end).0));
    Sweep::new(start, end.negate_if_negative(lanes(side.into())))
}

struct Along<'a, T> {
    from: [T; 4],
    to: [T; 4],
    sweep: Sweep<T>,
    t: &'a [T],
    out: &'a mut [[T; 4]],
}

impl<T: Real> Job for Along<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { from, to, sweep, t, out } = self;
        let t = &t[..out.len()];
        for_each_block(
            out,
            V::LANES,
            #[inline(always)]
            |block, out| {
                let t = Columns::<V>::load_lanes(&t[block]);
                let (swept, served) = sweep.at::<Columns<V>>(t);
                // The sweep rounds differently from a single call.
                if !DETERMINISTIC && V::all(served) {
                    return swept.store(out);
                }
                let rest = V::out_of_line(
                    #[inline(always)]
                    move || rotation::slerp(Columns::splat(from), Columns::splat(to), t),
                );
                if DETERMINISTIC { rest } else { Columns::select(served, swept, rest) }.store(out);
            },
        );
    }
}

//! One `f32` quaternion: the core's columns of one lane, with this crate's kernel.

use crate::roots::Libm;
use slerp_core::{Columns, Lanes, One, Quats};

type Number = One<f32, Libm>;

/// `x, y, z, w`.
#[derive(Clone, Copy, Debug)]
pub struct Quat(Columns<Number>);

impl Quats for Quat {
    type Real = f32;
    type Lanes = Number;
    type Register = Number;

    const COUNT: usize = 1;

    #[inline(always)]
    fn kernel(from: Self, to: Self, dot: Number, t: Number) -> Self {
        Self::splat(crate::kernel::with_dot(from.first(), to.first(), dot.0, t.first()))
    }

    #[inline(always)]
    fn splat(quat: [f32; 4]) -> Self {
        Self(Columns::splat(quat))
    }

    #[inline(always)]
    fn load(quats: &[[f32; 4]]) -> Self {
        Self(Columns::load(quats))
    }

    #[inline(always)]
    fn store(self, quats: &mut [[f32; 4]]) {
        self.0.store(quats);
    }

    #[inline(always)]
    fn load_lanes(values: &[f32]) -> Number {
        Columns::<Number>::load_lanes(values)
    }

    #[inline(always)]
    fn spread(lanes: Number) -> Number {
        lanes
    }

    #[inline(always)]
    fn zip_with(self, other: Self, operation: impl Fn(Number, Number) -> Number) -> Self {
        Self(self.0.zip_with(other.0, operation))
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        Self(Columns::select(mask, yes.0, no.0))
    }

    #[inline(always)]
    fn components(self) -> [Number; 4] {
        self.0.components()
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self(self.0.swap_pairs())
    }

    #[inline(always)]
    fn sum(self) -> Number {
        self.0.sum()
    }
}

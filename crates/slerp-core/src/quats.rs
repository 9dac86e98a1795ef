//! Quaternions in registers.
//!
//! An unoptimised build calls the arithmetic here instead of inlining it, to keep stack frames small.
//! Each such method only enters an [`own_frame!`], so an optimised debug build still inlines intrinsics.

use crate::{DETERMINISTIC, Lanes, Real, kernel, lengths, own_frame};

/// One truth value for each quaternion in `Q`.
pub type Mask<Q> = <<Q as Quats>::Lanes as Lanes>::Mask;

/// One or more quaternions held in registers.
pub trait Quats: Copy {
    /// The type of one component.
    type Real: Real;
    /// One number for each quaternion.
    type Lanes: Lanes<Real = Self::Real>;
    /// One of the registers that hold the components.
    type Register: Lanes<Real = Self::Real>;

    /// How many quaternions are held.
    const COUNT: usize;

    /// Copies of one quaternion.
    fn splat(quat: [Self::Real; 4]) -> Self;
    /// The first `COUNT` quaternions; a shorter slice is padded with unit ones.
    fn load(quats: &[[Self::Real; 4]]) -> Self;
    /// Writes as many quaternions as `quats` has room for.
    fn store(self, quats: &mut [[Self::Real; 4]]);
    /// One value for each quaternion that [`Quats::load`] reads.
    fn load_lanes(values: &[Self::Real]) -> Self::Lanes;
    /// Repeats each quaternion's number over that quaternion's lanes.
    fn spread(lanes: Self::Lanes) -> Self::Register;
    /// Applies `operation` to each pair of matching registers.
    fn zip_with(
        self,
        other: Self,
        operation: impl Fn(Self::Register, Self::Register) -> Self::Register,
    ) -> Self;
    /// `yes` where `mask` is set, and `no` elsewhere.
    fn select(mask: Mask<Self>, yes: Self, no: Self) -> Self;
    /// `[x, y, z, w]`.
    fn components(self) -> [Self::Lanes; 4];
    /// `[y, x, w, z]`.
    fn swap_pairs(self) -> Self;
    /// `(x + y) + (z + w)`. All back ends add in this order, so they agree on a dot's sign.
    fn sum(self) -> Self::Lanes;

    /// Whether every quaternion of both is unit. One quaternion's layout may round the tolerance.
    #[inline(always)]
    fn all_unit(first: Self, second: Self) -> bool {
        Self::Lanes::all(lengths::are_unit(first, second))
    }

    /// [`kernel::with_dot`]. A layout of one `f32` quaternion runs its crate's `kernel.rs` instead.
    #[inline(always)]
    fn kernel(from: Self, to: Self, dot: Self::Lanes, t: Self::Lanes) -> Self {
        kernel::with_dot(from, to, dot, t)
    }

    /// The second half of a hand-written kernel, if there is one. Call [`kernel::with_cosine`] instead.
    #[inline(always)]
    fn kernel_with_cosine(
        _from: Self,
        _to: Self,
        _cosine: Self::Lanes,
        _t: Self::Lanes,
    ) -> Option<Self> {
        None
    }

    /// `[x * y, z * w]`.
    #[inline(always)]
    fn pair_products(self) -> [Self::Lanes; 2] {
        let [x, y, z, w] = self.components();
        [x * y, z * w]
    }

    /// The quickest `|self|² + term` for this layout. Call [`Quats::squared_plus`] instead.
    #[inline(always)]
    fn quick_squared_plus(self, term: Self::Lanes) -> Self::Lanes {
        self.dot(self) + term
    }

    /// The squared length plus `term`, fused where that is quicker and allowed.
    #[inline(always)]
    fn squared_plus(self, term: f64) -> Self::Lanes {
        own_frame!(Self::Lanes, {
            let term = Self::Lanes::constant(term);
            if DETERMINISTIC { self.dot(self) + term } else { self.quick_squared_plus(term) }
        })
    }

    /// The squared length.
    #[inline(always)]
    fn squared(self) -> Self::Lanes {
        // Adding a negative zero folds away.
        self.squared_plus(-0.0)
    }

    /// For one quaternion each, `[|first|², |first|², |second|², |second|²]` and the same reversed.
    #[inline(always)]
    fn both_squared(first: Self, second: Self) -> [Self; 2] {
        let (first, second) = (first.squared().first(), second.squared().first());
        [Self::splat([first, first, second, second]), Self::splat([second, second, first, first])]
    }

    /// The quickest normalisation for this layout. Call [`Quats::normalize`] instead.
    #[inline(always)]
    fn quick_normalize(self) -> Self {
        self.scale(self.squared().rsqrt())
    }

    /// `self` scaled to unit length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn normalize(self) -> Self {
        own_frame!(Self::Lanes, {
            if DETERMINISTIC { self.scale(self.dot(self).rsqrt()) } else { self.quick_normalize() }
        })
    }

    /// [`Quats::normalize`] after so little work that the count of operations limits the speed, not
    /// the wait for the root.
    #[inline(always)]
    fn normalize_in_fewest_steps(self) -> Self {
        self.normalize()
    }

    /// The first quaternion.
    #[inline(always)]
    fn first(self) -> [Self::Real; 4] {
        let mut quat = [[Real::of(0.0); 4]];
        self.store(&mut quat);
        quat[0]
    }

    /// Copies of the nearest quaternion to `quat`.
    #[inline(always)]
    fn constant([x, y, z, w]: [f64; 4]) -> Self {
        Self::splat([Real::of(x), Real::of(y), Real::of(z), Real::of(w)])
    }

    /// The dot product, never fused.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dot(self, other: Self) -> Self::Lanes {
        own_frame!(Self::Lanes, { self.times(other).sum() })
    }

    /// The sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plus(self, other: Self) -> Self {
        self.zip_with(other, core::ops::Add::add)
    }

    /// The difference.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn minus(self, other: Self) -> Self {
        self.zip_with(other, core::ops::Sub::sub)
    }

    /// The product, component by component.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn times(self, other: Self) -> Self {
        self.zip_with(other, core::ops::Mul::mul)
    }

    /// `self * factor`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, factor: Self::Lanes) -> Self {
        self.zip_with(
            self,
            #[inline(always)]
            |part, _| part * Self::spread(factor),
        )
    }

    /// `self / divisor`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn divide(self, divisor: Self::Lanes) -> Self {
        self.zip_with(
            self,
            #[inline(always)]
            |part, _| part / Self::spread(divisor),
        )
    }

    /// `self * factor + term`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale_add(self, factor: Self::Lanes, term: Self) -> Self {
        self.zip_with(
            term,
            #[inline(always)]
            |part, term| part.mul_add(Self::spread(factor), term),
        )
    }

    /// `-self` where `sign < 0`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negate_if_negative(self, sign: Self::Lanes) -> Self {
        self.zip_with(
            self,
            #[inline(always)]
            |part, _| part.negate_if_negative(Self::spread(sign)),
        )
    }
}

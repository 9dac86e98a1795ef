//! The two ways to spread quaternions over several registers.

use crate::{Lanes, Mask, PADDING, Pairs, Quats, Real, Wide, indexed_closure, own_frame};

/// Register number `index` of the values in `quats`.
#[inline(always)]
fn load_register<V: Wide>(quats: &[[V::Real; 4]], index: usize) -> V {
    match Real::flatten(quats).get(index * V::LANES..) {
        Some(values) if !values.is_empty() => V::load(values),
        _ => V::constant(PADDING),
    }
}

#[inline(always)]
fn store_register<V: Wide>(register: V, quats: &mut [[V::Real; 4]], index: usize) {
    if let Some(values) = Real::flatten_mut(quats).get_mut(index * V::LANES..) {
        register.store(values);
    }
}

/// A register for each component, and a quaternion in each lane: the layout of batches.
#[derive(Clone, Copy, Debug)]
pub struct Columns<V>(pub [V; 4]);

impl<V: Wide> Columns<V> {
    /// Reorders columns that were loaded straight from memory, ready for [`Quats::store`].
    #[inline(always)]
    pub fn into_lane_order(self) -> Self {
        self.zip_with(
            self,
            #[inline(always)]
            |column, _| column.into_lane_order(),
        )
    }
}

impl<V: Wide> Quats for Columns<V> {
    type Real = V::Real;
    type Lanes = V;
    type Register = V;

    const COUNT: usize = V::LANES;

    #[inline(always)]
    fn splat([x, y, z, w]: [V::Real; 4]) -> Self {
        Self([V::splat(x), V::splat(y), V::splat(z), V::splat(w)])
    }

    #[inline(always)]
    fn load_lanes(values: &[V::Real]) -> V {
        V::load(values).into_lane_order()
    }

    #[inline(always)]
    fn spread(lanes: V) -> V {
        lanes
    }

    #[inline(always)]
    fn components(self) -> [V; 4] {
        self.0
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self([self.0[1], self.0[0], self.0[3], self.0[2]])
    }

    #[inline(always)]
    fn sum(self) -> V {
        (self.0[0] + self.0[1]) + (self.0[2] + self.0[3])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(quats: &[[V::Real; 4]]) -> Self {
        own_frame!(V, {
            let [xz_low, yw_low] = load_register::<V>(quats, 0).unzip(load_register(quats, 1));
            let [xz_high, yw_high] = load_register::<V>(quats, 2).unzip(load_register(quats, 3));
            let ([x, z], [y, w]) = (xz_low.unzip(xz_high), yw_low.unzip(yw_high));
            Self([x, y, z, w])
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(self, quats: &mut [[V::Real; 4]]) {
        own_frame!(V, {
            let [x, y, z, w] = self.0;
            let ([xz_low, xz_high], [yw_low, yw_high]) = (x.zip(z), y.zip(w));
            let ([first, second], [third, fourth]) = (xz_low.zip(yw_low), xz_high.zip(yw_high));
            store_register(first, quats, 0);
            store_register(second, quats, 1);
            store_register(third, quats, 2);
            store_register(fourth, quats, 3);
        })
    }

    #[inline(always)]
    fn zip_with(self, other: Self, operation: impl Fn(V, V) -> V) -> Self {
        let at = indexed_closure(
            #[inline(always)]
            |index| own_frame!(V, operation(self.0[index], other.0[index])),
        );
        Self([at(0), at(1), at(2), at(3)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(mask: Mask<Self>, yes: Self, no: Self) -> Self {
        yes.zip_with(
            no,
            #[inline(always)]
            |yes, no| V::select(mask, yes, no),
        )
    }

    #[inline(always)]
    fn quick_squared_plus(self, term: V) -> V {
        let [x, y, z, w] = self.0;
        x.mul_add(x, y.mul_add(y, z.mul_add(z, w.mul_add(w, term))))
    }
}

/// One register of `x, z` pairs and one of `y, w` pairs: an `f64` quaternion, or two of `f32`.
#[derive(Clone, Copy, Debug)]
pub struct Halves<V> {
    xz: V,
    yw: V,
}

impl<V: Pairs> Quats for Halves<V> {
    type Real = V::Real;
    type Lanes = V;
    type Register = V;

    const COUNT: usize = V::LANES / 2;

    #[inline(always)]
    fn splat(quat: [V::Real; 4]) -> Self {
        Self::load(&[quat; 2])
    }

    #[inline(always)]
    fn spread(lanes: V) -> V {
        lanes
    }

    #[inline(always)]
    fn components(self) -> [V; 4] {
        [self.xz.even(), self.yw.even(), self.xz.odd(), self.yw.odd()]
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        Self { xz: self.yw, yw: self.xz }
    }

    #[inline(always)]
    fn load(quats: &[[V::Real; 4]]) -> Self {
        let [xz, yw] = load_register::<V>(quats, 0).unzip(load_register(quats, 1));
        Self { xz, yw }
    }

    #[inline(always)]
    fn store(self, quats: &mut [[V::Real; 4]]) {
        let [first, second] = self.xz.zip(self.yw);
        store_register(first, quats, 0);
        store_register(second, quats, 1);
    }

    #[inline(always)]
    fn load_lanes(values: &[V::Real]) -> V {
        let values = V::load(values);
        values.zip(values)[0]
    }

    #[inline(always)]
    fn zip_with(self, other: Self, operation: impl Fn(V, V) -> V) -> Self {
        Self { xz: operation(self.xz, other.xz), yw: operation(self.yw, other.yw) }
    }

    #[inline(always)]
    fn select(mask: Mask<Self>, yes: Self, no: Self) -> Self {
        yes.zip_with(
            no,
            #[inline(always)]
            |yes, no| Lanes::select(mask, yes, no),
        )
    }

    #[inline(always)]
    fn sum(self) -> V {
        let pairs = self.xz + self.yw;
        pairs + pairs.swap()
    }

    #[inline(always)]
    fn pair_products(self) -> [V; 2] {
        let products = self.xz * self.yw;
        [products.even(), products.odd()]
    }

    #[inline(always)]
    fn quick_normalize(self) -> Self {
        // The root and the reciprocal overlap, where `1 / sqrt` would run one after the other.
        let squared = self.dot(self);
        self.scale(V::constant(1.0) / squared).scale(squared.sqrt())
    }
}

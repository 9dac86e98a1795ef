//! Evenly spaced rotations.

use crate::Rotation;
use crate::checks::argument;
use crate::native::{Native, OneQuat};
use core::iter::FusedIterator;
use slerp_core::lengths::Ends;
use slerp_core::{Backend, Columns, Job, Lanes, Quats, Real, Wide, kernel};

/// How many steps are computed at a time.
const AHEAD: usize = 32;

/// `n` evenly spaced rotations along the short arc, from exactly `from` to exactly `±to`.
///
/// Each is computed from the ends, so the error stays within 3e-4° for any `n`. One step is `from`,
/// and zero steps are none. See also [bad input](crate#bad-input).
///
/// ```
/// let (rest, half_turn) = ([0.0, 0.0, 0.0, 1.0], [1.0_f32, 0.0, 0.0, 0.0]);
/// let path: Vec<_> = slerp::steps(rest, half_turn, 4).collect();
/// assert_eq!([path[0], path[3]], [rest, half_turn]);
/// assert!((path[1][0] - 0.5).abs() < 1e-6);
/// ```
#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn steps<Q: Rotation>(from: Q, to: Q, n: usize) -> Steps<Q> {
    let (from, to) = (argument("from", from), argument("to", to));
    let unit = Ends::new(from, to);
    let pair = |from: OneQuat<Q::Scalar>, to: OneQuat<Q::Scalar>| {
        [from.first(), to.negate_if_negative(unit.dot).first()]
    };
    let ends = if unit.dot.first().into().is_finite() {
        pair(from, to)
    } else {
        [[Real::of(f64::NAN); 4]; 2]
    };
    let path =
        Path { unit_ends: pair(unit.from, unit.to), cosine: unit.dot.abs().first(), count: n };
    Steps { ends, path, next: 0, ahead: [[Real::of(0.0); 4]; AHEAD] }
}

/// The iterator that [`steps`] returns.
///
/// ```
/// let path: slerp::Steps<_> = slerp::steps([0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0], 10);
/// assert_eq!(path.len(), 10);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Steps<Q: Rotation> {
    /// The first and the last step, as they came.
    ends: [[Q::Scalar; 4]; 2],
    path: Path<Q::Scalar>,
    next: usize,
    ahead: [[Q::Scalar; 4]; AHEAD],
}

#[derive(Clone, Copy, Debug)]
struct Path<T> {
    unit_ends: [[T; 4]; 2],
    cosine: T,
    count: usize,
}

/// Computes the steps from number `first` on.
struct Refill<'a, T> {
    path: Path<T>,
    first: usize,
    out: &'a mut [[T; 4]; AHEAD],
}

impl<T: Real> Job for Refill<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { path: Path { unit_ends: [from, to], cosine, count }, first, out } = self;
        let (left, spacing) = (count - first, V::constant(1.0 / (count - 1) as f64));
        let mut counting = [T::of(0.0); slerp_core::MAX_LANES];
        for (index, value) in counting.iter_mut().enumerate() {
            *value = T::of(index as f64);
        }
        let (first_index, mut offsets) =
            (V::constant(first as f64), Columns::<V>::load_lanes(&counting));
        for block in out.chunks_exact_mut(V::LANES).take(left.div_ceil(V::LANES)) {
            let t = (first_index + offsets) * spacing;
            kernel::with_cosine(Columns::splat(from), Columns::splat(to), V::splat(cosine), t)
                .store(block);
            offsets = offsets + V::constant(V::LANES as f64);
        }
    }
}

impl<Q: Rotation> Steps<Q> {
    #[inline(always)]
    fn refill(&mut self, first: usize) {
        let ([from, to], count) = (self.ends, self.path.count);
        if count > 2 {
            Native.run(Refill { path: self.path, first, out: &mut self.ahead });
        }
        if let Some(last) = self.ahead.get_mut(count - first - 1) {
            *last = to;
        }
        if first == 0 {
            self.ahead[0] = from;
        }
    }
}

impl<Q: Rotation> Iterator for Steps<Q> {
    type Item = Q;

    #[inline(always)]
    fn next(&mut self) -> Option<Q> {
        let index = self.next;
        if index >= self.path.count {
            return None;
        }
        if index.is_multiple_of(AHEAD) {
            self.refill(index);
        }
        self.next = index + 1;
        Some(Q::from_xyzw(self.ahead[index % AHEAD]))
    }

    fn nth(&mut self, skip: usize) -> Option<Q> {
        self.next = self.next.saturating_add(skip).min(self.path.count);
        if skip > 0 && self.next < self.path.count {
            self.refill(self.next - self.next % AHEAD);
        }
        self.next()
    }

    fn last(mut self) -> Option<Q> {
        self.nth(self.len().checked_sub(1)?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.path.count - self.next;
        (left, Some(left))
    }
}

impl<Q: Rotation> ExactSizeIterator for Steps<Q> {}
impl<Q: Rotation> FusedIterator for Steps<Q> {}

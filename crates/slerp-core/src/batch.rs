//! The batch loop, and the jobs that run on it.
//!
//! The last few elements go through the same code as the rest, in a padded block, so a result
//! never depends on its place in the slice.

use crate::{Columns, Job, Lanes, Quats, Real, Wide, own_frame, rotation};
use core::ops::Range;

/// Calls `block` on runs of `width` indices into `out`, with a shorter run at the end. Long slices
/// also get one at the start, so that no full register is stored across two cache lines.
#[inline(always)]
pub fn for_each_block<T>(
    out: &mut [[T; 4]],
    width: usize,
    mut block: impl FnMut(Range<usize>, &mut [[T; 4]]),
) {
    let (len, register) = (out.len(), width * size_of::<T>());
    let misaligned = out.as_ptr().addr().wrapping_neg() % register / size_of::<[T; 4]>();
    let head = if len >= 32 * width { misaligned } else { 0 };
    let mut start = head;
    while len - start >= width {
        block(start..start + width, &mut out[start..start + width]);
        start += width;
    }
    // One copy of the short block's code serves both ends.
    let (mut short, mut other) = if head > 0 { (0..head, start..len) } else { (start..len, 0..0) };
    while !short.is_empty() && short.len() < width {
        block(short.clone(), &mut out[short]);
        (short, other) = (other, 0..0);
    }
}

/// Panics unless the slice called `name` is as long as the one being written.
#[inline(always)]
#[track_caller]
pub fn check_length(name: &str, len: usize, written_name: &str, written_len: usize) {
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn refuse(name: &str, len: usize, written_name: &str, written_len: usize) -> ! {
        panic!(
            "unequal lengths: `{name}` has {len} elements but `{written_name}` has {written_len}"
        )
    }
    if len != written_len {
        refuse(name, len, written_name, written_len);
    }
}

/// The `t` of a batch.
#[derive(Clone, Copy, Debug)]
pub enum Fractions<'a, T> {
    /// One value for every element.
    Shared(T),
    /// A value for each element.
    Each(&'a [T]),
}

/// An interpolation of `N` rotations.
pub trait Method<const N: usize> {
    /// The arguments' names, for messages.
    const NAMES: [&str; N];

    /// Interpolates a block, whose inputs `input` loads by number.
    fn apply<Q: Quats>(input: impl Fn(usize) -> Q, t: Q::Lanes) -> Q;
}

macro_rules! pair_method {
    ($method:ident, $function:ident) => {
        #[doc = concat!("[`rotation::", stringify!($function), "`] as a batch method.")]
        pub struct $method;

        impl Method<2> for $method {
            const NAMES: [&str; 2] = ["from", "to"];

            #[inline(always)]
            fn apply<Q: Quats>(input: impl Fn(usize) -> Q, t: Q::Lanes) -> Q {
                rotation::$function(input(0), input(1), t)
            }
        }
    };
}

pair_method!(Slerp, slerp);
pair_method!(SlerpDirect, slerp_direct);
pair_method!(Nlerp, nlerp);

/// [`rotation::squad`] as a batch method.
pub struct Squad;

impl Method<4> for Squad {
    const NAMES: [&str; 4] = ["p", "a", "b", "q"];

    #[inline(always)]
    fn apply<Q: Quats>(input: impl Fn(usize) -> Q, t: Q::Lanes) -> Q {
        rotation::squad([&input(0), &input(1), &input(2), &input(3)], t)
    }
}

/// Applies `M` to every element of some slices. With `IN_PLACE`, `out` is also the first input.
pub struct Batch<'a, T, M, const N: usize, const IN_PLACE: bool = false> {
    inputs: [&'a [[T; 4]]; N],
    t: Fractions<'a, T>,
    out: &'a mut [[T; 4]],
    _method: M,
}

impl<'a, T: Real, M: Method<N>, const N: usize> Batch<'a, T, M, N> {
    /// Panics if the lengths differ.
    #[inline(always)]
    #[track_caller]
    pub fn new(
        method: M,
        inputs: [&'a [[T; 4]]; N],
        t: Fractions<'a, T>,
        out: &'a mut [[T; 4]],
    ) -> Self {
        Self { inputs, t, out, _method: method }.checked("out")
    }
}

impl<'a, T: Real, M: Method<2>> Batch<'a, T, M, 2, true> {
    /// Panics if the lengths differ.
    #[inline(always)]
    #[track_caller]
    pub fn in_place(
        method: M,
        from: &'a mut [[T; 4]],
        to: &'a [[T; 4]],
        t: Fractions<'a, T>,
    ) -> Self {
        Self { inputs: [&[], to], t, out: from, _method: method }.checked("from")
    }
}

impl<T: Real, M: Method<N>, const N: usize, const IN_PLACE: bool> Batch<'_, T, M, N, IN_PLACE> {
    #[inline(always)]
    #[track_caller]
    fn checked(self, written: &str) -> Self {
        for index in usize::from(IN_PLACE)..N {
            check_length(M::NAMES[index], self.inputs[index].len(), written, self.out.len());
        }
        if let Fractions::Each(t) = self.t {
            check_length("t", t.len(), written, self.out.len());
        }
        self
    }

    /// Runs in the layout `Q`.
    #[inline(always)]
    pub fn run_as<Q: Quats<Real = T>>(self) {
        match self.t {
            // Its own loop, so that the terms in `t` alone are computed once.
            Fractions::Shared(t) => self.run_with::<Q>(
                #[inline(always)]
                |_| Lanes::splat(t),
            ),
            Fractions::Each(t) => {
                let t = &t[..self.out.len()];
                self.run_with::<Q>(
                    #[inline(always)]
                    |block| Q::load_lanes(&t[block]),
                );
            }
        }
    }

    #[inline(always)]
    fn run_with<Q: Quats<Real = T>>(self, t: impl Fn(Range<usize>) -> Q::Lanes) {
        let Self { mut inputs, out, .. } = self;
        // Showing that the lengths are equal lets the compiler drop the checks in the loop.
        for input in &mut inputs[usize::from(IN_PLACE)..] {
            *input = &input[..out.len()];
        }
        for_each_block(
            out,
            Q::COUNT,
            #[inline(always)]
            |block, out| {
                let result = own_frame!(
                    Q::Lanes,
                    M::apply(
                        #[inline(always)]
                        |index| {
                            Q::load(if IN_PLACE && index == 0 {
                                out
                            } else {
                                &inputs[index][block.clone()]
                            })
                        },
                        t(block.clone()),
                    )
                );
                result.store(out);
            },
        );
    }
}

impl<T: Real, M: Method<N>, const N: usize, const IN_PLACE: bool> Job
    for Batch<'_, T, M, N, IN_PLACE>
{
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        self.run_as::<Columns<V>>();
    }
}

//! Slices that touch a page with no access, so that one byte too many is a crash.
//!
//! valgrind cannot run AVX-512, so this is the only memory check on its masked loads and stores.

#![allow(unsafe_code, reason = "mapping pages")]

use crate::support::*;
use slerp::batch::{self, Layer};
use slerp::{Clip, Interpolation, Track};
use slerp_core::batch::Fractions;
use slerp_oracle::random::Random;

/// A whole number of pages on every system.
const SPAN: usize = 64 << 10;
const LENGTHS: std::ops::RangeInclusive<usize> = 0..=if cfg!(miri) { 9 } else { 35 };

/// A copy of `values` that ends where a guard page starts, or starts where one ends.
fn guarded<T: Copy>(values: &[T], at_end: bool) -> &'static mut [T] {
    if cfg!(miri) {
        // Miri cannot protect pages, and checks every allocation's bounds by itself.
        return values.to_vec().leak();
    }
    let offset = if at_end { SPAN - size_of_val(values) } else { 0 };
    let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
    // SAFETY: the mapping is new and never unmapped, and the slice lies in its accessible third.
    unsafe {
        let pages = libc::mmap(std::ptr::null_mut(), 3 * SPAN, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(pages, libc::MAP_FAILED);
        let open = pages.byte_add(SPAN);
        assert_eq!(libc::mprotect(open, SPAN, libc::PROT_READ | libc::PROT_WRITE), 0);
        let start = open.byte_add(offset).cast::<T>();
        start.copy_from_nonoverlapping(values.as_ptr(), values.len());
        std::slice::from_raw_parts_mut(start, values.len())
    }
}

tests_in_both_precisions! {
    fn no_batch_touches_memory_outside_its_slices<T>() {
        let (mut random, routes) = (Random::new(1), slerp_conformance::routes::<T>());
        for (len, at_end) in LENGTHS.flat_map(|len| [(len, false), (len, true)]) {
            let [from, to, out] = [(); 3].map(|()| guarded(&units::<T>(&mut random, len), at_end));
            let t = &*guarded(&vec![T::of(0.25); len], at_end);
            for route in &routes {
                (route.squad)([from, from, to, to], Fractions::Each(t), out);
                (route.nlerp)([from, to], Fractions::Each(t), out);
                (route.slerp)([from, to], Fractions::Each(t), out);
                (route.slerp_in_place)(from, to, Fractions::Each(t));
                assert_eq!(from, out, "{}", route.name);
            }
            let _ = batch::blend(&[Layer::new(from, T::of(1.0)).with_joint_weights(t)], out);
            batch::slerp_along(about_z(0.0), about_z(90.0), t, out);
            let track = Track::new(&[0.0, 1.0], &units::<T>(&mut random, 2), Interpolation::Linear).unwrap();
            track.sample_many(guarded(&vec![0.5; len], at_end), out);
            Clip::new(vec![track; len]).sample(0.5, out);
        }
    }
}

//! The three steps that the kernel takes more than once.

use crate::register::Register;
use core::arch::x86_64::*;

const FMA: bool = cfg!(target_feature = "fma");

/// The dot product, in every lane. Two shuffles beat `dpps` and `haddps`.
#[inline(always)]
pub(crate) fn dot(a: Register, b: Register) -> Register {
    // SAFETY: these touch no memory, and every x86-64 CPU has SSE2.
    unsafe {
        let products = _mm_mul_ps(a, b);
        let pairs = _mm_add_ps(products, _mm_shuffle_ps::<0b10_11_00_01>(products, products));
        _mm_add_ps(pairs, _mm_shuffle_ps::<0b01_00_11_10>(pairs, pairs))
    }
}

/// `term + a·b`.
#[inline(always)]
pub(crate) fn plus_product(term: Register, a: Register, b: Register) -> Register {
    // SAFETY: as in `dot`, and FMA is only used where the build enables it.
    unsafe { if FMA { _mm_fmadd_ps(a, b, term) } else { _mm_add_ps(term, _mm_mul_ps(a, b)) } }
}

/// `term − a·b`.
#[inline(always)]
pub(crate) fn minus_product(term: Register, a: Register, b: Register) -> Register {
    // SAFETY: as in `plus_product`.
    unsafe { if FMA { _mm_fnmadd_ps(a, b, term) } else { _mm_sub_ps(term, _mm_mul_ps(a, b)) } }
}

//! Macros that wrap intrinsics as lane operations.

/// Calls intrinsics that touch no memory.
macro_rules! simd {
    ($call:expr) => {{
        // SAFETY: all that they need is their instruction set. SSE2, and FMA where `cfg` selects
        // it, are enabled for the whole build. The AVX lane types are private, and only reached
        // through `Backend::run` on a token that detection made.
        unsafe { $call }
    }};
}

/// Declares a lane type and its arithmetic operators.
macro_rules! register {
    ($visibility:vis $name:ident($register:ty): $add:ident $sub:ident $mul:ident $div:ident) => {
        #[doc = concat!("The lanes of a `", stringify!($register), "`.")]
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name(pub(crate) $register);

        slerp_core::operators!($name(a, b) {
            Add::add => simd!($add(a, b)),
            Sub::sub => simd!($sub(a, b)),
            Mul::mul => simd!($mul(a, b)),
            Div::div => simd!($div(a, b)),
        });
    };
}

/// The operations that every width spells alike.
macro_rules! basic_operations {
    ($real:ty: $set1:ident $first:ident $sqrt:ident) => {
        type Real = $real;

        slerp_core::inline_methods! {
            fn splat(value: $real) -> Self = Self(simd!($set1(value)));
            fn first(self) -> $real = simd!($first(self.0));
            fn sqrt(self) -> Self = Self(simd!($sqrt(self.0)));
        }
    };
}

/// The operations of SSE2 and AVX2, whose masks are registers.
macro_rules! bitwise_operations {
    ($and:ident $andnot:ident $or:ident $xor:ident $movemask:ident) => {
        type Mask = Self;

        slerp_core::inline_methods! {
            fn abs(self) -> Self = Self(simd!($andnot(Self::splat(-0.0).0, self.0)));
            fn both(a: Self, b: Self) -> Self = Self(simd!($and(a.0, b.0)));
            fn either(a: Self, b: Self) -> Self = Self(simd!($or(a.0, b.0)));
            fn all(mask: Self) -> bool = simd!($movemask(mask.0)) == (1 << Self::LANES) - 1;
            fn any(mask: Self) -> bool = simd!($movemask(mask.0)) != 0;
        }

        #[inline(always)]
        fn negate_if_negative(self, sign: Self) -> Self {
            let sign_bit = Self::both(sign.less(Self::splat(0.0)), Self::splat(-0.0));
            Self(simd!($xor(self.0, sign_bit.0)))
        }
    };
}

/// The operations that AVX2 and AVX-512 spell alike.
macro_rules! avx_operations {
    ($features:literal: $compare:ident $fmadd:ident, $mask:expr) => {
        slerp_core::inline_methods! {
            fn less(self, other: Self) -> Self::Mask = $mask(simd!($compare::<_CMP_LT_OQ>(self.0, other.0)));
            fn at_most(self, other: Self) -> Self::Mask = $mask(simd!($compare::<_CMP_LE_OQ>(self.0, other.0)));
            fn equals(self, other: Self) -> Self::Mask = $mask(simd!($compare::<_CMP_EQ_OQ>(self.0, other.0)));
            fn fused_mul_add(self, factor: Self, term: Self) -> Option<Self> =
                Some(Self(simd!($fmadd(self.0, factor.0, term.0))));
        }

        #[inline(always)]
        fn outlined<R>(work: impl FnOnce() -> R) -> R {
            #[cold]
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            simd!(enabled(work))
        }
    };
}

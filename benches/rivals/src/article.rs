//! The kernel of "Spherical linear interpolation in WebAssembly 3.0", operation for operation.
//!
//! It negates `from` by the dot's sign bit, takes a cubic `acos` and a quintic `sin` of both weights
//! in one register, and normalises. Each target supplies the few instructions that differ.

#![allow(unsafe_code, reason = "intrinsics")]

/// The cubic that stands in for `acos`, lowest power first.
pub const ACOS: [f64; 4] =
    [1.5731699757299704, -1.0680341772615591, 0.36619141208412737, -0.6271606176511487];
/// The odd quintic that stands in for `sin`.
pub const SIN: [f64; 3] = [0.9996967731390435, -0.16567307932054615, 0.007514377178300066];

#[allow(unused_macros, reason = "only targets with SIMD use it")]
macro_rules! kernel {
    ($register:ty: $make:expr, $splat:ident $mul:ident $div:ident $sqrt:ident, dot: $dot:expr, madd: $madd:expr, abs: $abs:expr, flip: $flip:expr, lanes: $first:expr, $second:expr) => {
        /// The kernel on this target's register.
        #[inline(always)]
        #[allow(
            unused_unsafe,
            clippy::redundant_closure_call,
            reason = "the same text serves each target"
        )]
        pub fn slerp(from: $register, to: $register, t: f32) -> $register {
            // SAFETY: the intrinsics touch no memory, and `cfg` selects only enabled ones.
            unsafe {
                let (dot, madd, constant) = ($dot, $madd, |value: f64| $splat(value as f32));
                let cosine = dot(from, to);
                let shares = $make(1.0 - t, t, 0.0, 0.0);
                let sign = $make(-0.0, 0.0, 0.0, 0.0);
                let (shares, x) = ($flip(shares, cosine, sign), $abs(cosine));
                let angle = madd(x, constant(ACOS[3]), constant(ACOS[2]));
                let angle = madd(madd(angle, x, constant(ACOS[1])), x, constant(ACOS[0]));
                let arcs = $mul(shares, angle);
                let squares = $mul(arcs, arcs);
                let inner = madd(constant(SIN[2]), squares, constant(SIN[1]));
                let weights = $mul(arcs, madd(squares, inner, constant(SIN[0])));
                let mixed = madd(to, $second(weights), $mul(from, $first(weights)));
                $div(mixed, $sqrt(dot(mixed, mixed)))
            }
        }

        /// [`slerp`] on arrays.
        #[inline(always)]
        pub fn on_arrays(from: [f32; 4], to: [f32; 4], t: f32) -> [f32; 4] {
            // SAFETY: the register is four plain floats.
            unsafe {
                let [from, to] = core::mem::transmute::<[[f32; 4]; 2], [$register; 2]>([from, to]);
                core::mem::transmute::<$register, [f32; 4]>(slerp(from, to, t))
            }
        }
    };
}

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86_64")] {
        use core::arch::x86_64::*;

        // The article's `dpps` needs SSE4.1, and is slower than these shuffles where it exists.
        kernel!(__m128: _mm_setr_ps, _mm_set1_ps _mm_mul_ps _mm_div_ps _mm_sqrt_ps,
            dot: |a, b| {
                let products = _mm_mul_ps(a, b);
                let pairs = _mm_add_ps(products, _mm_shuffle_ps::<0xb1>(products, products));
                _mm_add_ps(pairs, _mm_shuffle_ps::<0x4e>(pairs, pairs))
            },
            madd: |a, b, c| if cfg!(target_feature = "fma") { _mm_fmadd_ps(a, b, c) } else { _mm_add_ps(_mm_mul_ps(a, b), c) },
            abs: |x| _mm_andnot_ps(_mm_set1_ps(-0.0), x),
            flip: |shares, cosine, sign| _mm_xor_ps(shares, _mm_and_ps(cosine, sign)),
            lanes: |w| _mm_shuffle_ps::<0x00>(w, w), |w| _mm_shuffle_ps::<0x55>(w, w));
    } else if #[cfg(target_arch = "aarch64")] {
        use core::arch::aarch64::*;

        kernel!(float32x4_t: |x, y, z, w| core::mem::transmute::<[f32; 4], float32x4_t>([x, y, z, w]),
            vdupq_n_f32 vmulq_f32 vdivq_f32 vsqrtq_f32,
            dot: |a, b| vdupq_n_f32(vaddvq_f32(vmulq_f32(a, b))),
            madd: |a, b, c| vfmaq_f32(c, a, b),
            abs: vabsq_f32,
            flip: |shares, cosine, sign| {
                let bits = |value| vreinterpretq_u32_f32(value);
                vreinterpretq_f32_u32(veorq_u32(bits(shares), vandq_u32(bits(cosine), bits(sign))))
            },
            lanes: vdupq_laneq_f32::<0>, vdupq_laneq_f32::<1>);
    } else if #[cfg(target_feature = "simd128")] {
        use core::arch::wasm32::*;

        kernel!(v128: f32x4, f32x4_splat f32x4_mul f32x4_div f32x4_sqrt,
            dot: |a, b| {
                let products = f32x4_mul(a, b);
                let pairs = f32x4_add(products, i32x4_shuffle::<1, 0, 3, 2>(products, products));
                f32x4_add(pairs, i32x4_shuffle::<2, 3, 0, 1>(pairs, pairs))
            },
            madd: |a, b, c| if cfg!(target_feature = "relaxed-simd") { f32x4_relaxed_madd(a, b, c) } else { f32x4_add(f32x4_mul(a, b), c) },
            abs: f32x4_abs,
            flip: |shares, cosine, sign| v128_xor(shares, v128_and(cosine, sign)),
            lanes: |w| i32x4_shuffle::<0, 0, 0, 0>(w, w), |w| i32x4_shuffle::<1, 1, 1, 1>(w, w));
    }
}

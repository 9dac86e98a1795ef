//! Us and every published method, behind one signature.

use bytemuck::{Pod, cast};
use slerp_core::Backend;
use slerp_core::batch::{Batch, Fractions, Method};
use slerp_rivals::{Article, Eberly, Fnlerp, InBatch, Nlerp, Onlerp, Rival, VanWaveren, article};
use ultraviolet::{Bivec3x8, Rotor3, Rotor3x8, Slerp, f32x8};

type Array = [f32; 4];

/// One method in the comparison.
pub struct Published {
    /// Ours are named `slerp…`.
    pub name: &'static str,
    /// Whether it works on several elements at once.
    pub batch: bool,
    /// `from`, `to`, `t`, `out`.
    #[allow(clippy::type_complexity, reason = "it is only spelt out here")]
    pub run: Box<dyn Fn(&[Array], &[Array], &[f32], &mut [Array])>,
}

fn single<Q: Pod>(name: &'static str, slerp: impl Fn(Q, Q, f32) -> Q + 'static) -> Published {
    let run = move |from: &[Array], to: &[Array], t: &[f32], out: &mut [Array]| {
        for (((out, &from), &to), &t) in out.iter_mut().zip(from).zip(to).zip(t) {
            *out = cast(slerp(cast(from), cast(to), t));
        }
    };
    Published { name, batch: false, run: Box::new(run) }
}

fn rival<R: Rival + 'static>(name: &'static str) -> Published {
    single(name, slerp_rivals::single::<R, OneQuat<f32>>)
}

fn batch<M: Method<2>>(
    name: &'static str,
    backend: impl Backend + 'static,
    method: impl Fn() -> M + 'static,
) -> Published {
    let run = move |from: &[Array], to: &[Array], t: &[f32], out: &mut [Array]| {
        backend.run(Batch::new(method(), [from, to], Fractions::Each(t), out));
    };
    Published { name, batch: true, run: Box::new(run) }
}

/// ultraviolet's wide slerp leaves the short arc to its caller, and needs its inputs transposed.
fn ultraviolet_wide(from: &[Array], to: &[Array], t: &[f32], out: &mut [Array]) {
    let rotor = |quats: &[Array]| {
        let column = |component: usize| {
            f32x8::from(std::array::from_fn::<_, 8, _>(|lane| quats[lane][component]))
        };
        Rotor3x8::new(column(0), Bivec3x8::new(column(1), column(2), column(3)))
    };
    let blocks = out.as_chunks_mut::<8>().0.iter_mut();
    for (((out, from), to), &t) in
        blocks.zip(from.chunks(8)).zip(to.chunks(8)).zip(t.as_chunks::<8>().0)
    {
        let (from, to) = (rotor(from), rotor(to));
        let result = from.slerp(to * f32x8::ONE.copysign(from.dot(to)), t.into());
        let columns = [result.s, result.bv.xy, result.bv.xz, result.bv.yz].map(f32x8::to_array);
        out.iter_mut()
            .enumerate()
            .for_each(|(lane, out)| *out = columns.map(|column| column[lane]));
    }
    for index in out.len() / 8 * 8..out.len() {
        out[index] = cast(cast::<_, Rotor3>(from[index]).slerp(cast(to[index]), t[index]));
    }
}

#[cfg(target_arch = "aarch64")]
use slerp_neon::{Neon, OneQuat};
#[cfg(target_arch = "x86_64")]
use slerp_sse::OneQuat;

/// Adds us and the rivals that suit wide lanes, on one back end.
macro_rules! batches {
    ($backend:expr, $name:literal) => {
        $backend.into_iter().flat_map(|backend| {
            [
                batch(concat!("slerp, ", $name), backend, || slerp_core::batch::Slerp),
                batch(concat!("Article, ", $name), backend, InBatch::<Article>::default),
                batch(concat!("Eberly, ", $name), backend, InBatch::<Eberly<false>>::default),
                batch(concat!("onlerp, ", $name), backend, InBatch::<Onlerp>::default),
                batch(concat!("nlerp, ", $name), backend, InBatch::<Nlerp>::default),
            ]
        })
    };
}

/// Every method that this CPU can run.
pub fn published() -> Vec<Published> {
    let mut all = vec![
        single::<Array>("slerp", slerp::slerp),
        single("Article", article::on_arrays),
        single("Textbook f32", slerp_rivals::textbook_f32),
        single("Textbook f64", slerp_rivals::textbook_f64),
        rival::<VanWaveren>("van Waveren"),
        rival::<Eberly<false>>("Eberly"),
        rival::<Eberly<true>>("Eberly, normalised"),
        rival::<Onlerp>("onlerp"),
        rival::<Fnlerp>("fnlerp"),
        rival::<Nlerp>("nlerp"),
        single("glam", glam::Quat::slerp),
        single("nalgebra", |from: nalgebra::UnitQuaternion<f32>, to, t| from.slerp(&to, t)),
        single("ultraviolet", |from: Rotor3, to, t| from.slerp(to, t)),
        Published { name: "ultraviolet, 8 wide", batch: true, run: Box::new(ultraviolet_wide) },
    ];
    #[cfg(target_arch = "aarch64")]
    all.extend(batches!(Some(Neon), "NEON"));
    #[cfg(target_arch = "x86_64")]
    all.extend(
        batches!(slerp_sse::Avx2::detect(), "AVX2")
            .chain(batches!(slerp_sse::Avx512::detect(), "AVX-512")),
    );
    all
}

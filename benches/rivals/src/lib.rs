//! Published slerps, written from their formulas on the same lanes and batch loop as the library.

pub mod article;
mod engine;
mod methods;

pub use engine::EngineTrack;
pub use methods::{Article, Eberly, Fnlerp, Nlerp, Onlerp, Rival, VanWaveren};

use slerp_core::batch::Method;
use slerp_core::{Lanes, Pairs, Quats, Real};
use std::marker::PhantomData;

/// Shoemake's formula with the platform's `acos` and `sin` in precision `$real`, normalised.
macro_rules! textbook {
    ($name:ident, $real:ty) => {
        #[doc = concat!("The textbook slerp in `", stringify!($real), "`, normalised.")]
        #[inline(always)]
        pub fn $name(from: [f32; 4], to: [f32; 4], t: f32) -> [f32; 4] {
            let (from, to, t) = (from.map(<$real>::from), to.map(<$real>::from), <$real>::from(t));
            let dot = |a: [$real; 4], b: [$real; 4]| {
                (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
            };
            let cosine = dot(from, to);
            let mut weights = [1.0 - t, t];
            if cosine.abs() < 1.0 {
                let angle = cosine.abs().acos();
                weights = [((1.0 - t) * angle).sin(), (t * angle).sin()];
            }
            let to_weight = weights[1].copysign(cosine);
            let mixed =
                std::array::from_fn(|index| from[index] * weights[0] + to[index] * to_weight);
            let scale = 1.0 / dot(mixed, mixed).sqrt();
            mixed.map(|value| Real::of((value * scale).into()))
        }
    };
}

textbook!(textbook_f32, f32);
textbook!(textbook_f64, f64);

#[inline(always)]
fn combine<R: Rival, Q: Quats>(from: Q, to: Q, dot: Q::Lanes, [start, end]: [Q::Lanes; 2]) -> Q {
    let mixed = to.scale_add(end.negate_if_negative(dot), from.scale(start));
    if R::NORMALIZES { mixed.normalize() } else { mixed }
}

/// `R` as a batch method.
#[derive(Default)]
pub struct InBatch<R>(PhantomData<R>);

impl<R: Rival> Method<2> for InBatch<R> {
    const NAMES: [&str; 2] = ["from", "to"];

    #[inline(always)]
    fn apply<Q: Quats>(input: impl Fn(usize) -> Q, t: Q::Lanes) -> Q {
        let (from, to) = (input(0), input(1));
        let dot = from.dot(to);
        combine::<R, Q>(from, to, dot, R::weights(dot.abs(), t))
    }
}

/// `R` on one quaternion in one register, with both weights side by side where that helps.
#[inline(always)]
pub fn single<R: Rival, Q: Quats<Real = f32, Lanes: Pairs>>(
    from: [f32; 4],
    to: [f32; 4],
    t: f32,
) -> [f32; 4] {
    use slerp_core::Wide;
    let (from, to, t) = (Q::splat(from), Q::splat(to), Q::Lanes::splat(t));
    let dot = from.dot(to);
    let weights = if R::SYMMETRIC {
        let [_, both] = R::weights(dot.abs(), (Q::Lanes::constant(1.0) - t).zip(t)[0]);
        [both.even(), both.odd()]
    } else {
        R::weights(dot.abs(), t)
    };
    combine::<R, Q>(from, to, dot, weights).first()
}

//! The inputs of races, and the loops that feed them to contenders.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use slerp::Real;
use slerp_oracle::exact::{self, Sampler};
use slerp_oracle::random::Random;
use slerp_oracle::{Quat, files, widen};
use std::hint::black_box;
use std::ops::Range;

/// How many elements stay in cache, and how many small calls take their inputs from.
pub const IN_CACHE: usize = 8192;

/// How many pairs are too many for a branch predictor to learn their signs.
pub const UNLEARNABLE: usize = 65_536;

/// The tracks of the Fox model's first clip, if the real files are here.
pub fn fox() -> Option<Vec<Sampler>> {
    files::read_samplers(&files::path("Fox.glb"))
        .ok()?
        .into_iter()
        .next()
        .map(|(_, samplers)| samplers)
}

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Uniform pairs and `t`.
    Random,
    /// The same, rounded to four decimals as logs are, and so not quite unit.
    FourDecimals,
    /// Neighbouring keys of the Fox model, which are 0.5° apart at the median.
    Fox,
    /// Neighbouring keys of the Knight model, many of which are equal.
    Knight,
    /// Neighbouring keys of the camera trajectory, normalised.
    Camera,
    /// The same as they were written, with four decimals.
    RawCamera,
    /// Each pair is the same rotation.
    Identical,
    /// Every `t` is 0 or 1.
    Ends,
    /// A tenth of `t` is outside [0, 1].
    Overshoot,
    /// One component of each input is subnormal.
    Subnormal,
}

impl Kind {
    /// The kinds that come from real files.
    pub const REAL: [Self; 4] = [Self::Fox, Self::Knight, Self::Camera, Self::RawCamera];

    /// The tracks that this kind's keys come from: none if it is generated, or its file is missing.
    pub fn tracks(self) -> Vec<Sampler> {
        let model = |name| {
            files::read_samplers(&files::path(name))
                .unwrap_or_default()
                .into_iter()
                .flat_map(|(_, samplers)| samplers)
                .collect()
        };
        match self {
            Self::Fox => model("Fox.glb"),
            Self::Knight => model("Knight.glb"),
            Self::Camera | Self::RawCamera => {
                files::read_trajectory(&files::path("fr2_desk_groundtruth.txt"))
                    .into_iter()
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

/// About `count` segments in their order, each with the key before and after, from tracks that are
/// spread over all of `tracks`.
fn segments(tracks: &[Sampler], count: usize) -> Vec<[Quat; 4]> {
    let total: usize = tracks.iter().map(|track| track.values.len() - 1).sum();
    // An odd stride does not keep meeting the same joint.
    let chosen = tracks.iter().step_by((total / count) | 1);
    let of_track = |Sampler { values, .. }: &Sampler| {
        let last = values.len() - 1;
        let around = |key: usize| [key.saturating_sub(1), key, key + 1, last.min(key + 2)];
        (0..last).map(|key| around(key).map(|key| values[key])).collect::<Vec<_>>()
    };
    chosen.flat_map(of_track).collect()
}

/// Arguments for any function: element `i` of each array goes together.
#[allow(missing_docs, reason = "named after the arguments")]
pub struct Inputs<T> {
    pub from: Vec<[T; 4]>,
    pub to: Vec<[T; 4]>,
    pub t: Vec<T>,
    /// SQUAD's `a`, `b` and `q`, for a segment from `from` to `±to`.
    pub squad: [Vec<[T; 4]>; 3],
    /// How many elements each call or loop handles.
    pub size: usize,
}

impl<T: Real + Pod> Inputs<T> {
    /// Enough elements for calls of `size` not to repeat themselves soon.
    pub fn new(kind: Kind, size: usize) -> Self {
        let mut random = Random::new(11);
        let count = size.max(IN_CACHE / size * size);
        let mut real_keys = segments(&kind.tracks(), count).into_iter().cycle();
        let mut inputs =
            Self { from: vec![], to: vec![], t: vec![], squad: Default::default(), size };
        for _ in 0..count.min(UNLEARNABLE) {
            let subnormal = if T::IS_DOUBLE { 1e-310 } else { 1e-40 };
            let keys: [Quat; 4] = match kind {
                _ if Kind::REAL.contains(&kind) => real_keys.next().expect("the file is here"),
                Kind::Identical => [random.unit(); 4],
                Kind::Subnormal => {
                    [(); 4].map(|()| random.unit()).map(|[x, z, w]| [x, subnormal, z, w])
                }
                _ => [(); 4].map(|()| random.unit()),
            };
            let t = match kind {
                Kind::Ends => random.below(2) as f64,
                Kind::Overshoot => random.between(-0.055, 1.055),
                _ => random.between(0.0, 1.0),
            };
            let keys = keys.map(|key| match kind {
                Kind::FourDecimals => key.map(|value| (value * 1e4).round() / 1e4),
                Kind::RawCamera => key,
                _ => exact::unit(key),
            });
            let keys = keys.map(|key| key.map(T::of));
            let [from, rest @ ..] = slerp::squad_controls(keys, [0.0, 1.0, 2.0, 3.0]);
            inputs.squad.iter_mut().zip(rest).for_each(|(array, value)| array.push(value));
            inputs.from.push(from);
            inputs.to.push(keys[2]);
            inputs.t.push(T::of(t));
        }
        for array in inputs.squad.iter_mut().chain([&mut inputs.from, &mut inputs.to]) {
            *array = array.iter().copied().cycle().take(count).collect();
        }
        inputs.t = inputs.t.iter().copied().cycle().take(count).collect();
        inputs
    }

    /// `from`, `to` and `t` of one element, for the oracle.
    pub fn exact(&self, index: usize) -> (Quat, Quat, f64) {
        (widen(self.from[index]), widen(self.to[index]), self.t[index].into())
    }

    /// Hands `work` each run of `size` elements, with its part of `out` as the contender's type.
    #[inline(always)]
    pub fn in_runs<Q: Pod>(
        &self,
        out: &mut [[T; 4]],
        mut work: impl FnMut(Range<usize>, &mut [Q]),
    ) {
        let (size, mut start) = (black_box(self.size), 0);
        for out in cast_slice_mut(out).chunks_exact_mut(size) {
            work(start..start + size, out);
            start += size;
        }
    }

    /// Hands `work` each run's `from`, `to`, `t` and `out`.
    #[inline(always)]
    pub fn in_batches<Q: Pod>(
        &self,
        out: &mut [[T; 4]],
        work: impl Fn(&[Q], &[Q], &[T], &mut [Q]),
    ) {
        let (from, to) = (cast_slice(&self.from), cast_slice(&self.to));
        self.in_runs(
            out,
            #[inline(always)]
            |run, out| work(&from[run.clone()], &to[run.clone()], &self.t[run], out),
        );
    }

    /// Calls `work` on each element's `from`, `to` and `t`.
    #[inline(always)]
    pub fn one_by_one<Q: Pod>(&self, out: &mut [[T; 4]], work: impl Fn(Q, Q, T) -> Q) {
        self.in_batches(
            out,
            #[inline(always)]
            |from: &[Q], to, t, out| {
                for (((out, &from), &to), &t) in out.iter_mut().zip(from).zip(to).zip(t) {
                    *out = work(from, to, t);
                }
            },
        );
    }
}

/// A contender that calls a function of `from`, `to` and `t`, as type `$quat`, on each element.
macro_rules! each {
    ($quat:ty, $function:path) => {
        |inputs, out| inputs.one_by_one::<$quat>(out, $function)
    };
    ($quat:ty, $function:expr) => {
        move |inputs, out| {
            inputs.one_by_one::<$quat>(
                out,
                #[inline(always)]
                $function,
            )
        }
    };
}

/// A contender that calls a function of `from`, `to`, `t` and `out` on each run.
macro_rules! batched {
    ($quat:ty, $function:expr) => {
        |inputs, out| {
            inputs.in_batches::<$quat>(
                out,
                #[inline(always)]
                $function,
            )
        }
    };
}

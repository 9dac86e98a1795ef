//! Every race, by name.

mod clips;
mod motion;
mod published;
mod rotations;
mod splines;
mod trajectories;
mod vectors;

pub use published::{Published, published};

use crate::inputs::{IN_CACHE, Inputs, Kind, UNLEARNABLE};
use crate::race::Runnable;
use slerp_oracle::Quat;
use std::sync::LazyLock;

/// A race's name, and how to set it up.
pub type Entry = (String, Box<dyn Fn() -> Box<dyn Runnable>>);

type OnPairs = fn(Kind, usize) -> Box<dyn Runnable>;

/// The races that can take any kind and size of input.
const ON_PAIRS: [(&str, OnPairs); 23] = [
    ("slerp", rotations::slerp),
    ("slerp fed back", rotations::fed_back),
    ("slerp f64", rotations::slerp_f64),
    ("slerp_clamped", rotations::slerp_clamped),
    ("slerp_direct", rotations::slerp_direct),
    ("slerp_x2", rotations::slerp_x2),
    ("nlerp", rotations::nlerp),
    ("nlerp_aligned", rotations::nlerp_aligned),
    ("rotate_towards", rotations::rotate_towards),
    ("damp", motion::damp),
    ("mean", motion::mean),
    ("steps", rotations::steps),
    ("blend", rotations::blend),
    ("batch::slerp", rotations::batch_slerp),
    ("batch::slerp f64", rotations::batch_slerp_f64),
    ("batch::slerp_in_place", rotations::batch_in_place),
    ("batch::slerp_along", motion::slerp_along),
    ("batch::nlerp", rotations::batch_nlerp),
    ("squad", splines::squad),
    ("vector::slerp", vectors::slerp),
    ("vector::slerp f64", vectors::slerp_f64),
    ("vector::slerp_unit", vectors::slerp_unit),
    ("vector::rotate_towards", vectors::rotate_towards),
];

/// The races whose result is different on real keys, which are close together.
const ON_REAL_KEYS: [&str; 7] =
    ["slerp", "slerp f64", "slerp_direct", "squad", "rotate_towards", "blend", "vector::slerp"];

/// The kinds of real keys whose files are here.
fn real_kinds() -> impl Iterator<Item = Kind> {
    static HERE: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        let (here, missing) =
            Kind::REAL.into_iter().partition::<Vec<_>, _>(|kind| !kind.tracks().is_empty());
        if !missing.is_empty() {
            eprintln!("NOT RUN, as their files are missing: races on {missing:?}");
        }
        here
    });
    HERE.iter().copied()
}

fn on_pairs(name: &str, race: OnPairs, kind: Kind, size: usize) -> Entry {
    (
        format!("{name}, {size} {}", format!("{kind:?}").to_lowercase()),
        Box::new(move || race(kind, size)),
    )
}

/// Each function on random inputs, and the other races that have a target.
pub fn headline() -> Vec<Entry> {
    let mut entries: Vec<_> =
        ON_PAIRS.iter().map(|&(name, race)| on_pairs(name, race, Kind::Random, IN_CACHE)).collect();
    entries.extend(
        [50, 4_000_000]
            .map(|size| on_pairs("batch::slerp", rotations::batch_slerp, Kind::Random, size)),
    );
    entries.push(on_pairs("slerp", rotations::slerp, Kind::Random, UNLEARNABLE));
    entries.push(on_pairs("batch::slerp_along", motion::slerp_along, Kind::Random, motion::SWEEP));
    entries.extend([
        on_pairs("slerp", rotations::slerp, Kind::FourDecimals, IN_CACHE),
        on_pairs("batch::slerp", rotations::batch_slerp, Kind::FourDecimals, IN_CACHE),
    ]);
    for (name, race) in ON_PAIRS.into_iter().filter(|(name, _)| ON_REAL_KEYS.contains(name)) {
        entries.extend(real_kinds().map(|kind| on_pairs(name, race, kind, IN_CACHE)));
    }
    entries.extend(clips::all());
    entries.extend(trajectories::all());
    entries
}

/// Each function at every size, and on every kind of input.
pub fn sweep() -> Vec<Entry> {
    let sizes = [1, 7, 64, 10_000, 10_000_000].map(|size| (Kind::Random, size));
    let kinds = [Kind::FourDecimals, Kind::Identical, Kind::Ends, Kind::Overshoot, Kind::Subnormal];
    let kinds = || kinds.into_iter().chain(real_kinds()).map(|kind| (kind, 10_000));
    let cases = || sizes.into_iter().chain(kinds());
    ON_PAIRS
        .iter()
        .flat_map(|&(name, race)| cases().map(move |(kind, size)| on_pairs(name, race, kind, size)))
        .collect()
}

/// The ratio aimed for: `random` on random pairs, and `real` on unit keys from files.
fn aim(kind: Kind, random: Option<f64>, real: f64) -> Option<f64> {
    match kind {
        Kind::Random => random,
        Kind::Fox | Kind::Knight | Kind::Camera => Some(real),
        _ => None,
    }
}

/// A race on [`Inputs`] whose exact answer is a function of `from`, `to` and `t`.
fn pair_race<T: slerp::Real + bytemuck::Pod>(
    kind: Kind,
    size: usize,
    answer: fn(Quat, Quat, f64) -> Quat,
) -> crate::race::Race<Inputs<T>, T> {
    let inputs = Inputs::new(kind, size);
    let count = inputs.t.len();
    crate::race::Race::new(inputs, count, pair_answer(answer))
}

/// A function of `from`, `to` and `t` as the exact results of a race on [`Inputs`].
fn pair_answer<T: slerp::Real + bytemuck::Pod>(
    answer: fn(Quat, Quat, f64) -> Quat,
) -> impl Fn(&Inputs<T>, usize, &[[T; 4]]) -> Quat {
    move |inputs, index, _| {
        let (from, to, t) = inputs.exact(index);
        answer(from, to, t)
    }
}

/// Adds `$job` on AVX2, which a CPU with AVX-512 would not choose.
macro_rules! with_avx2 {
    ($race:expr, $entrant:expr, $method:expr) => {{
        let race = $race;
        #[cfg(target_arch = "x86_64")]
        let race = match slerp_sse::Avx2::detect() {
            Some(avx2) => race.with($entrant, move |inputs, out| {
                use slerp_core::Backend;
                use slerp_core::batch::{Batch, Fractions};
                inputs.in_batches(out, |from, to, t, out| {
                    avx2.run(Batch::new($method, [from, to], Fractions::Each(t), out))
                });
            }),
            None => race,
        };
        race
    }};
}

use with_avx2;

//! A piece of work, the contenders for it, and how they are timed and checked.

use slerp::Real;
use slerp_oracle::{Quat, exact, widen};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The tolerance in degrees for our own answers, which covers extrapolation and SQUAD.
pub const OURS: f64 = 1e-3;
/// The tolerance for a peer's.
pub const PEER: f64 = 0.1;

/// One way to do a race's work.
pub struct Contender<I, T> {
    name: &'static str,
    tolerance: f64,
    #[allow(clippy::type_complexity, reason = "it is only spelt out here")]
    run: Box<dyn FnMut(&I, &mut [[T; 4]])>,
}

/// A ratio that the project aims for: `ours` is at least `ratio` times as fast as `peer`.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "described above")]
pub struct Target {
    pub ours: &'static str,
    pub peer: &'static str,
    pub ratio: f64,
}

/// Contenders that each fill the same output from the same input.
pub struct Race<I, T> {
    /// What every contender reads.
    pub input: I,
    out: Vec<[T; 4]>,
    #[allow(clippy::type_complexity, reason = "it is only spelt out here")]
    answer: Box<dyn Fn(&I, usize, &[[T; 4]]) -> Quat>,
    contenders: Vec<Contender<I, T>>,
    targets: Vec<Target>,
}

impl<I: 'static, T: Real> Race<I, T> {
    /// A race for `count` results. `answer` gives the exact one for an index, and may look at the
    /// results before it.
    pub fn new(
        input: I,
        count: usize,
        answer: impl Fn(&I, usize, &[[T; 4]]) -> Quat + 'static,
    ) -> Self {
        let out = vec![[T::of(0.5); 4]; count];
        Self { input, out, answer: Box::new(answer), contenders: Vec::new(), targets: Vec::new() }
    }

    /// Adds a contender whose answers must be within `tolerance` degrees. Ours are named `slerp…`.
    pub fn with(
        mut self,
        name: &'static str,
        tolerance: f64,
        run: impl FnMut(&I, &mut [[T; 4]]) + 'static,
    ) -> Self {
        self.contenders.push(Contender { name, tolerance, run: Box::new(run) });
        self
    }

    /// Adds a target, which is reported if both contenders ran.
    pub fn target(mut self, ours: &'static str, peer: &'static str, ratio: f64) -> Self {
        self.targets.push(Target { ours, peer, ratio });
        self
    }

    /// Hides the race's types.
    pub fn boxed(self) -> Box<dyn Runnable> {
        Box::new(self)
    }
}

/// A [`Race`] of any types.
pub trait Runnable {
    /// The contenders' names, in the order of their numbers.
    fn names(&self) -> Vec<&'static str>;
    /// The targets.
    fn targets(&self) -> &[Target];
    /// How many results one run makes.
    fn count(&self) -> usize;
    /// Runs a contender once.
    fn run(&mut self, contender: usize);
    /// Runs a contender, and panics if a sample of its answers is wrong.
    fn verify(&mut self, contender: usize);

    /// Each contender's best nanoseconds a result, from running them by turns for `budget`.
    fn time(&mut self, budget: Duration) -> Vec<f64> {
        let mut best = vec![f64::MAX; self.names().len()];
        (0..best.len()).for_each(|contender| self.verify(contender));
        let (repeats, started, mut rounds) =
            (30_000_usize.div_ceil(self.count()), Instant::now(), 0);
        while rounds < 3 || started.elapsed() < budget {
            for (contender, best) in best.iter_mut().enumerate() {
                let started = Instant::now();
                (0..repeats).for_each(|_| self.run(contender));
                *best = best
                    .min(started.elapsed().as_secs_f64() * 1e9 / (repeats * self.count()) as f64);
            }
            rounds += 1;
        }
        best
    }
}

impl<I, T: Real> Runnable for Race<I, T> {
    fn names(&self) -> Vec<&'static str> {
        self.contenders.iter().map(|contender| contender.name).collect()
    }

    fn targets(&self) -> &[Target] {
        &self.targets
    }

    fn count(&self) -> usize {
        self.out.len()
    }

    fn run(&mut self, contender: usize) {
        (self.contenders[contender].run)(black_box(&self.input), black_box(&mut self.out));
    }

    fn verify(&mut self, contender: usize) {
        self.out.fill([0.5, 0.5, 0.5, 0.0].map(T::of));
        self.run(contender);
        let Contender { name, tolerance, .. } = self.contenders[contender];
        for index in (0..self.count()).step_by(self.count() / 3001 + 1) {
            let (got, want) =
                (widen(self.out[index]), (self.answer)(&self.input, index, &self.out));
            let error = exact::degrees(got, want)
                .max((exact::length(got) / exact::length(want)).ln().abs().to_degrees());
            assert!(
                error <= tolerance,
                "{name}: result {index} is {got:?}, {error:e}° from {want:?}"
            );
        }
    }
}

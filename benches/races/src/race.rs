//! A piece of work, the contenders for it, and how they are timed and checked.

use slerp::Real;
use slerp_oracle::{Quat, exact, widen};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The tolerance in degrees for our own answers, which covers extrapolation and SQUAD.
const OURS: f64 = 1e-3;
/// The tolerance for a peer's.
const PEER: f64 = 0.1;
/// How many times a contender runs before it hands over. A peer that branches on the dot's sign
/// gets twice as fast once the branch predictor has learnt its inputs, and other contenders make the
/// predictor forget. So each is timed after it has had the CPU to itself.
const LAPS: usize = 100;

/// What a contender is to us.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// This library.
    Ours,
    /// A library that does the same work. The fastest is the one to beat.
    Peer,
    /// Something else to compare with, such as a cheaper approximation.
    Reference,
}

/// One way to do a race's work.
#[derive(Clone, Copy)]
pub struct Entrant {
    /// Its name within the race.
    pub name: &'static str,
    /// What it is to us.
    pub role: Role,
    /// How many degrees its answers may be out.
    tolerance: f64,
}

impl Entrant {
    /// This entrant with another tolerance, in degrees.
    pub fn within(self, tolerance: f64) -> Self {
        assert!(tolerance < 10.0, "{} could give any answer", self.name);
        Self { tolerance, ..self }
    }
}

/// One of this library's calls.
pub fn ours(name: &'static str) -> Entrant {
    Entrant { name, role: Role::Ours, tolerance: OURS }
}

/// Another library's call for the same work.
pub fn peer(name: &'static str) -> Entrant {
    Entrant { name, role: Role::Peer, tolerance: PEER }
}

/// Something that is compared with by name.
pub fn reference(name: &'static str) -> Entrant {
    Entrant { name, role: Role::Reference, tolerance: PEER }
}

/// The exact result for an index, which may depend on the results before it.
type Answer<I, T> = Box<dyn Fn(&I, usize, &[[T; 4]]) -> Quat>;
type Run<I, T> = Box<dyn FnMut(&I, &mut [[T; 4]])>;

struct Contender<I, T> {
    entrant: Entrant,
    run: Run<I, T>,
    /// Its exact results, if they are not the race's.
    answer: Option<Answer<I, T>>,
}

/// A row of results: how much faster `ours` is than `other`, and the ratio aimed for.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// The contender's name.
    pub ours: &'static str,
    /// Another's name, or `None` for the fastest peer.
    pub other: Option<&'static str>,
    /// The ratio aimed for, if there is one.
    pub target: Option<f64>,
}

/// Contenders that each fill the same output from the same input.
pub struct Race<I, T> {
    /// What every contender reads.
    pub input: I,
    out: Vec<[T; 4]>,
    /// How many results a run makes.
    count: usize,
    answer: Answer<I, T>,
    contenders: Vec<Contender<I, T>>,
    comparisons: Vec<Comparison>,
    /// How many degrees one result is from another.
    degrees: fn(Quat, Quat) -> f64,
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
        Self {
            input,
            out,
            count,
            answer: Box::new(answer),
            contenders: Vec::new(),
            comparisons: Vec::new(),
            degrees: exact::degrees,
        }
    }

    /// Says that a run makes `count` results elsewhere, and writes only a sample of them as its output.
    pub fn counting(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Makes a result's sign count, as a vector's does.
    pub fn signed(self) -> Self {
        Self { degrees: exact::signed_degrees, ..self }
    }

    /// Adds a contender. Each of ours is compared with the fastest peer.
    pub fn with(mut self, entrant: Entrant, run: impl FnMut(&I, &mut [[T; 4]]) + 'static) -> Self {
        self.contenders.push(Contender { entrant, run: Box::new(run), answer: None });
        if entrant.role == Role::Ours {
            self.comparisons.push(Comparison { ours: entrant.name, other: None, target: None });
        }
        self
    }

    /// Gives the last contender its own exact results, as it does different work.
    pub fn answering(mut self, answer: impl Fn(&I, usize, &[[T; 4]]) -> Quat + 'static) -> Self {
        self.contenders.last_mut().expect("a contender").answer = Some(Box::new(answer));
        self
    }

    /// Sets the ratio that `ours` aims for against the fastest peer, if it is in the race.
    pub fn target(mut self, ours: &'static str, ratio: impl Into<Option<f64>>) -> Self {
        let ratio = ratio.into();
        for row in self.comparisons.iter_mut().filter(|row| row.ours == ours && row.other.is_none())
        {
            row.target = ratio;
        }
        self
    }

    /// Adds a comparison with a contender by name, which is reported if both ran.
    pub fn against(mut self, ours: &'static str, other: &'static str, target: Option<f64>) -> Self {
        self.comparisons.push(Comparison { ours, other: Some(other), target });
        self
    }

    /// Hides the race's types.
    pub fn boxed(self) -> Box<dyn Runnable> {
        Box::new(self)
    }
}

/// A [`Race`] of any types.
pub trait Runnable {
    /// The contenders, in the order of their numbers.
    fn entrants(&self) -> Vec<Entrant>;
    /// The rows to report.
    fn comparisons(&self) -> &[Comparison];
    /// How many results one run makes.
    fn count(&self) -> usize;
    /// Runs a contender once.
    fn run(&mut self, contender: usize);
    /// Runs a contender, and panics if a sample of its answers is wrong.
    fn verify(&mut self, contender: usize);

    /// Each contender's best nanoseconds a result, from running them by turns for `budget`.
    fn time(&mut self, budget: Duration) -> Vec<f64> {
        let mut best = vec![f64::MAX; self.entrants().len()];
        (0..best.len()).for_each(|contender| self.verify(contender));
        let repeats = 8192_usize.div_ceil(self.count());
        let laps = if self.count() > 100_000 { 1 } else { LAPS };
        let (started, mut rounds) = (Instant::now(), 0);
        while rounds < 3 || started.elapsed() < budget {
            for (contender, best) in best.iter_mut().enumerate() {
                for _ in 0..laps {
                    let started = Instant::now();
                    (0..repeats).for_each(|_| self.run(contender));
                    let results = (repeats * self.count()) as f64;
                    *best = best.min(started.elapsed().as_secs_f64() * 1e9 / results);
                }
            }
            rounds += 1;
        }
        best
    }
}

impl<I, T: Real> Runnable for Race<I, T> {
    fn entrants(&self) -> Vec<Entrant> {
        self.contenders.iter().map(|contender| contender.entrant).collect()
    }

    fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }

    fn count(&self) -> usize {
        self.count
    }

    fn run(&mut self, contender: usize) {
        (self.contenders[contender].run)(black_box(&self.input), black_box(&mut self.out));
    }

    fn verify(&mut self, contender: usize) {
        self.out.fill([0.5, 0.5, 0.5, 0.0].map(T::of));
        self.run(contender);
        let Contender { entrant, answer, .. } = &self.contenders[contender];
        let answer = answer.as_ref().unwrap_or(&self.answer);
        let checked = (0..self.out.len()).step_by(self.out.len() / 3001 + 1);
        // Peers lose the plane of nearly opposite inputs, which is rare but can be any way out.
        let mut lapses = if entrant.role == Role::Peer { checked.len() / 100 } else { 0 };
        for index in checked {
            let (got, want) = (widen(self.out[index]), answer(&self.input, index, &self.out));
            let stretch = (exact::length(got) / exact::length(want)).ln().abs().to_degrees();
            let error = (self.degrees)(got, want);
            if got != want && !(error <= entrant.tolerance && stretch <= entrant.tolerance) {
                assert!(lapses > 0, "{}: result {index} is {got:?}, not {want:?}", entrant.name);
                lapses -= 1;
            }
        }
    }
}

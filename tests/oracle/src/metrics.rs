//! The error metrics of the published comparison, over inputs chosen to find the worst case.

use crate::random::Random;
use crate::{Quat, exact, narrow, widen};
use std::fmt;

/// An `f32` slerp over slices: `from`, `to`, `t`, `out`.
pub type Subject<'a> = &'a dyn Fn(&[[f32; 4]], &[[f32; 4]], &[f32], &mut [[f32; 4]]);

/// The arguments of one slerp.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    from: [f32; 4],
    to: [f32; 4],
    t: f32,
}

impl Input {
    /// The nearest `f32` arguments.
    pub fn new(from: Quat, to: Quat, t: f64) -> Self {
        Self { from: narrow(from), to: narrow(to), t: t as f32 }
    }

    /// Whether the dot product is too near zero for `f32` to know which arc is the short one.
    fn is_half_turn(&self) -> bool {
        exact::dot(widen(self.from), widen(self.to)).abs() < 2e-7
    }

    fn answers(&self) -> [Quat; 2] {
        let (from, to, t) = (widen(self.from), widen(self.to), self.t.into());
        let short = exact::slerp(from, to, t);
        if self.is_half_turn() {
            [exact::slerp_direct(from, to, t), exact::slerp_direct(from, exact::scale(to, -1.0), t)]
        } else {
            [short; 2]
        }
    }
}

/// The greatest value of a metric, and what gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worst {
    /// The value, which is infinite for a NaN result.
    pub value: f64,
    input: Input,
}

impl Worst {
    fn offer(&mut self, value: f64, input: Input) {
        let value = if value.is_nan() { f64::INFINITY } else { value };
        if value > self.value {
            *self = Self { value, input };
        }
    }
}

impl fmt::Display for Worst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Input { from, to, t } = self.input;
        write!(f, "{:.2e}  at from={from:?} to={to:?} t={t:?}", self.value)
    }
}

/// One method's errors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    /// Degrees from the exact answer.
    pub angle: Worst,
    /// The same, on inputs up to 30° apart.
    pub near_angle: Worst,
    /// Squared distance from the exact answer.
    pub squared_distance: Worst,
    /// `| |result|² − 1 |`.
    pub norm: Worst,
    /// The same, with results fed back.
    pub drift: Worst,
    /// Distance from the exact answer at `t` = 0, ½ and 1.
    pub snap: Worst,
}

fn norm_error(quat: [f32; 4]) -> f64 {
    (exact::dot(widen(quat), widen(quat)) - 1.0).abs()
}

/// Angle and `t` on an even grid of `(steps + 1)²` points, in random orientations.
pub fn grid(steps: u32) -> impl Iterator<Item = Input> {
    let mut random = Random::new(1);
    let fraction = move |index| f64::from(index) / f64::from(steps);
    (0..(steps + 1).pow(2)).map(move |index| {
        let from = random.unit();
        let to = random.turned(from, 180.0 * fraction(index / (steps + 1)));
        Input::new(from, random.either_sign(to), fraction(index % (steps + 1)))
    })
}

/// Tiny angles, nearly half turns, axis-aligned starts and `t` at or beside 0, ½ and 1.
pub fn adversarial(count: usize) -> impl Iterator<Item = Input> {
    let mut random = Random::new(2);
    (0..count).map(move |_| {
        let mut tiny = |exponent| 10_f64.powf(random.between(exponent, 0.0));
        let (small_angle, small_t, lopsided) = (tiny(-9.0), tiny(-9.0), tiny(-42.0));
        let starts = [
            random.unit(),
            [0.0, 0.0, 0.0, 1.0],
            [0.5; 4],
            exact::unit([lopsided, 1.0, -lopsided, 0.0]),
        ];
        let from = starts[random.below(4)];
        let degrees = [0.0, small_angle, 30.0, 180.0 - small_angle, 180.0][random.below(5)];
        let t = [0.0, small_t, 0.5, 1.0 - small_t, 1.0, random.between(0.0, 1.0)][random.below(6)];
        let to = random.turned(from, degrees);
        Input::new(from, random.either_sign(to), t)
    })
}

/// Uniform pairs, with a uniform `t`.
pub fn uniform(count: usize) -> impl Iterator<Item = Input> {
    let mut random = Random::new(3);
    (0..count).map(move |_| Input::new(random.unit(), random.unit(), random.between(0.0, 1.0)))
}

fn run(subject: Subject<'_>, inputs: &[Input]) -> Vec<[f32; 4]> {
    let (from, (to, t)): (Vec<_>, (Vec<_>, Vec<_>)) =
        inputs.iter().map(|input| (input.from, (input.to, input.t))).unzip();
    let mut out = from.clone();
    subject(&from, &to, &t, &mut out);
    out
}

/// Every metric for each subject, in constant memory, with results fed back `steps` times for the
/// drift. `progress` gets the count of inputs so far.
pub fn measure(
    subjects: &[Subject<'_>],
    mut inputs: impl Iterator<Item = Input>,
    steps: usize,
    mut progress: impl FnMut(usize),
) -> Vec<Metrics> {
    let start = |&subject| Metrics { drift: drift(subject, steps), ..Metrics::default() };
    let mut all: Vec<_> = subjects.iter().map(start).collect();
    let mut done = 0;
    loop {
        let chunk: Vec<_> = inputs.by_ref().take(4096).collect();
        if chunk.is_empty() {
            return all;
        }
        let is_near = |input: &Input| exact::degrees(widen(input.from), widen(input.to)) <= 30.0;
        let answers: Vec<_> = chunk.iter().map(|input| (input.answers(), is_near(input))).collect();
        for (subject, metrics) in subjects.iter().zip(&mut all) {
            for ((&input, &(answers, near)), got) in
                chunk.iter().zip(&answers).zip(run(subject, &chunk))
            {
                metrics.record(input, answers, near, got);
            }
        }
        done += chunk.len();
        progress(done);
    }
}

impl Metrics {
    fn record(&mut self, input: Input, [first, second]: [Quat; 2], near: bool, got: [f32; 4]) {
        self.norm.offer(norm_error(got), input);
        let got = widen(got);
        let nearer = exact::dot(got, first).abs() >= exact::dot(got, second).abs();
        let want = exact::aligned(if nearer { first } else { second }, got);
        let (distance, chord) =
            (exact::distance(got, want), exact::distance(exact::unit(got), want));
        let degrees = 4.0 * (chord / 2.0).asin().to_degrees();
        self.angle.offer(degrees, input);
        self.squared_distance.offer(distance * distance, input);
        if near {
            self.near_angle.offer(degrees, input);
        }
        if [0.0, 0.5, 1.0].contains(&input.t) {
            self.snap.offer(distance, input);
        }
    }
}

/// The worst norm error over 16 chains that each feed their result back `steps` times, with `t`
/// from 1e-6 to 0.5: small steps correct the least.
fn drift(subject: Subject<'_>, steps: usize) -> Worst {
    let mut random = Random::new(4);
    let targets: Vec<[f32; 4]> = (0..1024).map(|_| narrow(random.unit())).collect();
    let t: [f32; 16] = std::array::from_fn(|chain| 0.5 * 0.42_f32.powi(chain as i32));
    let (mut from, mut out, mut worst) =
        ([[0.0, 0.0, 0.0, 1.0]; 16], [[0.0; 4]; 16], Worst::default());
    for to in targets.windows(16).cycle().take(steps) {
        subject(&from, to, &t, &mut out);
        for chain in 0..16 {
            worst.offer(
                norm_error(out[chain]),
                Input { from: from[chain], to: to[chain], t: t[chain] },
            );
        }
        if worst.value > 0.04 {
            break;
        }
        from = out;
    }
    worst
}

/// All metrics for each subject: a dense grid, adversarial inputs and `samples` uniform pairs.
pub fn survey(
    subjects: &[Subject<'_>],
    samples: usize,
    mut progress: impl FnMut(f64),
) -> Vec<Metrics> {
    let (steps, adversaries) = (500, 200_000);
    let inputs = grid(steps).chain(adversarial(adversaries)).chain(uniform(samples));
    let total = (steps as usize + 1).pow(2) + adversaries + samples;
    measure(subjects, inputs, 1_000_000, |done| progress(done as f64 / total as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_that_creeps_shows_as_drift_and_not_as_norm_error() {
        let creep = |from: &[[f32; 4]], _: &[[f32; 4]], _: &[f32], out: &mut [[f32; 4]]| {
            for (out, from) in out.iter_mut().zip(from) {
                *out = from.map(|value| value * (1.0 + f32::EPSILON));
            }
        };
        let metrics = measure(&[&creep], uniform(100), 100, |_| ())[0];
        assert!(metrics.norm.value < 1e-6 && metrics.drift.value > 2e-5, "{metrics:?}");
    }
}

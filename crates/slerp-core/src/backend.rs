use crate::{Real, Wide};

/// Work that can run on registers of any width.
pub trait Job {
    /// The precision that it works in.
    type Real: Real;
    /// What it returns.
    type Output;

    /// Does the work on `V`. Implementations must be `#[inline(always)]`.
    fn run<V: Wide<Real = Self::Real>>(self) -> Self::Output;
}

/// An instruction set. Holding a value of the type proves that this CPU has it.
pub trait Backend: Copy {
    /// The name of the code that [`Backend::run`] uses.
    fn name(self) -> &'static str;
    /// Runs `job` on the widest registers.
    fn run<J: Job>(self, job: J) -> J::Output;
}

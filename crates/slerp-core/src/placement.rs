//! Where the compiler puts generic code.

/// Calls that keep a register's instruction set enabled. The defaults suit every set that is enabled
/// for the whole build.
pub trait Placement {
    /// Runs rarely needed work in a function of its own.
    #[cold]
    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Runs `work` in a function that only the optimiser inlines.
    #[inline]
    fn inlined_if_optimised<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Evaluates an expression on `$lanes` inline, but in a stack frame of its own in a debug build.
///
/// Without optimisation no two inlined temporaries share a slot, so one frame for a whole job would
/// take megabytes. For the same reason, a branch that a type rules out is tested in a `const` block.
#[macro_export]
macro_rules! own_frame {
    ($lanes:ty, $work:expr) => {
        $crate::in_own_frame::<$lanes, _>(
            #[inline(always)]
            || $work,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn in_own_frame<V: Placement, R>(work: impl FnOnce() -> R) -> R {
    if cfg!(debug_assertions) { V::inlined_if_optimised(work) } else { work() }
}

/// Returns `closure`. That lets it carry `#[inline(always)]`, which stable Rust allows only on arguments.
#[inline(always)]
pub fn indexed_closure<R, F: Fn(usize) -> R>(closure: F) -> F {
    closure
}

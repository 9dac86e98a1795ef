//! Turning C's pointers into slices, with every check that can be made.
//!
//! For each `unsafe` function here, a pointer that passes those checks must be valid for its count
//! until the call from C returns.

use crate::status::*;
use crate::types::Plain;
use core::ops::Range;
use core::ptr::NonNull;

/// `count` values at `pointer`, which may be null if there are none.
#[inline(always)]
pub fn checked<T>(pointer: *const T, count: usize) -> Result<NonNull<[T]>> {
    let start =
        if count == 0 { Some(NonNull::dangling()) } else { NonNull::new(pointer.cast_mut()) };
    let start = start.ok_or(SLERP_NULL_POINTER)?;
    if !start.is_aligned() {
        return Err(SLERP_MISALIGNED);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(SLERP_COUNT_TOO_LARGE);
    }
    Ok(NonNull::slice_from_raw_parts(start, count))
}

#[inline(always)]
fn addresses<T>(values: NonNull<[T]>) -> Range<usize> {
    values.addr().get()..values.addr().get().saturating_add(values.len() * size_of::<T>())
}

/// An array that nothing writes to while the slice is in use.
#[inline(always)]
pub unsafe fn input<'a, T: Plain>(pointer: *const T, count: usize) -> Result<&'a [T::Native]> {
    // SAFETY: the caller's promise, and `Plain`'s.
    Ok(unsafe { checked(pointer.cast(), count)?.as_ref() })
}

/// Stores one result, once the inputs have been read. It may overlap them.
#[inline(always)]
pub unsafe fn put<T>(pointer: *mut T, value: T) -> Result {
    // SAFETY: the caller's promise.
    unsafe { checked(pointer, 1)?.cast::<T>().write(value) };
    Ok(())
}

/// An array that is written while the inputs are still being read. Those must all come from here.
pub struct Output<T: Plain>(NonNull<[T::Native]>);

impl<T: Plain> Output<T> {
    #[inline(always)]
    pub unsafe fn new(pointer: *mut T, count: usize) -> Result<Self> {
        checked(pointer.cast(), count).map(Self)
    }

    /// An input of the same length, which must lie elsewhere.
    #[inline(always)]
    pub unsafe fn input<'a, U: Plain>(&self, pointer: *const U) -> Result<&'a [U::Native]> {
        let (read, written) = (addresses(checked(pointer, self.0.len())?), addresses(self.0));
        if read.start < written.end && written.start < read.end {
            return Err(SLERP_OVERLAP);
        }
        // SAFETY: the caller's promise, and it is apart from the only array that is written.
        unsafe { input(pointer, self.0.len()) }
    }

    /// [`Output::input`] for each of `pointers`, or `None` for one that is the output itself.
    #[inline(always)]
    pub unsafe fn inputs_or_itself<'a, const N: usize>(
        &self,
        pointers: [*const T; N],
    ) -> Result<[Option<&'a [T::Native]>; N]> {
        let mut inputs = [None; N];
        for (input, pointer) in inputs.iter_mut().zip(pointers) {
            if pointer.addr() != self.0.addr().get() {
                // SAFETY: the caller's promise.
                *input = Some(unsafe { self.input(pointer)? });
            }
        }
        Ok(inputs)
    }

    #[inline(always)]
    pub fn into_slice<'a>(mut self) -> &'a mut [T::Native] {
        // SAFETY: the promise made to `new`, and no input overlaps it.
        unsafe { self.0.as_mut() }
    }
}

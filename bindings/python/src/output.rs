//! Where results go: a new array, or the caller's `out`.

use crate::argument::{Argument, Array, shape_text};
use crate::rows::{Float, start_of};
use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE};
use numpy::{PY_ARRAY_API, PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::marker::PhantomData;
use std::ops::Range;

/// A contiguous array of rows of `N` numbers.
pub struct Output<'py, T, const N: usize> {
    array: Array<'py>,
    /// The caller's `out`, if it cannot be written directly.
    copy_to: Option<Array<'py>>,
    number: PhantomData<T>,
}

/// Checks that `out` is an array that can take results.
pub fn checked_out<'py>(out: Option<&Bound<'py, PyAny>>) -> PyResult<Option<Array<'py>>> {
    let Some(out) = out else { return Ok(None) };
    let array = out.cast().ok().filter(|array: &&Array<'_>| array.dtype().kind() == b'f');
    let array = array.ok_or_else(|| PyTypeError::new_err("out must be a NumPy array of floats"))?;
    // SAFETY: it is a live array.
    if unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags } & NPY_ARRAY_WRITEABLE == 0 {
        return Err(PyValueError::new_err("out is read-only"));
    }
    Ok(Some(array.clone()))
}

/// The addresses from an array's lowest byte to its highest.
fn extent(array: &Array<'_>) -> Range<usize> {
    let start = start_of(array).addr();
    let mut extent = start..start + array.dtype().itemsize();
    for (&length, &stride) in array.shape().iter().zip(array.strides()) {
        let end = if stride < 0 { &mut extent.start } else { &mut extent.end };
        *end = end.wrapping_add_signed(stride.wrapping_mul(length.saturating_sub(1) as isize));
    }
    extent
}

impl<'py, T: Float, const N: usize> Output<'py, T, N> {
    /// A new array of `shape` rows.
    pub fn new(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        let mut shape: Vec<_> = shape.iter().chain(&[N]).map(|&length| length as isize).collect();
        let dtype = T::get_dtype(py).into_dtype_ptr();
        // SAFETY: NumPy takes over `dtype`, and returns a new array, or null with an exception set.
        // The `numpy` crate's constructors would panic where this raises `MemoryError`.
        let array = unsafe {
            let array =
                PY_ARRAY_API.PyArray_Empty(py, shape.len() as _, shape.as_mut_ptr(), dtype, 0);
            Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked()
        };
        Ok(Self { array, copy_to: None, number: PhantomData })
    }

    /// A new array of `shape` rows, which [`Output::finish`] copies to any `out`.
    pub fn copied_to(py: Python<'py>, shape: &[usize], out: Option<Array<'py>>) -> PyResult<Self> {
        if let Some(out) = out.as_ref().filter(|out| !Self::fits(out, shape)) {
            let [wanted, given] = [&[shape, &[N]].concat(), out.shape()].map(shape_text);
            return Err(PyValueError::new_err(format!(
                "out must have shape {wanted}, not {given}"
            )));
        }
        Ok(Self { copy_to: out, ..Self::new(py, shape)? })
    }

    /// `out` itself, if results can go straight into it while `inputs` are read.
    pub fn direct<'a, 'b: 'a>(
        out: &Array<'py>,
        shape: &[usize],
        mut inputs: impl Iterator<Item = &'a Argument<'b>>,
    ) -> Option<Self> {
        let (written, output) =
            (extent(out), Self { array: out.clone(), copy_to: None, number: PhantomData });
        let is_direct = Self::fits(out, shape)
            && out.is_c_contiguous()
            && out.is_aligned()
            && out.dtype().is_equiv_to(&T::get_dtype(out.py()))
            && inputs.all(|input| {
                let read = extent(input.array());
                read.end <= written.start || written.end <= read.start || output.is(input)
            });
        is_direct.then_some(output)
    }

    fn fits(out: &Array<'_>, shape: &[usize]) -> bool {
        out.shape().split_last() == Some((&N, shape))
    }

    /// Whether each row of results replaces the same row of `input`.
    pub fn is(&self, input: &Argument<'_>) -> bool {
        let (ours, theirs) = (&self.array, input.array());
        start_of(ours) == start_of(theirs)
            && input.element() == T::ELEMENT
            && input.width() == N
            && ours.shape() == theirs.shape()
            && theirs.is_c_contiguous()
    }

    pub fn writer(&mut self) -> Writer<'_, T, N> {
        let count = self.array.len() / N;
        Writer { start: start_of(&self.array).cast(), count, array: PhantomData }
    }

    /// The array for the caller, once every row is written.
    pub fn finish(self) -> PyResult<Bound<'py, PyAny>> {
        let Some(out) = self.copy_to else { return Ok(self.array.into_any()) };
        out.set_item(out.py().Ellipsis(), self.array)?;
        Ok(out.into_any())
    }
}

/// Lends an [`Output`]'s rows a few at a time, so that an input can be read from the same memory in between.
pub struct Writer<'a, T, const N: usize> {
    start: *mut [T; N],
    count: usize,
    array: PhantomData<&'a mut [T]>,
}

// SAFETY: it only writes numbers to an array that is kept alive, as NumPy's own loops do without the GIL.
unsafe impl<T: Send, const N: usize> Send for Writer<'_, T, N> {}

impl<T, const N: usize> Writer<'_, T, N> {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn rows(&mut self, range: Range<usize>) -> &mut [[T; N]] {
        assert!(range.start <= range.end && range.end <= self.count);
        // SAFETY: the array is contiguous, aligned, writeable and of this type. An input that overlaps
        // it is never borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}

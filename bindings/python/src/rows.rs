//! Reading an array's rows in order, whatever its strides and its type of number.

use crate::argument::{Argument, Array};
use numpy::PyUntypedArrayMethods;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use std::marker::PhantomData;
use std::ops::Range;

/// The types of number that are read where they lie.
#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    F32,
    F64,
    I64,
    U64,
}

impl Element {
    pub fn size(self) -> usize {
        if self == Self::F32 { 4 } else { 8 }
    }
}

/// A type of result.
pub trait Float: slerp::Real + numpy::Element {
    const ELEMENT: Element;
}

impl Float for f32 {
    const ELEMENT: Element = Element::F32;
}

impl Float for f64 {
    const ELEMENT: Element = Element::F64;
}

/// Where an array's first element is.
pub fn start_of(array: &Array<'_>) -> *mut u8 {
    // SAFETY: it is a live array.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() }
}

/// An empty `Vec` with room for `count` values, or Python's `MemoryError`.
pub fn room_for<T>(count: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(values)
}

#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    /// In bytes.
    stride: isize,
}

/// An array's rows of `N` numbers, counted through a shape that it is broadcast to.
pub struct Rows<'a, const N: usize> {
    start: *const u8,
    element: Element,
    /// Bytes from one of a row's numbers to the next.
    step: isize,
    /// The axis that changes fastest, merged with any that continue it.
    inner: Axis,
    /// The other axes, from the fastest to the slowest.
    outer: Vec<Axis>,
    count: usize,
    array: PhantomData<&'a [u8]>,
}

// SAFETY: it only reads numbers from an array that is kept alive, as NumPy's own loops do without the GIL.
unsafe impl<const N: usize> Send for Rows<'_, N> {}

impl<'a, const N: usize> Rows<'a, N> {
    /// Counts in C order. The argument must broadcast to `shape`.
    pub fn new(argument: &'a Argument<'_>, shape: &[usize]) -> Self {
        Self::in_order(argument, shape, (0..shape.len()).rev())
    }

    /// Counts through the `axes` of `shape`, from the fastest to the slowest.
    pub fn in_order(
        argument: &'a Argument<'_>,
        shape: &[usize],
        axes: impl Iterator<Item = usize>,
    ) -> Self {
        assert_eq!(argument.width(), N);
        let (lengths, strides) = (argument.shape(), argument.array().strides());
        let size = argument.element().size() as isize;
        let mut rows = Self {
            start: start_of(argument.array()),
            element: argument.element(),
            step: strides.get(lengths.len()).copied().unwrap_or(size),
            inner: Axis { length: 1, stride: size * N as isize },
            outer: Vec::new(),
            count: 1,
            array: PhantomData,
        };
        for axis in axes.filter(|&axis| shape[axis] != 1) {
            let own = (axis + lengths.len()).checked_sub(shape.len());
            let own = own.filter(|&own| lengths[own] != 1);
            assert!(own.is_none_or(|own| lengths[own] == shape[axis]));
            rows.add_slower(Axis {
                length: shape[axis],
                stride: own.map_or(0, |own| strides[own]),
            });
        }
        rows
    }

    fn add_slower(&mut self, axis: Axis) {
        self.count = self.count.saturating_mul(axis.length);
        let slowest = self.outer.last_mut().unwrap_or(&mut self.inner);
        if slowest.length == 1 {
            *slowest = axis;
        } else if slowest.stride.checked_mul(slowest.length as isize) == Some(axis.stride) {
            slowest.length = slowest.length.saturating_mul(axis.length);
        } else {
            self.outer.push(axis);
        }
    }

    /// Where the first row of `range` is, and how many of it follow along the inner axis.
    fn run(&self, range: &Range<usize>) -> (*const u8, usize) {
        assert!(range.start < range.end && range.end <= self.count);
        let (mut rest, along) = (range.start / self.inner.length, range.start % self.inner.length);
        let mut offset = along as isize * self.inner.stride;
        for axis in &self.outer {
            offset += (rest % axis.length) as isize * axis.stride;
            rest /= axis.length;
        }
        (self.start.wrapping_offset(offset), range.len().min(self.inner.length - along))
    }

    /// The rows in `range` where they lie, if they are already a slice of `T`.
    pub fn borrow<T: Float>(&self, range: Range<usize>) -> Option<&'a [[T; N]]> {
        let (first, count) = self.run(&range);
        let is_slice = self.element == T::ELEMENT
            && self.step == size_of::<T>() as isize
            && self.inner.stride == size_of::<[T; N]>() as isize
            && count == range.len()
            && first.cast::<T>().is_aligned();
        // SAFETY: they are in the array, adjacent, aligned and of this type.
        is_slice.then(|| unsafe { std::slice::from_raw_parts(first.cast(), count) })
    }

    /// Replaces `out` with the rows in `range`, given how to convert floats and how integers.
    #[inline(always)]
    pub fn gather<T>(
        &self,
        range: Range<usize>,
        out: &mut Vec<[T; N]>,
        float: impl Fn(f64) -> T,
        integer: impl Fn(i128) -> T,
    ) -> PyResult<()> {
        if out.capacity() < range.len() {
            *out = room_for(range.len())?;
        }
        out.clear();
        // SAFETY: each is read as its own type.
        unsafe {
            match self.element {
                Element::F32 => self.extend(range, out, |value: f32| float(value.into())),
                Element::F64 => self.extend(range, out, float),
                Element::I64 => self.extend(range, out, |value: i64| integer(value.into())),
                Element::U64 => self.extend(range, out, |value: u64| integer(value.into())),
            }
        }
        Ok(())
    }

    /// The array must hold `S`.
    #[inline(always)]
    unsafe fn extend<S, T>(
        &self,
        mut range: Range<usize>,
        out: &mut Vec<[T; N]>,
        convert: impl Fn(S) -> T,
    ) {
        let (stride, step) = (self.inner.stride, self.step);
        while !range.is_empty() {
            let (first, count) = self.run(&range);
            // SAFETY: NumPy's strides keep every index within the shape inside the array.
            let read = |row: usize, step: isize| unsafe {
                let row = first.offset(row as isize * stride);
                std::array::from_fn(|part| {
                    convert(row.offset(part as isize * step).cast::<S>().read_unaligned())
                })
            };
            // With a constant step, a row is one load.
            if step == size_of::<S>() as isize {
                out.extend((0..count).map(|row| read(row, size_of::<S>() as isize)));
            } else {
                out.extend((0..count).map(|row| read(row, step)));
            }
            range.start += count;
        }
    }
}

/// Gives an array's rows as slices of `T`, and copies only those that are not one already.
pub struct Reader<'a, T, const N: usize> {
    rows: Rows<'a, N>,
    copies: Vec<[T; N]>,
    always_copies: bool,
}

impl<'a, T: Float, const N: usize> Reader<'a, T, N> {
    pub fn new(rows: Rows<'a, N>) -> Self {
        Self { rows, copies: Vec::new(), always_copies: false }
    }

    /// A reader that copies every row if it is about to be overwritten.
    pub fn overwritten_if(self, always_copies: bool) -> Self {
        Self { always_copies, ..self }
    }

    /// The rows in `range`, which must not be empty.
    pub fn read(&mut self, range: Range<usize>) -> PyResult<&[[T; N]]> {
        if !self.always_copies
            && let Some(rows) = self.rows.borrow(range.clone())
        {
            return Ok(rows);
        }
        self.rows.gather(range, &mut self.copies, T::of, |value| T::of(to_float(value)))?;
        Ok(&self.copies)
    }
}

/// `value as f64`, which is a slow library call unless it is narrowed first.
#[inline(always)]
pub fn to_float(value: i128) -> f64 {
    #[cold]
    #[inline(never)]
    fn wide(value: i128) -> f64 {
        value as f64
    }
    i64::try_from(value).map_or_else(|_| wide(value), |value| value as f64)
}

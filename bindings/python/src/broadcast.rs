//! Running a batch over arrays that broadcast together.

use crate::argument::{Argument, shape_text};
use crate::output::{Output, checked_out};
use crate::rows::{Element, Float, Reader, Rows};
use crate::{detached_if_long, tiles};
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An interpolation of `K` inputs, each of rows of `N` numbers.
pub trait Method<const K: usize, const N: usize> {
    fn apply<T: Float>(inputs: [&[[T; N]]; K], t: &[T], out: &mut [[T; N]]);

    /// Any quicker way for inputs that are one row each.
    fn along<T: Float>() -> Option<Along<T, K, N>> {
        None
    }
}

/// Interpolates one row of each input by many `t`.
pub type Along<T, const K: usize, const N: usize> = fn([[T; N]; K], &[T], &mut [[T; N]]);

/// The shape that both broadcast to, by NumPy's rules.
pub fn broadcast(shape: &[usize], other: &[usize]) -> Option<Vec<usize>> {
    let (longer, shorter) = if shape.len() < other.len() { (other, shape) } else { (shape, other) };
    let mut both = longer.to_vec();
    for (length, &other) in both.iter_mut().rev().zip(shorter.iter().rev()) {
        match (*length, other) {
            (1, _) => *length = other,
            (length, other) if other == 1 || other == length => {}
            _ => return None,
        }
    }
    Some(both)
}

fn shape_of<'a, 'py: 'a>(
    arguments: impl Iterator<Item = &'a Argument<'py>> + Clone,
) -> PyResult<Vec<usize>> {
    let shape = arguments
        .clone()
        .try_fold(Vec::new(), |shape, argument| broadcast(&shape, argument.shape()));
    shape.ok_or_else(|| {
        let shapes: Vec<_> = arguments
            .map(|argument| format!("{} {}", argument.name, shape_text(argument.array().shape())))
            .collect();
        PyValueError::new_err(format!(
            "the shapes do not broadcast together: {}. t has one number for each quaternion or vector",
            shapes.join(", ")
        ))
    })
}

/// Applies `M` to every element, in the precision of `inputs`.
pub fn run<'py, M: Method<K, N>, const K: usize, const N: usize>(
    inputs: &[Argument<'py>; K],
    t: &Bound<'py, PyAny>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let t = Argument::numbers("t", t)?;
    if inputs.iter().all(|input| input.element() == Element::F32) {
        run_as::<f32, M, K, N>(inputs, &t, out)
    } else {
        run_as::<f64, M, K, N>(inputs, &t, out)
    }
}

fn run_as<'py, T: Float, M: Method<K, N>, const K: usize, const N: usize>(
    inputs: &[Argument<'py>; K],
    t: &Argument<'py>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, arguments, out) = (t.array().py(), inputs.iter().chain([t]), checked_out(out)?);
    let mut shape = shape_of(arguments.clone())?;
    // As in NumPy, the inputs can be spread over a larger `out`.
    if let Some((_, rows)) = out.as_ref().and_then(|out| out.shape().split_last()) {
        shape = broadcast(&shape, rows).unwrap_or(shape);
    }
    let direct = out.as_ref().and_then(|out| Output::<T, N>::direct(out, &shape, arguments));
    let mut output = direct.map_or_else(|| Output::copied_to(py, &shape, out), Ok)?;
    let mut readers = inputs
        .each_ref()
        .map(|input| Reader::new(Rows::new(input, &shape)).overwritten_if(output.is(input)));
    let mut t = Reader::<T, 1>::new(Rows::new(t, &shape));
    let mut writer = output.writer();
    let along = M::along::<T>()
        .filter(|_| writer.count() > 16 && inputs.iter().all(|input| input.array().len() == N));
    detached_if_long(py, writer.count(), || -> PyResult<()> {
        for tile in tiles(writer.count()) {
            let mut rows = [&[][..]; K];
            for (rows, reader) in rows.iter_mut().zip(&mut readers) {
                *rows = reader.read(if along.is_some() { 0..1 } else { tile.clone() })?;
            }
            let (t, out) = (t.read(tile.clone())?.as_flattened(), writer.rows(tile));
            match along {
                Some(along) => along(rows.map(|rows| rows[0]), t, out),
                None => M::apply(rows, t, out),
            }
        }
        Ok(())
    })?;
    output.finish()
}

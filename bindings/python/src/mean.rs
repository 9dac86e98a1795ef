//! Averages along an axis.

use crate::argument::{Argument, shape_text};
use crate::broadcast::broadcast;
use crate::output::{Output, checked_out};
use crate::rows::{Element, Float, Reader, Rows, room_for};
use crate::{detached_if_long, scipy, tiles};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::ops::Range;

/// The average rotation, as SciPy's `Rotation.mean` finds it, on the side of the first that has weight.
///
/// `rotations` has shape `(..., 4)` or is a SciPy rotation, and `weights` broadcasts with `(...)`. `axis`
/// counts the axes of `(...)`, and `None` averages over all of them. A rotation of zero weight is ignored.
/// A negative weight is a `ValueError`, and so is an average with no weight in it.
///
/// >>> mean([[0, 0, 0, 1], [0, 0, 3, 4], [0, 0, 3, -4]]).round(3).tolist()
/// [0.0, 0.0, 0.0, 1.0]
#[pyfunction]
#[pyo3(signature = (rotations, weights = None, axis = None, *, out = None, scalar_first = false))]
pub fn mean<'py>(
    rotations: &Bound<'py, PyAny>,
    weights: Option<&Bound<'py, PyAny>>,
    axis: Option<Axes>,
    out: Option<&Bound<'py, PyAny>>,
    scalar_first: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let rotations = Argument::rotations("rotations", rotations, &[4], scalar_first)?;
    let weights = weights.map(|weights| Argument::numbers("weights", weights)).transpose()?;
    let groups = Groups::new(&rotations, weights.as_ref(), axis)?;
    let means = if rotations.element() == Element::F32 {
        groups.means::<f32>(out)?
    } else {
        groups.means::<f64>(out)?
    };
    if rotations.is_rotation && out.is_none() {
        scipy::wrap(means, scalar_first, true)
    } else {
        Ok(means)
    }
}

/// One axis or several, as NumPy takes them.
#[derive(FromPyObject)]
pub enum Axes {
    #[pyo3(annotation = "int")]
    One(isize),
    #[pyo3(annotation = "tuple")]
    Several(Vec<isize>),
}

/// The sets of rotations that each have an average.
struct Groups<'a, 'py> {
    rotations: &'a Argument<'py>,
    weights: Option<&'a Argument<'py>>,
    shape: Vec<usize>,
    /// The axes that are averaged over, and those that are left.
    averaged: Vec<usize>,
    kept: Vec<usize>,
}

impl<'a, 'py> Groups<'a, 'py> {
    fn new(
        rotations: &'a Argument<'py>,
        weights: Option<&'a Argument<'py>>,
        axis: Option<Axes>,
    ) -> PyResult<Self> {
        let weights_shape = weights.map_or(&[][..], Argument::shape);
        // Without an axis, weights that add one are a mistake, such as `(n, 1)` for `n` rotations.
        let shape = broadcast(rotations.shape(), weights_shape)
            .filter(|shape| axis.is_some() || shape == rotations.shape());
        let shape = shape.ok_or_else(|| {
            let [weights, rotations] = [weights_shape, rotations.shape()].map(shape_text);
            PyValueError::new_err(format!(
                "weights of shape {weights} do not fit {rotations} rotations"
            ))
        })?;
        let count = shape.len() as isize;
        let axes = match axis {
            None => (0..count).collect(),
            Some(Axes::One(axis)) => vec![axis],
            Some(Axes::Several(axes)) => axes,
        };
        if let Some(axis) = axes.iter().find(|axis| !(-count..count).contains(axis)) {
            let shape = shape_text(&shape);
            return Err(PyValueError::new_err(format!(
                "there is no axis {axis} in {shape} rotations"
            )));
        }
        let (averaged, kept) = (0..shape.len())
            .partition(|&index| axes.iter().any(|axis| axis.rem_euclid(count) == index as isize));
        Ok(Self { rotations, weights, shape, averaged, kept })
    }

    /// Reads `argument` one group after another.
    fn reader<T: Float, const N: usize>(&self, argument: &'a Argument<'py>) -> Reader<'a, T, N> {
        let axes = self.kept.iter().chain(&self.averaged).rev().copied();
        Reader::new(Rows::in_order(argument, &self.shape, axes))
    }

    fn means<T: Float>(&self, out: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        let (py, out) = (self.rotations.array().py(), checked_out(out)?);
        self.weights.map_or(Ok(()), refuse_negative)?;
        let shape: Vec<_> = self.kept.iter().map(|&axis| self.shape[axis]).collect();
        let size: usize = self.averaged.iter().map(|&axis| self.shape[axis]).product();
        // A group can still fail, so `out` is written only at the end.
        let mut output = Output::<T, 4>::copied_to(py, &shape, out)?;
        let mut rotations = self.reader::<T, 4>(self.rotations);
        let mut weights = self.weights.map(|weights| match (T::ELEMENT, weights.element()) {
            (Element::F32, Element::F64) => Weights::Wider(self.reader(weights), Vec::new()),
            _ => Weights::InRange(self.reader(weights)),
        });
        let mut writer = output.writer();
        if size == 0 && writer.count() > 0 {
            return Err(PyValueError::new_err("rotations is empty, so it has no mean"));
        }
        detached_if_long(py, writer.count().saturating_mul(size + 100), || {
            for (group, out) in writer.rows(0..writer.count()).iter_mut().enumerate() {
                let range = group * size..(group + 1) * size;
                let rotations = rotations.read(range.clone())?;
                let mean = match &mut weights {
                    Some(weights) => slerp::mean(rotations, weights.read(range)?),
                    None => slerp::mean(rotations, T::of(1.0)),
                };
                *out = mean.ok_or_else(|| {
                    let place =
                        if shape.is_empty() { String::new() } else { format!(" for mean {group}") };
                    PyValueError::new_err(format!("weights are all zero{place}"))
                })?;
            }
            PyResult::Ok(())
        })?;
        output.finish()
    }
}

/// Reads one group's weights at a time, in the precision of the rotations.
enum Weights<'a, T> {
    InRange(Reader<'a, T, 1>),
    /// Likelihoods can be far too small for `T`, so they are scaled first.
    Wider(Reader<'a, f64, 1>, Vec<T>),
}

impl<T: Float> Weights<'_, T> {
    fn read(&mut self, range: Range<usize>) -> PyResult<&[T]> {
        match self {
            Self::InRange(reader) => Ok(reader.read(range)?.as_flattened()),
            Self::Wider(reader, scaled) => {
                let weights = reader.read(range)?.as_flattened();
                let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
                *scaled = room_for(weights.len())?;
                scaled.extend(weights.iter().map(|weight| T::of(weight / largest)));
                Ok(scaled)
            }
        }
    }
}

/// The library would ignore those rotations, but SciPy's users expect to be told.
fn refuse_negative(weights: &Argument<'_>) -> PyResult<()> {
    let mut reader = Reader::<f64, 1>::new(Rows::new(weights, weights.shape()));
    for tile in tiles(weights.shape().iter().product()) {
        if let Some(index) = reader.read(tile.clone())?.iter().position(|&[weight]| weight < 0.0) {
            let item = weights.item_text(tile.start + index);
            return Err(PyValueError::new_err(format!("{item} is negative")));
        }
    }
    Ok(())
}

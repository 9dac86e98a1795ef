//! Turning what a caller passes into an array, with errors that name the argument.

use crate::rows::Element;
use crate::scipy;
use numpy::{PY_ARRAY_API, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::ptr::null_mut;

pub type Array<'py> = Bound<'py, PyUntypedArray>;

/// An array whose elements are of a type that Rust can read.
pub struct Argument<'py> {
    pub name: &'static str,
    array: Array<'py>,
    element: Element,
    /// Whether the last axis holds the components of one quaternion, vector or pose.
    has_rows: bool,
    /// Whether it came as a SciPy `Rotation`.
    pub is_rotation: bool,
}

/// `value` as an array, of objects only if they are not all numbers or times.
pub fn as_array<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let array = any_array(name, value)?;
    if array.dtype().kind() != b'O' {
        return Ok(array);
    }
    Ok(value.py().import("slerp._objects")?.call_method1("typed", (array,))?.cast_into()?)
}

/// `numpy.asanyarray(value)`, unless values are masked.
fn any_array<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let py = value.py();
    if let Ok(array) = value.cast::<PyUntypedArray>() {
        if !value.is_exact_instance_of::<PyUntypedArray>()
            && py.import("numpy.ma")?.call_method1("is_masked", (value,))?.is_truthy()?
        {
            let problem = format!("{name} has masked values; drop them, or fill them with NaN");
            return Err(PyValueError::new_err(problem));
        }
        return Ok(array.clone());
    }
    // SAFETY: NumPy returns a new reference to an array, or null with an exception set.
    let array = unsafe {
        let array =
            PY_ARRAY_API.PyArray_FromAny(py, value.as_ptr(), null_mut(), 0, 0, 0, null_mut());
        Bound::from_owned_ptr_or_err(py, array)
    };
    match array {
        Ok(array) => Ok(array.cast_into()?),
        Err(error) if error.is_instance_of::<PyValueError>(py) => {
            Err(PyValueError::new_err(format!("{name} is not an array: {}", error.value(py))))
        }
        Err(error) => Err(error),
    }
}

/// A shape as Python writes it.
pub fn shape_text(shape: &[usize]) -> String {
    let lengths = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    format!("({lengths}{})", if shape.len() == 1 { "," } else { "" })
}

impl<'py> Argument<'py> {
    /// Takes integers and floats. Only those that Rust cannot read are copied.
    pub fn of_array(name: &'static str, array: Array<'py>) -> PyResult<Self> {
        let dtype = array.dtype();
        let (element, native) = match (dtype.kind(), dtype.itemsize()) {
            (b'f', ..=4) => (Element::F32, "f4"),
            (b'f', _) => (Element::F64, "f8"),
            (b'u', 8) => (Element::U64, "u8"),
            (b'i' | b'u' | b'b', _) => (Element::I64, "i8"),
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "{name} must hold integers or floats, not {dtype}"
                )));
            }
        };
        let is_readable =
            dtype.itemsize() == element.size() && dtype.is_native_byteorder() == Some(true);
        let array = if is_readable {
            array
        } else {
            array.call_method1("astype", (native,))?.cast_into()?
        };
        Ok(Self { name, array, element, has_rows: false, is_rotation: false })
    }

    /// An array of single numbers.
    pub fn numbers(name: &'static str, value: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::of_array(name, as_array(name, value)?)
    }

    /// An array whose last axis has one of the `widths`.
    pub fn rows(name: &'static str, value: &Bound<'py, PyAny>, widths: &[usize]) -> PyResult<Self> {
        let argument = Self::numbers(name, value)?;
        let shape = argument.array.shape();
        if !shape.last().is_some_and(|width| widths.contains(width)) {
            let wanted: Vec<_> = widths.iter().map(|width| format!("(..., {width})")).collect();
            let (wanted, shape) = (wanted.join(" or "), shape_text(shape));
            return Err(PyValueError::new_err(format!(
                "{name} must have shape {wanted}, not {shape}"
            )));
        }
        Ok(Self { has_rows: true, ..argument })
    }

    /// [`Argument::rows`], or a SciPy `Rotation`.
    pub fn rotations(
        name: &'static str,
        value: &Bound<'py, PyAny>,
        widths: &[usize],
        scalar_first: bool,
    ) -> PyResult<Self> {
        let is_plain = value.is_instance_of::<PyUntypedArray>() || value.is_instance_of::<PyList>();
        match if is_plain { None } else { scipy::unwrap(value, scalar_first)? } {
            Some(quats) => Ok(Self { is_rotation: true, ..Self::rows(name, &quats, widths)? }),
            None => Self::rows(name, value, widths),
        }
    }

    pub fn array(&self) -> &Array<'py> {
        &self.array
    }

    pub fn element(&self) -> Element {
        self.element
    }

    /// The shape without the components' axis.
    pub fn shape(&self) -> &[usize] {
        &self.array.shape()[..self.array.ndim() - usize::from(self.has_rows)]
    }

    /// How many numbers are in a row.
    pub fn width(&self) -> usize {
        self.array.shape().get(self.shape().len()).copied().unwrap_or(1)
    }

    /// The Python expression for row number `row`, such as `times[2, 5]`.
    pub fn item_text(&self, mut row: usize) -> String {
        let mut indices = Vec::new();
        for length in self.shape().iter().rev() {
            indices.insert(0, (row % length).to_string());
            row /= length;
        }
        if indices.is_empty() {
            return self.name.into();
        }
        format!("{}[{}]", self.name, indices.join(", "))
    }
}

//! The `Track` class: its arguments, its errors and pickling.

use crate::argument::{Argument, Array, as_array, shape_text};
use crate::keys::{Sampled, Sampler, sampler};
use crate::pieces::{Beyond, Options};
use crate::scipy;
use crate::times::{Clock, Times, checked_max_gap};
use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use slerp::{Interpolation, Outside};

const INTERPOLATIONS: [(&str, Interpolation); 3] = [
    ("linear", Interpolation::Linear),
    ("squad", Interpolation::Squad),
    ("step", Interpolation::Step),
];

const OUTSIDES: [(&str, Beyond); 6] = [
    ("raise", Beyond::Raise),
    ("nan", Beyond::Nan),
    ("clamp", Beyond::Follow(Outside::Clamp)),
    ("extrapolate", Beyond::Follow(Outside::Extrapolate)),
    ("loop", Beyond::Follow(Outside::Loop)),
    ("ping_pong", Beyond::Follow(Outside::PingPong)),
];

fn choose<T: Copy>(argument: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names = choices.iter().map(|choice| format!("{:?}", choice.0)).collect::<Vec<_>>();
        PyValueError::new_err(format!(
            "{argument} must be one of {}, not {name:?}",
            names.join(", ")
        ))
    })
}

/// A contiguous copy that nobody can change by accident.
fn frozen_copy<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    let copy = array.call_method0("__array__")?.call_method0("copy")?;
    copy.call_method1("setflags", (false,))?;
    Ok(copy.cast_into()?)
}

/// Rotations or poses over time. Call it with times, as you would SciPy's `Slerp`.
///
/// times: `n` floats, integers, `datetime64` or `timedelta64`, in order. At a repeated time the later key wins.
/// keys: Shape `(n, 4)`, or `(n, 7)` for a position and then a rotation, or a SciPy `Rotation`.
/// interpolation: "linear" slerps, "squad" follows a smooth curve, and "step" holds each key.
/// outside: What a time outside the keys gives: "raise", "nan", "clamp", "extrapolate", "loop" or "ping_pong".
/// max_gap: A time between two keys that are further apart than this gives NaN.
/// scalar_first: Whether quaternions are `w, x, y, z`, in the keys and in the results.
///
/// A track copies its arguments and never changes, so threads can share it. It can be pickled.
///
/// >>> Track([0, 3], [[0, 0, 0, 1], [0, 0, 1, 0]])([1, 3]).round(3).tolist()
/// [[0.0, 0.0, 0.5, 0.866], [0.0, 0.0, 1.0, 0.0]]
#[pyclass(frozen, generic, subclass, module = "slerp")]
pub struct Track {
    /// The keys' times, as a read-only array.
    #[pyo3(get)]
    times: Py<PyAny>,
    keys: Py<PyAny>,
    /// How it moves between keys.
    #[pyo3(get)]
    interpolation: String,
    /// What a time outside the keys gives.
    #[pyo3(get)]
    outside: String,
    /// The longest time between keys that it interpolates across, or `None`.
    #[pyo3(get)]
    max_gap: Option<Py<PyAny>>,
    /// Whether quaternions are `w, x, y, z`.
    #[pyo3(get)]
    scalar_first: bool,
    is_rotation: bool,
    clock: Clock,
    sampler: Box<dyn Sampler>,
}

fn check_shapes(times: &Array<'_>, keys: &Argument<'_>) -> PyResult<()> {
    let problem = match (times.shape(), keys.shape()) {
        ([0], [0]) => "times and keys are empty, and a track needs at least one key".into(),
        ([times], [keys]) if times == keys => return Ok(()),
        ([times], [keys]) => format!("there are {times} times for {keys} keys"),
        ([_], _) if keys.is_rotation => {
            "keys must be a sequence of rotations, with one axis".into()
        }
        ([_], _) => format!(
            "keys must have shape (n, 4) or (n, 7), not {}",
            shape_text(keys.array().shape())
        ),
        (shape, _) => format!("times must have shape (n,), not {}", shape_text(shape)),
    };
    Err(PyValueError::new_err(problem))
}

impl Track {
    fn sample<'py>(
        &self,
        times: &Bound<'py, PyAny>,
        sample: impl FnOnce(&Times<'py>) -> Sampled<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let array = as_array("times", times)?;
        let times = Times::new("times", array.clone())?;
        if times.clock != self.clock && !array.is_empty() {
            let (wanted, given) = (self.clock.name(), array.dtype());
            return Err(PyTypeError::new_err(format!(
                "times must be {wanted}, as the track's are, not {given}"
            )));
        }
        sample(&times)?.or_else(|index| {
            let (item, time) =
                (times.values.item_text(index), array.getattr("flat")?.get_item(index)?);
            let keys = self.times.bind(array.py());
            let (start, end) = (keys.get_item(0)?, keys.get_item(-1)?);
            Err(PyValueError::new_err(format!(
                "{item} is {time}, which is outside the keys from {start} to {end}; \
                 pass outside=\"clamp\" or \"nan\" to allow that"
            )))
        })
    }
}

#[pymethods]
impl Track {
    #[new]
    #[pyo3(signature = (times, keys, interpolation = "linear", outside = "raise", max_gap = None, scalar_first = false))]
    fn new(
        times: &Bound<'_, PyAny>,
        keys: &Bound<'_, PyAny>,
        interpolation: &str,
        outside: &str,
        max_gap: Option<Bound<'_, PyAny>>,
        scalar_first: bool,
    ) -> PyResult<Self> {
        let times = as_array("times", times)?;
        let given = Argument::rotations("keys", keys, &[4, 7], false)?;
        check_shapes(&times, &given)?;
        let (times_copy, keys_copy) = (frozen_copy(&times)?, frozen_copy(given.array())?);
        let times = Times::new("times", times_copy.clone())?;
        let keys = Argument::rows("keys", &keys_copy, &[4, 7])?;
        let max_gap = max_gap.map(|gap| as_array("max_gap", &gap)).transpose()?;
        let options = Options {
            interpolation: choose("interpolation", interpolation, &INTERPOLATIONS)?,
            beyond: choose("outside", outside, &OUTSIDES)?,
            max_gap: max_gap
                .clone()
                .map_or(Ok(f64::INFINITY), |gap| checked_max_gap(gap, times.clock))?,
        };
        if max_gap.is_some() && options.beyond.repeats() {
            return Err(PyValueError::new_err(format!(
                "max_gap cannot go with outside={outside:?}"
            )));
        }
        Ok(Self {
            sampler: sampler(&times, &keys, options, scalar_first && !given.is_rotation)?,
            times: times_copy.into_any().unbind(),
            keys: keys_copy.into_any().unbind(),
            interpolation: interpolation.into(),
            outside: outside.into(),
            max_gap: max_gap.map(|gap| gap.get_item(())).transpose()?.map(Bound::unbind),
            scalar_first,
            is_rotation: given.is_rotation,
            clock: times.clock,
        })
    }

    fn __call__<'py>(&self, times: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let values = self.sample(times, |times| self.sampler.values(times))?;
        if self.is_rotation { scipy::wrap(values, false, true) } else { Ok(values) }
    }

    /// How fast it turns at each of `times`, as an array of shape `(..., 3)`.
    ///
    /// Each row is an axis in the parent's frame, as long as the speed in radians per unit of time. For
    /// `datetime64` and `timedelta64` that is a second. At a key it is that of the segment which begins there.
    fn angular_velocity<'py>(&self, times: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.sample(times, |times| self.sampler.angular_velocities(times))
    }

    /// The keys as they came, as a read-only array or a new `Rotation`.
    #[getter]
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let keys = self.keys.bind(py);
        if self.is_rotation {
            scipy::wrap(keys.call_method0("copy")?, false, true)
        } else {
            Ok(keys.clone())
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let Self { times, interpolation, outside, max_gap, scalar_first, .. } = self;
        let arguments = (times, self.keys(py)?, interpolation, outside, max_gap, scalar_first);
        Ok((py.get_type::<Self>(), arguments.into_pyobject(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let times = self.times.bind(py);
        let (count, start, end) = (times.len()?, times.get_item(0)?, times.get_item(-1)?);
        Ok(format!("<slerp.Track of {count} {} keys from {start} to {end}>", self.interpolation))
    }
}

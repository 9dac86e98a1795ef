//! Taking and giving SciPy's `Rotation`, with the help of `_scipy.py`.

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::IntoPyDict;

/// The quaternions of a SciPy `Rotation`, or `None` for anything else.
pub fn unwrap<'py>(
    value: &Bound<'py, PyAny>,
    scalar_first: bool,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    static UNWRAP: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let quats =
        UNWRAP.import(value.py(), "slerp._scipy", "unwrap")?.call1((value, scalar_first))?;
    Ok(Some(quats).filter(|quats| !quats.is_none()))
}

/// What `template` in `_scipy.py` returns.
type Template = (Py<PyAny>, Option<(Py<PyAny>, Py<PyAny>)>);

/// A SciPy `Rotation` that takes over the array `quats`. In Python this would slow a short call by a third.
pub fn wrap<'py>(
    mut quats: Bound<'py, PyAny>,
    scalar_first: bool,
    is_unit: bool,
) -> PyResult<Bound<'py, PyAny>> {
    static TIDY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static TEMPLATE: PyOnceLock<Template> = PyOnceLock::new();
    let py = quats.py();
    if scalar_first || !is_unit {
        quats = TIDY.import(py, "slerp._scipy", "tidy")?.call1((quats, scalar_first, is_unit))?;
    }
    let (class, known) = TEMPLATE
        .get_or_try_init(py, || py.import("slerp._scipy")?.call_method0("template")?.extract())?;
    let (class, axes) = (class.bind(py), quats.cast::<PyUntypedArray>()?.ndim());
    // More axes need another of SciPy's back ends.
    let Some((xp, backend)) = known.as_ref().filter(|_| axes <= 2) else {
        let options = [("normalize", false), ("copy", false)].into_py_dict(py)?;
        return class.call((quats,), Some(&options));
    };
    let rotation = class.call_method1(intern!(py, "__new__"), (class,))?;
    let rows = if axes == 1 { quats.get_item(py.None())? } else { quats };
    rotation.setattr(intern!(py, "_xp"), xp)?;
    rotation.setattr(intern!(py, "_single"), axes == 1)?;
    rotation.setattr(intern!(py, "_backend"), backend)?;
    rotation.setattr(intern!(py, "_quat"), rows)?;
    Ok(rotation)
}

//! Calls into `_scipy.py`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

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

/// A SciPy `Rotation` that takes over the array `quats`.
pub fn wrap<'py>(
    quats: Bound<'py, PyAny>,
    scalar_first: bool,
    is_unit: bool,
) -> PyResult<Bound<'py, PyAny>> {
    static WRAP: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    WRAP.import(quats.py(), "slerp._scipy", "wrap")?.call1((quats, scalar_first, is_unit))
}

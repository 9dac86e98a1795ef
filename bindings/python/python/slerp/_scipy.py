"""Taking and giving SciPy's `Rotation`, without importing SciPy.

Since SciPy 1.17, `as_quat` and the constructor cost many times what interpolating does. So where a rotation has
exactly the attributes that are known here, its array is read and set directly.
"""

import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray


@cache
def _known_attributes(cls: Any) -> dict[str, Any] | None:
    """A sample rotation's attributes, if they mean what this module takes them to."""
    quat = [0.0, 0.6, 0.0, -0.8]
    attributes: dict[str, Any] = getattr(cls(quat), "__dict__", {})
    if attributes.keys() != {"_quat", "_single", "_xp", "_backend"}:
        return None
    return attributes if attributes["_single"] and np.array_equal(np.round(attributes["_quat"], 9), [quat]) else None


def unwrap(value: Any, scalar_first: bool) -> Any:
    """The quaternions of a `Rotation`, or `None` for anything else."""
    # Whoever holds a `Rotation` has imported it.
    cls = getattr(sys.modules.get("scipy.spatial.transform"), "Rotation", None)
    if cls is None or not isinstance(value, cls):
        return None
    if _known_attributes(cls):  # noqa: SIM108
        quats = value._quat[0] if value._single else value._quat
    else:
        quats = value.as_quat()
    return np.roll(quats, 1, axis=-1) if scalar_first else quats


def tidy(quats: NDArray[np.float64], scalar_first: bool, is_unit: bool) -> NDArray[np.float64]:
    """`quats` in the order and at the length that a `Rotation` keeps."""
    if scalar_first:
        quats = np.roll(quats, -1, axis=-1)
    if is_unit:
        return quats
    # The length itself could overflow.
    quats = quats / np.abs(quats).max(axis=-1, keepdims=True)
    return quats / np.hypot.reduce(quats, axis=-1, keepdims=True)


def template() -> tuple[Any, tuple[Any, Any] | None]:
    """The `Rotation` class, with its `_xp` and `_backend` if its attributes are known."""
    cls = sys.modules["scipy.spatial.transform"].Rotation
    known = _known_attributes(cls)
    return cls, (known["_xp"], known["_backend"]) if known else None

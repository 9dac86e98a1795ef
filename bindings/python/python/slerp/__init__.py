"""Fast, accurate rotation interpolation for NumPy and SciPy.

>>> import slerp
>>> track = slerp.Track([0, 3], [[0, 0, 0, 1], [0, 0, 1, 0]])
>>> track(1).round(3).tolist()
[0.0, 0.0, 0.5, 0.866]

Quaternions are `x, y, z, w` unless `scalar_first=True`, and of any length but zero. Results are `float32` if all
of the quaternions were, and otherwise `float64`. A SciPy `Rotation` in gives a `Rotation` out.
"""

from typing import Any

from ._native import Track, __version__, backend, mean, nlerp, slerp, squad, vector_slerp

__all__ = ["Slerp", "Track", "__version__", "backend", "mean", "nlerp", "slerp", "squad", "vector_slerp"]


class Slerp(Track[Any]):
    """A linear `Track`, under the name and with the arguments of SciPy's `Slerp`."""

    def __new__(cls, times: Any, rotations: Any) -> Any:
        return super().__new__(cls, times, rotations)

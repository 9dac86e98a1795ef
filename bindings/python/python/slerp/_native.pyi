from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, Generic, Literal, Protocol, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import TypeVar, disjoint_base

__all__ = ["Track", "__version__", "backend", "mean", "nlerp", "slerp", "squad", "vector_slerp"]

__version__: str

class _Rotation(Protocol):
    def as_quat(self) -> Any: ...

_Floats: TypeAlias = NDArray[np.floating[Any]]
_Rotations: TypeAlias = ArrayLike | _Rotation
_Interpolation: TypeAlias = Literal["linear", "squad", "step"]
_Outside: TypeAlias = Literal["raise", "nan", "clamp", "extrapolate", "loop", "ping_pong"]
_Time: TypeAlias = date | timedelta
_Times: TypeAlias = ArrayLike | _Time | Sequence[_Time]
_Gap: TypeAlias = float | np.number[Any] | np.timedelta64 | timedelta | None
_Axes: TypeAlias = int | tuple[int, ...] | None
_R = TypeVar("_R", bound=_Rotation)
_Out = TypeVar("_Out", bound=_Floats)
_Keys_co = TypeVar("_Keys_co", covariant=True, default=Any)

def backend() -> str: ...
@overload
def slerp(a: _R, b: _Rotations, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _R: ...
@overload
def slerp(a: ArrayLike, b: _R, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _R: ...
@overload
def slerp(a: ArrayLike, b: ArrayLike, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _Floats: ...
@overload
def slerp(a: _Rotations, b: _Rotations, t: ArrayLike, *, out: _Out, scalar_first: bool = False) -> _Out: ...
@overload
def nlerp(a: _R, b: _Rotations, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _R: ...
@overload
def nlerp(a: ArrayLike, b: _R, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _R: ...
@overload
def nlerp(a: ArrayLike, b: ArrayLike, t: ArrayLike, *, out: None = None, scalar_first: bool = False) -> _Floats: ...
@overload
def nlerp(a: _Rotations, b: _Rotations, t: ArrayLike, *, out: _Out, scalar_first: bool = False) -> _Out: ...
@overload
def squad(
    p: _R, a: _Rotations, b: _Rotations, q: _Rotations, t: ArrayLike, *, out: None = None, scalar_first: bool = False
) -> _R: ...
@overload
def squad(
    p: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    q: ArrayLike,
    t: ArrayLike,
    *,
    out: None = None,
    scalar_first: bool = False,
) -> _Floats: ...
@overload
def squad(
    p: _Rotations, a: _Rotations, b: _Rotations, q: _Rotations, t: ArrayLike, *, out: _Out, scalar_first: bool = False
) -> _Out: ...
@overload
def squad(
    p: _Rotations,
    a: _Rotations,
    b: _Rotations,
    q: _Rotations,
    t: ArrayLike,
    *,
    out: None = None,
    scalar_first: bool = False,
) -> Any: ...
@overload
def vector_slerp(a: ArrayLike, b: ArrayLike, t: ArrayLike, *, out: None = None) -> _Floats: ...
@overload
def vector_slerp(a: ArrayLike, b: ArrayLike, t: ArrayLike, *, out: _Out) -> _Out: ...
@overload
def mean(
    rotations: _R,
    weights: ArrayLike | None = None,
    axis: _Axes = None,
    *,
    out: None = None,
    scalar_first: bool = False,
) -> _R: ...
@overload
def mean(
    rotations: ArrayLike,
    weights: ArrayLike | None = None,
    axis: _Axes = None,
    *,
    out: None = None,
    scalar_first: bool = False,
) -> _Floats: ...
@overload
def mean(
    rotations: _Rotations,
    weights: ArrayLike | None = None,
    axis: _Axes = None,
    *,
    out: _Out,
    scalar_first: bool = False,
) -> _Out: ...

@disjoint_base
class Track(Generic[_Keys_co]):
    @overload
    def __new__(
        cls,
        times: _Times,
        keys: _R,
        interpolation: _Interpolation = "linear",
        outside: _Outside = "raise",
        max_gap: _Gap = None,
        scalar_first: bool = False,
    ) -> Track[_R]: ...
    @overload
    def __new__(
        cls,
        times: _Times,
        keys: ArrayLike,
        interpolation: _Interpolation = "linear",
        outside: _Outside = "raise",
        max_gap: _Gap = None,
        scalar_first: bool = False,
    ) -> Track[_Floats]: ...
    def __call__(self, times: _Times) -> _Keys_co: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> Any: ...
    def angular_velocity(self, times: _Times) -> _Floats: ...
    @property
    def times(self) -> NDArray[Any]: ...
    @property
    def keys(self) -> _Keys_co: ...
    @property
    def interpolation(self) -> _Interpolation: ...
    @property
    def outside(self) -> _Outside: ...
    @property
    def max_gap(self) -> _Gap: ...
    @property
    def scalar_first(self) -> bool: ...

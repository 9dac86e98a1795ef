"""Arrays of Python objects, such as pandas makes of its timestamps and its nullable columns."""

from datetime import date, datetime, timedelta, timezone
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _numpy_scalar(item: Any) -> Any:
    if not isinstance(item, date | timedelta):
        return item
    # pandas' subclasses have nanoseconds, which NumPy's constructors would drop.
    if hasattr(item, "to_numpy"):
        return item.to_numpy()
    if isinstance(item, timedelta):
        return np.timedelta64(item)
    if isinstance(item, datetime) and item.utcoffset() is not None:
        item = item.astimezone(timezone.utc).replace(tzinfo=None)
    return np.datetime64(item)


def typed(objects: NDArray[np.object_]) -> NDArray[Any]:
    """The same values as numbers, dates or durations, if that is what they all are."""
    items = [_numpy_scalar(item) for item in objects.flat]
    return np.array(items).reshape(objects.shape) if all(map(np.isscalar, items)) else objects

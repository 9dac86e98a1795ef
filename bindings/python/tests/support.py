"""Seeded inputs, and SciPy as the oracle."""

import os
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

ROOT = Path(__file__).parents[3]
DATA = Path(os.environ.get("SLERP_DATA", ROOT / "../shared/data"))
# The library's bounds in degrees. For float64, SciPy's own rounding is as large again.
BOUNDS = {np.float32: 3e-4, np.float64: 2e-12}


def random_quats(seed, *shape):
    quats = np.random.default_rng(seed).normal(size=(*shape, 4))
    return quats / np.linalg.norm(quats, axis=-1, keepdims=True)


def about_z(degrees):
    half = np.radians(np.asarray(degrees, float)) / 2
    return np.stack([0 * half, 0 * half, np.sin(half), np.cos(half)], axis=-1)


def assert_same(got, wanted, bound=BOUNDS[np.float64]):
    """Holds unit quaternions to within `bound` degrees of each other, whatever their signs."""
    got, wanted = (value.as_quat() if isinstance(value, Rotation) else value for value in (got, wanted))
    assert got.shape == wanted.shape
    chord = np.minimum(np.linalg.norm(got - wanted, axis=-1), np.linalg.norm(got + wanted, axis=-1))
    assert np.degrees(2 * chord).max() <= bound


def scipy_slerp(a, b, t):
    a, b, t = np.broadcast_arrays(np.asarray(a, float), np.asarray(b, float), np.asarray(t, float)[..., None])
    start, end = (Rotation.from_quat(quats.reshape(-1, 4).copy()) for quats in (a, b))
    turn = (start.inv() * end).as_rotvec() * t.reshape(-1, 4)[:, :1]
    return (start * Rotation.from_rotvec(turn)).as_quat().reshape(a.shape)


def layouts(array):
    """The same values, stored in each way that NumPy has."""
    unaligned = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    unaligned[...] = array
    read_only = array.copy()
    read_only.setflags(write=False)
    records = np.zeros(len(array), [("flag", "u1"), ("value", array.dtype, array.shape[1:])])
    records["value"] = array
    return [
        np.asfortranarray(array),
        np.flip(np.flip(array).copy()),
        np.repeat(array, 2, axis=0)[::2],
        np.repeat(array, 2, axis=-1)[..., ::2],
        array.astype(array.dtype.newbyteorder()),
        np.ma.array(array),
        records["value"],
        unaligned,
        read_only,
    ]

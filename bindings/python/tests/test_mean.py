import re

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support import BOUNDS, assert_same, layouts, random_quats

import slerp

SIGNS = np.random.default_rng(1).choice([-1, 1], (3, 700, 1))
QUATS = (random_quats(2, 3, 700) + np.array([1, 0, 0, 2])) * SIGNS
WEIGHTS = np.random.default_rng(3).random((3, 700))


def scipy_mean(quats, weights=None):
    return Rotation.from_quat(quats.reshape(-1, 4)).mean(None if weights is None else weights.ravel()).as_quat()


@pytest.mark.parametrize("dtype", BOUNDS)
def test_it_matches_scipy(dtype):
    for quats in layouts(QUATS.astype(dtype)):
        assert slerp.mean(quats).dtype == dtype
        assert_same(slerp.mean(quats), scipy_mean(QUATS), BOUNDS[dtype])
        assert_same(slerp.mean(quats, WEIGHTS), scipy_mean(QUATS, WEIGHTS), BOUNDS[dtype])


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_along_an_axis(axis):
    groups = zip(np.moveaxis(QUATS, axis % 2, 1), np.moveaxis(WEIGHTS, axis, 1), strict=True)
    assert_same(slerp.mean(QUATS, WEIGHTS, axis), np.array([scipy_mean(*group) for group in groups]))


def test_several_axes():
    got = slerp.mean(QUATS.reshape(3, 7, 100, 4), axis=(0, -1))
    assert_same(got, np.array([scipy_mean(group) for group in np.split(QUATS, 7, axis=1)]))


def test_weights_beyond_the_range_of_float32():
    got = slerp.mean(np.float32(QUATS), WEIGHTS * [[1e-60], [1], [1e60]], axis=1)
    assert_same(got, np.array([scipy_mean(*group) for group in zip(QUATS, WEIGHTS, strict=True)]), BOUNDS[np.float32])


def test_one_set_under_several_weights():
    out = np.empty((3, 4))
    assert slerp.mean(QUATS[0], WEIGHTS, axis=-1, out=out) is out
    assert_same(out, np.array([scipy_mean(QUATS[0], weights) for weights in WEIGHTS]))
    assert slerp.mean(QUATS[:0], axis=1).shape == (0, 4)


def test_a_rotation_gives_a_rotation():
    for scalar_first in (False, True):
        got = slerp.mean(Rotation.from_quat(QUATS[0]), scalar_first=scalar_first)
        assert got.single
        assert_same(got, scipy_mean(QUATS[0]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((QUATS[:0],), "rotations is empty"),
        ((QUATS, np.where(np.arange(2100).reshape(3, 700) == 1405, -1, 1)), "weights[2, 5] is negative"),
        ((QUATS, [[1], [0], [1]], 1), "weights are all zero for mean 1"),
        ((QUATS[0], WEIGHTS[0, :, None]), "weights of shape (700, 1) do not fit (700,) rotations"),
        ((QUATS, None, 2), "there is no axis 2 in (3, 700) rotations"),
    ],
)
def test_bad_arguments_are_named_and_nothing_is_written(arguments, message):
    out = np.zeros((3, 4) if len(arguments) == 3 else 4)
    with pytest.raises(ValueError, match=re.escape(message)):
        slerp.mean(*arguments, out=out)
    assert not out.any()

import json
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import geometric_slerp
from scipy.spatial.transform import Rotation
from support import BOUNDS, ROOT, about_z, assert_same, layouts, random_quats, scipy_slerp

import slerp

COUNT = 5003
A, B, T = random_quats(1, COUNT), random_quats(2, COUNT), np.random.default_rng(3).random(COUNT)
CASES = json.loads((ROOT / "tests/oracle/cases.json").read_text())


@pytest.mark.parametrize("dtype", BOUNDS)
def test_slerp_matches_scipy_at_any_length(dtype):
    lengths = 10 ** np.random.default_rng(4).uniform(-9, 9, (COUNT, 1))
    for a, b in [(A, B), (A * lengths, B / lengths), (A.round(4), B.round(4))]:
        a, b = a.astype(dtype), b.astype(dtype)
        got = slerp.slerp(a, b, T)
        assert got.dtype == dtype
        assert_same(got, scipy_slerp(a, b, T), BOUNDS[dtype])


@pytest.mark.parametrize("case", [case for case in CASES if case["want"]], ids=lambda case: case["id"])
def test_inputs_that_break_other_libraries(case):
    a, b, want = np.float32(case["from"]), np.float32(case["to"]), np.array(case["want"])
    if case["op"] == "slerp":
        assert np.degrees(2 * np.linalg.norm(slerp.slerp(a, b, case["t"]) - want)) <= case["tolerance"]
    else:
        assert np.linalg.norm(slerp.vector_slerp(a, b, case["t"]) - want) <= case["tolerance"] * np.linalg.norm(want)


@pytest.mark.parametrize(
    "shapes",
    [
        ((), (), ()),
        ((), (), (2000,)),
        ((1,), (), (3, 7)),
        ((), (9,), ()),
        ((50,), (50,), (41, 1)),
        ((3, 1, 700), (1, 2, 1), (2, 700)),
        ((600, 1), (2,), (1, 1, 1)),
    ],
)
def test_broadcasting(shapes):
    a, b, t = random_quats(1, *shapes[0]), random_quats(2, *shapes[1]), np.random.default_rng(3).random(shapes[2])
    assert_same(slerp.slerp(a, b, t), scipy_slerp(a, b, t))


@pytest.mark.parametrize("dtype", BOUNDS)
def test_every_layout_gives_the_same_bits(dtype):
    a, b, t = A.astype(dtype), B.astype(dtype), T.astype(dtype)
    for stored in zip(layouts(a), layouts(b), layouts(t), strict=True):
        got = slerp.slerp(*stored)
        assert got.dtype == dtype
        assert_array_equal(got, slerp.slerp(a, b, t))


@pytest.mark.parametrize("dtype", [np.int16, np.int64, np.uint16, np.uint64, np.longdouble, list])
def test_integers_and_lists_are_rotations(dtype):
    a, b = [0, 0, 0, 16384], [0, 0, 11585, 11585]
    got = slerp.slerp(a, b, 0.25) if dtype is list else slerp.slerp(np.array(a, dtype), np.array(b, dtype), 0.25)
    assert got.dtype == np.float64
    assert_same(got, about_z(22.5))


def test_mixed_precisions_give_float64():
    assert slerp.slerp(A.astype(np.float32), B, 0.5).dtype == np.float64


def test_empty_arrays():
    assert slerp.slerp(A[:0], B[0], 0.5).shape == (0, 4)
    assert slerp.squad(A[0], A[0], B[0], B[0], []).shape == (0, 4)
    assert slerp.vector_slerp(np.empty((2, 0, 3)), [1, 0, 0], 0.5).shape == (2, 0, 3)


def test_zero_and_nan_spoil_their_own_element():
    got = slerp.slerp([[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 1]], about_z(40), [0.5, np.nan, 0.5])
    assert np.isnan(got[:2]).all()
    assert_same(got[2], about_z(20))


def test_nlerp_and_squad():
    mixed = A * (1 - T[:, None]) + B * (T * np.sign((A * B).sum(-1)))[:, None]
    assert_same(slerp.nlerp(A, B, T), mixed / np.linalg.norm(mixed, axis=-1, keepdims=True))
    p, a, b, q = random_quats(5, 4, COUNT) + np.array([0, 0, 0, 3])
    wanted = scipy_slerp(scipy_slerp(p, q, T), scipy_slerp(a, b, T), 2 * T * (1 - T))
    assert_same(slerp.squad(p, a, b, q, T), wanted)


@pytest.mark.parametrize("size", [2, 3])
def test_vectors_match_scipy(size):
    a, b = (vector[:size] / np.linalg.norm(vector[:size]) for vector in (A[0], B[0]))
    wanted = geometric_slerp(a, b, T) * (2 + 3 * T[:, None])
    assert_allclose(slerp.vector_slerp(2 * a, 5 * b, T), wanted, rtol=0, atol=1e-13)


def test_rotations_and_scalar_first():
    wanted, (a, b) = scipy_slerp(A, B, T), (np.roll(quats, 1, -1) for quats in (A, B))
    assert_same(slerp.slerp(a, b, T, scalar_first=True), np.roll(wanted, 1, -1))
    for got in [
        slerp.slerp(Rotation.from_quat(A), Rotation.from_quat(B), T),
        slerp.slerp(a, Rotation.from_quat(B), T, scalar_first=True),
    ]:
        assert isinstance(got, Rotation)
        assert_same(got, wanted)
    for size in (3, 1e-200, 1e200, 1.7e308):
        end = slerp.slerp(Rotation.identity(), [0, 0, size, size], 1)
        assert end.single
        assert_same(end, about_z(90))


def test_out_in_every_layout():
    for out in [np.empty_like(A), *layouts(np.empty_like(A))[:-1], np.empty((2, COUNT, 4))]:
        assert slerp.slerp(A, B, T, out=out) is out
        assert_array_equal(out, np.broadcast_to(slerp.slerp(A, B, T), out.shape))
    assert_array_equal(slerp.slerp(A, B, T, out=np.float32(A)), np.float32(slerp.slerp(A, B, T)))


@pytest.mark.parametrize(
    "views",
    [
        lambda x: (x, B, T, x),
        lambda x: (A, x, T, x),
        lambda x: (x[:-1], B[1:], 0.3, x[1:]),
        lambda x: (x[::-1], x, T, x),
        lambda x: (x[0], x[-1], T, x),
        lambda x: (A, B, x.ravel()[:COUNT], x),
    ],
)
def test_out_may_overlap_the_inputs(views):
    *inputs, out = views(random_quats(6, COUNT))
    wanted = slerp.slerp(*inputs)
    assert_array_equal(slerp.slerp(*inputs, out=out), wanted)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: slerp.slerp(A[:, :3], B, T), ValueError, "a must have shape (..., 4), not (5003, 3)"),
        (lambda: slerp.nlerp(A, 1.0, T), ValueError, "b must have shape (..., 4), not ()"),
        (lambda: slerp.slerp(A, B, T[:2]), ValueError, "a (5003, 4), b (5003, 4), t (2,)"),
        (lambda: slerp.slerp([[0, 1], [1]], B, T), ValueError, "a is not an array"),
        (lambda: slerp.slerp(A, B, "0.5"), TypeError, "t must hold integers or floats, not <U3"),
        (lambda: slerp.slerp(A, B, None), TypeError, "t must hold integers or floats, not object"),
        (lambda: slerp.squad(A, A, B, B * 1j, T), TypeError, "q must hold integers or floats, not complex128"),
        (lambda: slerp.slerp(A, B, np.ma.masked_less(T, 0.5)), ValueError, "t has masked values"),
        (lambda: slerp.vector_slerp([1, 0], [1, 0, 0], 0), ValueError, "b must have shape (..., 2), not (3,)"),
        (lambda: slerp.slerp(A, B, T, out=A[:2].copy()), ValueError, "out must have shape (5003, 4), not (2, 4)"),
        (lambda: slerp.slerp(A, B, T, out=np.zeros(A.shape, int)), TypeError, "out must be a NumPy array of floats"),
        (lambda: slerp.slerp(A, B, T, out=layouts(A)[-1]), ValueError, "out is read-only"),
        (lambda: slerp.slerp(A[0], B[0], np.broadcast_to(0.5, 2**55)), MemoryError, "Unable to allocate"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()

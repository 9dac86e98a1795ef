import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation, Slerp
from support import BOUNDS, DATA, about_z, assert_same, layouts, random_quats

import slerp
from slerp import Track

RANDOM = np.random.default_rng(1)
TIMES, KEYS = np.cumsum(RANDOM.uniform(0.1, 1, 5000)), random_quats(2, 5000)
POSES = np.hstack([RANDOM.normal(size=(5000, 3)), KEYS])
SAMPLES = np.r_[TIMES[[0, 9, -1]], np.linspace(TIMES[0], TIMES[99], 3000), RANDOM.uniform(TIMES[0], TIMES[-1], 3000)]
WANTED = Slerp(TIMES, Rotation.from_quat(KEYS))(SAMPLES).as_quat()
CAMERA = DATA / "fr2_desk_groundtruth.txt"


def test_it_stands_in_for_scipy():
    rotations = Rotation.from_quat(KEYS)
    for times in [SAMPLES, SAMPLES[:1], list(SAMPLES[:5]), SAMPLES[:5].astype(object), 7.5, 7, np.float32(7.5)]:
        got, wanted = (cls(times=TIMES, rotations=rotations)(times) for cls in (slerp.Slerp, Slerp))
        assert isinstance(got, Rotation)
        assert got.single == wanted.single
        assert_same(got, wanted)
        assert_allclose((got * got.inv()).apply([1, 2, 3]), (wanted * wanted.inv()).apply([1, 2, 3]))
    assert len(Track(TIMES, rotations)([])) == 0


@pytest.mark.skipif(not CAMERA.exists(), reason="needs the files that docs/development.md lists")
def test_the_camera_matches_scipy_though_a_time_repeats():
    log = np.loadtxt(CAMERA)
    cut = int(np.flatnonzero(np.diff(log[:, 0]) == 0)[0]) + 1
    track = Track(log[:, 0], log[:, 1:])
    for part in (log[:cut], log[cut:]):
        times = np.linspace(part[0, 0], part[-1, 0], 50_000, endpoint=False)
        assert_same(track(times)[:, 3:], Slerp(part[:, 0], Rotation.from_quat(part[:, 4:]))(times))
        assert_allclose(track(times)[:, 0], np.interp(times, part[:, 0], part[:, 1]), rtol=0, atol=1e-14)


@pytest.mark.parametrize("dtype", BOUNDS)
@pytest.mark.parametrize("scalar_first", [False, True])
def test_rotations_and_poses(dtype, scalar_first):
    shift = int(scalar_first)
    poses = np.hstack([POSES[:, :3], np.roll(KEYS, shift, -1)]).astype(dtype)
    positions = np.stack([np.interp(SAMPLES, TIMES, POSES[:, axis]) for axis in range(3)], -1)
    turns = (Rotation.from_quat(KEYS[1:]) * Rotation.from_quat(KEYS[:-1]).inv()).as_rotvec()
    for keys in (poses[:, 3:], poses):
        track = Track(TIMES, keys, scalar_first=scalar_first)
        got, spin = track(SAMPLES), track.angular_velocity(TIMES[:-1])
        assert got.dtype == spin.dtype == dtype
        assert_same(got[:, -4:], np.roll(WANTED, shift, -1), BOUNDS[dtype])
        assert_allclose(spin, turns / np.diff(TIMES)[:, None], rtol=0, atol=BOUNDS[dtype])
    assert_allclose(got[:, :3], positions, rtol=0, atol=40 * np.finfo(dtype).eps)


def test_every_layout_gives_the_same_bits():
    for times, keys, samples in zip(layouts(TIMES), layouts(POSES), layouts(SAMPLES.reshape(3, -1)), strict=True):
        assert_array_equal(Track(times, keys)(samples), Track(TIMES, POSES)(SAMPLES).reshape(3, -1, 7))


def test_at_a_repeated_time_the_later_key_wins():
    assert_same(Track([0, 1, 1, 2], about_z([0, 10, 50, 70]))([0.5, 1, 1.5]), about_z([5, 50, 60]))


@pytest.mark.parametrize(
    ("outside", "degrees"),
    [("clamp", [0, 40]), ("extrapolate", [-10, 50]), ("loop", [30, 10]), ("ping_pong", [10, 30])],
)
def test_outside(outside, degrees):
    assert_same(Track([0, 4], about_z([0, 40]), outside=outside)([-1, 5]), about_z(degrees))


def test_step_and_squad():
    times = np.arange(20) / 4
    keys = about_z(np.degrees(np.sin(times)))
    assert_array_equal(Track(times, keys, "step")(times[:-1] + 0.2), keys[:-1])
    between = times[2:-2] + 0.1
    assert_same(Track(times, keys, "squad")(between), about_z(np.degrees(np.sin(between))), 0.05)


def test_gaps_and_outside_give_nan():
    track = Track(TIMES, KEYS, outside="nan", max_gap=0.8)
    times = np.r_[SAMPLES, TIMES]
    key = np.searchsorted(TIMES, times, "right") - 1
    missing = (np.append(np.diff(TIMES), 0)[key] > 0.8) & (times > TIMES[key])
    assert 0 < missing.sum() < len(times)
    assert_array_equal(track(times), np.where(missing[:, None], np.nan, Track(TIMES, KEYS)(times)))
    assert_array_equal(np.isnan(track.angular_velocity(times)).all(-1), missing)
    assert np.isnan(track([0, 1e9, np.nan])).all()


def test_it_keeps_its_own_copy():
    times, keys, max_gap = np.array([0.0, 4.0]), about_z([0, 40]), np.array(5.0)
    track = Track(times, keys, max_gap=max_gap)
    times[1], keys[1], max_gap[()] = 8, about_z(90), 1
    for same in (track, pickle.loads(pickle.dumps(track))):
        assert_same(same(1), about_z(10))
        assert same.times.tolist() == [0, 4]
        assert not same.times.flags.writeable


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickling_keeps_every_argument(protocol):
    track = Track(TIMES, np.float32(POSES), "squad", "clamp", 0.9, scalar_first=True)
    loaded = pickle.loads(pickle.dumps(track, protocol))
    assert_array_equal(loaded(SAMPLES - 1), track(SAMPLES - 1), strict=True)
    assert_array_equal(loaded.angular_velocity(SAMPLES), track.angular_velocity(SAMPLES))


def test_a_stored_pickle_still_loads():
    stored = b"cslerp\nTrack\n((I0\nI4\nl((I0\nI0\nI0\nI1\nl(I0\nI0\nI1\nI0\nllVlinear\nVclamp\nNI00\ntR."
    assert_same(pickle.loads(stored)([1, 9]), about_z([45, 180]))


def test_a_worker_process_can_use_it():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert_same(pool.submit(slerp.Slerp(TIMES, Rotation.from_quat(KEYS)), SAMPLES).result(), WANTED)


def changed(array, index, value):
    array = array.copy()
    array[index] = value
    return array


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Track(changed(TIMES, 7, 0), KEYS), ValueError, "times[7] is earlier than the one before it"),
        (lambda: Track(changed(TIMES, 7, np.nan), KEYS), ValueError, "times[7] is not finite"),
        (lambda: Track(TIMES, changed(KEYS, 9, 0)), ValueError, "keys[9] has a zero quaternion"),
        (lambda: Track(TIMES, changed(POSES, (9, 0), np.inf)), ValueError, "keys[9] is not finite"),
        (lambda: Track(TIMES, changed(POSES, (9, 0), 1e200)), ValueError, "keys[9] is too large"),
        (lambda: Track(TIMES[:3], KEYS), ValueError, "there are 3 times for 5000 keys"),
        (lambda: Track(TIMES, KEYS.T), ValueError, "keys must have shape (..., 4) or (..., 7), not (4, 5000)"),
        (lambda: Track([0], KEYS[0]), ValueError, "keys must have shape (n, 4) or (n, 7), not (4,)"),
        (lambda: Track([0], Rotation.identity()), ValueError, "keys must be a sequence of rotations"),
        (lambda: Track(TIMES[:, None], KEYS), ValueError, "times must have shape (n,), not (5000, 1)"),
        (lambda: Track([], KEYS[:0]), ValueError, "a track needs at least one key"),
        (lambda: Track(["a"], KEYS[:1]), TypeError, "times must hold numbers, datetime64 or timedelta64, not <U1"),
        (lambda: Track(TIMES, KEYS, "cubic"), ValueError, 'interpolation must be one of "linear", "squad", "step"'),
        (lambda: Track(TIMES, KEYS, outside="wrap"), ValueError, "outside must be one of"),
        (lambda: Track(TIMES, KEYS, max_gap=np.nan), ValueError, "max_gap must be zero or more"),
        (lambda: Track(TIMES, KEYS, max_gap=[1, 2]), TypeError, "max_gap must be one number"),
        (lambda: Track(TIMES, KEYS, outside="loop", max_gap=1), ValueError, "max_gap cannot go with"),
        (lambda: Track([0, 1], KEYS[:2])(2), ValueError, "times is 2, which is outside the keys from 0 to 1"),
        (lambda: Track(TIMES, KEYS)(changed(SAMPLES, 5000, np.nan)), ValueError, "times[5000] is nan"),
        (lambda: Track([0, 1], KEYS[:2]).angular_velocity([[0, 1], [-0.5, 1]]), ValueError, "times[1, 0] is -0.5"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()

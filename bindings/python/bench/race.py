"""Races the package against SciPy and numpy-quaternion. Takes a log of `time tx ty tz qx qy qz qw`."""

import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import quaternion
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation, Slerp

import slerp

Floats = NDArray[np.float64]
Call = Callable[[], Any]
RANDOM = np.random.default_rng(1)


def quats_of(result: Any) -> Floats:
    """Any contender's rotations as rows of `x, y, z, w`."""
    if isinstance(result, Slerp | slerp.Track):
        result = result(result.times[::100])
    if isinstance(result, Rotation):
        result = result.as_quat()
    elif np.asarray(result).dtype == quaternion.quaternion:
        result = np.roll(quaternion.as_float_array(result), -1, -1)
    return np.array(result, np.float64, ndmin=2)[:, -4:]


def race(count: int, peer_name: str, peer: Call, ours: dict[str, Call]) -> None:
    """Contenders take turns, and each keeps its best time for one of `count` results."""
    calls, wanted = [peer, *ours.values()], quats_of(peer())
    for work, call in ours.items():
        got = quats_of(call())
        error = np.minimum(np.abs(got - wanted).max(-1), np.abs(got + wanted).max(-1))
        assert error.max() < 1e-4, f"{work} is wrong"
    repeats = [max(1, int(0.01 / timeit.timeit(call, number=1))) for call in calls]
    rounds = [
        [
            min(timeit.repeat(call, number=number, repeat=2)) / number
            for call, number in zip(calls, repeats, strict=True)
        ]
        for _ in range(5)
    ]
    theirs, *times = np.min(rounds, axis=0) * 1e9 / count
    for work, time in zip(ours, times, strict=True):
        print(f"| {work} | {time:.3g} | {peer_name} | {theirs:,.0f} | {theirs / time:.1f} |", flush=True)


def random_quats(count: int) -> Floats:
    return np.array(Rotation.random(count, rng=RANDOM).as_quat())


def race_pairs(count: int) -> None:
    a, b, t = random_quats(count), random_quats(count), RANDOM.random(count)
    start, end = (quaternion.as_quat_array(np.roll(quats, 1, -1)) for quats in (a, b))
    a32, b32, t32 = (array.astype(np.float32) for array in (a, b, t))
    columns = np.asfortranarray(a), np.asfortranarray(b)
    ours: dict[str, Call] = {f"{count:,} pairs": lambda: slerp.slerp(a, b, t)}
    if count == 200_000:
        ours["The same in `float32`"] = lambda: slerp.slerp(a32, b32, t32)
        ours["The same in Fortran order"] = lambda: slerp.slerp(*columns, t)
    race(count, "numpy-quaternion", lambda: np.slerp_vectorized(start, end, t), ours)  # type: ignore[attr-defined]


def race_means(count: int) -> None:
    rotations = Rotation.from_quat(random_quats(count) + np.array([0, 0, 0, 2]))
    race(count, "SciPy", rotations.mean, {f"`mean` of {count:,}": lambda: slerp.mean(rotations)})


def race_camera(log: Floats) -> None:
    # SciPy refuses a repeated time.
    log = log[np.diff(log[:, 0], prepend=0) > 0]
    times, raw = log[:, 0], log[:, 4:]
    rotations = Rotation.from_quat(raw)
    theirs, on_rotations, on_arrays = Slerp(times, rotations), slerp.Track(times, rotations), slerp.Track(times, raw)
    build: dict[str, Call] = {
        "Building the camera's track, for each key": lambda: slerp.Track(times, rotations),
        "The same from the log's columns": lambda: slerp.Track(times, raw),
    }
    race(len(times), "SciPy", lambda: Slerp(times, rotations), build)

    def race_sampling(work: str, samples: Any) -> None:
        ours: dict[str, Call] = {
            work: lambda: on_rotations(samples),
            "The same as an array": lambda: on_arrays(samples),
        }
        race(np.size(samples), "SciPy", lambda: theirs(samples), ours)

    million = np.linspace(times[0], times[-1], 1_000_000)
    frames = np.arange(times[0], times[-1], 1 / 30)
    race_sampling("The camera at a million sorted times", million)
    race_sampling("The camera at a million shuffled times", RANDOM.permutation(million))
    race_sampling("The camera at 30 Hz", frames)
    race_sampling("The camera at one time", float(times[0] + 7.5))

    dates, sample_dates = (((seconds - times[0]) * 1e9).astype("datetime64[ns]") for seconds in (times, million))
    dated = slerp.Track(dates, raw)
    race(1_000_000, "SciPy", lambda: theirs(million), {"A million `datetime64`s": lambda: dated(sample_dates)})
    race(
        len(frames),
        "SciPy",
        lambda: Slerp(times, Rotation.from_quat(raw))(frames).as_quat(),
        {"From the log's columns to 30 Hz": lambda: slerp.Track(times, raw)(frames)},
    )


if __name__ == "__main__":
    print("| Work | Ours, ns | Against | Its ns | Ratio |\n| --- | --- | --- | --- | --- |")
    if Path(sys.argv[1]).exists():
        race_camera(np.loadtxt(sys.argv[1]))
    for size in (1, 100, 200_000, 4_000_000):
        race_pairs(size)
    for size in (10, 200_000):
        race_means(size)

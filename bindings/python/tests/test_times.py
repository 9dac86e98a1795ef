"""Integer times and dates keep every digit."""

import datetime
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import about_z, assert_same, layouts

from slerp import Track

START = 1_798_761_600_123_456_789
YEAR = 365 * 86_400 * 10**9
KEYS = about_z([0, 40])


def dates(values, unit="ns"):
    return np.array(values, f"datetime64[{unit}]")


@pytest.mark.parametrize("dtype", ["int64", "uint64", "datetime64[ns]", "timedelta64[ns]", "datetime64[s]"])
def test_neighbouring_nanoseconds(dtype):
    times = (START + np.arange(5)).astype(dtype)
    for stored in layouts(times):
        assert_same(Track(stored[::4], KEYS)(stored), about_z([0, 10, 20, 30, 40]))
    for outside in (START + np.array([-1, 5])).astype(dtype):
        with pytest.raises(ValueError, match="outside the keys"):
            Track(times[::4], KEYS)(outside)


def test_the_ends_of_the_integers():
    assert_same(Track([-(2**63), 2**63 - 1], KEYS)(0), about_z(20))
    assert_same(Track(np.uint64([2**64 - 5, 2**64 - 1]), KEYS)(2**64 - 4), about_z(10))


def test_floats_and_integers_mix():
    assert_same(Track([-2, 2], KEYS)(0.5), about_z(25))
    assert_same(Track([-2.0, 2.0], KEYS)(np.int8(1)), about_z(30))
    assert_same(Track([2**60 - 1, 2**60 + 3], KEYS)(2.0**60), about_z(10))


def test_units_mix():
    track = Track(dates(["2027-01", "2027-02"], "M"), KEYS)
    assert_same(track(dates("2027-01-16T12", "h")), about_z(20))
    assert_same(track(dates("2027-01-08T18", "250ms")), about_z(10))
    assert_allclose(track.angular_velocity(dates("2027-01-02")), [0, 0, np.radians(40) / (31 * 86_400)])
    assert track([]).shape == (0, 4)
    assert_same(Track(dates(["1000", "3000"], "Y"), KEYS)(dates("2000-01-01T12")), about_z(20), 1e-4)


@pytest.mark.parametrize("interpolation", ["step", "linear", "squad"])
def test_bursts_that_are_years_apart(interpolation):
    burst, degrees = np.array([0, 4, 8, 12, 16]), np.array([0, 10, 30, 35, 60])
    years = YEAR * np.arange(4)[:, None]
    track = Track((START + years + burst).ravel(), about_z(np.tile(degrees, 4)), interpolation)
    alone, inner = Track(burst, about_z(degrees), interpolation), np.arange(4, 12)
    # In columns, so that each time is in another year than the last.
    assert_same(track((START + years + inner).T), np.repeat(alone(inner)[:, None], 4, axis=1))
    assert_allclose(track.angular_velocity(START + 3 * YEAR + inner), alone.angular_velocity(inner))
    just_before = track(START + 3 * YEAR - 1)
    assert_same(just_before, about_z(60 if interpolation == "step" else 0), 1e-9)


def test_a_long_log_is_one_curve():
    days = np.cumsum(np.random.default_rng(1).integers(1, 40, 100))
    keys, between = about_z(50 * np.sin(days / 30)), np.arange(days[0] - 3, days[-1] + 3)
    wanted = Track(days, keys, "squad", "extrapolate")(between)
    assert_same(Track(dates(days, "D"), keys, "squad", "extrapolate")(dates(between, "D")), wanted)


@pytest.mark.parametrize("max_gap", [np.timedelta64(1, "s"), datetime.timedelta(seconds=1)])
def test_gaps_between_dates(max_gap):
    times = dates(START + np.array([0, 10**9, 2 * 10**9 + 1, 2 * YEAR]))
    track = Track(times, about_z([0, 1, 2, 3]), max_gap=max_gap)
    assert np.isnan(track(times[1:] - np.timedelta64(1, "ns"))[:, 0]).tolist() == [False, True, True]
    assert not np.isnan(track(times)).any()


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_pandas(zone):
    stamps = pd.Series(pd.DatetimeIndex(dates(START + np.arange(5)), tz=zone))
    keys = pd.DataFrame(KEYS).astype("Float64")
    for times in (stamps, stamps - stamps[0]):
        track = Track(times[::4], keys, max_gap=pd.Timedelta(4))
        assert_same(track(times[1]), about_z(10))
        assert_same(track(list(times)), about_z([0, 10, 20, 30, 40]))


def test_pythons_own_dates():
    track = Track([datetime.date(2027, 1, 1), datetime.date(2027, 1, 2)], KEYS)
    assert_same(track(datetime.datetime(2027, 1, 1, 6)), about_z(10))
    assert_same(track(datetime.datetime.fromisoformat("2027-01-01T21:00+09:00")), about_z(20))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Track(dates([0, "NaT"]), KEYS), ValueError, "times[1] is not finite"),
        (lambda: Track([0, 1, YEAR, YEAR + 2, YEAR + 1], about_z(range(5))), ValueError, "times[4] is earlier"),
        (lambda: Track(dates([0, 1]), KEYS)(dates("NaT")), ValueError, "times is NaT"),
        (lambda: Track(dates([0, 1]), KEYS)(0.5), TypeError, "times must be datetime64, as the track's are"),
        (lambda: Track([0, 1], KEYS)(dates(0)), TypeError, "times must be numbers, as the track's are"),
        (lambda: Track(dates([0, 1], "ps"), KEYS), TypeError, "times must have a unit from nanoseconds to weeks"),
        (lambda: Track(dates([0, 1]), KEYS, max_gap=1), TypeError, "max_gap must be one timedelta"),
    ],
)
def test_bad_times_are_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()

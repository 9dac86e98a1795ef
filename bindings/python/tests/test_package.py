"""The package as a whole: its docs, its types, its memory and its threads."""

import doctest
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, random_quats

import slerp

QUATS, T = random_quats(1, 200_000), np.linspace(0, 1, 200_000)
LONG_CALLS = [
    lambda: slerp.slerp(QUATS, QUATS[::-1], T),
    lambda: slerp.mean(QUATS),
    lambda track=slerp.Track(T, QUATS): track(T),  # noqa: B008
]


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_docstrings_and_their_examples():
    runner = doctest.DocTestRunner()
    for item in [slerp, slerp.Track.angular_velocity, *(getattr(slerp, name) for name in slerp.__all__)]:
        assert item.__doc__
        runner.run(doctest.DocTestParser().get_doctest(item.__doc__, dict(vars(slerp)), repr(item), None, 0))
    assert runner.failures == 0 < runner.tries


def test_the_manual_runs_and_fits_the_stubs(tmp_path, monkeypatch):
    pages = ["README.md", "docs/python.md", "docs/migrating.md"]
    text = "".join((ROOT / page).read_text(encoding="utf-8") for page in pages)
    samples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert samples
    monkeypatch.chdir(tmp_path)
    log = np.column_stack([T[:99] * 1e4, QUATS[:99, :3], QUATS[:99]])
    np.savetxt("groundtruth.txt", log, header="time tx ty tz qx qy qz qw")
    Path("manual.py").write_text("\n".join(samples), encoding="utf-8")
    run_python("manual.py")
    run_python("-m", "mypy", "--strict", "--allow-redefinition", "--ignore-missing-imports", "manual.py")
    run_python("-m", "mypy.stubtest", "slerp._native")


def test_scipy_is_not_imported():
    run_python("-c", "import slerp, sys; slerp.slerp(*[(0, 0, 0, 1)] * 2, 0.5); assert 'scipy' not in sys.modules")


def test_a_scipy_with_other_attributes():
    # In a new process, because the attributes are looked at only once.
    program = """
import numpy as np, slerp, slerp._scipy
from scipy.spatial.transform import Rotation
slerp._scipy._known_attributes = lambda cls: None
track = slerp.Slerp([0, 2], Rotation.from_rotvec([[0, 0, 0], [0, 0, 1]]))
for times, wanted in [(1, [0, 0, 0.5]), ([1], [[0, 0, 0.5]])]:
    np.testing.assert_allclose(track(times).as_rotvec(), np.array(wanted), atol=1e-14)
    assert track(times).single == (times == 1)
"""
    run_python("-c", program)


def test_input_is_not_copied():
    # In a new process, whose peak memory counts Rust's allocations as well as NumPy's.
    program = """
import resource, numpy as np, slerp
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
quats, out, t = np.ones((4_000_000, 4)), np.ones((4_000_000, 4)), np.full(4_000_000, 0.5)
before = peak()
slerp.slerp(quats, quats[::-1], t, out=out)
slerp.slerp(out, quats, t, out=out)
slerp.mean(quats, t)
assert peak() < 1.02 * before
"""
    run_python("-c", program)


@pytest.mark.parametrize("call", LONG_CALLS)
def test_long_calls_release_the_gil(call):
    # With no forced switches, the other thread can only run while a call has let go.
    go, ran = threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and ran.set())
    thread.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(call() is not None and ran.is_set() for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        thread.join()

"""Signals, progress and the GIL, each in an interpreter of its own."""
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import gamesweep

SCRIPT = """
import signal, sys, gamesweep
signal.signal(signal.SIGINT, signal.default_int_handler)  # A test runner may have had it ignored.
sys.modules["ipykernel"] = sys  # As in a notebook, where progress is shown early.
endless = dict(rows=21, cols=21, memory="128M", threads=1)
try:
    {call}
except KeyboardInterrupt:
    print("stopped", gamesweep.solve("zigzag", rows=5, cols=5).outcome[0])
"""


def interrupt(call, awaited=""):
    """Sends Ctrl-C once progress shows, which needs the GIL while the search runs. Returns what it showed."""
    process = subprocess.Popen([sys.executable, "-B", "-c", SCRIPT.format(call=call)], stdout=subprocess.PIPE,
                               stderr=subprocess.PIPE)
    try:
        progress = process.stderr.read1().decode()
        while awaited not in progress and process.poll() is None:
            progress += process.stderr.read1().decode()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=120)
    finally:
        process.kill()
    assert (process.returncode, output) == (0, b"stopped second\n"), errors.decode()
    return progress


@pytest.mark.parametrize("call", [
    "gamesweep.solve('zigzag', **endless)",
    "gamesweep.position('zigzag', **endless).outcome",
    "gamesweep.position('custom', state={'n': 10**6}, moves={'for': {'k': '1..n'}, 'to': {'n': 'n - k'}})",
], ids=["solve", "outcome", "position"])
def test_ctrl_c_ends_a_call_and_not_the_interpreter(call):
    assert interrupt(call).startswith("\r")


def test_ctrl_c_saves_a_run():
    Path("endless.yaml").write_text("sweeps: [{name: both, game: zigzag, shape: [3x3, 21x21]}]")
    interrupt("gamesweep.run('endless.yaml', 'out.h5', memory='128M', threads=1)", "% done")
    assert gamesweep.load("out.h5")["both"].status.tolist() == ["solved", "pending"]
    assert list(Path("out.h5.progress").iterdir())


def test_no_signal_handler_changes():
    script = """
import numpy, pandas
def handlers():
    return [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "SigIgn"))]
import threading; threading.Thread().start()  # The C library installs handlers of its own for threads.
before = handlers()
import gamesweep
gamesweep.run({"sweeps": [{"game": "zigzag", "rows": 4, "cols": 4}]}, "out.h5")
assert handlers() == before
"""
    subprocess.run([sys.executable, "-B", "-c", script], check=True)

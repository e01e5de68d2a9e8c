"""One run at a time on a file system without locks, which strace stands in for."""
import os
import re
import shutil
import signal
import subprocess

import pytest

from sweeps import ENDLESS, SMALL, wait_for


@pytest.fixture
def start(gamesweep):
    """Starts a command on out.h5, whose every request for a lock fails."""
    if not shutil.which("strace") or subprocess.run(["strace", "-o", os.devnull, "true"]).returncode != 0:
        pytest.skip("making a lock fail needs strace, and leave to trace")
    gamesweep.write("small.yaml", SMALL)
    gamesweep.write("endless.yaml", ENDLESS)
    started = []

    def start_command(*words):
        started.append(subprocess.Popen(
            ["strace", "-o", os.devnull, "-P", gamesweep.folder / "out.h5.lock", "-e", "trace=fcntl", "-e",
             "inject=fcntl:error=ENOSYS", gamesweep.path, *words, "--output", "out.h5"], cwd=gamesweep.folder,
            env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}, text=True, start_new_session=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        return started[-1]

    yield start_command
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()


def output_of(process, code):
    printed = process.communicate()[0]
    assert process.returncode == code, printed
    return printed


def start_endless(start):
    return start("run", "endless.yaml", "--threads", "1", "--memory", "128M")


def test_a_live_holder_is_obeyed_and_one_run_follows_a_dead_one(gamesweep, start):
    lock = gamesweep.folder / "out.h5.lock"
    first = start_endless(start)
    wait_for((gamesweep.folder / "out.h5.journal").exists, "the first run")
    (holder,) = re.findall(r"process (\d+)", lock.read_text())
    assert f"(process {holder} on " in output_of(start("run", "small.yaml"), 1)
    assert "out.h5: a run is under way" in output_of(start("status", "small.yaml"), 0)
    os.kill(int(holder), signal.SIGKILL)
    first.wait()
    assert "cut short" in output_of(start("status", "small.yaml"), 0)

    rivals = [start_endless(start) for _ in range(4)]
    wait_for(lambda: sum(rival.poll() is None for rival in rivals) <= 1, "the losers to end")
    (winner,) = [rival for rival in rivals if rival.poll() is None]
    assert all("is locked" in output_of(rival, 1) for rival in rivals if rival is not winner)
    os.killpg(winner.pid, signal.SIGTERM)
    wait_for(lambda: not lock.exists(), "the winner to end")


@pytest.mark.parametrize("text", ["", "gamesweep lock 1\nprocess 4194000 on node7\n",
                                  "gamesweep lock 1\nprocess 4194000 on node7\tanother-boot pid:[1]\n"])
def test_a_holder_that_cannot_be_seen_counts_as_alive(gamesweep, start, text):
    lock = gamesweep.write("out.h5.lock", text)
    assert "If it is dead, remove out.h5.lock" in output_of(start("run", "small.yaml"), 1)
    assert lock.read_text() == text
    lock.unlink()
    assert "warning" not in output_of(start("run", "small.yaml"), 0)
    assert not lock.exists()

"""A disk that fills, or cannot be written, costs no earlier result."""
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from sweeps import ENDLESS, SMALL, answers

WIDER = SMALL.replace("2..5", "2..7")


@pytest.fixture
def disks(tmp_path):
    """A small file system and a read-only one, in a mount namespace that ends with the test."""
    script = ("mkdir small fixed && mount -t tmpfs -o size=2m none small && mount -t tmpfs -o ro none fixed"
              " && echo ready && read line")
    with subprocess.Popen(["unshare", "--map-root-user", "--mount", "sh", "-c", script], cwd=tmp_path,
                          text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline() != "ready\n":
            pytest.skip("mounting a small disk needs root or user namespaces")
        yield Path(f"/proc/{holder.pid}/root{tmp_path}")


def leave_free(disk, size):
    (disk / "ballast").unlink(missing_ok=True)
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - size))


@pytest.fixture
def wider(gamesweep):
    gamesweep("run", gamesweep.write("wider.yaml", WIDER), "--output", "wider.h5")
    return answers(gamesweep.folder / "wider.h5")


def test_a_disk_that_fills_at_any_point(gamesweep, undisturbed, wider, disks):
    disk = disks / "small"
    output = disk / "out.h5"
    for free in range(0, (gamesweep.folder / "wider.h5").stat().st_size, 6 * 4096):
        shutil.copy(gamesweep.folder / "undisturbed.h5", output)
        leave_free(disk, free)
        log = gamesweep("run", "wider.yaml", "--output", output, code=1).stderr
        assert "No space left on device" in log and "out.h5" in log.splitlines()[-1]
        assert answers(output) == undisturbed
        (disk / "ballast").unlink()
        gamesweep("run", "wider.yaml", "--output", output)
        assert answers(output) == wider
        assert os.listdir(disk) == ["out.h5"]


@pytest.mark.parametrize("free", [0, 4096])
def test_a_full_disk_stops_a_long_run(gamesweep, disks, free):
    leave_free(disks / "small", free)
    config = gamesweep.write("endless.yaml", ENDLESS)
    done = gamesweep("run", config, "--output", disks / "small/out.h5", code=1)
    assert "No space left on device" in done.stderr


def test_a_read_only_folder_is_refused_before_any_work(gamesweep, disks):
    config = gamesweep.write("endless.yaml", ENDLESS)
    done = gamesweep("run", config, "--output", disks / "fixed/out.h5", code=1)
    assert "Read-only file system" in done.stderr


def test_answers_that_cannot_be_published_stay_in_the_journal(gamesweep, undisturbed):
    output = gamesweep.folder / "undisturbed.h5"
    before = output.read_bytes()
    # Few new jobs, since a run first tries to publish after a second, and would then stop with jobs left.
    gamesweep.write("more.yaml", SMALL + "  - {name: more, game: zigzag, rows: 2, cols: 6, start: all}\n")
    gamesweep("run", "more.yaml", "--output", "more.h5")
    limit = len(before) - 8192
    done = gamesweep("run", "more.yaml", "--output", output, code=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert "File too large" in done.stderr
    assert output.read_bytes() == before
    assert " 0 to run" in gamesweep("run", "more.yaml", "--output", output).stderr
    assert answers(output) == undisturbed
    assert answers(output, "more") == answers(gamesweep.folder / "more.h5", "more")

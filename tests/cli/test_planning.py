"""Dry runs that sample, and jobs that give way. tests/run has the arithmetic, on imagined clocks."""
import os
import signal
import subprocess

import pytest

import ranks
from sweeps import wait_for

mpirun = ranks.mpirun
HOPELESS = "game: zigzag, rows: 21, cols: 21, grid: king, start: [9, 9..11]"


def test_sampling_writes_neither_certificates_nor_drawings(gamesweep):
    gamesweep.write("a.yaml", "sweeps: [{game: zigzag, rows: 3, cols: [4, 90], certificates: true},"
                              " {name: lengths, game: zigzag, rows: 2, cols: all, certificates: true},"
                              " {game: loop-the-loop, loops: 5, dot: true}]")
    printed = gamesweep("run", "a.yaml", "--dry-run", "--threads", 3, "--sample", "1m").stdout
    assert "\ntime on 3 threads: " in printed and "not known" not in printed
    assert os.listdir(gamesweep.folder) == ["a.yaml"]


def test_only_a_limit_makes_the_time_of_a_hopeless_board_known(gamesweep):
    def said(limits):
        config = gamesweep.write("a.yaml", f"{limits}\nsweeps: [{{{HOPELESS}}}]")
        return gamesweep("run", config, "--dry-run", "--threads", 1, "--sample", "50ms").stdout
    assert "thread: about" not in said("")
    assert "about 3 jobs will use up time_per_job" in said("limits: {time_per_job: 1ms}")


@pytest.mark.parametrize("words", [["--sample", "1s"], ["--dry-run", "--sample", "soon"]])
def test_a_bad_sample_is_refused(gamesweep, words):
    config = gamesweep.write("a.yaml", "sweeps: [{game: nim, heaps: [1, 2]}]")
    for command in ["run"], ["submit", "--shards", 2]:
        assert "--sample" in gamesweep(*command, config, *words, code=2).stderr


def test_submit_advises_in_comments(gamesweep):
    config = gamesweep.write("a.yaml", "sweeps: [{game: cram, rows: 2, cols: 2..5}]")
    printed = gamesweep("submit", config, "--shards", 3, "--dry-run", "--", "-t", "90", "-c4").stdout
    assert "\n# time of the slowest of 3 shards on 4 threads: " in printed
    assert "\n# advice: --shards 1 and --time=0:10:00\n" in printed


# The periods take hours, and seem cheaper than the octal game, which takes a moment. The last job
# keeps that from starting early as the costliest.
MISJUDGED = """\
limits: {time_limit: 4m, threads: 1, memory: 2G}
sweeps:
  - {name: long, game: subtraction, moves: [%s]}
  - {name: quick, game: octal, code: 0.77, max_heap: 500000, store_values: false}
  - {name: last, game: zigzag, rows: 21, cols: 21}
"""
LONG = ["[20002, 54006, 74008]", "[20006, 54002, 74008]"]


def check_giving_way(gamesweep, process, stop, long_jobs):
    try:
        wait_for(lambda: "quick: 1 job: 1 solved" in gamesweep("status", "a.yaml").stdout, "the quick job")
    finally:
        stop()
    assert "setting aside after" in ranks.finish(process, 75)
    rows = gamesweep.rows("export", "results/a.h5", "--table", "long")
    assert [row["status"] for row in rows] == ["pending"] * long_jobs
    assert max(float(row["seconds"] or 0) for row in rows) >= 240 / 200
    assert list(gamesweep.folder.glob("results/a.h5.progress/*.progress"))


def test_a_misjudged_job_gives_way(gamesweep):
    process = gamesweep.start("run", gamesweep.write("a.yaml", MISJUDGED % LONG[0]), stderr=subprocess.STDOUT)
    check_giving_way(gamesweep, process, process.terminate, 1)


def test_misjudged_jobs_give_way_on_ranks(gamesweep, mpirun):
    process = mpirun.start(2, gamesweep.write("a.yaml", MISJUDGED % ", ".join(LONG)))
    check_giving_way(gamesweep, process, lambda: os.kill(mpirun.process_of(0), signal.SIGUSR1), 2)

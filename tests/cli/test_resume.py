"""Whatever happens to a run, the next one ends with the table of an undisturbed run."""
import os
import random
import shutil
import signal
import subprocess
import time

import h5py
import pytest

from sweeps import SMALL, SMALL_JOBS, answers, wait_for


def test_editing_a_config_reruns_nothing_and_discards_nothing(gamesweep, undisturbed):
    def log_of(text):
        return gamesweep("run", gamesweep.write("edited.yaml", text), "--output", "undisturbed.h5").stderr

    assert f"{SMALL_JOBS} done before, 0 to run" in log_of(
        "# A comment.\nsweeps: [{start: all, cols: [5, 2..4], rows: 2..5, game: zigzag, name: renamed}]")
    assert f"keeping {SMALL_JOBS} earlier answers" in log_of("sweeps: [{game: zigzag, rows: 6, cols: 6}]")
    assert f"{SMALL_JOBS + 4} done before" in log_of(SMALL.replace("2..5", "2..6"))
    assert f"{SMALL_JOBS} done before, 0 to run" in log_of(SMALL)
    assert answers(gamesweep.folder / "undisturbed.h5") == undisturbed


@pytest.mark.parametrize("flags", [[], ["--fresh"]])
def test_a_file_that_is_not_ours_is_not_overwritten(gamesweep, flags):
    gamesweep.write("small.yaml", SMALL)
    with h5py.File(gamesweep.folder / "thesis.h5", "w") as file:
        file["data"] = [1, 2, 3]
    for name in ["thesis.h5", "small.yaml"]:
        before = (gamesweep.folder / name).read_bytes()
        done = gamesweep("run", "small.yaml", "--output", name, *flags, code=2)
        assert "not a gamesweep results file" in done.stderr
        assert (gamesweep.folder / name).read_bytes() == before
    assert sorted(os.listdir(gamesweep.folder)) == ["small.yaml", "thesis.h5"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2])
def test_a_signal_stops_and_saves(gamesweep, undisturbed, endless_run, stop):
    endless_run.send_signal(stop)
    assert f"stopped by {stop.name}" in endless_run.communicate(timeout=120)[1]
    assert endless_run.returncode == 75
    assert answers(gamesweep.folder / "out.h5") == undisturbed
    (row,) = gamesweep.rows("export", "out.h5", "--table", "endless")
    assert (row["status"], row["outcome"]) == ("pending", "unknown")
    assert sorted(path.name for path in gamesweep.folder.glob("out.*")) == ["out.h5", "out.h5.progress"]


def test_others_can_read_during_a_run_but_not_write(gamesweep, undisturbed, endless_run):
    output = gamesweep.folder / "out.h5"
    (gamesweep.folder / "link.h5").symlink_to("out.h5")
    for name in ["out.h5", "link.h5"]:
        refusal = gamesweep("run", "small.yaml", "--output", name, code=1).stderr
        assert "another gamesweep is running" in refusal
    assert "a run is under way" in gamesweep("status", "endless.yaml", "--output", output).stdout
    wait_for(lambda: output.exists() and answers(output) == undisturbed, "the results file")
    assert "5x5" in gamesweep("show", output).stdout
    with h5py.File(output):
        endless_run.terminate()
        assert endless_run.wait(timeout=120) == 75


def test_a_killed_run_leaves_no_lock_and_its_search_goes_on(gamesweep, endless_run):
    endless_run.kill()
    endless_run.wait()
    with gamesweep.start("run", "endless.yaml", "--output", "out.h5", "--time-limit", "4m") as process:
        first = process.stderr.readline()
        resumed = any("resuming from saved progress" in line for line in process.stderr)
        process.kill()
    assert f"{SMALL_JOBS} done before" in first and resumed


@pytest.mark.large
def test_kill_at_50_random_moments(gamesweep):
    config = gamesweep.write("many.yaml", SMALL.replace("2..5", "2..8"))
    started = time.monotonic()
    gamesweep("run", config, "--output", "undisturbed.h5", "--threads", 1)
    duration = time.monotonic() - started
    expected = answers(gamesweep.folder / "undisturbed.h5")

    moments = random.Random(1992)
    output = gamesweep.folder / "out.h5"
    kills = 0
    while kills < 50:
        with gamesweep.start("run", config, "--output", output, "--threads", 1, "--save-every", "2ms") as run:
            try:
                run.wait(timeout=moments.uniform(0, duration))
            except subprocess.TimeoutExpired:
                run.kill()
        assert run.returncode in (0, -signal.SIGKILL)
        kills += run.returncode != 0
        # Up to three kills in a row, so that some strike during recovery.
        if run.returncode == 0 or kills % 3 == 2:
            gamesweep("run", config, "--output", output)
            assert answers(output) == expected
            assert [path.name for path in gamesweep.folder.glob("out.*")] == ["out.h5"]
            output.unlink()


def test_a_cut_or_corrupt_journal_costs_only_time(gamesweep, undisturbed, endless_run):
    path = gamesweep.folder / "out.h5.journal"

    def is_whole():
        """By itself, since the results file may have the answers sooner."""
        shutil.copy(path, gamesweep.folder / "copy.h5.journal")
        return f"{SMALL_JOBS} solved" in gamesweep("status", "small.yaml", "--output", "copy.h5").stdout

    wait_for(is_whole, "the journal")
    endless_run.kill()
    endless_run.wait()
    journal = path.read_bytes()

    def log_after(contents):
        (gamesweep.folder / "out.h5").unlink(missing_ok=True)
        path.write_bytes(contents)
        log = gamesweep("run", "small.yaml", "--output", "out.h5").stderr
        assert answers(gamesweep.folder / "out.h5") == undisturbed
        return log

    assert f"{SMALL_JOBS} done before" in log_after(journal)
    places = random.Random(1992)
    for place in (places.randrange(len(journal)) for _ in range(5)):
        assert "damaged" not in log_after(journal[:place])
        assert "damaged" in log_after(journal[:place] + bytes([journal[place] ^ 4]) + journal[place + 1:])
    assert "damaged" in log_after(journal.replace(b"first", b"draw\0"))


@pytest.mark.parametrize("misere", ["false", "true"])
def test_losing_starts_counted_by_their_period_are_those_of_each_board(gamesweep, misere):
    """So no such job is long enough to need stopping."""
    keys = ["loop-the-loop", "circle=three", f"misere={misere}"]
    boards = gamesweep.rows("solve", *keys, "loops=4..1001")
    for row in gamesweep.rows("solve", *keys, "max_loops=4..9,200..206,998..1001"):
        lost = [board["loops"] for board in boards
                if board["outcome"] == "second" and int(board["loops"]) <= int(row["max_loops"])]
        assert row["losing_starts"].split() == lost[:100] + ["..."] * (len(lost) > 100)
        assert (row["losing_count"], row["last_losing_start"]) == (str(len(lost)), lost[-1] if lost else "")
    (row,) = gamesweep.rows("solve", *keys, "max_loops=4e9")
    # Two of every four numbers are lost: 6 and 7 onwards, or in misere play 4 and 5 onwards.
    assert row["losing_count"] == {"false": "1999999998", "true": "1999999999"}[misere]

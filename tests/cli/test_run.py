"""`run`, `solve` and `games`, as a user meets them."""
import json
import os
import pty
import re

import pytest

from sweeps import ENDLESS, SMALL, SMALL_JOBS, answers


def test_run_writes_one_file_and_keeps_its_log_off_standard_output(gamesweep):
    done = gamesweep("run", gamesweep.write("configs/boards.yaml", SMALL))
    assert os.listdir(gamesweep.folder / "results") == ["boards.h5"]
    assert done.stdout == "" and f"{SMALL_JOBS} solved" in done.stderr
    assert gamesweep("run", "configs/boards.yaml", "--quiet").stderr == ""


def test_rows_do_not_depend_on_threads_or_vector_code(gamesweep, undisturbed):
    for threads, level in [(1, "portable"), (5, "avx2")]:
        gamesweep("run", "small.yaml", "--fresh", "--threads", threads, "--output", "out.h5",
                  env=os.environ | {"GAMESWEEP_VECTOR": level})
        assert answers(gamesweep.folder / "out.h5") == undisturbed


def test_dry_run_counts_and_writes_nothing(gamesweep, undisturbed):
    before = sorted(os.listdir(gamesweep.folder))
    assert f"0 done, {SMALL_JOBS} to run" in gamesweep("run", "small.yaml", "--dry-run").stdout
    plan = gamesweep("run", "endless.yaml", "--dry-run", "--sample", 0, "--output", "undisturbed.h5").stdout
    assert f"{SMALL_JOBS} done, 1 to run" in plan and "time on" not in plan
    assert sorted(os.listdir(gamesweep.folder)) == before


@pytest.mark.parametrize("flag, value", [
    ("--threads", "0"), ("--threads", "-1"), ("--threads", "two"), ("--memory", "lots"), ("--memory", "0"),
    ("--time-limit", "soon"), ("--shard", "3/3"), ("--shard", "1"), ("--shard", "0/0"), ("--output", "."),
    ("--output", ""), ("--thread", "2")])
def test_bad_flags_are_refused_before_any_work(gamesweep, flag, value):
    assert flag in gamesweep("run", gamesweep.write("small.yaml", SMALL), flag, value, code=2).stderr
    assert os.listdir(gamesweep.folder) == ["small.yaml"]


def test_tables_too_large_for_the_budget_are_refused(gamesweep):
    config = gamesweep.write("big.yaml", "sweeps: [{game: zigzag, shape: [9, 11], goals: all, start: all}]")
    assert "raise --memory" in gamesweep("run", config, "--memory", "64MiB", code=2).stderr
    assert os.listdir(gamesweep.folder) == ["big.yaml"]


def test_a_job_over_its_budget_is_unknown_and_is_tried_again(gamesweep):
    config = gamesweep.write("endless.yaml", "limits: {time_per_job: 20ms}\n" + ENDLESS)
    seconds = []
    for _ in range(2):
        assert "over budget" in gamesweep("run", config, "--output", "out.h5", code=75).stderr
        (row,) = gamesweep.rows("export", "out.h5", "--table", "endless")
        assert (row["status"], row["outcome"]) == ("over-budget", "unknown")
        seconds.append(float(row["seconds"]))
    assert seconds[1] > seconds[0]


def test_a_failed_job_is_named_and_the_others_are_solved(gamesweep):
    huge = "  - {name: huge, game: piece, piece: queen, rows: 16000, cols: 16000}\n"
    config = gamesweep.write("mixed.yaml", SMALL + huge)
    log = gamesweep("run", config, "--memory", "256MiB", code=1).stderr
    assert re.search(r"huge: .*rows=16000.* failed: .*raise --memory", log)
    assert f"{SMALL_JOBS} solved, 0 over budget, 1 failed" in gamesweep("status", config).stdout


def test_reuse_takes_answers_from_another_file(gamesweep, undisturbed):
    assert " 0 to run" in gamesweep("run", "--reuse", "undisturbed.h5", "small.yaml").stderr
    assert answers(gamesweep.folder / "results/small.h5") == undisturbed


def test_a_long_job_shows_signs_of_life_in_a_plain_log(gamesweep):
    config = gamesweep.write("endless.yaml", ENDLESS)
    with gamesweep.start("run", config, "--threads", 1, "--memory", "256M", "--time-limit", "4m") as process:
        line = next((line for line in process.stderr if " steps on " in line), "")
        process.kill()
    assert "shape=21x21" in line and "\033" not in line


def test_a_terminal_gets_a_bar_that_is_removed_at_the_end(gamesweep):
    screen, terminal = pty.openpty()
    with gamesweep.start("run", gamesweep.write("endless.yaml", ENDLESS), "--threads", 1, stderr=terminal,
                         env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"\r\[#+-+\] \d+/165 jobs", shown):
            shown += os.read(screen, 4096)
        process.terminate()
        while b"SIGTERM" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert re.search(rb"\r\033\[K\d\d:\d\d:\d\d ", shown)


def test_solve_prints_a_table_and_writes_no_file(gamesweep):
    done = gamesweep("solve", "zigzag", "rows=8", "cols=8", "start=3,3", "--format", "json")
    assert [(row["outcome"], row["status"]) for row in json.loads(done.stdout)] == [("draw", "solved")]
    assert os.listdir(gamesweep.folder) == []


def test_solve_out_of_time_says_unknown(gamesweep):
    (row,) = gamesweep.rows("solve", "zigzag", "rows=21", "cols=21", "--time-limit", "50ms", code=75)
    assert row["outcome"] == "unknown" and row["status"] != "solved"


def test_games_lists_and_describes(gamesweep):
    names = [line.split()[0] for line in gamesweep("games").stdout.splitlines() if line[0] != " "]
    assert "zigzag" in names
    for name in names:
        assert re.search(r"\nKeys\n.*\nColumns\n.*\n  seconds ", gamesweep("games", name).stdout, re.DOTALL)
    assert "did you mean `zigzag`" in gamesweep("games", "zigzga", code=2).stderr
    assert "did you mean `games`" in gamesweep("gmaes", code=2).stderr

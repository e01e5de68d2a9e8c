"""Shards, `merge`, `diff` and `status`."""
import os
import shutil

import pytest

from forging import forged
from sweeps import BRIEFLY, SMALL, SMALL_JOBS, answers


@pytest.fixture
def shards(gamesweep, undisturbed):
    for index in range(3):
        gamesweep("run", "small.yaml", "--shard", f"{index}/3", "--threads", index + 1)
    return [gamesweep.folder / f"results/small.shard-{index}-of-3.h5" for index in range(3)]


def edited(gamesweep, column, value):
    """A copy of the undisturbed file, with another entry in the last row."""
    path = shutil.copy(gamesweep.folder / "undisturbed.h5", gamesweep.folder / f"other-{column}.h5")
    with forged(path) as file:
        file["small"][column][-1] = value
    return path


def test_shards_part_the_jobs_and_merge_into_one_run(gamesweep, undisturbed, shards):
    solved = [answers(shard)["status"] for shard in shards]
    assert all(map(any, solved)) and [sum(row) for row in zip(*solved)] == [1] * SMALL_JOBS
    assert f"{SMALL_JOBS} solved" in gamesweep("status", "small.yaml").stdout
    gamesweep("merge", *reversed(shards), shards[1], "--output", "merged.h5")
    assert answers(gamesweep.folder / "merged.h5") == undisturbed
    assert gamesweep("diff", "merged.h5", "undisturbed.h5").stdout == ""
    assert " 0 to run" in gamesweep("run", "small.yaml", "--output", "merged.h5").stderr


def test_a_missing_shard_is_named_and_stays_pending(gamesweep, undisturbed, shards):
    late = shards[1].rename(gamesweep.folder / "late.h5")
    for files in [shards, shards[::2]]:
        assert "missing shards: 1 of 3" in gamesweep("merge", *files, "--output", "merged.h5", code=75).stderr
    assert answers(gamesweep.folder / "merged.h5")["status"] == [1 - code for code in answers(late)["status"]]
    assert "solved against pending" in gamesweep("diff", "undisturbed.h5", "merged.h5", code=1).stdout
    gamesweep("diff", "undisturbed.h5", "merged.h5", "--common")
    gamesweep("merge", late, "--output", "merged.h5")
    assert answers(gamesweep.folder / "merged.h5") == undisturbed


def test_another_number_of_shards_reuses_the_merged_file(gamesweep, shards):
    gamesweep("merge", *shards, "--output", "results/small.h5")
    assert " 0 to run" in gamesweep("run", "small.yaml", "--shard", "1/2").stderr


def test_separate_runs_merge_into_the_table_of_one(gamesweep, undisturbed):
    for name, rows in [("high", "4..5"), ("low", "2..4")]:
        gamesweep("run", gamesweep.write(f"{name}.yaml", SMALL.replace("rows: 2..5", f"rows: {rows}")))
    gamesweep("merge", "results/high.h5", "results/low.h5", "--output", "merged.h5")
    assert answers(gamesweep.folder / "merged.h5") == undisturbed


def test_merge_reads_the_journal_of_a_killed_run(gamesweep, root):
    config = gamesweep.write("3x4.yaml", "sweeps: [{game: zigzag, rows: 3, cols: 4, start: all}]")
    shutil.copy(root / "tests/data/formats/journal-v1.bin", gamesweep.folder / "killed.h5.journal")
    assert "10 solved" in gamesweep("merge", "killed.h5", "--config", config, "--output", "merged.h5").stderr


def test_a_different_answer_is_a_conflict(gamesweep, undisturbed):
    wrong = edited(gamesweep, "outcome", 3)
    done = gamesweep("merge", "undisturbed.h5", wrong, "--output", "merged.h5", code=1)
    assert "conflicting answers" in done.stderr and "start=4,3" in done.stderr
    assert not list(gamesweep.folder.glob("merged*"))
    (line,) = gamesweep("diff", wrong, "undisturbed.h5", code=1).stdout.splitlines()
    assert "start=4,3" in line and "outcome is draw against" in line


@pytest.mark.parametrize("column, value", [("nodes", 10**9), ("best_move", "4,2")])
def test_a_different_statistic_or_witness_is_not(gamesweep, undisturbed, column, value):
    other = edited(gamesweep, column, value)
    gamesweep("diff", other, "undisturbed.h5")
    gamesweep("merge", other, "undisturbed.h5", "--output", "merged.h5")


def test_merge_refuses_an_absent_input_and_a_foreign_output(gamesweep, undisturbed):
    assert "typo.h5" in gamesweep("merge", "undisturbed.h5", "typo.h5", "--output", "out.h5", code=1).stderr
    gamesweep("merge", "undisturbed.h5", "--output", "small.yaml", code=2)
    assert (gamesweep.folder / "small.yaml").read_text() == SMALL


def test_reuse_takes_the_further_progress_of_its_own_jobs(gamesweep):
    gamesweep.write("hard.yaml", BRIEFLY + "sweeps: [{game: zigzag, rows: 21, cols: 21, certificates: true}]")

    def stop(output, *words):
        return gamesweep("run", "hard.yaml", "--output", output, *words, code=75).stderr

    stop("far.h5")
    (far,) = gamesweep.folder.glob("far.h5.progress/*.progress")
    draft = gamesweep.rows("export", "far.h5")[0]["certificate"].split("/")[1].replace(".proof", ".parts")
    for name in (draft, "0123456789abcdef.progress"):
        gamesweep.write(f"far.h5.progress/{name}", "")
    assert "resuming from saved progress" in stop("near.h5", "--reuse", "far.h5")
    near = gamesweep.folder / "near.h5.progress"
    assert {file.name for file in near.iterdir() if file.suffix != ".outlook"} == {far.name, draft}

    far.write_bytes(b"later and larger, but damaged" + (near / far.name).read_bytes())
    os.utime(far, (far.stat().st_mtime + 1,) * 2)  # Files that are written within one tick have one time.
    log = stop("near.h5", "--reuse", "far.h5")
    assert "damaged" in log and "resuming from saved progress" in log and far.exists()

    (near / far.name).replace(far)
    (near / far.name).write_text("its own, and damaged")
    assert "resuming from saved progress" in stop("near.h5", "--reuse", "far.h5")


SPLIT = "sweeps: [{name: hard, game: zigzag, rows: 9, cols: 11, split: 2}]"


def test_a_split_job_is_solved_by_one_round_of_shards(gamesweep):
    gamesweep.write("job.yaml", SPLIT)
    for shard in range(2):
        gamesweep("run", "job.yaml", "--shard", f"{shard}/2")
    files = gamesweep.folder.glob("results/job.shard-*.h5")
    gamesweep("merge", *files, "--config", "job.yaml", "--output", "job.h5")
    assert gamesweep.rows("export", "job.h5")[0]["outcome"] == "first"


def test_the_files_of_an_unfinished_split_open_and_their_work_counts(gamesweep, root):
    gamesweep.write("job.yaml", SPLIT)
    for sample, name in [("-merged.h5", ".h5"), ("-shard.h5", ".shard-0-of-2.h5"),
                         (".progress", ".h5.progress/54f9ab206acdc4de.progress")]:
        shutil.copy(root / f"tests/data/formats/split-1{sample}", gamesweep.write(f"results/job{name}", ""))
    shard = "results/job.shard-0-of-2.h5"
    assert "1 pending" in gamesweep("status", "job.yaml").stdout
    assert gamesweep.rows("export", shard, "--table", "shares")[0]["notes"]
    assert "1 pending" in gamesweep("merge", shard, "--output", "plain.h5", code=75).stderr
    log = gamesweep("run", "job.yaml", "--shard", "0/2").stderr
    assert "resuming from saved progress" in log and "warning" not in log
    merged = gamesweep("merge", shard, "--config", "job.yaml", "--output", "results/job.h5")
    assert "warning" not in merged.stderr
    assert gamesweep.rows("export", "results/job.h5")[0]["outcome"] == "first"


@pytest.mark.large
def test_a_reused_save_that_does_not_fit_is_set_aside(gamesweep):
    def config(starts):
        gamesweep.write("count.yaml", f"sweeps: [{{name: count, game: custom, state: {{n: {starts}}}, "
                                      "moves: [{to: {n: n - 1}}]}]")

    config([10, 90_000_000])
    for output, memory in [("near.h5", "28MiB"), ("far.h5", "320MiB")]:
        gamesweep("run", "count.yaml", "--output", output, "--threads", 1, "--memory", memory, code=None)
    [own], [larger] = (list(gamesweep.folder.glob(f"{run}.h5.progress/*.full.*")) for run in ("near", "far"))
    own.rename(str(own).replace(".full", ""))
    assert larger.stat().st_size > 48 * 2**20
    config([10, 20, 90_000_000])
    gamesweep("run", "count.yaml", "--output", "near.h5", "--threads", 1, "--memory", "48MiB",
              "--reuse", "far.h5", code=None)
    assert [row["status"] for row in gamesweep.rows("export", "near.h5")][:2] == ["solved", "solved"]
    assert [save.stat().st_size for save in own.parent.glob("*.full.*")] == [larger.stat().st_size]


@pytest.mark.large
def test_reuse_takes_a_larger_save_that_filled_the_memory_too(gamesweep):
    gamesweep.write("count.yaml", "sweeps: [{name: count, game: custom, state: {n: 90000000}, "
                                  "moves: [{to: {n: n - 1}}]}]")
    for output, memory in [("near.h5", "28MiB"), ("far.h5", "320MiB")]:
        gamesweep("run", "count.yaml", "--output", output, "--threads", 1, "--memory", memory, code=None)
    gamesweep("run", "count.yaml", "--output", "near.h5", "--threads", 1, "--memory", "48MiB",
              "--reuse", "far.h5", code=None)
    near, far = ([save.stat().st_size for save in gamesweep.folder.glob(f"{run}.h5.progress/*.progress")]
                 for run in ("near", "far"))
    assert near == far

"""One job over many shards, in rounds."""
import signal
from pathlib import Path

import h5py
import pytest

import one_node_slurm
from sweeps import wait_for

slurm = one_node_slurm.slurm
HARD = "rows: 9, cols: 11"
ANSWER = ["outcome", "distance_a", "enters_b", "status"]


def write_config(gamesweep, keys, more=""):
    return gamesweep.write("job.yaml", f"sweeps:\n  - {{name: hard, game: zigzag, {keys}}}\n{more}")


def run_shard(gamesweep, shard, count):
    return gamesweep("run", "job.yaml", "--shard", f"{shard}/{count}", "--threads", 1)


def merge(gamesweep, count):
    files = [f"results/job.shard-{shard}-of-{count}.h5" for shard in range(count)]
    return gamesweep("merge", *files, "--config", "job.yaml", "--output", "results/job.h5", code=None)


def run_rounds(gamesweep, count, between=lambda: None):
    for rounds in range(1, 60):
        for shard in range(count):
            assert "warning" not in run_shard(gamesweep, shard, count).stderr
        between()
        merged = merge(gamesweep, count)
        assert merged.returncode in (0, 75), merged.stderr
        if merged.returncode == 0:
            return rounds
    raise AssertionError("the rounds do not end")


def answers(gamesweep, file):
    return [[row[column] for column in ANSWER] for row in gamesweep.rows("export", file, "--table", "hard")]


def plain_answers(gamesweep):
    gamesweep("run", "job.yaml", "--output", "plain/job.h5")
    return answers(gamesweep, "plain/job.h5")


def test_a_job_keeps_one_row_whose_nodes_are_the_sum(gamesweep):
    write_config(gamesweep, f"{HARD}, split: 3")
    assert run_rounds(gamesweep, 3) > 1
    row, = gamesweep.rows("export", "results/job.h5")
    assert answers(gamesweep, "results/job.h5") == plain_answers(gamesweep)
    with h5py.File(gamesweep.folder / "results/job.h5") as file:
        assert int(row["nodes"]) == file["_retained/table0/nodes"][()].sum() > 0
    after, = gamesweep.rows("solve", "zigzag", "rows=9", "cols=11", f"path=[[{row['best_move']}]]")
    assert (row["outcome"], after["outcome"]) == ("first", "second")
    assert not list(gamesweep.folder.glob("results/*.progress"))
    assert "0 to run" in run_shard(gamesweep, 0, 3).stderr


def test_several_jobs_beside_plain_ones_on_another_number_of_shards(gamesweep):
    write_config(gamesweep,
                 "rows: 8, cols: 8, start: [[3, 3], [4, 4], [0, 1]], stuck: [draw, loses], split: 3",
                 "  - {name: plain, game: zigzag, rows: 3..5, cols: 4, start: all}\n")
    run_rounds(gamesweep, 2)
    plain_answers(gamesweep)
    gamesweep("diff", "results/job.h5", "plain/job.h5")


def test_a_round_waits_for_a_missing_share_and_needs_no_side_file(gamesweep):
    write_config(gamesweep, f"{HARD}, split: 2")
    run_shard(gamesweep, 0, 2)
    merged = merge(gamesweep, 2)
    assert merged.returncode == 75 and "round 1 has 1 of its 2 shares" in merged.stderr
    assert "in round 1, of 2 shares" in gamesweep("status", "job.yaml").stdout
    refused = gamesweep("merge", "results/job.shard-0-of-2.h5", "--output", "x.h5", code=1)
    assert "give --config" in refused.stderr

    def lose_side_files():
        for file in gamesweep.folder.glob("results/*.progress/*"):
            file.unlink()

    run_rounds(gamesweep, 2, lose_side_files)
    assert answers(gamesweep, "results/job.h5") == plain_answers(gamesweep)


@pytest.mark.parametrize("keys", [HARD, "rows: 8, cols: 8, start: [3, 3]",
                                  "preset: rastros, rows: 6, cols: 6"])
def test_a_certificate_is_assembled_from_the_shares(gamesweep, keys):
    write_config(gamesweep, f"{keys}, split: 2, certificates: true")
    assert run_rounds(gamesweep, 2) > 2
    gamesweep("verify", "results/job.h5")
    row, = gamesweep.rows("export", "results/job.h5")
    assert " parts" in gamesweep("verify", "results/" + row["certificate"]).stdout
    assert not list(gamesweep.folder.glob("results/*.progress"))


def test_a_failed_share_fails_its_job_until_it_is_done(gamesweep):
    write_config(gamesweep, "rows: 7, cols: 7, split: 2, certificates: true")
    obstacle = gamesweep.write("results/certificates", "no folder")
    for _ in range(20):
        shards = [gamesweep("run", "job.yaml", "--shard", f"{shard}/2", code=None) for shard in range(2)]
        merged = merge(gamesweep, 2)
        if merged.returncode != 75:
            break
    assert 1 in [shard.returncode for shard in shards]
    assert merged.returncode == 1 and "1 failed" in merged.stderr and "a share of round" in merged.stderr
    assert gamesweep.rows("export", "results/job.h5")[0]["status"] == "failed"
    (gamesweep.folder / obstacle).unlink()
    run_rounds(gamesweep, 2)
    gamesweep("verify", "results/job.h5")


def test_a_stopped_share_goes_on_from_its_saved_progress(gamesweep):
    write_config(gamesweep, "rows: 21, cols: 21, split: 2")
    words = ["run", "job.yaml", "--shard", "0/2", "--threads", 1, "--memory", "256M", "--save-every", "50ms"]
    run = gamesweep.start(*words)
    try:
        wait_for(lambda: list(gamesweep.folder.glob("results/*.progress/*.progress")), "saved progress")
    finally:
        run.send_signal(signal.SIGKILL)
        run.communicate()
    run = gamesweep.start(*words)
    try:
        assert any("resuming from saved progress" in line for line in run.stderr)
    finally:
        run.terminate()
        run.communicate()
    assert run.returncode == 75


@pytest.mark.parametrize("keys", ["split=0", "split=2 analysis=moves", "split=2 strategy=conjecture-1"])
def test_what_cannot_be_split_is_refused(gamesweep, keys):
    assert "split" in gamesweep("solve", "zigzag", "rows=5", "cols=5", *keys.split(), code=2).stderr


def test_slurm_runs_the_rounds_unattended(gamesweep, slurm):
    write_config(gamesweep, "rows: 9, cols: 9, split: 2, certificates: true")
    printed = slurm(gamesweep.path, "submit", "job.yaml", "--shards", 2, "--memory", "512M", "--", "--hold",
                    cwd=gamesweep.folder)
    array, first_merge = one_node_slurm.job_numbers(printed)
    log = Path(gamesweep.folder / "results/job.h5.logs/merge.log")
    slurm("scancel", f"{array}_1")
    slurm("scontrol", "release", f"{array}_0,{first_merge}")
    slurm.drain()
    assert "no new round has been opened" in log.read_text()

    assert "shards 1 of 2" in slurm(gamesweep.path, "submit", "job.yaml", "--shards", 2, cwd=gamesweep.folder)
    slurm.drain()
    assert log.read_text().count("is done") >= 3 and "the job is solved" in log.read_text()
    gamesweep("verify", "results/job.h5")

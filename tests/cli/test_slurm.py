"""`submit`, on a real one-node Slurm."""
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import one_node_slurm
import ranks
from one_node_slurm import job_fields, job_numbers
from sweeps import ENDLESS, SMALL, answers, wait_for

AWKWARD = "it's a \"$HOME\" `touch pwned` 100%a"

slurm = one_node_slurm.slurm


def test_array_merge_cancelled_task_and_resubmission(gamesweep, undisturbed, slurm):
    config = gamesweep.write(f"{AWKWARD}/{AWKWARD}.yaml", SMALL)
    output = config.parent / f"results/{AWKWARD}.h5"

    def submit(*options, code=0):
        return slurm(gamesweep.path, "submit", config, "--shards", 3, *options, cwd=config.parent, code=code)

    array, merge = job_numbers(submit("--", "--hold", "--comment", AWKWARD))
    assert AWKWARD in slurm("scontrol", "show", "job", merge)
    assert "still has tasks" in submit(code=1)
    slurm("scancel", f"{array}_1")
    slurm("scontrol", "release", f"{array}_0,{array}_2,{merge}")
    slurm.drain()
    assert "missing shards: 1 of 3" in Path(f"{output}.logs/merge.log").read_text()
    assert set(answers(output)["status"]) == {0, 1}

    assert "shards 1 of 3" in submit()
    slurm.drain()
    assert answers(output) == undisturbed
    assert "nothing to submit" in submit()
    assert not list(gamesweep.folder.rglob("pwned"))


def test_a_warned_task_saves_and_requeues_and_a_cancelled_one_does_not(gamesweep, undisturbed, slurm):
    gamesweep.write("endless.yaml", ENDLESS)
    log = gamesweep.folder / "results/endless.h5.logs/shard-0.log"

    def starts():
        return log.read_text().count(" to run on ") if log.exists() else 0

    def start_endless_task():
        before = starts()
        printed = slurm(gamesweep.path, "submit", "endless.yaml", "--shards", 2, "--memory", "256M",
                        cwd=gamesweep.folder)
        wait_for(lambda: starts() > before, "the task to start")
        return f"{job_numbers(printed)[0]}_0"

    task = start_endless_task()
    slurm("scancel", "--batch", "--signal=USR1", task)
    wait_for(lambda: "Restarts=1" in slurm("scontrol", "show", "job", task), "the requeue")
    slurm("scancel", task)
    slurm.drain()
    assert "stopped by SIGUSR1" in log.read_text()
    assert answers(gamesweep.folder / "results/endless.h5") == undisturbed

    slurm("scancel", start_endless_task())
    slurm.drain()
    assert "stopped by SIGTERM" in log.read_text()


def test_one_job_over_mpi_requeues_when_warned_and_ends_with_the_table(gamesweep, undisturbed, slurm):
    ranks.require_module(gamesweep.path)
    output = gamesweep.folder / f"{AWKWARD}.h5"
    log = Path(f"{output}.logs/run.log")

    def submit(config, *options, code=0):
        return slurm(gamesweep.path, "submit", config, "--nodes", 1, "--output", output, "--", "--ntasks=2",
                     "--mem=600M", *options, cwd=gamesweep.folder, code=code, **ranks.VARIABLES)

    (job,) = job_numbers(submit("endless.yaml"))
    wait_for(lambda: log.exists() and "2 ranks work on" in log.read_text(), "the search")
    assert "on 2 ranks, each with 1 thread within 255 MiB" in log.read_text()
    assert "still has tasks" in submit("endless.yaml", code=1)
    slurm("scancel", "--batch", "--signal=USR1", job)
    wait_for(lambda: job_fields(slurm, job)["Restarts"] == "1", "the requeue")
    slurm("scancel", job)
    slurm.drain()
    assert "stopped by SIGUSR1" in log.read_text() and list(Path(f"{output}.progress").glob("*.progress"))

    (job,) = job_numbers(submit("endless.yaml", "--mem=0"))
    wait_for(lambda: "2 ranks work on" in log.read_text().partition("within 870 MiB")[2], "the whole node")
    slurm("scancel", job)
    slurm.drain()
    assert "stopped by SIGTERM with 1 job left" in log.read_text()

    gamesweep.write("wider.yaml", SMALL + "  - {name: more, game: zigzag, rows: 6, cols: 6, start: all}\n")
    (job,) = job_numbers(submit("wider.yaml"))
    slurm.drain()
    assert job_fields(slurm, job)["ExitCode"] == "0:0" and answers(output) == undisturbed
    assert "nothing to submit" in submit("wider.yaml")


@pytest.mark.parametrize("words", [[], ["--nodes", 2, "--shards", 2], ["--nodes", 2, "--max-running", 1],
                                   ["--nodes", 2, "--", "-N3"]])
def test_a_submission_is_of_shards_or_of_nodes(gamesweep, words):
    done = gamesweep("submit", gamesweep.write("small.yaml", SMALL), "--dry-run", *words, code=2)
    assert "--nodes" in done.stderr


@pytest.fixture
def submit(gamesweep, slurm):
    """Submits small.yaml. Whatever is left in the queue is cancelled afterwards."""
    gamesweep.write("small.yaml", SMALL)

    def send(*options, shards=2, within=(), **rest):
        return slurm(*within, gamesweep.path, "submit", "small.yaml", "--shards", shards, *options,
                     cwd=gamesweep.folder, **rest)

    yield send
    slurm("scancel", "--me")
    slurm.drain()


@pytest.mark.parametrize("options, within, expected", [
    (["-c", 2, "--mem-per-cpu=400"], ["salloc", "-c", 1, "--mem=300M"], "2 threads within 680 MiB"),
    (["--mem=0"], [], "1 thread within 1.7 GiB")])
def test_a_task_uses_what_its_own_job_was_given(gamesweep, slurm, submit, options, within, expected):
    submit("--", *options, shards=1, within=within)
    slurm.drain()
    if len(os.sched_getaffinity(0)) == 1:
        expected = expected.replace("2 threads", "1 thread")
    assert expected in (gamesweep.folder / "results/small.h5.logs/shard-0.log").read_text()
    assert "164 solved" in (gamesweep.folder / "results/small.h5.logs/merge.log").read_text()


@pytest.mark.parametrize("options, variables", [
    (["--hold", "-J", "mine"], {}), (["-HJa b"], {}), (["--hold", "--job=x"], {"SBATCH_JOB_NAME": "y"}),
    (["--hold"], {"SQUEUE_PARTITION": "other", "SQUEUE_STATES": "RUNNING"})])
def test_a_second_submission_is_refused(submit, options, variables):
    submit("--", *options, **variables)
    assert "still has tasks" in submit("--", *options, code=1, **variables)
    assert "still has tasks" in submit(code=1, **variables)
    assert "array job" in submit("--output", "other.h5", "--", *options, **variables)


@pytest.mark.parametrize("options, variables", [
    (["-c", 4, "--mem=1900M", "--exclusive"], {}), (["--cpus-per-t", 4, "--mem", "1900M", "-Q"], {}),
    (["-Qc4", "--quiet"], {"SBATCH_MEM_PER_NODE": "1900M", "SBATCH_ARRAY_INX": "0-9"})])
def test_the_merge_is_one_small_job(slurm, submit, options, variables):
    array, merge = job_numbers(submit("--", "--hold", "--time=7", *options, **variables))
    task, merge = job_fields(slurm, array), job_fields(slurm, merge)
    assert (task["CPUs/Task"], task["MinMemoryNode"], task["ArrayTaskId"]) == ("4", "1900M", "0-1")
    assert (merge["CPUs/Task"], merge["OverSubscribe"], merge["TimeLimit"]) == ("1", "OK", "00:07:00")
    assert 96 < int(merge["MinMemoryNode"].removesuffix("M")) < 400 and "ArrayTaskId" not in merge


@pytest.mark.parametrize("options", [["--arr=0-9"], ["--array", "0-9"], ["-Ha0-9"], ["--wr=ls"], ["--test"],
                                     ["--hold", "script.sh"], ["other.yaml"]])
def test_options_that_would_spoil_the_jobs_are_refused(slurm, submit, options):
    assert "gamesweep: " in submit("--", *options, code=2)
    assert not slurm("squeue", "--noheader")


def test_more_shards_than_an_array_holds(gamesweep, undisturbed, slurm, submit):
    printed = submit("--max-running", 4, shards=10)
    assert "shards 0-7 of 10" in printed and "shards 8-9 of 10" in printed
    slurm.drain()
    assert answers(gamesweep.folder / "results/small.h5") == undisturbed
    assert "in shard 9/10" in (gamesweep.folder / "results/small.h5.logs/shard-8+1.log").read_text()


def test_dry_run_prints_scripts_in_which_paths_stay_text(gamesweep, undisturbed):
    config = gamesweep.write(f"{AWKWARD}.yaml", SMALL)
    printed = gamesweep("submit", config, "--shards", 2, "--dry-run", "--", "--time=5", "-c", "2").stdout
    assert not (gamesweep.folder / "results").exists()
    (array, array_script), (merge, merge_script) = re.findall(
        r"^(sbatch .*?) <<'END_OF_SCRIPT'\n(.*?)^END_OF_SCRIPT$", printed, re.DOTALL | re.MULTILINE)
    assert {"--array=0-1", "--time=5", "--signal=B:USR1@60"} <= set(shlex.split(array))
    assert "--dependency=afterany:ARRAY_JOB" in shlex.split(merge)
    for script, task in [(array_script, "0"), (array_script, "1"), (merge_script, "")]:
        subprocess.run(["bash"], input=script, text=True, check=True, cwd=gamesweep.folder,
                       env=os.environ | {"SLURM_ARRAY_TASK_ID": task})
    assert answers(gamesweep.folder / f"results/{AWKWARD}.h5") == undisturbed
    assert not list(gamesweep.folder.rglob("pwned"))


def test_submit_without_slurm_says_so(gamesweep):
    config = gamesweep.write("small.yaml", SMALL)
    done = gamesweep("submit", config, "--shards", 2, code=1, env=os.environ | {"PATH": "/nowhere"})
    assert "cannot run sbatch" in done.stderr

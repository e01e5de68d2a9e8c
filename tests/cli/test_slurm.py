"""`submit`, on a real one-node Slurm."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from sweeps import ENDLESS, SMALL, answers, wait_for

AWKWARD = "it's a \"$HOME\" `touch pwned` 100%a"


class Cluster:
    def __init__(self, holder, folder):
        self.enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        outside = {name: os.environ[name] for name in os.environ if not name.startswith(("SLURM", "SBATCH"))}
        self.environment = outside | {"SLURM_CONF": f"{folder}/slurm.conf"}

    def __call__(self, *words, cwd=None, code=0):
        done = subprocess.run([*self.enter, *map(str, words)], env=self.environment, cwd=cwd, text=True,
                              capture_output=True, timeout=120)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout if code == 0 else done.stderr

    def drain(self):
        wait_for(lambda: not self("squeue", "--noheader"), "the queue to empty")


@pytest.fixture(scope="module")
def slurm():
    if os.geteuid() != 0 or not all(map(shutil.which, ["slurmctld", "slurmd", "sbatch", "munged", "ip"])):
        pytest.skip("the Slurm test needs root, and the packages slurmctld, slurmd, slurm-client and munge")
    isolate = ["unshare", "--net", "--pid", "--kill-child", "--mount-proc"]
    if subprocess.run([*isolate, "true"]).returncode != 0:
        pytest.skip("the Slurm test needs namespaces of its own")
    # Not pytest's folder, whose name is too long for a socket.
    with (tempfile.TemporaryDirectory() as folder,
          subprocess.Popen([*isolate, Path(__file__).with_name("start-slurm")], cwd=folder, text=True,
                           stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder):
        assert holder.stdout.readline() == "ready\n"
        cluster = Cluster(holder, folder)
        wait_for(lambda: "idle" in cluster("sinfo", "--noheader"), "the node")
        yield cluster


def job_numbers(printed):
    return re.findall(r"job (\d+)", printed)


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

    def start_endless_task(starts):
        printed = slurm(gamesweep.path, "submit", "endless.yaml", "--shards", 2, "--memory", "256M",
                        cwd=gamesweep.folder)
        wait_for(lambda: log.exists() and log.read_text().count(" to run on ") == starts, "the task to start")
        return f"{job_numbers(printed)[0]}_0"

    task = start_endless_task(1)
    slurm("scancel", "--batch", "--signal=USR1", task)
    wait_for(lambda: "Restarts=1" in slurm("scontrol", "show", "job", task), "the requeue")
    slurm("scancel", task)
    slurm.drain()
    assert "stopped by SIGUSR1" in log.read_text()
    assert answers(gamesweep.folder / "results/endless.h5") == undisturbed

    slurm("scancel", start_endless_task(2))
    slurm.drain()
    assert "stopped by SIGTERM" in log.read_text()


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

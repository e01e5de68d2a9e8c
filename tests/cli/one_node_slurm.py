"""A real one-node Slurm, in network and process namespaces of its own."""
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from sweeps import wait_for


class Cluster:
    def __init__(self, holder, folder):
        self.enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        outside = {name: os.environ[name] for name in os.environ if not name.startswith(("SLURM", "SBATCH"))}
        self.environment = outside | {"SLURM_CONF": f"{folder}/slurm.conf"}

    def __call__(self, *words, cwd=None, code=0, **variables):
        done = subprocess.run([*self.enter, *map(str, words)], env=self.environment | variables, cwd=cwd,
                              text=True, capture_output=True, timeout=120)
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


def job_fields(slurm, job):
    """What `scontrol show job` says, by name."""
    return dict(re.findall(r"([\w/]+)=(\S*)", slurm("scontrol", "show", "job", job)))

"""Tasks that meet a real time limit. Slurm's shortest is a minute, which this file spends asleep."""
import re
import signal
from os import kill
from pathlib import Path

import pytest

import one_node_slurm
from one_node_slurm import job_fields, job_numbers
from sweeps import wait_for

slurm = one_node_slurm.slurm


def process_on(name):
    """The number, outside Slurm's namespace, of the one process that was given this --output."""
    def has_output(process):
        try:
            return f"--output\0{name}\0" in (process / "cmdline").read_text(errors="replace")
        except OSError:
            return False

    (process,) = filter(has_output, Path("/proc").glob("[0-9]*"))
    return int(process.name)


def is_pending(process, number):
    (mask,) = re.findall(r"ShdPnd:\s*(\w+)", Path(f"/proc/{process}/status").read_text())
    return int(mask, 16) >> (number - 1) & 1


@pytest.mark.large
def test_a_warned_task_requeues_and_an_unwarned_one_saves(gamesweep, slurm):
    folder = gamesweep.folder.resolve()
    gamesweep.write("hard.yaml", "sweeps: [{game: zigzag, rows: 21, cols: 21}]")

    def log_of(name, part="shard-0"):
        log = folder / f"{name}.h5.logs/{part}.log"
        return log.read_text() if log.exists() else ""

    def start_and_pause(name, *options):
        """A paused search costs no processor time while Slurm's clock runs."""
        printed = slurm(gamesweep.path, "submit", "hard.yaml", "--shards", 1, "--memory", "128M", "--output",
                        f"{name}.h5", "--", "--time=1", *options, cwd=folder)
        wait_for(lambda: " steps on " in log_of(name), "the search")
        process = process_on(folder / f"{name}.shard-0-of-1.h5")
        kill(process, signal.SIGSTOP)
        return f"{job_numbers(printed)[0]}_0", process

    # At 0 seconds, the first task gets no warning. At the limit Slurm sends CONT, and then TERM.
    start_and_pause("unwarned", "--signal=USR1@0")
    task, process = start_and_pause("warned", "--signal=USR1@10")
    wait_for(lambda: is_pending(process, signal.SIGUSR1), "Slurm's warning")
    kill(process, signal.SIGCONT)
    wait_for(lambda: job_fields(slurm, task)["Restarts"] == "1", "the requeue")
    assert "stopped by SIGUSR1" in log_of("warned")
    wait_for(lambda: "resuming from saved progress" in log_of("warned"), "the second start")
    slurm("scancel", task)
    slurm.drain()

    assert "DUE TO TIME LIMIT" in log_of("unwarned") and "stopped by SIGTERM" in log_of("unwarned")
    assert list(folder.glob("unwarned.shard-0-of-1.h5.progress/*.progress"))
    assert "1 job not solved" in log_of("unwarned", "merge")

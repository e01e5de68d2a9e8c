"""`submit`, with stand-ins for Slurm's commands that note their calls and give set replies."""
import os
import re
import shlex
import subprocess

import pytest

from sweeps import BRIEFLY, SMALL, answers

STAND_IN = """\
    #!/bin/bash
    name=${0##*/}
    printf '%q ' "$name" "$@" >>calls
    echo >>calls
    case $name in
      sbatch) cat >"script-$(grep -c ^sbatch calls)"; printf "$REPLY_FORMAT" "10$(grep -c ^sbatch calls)" ;;
      squeue) [[ $* == *--name=gamesweep-small-* && ! $SILENT_QUEUE ]] && echo "10$(grep -c ^sbatch calls)"
              [[ $* == *--clusters=*beta* && -e queue ]] && cat queue ;;
      scontrol) [[ $* == *--clusters=beta* ]] && echo 'MaxArraySize = 2' ;;
    esac
    exit 0
"""


@pytest.fixture
def submit(gamesweep):
    """Gives the log, and the words of each call of sbatch so far."""
    for name in ("sbatch", "squeue", "scontrol"):
        gamesweep.write(f"bin/{name}", STAND_IN).chmod(0o755)
    calls = gamesweep.write("calls", "")
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("SLURM", "SBATCH"))}

    def send(*options, reply="%s\n", config=SMALL, code=0, shards=3, **variables):
        variables |= {"PATH": f"{gamesweep.folder}/bin:{os.environ['PATH']}", "REPLY_FORMAT": reply}
        done = gamesweep("submit", gamesweep.write("small.yaml", config), "--shards", shards, *options,
                         code=code, env=outside | variables)
        return done.stderr, [shlex.split(line) for line in re.findall("(?m)^sbatch.*", calls.read_text())]

    return send


def values(call, option):
    return [word.split("=", 1)[1] for word in call if word.startswith(f"{option}=")]


@pytest.mark.parametrize("options, variables", [(["--", "--clusters=alpha,beta"], {}),
                                                (["--", "-M", "alpha,beta"], {}),
                                                ([], {"SBATCH_CLUSTERS": "alpha,beta"})])
def test_all_follows_the_cluster_that_took_the_first_array(gamesweep, submit, options, variables):
    _, (first, second, merge) = submit(*options, reply="%s;beta\n", **variables)
    assert values(first, "--array") == ["0-1"]
    assert values(second, "--clusters") == values(merge, "--clusters") == ["beta"] and "-M" not in merge
    assert values(merge, "--dependency") == ["afterany:101:102"]
    gamesweep.write("queue", f"CLUSTER: beta\n101_1 101 {values(first, '--job-name')[0]}\n")
    for again in ([], ["--", "--clusters=alpha"]):
        assert "still has tasks" in submit(*again, code=1)[0]
    (gamesweep.folder / "results/small.h5.logs/arrays").unlink()
    assert "still has tasks" in submit(*options, code=1, **variables)[0]


@pytest.mark.parametrize("reply, cluster", [
    ("%s\nNotice: your allocation ends soon\n", []), ("30 days left\n%s;beta\nHours left: 500\n", ["beta"]),
    ("Submitted batch job %s on cluster beta\n", ["beta"]), ("Submitted batch job %s\nThanks", []),
    ("Hours left:\n5000\n%s\n", []), ("%s\n5000\n", []), ("%s Notice: hello\n", []),
    ("30 days left\n%s Notice: hello\n", [])])
def test_the_number_is_found_among_a_sites_notices(submit, reply, cluster):
    _, (_, merge) = submit(reply=reply)
    assert (values(merge, "--dependency"), values(merge, "--clusters")) == (["afterany:101"], cluster)


@pytest.mark.parametrize("reply", ["Hours left: %s\n", "Hours left:\n5000\n%s\n",
                                   "30 days left\nJob %s queued\n"])
def test_a_number_that_nothing_settles_is_not_guessed(submit, reply):
    log, calls = submit(reply=reply, code=1, SILENT_QUEUE="1")
    assert "seems to be queued" in log and len(calls) == 1


@pytest.mark.parametrize("options, variables, sent", [
    ([], {}, "B:USR1@60"), (["--signal=USR1@300"], {}, "B:USR1@300"), (["--sig", "B:USR2@9"], {}, "B:USR1@9"),
    (["--signal=R:TERM"], {}, "RB:USR1@60"), ([], {"SBATCH_SIGNAL": "10@200"}, "B:USR1@200")])
def test_the_warning_is_the_one_that_makes_a_task_requeue(submit, options, variables, sent):
    _, (array, merge) = submit("--", *options, **variables)
    assert [word for word in array + merge if word.startswith("--sig")] == [f"--signal={sent}"]
    assert f"--signal={sent}" in array


def test_submit_says_which_limit_counts(submit):
    config = "limits: {memory: 1GiB, threads: 2}\n" + SMALL
    log, _ = submit("--", "--mem=100G", "-c", 8, config=config)
    assert "1.0 GiB of memory: the config's `limits.memory` counts" in log
    assert "`limits.threads` counts" in log
    assert "2.0 GiB of memory: --memory counts" in submit("--memory", "2G", "--", "--mem=0", config=config)[0]
    assert "counts" not in submit("--", "--mem=100G")[0]


@pytest.mark.parametrize("options, variables", [
    (["--mem=900"], {}), ([], {"SBATCH_MEM_PER_NODE": "900M"}), (["--mem-per-cpu=900"], {}),
    (["--mem-per-cpu=450M", "-c", 2], {"SBATCH_MEM_PER_NODE": "9G"}),
    (["-c3"], {"SBATCH_MEM_PER_CPU": "300"})])
def test_a_limit_above_the_allocation_is_refused(submit, options, variables):
    log, calls = submit("--", *options, config="limits: {memory: 1GiB}\n" + SMALL, code=2, **variables)
    assert "`limits.memory`" in log and "900 MiB that it allocates" in log and not calls


@pytest.mark.parametrize("options", [["--mem-per-cpu=600M", "-c", 2], ["--mem-per-cpu=100M", "--exclusive"],
                                     ["--mem-per-cpu=600M", "-n", 2]])
def test_a_limit_that_the_cpus_may_bring_is_accepted(submit, options):
    assert len(submit("--", *options, config="limits: {memory: 1GiB}\n" + SMALL)[1]) == 2


def test_answers_from_another_number_of_shards_are_kept(gamesweep, undisturbed, submit):
    def run_script(number, task=""):
        return subprocess.run(["bash", f"script-{number}"], cwd=gamesweep.folder, check=True, text=True,
                              capture_output=True, env=os.environ | {"SLURM_ARRAY_TASK_ID": task}).stderr

    gamesweep("run", "small.yaml", "--shard", "0/2")
    solved = sum(answers(gamesweep.folder / "results/small.shard-0-of-2.h5")["status"])
    submit(shards=1)
    assert f" {solved} done before" in run_script(1, "0")
    gamesweep("run", "small.yaml", "--shard", "1/2")
    assert len(submit(shards=4)[1]) == 3
    run_script(3)
    assert answers(gamesweep.folder / "results/small.h5") == undisturbed


def test_a_search_goes_on_under_another_number_of_shards(gamesweep, submit):
    config = BRIEFLY + "sweeps: [{game: zigzag, rows: 21, cols: 21}]"
    gamesweep.write("small.yaml", config)
    gamesweep("run", "small.yaml", "--shard", "0/2", code=75)
    (saved,) = gamesweep.folder.glob("results/small.shard-0-of-2.h5.progress/*.progress")
    before = saved.read_bytes()
    submit(config=config)
    task = subprocess.run(["bash", "script-1"], cwd=gamesweep.folder, text=True, capture_output=True,
                          env=os.environ | {"SLURM_ARRAY_TASK_ID": "0"})
    assert task.returncode == 75 and "resuming from saved progress" in task.stderr
    assert saved.read_bytes() == before

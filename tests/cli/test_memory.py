"""The memory budget and the other limits hold from the first line of a config to the written file."""
import os
import re
import resource
import subprocess
import sys

import pytest

from sweeps import SMALL, answers, wait_for

# A sanitizer has an allocator of its own, under which nothing is measured.
pytestmark = pytest.mark.large

BOARDS = "game: zigzag, rows: 3..1024, cols: 3..1024, stuck: loses, start: [0, 1]"
# A child's peak starts from the size of its parent, so a small process stands between.
MEASURE = """import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss)"""


def run_within(gamesweep, sweep, budget):
    """Checks the peak against a budget in MiB, and gives the exit code and the log."""
    config = gamesweep.write("a.yaml", f"sweeps: [{{name: a, {sweep}}}]")
    command = [gamesweep.path, "run", config, "--threads", "2", "--memory", f"{budget}M"]
    done = subprocess.run([sys.executable, "-S", "-c", MEASURE, *command], cwd=gamesweep.folder,
                          capture_output=True, text=True)
    code, peak = map(int, done.stdout.split())
    assert peak <= 1.1 * 1024 * budget, done.stderr
    return code, done.stderr


@pytest.mark.parametrize("sweep, code", [
    ("game: pruning, garden: {file: deep.txt}", 1),
    ("game: piece, piece: king, rows: 4000, cols: 4000", 1),
    ("game: octal, code: 0.77, heap: 1..40000", 1),
    ("game: one-way, graph: chain.txt, start: v0", 2),
    ("game: subtraction, moves: [1, 3, 4], heap: 1..600000", 2)])
def test_a_refusal_names_a_budget_that_serves(gamesweep, sweep, code):
    gamesweep.write("deep.txt", "(" * 10**6 + ")" * 10**6)
    if "chain" in sweep:
        gamesweep.write("chain.txt", "".join(f"v{vertex} v{vertex + 1}\n" for vertex in range(600_000)))
    ended, log = run_within(gamesweep, sweep, 40)
    assert ended == code and "raise --memory" in log
    (needed,) = re.findall(r"needs about (\d+) MiB", log)
    assert run_within(gamesweep, sweep, int(needed))[0] == 0


def test_a_plan_beyond_the_budget_is_refused(gamesweep):
    code, log = run_within(gamesweep, BOARDS, 200)
    assert code == 2 and re.search(r"planning needs about 1\.\d GiB, and the memory budget is 200 MiB", log)
    assert not (gamesweep.folder / "results").exists()


def test_the_budget_of_a_config_holds_for_its_own_planning(gamesweep):
    config = gamesweep.write("a.yaml", f"sweeps: [{{{BOARDS}, where: rows > 3}}]\nlimits: {{memory: 30M}}")
    assert "the memory budget is 30 MiB" in gamesweep("run", config, code=2).stderr


def test_a_large_array_is_journalled_written_and_resumed_without_copies(gamesweep):
    for _ in range(2):
        assert run_within(gamesweep, "game: piece, piece: king, rows: 4000, cols: 4000", 100)[0] == 0


def test_a_long_key_is_written_and_resumed_within_any_budget(gamesweep):
    gamesweep.write("deep.txt", "()" * 4 * 10**6)
    codes = [run_within(gamesweep, "game: pruning, garden: {file: deep.txt}", budget)[0]
             for budget in (48, 56, 64, 72, 64, 56)]
    assert set(codes) == {1, 2}


@pytest.mark.parametrize("command", ["play", "explain"])
def test_one_position_keeps_to_the_budget_too(gamesweep, command):
    gamesweep.write("deep.txt", "()" * 10**6)
    done = gamesweep(command, "pruning", "garden={file: deep.txt}", "--memory", "40M", input="quit\n", code=1)
    assert "raise --memory" in done.stderr


def test_planning_obeys_the_time_limit(gamesweep):
    config = gamesweep.write("a.yaml", f"limits: {{time_limit: 1ms}}\nsweeps: [{{{BOARDS}}}]")
    words = ["zigzag", "rows=3..1024", "cols=3..1024", "stuck=loses", "start=0,1"]
    for command in (["run", config], ["solve", *words, "--time-limit", "1ms"]):
        assert "stopped by the time limit before the first job" in gamesweep(*command, code=75).stderr
    assert not (gamesweep.folder / "results").exists()


def test_planning_obeys_a_signal(gamesweep):
    os.mkfifo(gamesweep.folder / "a.yaml")
    with gamesweep.start("run", "a.yaml") as process:
        # The pipe opens when the program has begun to plan, and holds it there until the signal is sent.
        with open(gamesweep.folder / "a.yaml", "w") as config:
            process.terminate()
            config.write(f"sweeps: [{{{BOARDS}}}]")
        assert "stopped by SIGTERM before the first job" in process.communicate(timeout=120)[1]
    assert process.returncode == 75


def test_threads_beyond_the_address_space_become_fewer(gamesweep, undisturbed):
    limit = 3_000_000 * 1024
    done = gamesweep("run", gamesweep.write("small.yaml", SMALL), "--threads", 256,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
    assert re.search(r"using \d+ threads, not 256", done.stderr)
    assert answers(gamesweep.folder / "results/small.h5") == undisturbed


def test_a_run_with_less_memory_keeps_the_larger_saved_progress(gamesweep):
    config = gamesweep.write("hard.yaml", "sweeps: [{game: zigzag, rows: 21, cols: 21}]")
    command = ["run", config, "--output", "out.h5"]

    def saves():
        return {path.name: path.read_bytes() for path in gamesweep.folder.glob("out.h5.progress/*.progress")}

    with gamesweep.start(*command, "--memory", "200M", "--save-every", "0.2s") as run:
        # The later runs save up to 4 MiB, and keep only a save that is a third larger than theirs.
        wait_for(lambda: any(len(save) > 6 << 20 for save in saves().values()), "a large save")
        run.terminate()
    (large,) = saves().values()
    for _ in range(2):
        with gamesweep.start(*command, "--memory", "32M", "--threads", 16) as run:
            assert any("resuming from saved progress" in line for line in run.stderr)
            run.terminate()
            run.communicate()
        assert large in saves().values() and min(map(len, saves().values())) < len(large)

"""Warnings go to standard error, and refusals too. Neither reaches standard output."""
import re
import shutil

import pytest


@pytest.mark.parametrize("command", ["run", "status", "submit", "solve", "play", "explain"])
def test_every_command_refuses_a_doubtful_value(gamesweep, command):
    gamesweep.write("a.yaml", "sweeps: [{game: subtraction, moves: [1, 3], heap: '500,500'}]")
    words = {"run": ["a.yaml"], "status": ["a.yaml"], "submit": ["a.yaml", "--shards", 2, "--dry-run"]}
    done = gamesweep(command, *words.get(command, ["subtraction", "moves=[1,3]", "heap=500,500"]), code=2)
    assert "`500500`" in done.stderr and done.stdout == ""


def test_unfinished_results_are_told_of_on_standard_error(gamesweep, undisturbed):
    gamesweep("run", "small.yaml", "--shard", "0/2")
    shutil.copy(gamesweep.folder / "results/small.shard-0-of-2.h5", gamesweep.folder / "part.h5")
    for words in (["show", "part.h5"], ["merge", "part.h5", "--output", "merged.h5"]):
        done = gamesweep(*words, code=None)
        warnings = re.findall(r"warning: (.*)", done.stderr)
        assert warnings and not any(warning in done.stdout for warning in warnings)

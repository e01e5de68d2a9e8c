"""Warnings go to standard error, and refusals too. Neither reaches standard output."""
import re

import pytest


@pytest.mark.parametrize("command", ["run", "status", "submit", "solve", "play", "explain"])
def test_every_command_refuses_a_doubtful_value(gamesweep, command):
    gamesweep.write("a.yaml", "sweeps: [{game: subtraction, moves: [1, 3], heap: '500,500'}]")
    words = {"run": ["a.yaml"], "status": ["a.yaml"], "submit": ["a.yaml", "--shards", 2, "--dry-run"]}
    done = gamesweep(command, *words.get(command, ["subtraction", "moves=[1,3]", "heap=500,500"]), code=2)
    assert "`500500`" in done.stderr and done.stdout == ""


# For each command, words that earn a warning. `torn.h5` has a damaged journal, and `part.h5` pending jobs.
WARNED = {
    "run": ["a.yaml", "--dry-run", "--output", "torn.h5"], "status": ["a.yaml", "--output", "torn.h5"],
    "submit": ["a.yaml", "--shards", 2, "--dry-run", "--output", "torn.h5"], "show": ["part.h5"],
    "merge": ["part.h5", "--output", "merged.h5"], "check": ["torn.h5", "--claim", "heap < 99"],
    "export": ["part.h5", "--table", "heaps", "--format", "bfile", "--columns", "heap,grundy"],
    "report": ["torn.h5", "--figures", "figures"],
    "solve": ["zigzag", "rows=21", "cols=21", "--time-limit", "50ms"],
    "explain": ["zigzag", "rows=21", "cols=21", "--time-limit", "50ms"],
}
NEVER_WARNED = {"diff", "verify", "play", "games", "completion", "man-page"}


def test_warnings_stay_off_the_standard_output_of_every_command(gamesweep, root):
    listed = re.findall(r"^  ([a-z][\w-]*)  ", gamesweep("--help").stdout, re.MULTILINE)
    assert "run" in listed and set(listed) <= {*WARNED, *NEVER_WARNED}
    heaps = "{name: heaps, game: subtraction, moves: [1, 3], heap: 0..%d}"
    hot = [f"{{{left}|0}}" for left in range(1, 26)]
    gamesweep.write("a.yaml", f"sweeps: [{heaps % 9}, {{game: value, value: {hot}}}]")
    gamesweep("run", "a.yaml", "--output", "torn.h5")
    gamesweep("run", gamesweep.write("few.yaml", f"sweeps: [{heaps % 4}]"), "--output", "few.h5")
    gamesweep("merge", "few.h5", "--config", "a.yaml", "--output", "part.h5", code=75)
    journal = (root / "tests/data/formats/journal-v1.bin").read_bytes()
    (gamesweep.folder / "torn.h5.journal").write_bytes(b"damage" + journal)
    for command, words in WARNED.items():
        done = gamesweep(command, *words, code=None)
        warnings = re.findall(r"warning: (.*)", done.stderr)
        assert warnings and not any(text in done.stdout for text in ["warning:", *warnings]), command

"""Every command's warnings go to standard error, and leave its standard output as it is."""
import re
import shutil

import h5py

QUIET_KEYS = ["subtraction", "moves=[1,3]", "heap=500"]
DOUBTFUL_KEYS = ["subtraction", "moves=[1,3]", "heap=500,500"]  # Perhaps a thousands separator.

# Each is run on plain input, and on input that means the same but earns a warning.
COMMANDS = {
    "run": ["a.yaml", "--dry-run", "--output", "a.h5"], "status": ["a.yaml", "--output", "a.h5"],
    "submit": ["a.yaml", "--shards", 2, "--dry-run", "--output", "a.h5"],
    "merge": ["a.h5", "--output", "merged.h5"], "diff": ["a.h5", "a.h5"], "show": ["a.h5"], "check": ["a.h5"],
    "export": ["a.h5", "--format", "json"], "report": ["a.h5"],
    "solve": ["KEYS", "--format", "json", "--columns", "heap,grundy"], "play": ["KEYS"],
    "explain": ["KEYS", "--format", "json"], "verify": ["a.h5"],
}
WITHOUT_INPUT = {"games", "completion", "man-page"}


def test_the_list_has_every_command(gamesweep):
    listed = re.findall(r"^  ([a-z][\w-]*)  ", gamesweep("--help").stdout, re.MULTILINE)
    assert "run" in listed and set(listed) <= {*COMMANDS, *WITHOUT_INPUT}


def test_warnings_change_no_standard_output(gamesweep):
    gamesweep.write("a.yaml", """
        sweeps: [{game: zigzag, rows: 3, cols: 3, certificates: true, claims: [{name: a, then: rows < 9}]}]
        """)
    gamesweep("run", "a.yaml", "--output", "a.h5")

    def run_all(keys):
        return {command: gamesweep(command, *(keys + words[1:] if "KEYS" in words else words), input="quit\n")
                for command, words in COMMANDS.items()}

    plain = run_all(QUIET_KEYS)
    with h5py.File(gamesweep.folder / "a.h5", "r+") as file:
        file.attrs["content_checksum"] = 0
    for command, done in run_all(DOUBTFUL_KEYS).items():
        assert "warning" in done.stderr and "warning" not in plain[command].stderr, command
        assert done.stdout == plain[command].stdout, command


def test_unfinished_results_are_told_of_on_standard_error(gamesweep, undisturbed):
    gamesweep("run", "small.yaml", "--shard", "0/2")
    shutil.copy(gamesweep.folder / "results/small.shard-0-of-2.h5", gamesweep.folder / "part.h5")
    for words in (["show", "part.h5"], ["merge", "part.h5", "--output", "merged.h5"]):
        done = gamesweep(*words, code=None)
        warnings = re.findall(r"warning: (.*)", done.stderr)
        assert warnings and not any(warning in done.stdout for warning in warnings)

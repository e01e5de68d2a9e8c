"""No command overwrites a file of another kind."""
import pytest

from sweeps import SMALL

PROOF = ["solve", "zigzag", "rows=3", "cols=3", "--certificate"]
RUN = ["run", "small.yaml", "--fresh", "--output"]
MERGE = ["merge", "undisturbed.h5", "--output"]
REPORT = ["report", "undisturbed.h5", "--output"]

# A command, and a file that it writes.
WRITERS = [
    (PROOF + ["out"], "out"), (RUN + ["out"], "out"), (MERGE + ["out"], "out"),
    *((command + ["out"], f"out.{part}") for command in (RUN, MERGE)
      for part in ("journal", "lock", "progress")),
    *((REPORT + [name], name) for name in ("out.html", "out.svg", "out.tex")),
    (["explain", "zigzag", "rows=3", "cols=3", "--figure", "out.svg"], "out.svg"),
]


@pytest.mark.parametrize("command, name", WRITERS)
def test_a_writer_refuses_other_kinds_and_replaces_its_own(gamesweep, undisturbed, command, name):
    target = gamesweep.folder / name
    others = [SMALL.encode(), b"<!DOCTYPE html><title>Home</title>", b"\\documentclass{article}"]
    if command[0] in ("solve", "report", "explain") or name != "out":
        others.append((gamesweep.folder / "undisturbed.h5").read_bytes())
    for contents in others:
        target.write_bytes(contents)
        assert name in gamesweep(*command, code=2).stderr
        assert target.read_bytes() == contents
    target.unlink()
    gamesweep(*command)
    gamesweep(*command)


def test_a_link_does_not_hide_what_a_file_is(gamesweep, undisturbed):
    results = gamesweep.folder / "undisturbed.h5"
    before = results.read_bytes()
    (gamesweep.folder / "link").symlink_to(results)
    assert "is not a certificate" in gamesweep(*PROOF, "link", code=2).stderr
    assert results.read_bytes() == before


@pytest.mark.parametrize("sweep, column", [("{game: loop-the-loop, loops: 5, dot: true}", "dot_file")])
def test_a_job_does_not_overwrite_either(gamesweep, sweep, column):
    gamesweep.write("a.yaml", f"sweeps: [{sweep}]")
    gamesweep("run", "a.yaml", "--output", "a.h5")
    gamesweep("run", "a.yaml", "--output", "a.h5", "--fresh")
    notes = gamesweep.write(gamesweep.rows("export", "a.h5")[0][column], "my notes")
    assert "is left as it is" in gamesweep("run", "a.yaml", "--output", "a.h5", "--fresh", code=1).stderr
    assert notes.read_text() == "my notes"

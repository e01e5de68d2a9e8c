"""Edited, held, damaged and stale files are told apart, and answers are compared across options."""
import os
import shutil
import subprocess
import sys

import h5py
import pytest

from sweeps import SMALL, SMALL_JOBS

DOUBT = "may hold false answers"


@pytest.fixture
def path(gamesweep, undisturbed):
    return gamesweep.folder / "undisturbed.h5"


def change(path, dataset, value):
    with h5py.File(path, "r+") as file:
        file[dataset][-1] = value


def test_an_edit_is_told_of_until_the_jobs_are_solved_again(gamesweep, path):
    change(path, "small/outcome", 3)
    for command in (["run", "small.yaml", "--output", path], ["run", "small.yaml", "--reuse", path],
                    ["merge", "results/small.h5", "--output", "merged.h5"], ["export", "merged.h5"],
                    ["show", path], ["check", path], ["report", path], ["diff", path, "merged.h5"]):
        log = gamesweep(*command).stderr
        assert DOUBT in log and "undisturbed.h5 was edited" in log
    with h5py.File(path, "r+") as file:
        del file.attrs["edits"]
    assert DOUBT in gamesweep("export", path).stderr
    gamesweep("run", "small.yaml", "--output", path, "--fresh")
    assert gamesweep("export", path).stderr == ""


@pytest.mark.parametrize("dataset, value", [("small/start", "0,0"), ("small/rows", 9), ("small/status", 0),
                                            ("small/maps/5x5", 3)])
def test_any_entry_counts(gamesweep, path, dataset, value):
    change(path, dataset, value)
    assert DOUBT in gamesweep("export", path).stderr


def test_an_edit_that_leaves_no_table_is_not_called_damage(gamesweep, path):
    change(path, "small/outcome", 99)
    assert "was edited by another program, and cannot be read" in gamesweep("export", path, code=1).stderr


def test_a_note_is_no_edit(gamesweep):
    gamesweep.write("a.yaml", SMALL + "  - {game: subtraction-census, largest_move: 4}\n"
                                      "  - {game: piece, piece: king, rows: 5, cols: 5}\n")
    gamesweep("run", "a.yaml", "--output", "a.h5")
    narrower = (gamesweep.folder / "a.yaml").read_text().replace("2..5", "3")
    gamesweep("run", gamesweep.write("b.yaml", narrower), "--output", "a.h5")
    with h5py.File(gamesweep.folder / "a.h5", "r+") as file:
        file.attrs["note"] = "for chapter 2"
    assert gamesweep("export", "a.h5", "--table", "small").stderr == ""


def test_a_file_without_a_checksum_of_its_contents_is_doubted_once_unsealed(gamesweep, root):
    path = shutil.copy(root / "tests/data/formats/results-v1.h5", gamesweep.folder)
    assert gamesweep("export", path).stderr == ""
    h5py.File(path, "r+").close()
    assert "perhaps edited" in gamesweep("export", path).stderr


def test_a_held_file_is_named_with_its_cure(gamesweep, path):
    run = ["run", "small.yaml", "--output", path]
    with h5py.File(path, "r+"):
        assert "open for writing in another program" in gamesweep(*run, code=1).stderr
    gamesweep(*run)
    dying = f"import h5py, os; file = h5py.File({str(path)!r}, 'r+'); os._exit(0)"
    subprocess.run([sys.executable, "-c", dying], check=True)
    log = gamesweep(*run, code=1).stderr
    assert f"h5clear -s {path}" in log and "damaged" not in log
    subprocess.run(["h5clear", "-s", path], check=True)
    log = gamesweep(*run).stderr
    assert f"{SMALL_JOBS} done before" in log and DOUBT not in log


@pytest.mark.parametrize("error, lasts, code, cause", [
    ("ESTALE", "", 0, ""), ("ESTALE", "+", 1, "Stale file handle"), ("EIO", "", 1, "Input/output error")])
def test_a_failed_read_is_retried_if_stale_and_is_no_damage(gamesweep, path, error, lasts, code, cause):
    def export(*options):
        return subprocess.run(["strace", "-o", "trace", "-P", path, "-e", "trace=pread64", *options,
                               gamesweep.path, "export", path], cwd=gamesweep.folder, text=True,
                              capture_output=True, env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"})

    if not shutil.which("strace") or (sound := export()).returncode != 0:
        pytest.skip("making a read fail needs strace, and leave to trace")
    reads = (gamesweep.folder / "trace").read_text().count("pread64(")
    for read in (reads // 2,) if lasts else (1, 4, reads // 3, reads // 2, reads):
        done = export("-e", f"inject=pread64:error={error}:when={read}{lasts}")
        assert done.returncode == code and cause in done.stderr and "damaged" not in done.stderr, done.stderr
        assert done.stdout == (sound.stdout if code == 0 else "")


@pytest.mark.parametrize("sweep, option, column", [
    *(("game: zigzag, rows: 3, cols: 3", option, "outcome")
      for option in ("analysis: moves", "certificates: true", "strategy: {a: [goal]}")),
    ("game: octal, code: 0.77, max_heap: 500", "store_values: false", "period"),
    ("game: loop-the-loop, loops: 5", "dot: true", "grundy")])
def test_a_position_is_compared_across_options(gamesweep, sweep, option, column):
    gamesweep("run", gamesweep.write("plain.yaml", f"sweeps: [{{name: plain, {sweep}}}]"))
    gamesweep("run", gamesweep.write("other.yaml", f"sweeps: [{{name: other, {sweep}, {option}}}]"))
    files = ["results/plain.h5", "results/other.h5"]
    assert "0 differences; 1 job" in gamesweep("diff", "--common", *files).stderr
    gamesweep("merge", *files, "--output", "results/agreed.h5")

    with h5py.File(gamesweep.folder / files[0], "r+") as file:
        file["plain"][column][0] = file["plain"][column][0] % 3 + 1
    for order in (files, files[::-1]):
        assert f"{column} is " in gamesweep("diff", "--common", *order, code=1).stdout
        assert "conflicting answers" in gamesweep("merge", *order, "--output", "results/m.h5", code=1).stderr
    assert not (gamesweep.folder / "results/m.h5").exists()
    assert "conflicting answers" in gamesweep("run", "other.yaml", "--output", files[0], code=1).stderr


def test_strategies_may_differ_in_their_own_results(gamesweep):
    gamesweep("run", gamesweep.write("a.yaml", """
        sweeps: [{game: zigzag, rows: 4, cols: 4, start: all, strategy: [{a: [goal]}, {b: [goal, safe]}]}]
        """))
    assert len({row["strategy_result"] for row in gamesweep.rows("export", "results/a.h5")}) > 1
    gamesweep("merge", "results/a.h5", "--output", "merged.h5")
    gamesweep("diff", "results/a.h5", "merged.h5")

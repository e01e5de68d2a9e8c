"""Edited, held, damaged and stale files are told apart, and answers are compared across options."""
import os
import shutil
import subprocess
import sys

import h5py
import pytest

from forging import forged
from sweeps import SMALL_JOBS, answers


@pytest.fixture
def path(gamesweep, undisturbed):
    return gamesweep.folder / "undisturbed.h5"


def change(path, dataset, value):
    with h5py.File(path, "r+") as file:
        file[dataset][-1] = value


def test_no_command_uses_changed_answers(gamesweep, path):
    good = shutil.copy(path, gamesweep.folder / "good.h5")
    change(path, "small/outcome", 3)
    (gamesweep.folder / "results").mkdir()
    for name in ("results/small.h5", "part.shard-0-of-2.h5"):
        shutil.copy(path, gamesweep.folder / name)
    before = {file: file.read_bytes() for file in gamesweep.folder.rglob("*") if file.is_file()}
    for command in (*([view, path] for view in ("check", "show", "export", "report", "verify")),
                    ["merge", path, "--output", "new.h5"], ["merge", good, "--output", path],
                    ["diff", good, path], ["run", "small.yaml", "--reuse", path, "--output", "new.h5"],
                    ["run", "small.yaml", "--shard", "0/2"],
                    *([*words, "small.yaml", *output] for output in ([], ["--output", "part.h5"])
                      for words in (["status"], ["submit", "--shards", 2, "--dry-run"]))):
        done = gamesweep(*command, code=2)
        assert ".h5 was changed by another program" in done.stderr and "`gamesweep run`" in done.stderr
        assert done.stdout == ""
    assert {file: file.read_bytes() for file in gamesweep.folder.rglob("*") if file.is_file()} == before


def check_solved_again(gamesweep, path, config, *flags):
    before = path.read_bytes()
    assert "Its answers are not used" in gamesweep("export", path, code=2).stderr
    assert "\n0 done" in gamesweep("run", config, "--output", path, "--dry-run").stdout
    log = gamesweep("run", config, "--output", path, *flags).stderr
    assert " 0 done before" in log and f"kept as {path}.aside-1" in log
    assert path.with_suffix(".h5.aside-1").read_bytes() == before
    assert gamesweep("export", path).stderr == ""


@pytest.mark.parametrize("dataset, value, flags", [
    ("small/outcome", 3, []), ("small/outcome", 3, ["--fresh"]), ("small/outcome", 99, []),
    ("small/start", "0,0", []), ("small/rows", 9, []), ("small/status", 0, []), ("small/maps/5x5", 3, [])])
def test_a_run_sets_a_changed_file_aside(gamesweep, undisturbed, path, dataset, value, flags):
    change(path, dataset, value)
    check_solved_again(gamesweep, path, "small.yaml", *flags)
    assert answers(path) == undisturbed


@pytest.fixture
def stored(gamesweep, root):
    gamesweep.write("a.yaml", "sweeps: [{name: small, game: zigzag, rows: 3, cols: 4, start: all}]")
    return lambda name: shutil.copy(root / "tests/data/formats" / name, gamesweep.folder / "a.h5")


def test_a_file_without_a_checksum_of_its_contents_needs_its_seal(gamesweep, stored):
    path = stored("results-v1.h5")
    assert gamesweep("export", path).stderr == ""
    h5py.File(path, "r+").close()
    check_solved_again(gamesweep, path, "a.yaml")


@pytest.mark.parametrize("keeps_mark", [True, False])
def test_a_file_that_took_changed_answers_is_solved_again(gamesweep, stored, keeps_mark):
    path = stored("results-v1-edits.h5")
    if not keeps_mark:
        with h5py.File(path, "r+") as file:
            del file.attrs["edits"]
    check_solved_again(gamesweep, path, "a.yaml")
    assert answers(path) == answers(stored("results-v1.h5"))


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
    assert f"{SMALL_JOBS} done before" in log and "warning" not in log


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

    with forged(gamesweep.folder / files[0]) as file:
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

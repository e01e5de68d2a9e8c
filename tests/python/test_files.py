"""`run`, `load` and `verify`."""
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import numpy as np
import pytest

import gamesweep

KAYLES = {"name": "kayles", "game": "octal", "code": "0.77", "heap": range(30),
          "claims": [{"name": "small", "then": "grundy < 8", "expected": "refuted"}]}
QUEEN = {"name": "queen", "game": "wythoff", "rows": 8, "cols": 8}


def test_a_dict_runs_and_resumes(command):
    first = gamesweep.run({"sweeps": [KAYLES]}, output="out.h5")
    verdict = first.claims["kayles"]["small"]
    assert verdict.as_expected and first["kayles"].heap[verdict.smallest_counterexample] == 27
    assert verdict.text in command("check", "out.h5").stdout
    wider = gamesweep.run({"sweeps": [{**KAYLES, "heap": range(40)}, QUEEN]}, output=Path("out.h5"))
    assert wider["kayles"].seconds[:30].tolist() == first["kayles"].seconds.tolist()
    assert list(wider) == ["kayles", "queen"] and wider["kayles"].equals(gamesweep.load("out.h5")["kayles"])
    # The file keeps the dict as a config that the command takes.
    Path("again.json").write_text(wider.provenance["config"])
    assert "41 done, 0 to run" in command("run", "again.json", "--output", "out.h5", "--dry-run").stdout


def test_a_file_runs_into_the_commands_output():
    Path("heaps.yaml").write_text("sweeps: [{game: octal, code: 0.77, heap: 0..5}]")
    seconds = gamesweep.run("heaps.yaml")["octal"].seconds.tolist()
    assert gamesweep.load("results/heaps.h5")["octal"].seconds.tolist() == seconds
    copy = gamesweep.run("heaps.yaml", "copy.h5", reuse="results/heaps.h5")
    assert copy["octal"].seconds.tolist() == seconds
    assert gamesweep.run("heaps.yaml", fresh=True)["octal"].seconds.tolist() != seconds


def test_bad_files_are_refused_and_kept():
    Path("notes.h5").write_text("not results")
    Path("bad.yaml").write_text("sweeps:\n  - {game: octal, cod: 0.77}")
    with pytest.raises(ValueError, match="bad.yaml:2: unknown key `cod`"):
        gamesweep.run("bad.yaml")
    with pytest.raises(ValueError, match="give `output`"):
        gamesweep.run({"sweeps": [KAYLES]})
    with pytest.raises(ValueError, match="not a gamesweep results file"):
        gamesweep.run({"sweeps": [KAYLES]}, "notes.h5")
    assert Path("notes.h5").read_text() == "not results"
    with pytest.raises(FileNotFoundError):
        gamesweep.load("absent.h5")
    gamesweep.run({"sweeps": [KAYLES]}, "out.h5")
    Path("cut.h5").write_bytes(Path("out.h5").read_bytes()[:2000])
    with pytest.raises(ValueError, match="cut.h5 is damaged"):
        gamesweep.load("cut.h5")


def test_every_stored_format_loads_beside_h5py(root):
    samples = [*root.glob("tests/data/formats/results*.h5"), root / "results/published/wythoffs-game.h5"]
    samples.remove(tainted := root / "tests/data/formats/results-v1-edits.h5")
    with pytest.raises(ValueError, match="another program had changed"):
        gamesweep.load(tainted)
    for sample in samples:
        with h5py.File(sample) as file:
            for name, table in gamesweep.load(sample).items():
                assert list(table.columns) == file[name].attrs["columns"].split()
                assert np.array_equal(table.seconds, file[name]["seconds"], equal_nan=True)
                for path, array in table.arrays.items():
                    stored = file[name][path]
                    labels = np.array(stored.attrs.get("flag_meanings", "").split())
                    assert np.array_equal(array, labels[stored[()]] if labels.size else stored)


def test_threads_may_run_and_load_at_once():
    expected = gamesweep.run({"sweeps": [KAYLES]}, "first.h5")["kayles"].grundy.tolist()

    def work(number):
        if number % 2:
            gamesweep.run({"sweeps": [KAYLES]}, f"{number}.h5")
        return gamesweep.load(f"{number}.h5" if number % 2 else "first.h5")["kayles"].grundy.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [expected] * 8


def test_verify_checks_a_certificate(root):
    gamesweep.solve("zigzag", rows=5, cols=5, certificate="five.proof")
    assert gamesweep.verify("five.proof")["outcome"] == "second"
    shutil.copy(root / "results/published/8x8-draw.proof", "draw.proof")
    assert gamesweep.verify("draw.proof")["outcome"] == "draw"
    Path("draw.proof").write_bytes(Path("draw.proof").read_bytes()[:-50])
    with pytest.raises(ValueError, match="is rejected"):
        gamesweep.verify("draw.proof")


def test_verify_checks_the_rows_of_a_results_file():
    sweep = {"name": "small", "game": "zigzag", "rows": 3, "cols": [3, 4]}
    gamesweep.run({"sweeps": [{**sweep, "certificates": True}]}, "proved.h5")
    assert gamesweep.verify("proved.h5") == {"small": "3 rows verified"}
    gamesweep.run({"sweeps": [sweep]}, "bare/bare.h5")
    with pytest.raises(ValueError, match="is not proved"):
        gamesweep.verify("bare/bare.h5")


def test_texts_that_many_rows_share_load_as_h5py_reads_them():
    gamesweep.run({"sweeps": [{"game": "wythoff", "row": range(135), "col": range(135)}]}, "many.h5")
    table = gamesweep.load("many.h5")["wythoff"]
    with h5py.File("many.h5") as file:
        assert file["wythoff/winning_moves"].chunks is not None and table.winning_moves.nunique() > 1000
        for name in ("piece", "square", "winning_moves"):
            assert table[name].tolist() == file["wythoff"][name].asstr()[()].tolist()


def test_answers_that_another_program_changed_are_refused():
    gamesweep.run({"sweeps": [{"game": "subtraction", "moves": [1, 2], "heap": range(5)}]}, output="a.h5")
    with h5py.File("a.h5", "r+") as file:
        file["subtraction/grundy"][0] = 1
    with pytest.raises(ValueError, match="changed by another program"):
        gamesweep.load("a.h5")

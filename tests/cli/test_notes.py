"""What a user adds to a results file is kept."""
import subprocess

import h5py
import numpy
import pytest
import xarray

from sweeps import SMALL, SMALL_JOBS, answers, wait_for

OWNERS = ["/", "small", "small/outcome", "small/index", "small/statistics", "small/maps", "small/maps/3x3"]


@pytest.fixture
def path(gamesweep, undisturbed):
    path = gamesweep.folder / "undisturbed.h5"
    with h5py.File(path, "r+") as file:
        for owner in OWNERS:
            file[owner].attrs["note"] = f"é on {owner}"
        file["small/checked"] = numpy.arange(SMALL_JOBS)
        file["small/checked"].dims[0].attach_scale(file["small/index"])
        mine = file.create_group("mine", track_order=True)
        mine.attrs.update({"game": "go", "nothing": h5py.Empty("f"), "words": ["a", "bc"], "yes": True,
                           "best": file["small/outcome"].ref} | {f"n{n}": n for n in range(12)})
        mine.create_dataset("texts", data=["x", "yy"] * 9, compression="gzip", track_order=True)
        mine["texts"].attrs.update({f"t{n}": str(n) for n in range(12)})
        mine["link"] = h5py.SoftLink("/small/rows")
        mine["far"] = h5py.ExternalLink("other.h5", "/x")
        file["small/plots/a"] = numpy.zeros(2, "i4,f8")
        file["small/plots/a"].attrs["axes"] = "x"
    return path


def check_notes(path, sweep="small"):
    with h5py.File(path) as file:
        for owner in OWNERS:
            assert file[owner.replace("small", sweep)].attrs["note"] == f"é on {owner}"
        mine = file["mine"]
        assert (list(mine.attrs["words"]), mine.attrs["n11"], mine.attrs["game"]) == (["a", "bc"], 11, "go")
        assert mine.attrs["yes"] is numpy.True_ and mine.attrs["nothing"] == h5py.Empty("f")
        assert file[mine.attrs["best"]] == file[sweep]["outcome"] and mine["link"] == file[sweep]["rows"]
        assert mine["texts"].asstr()[()].tolist() == ["x", "yy"] * 9 and mine["texts"].attrs["t11"] == "11"
        assert mine.get("far", getlink=True).filename == "other.h5"
        assert file[sweep]["plots/a"].dtype == numpy.dtype("i4,f8")


def run(gamesweep, config, *flags):
    return gamesweep("run", gamesweep.write("a.yaml", config), "--output", "undisturbed.h5", *flags).stderr


@pytest.mark.parametrize("command", [["run", "small.yaml"], ["run", "small.yaml", "--fresh"],
                                     ["merge", "undisturbed.h5"]])
def test_notes_outlast_every_writing(gamesweep, undisturbed, path, command):
    for _ in range(2):
        assert "warning" not in gamesweep(*command, "--output", path).stderr
        check_notes(path)
    assert answers(path) == undisturbed and not list(gamesweep.folder.glob("*aside*"))
    with xarray.open_dataset(path, group="small", engine="h5netcdf") as table:
        assert table.to_dataframe().checked.tolist() == list(range(SMALL_JOBS))


def test_notes_follow_a_renamed_sweep(gamesweep, path):
    assert "warning" not in run(gamesweep, SMALL.replace("small", "little"))
    check_notes(path, "little")


@pytest.mark.parametrize("rows", ["2..6", "2..5, stuck: loses"])
def test_a_column_never_stands_beside_other_rows(gamesweep, path, rows):
    before = path.read_bytes()
    log = run(gamesweep, SMALL.replace("rows: 2..5", f"rows: {rows}"))
    assert "/small/checked; it is kept as undisturbed.h5.aside-1" in log
    assert (gamesweep.folder / "undisturbed.h5.aside-1").read_bytes() == before
    check_notes(path)
    with h5py.File(path) as file:
        assert "checked" not in file["small"]


@pytest.mark.parametrize("name", ["other", "mine"])
def test_notes_without_a_place_stay_in_the_old_file(gamesweep, path, name):
    gamesweep.write("undisturbed.h5.aside-1", "taken")
    assert "aside-2" in run(gamesweep, f"sweeps: [{{name: {name}, game: zigzag, rows: 3, cols: 3}}]")
    check_notes(gamesweep.folder / "undisturbed.h5.aside-2")
    with h5py.File(path) as file:
        assert file.attrs["note"] == "é on /" and not {"checked", "texts"} & set(file[name])
    assert "aside" not in run(gamesweep, SMALL)


def test_notes_outlast_an_edit(gamesweep, undisturbed, path):
    with h5py.File(path, "r+") as file:
        file["small/outcome"][0] = 99
    assert "0 done before" in run(gamesweep, SMALL)
    assert answers(path) == undisturbed
    check_notes(gamesweep.folder / "undisturbed.h5.aside-1")
    with h5py.File(path) as file:
        assert file["small"].attrs["note"] == "é on small"


def test_nothing_of_gamesweeps_own_is_taken_for_a_note(gamesweep):
    others = ("  - {game: subtraction-census, largest_move: 4}\n"
              "  - {game: piece, piece: king, rows: 5, cols: 5}\n"
              "  - {game: octal, code: 0.77, max_heap: 99, claims: [{name: a, then: period > 0}]}\n"
              "  - {game: zigzag, rows: 3, cols: 3, start: all, goals: all, analysis: moves}\n")
    path = gamesweep.folder / "undisturbed.h5"
    run(gamesweep, SMALL + others)
    run(gamesweep, SMALL.replace("2..5", "3") + others)
    subprocess.run(["h5repack", path, gamesweep.folder / "repacked.h5"], check=True)
    (gamesweep.folder / "repacked.h5").replace(path)
    log = run(gamesweep, SMALL.replace("small", "little"))
    assert " 0 to run" in log and "aside" not in log
    with h5py.File(path) as file:
        assert "has_notes" not in file.attrs


@pytest.mark.parametrize("stays_open", [False, True])
def test_a_note_made_during_a_run_is_kept(gamesweep, endless_run, stays_open):
    path = gamesweep.folder / "out.h5"
    wait_for(lambda: path.exists() and set(answers(path)["status"]) == {1}, "the small sweep to be written")
    with h5py.File(path, "r+") as file:
        file.attrs["note"] = "early"
        if not stays_open:
            file.close()
        endless_run.terminate()
        assert ("aside-1" in endless_run.communicate()[1]) == stays_open
    with h5py.File(f"{path}.aside-1" if stays_open else path) as file:
        assert file.attrs["note"] == "early"

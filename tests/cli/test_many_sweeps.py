"""Files of many small sweeps."""
import subprocess

import h5py
import pytest
import xarray

from sweeps import SMALL_JOBS, answers

FEW = """\
sweeps:
  - {name: small, game: zigzag, rows: 2..5, cols: 2..5, start: all, claims: [{name: é, then: rows < 9}]}
  - {name: census, game: subtraction-census, largest_move: 3..4}
  - {name: table, game: piece, piece: queen, rows: 5, cols: 6}
"""
MANY = FEW + "".join(f"  - {{name: h{heap}, game: octal, code: 0.77, heap: {heap}}}\n" for heap in range(40))


@pytest.fixture
def many(gamesweep):
    gamesweep("run", gamesweep.write("many.yaml", MANY), "--output", "many.h5")
    return gamesweep.folder / "many.h5"


def described(item):
    """All that h5py sees of a group or a dataset."""
    attributes = {name: (item.attrs.get_id(name).dtype, str(value)) for name, value in item.attrs.items()}
    if isinstance(item, h5py.Group):
        return attributes, [(name, described(member)) for name, member in item.items()]
    scales = [[scale.name for scale in axis.values()] for axis in item.dims]
    users = [(item.file[user].name, axis) for user, axis in item.attrs.get("REFERENCE_LIST", [])]
    return attributes, item.dtype, item[()].tolist(), scales, users


def test_a_stored_file_with_bytes_before_its_seal_opens_whole(gamesweep, root):
    stored = root / "tests/data/formats/results-v1-many.h5"
    assert stored.read_bytes()[-24:-8] == b"GSROWS01GSSEAL01"
    assert "false answers" not in gamesweep("merge", stored, "--output", "again.h5").stderr
    with h5py.File(stored) as old, h5py.File(gamesweep.folder / "again.h5") as new:
        assert list(new) == list(old) and len(old) > 32
        for name in old:
            assert described(new[name]) == described(old[name])
    damaged = bytearray(stored.read_bytes())
    damaged[-40] ^= 1
    (gamesweep.folder / "damaged.h5").write_bytes(damaged)
    assert "does not match its checksum" in gamesweep("show", "damaged.h5", code=1).stderr


def test_other_tools_read_copy_and_change_them(gamesweep, many):
    expected = answers(many)
    for engine in ["netcdf4", "h5netcdf"]:
        with xarray.open_dataset(many, group="small", engine=engine) as table:
            assert table.to_dataframe().outcome.tolist() == expected["outcome"]
        with xarray.open_dataset(many, group="small/maps", engine=engine) as maps:
            assert maps["4x5"].dims == ("row_4", "col_5")
    subprocess.run(["h5dump", many], stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["h5repack", many, gamesweep.folder / "repacked.h5"], check=True)
    assert answers(gamesweep.folder / "repacked.h5") == expected
    with h5py.File(many, "r+") as file:
        file["small"].attrs["note"] = "for chapter 2"
        file["small/extra"] = [1, 2, 3]
    log = gamesweep("run", "many.yaml", "--output", many).stderr
    assert " 0 to run" in log and "false answers" not in log


def test_an_edit_is_noticed(gamesweep, many):
    with h5py.File(many, "r+") as file:
        file["small/status"][0] = 0
        file["small/best_move"][1] = "a longer text than before"
        del file["h0"]
    log = gamesweep("run", "many.yaml", "--output", many).stderr
    assert " 2 to run" in log and "false answers" in log
    assert answers(many)["status"] == [1] * SMALL_JOBS

"""Files of many small sweeps."""
import signal
import subprocess

import h5py
import pytest
import xarray

from sweeps import answers, wait_for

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
    assert "warning" not in gamesweep("merge", stored, "--output", "again.h5").stderr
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
    assert " 0 to run" in log and "warning" not in log


def test_a_deleted_sweep_is_an_edit(gamesweep, many):
    with h5py.File(many, "r+") as file:
        del file["h0"]
    assert "was changed by another program" in gamesweep("show", many, code=2).stderr


def test_a_stop_does_not_wait_for_hundreds_of_sweeps_to_be_written(gamesweep):
    quick = "sweeps:\n" + "".join(f"  - {{name: h{heap}, game: octal, code: 0.77, heap: {heap}}}\n"
                                  for heap in range(260))
    gamesweep.write("a.yaml", quick + "  - {game: zigzag, rows: 21, cols: 21}\n")
    with gamesweep.start("run", "a.yaml", "--threads", 1, "--memory", "128M") as process:
        try:
            wait_for(lambda: "261 jobs: 260 solved" in gamesweep("status", "a.yaml").stdout, "the quick jobs")
        finally:
            process.send_signal(signal.SIGTERM)
        assert "wrote results/a.h5.journal" in process.communicate()[1] and process.returncode == 75
    assert "260 done before, 0 to run" in gamesweep("run", gamesweep.write("a.yaml", quick)).stderr
    assert not (gamesweep.folder / "results/a.h5.journal").exists()

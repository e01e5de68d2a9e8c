"""The results file in the tools that users read it with, and files of each released format."""
import shutil
import subprocess

import h5py
import pytest
import xarray

from sweeps import SMALL, SMALL_JOBS, answers


@pytest.fixture
def path(gamesweep, undisturbed):
    return gamesweep.folder / "undisturbed.h5"


def test_h5dump_reads_everything(path):
    dump = subprocess.run(["h5dump", path], capture_output=True, text=True, check=True).stdout
    assert 'DATASET "outcome"' in dump and '"5x5"' in dump


def test_h5py_reads_the_table_statistics_and_provenance(gamesweep, path):
    rows = gamesweep.rows("export", path)
    with h5py.File(path) as file:
        assert list(file) == ["small"]
        assert (file.attrs["format_version"], file.attrs["config"]) == (1, SMALL)
        assert file.attrs["program_version"] in gamesweep("--version").stdout and file.attrs["commit"]
        table = file["small"]
        labels = table["outcome"].attrs["flag_meanings"].split()
        assert [labels[code] for code in table["outcome"]] == [row["outcome"] for row in rows]
        assert list(table["start"].asstr()) == [row["start"] for row in rows]
        assert table["rows"].dims[0][0] == table["index"]
        assert h5py.h5ds.is_attached(table["rows"].id, table["index"].id, 0)
        statistics = table["statistics"].attrs
        assert statistics["outcome_first"] == sum(row["outcome"] == "first" for row in rows)
        assert statistics["nodes"] == sum(table["nodes"]) and statistics["status_solved"] == SMALL_JOBS
        assert {"table_hits", "seconds"} <= set(statistics)


@pytest.mark.parametrize("engine", ["netcdf4", "h5netcdf"])
def test_xarray_reads_the_table_and_the_maps(gamesweep, path, engine):
    with xarray.open_dataset(path, group="small", engine=engine) as table:
        frame = table.to_dataframe()
    assert len(frame) == SMALL_JOBS and (frame.nodes.dtype, frame.seconds.dtype) == ("int64", "float64")
    with xarray.open_dataset(path, group="small/maps", engine=engine) as maps:
        for row in frame.itertuples():
            assert maps[row.shape].values[row.start_row, row.start_col] == row.outcome


def test_every_tool_reads_a_long_table(gamesweep):
    gamesweep.write("long.yaml", "sweeps: [{game: zigzag, rows: 1, cols: 23, goals: all, start: all}]")
    gamesweep("run", "long.yaml", "--output", "long.h5")
    path = gamesweep.folder / "long.h5"
    for engine in ["netcdf4", "h5netcdf"]:
        with xarray.open_dataset(path, group="zigzag", engine=engine) as table:
            assert table.sizes["index"] == 23 * 22 * 21
            assert table.start.values.tolist() == [f"0,{col}" for col in table.start_col.values]
    dump = subprocess.run(["h5dump", "-d", "zigzag/shape", path], capture_output=True, text=True, check=True)
    assert dump.stdout.count('"1x23"') == 23 * 22 * 21


@pytest.mark.parametrize("stored, name", [("results-v1.h5", "out.h5"), ("journal-v1.bin", "out.h5.journal")])
def test_a_run_resumes_from_format_version_1(gamesweep, root, stored, name):
    config = gamesweep.write("a.yaml", "sweeps: [{name: small, game: zigzag, rows: 3, cols: 4, start: all}]")
    shutil.copy(root / "tests/data/formats" / stored, gamesweep.folder / name)
    assert "10 done before, 0 to run" in gamesweep("run", config, "--output", "out.h5").stderr
    gamesweep("run", config, "--output", "new.h5")
    assert answers(gamesweep.folder / "out.h5") == answers(gamesweep.folder / "new.h5")


def test_a_stored_shard_of_a_large_plan_merges(gamesweep, root):
    shard = root / "tests/data/formats/results-v1-excerpt.h5"
    done = gamesweep("merge", shard, "--output", "out.h5", code=75)
    assert "25 solved, 0 over budget, 0 failed, 49976 pending" in done.stderr


def test_no_claim_is_checked_on_a_shard_of_a_large_plan(gamesweep, root):
    for flags in ([], ["--claim", "seconds >= 0"]):
        done = gamesweep("check", root / "tests/data/formats/results-v1-excerpt.h5", *flags, code=2)
        assert "merge the shards first" in done.stderr


def test_a_stored_file_of_many_sweeps_resumes_with_and_without_its_seal(gamesweep, root):
    path = shutil.copy(root / "tests/data/formats/results-v1-many.h5", gamesweep.folder)
    config = gamesweep.write("a.yaml", "sweeps: [{game: pruning, garden: '(())'}]")
    for _ in range(2):
        done = gamesweep("run", config, "--reuse", path, "--dry-run", "--sample", 0)
        assert "1 done, 0 to run" in done.stdout and done.stderr == ""
        h5py.File(path, "r+").close()


def test_a_later_format_is_refused_and_kept(gamesweep, path):
    with h5py.File(path, "r+") as file:
        file.attrs["format_version"] = 2
    before = path.read_bytes()
    assert "newer gamesweep" in gamesweep("run", "small.yaml", "--output", path, code=2).stderr
    assert path.read_bytes() == before

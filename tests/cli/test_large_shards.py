"""Shards of a large plan, which list only their own jobs."""
import shutil

import h5py
import pytest

from sweeps import answers

JOBS = 50_100
LARGE = f"""\
sweeps:
  - {{name: small, game: subtraction, moves: [1, 3, 4], heap: 1..{JOBS},
     claims: [{{name: short, then: heap < {JOBS} or grundy > 9}}]}}
  - {{name: garden, game: pruning, garden: {{file: garden.txt}}}}
  - {{name: board, game: zigzag, rows: 9, cols: 9}}
  - {{name: again, game: zigzag, rows: 9, cols: 9}}
"""
pytestmark = pytest.mark.large


@pytest.fixture(scope="module")
def solved_folder(program, tmp_path_factory):
    from conftest import Program
    gamesweep = Program(program, tmp_path_factory.mktemp("large"))
    gamesweep.write("large.yaml", LARGE)
    gamesweep.write("garden.txt", "(()())()")
    gamesweep("run", "large.yaml", "--output", "whole.h5")
    for index in range(3):
        gamesweep("run", "large.yaml", "--shard", f"{index}/3")
    return gamesweep.folder


@pytest.fixture
def shards(gamesweep, solved_folder):
    shutil.copytree(solved_folder, gamesweep.folder, dirs_exist_ok=True)
    return [f"results/large.shard-{index}-of-3.h5" for index in range(3)]


def tables(path):
    return {name: answers(path, name) for name in ("small", "garden", "board", "again")}


def test_shards_list_their_own_jobs_and_merge_into_one_run(gamesweep, shards):
    rows, boards = 0, []
    for shard in shards:
        with h5py.File(gamesweep.folder / shard) as file:
            assert all(set(table["status"][()]) <= {1} for table in file.values())
            rows += sum(len(table["status"]) for table in file.values())
            boards.append({"board", "again"} & set(file))
    assert rows == JOBS + 3 and {"board", "again"} in boards
    done = gamesweep("merge", *reversed(shards * 4), "--output", "merged.h5")
    assert "read 12/12 files" in done.stderr and "short: refuted" in done.stdout
    assert tables(gamesweep.folder / "merged.h5") == tables(gamesweep.folder / "whole.h5")
    assert " 0 to run" in gamesweep("run", "large.yaml", "--shard", "1/3").stderr


def test_a_missing_shard_stays_pending_and_decides_no_claim(gamesweep, shards):
    def lacks_the_last_heap(shard):
        with h5py.File(gamesweep.folder / shard) as file:
            return "small" in file and JOBS not in file["small/heap"][()]

    shard = next(filter(lacks_the_last_heap, shards))
    assert "holds" not in gamesweep("check", shard, code=None).stdout
    done = gamesweep("merge", shard, "--output", "merged.h5", code=75)
    assert "missing shards" in done.stderr and "short: undecided" in done.stdout
    assert len(answers(gamesweep.folder / "merged.h5")["heap"]) == JOBS


def test_submit_names_the_shards_that_have_work_left(gamesweep, shards):
    (gamesweep.folder / shards[1]).unlink()
    assert "--array=1 " in gamesweep("submit", "large.yaml", "--shards", 3, "--dry-run", "--sample", 0).stdout


def test_without_the_input_files_only_all_shards_merge(gamesweep, shards):
    for shard in shards:
        with h5py.File(gamesweep.folder / shard, "r+") as file:
            file.attrs["config_file"] = str(gamesweep.folder / "gone/large.yaml")
    assert "give --config" in gamesweep("merge", *shards[:2], "--output", "merged.h5", code=1).stderr
    assert "short: refuted" in gamesweep("merge", *shards, "--output", "merged.h5").stdout
    assert tables(gamesweep.folder / "merged.h5") == tables(gamesweep.folder / "whole.h5")


def test_shards_that_share_an_output_fill_it(gamesweep, shards):
    shutil.copy(gamesweep.folder / shards[0], gamesweep.folder / "one.h5")
    gamesweep("run", "large.yaml", "--shard", "1/3", "--output", "one.h5")
    gamesweep("merge", "one.h5", shards[2], "--output", "merged.h5")
    assert tables(gamesweep.folder / "merged.h5") == tables(gamesweep.folder / "whole.h5")
    assert len(answers(gamesweep.folder / "one.h5")["heap"]) == JOBS

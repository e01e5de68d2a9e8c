"""Graph files, maps and configs through the program: each is read rightly, or gets a message."""
import csv
import os
from pathlib import Path

import h5py
import pytest

CASES = sorted((Path(__file__).resolve().parents[1] / "data/input").glob("*.yaml"))


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def run_board(gamesweep, board, code=0):
    config = gamesweep.write("c.yaml", f"sweeps:\n  - game: zigzag\n    board: {board}\n")
    return gamesweep("run", config, "--output", "c.h5", code=code)


@pytest.mark.parametrize("config", CASES, ids=lambda path: path.stem)
def test_files_give_the_values_of_a_separate_solver(gamesweep, config):
    columns, *expected = csv.reader(config.with_suffix(".csv").read_text().splitlines())
    assert "warning" not in gamesweep("run", config, "--output", "case.h5").stderr
    assert sorted(pick(gamesweep.rows("export", "case.h5"), *columns)) == sorted(map(tuple, expected))


def test_a_file_of_many_graphs_is_a_sweep_of_many_boards(gamesweep):
    gamesweep.write("stars.g6", "CF\nCs\n")
    rows = gamesweep.rows("solve", "zigzag", "board=stars.g6", "goals={a: 1, b: 2}", "start=0")
    assert pick(rows, "board_file", "board", "outcome") == [("stars.g6:1", "0 3; 1 3; 2 3", "second"),
                                                            ("stars.g6:2", "0 1; 0 2; 0 3", "first")]
    gamesweep.write("arrows.d6", "&AO\n&AG\n")
    rows = gamesweep.rows("solve", "one-way", "graph=arrows.d6", "start=0")
    assert pick(rows, "graph", "grundy") == [("arrows.d6:1", "1"), ("arrows.d6:2", "0")]
    assert "without a direction" in gamesweep("solve", "one-way", "graph=stars.g6", code=2).stderr


def test_a_graph_is_titled_by_its_file(gamesweep):
    gamesweep.write("lanes.txt", "1 2\n2 3\n")
    run_board(gamesweep, "lanes.txt\n    goals: {a: 1, b: 3}")
    assert "lanes.txt" in gamesweep("show", "c.h5").stdout


@pytest.mark.parametrize("text, key, starts", [
    ("4 3\n1 2\n2 3\n1 4\n", "header=true", "1 2 3 4"),
    ("0,1\n1,2\n", "header=false", "0 1 2"),
    ("Lanes\nof the farm\na b\n", "header=2", "a b"),
    ("1 2 3\n", "format=adjacency", "1 2 3"),
    ("a b 2,5\n", "separator=blank", "a b"),
    ("id,Von,Nach\n1,a,b\n", "edge_columns=Von,Nach", "a b"),
    ("a,Bridge\nbridge,a\n", "names=exact", "a Bridge bridge"),
])
def test_a_file_with_two_readings_needs_a_key(gamesweep, text, key, starts):
    gamesweep.write("g.txt", text)
    assert "`" + key.split("=")[0] in gamesweep("solve", "one-way", "graph=g.txt", code=2).stderr
    assert [row["start"] for row in gamesweep.rows("solve", "one-way", "graph=g.txt", key)] == starts.split()


def test_an_edge_without_a_direction_needs_one(gamesweep):
    gamesweep.write("g.csv", "Source,Target,Type\na,b,Directed\nb,c,Undirected\n")
    solve = ("solve", "one-way", "graph=g.csv", "cycles=draw")
    assert "between `b` and `c`" in gamesweep(*solve, code=2).stderr
    assert pick(gamesweep.rows(*solve, "undirected=forward"), "outcome") == \
        [("second",), ("first",), ("second",)]
    assert pick(gamesweep.rows(*solve, "undirected=both"), "outcome") == [("draw",)] * 3


def test_a_quoted_name_may_hold_a_no_break_space(gamesweep):
    gamesweep.write("g.csv", '"a\u00a0b",c\nc,d\n')
    config = gamesweep.write("c.yaml", 'sweeps: [{game: one-way, graph: g.csv, start: ["a\u00a0b"]}]')
    gamesweep("run", config, "--output", "c.h5")
    assert pick(gamesweep.rows("export", "c.h5"), "start", "grundy") == [("a\u00a0b", "0")]


def test_a_vertex_is_found_however_its_accent_is_typed(gamesweep):
    gamesweep.write("g.txt", "cafe\u0301 b\nb c\n")
    assert pick(gamesweep.rows("solve", "one-way", "graph=g.txt", "start=caf\u00e9"), "grundy") == [("0",)]
    assert len(gamesweep.rows("solve", "zigzag", "board=g.txt", "goals={a: caf\u00e9, b: c}")) == 1


def test_a_file_that_is_not_unicode_needs_its_encoding(gamesweep):
    (gamesweep.folder / "g.csv").write_bytes("from,to\nМосква,Тверь\n".encode("cp1251"))
    refusal = gamesweep("solve", "one-way", "graph=g.csv", code=2).stderr
    assert "g.csv:2: " in refusal and "`encoding`" in refusal
    rows = gamesweep.rows("solve", "one-way", "graph=g.csv", "encoding=windows-1251")
    assert pick(rows, "start", "grundy") == [("Москва", "1"), ("Тверь", "0")]
    refusal = gamesweep("solve", "one-way", "graph=g.csv", "encoding=ansi", code=2).stderr
    assert "unknown encoding `ansi`" in refusal


@pytest.mark.parametrize("board, cause", [
    ("\n      A . .\n      . S .\n      . . B", "`|` is missing"),
    (">\n      A . .\n      . S .\n      . . B", "`|` is missing"),
    ("'A . .\n      . S .\n      . . B'", "`|` is missing"),
    ("A . . . . / . . S . B / # . . . .", "for a comment"),
    ("\n      A S B\n      # . .", "for a comment"),
    ("\n      # . .\n      A S B", "for a comment"),
])
def test_a_map_that_yaml_changes_is_refused(gamesweep, board, cause):
    assert cause in run_board(gamesweep, board, code=2).stderr


@pytest.mark.parametrize("board", ["A . . / . S\n      . / . . B  # wrapped",
                                   "'A . .\n\n      . S .\n\n      . . B'",
                                   "A../.S./..B\n    # A.#/.S./..B"])
def test_a_map_that_yaml_only_wraps_is_read(gamesweep, board):
    run_board(gamesweep, board)
    assert pick(gamesweep.rows("export", "c.h5"), "shape", "outcome") == [("3x3", "second")]


def test_a_graph_file_with_a_latin_1_name_gives_valid_text(gamesweep):
    name = os.fsdecode(b"caf\xe9.txt")
    gamesweep.write(name, "a b\n")
    assert gamesweep.rows("solve", "one-way", f"graph={name}")[0]["graph"] == "caf\ufffd.txt"


def test_a_config_with_a_latin_1_name_gives_valid_text(gamesweep):
    name = os.fsdecode(b"caf\xe9.yaml")
    config = gamesweep.write(name, "sweeps: [{game: subtraction, moves: 1, heap: 0..3}]")
    gamesweep("run", config, "--output", "c.h5", errors="replace")
    with h5py.File(gamesweep.folder / "c.h5") as file:
        assert file.attrs["config_name"] == "caf\ufffd"

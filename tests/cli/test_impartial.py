"""The impartial games through the program."""
import csv
import re
import shlex
from pathlib import Path

import h5py
import pytest

from sweeps import BRIEFLY

DATA = Path(__file__).resolve().parents[1] / "data/impartial"
KNOWN = list(csv.DictReader((DATA / "known.csv").read_text().splitlines()))
ROADS = "S,T\nT,A\nT,U\nU,V\nV,B\nS,far end\nfar end,C\nR,S\n"


def solve(gamesweep, words):
    return gamesweep.rows("solve", *shlex.split(words))


def entries(rows, *columns):
    return [tuple(row[name] for name in columns) if len(columns) > 1 else row[columns[0]] for row in rows]


def dataset(group, name):
    return group[name][...]


def run(gamesweep, sweep, *flags, code=0):
    config = gamesweep.write("case.yaml", f"sweeps:\n  - {{name: t, {sweep}}}\n")
    return gamesweep("run", config, "--output", "case.h5", *flags, code=code)


@pytest.mark.parametrize("config", sorted(DATA.glob("cases/*.yaml")), ids=lambda path: path.stem)
def test_tables_of_a_separate_solver(gamesweep, config):
    columns, *expected = csv.reader(config.with_suffix(".csv").read_text().splitlines())
    gamesweep("run", config, "--output", "case.h5")
    assert sorted(entries(gamesweep.rows("export", "case.h5"), *columns)) == sorted(map(tuple, expected))


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: f"{known['solve']} {known['column']}")
def test_published_values(gamesweep, known):
    assert " ".join(entries(solve(gamesweep, known["solve"]), known["column"])) == known["entries"]


@pytest.mark.parametrize("words, sets", [
    ("moves=4,1,3", ["1 3 4"]),
    ("'moves=1 3 4'", ["1 3 4"]),
    ("'moves=[2, 1..4]'", ["1 2", "2 3", "2 4"]),
    ("'moves=[[1, 2], [2, 1], {all: 3..5}]'", ["1 2", "3 4 5"]),
    ("'moves={subsets: 1..3}'", ["1", "1 2", "1 2 3", "1 3", "2", "2 3", "3"]),
    ("'moves={subsets: [1, 3, 5], size: 2}'", ["1 3", "1 5", "3 5"]),
    ("moves=1,2 multiple=2..3", ["2 4", "3 6"]),
])
def test_ways_to_write_sets(gamesweep, words, sets):
    assert entries(solve(gamesweep, f"subtraction {words}"), "moves") == sets


def test_route_and_huge_heap(gamesweep):
    assert entries(solve(gamesweep, "subtraction moves=2,4,7"), "lead_in", "block") == [("0011", "110")]
    rows = solve(gamesweep, "subtraction moves=1,2,3 heap=999999999999999999..1e18")
    assert entries(rows, "grundy", "winning_moves", "game_length") == [("3", "3", ""), ("0", "", "")]


def test_a_value_that_was_not_computed_is_empty(gamesweep):
    rows = solve(gamesweep, "piece piece=knight,rook,queen row=1e18 col=2")
    assert entries(rows, "grundy", "outcome", "winning_moves") == [
        ("", "first", "1000000000000000001,0"), ("1000000000000000002", "first", "2,2"), ("", "first", "1,2")]


def test_dense_tables_agree_with_single_squares(gamesweep):
    gamesweep("run", gamesweep.write("dense.yaml", """
        sweeps:
          - {name: dense, game: piece, piece: [knight, queen], rows: 7, cols: 40}
          - {name: squares, game: piece, piece: [knight, queen], row: 0..6, col: 0..39}
          - {name: own, game: piece, piece: {slides: [[-1, 0], [0, -1], [-1, -1]]}, rows: 7, cols: 40}
        """), "--output", "dense.h5")
    own, = gamesweep.rows("export", "dense.h5", "--table", "own")
    with h5py.File(gamesweep.folder / "dense.h5") as file:
        for piece in ("knight", "queen"):
            table = dataset(file["dense"], f"tables/{piece}-7x40")
            assert table.tolist() == dataset(file["squares"], f"maps/{piece}").tolist()
        assert table.shape == (7, 40)
        assert table.tolist() == dataset(file["own"], own["dataset"]).tolist()


@pytest.mark.large
def test_census_shards_merge_and_only_the_whole_has_an_answer(gamesweep):
    config = gamesweep.write("census.yaml", "sweeps: [{name: t, game: subtraction-census, largest_move: 26}]")
    for shard in (0, 1):
        gamesweep("run", config, "--shard", f"{shard}/2", "--output", f"{shard}.h5")
    assert entries(gamesweep.rows("export", "0.h5"), "longest_period", "status") == [("", "pending")]
    gamesweep("merge", "0.h5", "1.h5", "--output", "all.h5")
    row, = gamesweep.rows("export", "all.h5")
    assert entries(gamesweep.rows("solve", "subtraction", f"moves={row['moves']}"), "period") == ["1256"]
    assert (row["longest_period"], row["sets"]) == ("1256", str(2**25))
    with h5py.File(gamesweep.folder / "all.h5") as file:
        assert dataset(file["t"], "histograms/outcome-26")[:, 1].sum() == 2**25


def test_octal_values_are_stored_through_one_period(gamesweep):
    run(gamesweep, "game: octal, code: [0.6, 0.770], max_heap: 200")
    rows = gamesweep.rows("export", "case.h5")
    assert entries(rows, "code", "period", "status") == [("0.6", "", "solved"), ("0.77", "12", "solved")]
    with h5py.File(gamesweep.folder / "case.h5") as file:
        officers, kayles = (dataset(file["t"], row["dataset"]) for row in rows)
    assert (len(kayles), kayles.itemsize) == (71 + 12, 1)
    assert list(map(str, officers)) == entries(solve(gamesweep, "octal code=.6 heap=0..200"), "grundy")


def test_every_octal_code(gamesweep):
    codes = entries(solve(gamesweep, "octal 'code={digits: 2}' heap=3"), "code")
    assert codes == [f"0.{number:02o}".rstrip("0") for number in range(1, 64)]


def test_an_endless_search_stops_unknown_and_resumes(gamesweep):
    config = gamesweep.write("case.yaml", BRIEFLY + "sweeps: [{game: octal, code: 0.6, heap: 1e18}]")
    words = ["run", config, "--output", "case.h5"]
    gamesweep(*words, code=75)
    assert entries(gamesweep.rows("export", "case.h5"), "grundy", "outcome") == [("", "unknown")]
    assert "resuming from saved progress" in gamesweep(*words, code=75).stderr


def test_one_way_labels_every_vertex_and_finds_the_ends(gamesweep):
    gamesweep.write("roads.csv", ROADS)
    rows = {row["start"]: row for row in solve(gamesweep, "one-way graph=roads.csv")}
    assert {name for name, row in rows.items() if row["outcome"] == "second"} == {"A", "B", "C", "S", "U"}
    assert entries([rows["S"]], "forced_ends", "possible_ends") == [("C", "A B C")]
    assert entries(solve(gamesweep, "one-way graph=roads.csv start=R ends=B"), "possible_ends") == ["B"]


def test_a_changed_graph_is_solved_anew(gamesweep):
    for edges, outcome in (("a -> b", "first"), ("a -> b -> c", "second")):
        gamesweep.write("g.dot", f"digraph {{ {edges} }}")
        run(gamesweep, "game: one-way, graph: g.dot, start: a")
        assert entries(gamesweep.rows("export", "case.h5"), "outcome") == [outcome]


@pytest.mark.large
def test_a_garden_a_million_deep(gamesweep):
    gamesweep.write("deep.txt", "(" * 10**6 + ")" * 10**6 + "()")
    output = gamesweep("solve", "pruning", "garden={file: deep.txt}", "--format", "csv").stdout
    assert ",1000001,1000001,first,2,1," in output[-200:]


def test_every_garden_of_a_size(gamesweep):
    assert len(set(entries(solve(gamesweep, "pruning twigs=9"), "garden"))) == 719  # OEIS A000081


def test_the_loop_graph_is_a_one_way_game_with_the_same_labels(gamesweep):
    row, = solve(gamesweep, "loop-the-loop loops=8 dot=true")
    labels = dict(re.findall(r'label="([^"]*)\\n([NP])"', (gamesweep.folder / row["dot_file"]).read_text()))
    vertices = solve(gamesweep, f"one-way graph={row['dot_file']}")
    assert len(labels) == int(row["positions"])
    assert labels == {row["start"]: "N" if row["outcome"] == "first" else "P" for row in vertices}
    positions = gamesweep.rows("solve", "loop-the-loop", "position=" + ",".join(entries(vertices, "start")))
    assert entries(positions, "grundy") == entries(vertices, "grundy")


def test_sums_sweep_their_parts(gamesweep):
    parts = "[{game: subtraction, moves: [1, 2, 3], heap: 1..3}, {game: pruning, garden: (())}]"
    rows = gamesweep.rows("solve", "sum", f"parts={parts}")
    assert entries(rows, "part_values", "grundy", "winning_moves") == [
        ("1 2", "3", "2:2"), ("2 2", "0", ""), ("3 2", "1", "1:1")]


@pytest.mark.parametrize("words, cause", [
    ("subtraction moves=0,1", "too small"),
    ("subtraction moves=primes", "add `heap`"),
    ("subtraction 'moves={subsets: 1..40}'", "at most 1,000,000 sets"),
    ("subtraction 'moves=[1, [2, 3]]'", "a list of sets"),
    ("subtraction-census largest_move=64", "jobs"),
    ("piece 'piece={steps: [[1, -1], [-1, 1]]}' row=1 col=1", "1,-1 and -1,1 can be combined for ever"),
    ("piece 'piece={slides: [0, 1]}' row=1 col=1", "can be repeated for ever"),
    ("wythoff square=5F", "expected a cell"),
    ("one-way graph=cycle.txt", "b -> c -> d -> b"),
    ("one-way graph=roads.csv start=Z", "no vertex `Z`"),
    ("one-way graph=roads.csv ends=S", "no end point"),
    ("pruning 'garden=(()'", "lacks 1 closing"),
    ("loop-the-loop 'position=3)'", "closes no loop"),
    ("loop-the-loop loops=15 dot=true", "at most 14 loops"),
    ("octal code=0.G", "a point and digits"),
    ("sum 'parts=[{game: octal, code: .77}]'", "name no position"),
    ("sum 'parts=[{game: wythoff, row: 5000, col: 1}]'", "needs Grundy values"),
])
def test_refusals_name_the_cause(gamesweep, words, cause):
    gamesweep.write("cycle.txt", "a b\nb c\nc d\nd b\n")
    gamesweep.write("roads.csv", ROADS)
    assert cause in gamesweep("solve", *shlex.split(words), code=2).stderr


def test_each_published_record_is_the_period_of_its_set(gamesweep, root):
    sections = (root / "results/published/impartial-records.md").read_text().split("\n## ")
    for section, column, count in ((sections[1], "period", 32), (sections[2], "grundy_period", 26)):
        cells = [line.split("|") for line in re.findall(r"^\| *\d.*", section, re.M)]
        records = {row[4].strip(): row[3].strip() for row in cells}
        sets = [[int(move) for move in moves.split()] for moves in records]
        rows = gamesweep.rows("solve", "subtraction", f"moves={sets}")
        assert len(records) == count
        assert dict(entries(rows, "moves", column)) == records

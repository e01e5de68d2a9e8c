"""`solve`: Python values in, DataFrames out."""
import csv
import datetime
import io
import itertools
import pickle
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import gamesweep

PYTHON_NIM = {"state": {"n": range(9)}, "moves": [{"for": {"k": "1..n"}, "to": {"n": "n - k"}}]}


def as_text(table):
    return [{name: "" if pd.isna(entry) else str(entry) for name, entry in row.items()}
            for row in table.astype(object).drop(columns="seconds").to_dict("records")]


@pytest.mark.parametrize("game, keys, words", [
    ("zigzag", dict(rows=range(3, 8, 2), cols=np.int64(4), start="all"), "rows=3,5,7 cols=4 start=all"),
    ("zigzag", dict(rows=np.array([4, 3]), cols=4.0, start=(1, 2), grid=None), "rows=3..4 cols=4 start=1,2"),
    ("zigzag", dict(shape=(3, 4), start=[(1, 1), [0, 2]], goals={"a": (0, 0), "b": np.array([0, 3])}),
     "shape=3x4 start=[[1,1],[0,2]] goals=same-row"),
    ("subtraction", dict(moves={1, 3, 4}, heap=(10**18 - n for n in range(3))),
     "moves=1,3,4 heap=999999999999999998..10^18"),
    ("octal", dict(code=0.00007, heap=range(12, 8, -1), where="heap != 10"), "code=0.00007 heap=9,11,12"),
    ("octal", dict(code=np.float32(0.77), heap=pd.Series([4, 5]), misere=np.True_),
     "code=0.77 heap=4,5 misere=true"),
    ("custom", PYTHON_NIM, "state={n:\t0..8} moves={for:\t{k:\t1..n},to:\t{n:\tn-k}}"),
], ids=lambda case: case if isinstance(case, str) else "")
def test_the_table_is_the_commands(command, game, keys, words):
    printed = command("solve", game, *words.split(" "), "--threads", 1, "--format", "csv").stdout
    expected = [{name: entry for name, entry in row.items() if name != "seconds"}
                for row in csv.DictReader(io.StringIO(printed))]
    assert as_text(gamesweep.solve(game, threads=1, **keys)) == expected


def test_entries_have_their_own_types():
    table = gamesweep.solve("subtraction", moves=[1, 3, 4], heap=[5, 10**18 - 1])
    assert isinstance(table, pd.DataFrame)
    assert table.heap.dtype == np.int64 and table.heap.tolist() == [5, 10**18 - 1]
    assert table.outcome.dtype == "category" and table.outcome.tolist() == ["first", "second"]
    assert table.winning_moves.tolist() == ["3", ""]
    periods = gamesweep.solve("octal", code=["0.77", "0.6"], max_heap=500).set_index("code").period
    assert periods.dtype == "Int64" and periods["0.77"] == 12 and periods["0.6"] is pd.NA


@pytest.mark.parametrize("heap, number", [(2.0**58, 2**58), (np.float32(2**30), 2**30),
                                          (np.array([2**30], dtype=np.float32), 2**30)])
def test_a_whole_float_is_its_own_value(heap, number):
    assert gamesweep.solve("subtraction", moves=[1, 2], heap=heap).heap.tolist() == [number]


@pytest.mark.parametrize("keys, advice", [
    (dict(heap=pd.DataFrame([[7, 8]])), "DataFrame"), (dict(heap="1,500"), "`1500`"),
    (dict(heap=range(9), where="heap in [2, 1-3]"), "`1..3`"),
])
def test_a_doubtful_value_is_refused_each_time(keys, advice):
    for _ in range(2):
        with pytest.raises(ValueError, match=advice):
            gamesweep.solve("subtraction", moves=[1, 2], **keys)


@pytest.mark.parametrize("code", [0.123456701234567012, np.float32(0.123456712)])
def test_a_float_that_may_have_lost_digits_is_no_code(code):
    with pytest.raises(ValueError, match="as a string"):
        gamesweep.solve("octal", code=code, heap=3)


def test_a_typed_claim_gets_the_commands_checks():
    with pytest.raises(ValueError, match="`1..3`"):
        gamesweep.solve("subtraction", moves=[1, 2], heap=range(5)).check("heap in [1-3]")


def test_the_empty_tuple_is_a_vertex():
    tree = nx.DiGraph([((), (0,)), ((0,), (0, 1))])
    table = gamesweep.solve("one-way", graph=tree)
    assert dict(zip(table.start, table.grundy)) == {"()": 0, "0": 1, "0,1": 0}
    assert gamesweep.solve("one-way", graph=tree, start=()).start.tolist() == ["()"]
    assert gamesweep.solve("zigzag", board=tree, goals={"a": (), "b": (0, 1)}).best_move.tolist() == ["()"]


def test_unfinished_rows_are_missing_and_cause_a_warning():
    with pytest.warns(UserWarning, match="1 job over budget") as caught:
        table = gamesweep.solve("zigzag", rows=21, cols=21, time_per_job=datetime.timedelta(milliseconds=10),
                                memory=2**27)
    assert caught[0].filename == __file__
    assert (table.status[0], table.outcome[0], table.start[0]) == ("over-budget", "unknown", "10,10")
    assert table.best_move[0] is pd.NA


def test_a_graph_is_a_board():
    lattice = gamesweep.solve("zigzag", rows=3, cols=4, start="all")
    graph = gamesweep.solve("zigzag", board=nx.grid_2d_graph(3, 4), goals={"a": (0, 0), "b": (2, 3)})
    assert dict(zip(graph.start, graph.outcome)) == dict(zip(lattice.start, lattice.outcome))
    some = gamesweep.solve("zigzag", board=nx.petersen_graph(), goals={"a": 0, "b": 7}, start=range(2, 5))
    assert sorted(some.start) == ["2", "3", "4"]


def test_a_directed_graph_keeps_its_names_and_lone_vertices():
    graph = nx.DiGraph([((0, 1), "<b> & é"), ("<b> & é", 7)], name="my graph")
    graph.add_node("alone", colour=object())
    table = gamesweep.solve("one-way", graph=graph)
    assert dict(zip(table.start, table.grundy)) == {"0,1": 0, "<b> & é": 1, "7": 0, "alone": 0}
    assert table.graph[0].startswith("my-graph")
    with pytest.raises(ValueError, match="would both be named `1`"):
        gamesweep.solve("one-way", graph=nx.DiGraph([(1, "1")]))


def test_a_path_names_a_file():
    Path("arrows.txt").write_text("a b\nb c\n")
    assert gamesweep.solve("one-way", graph=Path("arrows.txt"), start="b").outcome.tolist() == ["first"]


@pytest.mark.parametrize("game, keys", [
    ("zigzg", {}), ("zigzag", dict(rows=3, colls=3)), ("zigzag", dict(rows=-1, cols=3)),
    ("zigzag", dict(rows=2**70, cols=3)), ("zigzag", dict(rows=3, cols=3, where="outcome == first")),
    ("one-way", dict(graph="absent.txt")), ("custom", dict(state="{n: 1}", moves="{to: {n: 1 - n}}")),
])
def test_errors_have_the_commands_message(command, game, keys):
    with pytest.raises(ValueError) as caught:
        gamesweep.solve(game, **keys)
    said = command("solve", game, *(f"{key}={value}" for key, value in keys.items()), code=2).stderr
    assert said.endswith(f"gamesweep: {caught.value}\n")


def endless_list():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize("value", [
    object(), [], range(0), [None], float("nan"), 1j, 2.5, "a\0b", "\ud800", "\udcff", b"\xff", {1: 2}, pd.NA,
    range(10**30), itertools.count(), endless_list(), np.zeros((2, 2, 2)), nx.Graph(), "[" * 10**5,
], ids=lambda value: type(value).__name__)
def test_an_odd_value_is_refused(value):
    with pytest.raises(ValueError):
        gamesweep.solve("zigzag", rows=value, cols=3)


def test_a_failed_job_is_an_exception():
    with pytest.raises(RuntimeError, match="raise --memory"):
        gamesweep.solve("custom", state={"n": 10**12}, moves={"to": {"n": "n - 1"}}, memory="32M")


def test_a_table_judges_claims_and_draws_itself():
    table = gamesweep.solve("zigzag", rows=3, cols=range(3, 8), start="all")
    verdict = table.check("outcome == first", when="cols > 3")
    losses = table[(table.outcome != "first") & (table.cols > 3)]
    assert (verdict.finding, verdict.counterexamples) == ("refuted", len(losses))
    assert verdict.smallest_counterexample in losses.index
    with pytest.raises(ValueError, match="unknown column `outcom`"):
        table.check("outcom == first")
    assert table.arrays["maps/3x3"][1].tolist() == ["first", "second", "first"]
    figures = {figure.title: figure.svg for figure in table.figures()}
    assert ElementTree.fromstring(figures["3x5"]).tag.endswith("svg")
    assert figures["3x5"].strip() in table._repr_html_() and "<table" in table._repr_html_()


def test_what_is_made_of_a_table_is_a_plain_frame():
    table = gamesweep.solve("octal", code=0.77, heap=range(5))
    for frame in (pickle.loads(pickle.dumps(table)), table.copy(), table[table.heap >= 0]):
        assert type(frame) is pd.DataFrame and frame.equals(table)


def test_every_game_of_the_command_is_there(command):
    listed = [line.split()[0] for line in command("games").stdout.splitlines() if line[0] != " "]
    assert list(gamesweep.games()) == listed
    assert gamesweep.games()["zigzag"].defaults["grid"] == "square"

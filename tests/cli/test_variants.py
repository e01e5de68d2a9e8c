"""Misère play, Nim, take-and-break codes and graphs with cycles, through the program."""
import re
import shutil

import h5py
import pytest

import sweeps

LOOPY = "ash elm\nelm ash\noak fir\nash oak\nyew ash\npine yew\npine fir\n"


def words_of(text):
    return re.split(r" (?=\w+=)", text)


def solve(gamesweep, text, *columns):
    rows = gamesweep.rows("solve", *words_of(text))
    return [tuple(row[name] for name in columns) if len(columns) > 1 else row[columns[0]] for row in rows]


def test_the_publications_in_misere_play(gamesweep, root):
    gamesweep("run", root / "configs/misere.yaml", "--output", "out.h5")
    verdicts = gamesweep("check", "out.h5").stdout
    assert "loops=34" in verdicts
    shown = gamesweep("show", "out.h5", "--table", "horse").stdout
    assert "knight, misère" in shown
    gamesweep("report", "out.h5", "--output", "out.html")


def test_results_from_before_the_misere_key_are_found(gamesweep, root):
    folder = root / "tests/data/formats"
    shutil.copy(folder / "results-v1-impartial.h5", gamesweep.folder / "out.h5")
    text = (folder / "results-v1-impartial.yaml").read_text()
    config = gamesweep.write("a.yaml", text.replace("{name:", "{misere: false, name:"))
    assert "7 done before, 0 to run" in gamesweep("run", config, "--output", "out.h5").stderr
    config = gamesweep.write("a.yaml", text.replace("{name:", "{misere: true, name:"))
    assert "0 done before, 7 to run" in gamesweep("run", config, "--output", "out.h5").stderr
    assert gamesweep.rows("export", "out.h5", "--table", "kayles")[0]["genus"] == "4^146"


def test_misere_shards_merge_to_the_whole(gamesweep):
    config = gamesweep.write("a.yaml", """
        sweeps:
          - {name: codes, game: octal, code: [kayles, grundy, 0.3F], heap: 1..20, misere: true}
          - {name: nim, game: nim, heaps: [0..3, 0..3], misere: true}
          - {name: census, game: subtraction-census, largest_move: 5..8, misere: true}""")
    gamesweep("run", config, "--output", "whole.h5")
    for shard in range(2):
        gamesweep("run", config, "--shard", f"{shard}/2", "--output", f"{shard}.h5")
    gamesweep("merge", "0.h5", "1.h5", "--output", "merged.h5")
    for table in ("codes", "nim", "census"):
        merged, whole = (sweeps.answers(gamesweep.folder / name, table) for name in ("merged.h5", "whole.h5"))
        assert merged == whole
    assert {row["misere"] for row in gamesweep.rows("export", "merged.h5", "--table", "census")} == {"true"}
    assert "Nim heap_1 heap_2" in gamesweep("show", "merged.h5", "--table", "nim").stdout


@pytest.mark.parametrize("keys", [
    "game: octal, code: kayles, heap: 400",
    "game: sum, parts: [{game: loop-the-loop, loops: 400}, {game: nim, heaps: 4}]",
])
def test_a_stopped_misere_search_is_taken_up(gamesweep, keys):
    for resumes, limit in ((False, "200ms"), (True, "300ms")):
        text = f"limits: {{time_per_job: {limit}}}\nsweeps: [{{{keys}, misere: true}}]"
        done = gamesweep("run", gamesweep.write("a.yaml", text), "--output", "out.h5", code=None)
        assert ("resuming from saved progress" in done.stderr) == resumes
        assert "not used" not in done.stderr


def test_misere_tables_and_graphs(gamesweep):
    config = gamesweep.write("a.yaml", """
        sweeps:
          - {name: queen, game: wythoff, rows: 2, cols: 4, misere: true}
          - {name: loops, game: loop-the-loop, loops: 4, dot: true, misere: true}""")
    gamesweep("run", config, "--output", "out.h5")
    with h5py.File(gamesweep.folder / "out.h5") as file:
        assert file["queen/tables/queen-2x4"][...].tolist() == [[1, 0, 2, 3], [0, 2, 1, 4]]
    assert '"4\\nP"' in (gamesweep.folder / "loop-the-loop-misere-any-4.dot").read_text()


@pytest.mark.parametrize("text, columns, expected", [
    ("nim heaps=3,4,5", "heaps heap_3 grundy winning_moves", [("3 4 5", "5", "2", "1:2")]),
    ("nim heaps=3 4 5", "heaps", ["3 4 5"]),
    ("nim heaps=[[1, 1..2], [1, 2], [7]]", "heaps heap_2", [("1 1", "1"), ("1 2", "2"), ("7", "")]),
    ("nim heaps=[0..3, 0..3] where=xor(heap_1, heap_2) == 3 and heap_1 < 2", "heaps", ["0 3", "1 2"]),
    ("nim heaps=[1e18, 1] misere=true", "winning_moves", [f"1:{10**18}"]),
    ("octal code=grundy,kayles,0.777... heap=7", "code grundy",
     [("0.77", "2"), ("0.[7]", "7"), ("4!.0", "0")]),
    ("octal code=0.8 heap=4", "winning_moves", ["1+1+1"]),
    ("octal code=0.[30] max_heap=500", "period largest_value", [("", "1")]),
    ("octal code=0.[3]", "max_heap largest_value", [("10000", "10000")]),
    ("octal code=0.303 heap=1e18 misere=true", "genus", ["0^120"]),
    ("subtraction moves=fibonacci heap=0..40 where=heap % 10 == 4", "grundy", ["0", "0", "0", "4"]),
    ("subtraction moves={1,3,4} misere=true", "period block", [("7", "1010111")]),
    ("piece piece=horse square=[[4, 5], [1e18, 2]]", "piece outcome",
     [("knight", "second"), ("knight", "first")]),
    ("wythoff pair=0..2 misere=true", "lower upper", [("2", "2"), ("0", "1"), ("3", "5")]),
    ("loop-the-loop max_loops=40 misere=true", "last_losing_start", ["31"]),
    ("pruning garden=()()() misere=true", "outcome genus", [("second", "1^031")]),
    ("one-way graph=loopy.txt cycles=draw start=pine,yew", "grundy outcome winning_moves",
     [("", "draw", ""), ("", "first", "fir")]),
    ("sum parts=[{game: one-way, graph: loopy.txt, cycles: draw, start: pine}, {game: nim, heaps: 0..1}]",
     "outcome part_values", [("first", "inf 0"), ("draw", "inf 1")]),
    ("sum parts=[{game: octal, code: kayles, heap: 5}, {game: nim, heaps: [2, 1]}] misere=true",
     "parts misere_grundy part_values",
     [("[octal code=0.77 heap=5] + [nim heaps=2 1]", "5", "4^146 3^31")]),
    ("sum parts=[{game: octal, code: 0.77, heap: 1..3}, {game: wythoff, row: 1..3, col: 0}] "
     "where=heap_1 == row_2 and col == 0", "grundy", ["0", "0", "0"]),
])
def test_answers(gamesweep, text, columns, expected):
    gamesweep.write("loopy.txt", LOOPY)
    assert solve(gamesweep, text, *columns.split()) == expected


@pytest.mark.parametrize("text, cause", [
    ("nim heaps=[1, [2, 3]]", "a list of such lists"),
    ("nim heaps=1,2 misere=false,true", "a sweep of its own"),
    ("octal code=kayles misere=true", "give `heap`"),
    ("octal code=kayles heap=1e18 misere=true", "needs a search"),
    ("octal code=kales heap=1", "dawsons-kayles"),
    ("piece piece=king square=1,2,3", "a row and a column"),
    ("piece piece=king square=1,2 row=1", "not both"),
    ("one-way graph=loopy.txt", "cycles: draw"),
    ("sum parts=[{game: nim, heaps: 1, misere: true}]", "beside `parts`"),
    ("sum parts=[{game: one-way, graph: loopy.txt, cycles: draw}] misere=true", "no graph with a cycle"),
])
def test_refusals(gamesweep, text, cause):
    gamesweep.write("loopy.txt", LOOPY)
    assert cause in gamesweep("solve", *words_of(text), code=2).stderr


def test_the_last_move_loses_in_play(gamesweep):
    text = gamesweep("play", "nim", "heaps=2", "misere=true", input="2\n").stdout
    assert "Whoever cannot move wins." in text and "I win." in text

"""The board games through the program. tests/boards checks their rules against brute force."""
import csv
import shlex
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "data/boards"
KNOWN = list(csv.DictReader((DATA / "known.csv").read_text().splitlines()))


def solve(gamesweep, words):
    return gamesweep.rows("solve", *shlex.split(words))


def entries(rows, *columns):
    return [tuple(row[name] for name in columns) if len(columns) > 1 else row[columns[0]] for row in rows]


def by_value(row):
    return tuple(entry.removesuffix(".0") for entry in row)


@pytest.mark.parametrize("config", sorted(DATA.glob("cases/*.yaml")), ids=lambda path: path.stem)
def test_tables_of_a_separate_solver(gamesweep, config):
    columns, *expected = csv.reader(config.with_suffix(".csv").read_text().splitlines())
    gamesweep("run", config, "--output", "case.h5")
    found = entries(gamesweep.rows("export", "case.h5"), *columns)
    assert sorted(map(by_value, found)) == sorted(map(by_value, expected))


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["solve"])
def test_published_values(gamesweep, known):
    assert entries(solve(gamesweep, known["solve"]), known["column"]) == known["entries"].split()


@pytest.mark.parametrize("words, cause", [
    ("cram rows=17 cols=17", "17x17 board has more than 496 possible moves"),
    ("col rows=1..1000 cols=1..1000", "more than 1024 cells"),
    ("node-kayles rows=1000 cols=1000 grid=queen", "more than 1024 cells"),
    ("domineering board=path.txt", "a graph has none"),
    ("domineering shape=2x2x2", "two dimensions"),
    ("domineering rows=3 cols=3 grid=hex", "no one meaning on the hex grid"),
    ("placement tiles=../.# rows=3 cols=3 grid=hex", "tiles that are turned have no one meaning"),
    ("placement left=.. rows=3 cols=3", "each player needs a tile"),
    ("placement tiles=## rows=3 cols=3", "covers nothing"),
    ("placement tiles=.x rows=3 cols=3", "draw a cell as"),
    ("placement left=.. right=./. rows=3 cols=3 misere=true", "normal play only"),
    ("cram board=L../...", "only Col and Snort"),
    ("snort rows=2 cols=2 values=grundy", "no Grundy value"),
    ("snort rows=2 cols=2 values=canonical move_order=1", "would confirm nothing"),
    ("zigzag rows=3 cols=3 grid=queen", "queen"),
])
def test_what_cannot_be_played_is_refused_with_the_cause(gamesweep, words, cause):
    gamesweep.write("path.txt", "a b\nb c\n")
    assert cause in gamesweep("solve", *words.split(), code=2).stderr


def test_where_may_exclude_boards_beyond_the_limit(gamesweep):
    gamesweep.write("few.yaml", """
        sweeps:
          - {name: few, game: cram, rows: [2, 30, 900], cols: [3, 30], where: rows * cols < 10}""")
    gamesweep("run", "few.yaml", "--output", "few.h5")
    assert entries(gamesweep.rows("export", "few.h5"), "shape", "grundy") == [("2x3", "1")]


def test_keys_name_colours_and_tiles(gamesweep):
    rows = solve(gamesweep, "snort board=[L.,R.,l.,..] values=canonical")
    assert entries(rows, "board", "value") == [("L.", "1"), ("R.", "-1"), ("", "{1|-1}")]
    turned = solve(gamesweep, """placement 'tiles=["#./..", "../#./##", "././."]' rows=2 cols=3""")
    assert entries(turned, "tiles") == ["... ../.#"]
    drawn = solve(gamesweep, """placement 'left=["#./.."]' 'right=["#.."]' rows=2 cols=3""")
    assert entries(drawn, "left", "right") == [("#./..", "..")]


@pytest.mark.parametrize("notation, move", [("numbers", "0,0-0,1-1,0"), ("chess", "a1-a2-b2")])
def test_a_tile_lies_as_it_is_drawn_in_either_notation(gamesweep, notation, move):
    rows = solve(gamesweep, f"placement left=../.# right=... board=../.# notation={notation}")
    assert entries(rows, "class", "left_move", "right_move") == [("L", move, "")]


def test_graphs_and_their_families(gamesweep):
    gamesweep.write("path.txt", "a b-1\nb-1 c\nc d\n")
    rows = solve(gamesweep, "arc-kayles board=path.txt")
    assert entries(rows, "grundy", "winning_move", "board_file") == [("2", 'c-"b-1"', "path.txt")]
    assert "You win" in gamesweep("play", "arc-kayles", "board=path.txt", input="b-1 c\n").stdout
    gamesweep.write("three.g6", "B?\nBO\nBW\nBw\n")
    assert sorted(entries(solve(gamesweep, "node-kayles board=three.g6"), "grundy")) == ["0", "1", "1", "2"]


@pytest.mark.parametrize("misere, column", [("false", "grundy"), ("true", "genus")])
def test_a_row_of_cram_is_dawsons_kayles(gamesweep, misere, column):
    heaps = solve(gamesweep, f"octal code=0.07 heap=1..20 misere={misere}")
    boards = solve(gamesweep, f"cram rows=1 cols=1..20 misere={misere}")
    assert entries(boards, column) == entries(heaps, column)

    def sums(part):
        rows = solve(gamesweep, f"sum 'parts=[{part}, {{game: nim, heaps: [0..2]}}]' misere={misere}")
        return entries(rows, "outcome", "part_values")

    assert sums("{game: cram, rows: 1, cols: 1..9}") == sums("{game: octal, code: 0.07, heap: 1..9}")


def test_outcomes_alone_take_fewer_nodes(gamesweep):
    [whole], [short] = (solve(gamesweep, f"cram shape=3x8 values={kind} --threads 1")
                        for kind in ("grundy", "outcome"))
    assert (whole["grundy"], short["outcome"]) == ("3", "first")
    assert "grundy" not in short
    assert 0 < int(short["nodes"]) < int(whole["nodes"])


def test_shards_merge_into_a_table_with_claims(gamesweep):
    gamesweep.write("cram.yaml", """
        sweeps:
          - name: cram
            game: cram
            rows: 1..4
            cols: 1..5
            claims:
              - {name: even sides lose, when: rows % 2 == 0 and cols % 2 == 0, then: outcome == second}""")
    for shard in range(2):
        gamesweep("run", "cram.yaml", "--shard", f"{shard}/2")
    gamesweep("merge", *gamesweep.folder.glob("results/cram.shard*.h5"), "--output", "all.h5")
    assert "holds on" in gamesweep("check", "all.h5").stdout
    assert "Grundy values" in gamesweep("show", "all.h5").stdout
    table = gamesweep("export", "all.h5", "--pivot", "rows,cols", "--value", "grundy", "--format", "csv")
    assert table.stdout.splitlines()[3] == "3,1,1,0,1,1"


def test_explain_draws_the_board_and_values_its_components(gamesweep):
    text = " ".join(gamesweep("explain", "domineering", "board=..#./..#.").stdout.split())
    assert "2 components: {0,0 0,1 1,0 1,1} has the value {1|-1}; {0,3 1,3} has the value 1." in text
    assert "{0,2 0,3} has the Grundy value 1" in gamesweep("explain", "cram", "board=.#..").stdout
    assert "coloured by Left" in gamesweep("explain", "col", "board=L../...").stdout


def test_explain_values_a_small_component_after_a_hard_one_has_used_up_the_time(gamesweep):
    board = "/".join([".#" + "." * 11] * 2 + ["##" + "." * 11] + ["." * 13] * 10)
    done = gamesweep("explain", "domineering", f"board={board}", "--time-limit", "0.05s", code=75)
    assert "{0,0 1,0} has the value 1;" in " ".join(done.stdout.split())


def test_play_takes_the_cells_of_a_move_in_any_order(gamesweep):
    words = ["domineering", "rows=2", "cols=2", "to_move=right"]
    text = gamesweep("play", *words, input="0,0-1,0\n0,1 0,0\n").stdout
    assert text.count("Illegal move") == 1
    assert "You win" in text


@pytest.mark.parametrize("move", ["(0, 0)-(0, 1)", "(0, 1) (0, 0)", "(0,0) - (0,1)"])
def test_play_takes_cells_in_brackets(gamesweep, move):
    assert "You win" in gamesweep("play", "cram", "shape=1x2", input=f"{move}\n").stdout


def test_another_move_order_gives_another_proof(gamesweep):
    [usual], [other] = (solve(gamesweep, f"cram shape=3x9 move_order={order} --threads 1")
                        for order in (0, 1))
    assert usual["grundy"] == other["grundy"] == "1"
    assert usual["nodes"] != other["nodes"]

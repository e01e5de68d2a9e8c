"""The zigzag game through the program: known tables, mirror images, maps, analyses and bad input."""
import csv
import functools
from pathlib import Path

import h5py
import pytest

from sweeps import wait_for

CASES = sorted((Path(__file__).resolve().parents[1] / "data/zigzag").glob("*.yaml"))
SQUARE = [(0, 1), (1, 0), (0, -1), (-1, 0)]
STEPS = {"square": SQUARE, "hex": SQUARE + [(1, 1), (-1, -1)], "hex-acute": SQUARE + [(1, -1), (-1, 1)]}


def solve(gamesweep, *words, **options):
    return gamesweep.rows("solve", "zigzag", *words, **options)


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def run_sweep(gamesweep, keys):
    """Runs one sweep named `table`, and opens its group."""
    gamesweep("run", gamesweep.write("sweep.yaml", f"sweeps:\n- {{name: table, game: zigzag, {keys}}}"),
              "--output", "sweep.h5")
    return h5py.File(gamesweep.folder / "sweep.h5")["table"]


def labelled(dataset):
    labels = dataset.attrs["flag_meanings"]
    labels = (labels.decode() if isinstance(labels, bytes) else labels).split()
    return [labels[code] for code in dataset[...].flat]


@pytest.mark.parametrize("config", CASES, ids=lambda path: path.stem)
def test_tables_of_a_separate_solver_are_reproduced(gamesweep, config):
    columns, *expected = csv.reader(config.with_suffix(".csv").read_text().splitlines())
    gamesweep("run", config, "--output", "case.h5")
    assert sorted(pick(gamesweep.rows("export", "case.h5"), *columns)) == sorted(map(tuple, expected))


def plain_move_values(row):
    """The value of each first move under `stuck: draw`, by minimax on the row's own board."""
    def cell(text):
        return tuple(map(int, text.split(",")))

    marks = (row.get("board") or "/".join(["." * int(row["cols"])] * int(row["rows"]))).split("/")
    cells = frozenset((r, c) for r, line in enumerate(marks) for c, mark in enumerate(line) if mark == ".")
    goals = (cell(row["goal_a"]), cell(row["goal_b"]))

    @functools.cache
    def scores(token, free, mover):
        moves = [(token[0] + down, token[1] + right) for down, right in STEPS[row["grid"]]]
        return {move: (1 if move == goals[mover] else -1) if move in goals
                else -max(scores(move, free - {move}, 1 - mover).values(), default=0)
                for move in sorted(moves) if move in free}

    start = cell(row["start"])
    return {f"{r},{c}": ["draw", "win", "loss"][score]
            for (r, c), score in scores(start, cells - {start}, 0).items()}


@pytest.mark.parametrize("board", [("rows=2,3", "cols=3"), ("board=..#/.../#../..#",)])
def test_moves_are_given_on_the_board_that_was_asked_about(gamesweep, board):
    rows = solve(gamesweep, *board, "grid=square,hex,hex-acute", "goals=all", "start=all", "analysis=all")
    assert len(rows) > 1000
    for row in rows:
        values = plain_move_values(row)
        assert row["move_values"] == " ".join(f"{move}={value}" for move, value in values.items())
        assert values[row["best_move"]] == {"first": "win", "second": "loss", "draw": "draw"}[row["outcome"]]
        assert int(row["winning_moves"]) == list(values.values()).count("win")
        line = row["line"].split()
        assert line[0] == row["best_move"]
        if row["outcome"] != "draw":
            assert line[-1] == row["goal_a" if row["outcome"] == "first" else "goal_b"]
        assert row["length"] == ("" if row["outcome"] == "draw" else str(len(line)))


def test_mirror_images_are_searched_once(gamesweep):
    rows = solve(gamesweep, "rows=5,7", "cols=5,7", "where=rows != cols")
    assert pick(rows, "shape", "outcome") == [("5x7", "first"), ("7x5", "first")]
    assert sorted(int(row["nodes"]) > 0 for row in rows) == [False, True]
    rows = solve(gamesweep, "rows=4", "cols=4", "grid=king", "goals=all", "start=all", "stuck=wins")
    assert len(rows) == 16 * 15 * 14
    assert 0 < sum(int(row["nodes"]) > 0 for row in rows) <= (16 * 15 * 14 + 2 * 4 * 3 * 2) // 8


def test_exchanging_the_goals_is_another_question(gamesweep):
    rows = solve(gamesweep, "rows=3", "cols=3", "start=0,1",
                 "goals=[{a: [0, 0], b: [2, 2]}, {a: [2, 2], b: [0, 0]}]", "analysis=moves")
    assert pick(rows, "goal_a", "outcome") == [("0,0", "first"), ("2,2", "first")]
    assert rows[0]["move_values"] == "0,0=win 0,2=win 1,1=draw"
    assert rows[1]["move_values"].startswith("0,0=loss")


def test_a_board_swept_in_full_gets_a_map(gamesweep):
    group = run_sweep(gamesweep, "board: A.#/.../#.B, start: all, analysis: moves")
    assert group["maps/3x3"].shape == (3, 3)
    assert labelled(group["maps/3x3"]) == "goal-a first hole first first second hole second goal-b".split()
    rows = [row for row in gamesweep.rows("export", "sweep.h5") if row["outcome"] == "first"]
    assert list(group["mistakes/3x3"]) == [sum(int(row[f"{kind}_moves"]) for row in rows)
                                           for kind in ("winning", "drawing", "losing")]


def test_maps_are_named_by_what_tells_them_apart(gamesweep):
    group = run_sweep(gamesweep,
                      "rows: 2, cols: 3, start: all, stuck: [draw, wins], goals: [diagonal, same-row]")
    assert {"2x3_draw_a0-0_b0-2", "2x3_wins_a0-0_b1-2"} < set(group["maps"])


def test_every_placement_of_the_goals_makes_one_array(gamesweep):
    stack = run_sweep(gamesweep, "rows: 2, cols: 3, start: all, goals: all")["maps/2x3"]
    assert stack.shape == (6, 6, 2, 3)
    labels = labelled(stack)
    for row in gamesweep.rows("export", "sweep.h5"):
        a, b, start = (3 * int(row[name][0]) + int(row[name][2]) for name in ("goal_a", "goal_b", "start"))
        assert labels[(a * 6 + b) * 6 + start] == row["outcome"]


def test_some_starts_make_no_map(gamesweep):
    assert "maps" not in run_sweep(gamesweep, "rows: 4, cols: 4")


def test_shapes_may_differ_in_their_dimensions(gamesweep):
    rows = solve(gamesweep, "shape=3x3,3x3x3,3x3")
    assert pick(rows, "shape", "layers", "start") == [("3x3", "", "1,1"), ("3x3x3", "3", "1,1,1")]


def test_a_drawn_map_may_be_spaced_or_in_a_file(gamesweep):
    gamesweep.write("ring.txt", "a . . .\r\n . # # s\r\n  . . . b\r\n")
    columns = ("shape", "board", "goal_a", "goal_b", "start", "outcome")
    expected = [("3x4", "..../.##./....", "0,0", "2,3", "1,3", "first")]
    assert pick(solve(gamesweep, "board=ring.txt"), *columns) == expected
    assert pick(solve(gamesweep, "board=[A.../.##S/...B, ring.txt]"), *columns) == expected


def test_a_graph_plays_like_the_lattice_that_it_copies(gamesweep):
    edges = [f"r{r} c{c},r{r + down} c{c + right}" for r in range(3) for c in range(4)
             for down, right in [(0, 1), (1, 0), (1, 1)] if r + down < 3 and c + right < 4]
    gamesweep.write("one.csv", "\n".join(edges))
    gamesweep.write("other.csv", "\n".join(reversed(edges)))
    rows = solve(gamesweep, "board=[one.csv, other.csv]", "goals={a: r0 c0, b: r2 c3}", "analysis=line")
    lattice = solve(gamesweep, "rows=3", "cols=4", "grid=hex", "start=all")
    assert pick(rows, "outcome") == pick(lattice, "outcome")
    assert pick(rows, "grid", "start", "line", "enters_a")[0] == ("graph", "r0 c1", '"r0 c0"', "either")


def test_a_path_hands_the_turn_on(gamesweep):
    (start,) = solve(gamesweep, "rows=3", "cols=5", "analysis=moves")
    for move, value in (pair.split("=") for pair in start["move_values"].split()):
        (row,) = solve(gamesweep, "rows=3", "cols=5", f"path={move}")
        assert row["to_move"] == "b"
        assert row["outcome"] == {"win": "second", "loss": "first", "draw": "draw"}[value]
    assert pick(solve(gamesweep, "rows=3", "cols=5", "path=[[1, 1], [0, 1]]"), "path", "best_move") == \
        [("1,1 0,1", "0,0")]


def test_who_enters_each_goal(gamesweep):
    columns = ("distance_a", "distance_b", "enters_a", "enters_b")
    assert pick(solve(gamesweep, "rows=3", "cols=4", "start=1,1"), *columns) == [("2", "3", "b", "a")]
    assert pick(solve(gamesweep, "board=S.AB"), *columns) == [("2", "", "b", "nobody")]


def test_a_beaten_strategy_comes_with_the_game_that_beats_it(gamesweep):
    rows = solve(gamesweep, "rows=1", "cols=6", "start=0,3", "strategy=[conjecture-1, {a: [right]}]")
    assert sorted(pick(rows, "strategy", "strategy_result", "refutation", "refutation_length")) == [
        ("a: goal left", "win", "", ""), ("a: right", "loss", "0,4 0,5", "2")]


def test_more_players(gamesweep):
    # A has one move, and then B chooses between the corridors to its own goal and to C's.
    assert pick(solve(gamesweep, "board=A##B/#S../###C", "players=3"), "goal_c", "winner") == [("2,3", "c")]
    rows = solve(gamesweep, "rows=3", "cols=3", "players=4", "start=all")
    assert pick(rows, "goal_c", "goal_d")[0] == ("0,2", "2,0")
    assert [row["winner"] for row in rows] == ["a", "a", "nobody", "nobody", "nobody"]


def test_presets_give_defaults_that_keys_override(gamesweep):
    columns = ("shape", "grid", "stuck", "start")
    assert pick(solve(gamesweep, "preset=rastros"), *columns, "outcome") == \
        [("7x7", "king", "loses", "4,4", "first")]
    assert pick(solve(gamesweep, "preset=hex-slimetrail", "rows=5"), *columns) == \
        [("5x7", "hex", "keep-reachable", "2,3")]


def test_matching_goes_past_the_limit_of_the_search(gamesweep):
    rows = solve(gamesweep, "rows=41", "cols=41", "stuck=loses", "start=all")
    assert len(rows) == 41 * 41 - 2
    assert {row["outcome"] for row in rows} == {"first", "second"}


def test_a_large_map_is_known_by_its_digest(gamesweep):
    for hole in (500, 502):
        marks = "." * hole + "#" + "." * (130 * 130 - hole - 1)
        gamesweep.write(f"{hole}.txt", "\n".join(marks[row:row + 130] for row in range(0, len(marks), 130)))
    group = run_sweep(gamesweep, "board: [500.txt, 502.txt], stuck: loses, start: all")
    maps = [labelled(grid) for name, grid in group["maps"].items() if name.startswith("130x130_")]
    assert sorted(labels.index("hole") for labels in maps) == [500, 502]
    boards = {row["board"] for row in gamesweep.rows("export", "sweep.h5")}
    assert [board[:20] for board in boards] == ["16899 cells, digest "] * 2


@pytest.mark.parametrize("question", ["goals", "boards", "mistakes", "winning-moves", "strategies",
                                      "goal-control", "players"])
@pytest.mark.large
def test_the_claims_about_each_question_come_out_as_stated(gamesweep, root, question):
    gamesweep("run", root / f"configs/zigzag-{question}.yaml", "--output", "question.h5")
    assert " rows" in gamesweep("check", "question.h5").stdout


def test_the_published_rastros_openings_are_found_again(gamesweep, root):
    published = gamesweep.rows("export", root / "results/published/rastros.h5", "--table", "openings")
    columns = ("shape", "grid", "stuck", "start", "outcome", "move_values")
    assert pick(solve(gamesweep, "preset=rastros", "analysis=moves"), *columns) == pick(published, *columns)


def test_an_unfinished_job_is_unknown(gamesweep):
    config = gamesweep.write("hard.yaml", "sweeps: [{name: hard, game: zigzag, rows: 21, cols: 21}]")
    with gamesweep.start("run", config, "--output", "hard.h5", "--save-every", "10ms") as process:
        try:
            # The first question is too short for a save.
            wait_for(lambda: list(gamesweep.folder.glob("hard.h5.progress/*.progress")), "the long question")
        finally:
            process.terminate()
    assert process.returncode == 75
    assert pick(gamesweep.rows("export", "hard.h5"), "outcome", "best_move", "proved", "status") == \
        [("unknown", "", "not first", "pending")]


@pytest.mark.parametrize("words, cause", [
    ("rows=33 cols=33", "a search takes at most 1024"),
    ("rows=40 cols=40 grid=king stuck=loses", "a search takes at most 1024"),
    ("rows=2000 cols=2000 stuck=loses", "at most 1048576 cells"),
    ("rows=32 cols=32 goals=all start=all", "jobs"),
    ("rows=1 cols=1", "the same cell"),
    ("rows=1 cols=2 start=all", "is a goal"),
    ("rows=3 cols=3 start=5,5", "start `5,5` is not a cell of the 3x3 board"),
    ("rows=3 cols=3 start=middle", "center"),
    ("rows=3 cols=3 goals={a:[0,0]}", "goals"),
    ("rows=3 cols=3 path=0,2", "is not legal"),
    ("rows=3 cols=3 path=[[0,1],[0,0]]", "ends the game"),
    ("rows=3 cols=3 shape=3x3", "shape"),
    ("shape=[3x3,4]", "write shapes as in"),
    ("rows=3 cols=3 goals=[[0,0],[2,2]]", "whose goal"),
    ("shape=3x3x3 grid=hex", "two dimensions"),
    ("start=all", "no board"),
    ("board=A../..", "fill it up"),
    ("board=A.A/S.B", "each goal once"),
    ("board=A.C/S.B", "set `players`"),
    ("board=missing.txt", "missing.txt"),
    ("board=edges.txt", "no corners"),
    ("board=edges.txt goals=all grid=king", "leave `grid` out"),
    ("board=gaps.txt", "uneven gaps"),
    ("rows=3 cols=3 strategy=a:lefft", "did you mean `left`"),
    ("rows=4 cols=4 strategy=conjecture-1", "names no strategy"),
    ("rows=3 cols=3 players=3 analysis=moves", "two players"),
])
def test_bad_input_is_explained(gamesweep, words, cause):
    gamesweep.write("edges.txt", "1 2\n2 3\n")
    gamesweep.write("gaps.txt", "A. ..\n.. .B\n")
    assert cause in gamesweep("solve", "zigzag", *words.split(), code=2).stderr

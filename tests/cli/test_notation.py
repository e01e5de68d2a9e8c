"""Zigzag's boards and notation: wrapped and knight boards, chess names, saved games and whose turn it is."""
import h5py
import pytest

RASTROS = "....2\n....#\n..##*\n.....\n1....\n\n01: d3 e4\n02: e3\n"
KING = ("grid=king", "stuck=loses")


def solve(gamesweep, *words):
    return gamesweep.rows("solve", "zigzag", *words)


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_wrapped_board_plays_like_its_graph(gamesweep):
    edges = [f"{r}_{c} {(r + down) % 3}_{(c + right) % 4}" for r in range(3) for c in range(4)
             for down, right in [(0, 1), (1, 0)]]
    gamesweep.write("torus.txt", "\n".join(edges))
    graph = solve(gamesweep, "board=torus.txt", "goals=all")
    torus = solve(gamesweep, "rows=3", "cols=4", "wrap=both", "goals=all", "start=all")
    assert pick(torus, "outcome", "distance_a") == pick(graph, "outcome", "distance_a")
    assert {row["board_file"] for row in graph} == {"torus.txt"}


def test_new_boards_have_maps_and_certificates(gamesweep):
    gamesweep("run", gamesweep.write("c.yaml", """
        sweeps:
          - {game: zigzag, rows: 3, cols: 4, grid: [square, knight], wrap: [none, cols], start: all,
             certificates: true}"""), "--output", "c.h5")
    with h5py.File(gamesweep.folder / "c.h5") as file:
        assert set(file["zigzag/maps"]) >= {"3x4_square", "3x4_knight", "3x4_square_wrap-cols",
                                            "3x4_knight_wrap-cols"}
    for row in gamesweep.rows("export", "c.h5")[::7]:
        facts = gamesweep("verify", row["certificate"]).stdout
        assert f"grid: {row['grid']}\n" in facts and f"outcome: {row['outcome']}\n" in facts
        assert ("wrap: cols" in facts) == (row["wrap"] == "cols")
    gamesweep("verify", "c.h5")
    assert "wrap: cols" in gamesweep("show", "c.h5").stdout


def test_a_board_without_seams_is_the_job_that_it_was(gamesweep):
    sweep = "sweeps: [{game: zigzag, rows: 5, cols: 6, start: all, wrap: %s}]"
    gamesweep("run", gamesweep.write("c.yaml", sweep % "none"), "--output", "c.h5")
    before = gamesweep.rows("export", "c.h5")
    assert "wrap" not in before[0]
    gamesweep("run", gamesweep.write("c.yaml", sweep % "[none, rows]"), "--output", "c.h5")
    after = [row for row in gamesweep.rows("export", "c.h5") if not row["wrap"]]
    assert pick(after, "start", "seconds") == pick(before, "start", "seconds")


@pytest.mark.parametrize("path", ["d3 e4 e3", "D3,E4,E3", "[d3, e4, e3]"])
def test_chess_names_are_read_and_printed(gamesweep, path):
    board = ("rows=5", "cols=5", *KING, "analysis=moves")
    (named,) = solve(gamesweep, *board, "start=c3", f"path={path}")
    (plain,) = solve(gamesweep, *board, "start=2,2", "path=2,3 3,4 2,4")
    assert pick([named], "start", "path", "goal_a", "goal_b", "start_row") == \
        [("c3", "d3 e4 e3", "a1", "e5", "2")]
    assert named["move_values"] == " ".join(f"{'abcde'[int(move[2])]}{int(move[0]) + 1}{move[3:]}"
                                            for move in plain["move_values"].split())


def test_notation_can_be_asked_for_and_goes_past_z(gamesweep):
    assert pick(solve(gamesweep, "rows=2", "cols=28", "start=aa2"), "start_col", "goal_b") == [("26", "ab2")]
    assert solve(gamesweep, "rows=3", "cols=3", "notation=chess")[0]["start"] == "b2"
    assert solve(gamesweep, "rows=3", "cols=3", "start=c2", "notation=numbers")[0]["start"] == "1,2"
    assert solve(gamesweep, "rows=3", "cols=3", "goals={a: c1, b: a3}")[0]["start"] == "b2"


def test_a_long_strip_is_named_and_verified_in_chess_names(gamesweep):
    sweep = "{game: zigzag, rows: 3, cols: 2000, start: c2, to_move: [a, b], certificates: true}"
    gamesweep("run", gamesweep.write("c.yaml", f"sweeps: [{sweep}]"), "--output", "c.h5")
    rows = gamesweep.rows("export", "c.h5")
    assert pick(rows, "start", "goal_a", "goal_b") == [("c2", "a1", "bxx3")] * 2
    assert {row["best_move"] for row in rows} <= {"b2", "d2", "c1", "c3"}
    gamesweep("verify", "c.h5")


def test_up_is_towards_the_top_of_the_drawing(gamesweep):
    words = ("rows=5", "cols=1", "strategy=a:up")
    assert solve(gamesweep, *words)[0]["strategy_result"] == "win"
    assert pick(solve(gamesweep, *words, "start=a3"), "strategy", "refutation") == [("a: up", "a4 a5")]


def test_a_saved_game_is_the_position_after_its_moves(gamesweep):
    gamesweep.write("saved.txt", RASTROS)
    columns = ("start", "path", "goal_a", "goal_b", "to_move", "outcome")
    assert pick(solve(gamesweep, "board=saved.txt", *KING), *columns) == \
        [("c3", "d3 e4 e3", "a1", "e5", "b", "second")]
    assert pick(solve(gamesweep, "board=saved.txt", "preset=rastros", "path=e2"), "path", "to_move") == \
        [("d3 e4 e3 e2", "a")]


def test_a_diagram_can_give_b_the_move(gamesweep):
    gamesweep.write("diagram.txt", RASTROS.split("\n\n")[0])
    assumed = gamesweep("solve", "zigzag", "board=diagram.txt", *KING, code=2)
    assert "after 3 moves it is B's turn" in assumed.stderr and "to_move" in assumed.stderr
    rows = solve(gamesweep, "board=diagram.txt", *KING, "to_move=b")
    assert pick(rows, "goal_a", "to_move", "outcome") == [("4,0", "b", "second")]
    assert "B's turn" in gamesweep("solve", "zigzag", "board=A../#S./..B", code=2).stderr
    assert "warning" not in gamesweep("solve", "zigzag", "board=A.#/.S./..B").stderr
    for mover, outcome in (("a", "first"), ("b", "second")):
        done = gamesweep("solve", "zigzag", "board=A*../.#../...B", f"to_move={mover}", "--columns=outcome")
        assert done.stdout.split() == ["outcome", outcome] and "warning" not in done.stderr


def test_b_to_move_is_a_to_move_with_the_goals_exchanged(gamesweep):
    board = ("rows=3", "cols=4", "start=all", "analysis=moves")
    b_first = solve(gamesweep, *board, "to_move=b", "strategy=b:nearer")
    exchanged = solve(gamesweep, *board, "goals={a: [2, 3], b: [0, 0]}", "strategy=a:nearer")
    assert pick(b_first, "outcome", "move_values", "strategy_result", "distance_b") == \
        pick(exchanged, "outcome", "move_values", "strategy_result", "distance_a")
    assert pick(b_first, "start", "goal_a", "strategy", "enters_a")[0] == ("0,1", "0,0", "b: nearer", "b")
    assert "B may move to" in gamesweep("play", "zigzag", "rows=3", "cols=3", "to_move=b", input="").stdout


def test_chess_names_on_a_drawn_map_say_where_rank_1_is(gamesweep):
    words = ("board=A../.../#.B", "start=b1")
    assert "notation: chess" in gamesweep("solve", "zigzag", *words, code=2).stderr
    assert pick(solve(gamesweep, *words, "notation=numbers"), "goal_a", "board") == [("0,0", ".../.../#..")]
    assert solve(gamesweep, "board=.../#../...", "start=b1")[0]["start"] == "b1"  # The same either way up.
    assert pick(solve(gamesweep, *words, "notation=chess"), "goal_a", "board") == [("a3", "#../.../...")]


def test_letters_are_a_map_or_a_graph_once_that_is_settled(gamesweep):
    gamesweep.write("g.txt", "a s\ns b\n")
    rows = solve(gamesweep, "board=g.txt", "format=edges", "goals={a: a, b: b}")
    assert pick(rows, "grid", "start") == [("graph", "s")]
    gamesweep.write("map.txt", "as\nsb\n")
    assert pick(solve(gamesweep, "board=map.txt"), "shape", "start") == [("2x2", "0,1"), ("2x2", "1,0")]


def test_play_takes_chess_names(gamesweep):
    out = gamesweep("play", "zigzag", "rows=5", "cols=5", input="z9\nd3\n").stdout
    assert "z9 is off the 5x5 board" in out and "I play d" in out.replace("I play e", "I play d")
    out = gamesweep("play", "wythoff", "square=E4", input="A9\nC2\n").stdout
    assert "queen at E4" in out and "`A9` is not among" in out and "You can force a win" in out
    assert "I play A1" in gamesweep("play", "wythoff", "row=3", "col=4", input="d4\n").stdout


def test_where_excludes_boards_that_are_too_large(gamesweep):
    rows = solve(gamesweep, "rows=2,2000", "cols=3,2000", "start=0,1", "stuck=draw,loses",
                 "where=rows * cols <= 10 or (stuck == loses and rows == 2)")
    assert sorted(pick(rows, "shape", "stuck")) == [("2x2000", "loses"), ("2x3", "draw"), ("2x3", "loses")]
    refused = gamesweep("solve", "zigzag", "rows=3,40", "cols=40", "grid=king", "where=start_row > 1", code=2)
    assert "the 40x40 board" in refused.stderr


@pytest.mark.parametrize("words, cause", [
    ("shape=3x3x3 wrap=cols", "two dimensions"),
    ("rows=3 cols=3 grid=honeycomb wrap=cols", "even number"),
    ("rows=4 cols=4 wrap=cols strategy=a:left", "do not wrap"),
    ("rows=3 cols=3 start=d4", "start `d4` is not a cell"),
    ("rows=3 cols=3 path=b1 to_move=a", "it is B's turn"),
    ("rows=3 cols=4 players=3 to_move=b", "two players"),
    ("board=saved.txt to_move=a grid=king", "it is B's turn"),
    ("board=saved.txt", "is not legal"),
    ("board=moved.txt", "`e2`, counted from the bottom row, should be `*`"),
    ("board=renumbered.txt", "should have the number 2"),
    ("board=A*../.#../...B", "`to_move: a` or `to_move: b`"),
    ("board=A.*C/.##./...B players=3", "it is C's turn"),
    ("board=two.txt", "one map or several"),
    ("board=titled.txt", "one map or several"),
    ("board=letters.txt", "`format: edges`"),
    ("board=1*./.*2", "several tokens"),
    ("board=1##/..*", "the game is over"),
])
def test_bad_input_is_explained(gamesweep, words, cause):
    gamesweep.write("saved.txt", RASTROS)
    gamesweep.write("two.txt", "A . S\n. . B\n\nS . .\n. . .\n")
    gamesweep.write("titled.txt", "# one map\nA.S\n..B\n\n# another map\nS..\n...\n")
    gamesweep.write("letters.txt", "a s\ns b\n")
    gamesweep.write("moved.txt", RASTROS.replace("e3", "e2"))
    gamesweep.write("renumbered.txt", RASTROS.replace("02", "03"))
    assert cause in gamesweep("solve", "zigzag", *words.split(), code=2).stderr


@pytest.mark.parametrize("board, named, numbered", [
    ("rows=4 cols=5", "goals={a: [0,0], b: [2,last]}", "goals={a: [0,0], b: [2,4]}"),
    ("rows=4 cols=5", "goals={a: [[0,1], last], b: [last,0]}", "goals={a: [[0,1], 4], b: [3,0]}"),
    ("rows=4 cols=6", "start=[[0, last], 1]", "start=[[0, 3], 1]"),
    ("rows=4 cols=6", "start=(1, last); (Last, 2)", "start=1,5; 3,2"),
    ("rows=2..4 cols=6", "start=2..last,1..last step 2", "start=2..3,1..5 step 2"),
    ("rows=4 cols=5 goals=same-row", "start=last,last", "start=3,4"),
    ("rows=4 cols=5 start=1,3", "path=1,last 2,last", "path=1,4 2,4"),
    ("rows=4 cols=5 start=2,1", "path=[last, 1]", "path=3,1"),
    ("shape=2x3x4", "start=[[0,last,last], [last,0,1]]", "start=[[0,2,3], [1,0,1]]"),
    ("board=A..#/..../..B.", "start=1,last", "start=1,3"),
    ("rows=5000 cols=3", "goals={a: [0,last], b: [last,1]}", "goals={a: [0,2], b: [4999,1]}"),
    ("rows=3 cols=1000000000000", "start=1,last", "start=1,999999999999"),
])
def test_last_names_the_end_of_any_axis(gamesweep, board, named, numbered):
    columns = ("shape", "goal_a", "goal_b", "start", "outcome", "distance_a", "best_move")
    words = [*board.split(), "--threads", 1]  # Several threads may find another best move.
    assert pick(solve(gamesweep, named, *words), *columns) == \
        pick(solve(gamesweep, numbered, *words), *columns)


def test_last_follows_each_board_of_a_sweep(gamesweep):
    rows = solve(gamesweep, "rows=3", "cols=4,5,5000", "start=1,1", "goals={a: [0,0], b: [1,last]}")
    assert pick(rows, "goal_b", "distance_b") == [("1,3", "2"), ("1,4", "3"), ("1,4999", "4998")]


def test_last_may_name_a_vertex(gamesweep):
    gamesweep.write("line.txt", "first middle\nmiddle last\n")
    assert pick(solve(gamesweep, "board=line.txt", "goals={a: last, b: first}"), "goal_a", "best_move") == \
        [("last", "last")]


def test_last_is_no_part_of_a_difference(gamesweep):
    assert "`last-4`" in gamesweep("solve", "zigzag", "rows=3", "cols=5", "start=1,last-4", code=2).stderr


def test_a_map_may_have_another_encoding(gamesweep):
    (gamesweep.folder / "map.txt").write_bytes("# café corner\nA..\n.S.\n..B\n".encode("cp1252"))
    refusal = gamesweep("solve", "zigzag", "board=map.txt", code=2).stderr
    assert "map.txt:1: " in refusal and "`encoding`" in refusal
    assert pick(solve(gamesweep, "board=map.txt", "encoding=windows-1252"), "shape", "outcome") == \
        [("3x3", "second")]


def test_a_board_file_may_have_another_encoding(gamesweep):
    (gamesweep.folder / "line.txt").write_bytes("café b\nb c\n".encode("latin1"))
    rows = solve(gamesweep, "board=line.txt", "encoding=latin1", "goals={a: café, b: c}")
    assert pick(rows, "goal_a", "start") == [("café", "b")]

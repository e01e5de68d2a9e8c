"""`show`: maps, statistics and tables that fit a terminal."""
import os
import pty
import subprocess

import pytest


def results(gamesweep, keys, *flags, code=0):
    config = gamesweep.write("sweep.yaml", f"sweeps: [{{name: table, {keys}}}]")
    gamesweep("run", config, "--output", "sweep.h5", *flags, code=code)
    return "sweep.h5"


def test_a_map_has_the_outcome_of_each_start(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 4, cols: 3, goals: same-row, start: all")
    text = gamesweep("show", file).stdout
    letters = {(int(row["start_row"]), int(row["start_col"])): row["outcome"][0].upper()
               for row in gamesweep.rows("export", "sweep.h5")}
    letters.update({(0, 0): "A", (0, 2): "B"})
    assert letters[3, 1] == "D"
    assert "\n".join(f"{r} " + " ".join(letters[r, c] for c in range(3)) for r in range(4)) in text
    assert "D = draw" in text
    assert "1 draw" in text
    assert "\x1b" not in text


def test_two_hundred_boards_stand_side_by_side(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 2..11, cols: 2..21, start: all, stuck: loses")
    lines = gamesweep("show", file, "--rows", "0", env={**os.environ, "COLUMNS": "120"}).stdout.splitlines()
    words = " ".join(lines).split()
    assert all(f"{rows}x{cols}" in words for rows in range(2, 12) for cols in range(2, 22))
    assert max(map(len, lines)) <= 120
    assert len(lines) < 700


def test_what_is_left_out_is_counted(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 3, cols: 3..6, start: all")
    text = gamesweep("show", file, "--rows", "5", "--maps", "1").stdout
    assert "and 41 more rows" in text
    assert "and 3 more;" in text
    assert "more" not in gamesweep("show", file, "--rows", "all").stdout
    assert "--rows" in gamesweep("show", file, "--rows", "-1", code=2).stderr


def test_unfinished_starts_are_unknown_and_not_draws(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 15, cols: 15", "--time-limit", "10ms", code=75)
    shown = gamesweep("show", file)
    text = shown.stdout
    assert " 7 . . . . . . . ? . . . . . . .\n" in text
    assert "? = unknown" in text
    assert "D = draw" not in text
    assert "Unfinished, and so unknown: 1 job." in shown.stderr


def test_no_row_may_match(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 3, cols: 3")
    assert "0 rows" in gamesweep("show", file, "--where", "rows > 3").stdout


def test_a_terminal_gets_colour_unless_it_declines(gamesweep):
    file = results(gamesweep, "game: zigzag, rows: 3, cols: 3")

    def on_terminal(no_color):
        reader, writer = pty.openpty()
        subprocess.run([gamesweep.path, "show", file], stdout=writer, cwd=gamesweep.folder, check=True,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
        os.close(writer)
        output = b""
        with open(reader, "rb", buffering=0) as terminal:
            while b"seconds" not in output:
                output += terminal.read(4096)
        return output

    assert b"\x1b[" in on_terminal("")
    assert b"\x1b[" not in on_terminal("1")


def test_grundy_values_and_routes(gamesweep):
    queen = gamesweep("show", results(gamesweep, "game: wythoff, row: 0..2, col: 0..3")).stdout
    assert "      1  1  2  0  4\n" in queen
    gamesweep.write("routes.yaml", "sweeps: [{name: routes, game: subtraction, moves: [1, 2, 3]}]")
    gamesweep("run", "routes.yaml", "--output", "routes.h5")
    assert "|S F F F|S F F F|" in gamesweep("show", "routes.h5").stdout


def test_one_shard_of_many_can_be_viewed(gamesweep, root):
    gamesweep("run", root / "configs/tour.yaml", "--output", "tour.h5", "--shard", "99/100")
    gamesweep("report", "tour.h5")
    for text in (gamesweep("show", "tour.h5").stderr, (gamesweep.folder / "tour.html").read_text()):
        assert "This file is shard 99/100. Unfinished" in text
        assert "Some figures are missing" not in text


@pytest.mark.parametrize("keys, starts", [
    ("start: [1, 2]", "1,2"), ("start: all", "every start"), ("start: center", "the centre"),
    ("start: [[1, 1], [1, 2]]", "1,1 or 1,2"),
    ("start: all, where: start_row > 0", "only some starts"),
    ("where: 2 * start_col < cols", "only some central starts")])
def test_an_overview_names_its_starts(gamesweep, keys, starts):
    file = results(gamesweep, f"game: zigzag, rows: 3..6, cols: 4..7, stuck: loses, {keys}")
    assert f"\nOutcomes from {starts}\n" in gamesweep("show", file).stdout


def test_a_partisan_game_has_the_letters_of_its_table(gamesweep):
    moves = "[{by: left, for: {k: [1, 4]}, to: {n: n - k}}, {by: right, for: {k: 2..3}, to: {n: n - k}}]"
    file = results(gamesweep, f"game: custom, state: {{n: 0..9}}, moves: {moves}")
    classes = [row["class"] for row in gamesweep.rows("export", file)]
    text = gamesweep("show", file).stdout
    assert set(classes) == set("LRNP") and " 0: " + " ".join(classes) in text
    assert "Outcomes: " + ", ".join(f"{classes.count(letter)} {letter}" for letter in "LRNP") in text
    assert "N = the next player wins" in text and "first player" not in text


def test_a_table_of_classes_says_so(gamesweep):
    text = " ".join(gamesweep("show", results(gamesweep, "game: zigzag, rows: 3, cols: all")).stdout.split())
    assert "Each row is a class" in text and "cols + i * cols_per_i + j * cols_per_j" in text
    assert "goals: 0,0 and 2,last" in text

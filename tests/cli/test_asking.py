"""Asking a question: `solve` on a terminal, choosing rows and columns, and claims from the command line."""
import contextlib
import os
import pty
import re
import subprocess

import pytest


def on_terminal(gamesweep, *words):
    reader, writer = pty.openpty()
    with subprocess.Popen([gamesweep.path, *words, "--quiet"], stdout=writer, cwd=gamesweep.folder,
                          env={**os.environ, "NO_COLOR": "1", "COLUMNS": "100"}) as process:
        os.close(writer)
        output = b""
        # Linux ends a terminal's output with an error.
        with open(reader, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while chunk := terminal.read(4096):
                output += chunk
    assert process.returncode == 0
    return output.decode().replace("\r\n", "\n")


def shown(gamesweep, keys):
    config = gamesweep.write("sweep.yaml", f"sweeps: [{{name: table, game: zigzag, {keys}}}]")
    gamesweep("run", config, "--output", "sweep.h5", "--fresh")
    return gamesweep("show", "sweep.h5", "--rows", "0", env={**os.environ, "COLUMNS": "40"}).stdout


@pytest.fixture
def boards(gamesweep):
    gamesweep("run", gamesweep.write("boards.yaml", """
        sweeps:
          - {name: boards, game: zigzag, rows: 3, cols: 3..4, start: all, claims: [outcome == draw]}
          - {name: sets, game: subtraction, moves: [1, 2]}
    """), "--output", "boards.h5")
    return "boards.h5"


def test_a_terminal_gets_the_answer_and_the_board_first(gamesweep):
    words = ["solve", "zigzag", "rows=8", "cols=8", "start=3,3"]
    text = on_terminal(gamesweep, *words)
    assert text.startswith("Answer: draw\n")
    assert text.index("3 . . . D . . . .") < text.index("best_move: ")
    header = gamesweep(*words).stdout.split("\n")[0].split()
    assert header[0] == "shape"
    assert on_terminal(gamesweep, *words, "--format", "text").split("\n")[0].split() == header


def test_a_terminal_gets_the_values_that_were_asked_for(gamesweep):
    text = on_terminal(gamesweep, "solve", "piece", "piece=rook", "rows=30", "cols=40")
    lines = [line.split()[1:] for line in text.splitlines() if line.split()[:1] == ["29"]]
    assert [int(value) for line in lines for value in line] == [29 ^ col for col in range(40)]


def test_solve_chooses_rows_by_their_results(gamesweep):
    words = ["solve", "zigzag", "rows=3", "cols=3", "start=all"]
    rows = gamesweep.rows(*words, "--where", "outcome == second", "--columns", "outcome,start")
    assert [list(row.values()) for row in rows] == [["second", start] for start in ("0,2", "1,1", "2,0")]
    assert "3 of 7" in on_terminal(gamesweep, *words, "--where", "outcome == second")
    assert "zero" in gamesweep(*words, "--where", "1 / start_row == 1", code=2).stderr


@pytest.mark.parametrize("flags", [["--columns", "outcom"], ["--where", "outcom == draw"],
                                   ["--pivot", "rows,outcom"]])
def test_a_slip_is_refused_before_the_search(gamesweep, flags):
    assert "outcom" in gamesweep("solve", "zigzag", "rows=21", "cols=21", *flags, code=2).stderr


def test_unfinished_rows_that_might_match_are_counted(gamesweep):
    done = gamesweep("solve", "zigzag", "rows=21", "cols=21", "--time-limit", "10ms", "--where",
                     "outcome == draw", code=75)
    assert "1 unfinished row might match" in done.stderr


def test_a_typed_claim_replaces_those_of_the_file(gamesweep, boards):
    done = gamesweep("check", boards, "--claim", "outcome != draw")
    assert done.stdout == "boards: outcome != draw: holds on 17 rows\n"
    assert "not tried on the table sets" in done.stderr
    words = ["check", boards, "--claim", "outcome == first"]
    assert "refuted by 3 of 17 rows" in gamesweep(*words, code=1).stdout
    assert "holds on 10" in gamesweep(*words, "--where", "cols == 4").stdout
    assert "matches no row" in gamesweep(*words, "--where", "cols > 4", code=1).stdout
    assert "outcom" in gamesweep("check", boards, "--claim", "outcom == first", code=2).stderr


def test_show_takes_columns(gamesweep, boards):
    text = gamesweep("show", boards, "--table", "boards", "--columns", "outcome,rows").stdout
    assert "\noutcome  rows\nfirst       3\n" in text


def test_totals_and_maps_are_those_of_the_strategy(gamesweep):
    text = shown(gamesweep, "rows: 4..5, cols: 4..7, start: all, strategy: {a: [goal, left]}, "
                            "where: (start_row + start_col) % 2 == 1")
    results = [row["strategy_result"] for row in gamesweep.rows("export", "sweep.h5")]
    assert len(results) - results.count("win") == 78
    assert "Strategy: 16 won" in text and f"{results.count('loss')} lost" in text
    assert "Perfect play: 94 first" in text
    assert "F" not in text.split()


def test_a_box_of_an_overview_holds_one_game(gamesweep):
    text = shown(gamesweep, "rows: 4, cols: 3..4, start: [3, 1], goals: [diagonal, same-row]")
    assert re.search(r"goals: same-row +goals: diagonal\n.*\n +4  D  F +4  F  F\n", text)
    text = shown(gamesweep, "shape: [2, 2, [2, 3], [2, 3]], start: all")
    assert "layers\\extent 4  2  3" in text


def test_the_starts_of_a_board_share_a_map_though_each_has_its_certificate(gamesweep):
    assert "0 A F S\n1 F S F\n2 S F B" in shown(gamesweep, "rows: 3, cols: 3, start: all, certificates: true")

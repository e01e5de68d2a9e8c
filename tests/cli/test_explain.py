"""`explain`: values, pairings, and strategies as graphs."""
import json
import subprocess

import pytest

DRAW = ("zigzag", "rows=8", "cols=8", "start=3,3")


def explained(gamesweep, *words):
    return json.loads(gamesweep("explain", *words, "--format", "json").stdout)


def cell(text):
    return tuple(map(int, text.split(",")))


def beside(place, rows, cols):
    row, col = place
    return {(r, c) for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            if 0 <= r < rows and 0 <= c < cols}


def check_pairing(pairs, path, rows, cols):
    """The player to move can never leave the pairs, nor be let into a win."""
    goals = [(0, 0), (rows - 1, cols - 1)]
    own, other = goals[::1 if len(path) % 2 else -1]
    mates = {cell(entry): cell(mate) for entry, mate in pairs}
    assert len(set(mates.values())) == len(mates)
    for entry, mate in mates.items():
        assert mate in beside(entry, rows, cols) - set(path) - set(goals)
    for stand in [path[-1], *mates.values()]:
        assert own not in beside(stand, rows, cols)
        assert beside(stand, rows, cols) <= {*mates, *path, other, *beside(other, rows, cols)}


def test_move_values_are_those_of_solve(gamesweep):
    found = explained(gamesweep, *DRAW)
    [row] = gamesweep.rows("solve", *DRAW, "analysis=moves")
    assert found["outcome"] == "draw" and found["to_move"] == "A"
    assert {f"{move['move']}={move['value']}" for move in found["moves"]} == {
        value.replace("loss", "lose") + "s" for value in row["move_values"].split()}


@pytest.mark.parametrize("rows, cols, start, stuck", [
    (8, 8, (3, 3), "draw"), (5, 5, (2, 2), "draw"), (4, 6, (1, 2), "draw"), (5, 5, (2, 2), "loses")])
def test_a_whole_strategy_answers_every_move(gamesweep, rows, cols, start, stuck):
    found = explained(gamesweep, "zigzag", f"rows={rows}", f"cols={cols}", f"start={start[0]},{start[1]}",
                      f"stuck={stuck}", "--depth", "all")
    assert len(found["strategies"]) == (2 if found["outcome"] == "draw" else 1)
    for strategy in found["strategies"]:
        assert strategy["complete"]
        paths = [[start, *map(cell, node["line"])] for node in strategy["nodes"]]
        for node, path in zip(strategy["nodes"], paths):
            own_turn = node["to_move"] == strategy["player"]
            legal = beside(path[-1], rows, cols) - set(path)
            played = {cell(edge["move"]) for edge in node["moves"]}
            if node["end"]:
                assert node["end"] == ("first" if own_turn else "second") or (
                    node["end"] == "draw" and not strategy["wins"])
            elif node["settled"]:
                assert not own_turn
                check_pairing(node["settled"]["pairs"], path, rows, cols)
            else:
                assert played <= legal and len(played) == (1 if own_turn else len(legal))
            for edge in node["moves"]:
                move = cell(edge["move"])
                assert paths[edge["to"]][-1] == (move[::-1] if edge["mirrored"] else move)


def test_mirror_images_and_transpositions_are_merged(gamesweep):
    [strategy] = explained(gamesweep, "zigzag", "rows=5", "cols=5", "--depth", "all")["strategies"]
    first_moves = strategy["nodes"][0]["moves"]
    assert len({edge["to"] for edge in first_moves}) == 2
    assert sum(edge["mirrored"] for edge in first_moves) == 2
    assert sum(len(node["moves"]) for node in strategy["nodes"]) > len(strategy["nodes"]) + 2


def test_a_pairing_is_drawn(gamesweep):
    text = gamesweep("explain", *DRAW, "--figure", "why.svg").stdout
    pairs = explained(gamesweep, *DRAW)["reasons"][1]["pairs"]
    check_pairing(pairs, [(3, 3), (2, 3)], 8, 8)
    picture = text.split("After 2,3")[1].split("7\n", 1)[1].splitlines()
    for (row, col), (mate_row, mate_col) in (map(cell, pair) for pair in pairs):
        assert picture[2 * row][2 + 2 * col] == "x" and picture[2 * mate_row][2 + 2 * mate_col] == "o"
        assert picture[row + mate_row][2 + col + mate_col] == ("-" if row == mate_row else "|")
    assert "x = useless to enter" in text and "D = a drawing move" in text
    assert "useless to enter" in (gamesweep.folder / "why.svg").read_text()


def test_the_parts_of_a_sum_have_their_values(gamesweep):
    text = gamesweep("explain", "nim", "heaps=[3,4,5]").stdout
    assert "First wins" in text and "3 XOR 4 XOR 5 = 2" in text
    found = explained(gamesweep, "nim", "heaps=[3,4,5]", "--depth", "all")
    assert [move["move"] for move in found["moves"] if move["value"] == "wins"] == [
        found["strategies"][0]["nodes"][0]["moves"][0]["move"]]
    assert "XOR" not in gamesweep("explain", "nim", "heaps=[1,1]", "misere=true").stdout


def test_the_manuals_figure_is_todays(gamesweep, root):
    gamesweep("explain", *DRAW, "path=2,3 2,4 2,5 3,5 4,5 4,4 4,3 4,2", "--figure", "draw.svg")
    assert (gamesweep.folder / "draw.svg").read_text() == (root / "docs/images/draw.svg").read_text()


def test_graphviz_reads_the_graph(gamesweep):
    gamesweep.write("odd.csv", 'from,to\n"a""b",c\\\nc\\,d\nd,e\nc\\,e\n')
    odd = ("zigzag", "board=odd.csv", """goals={a: 'a"b', b: e}""", "start=d", "stuck=wins")
    for position in (DRAW, odd):
        words = (*position, "--depth", 3, "--threads", 1)  # Several threads may find another strategy.
        dot = gamesweep("explain", *words, "--format", "dot").stdout
        plain = subprocess.check_output(["dot", "-Tplain"], input=dot, text=True)
        nodes = sum(len(graph["nodes"]) for graph in explained(gamesweep, *words)["strategies"])
        assert plain.count("\nnode ") == nodes > 1


def test_what_time_leaves_open_is_unknown(gamesweep):
    done = gamesweep("explain", "zigzag", "rows=21", "cols=21", "--time-limit", "0.05", "--depth", 2, code=75)
    assert "With best play: unknown" in done.stdout and "time ran out" in done.stderr


def test_time_may_run_out_while_the_position_is_set_up(gamesweep):
    done = gamesweep("explain", "octal", "code=0.6", "heap=1e8", "--time-limit", "0.01", code=75)
    assert done.stdout == "" and "time ran out" in done.stderr


def test_bad_requests_are_refused(gamesweep):
    assert "names 6 positions" in gamesweep("explain", "zigzag", "rows=4..5", "cols=4", code=2).stderr
    assert "--depth" in gamesweep("explain", *DRAW, "--depth", "deep", code=2).stderr
    gamesweep.write("notes.svg", "mine")
    gamesweep("explain", *DRAW, "--figure", "notes.svg", code=2)
    assert (gamesweep.folder / "notes.svg").read_text() == "mine"


def test_a_long_strategy_grows_linearly(gamesweep):
    for form in ("text", "json"):
        short, long = (gamesweep("explain", "subtraction", "moves=1,3,4", f"heap={heap}", "--depth", "all",
                                 "--format", form).stdout for heap in (700, 1400))
        assert len(long) < 2.1 * len(short)
    nodes = json.loads(long)["strategies"][0]["nodes"]
    lines = [[]]
    for node in nodes[1:]:
        assert {"move": node["move"], "to": len(lines), "mirrored": False} in nodes[node["parent"]]["moves"]
        lines.append([*lines[node["parent"]], node["move"]])
    assert [node["line"] for node in nodes] == [line if len(line) <= 100 else None for line in lines]
    assert len(lines[-1]) > 100

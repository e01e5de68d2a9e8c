"""`position`, and the positions that follow from one."""
import random

import networkx as nx
import pytest

import gamesweep

PARTISAN = {"state": {"n": 9}, "moves": [{"by": "left", "for": {"k": [1, 4]}, "to": {"n": "n - k"}},
                                         {"by": "right", "for": {"k": [2, 3]}, "to": {"n": "n - k"}}]}


@pytest.mark.parametrize("game, keys", [
    ("zigzag", dict(rows=4, cols=4, start=(1, 2))),
    ("zigzag", dict(board=nx.petersen_graph(), start=2, goals={"a": 0, "b": 9}, stuck="loses")),
    ("octal", dict(code="0.77", heap=7)),
    ("octal", dict(code="0.77", heap=7, misere=True)),
    ("sum", dict(parts=[{"game": "nim", "heaps": [2, 3]}, {"game": "wythoff", "row": 1, "col": 2}])),
    ("custom", PARTISAN),
])
def test_an_outcome_is_the_best_of_the_moves_values(game, keys):
    """Positions are visited in no order, so the match that they share has to find its way to each."""
    generator = random.Random(17)
    seen = [gamesweep.position(game, **keys)]
    for _ in range(150):
        here = generator.choice(seen)
        values = here.move_values()
        assert list(values) == here.moves() and here.is_over == (not values) == (here.best_move is None)
        if values:
            assert here.outcome == min(values.values(), key=["first", "draw", "second"].index)
            assert values[here.best_move] == here.outcome
            move = generator.choice(here.moves())
            seen.append(here.play(move))
            assert seen[-1].history == [*here.history, move]
    assert any(position.is_over for position in seen)


def test_a_position_agrees_with_the_sweep():
    start = gamesweep.position("zigzag", rows=5, cols=5)
    assert start.outcome == "second"
    for move in start.moves():
        row = gamesweep.solve("zigzag", rows=5, cols=5, path=[move])
        assert start.play(move).outcome == row.outcome[0]


def test_an_illegal_move_changes_nothing():
    here = gamesweep.position("zigzag", rows=3, cols=3).play((0, 1))
    for move, reason in [((1, 1), "has been visited"), ("9,9", "off the 3x3 board"), (None, "not a cell")]:
        with pytest.raises(ValueError, match=reason):
            here.play(move)
    assert here.moves() == ["0,0", "0,2"]
    with pytest.raises(ValueError, match="the game is over"):
        here.play("0,0").play("1,0")
    with pytest.raises(ValueError, match="name one position"):
        gamesweep.position("octal", code="0.77", heap=range(3))


def test_listing_moves_needs_no_search():
    assert len(gamesweep.position("zigzag", rows=21, cols=21).moves()) == 4
    heap = gamesweep.position("nim", heaps=[10**18])
    assert len(heap.moves(limit=3)) == 3 and heap.play(heap.best_move).is_over


def test_a_long_game_needs_no_deep_stack():
    start = here = gamesweep.position("subtraction", moves=1, heap=20_000)
    while not here.is_over:
        here = here.play(1)
    assert (len(here.history), start.outcome, here.outcome) == (20_000, "second", "second")


def test_a_position_draws_itself():
    here = gamesweep.position("zigzag", rows=3, cols=4, start=(1, 1)).play((1, 2))
    assert "1 . # @ ." in str(here)
    assert here._repr_html_().count("<svg") == 1 and "The token is on 1,2" in here.figure().svg
    heap = gamesweep.position("octal", code="0.77", heap=5)
    assert heap.figure() is None and "5 in 0.77" in heap._repr_html_()

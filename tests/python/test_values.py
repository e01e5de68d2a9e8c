"""Values as objects. The known ones are from Winning Ways."""
import itertools
import pickle
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest

import gamesweep
from gamesweep import Value

# Left takes 1 or 3, and Right 2 or 3.
HEAP = {"moves": [{"by": "left", "for": {"k": [1, 3]}, "to": {"n": "n - k"}},
                  {"by": "right", "for": {"k": [2, 3]}, "to": {"n": "n - k"}}]}


def random_tree(dice, depth):
    return tuple(tuple(random_tree(dice, depth - 1) for _ in range(dice.randrange(3) if depth else 0))
                 for _ in "LR")


@cache
def at_most(game, bound):
    return not (any(at_most(bound, left) for left in game[0])
                or any(at_most(right, game) for right in bound[1]))


def value_of(tree):
    return Value.from_options(map(value_of, tree[0]), map(value_of, tree[1]))


def test_the_order_is_that_of_the_definition():
    dice = random.Random(1)
    trees = {tree: value_of(tree) for tree in (random_tree(dice, 4) for _ in range(40))}
    for (one, g), (other, h) in itertools.product(trees.items(), repeat=2):
        below, above = at_most(one, other), at_most(other, one)
        assert (g <= h, g >= h, g == h) == (below, above, below and above)
        assert (g < h, g > h) == (below and not above, above and not below)
        assert g.is_confused_with(h) == (not below and not above)
        assert (g - h).outcome_class == [["N", "L"], ["R", "P"]][below][above]
        assert (g + h).mean == g.mean + h.mean
        assert pickle.loads(pickle.dumps(g)) == Value.from_options(g.left_options, g.right_options) == g


def test_numbers_mix_with_those_of_python():
    half = Value("{0|1}")
    assert half == Fraction(1, 2) == Value(Fraction(1, 2)) and half == 0.5 and half != Fraction(1, 3)
    assert len({half, Fraction(1, 2), Value(np.int64(3)), 3, Value("3*"), Value("{3|3}")}) == 3
    assert (1 - half, half - 1, sum([half] * 3), -3 * half) == (0.5, -0.5, 1.5, -1.5)
    assert 0 < Value("^") < Fraction(1, 1024) and Value("*") != 0 and Value("*") and not Value()
    assert repr(10**18 * Value("^*")) == f"Value('^{10**18}')"


def test_a_hot_game_has_its_measures_and_its_thermograph():
    game = Value("{3|1||-1/2}")
    assert str(game) == "{{3|1}|-1/2}" and not game.is_number
    assert (game.mean, game.temperature, game.left_stop, game.right_stop) == (0.75, 1.25, 1, -0.5)
    assert isinstance(game.mean, Fraction) and (game + 10**18).mean == 10**18 + Fraction(3, 4)
    assert ">5/4</text>" in game._repr_svg_() and game.figure().title == str(game)


@pytest.mark.parametrize("make, error, message", [
    (lambda: Value("{1|2"), ValueError, "at character 1: this is never closed"),
    (lambda: Value("{1|x}"), ValueError, "at character 4"),
    (lambda: Value(Fraction(1, 3)), ValueError, "1/3 is no value"),
    (lambda: Value(float("nan")), ValueError, "nan is no value"),
    (lambda: Value(2**61) * 2, OverflowError, "reaches 2"),
    (lambda: Value(None), TypeError, "NoneType"),
    (lambda: Value(1) + "1", TypeError, "unsupported"),
    (lambda: Value.from_options("12", []), TypeError, "a list"),
    (lambda: gamesweep.position("nim", heaps=[1, 2], misere=True).value, ValueError, "no value"),
    (lambda: gamesweep.values_of(pd.DataFrame({"n": [1]})), ValueError, "canonical"),
])
def test_what_is_no_value_is_refused(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_signal_ends_a_long_sum_and_leaves_the_values_fit_for_use():
    def interrupt(*_):
        raise KeyboardInterrupt

    star = Value("*")
    endless = " + ".join(f"{{{3**k}|{{0|-{5**k}}}}}" for k in range(1, 25)) + " + +-(*300) + {^999|-1} + *999"
    before = signal.signal(signal.SIGVTALRM, interrupt)
    started = time.process_time()
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)  # Processor time, which no load can use up.
            Value(endless)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert time.process_time() - started < 30 and str(star + Value("+-1")) == "{1*|-1*}"


def test_threads_share_values():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: Value(f"{{{n}|0}}") * 4, range(1, 50))) == list(range(2, 100, 2))


def test_a_column_that_floats_cannot_hold_has_fractions():
    table = gamesweep.solve("value", value=[f"{{{10**18 + 1}|{10**18}}}", "1"])
    assert list(table["mean"]) == [10**18 + Fraction(1, 2), 1] and table["temperature"].dtype == np.float64


def test_a_long_value_is_shown_short_and_pickled_whole():
    game = gamesweep.position("custom", state={"n": 100}, **HEAP).value
    assert len(repr(game)) < 1100 and pickle.loads(pickle.dumps(game)) == game and "<svg" in game._repr_svg_()


def test_a_board_has_its_value_whatever_was_asked_for():
    assert gamesweep.position("cram", rows=1, cols=4, values="outcome").value == Value("*2")


def test_tables_and_positions_give_values():
    table = gamesweep.solve("custom", state={"n": range(8)}, values="canonical", **HEAP)
    values = gamesweep.values_of(table)
    for n in range(8):
        left, right = ([values[n - k] for k in takes if k <= n] for takes in ([1, 3], [2, 3]))
        assert values[n] == Value.from_options(left, right)
    here = gamesweep.position("custom", state={"n": 7}, **HEAP)
    assert here.value == values[7]
    assert {here.play(move).value for move in here.moves()} == {values[6], values[4]}
    assert gamesweep.position("nim", heaps=[1, 2]).value == Value("*3")
    unfinished = pd.DataFrame({"value": pd.array(["*", None], dtype="string")}, index=[4, 2])
    assert gamesweep.values_of(unfinished).to_dict() == {4: Value("*"), 2: None}

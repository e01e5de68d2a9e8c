"""Subtraction with a set for each player, through the program."""
import shlex
from collections import Counter

import h5py
import pytest

PAIR = "left=2,3,7 right=3,5,7"


def solve(gamesweep, words, *columns):
    return [tuple(row[name] for name in columns) for row in gamesweep.rows("solve", *shlex.split(words))]


def classes(left, right, count, misere=False):
    wins = []
    for heap in range(count):
        options = [[wins[heap - take][1 - side] for take in moves if take <= heap]
                   for side, moves in enumerate((left, right))]
        wins.append([not all(replies) if replies else misere for replies in options])
    return "".join("PLRN"[by_left + 2 * by_right] for by_left, by_right in wins)


@pytest.mark.parametrize("misere", [False, True])
def test_classes_moves_and_routes(gamesweep, misere):
    expected = classes([2, 3, 7], [3, 5, 7], 100, misere)
    words = f"subtraction {PAIR} misere={misere}"
    rows = solve(gamesweep, f"{words} heap=0..99", "class", "left_move", "right_move")
    assert "".join(row[0] for row in rows) == expected
    for heap, (letter, *moves) in list(enumerate(rows))[3:]:
        for side, move in zip("LR", moves):
            assert expected[heap - int(move)] in side + "P" if letter in side + "N" else move == ""
    (lead_in, block), = solve(gamesweep, words, "lead_in", "block")
    assert (lead_in + block * 100)[:100] == expected
    assert solve(gamesweep, f"{words} heap=1e18", "class") == [(block[(10**18 - len(lead_in)) % len(block)],)]


@pytest.mark.parametrize("words, pairs", [
    ("'left=[1, 1..3]' right=2", [("1 2", "2"), ("1 3", "2")]),
    ("'left=[[1], [2]]' 'right=[[1], [2]]' multiple=1..2",
     [("1", "1"), ("1", "2"), ("2", "1"), ("2", "2"), ("2", "4"), ("4", "2"), ("4", "4")]),
    ("left=squares 'right={allbut: 2}' heap=9", [("squares", "allbut 2")]),
])
def test_families(gamesweep, words, pairs):
    assert solve(gamesweep, f"subtraction {words}", "left", "right") == pairs


@pytest.mark.parametrize("words, cause", [
    ("subtraction left=1", "`right` is missing"),
    ("subtraction moves=1 right=2", "not both"),
    ("subtraction left=1 right=primes", "add `heap`"),
    (f"subtraction {PAIR} values=canonical", "add `heap`"),
    (f"subtraction {PAIR} heap=10001 values=canonical", "only up to 10,000"),
    (f"subtraction {PAIR} heap=1 values=grundy", "no Grundy value"),
    ("subtraction 'left={subsets: 1..12}' 'right={subsets: 1..12}'", "subtraction-census"),
    ("subtraction-census largest_move=3 partisan=true values=grundy", "no Grundy value"),
])
def test_refusals(gamesweep, words, cause):
    assert cause in gamesweep("solve", *shlex.split(words), code=2).stderr


def test_values(gamesweep):
    assert solve(gamesweep, f"subtraction {PAIR} heap=2..4 values=canonical", "value", "temperature") == [
        ("1", "-1"), ("*", "0"), ("{1|0}", "0.5")]
    assert solve(gamesweep, "subtraction 'moves={all: 1..6}' heap=1e18 values=canonical", "value") == [("*",)]


def test_a_long_route_is_stored_whole(gamesweep):
    gamesweep.write("long.yaml", "sweeps: [{name: t, game: subtraction, left: [3000], right: [2000]}]")
    gamesweep("run", "long.yaml", "--output", "long.h5")
    with h5py.File(gamesweep.folder / "long.h5") as file:
        route = file["t/routes/3000_against_2000"][...]
    assert "".join("LRNP"[code] for code in route) == classes([3000], [2000], 5000)


@pytest.mark.parametrize("misere", [False, True])
def test_the_census_is_that_of_all_pairs(gamesweep, misere):
    rows = solve(gamesweep, f"subtraction 'left={{subsets: 1..5}}' 'right={{subsets: 1..5}}' misere={misere}",
                 "largest_move", "left", "right", "period")
    periods = {(left, right): int(period) for largest, left, right, period in rows if largest == "5"}
    counts = Counter(period for (left, right), period in periods.items() if left <= right)
    (left, right, *numbers), = solve(
        gamesweep, f"subtraction-census largest_move=5 partisan=true misere={misere}",
        "left", "right", "pairs", "longest_period", "record_pairs", "distinct_periods")
    assert list(map(int, numbers)) == [sum(counts.values()), max(counts), counts[max(counts)], len(counts)]
    assert periods[left, right] == max(counts)


def test_each_published_record_has_its_period(gamesweep, root):
    page = (root / "results/published/partisan-records.md").read_text()
    head, _, *lines = ([cell.strip() for cell in line.split("|")] for line in page.splitlines()
                       if line.startswith("|"))
    assert len(lines) == 17
    for record in (dict(zip(head, line)) for line in lines):
        row, = gamesweep.rows("solve", "subtraction", f"left={record['left']}", f"right={record['right']}")
        assert (row["largest_move"], row["period"]) == (record["largest_move"], record["longest_period"])


def test_claims_and_figures(gamesweep):
    gamesweep.write("line.yaml", """
        sweeps:
          - name: line
            game: subtraction
            left: [2, 3, 7]
            right: [3, 5, 7]
            heap: 0..29
            claims: [{name: lost, when: heap % 10 == 0, then: class == P}]
        """)
    gamesweep("run", "line.yaml", "--output", "line.h5")
    assert "holds on 3 rows" in gamesweep("check", "line.h5").stdout
    shown = gamesweep("show", "line.h5").stdout
    assert "left 2 3 7, right 3 5 7" in shown
    assert classes([2, 3, 7], [3, 5, 7], 10) in shown.replace(" ", "")


@pytest.mark.parametrize("side, own, other", [("left", "2", "5"), ("right", "5", "2")])
def test_either_side_plays_its_own_moves(gamesweep, side, own, other):
    words = ["subtraction", *PAIR.split(), "heap=1e18", f"to_move={side}"]
    said = gamesweep("play", *words, input=f"{other}\n{own}\n").stdout
    assert f"`{other}` is not among the moves" in said and f"`{own}` is not among" not in said
    assert side.title() in gamesweep("explain", *words).stdout

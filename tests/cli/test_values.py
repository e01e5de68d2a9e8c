"""Canonical values through the program: typed values, partisan sums and `values: canonical`."""
import json
import random
import re
from functools import cache

import pytest

NUMBERS = ("temperature", "mean", "left_stop", "right_stop")
MOVES = "[{by: left, for: {k: [2, 3, 7]}, to: {n: n - k}}, {by: right, for: {k: [3, 5, 7]}, to: {n: n - k}}]"
CUTCAKE = ("[{by: left, for: {k: 1..c - 1}, to: [{c: k}, {c: c - k}]},"
           " {by: right, for: {k: 1..r - 1}, to: [{r: k}, {r: r - k}]}]")
HUGE = 10 ** 18


def column(rows, name):
    return [row[name] for row in rows]


def typed(text, more=""):
    return f'{{game: value, value: "{text}"{more}}}'


def solve_sum(gamesweep, parts, *words):
    return gamesweep.rows("solve", "sum", f"parts=[{', '.join(parts)}]", *words)


@pytest.mark.parametrize("text, value, outcome, numbers", [
    ("{1|-1}", "{1|-1}", "N", (1, 0, 1, -1)),
    ("{1,2|3}", "5/2", "L", (-0.5, 2.5, 2.5, 2.5)),
    ("{{3|2}|-1}", "{{3|2}|-1}", "N", (1.75, 0.75, 2, -1)),
    ("{0,*|0}", "^*", "N", (0, 0, 0, 0)),
    ("{|}", "0", "P", (-1, 0, 0, 0)),
    ("1 -3", "-2", "R", (-1, -2, -2, -2)),
    ("*2", "*2", "N", (0, 0, 0, 0)),
])
def test_a_typed_value_has_its_form_and_its_numbers(gamesweep, text, value, outcome, numbers):
    [row] = gamesweep.rows("solve", "value", f"value={text}")
    assert (row["typed"], row["value"], row["class"]) == (text, value, outcome)
    assert tuple(float(row[name]) for name in NUMBERS) == numbers
    assert (row["left_move"] != "", row["right_move"] != "") == (outcome in "LN", outcome in "RN")


def test_lists_of_values_are_swept(gamesweep):
    assert column(gamesweep.rows("solve", "value", "value={1,2|3},*,-1..1,0"), "value") == [
        "5/2", "*", "-1", "0", "1"]
    gamesweep.write("typed.yaml", """\
        sweeps:
          - {name: list, game: value, value: [{1,2|3}, {-1|-2}, ^, "*2", 0.50]}
          - name: one
            game: value
            value: {0, 1 | 3}
        """)
    gamesweep("run", "typed.yaml")
    assert column(gamesweep.rows("export", "results/typed.h5", "--table", "list"), "value") == [
        "5/2", "{-1|-2}", "^", "*2", "1/2"]
    assert column(gamesweep.rows("export", "results/typed.h5", "--table", "one"), "value") == ["2"]


@pytest.mark.parametrize("words, message", [
    (["value", "value={1|2|3}"], "at character 5"),
    (["value", "value=1/3"], "power of two"),
    (["value", "value=1,2|3"], "braces round each"),
    (["value", "value=" + "(" * 100_001], "100000 deep"),
    (["value", "value=1", "values=grundy"], "no Grundy value"),
    (["custom", "state={n: 3}", f"moves={MOVES}", "values=canonical", "misere=true"], "normal play"),
    (["custom", "state={mean: 3}", "moves={to: {mean: mean - 1}}", "values=grundy"], "cannot name"),
    (["sum", f"parts=[{typed(1)}]", "misere=true"], "no partisan game"),
    (["sum", f"parts=[{typed(1, ', values: outcome')}]"], "beside `parts`"),
    (["sum", f"parts=[{typed(1)}, {{game: one-way, graph: loop.csv, cycles: draw}}]"], "need not end"),
    (["sum", "parts=[{game: one-way, graph: loop.csv, cycles: draw}]", "values=canonical"], "need not end"),
], ids=lambda each: each if isinstance(each, str) else each[0])
def test_what_has_no_value_is_refused(gamesweep, words, message):
    gamesweep.write("loop.csv", "1,2\n2,1\n2,3\n")
    assert message in gamesweep("solve", *words, code=2).stderr


@pytest.mark.parametrize("text", ["*2", "{3|{2|1}}", "{0,*|0}", '"{1|"'])
def test_a_config_is_told_where_its_value_is_wrong(gamesweep, text):
    gamesweep.write("bad.yaml", f"sweeps:\n  - name: bad\n    game: value\n    value: {text}\n")
    said = gamesweep("run", "bad.yaml", code=2).stderr
    assert re.search(r"bad\.yaml:4: .*(in quotes|at character 1)", said)


def test_an_overflow_fails_its_job(gamesweep):
    done = gamesweep("solve", "value", f"value=1,{{{2 ** 62 - 1}|}}", "--format", "csv", code=1)
    assert "reaches 2^62" in done.stderr and "solved" in done.stdout and "failed" in done.stdout


def test_custom_games_have_values(gamesweep):
    rows = gamesweep.rows("solve", "custom", "state={n: 0..5}", f"moves={MOVES}", "values=canonical")
    assert column(rows, "value") == ["0", "0", "1", "*", "{1|0}", "{1|0}"]
    assert column(rows, "class") == list("PPLNNN")
    rows = gamesweep.rows("solve", "custom", "state={r: 2, c: 1..8}", f"moves={CUTCAKE}", "values=canonical")
    assert column(rows, "value") == ["-1", "0", "0", "1", "1", "2", "2", "3"]
    take = ("state={n: 0..3}", "moves={for: {k: 1..2}, to: {n: n - k}}")
    rows = gamesweep.rows("solve", "custom", *take, "values=canonical")
    assert column(rows, "value") == ["0", "*", "*2", "0"]
    rows = gamesweep.rows("solve", "custom", *take, "values=outcome")
    assert column(rows, "winning_move") == ["", "0", "0", ""] and "grundy" not in rows[0]


def test_a_value_too_long_for_plain_text_is_whole_and_can_be_typed(gamesweep):
    game = ("custom", "state={n: 100}", "values=canonical",
            "moves=[{by: left, for: {k: [1, 3]}, to: {n: n - k}},"
            " {by: right, for: {k: [2, 3]}, to: {n: n - k}}]")
    [row] = gamesweep.rows("solve", *game)
    assert row["value"].startswith("g1={") and all(row[name] for name in NUMBERS)
    heap = "{game: subtraction, left: [1, 3], right: [2, 3], heap: 100, negate: true}"
    assert solve_sum(gamesweep, [typed(row["value"]), heap])[0]["class"] == "P"
    assert solve_sum(gamesweep, [typed(row["value"])], "values=canonical")[0]["part_values"] == row["value"]
    assert re.search(r"\(value \{\S{199}\.\.\.\)", gamesweep("explain", *game).stdout)


def test_a_variable_may_be_named_value(gamesweep):
    rows = gamesweep.rows("solve", "custom", "state={value: 0..3}", "moves={to: {value: value - 1}}",
                          "where=value > 1")
    assert column(rows, "grundy") == ["0", "1"]


def test_values_after_classes_are_solved_anew_and_compared(gamesweep):
    config = f"sweeps:\n- name: own\n  game: custom\n  state: {{n: 0..30}}\n  moves: {MOVES}\n"
    gamesweep.write("classes.yaml", config)
    gamesweep.write("values.yaml", config + "  values: canonical\n")
    gamesweep("run", "classes.yaml", "--output", "classes.h5")
    gamesweep("run", "classes.yaml", "--output", "both.h5")
    gamesweep("run", "values.yaml", "--output", "both.h5")
    gamesweep("run", "values.yaml", "--output", "fresh.h5")
    both, fresh = (column(gamesweep.rows("export", name), "value") for name in ("both.h5", "fresh.h5"))
    assert both == fresh and all(both)
    gamesweep("diff", "classes.h5", "both.h5")
    gamesweep("diff", "fresh.h5", "both.h5")


def test_a_sum_takes_partisan_and_impartial_parts(gamesweep):
    parts = [typed("{2|-1/2}"), typed("{-1/4|-3}", ", negate: true"), "{game: nim, heaps: [2]}"]
    [row] = solve_sum(gamesweep, parts, "values=canonical")
    assert row["part_values"] == "{2|-1/2} {3|1/4} *2" and " - [value" in row["parts"]
    assert [row[name] for name in ("class", *NUMBERS)] == ["L", "1.375", "2.375", "2.5", "2.25"]
    [row] = solve_sum(gamesweep, parts)
    assert (row["class"], row["right_move"]) == ("L", "") and row["left_move"] and "value" not in row


def test_a_game_less_its_own_value_is_zero(gamesweep):
    rows = gamesweep.rows("solve", "custom", "state={n: 0..20}", f"moves={MOVES}", "values=canonical")
    values = column(rows, "value")
    distinct = list(dict.fromkeys(values))
    rows = solve_sum(gamesweep, [f"{{game: custom, state: {{n: 0..20}}, moves: {MOVES}}}",
                                 f"{{game: value, value: {json.dumps(distinct)}, negate: true}}"])
    assert [row["class"] == "P" for row in rows] == [one == other for one in values for other in distinct]


@pytest.mark.parametrize("part", ["subtraction, left: [2, 3, 7], right: [3, 5, 7], heap: 6",
                                  "domineering, rows: 3, cols: 4", "snort, rows: 2, cols: 3"])
def test_a_game_less_itself_is_zero(gamesweep, part):
    [row] = solve_sum(gamesweep, [f"{{game: {part}}}", f"{{game: {part}, negate: true}}"], "values=canonical")
    assert (row["class"], row["value"]) == ("P", "0")


@pytest.mark.parametrize("negate", ["false", "true"])
def test_a_board_beside_a_value_has_the_class_of_the_two_values(gamesweep, negate):
    beside = '{game: value, value: [0, "*", -1, "1/2", "^", "{1|-2}", "*20"]}'
    boards = json.loads(gamesweep("solve", "domineering", "rows=2..3", "cols=2..4", "values=canonical",
                                  "--format", "json").stdout)
    part = f"{{game: domineering, rows: 2..3, cols: 2..4, negate: {negate}}}"
    by_board = solve_sum(gamesweep, [part, beside])
    by_value = {board["value"]: solve_sum(gamesweep, [typed(board["value"], f", negate: {negate}"), beside])
                for board in boards}
    assert column(by_board, "class") == [row["class"] for board in boards for row in by_value[board["value"]]]
    assert all(bool(row["left_move"]) == (row["class"] in "LN") for row in by_board)


def dominoes(rows, cols, *ways):
    """For each player the moves by name, as the cells that they take."""
    def pairs(down, across):
        return {f"{r},{c}-{r + down},{c + across}": frozenset({(r, c), (r + down, c + across)})
                for r in range(rows - down) for c in range(cols - across)}
    moves = [{name: cells for way in own for name, cells in pairs(*way).items()} for own in ways]
    return frozenset(), lambda taken, side: {name: taken | cells for name, cells in moves[side].items()
                                             if not taken & cells}


def random_part(dice):
    """Its keys, its start, and its moves by the rules."""
    rows, cols, heap = dice.randint(1, 3), dice.randint(2, 3), dice.randint(3, 9)
    sets = [sorted(dice.sample(range(1, 5), 2)) for _ in "LR"]
    both = [(1, 0), (0, 1)]
    return dice.choice([
        (f"domineering, rows: {rows}, cols: {cols}", *dominoes(rows, cols, both[:1], both[1:])),
        (f"cram, rows: {rows}, cols: {cols}", *dominoes(rows, cols, both, both)),
        (f"subtraction, left: {sets[0]}, right: {sets[1]}, heap: {heap}", heap,
         lambda left, side: {str(take): left - take for take in sets[side] if take <= left})])


@pytest.mark.parametrize("seed", range(12))
def test_heaps_and_boards_in_a_sum_have_the_winners_and_moves_of_play(gamesweep, seed):
    dice = random.Random(seed)
    parts = [("domineering, rows: 2, cols: 3", *dominoes(2, 3, [(1, 0)], [(0, 1)])),
             random_part(dice), random_part(dice)]
    dice.shuffle(parts)
    negated = [dice.randrange(2) for _ in parts]

    def moves(state, side):
        return {f"{place + 1}:{name}": (*state[:place], after, *state[place + 1:])
                for place, (_, _, rules) in enumerate(parts)
                for name, after in rules(state[place], side ^ negated[place]).items()}

    @cache
    def wins(state, side):
        return any(not wins(after, 1 - side) for after in moves(state, side).values())

    start = tuple(part[1] for part in parts)
    keys = [f"{{game: {part[0]}, negate: {bool(sign)}}}" for part, sign in zip(parts, negated)]
    [row] = solve_sum(gamesweep, keys, "values=" + ("canonical" if seed % 2 else "outcome"))
    assert row["class"] == "PLRN"[wins(start, 0) + 2 * wins(start, 1)]
    for side, move in enumerate((row["left_move"], row["right_move"])):
        assert not wins(moves(start, side)[move], 1 - side) if wins(start, side) else move == ""
    if "value" in row:
        assert solve_sum(gamesweep, [*keys, typed(row["value"], ", negate: true")])[0]["class"] == "P"


def test_a_value_that_grows_with_a_huge_heap_fails_at_once(gamesweep):
    for game in ("{0||0|-2} + *", "{0|*,*2} + ^"):
        said = gamesweep("solve", "value", f"value={game}{HUGE}", "--memory", "64M", code=1).stderr
        assert "the limit is 65536" in said


def test_huge_nim_heaps_stay_cheap(gamesweep):
    parts = [typed("+-1"), f"{{game: nim, heaps: [{HUGE}]}}"]
    [row] = solve_sum(gamesweep, parts, "values=canonical", "--memory", "256M")
    assert (row["value"], row["left_move"]) == (f"{{1*{HUGE}|-1*{HUGE}}}", "1:1")
    [row] = solve_sum(gamesweep, [typed("{0||0|-2}"), parts[1]], "--memory", "256M")
    assert (row["class"], row["left_move"], row["right_move"]) == ("N", f"2:{HUGE}", "1:{0|-2}")


def test_a_board_or_a_hidden_nimber_beside_a_huge_heap_has_a_class(gamesweep):
    heap = f"{{game: nim, heaps: [{HUGE}]}}"
    [row] = solve_sum(gamesweep, ["{game: domineering, rows: 2, cols: 4}", heap])
    assert (row["class"], row["right_move"]) == ("N", "1:0,0-0,1")
    [row] = solve_sum(gamesweep, [typed("{0||0|-2}"), typed(f"{{1*{HUGE}|-1*{HUGE}}}"), heap])
    assert (row["class"], row["left_move"], row["right_move"]) == ("N", f"2:1*{HUGE}", "1:{0|-2}")


def test_every_exported_number_can_be_typed_in_a_condition(gamesweep):
    values = [f"{2 * HUGE + 1}/2", f"-{2 * HUGE + 1}/2", f"1/{2 ** 62}", f"-3/{2 ** 40}",
              f"{2 ** 124 - 5}/{2 ** 62}", f"{2 ** 124 - 3}/{2 ** 62}"]
    gamesweep.write("long.yaml", f"sweeps:\n- {{name: long, game: value, value: {json.dumps(values)}}}\n")
    gamesweep("run", "long.yaml", "--output", "long.h5")
    means = column(gamesweep.rows("export", "long.h5"), "mean")
    assert len(means) == len(values) and f"{HUGE}.5" in means
    for mean in means:
        assert column(gamesweep.rows("export", "long.h5", "--where", f"mean == {mean}"), "mean") == [mean]


def test_explain_gives_the_value_of_each_move(gamesweep):
    said = gamesweep("explain", "custom", "state={n: 5}", f"moves={MOVES}").stdout
    assert "3  loses (value *)" in said and "2  wins (value 1)" in said
    assert "Its value is {1|0}, with the temperature 1/2" in said
    said = gamesweep("explain", "sum", f"parts=[{typed('{3|1}')}, {typed(2, ', negate: true')}]",
                     "to_move=right").stdout
    assert "1:1  wins (value -1)" in said and "2:1  loses (value {2|0})" in said


def test_play_takes_either_side(gamesweep):
    said = gamesweep("play", "value", "value={1|{0|-2}}", "to_move=right", input="1\n0 | -2\n").stdout
    assert "`1` is not among the moves" in said and "Right has no move. I win." in said
    parts = f"parts=[{typed('+-1')}, {{game: nim, heaps: [1]}}]"
    said = gamesweep("play", "sum", parts, input="1:1\n1:0\n").stdout
    assert "You win." in said

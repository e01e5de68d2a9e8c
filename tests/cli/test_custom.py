"""`game: custom` through the program. test_impartial.py runs the cases of a separate solver."""
import re

import pytest

WYTHOFF = """moves=[{for: {k: 1..x}, to: {x: x - k}}, {for: {k: 1..y}, to: {y: y - k}},
                    {for: {k: '1..min(x, y)'}, to: {x: x - k, y: y - k}}]"""
KAYLES = "moves=[{for: {take: 1..2, k: 0..(n - take) / 2}, if: take <= n, to: [{n: k}, {n: n - take - k}]}]"
PARTISAN = """moves=[{by: left, for: {k: [1, 4]}, to: {n: n - k}},
                     {by: right, for: {k: [2, 3]}, to: {n: n - k}}]"""


def column(rows, name):
    return [row[name] for row in rows]


def config(gamesweep, moves, state="{n: 0..40}", more=""):
    return gamesweep.write("own.yaml", f"sweeps:\n- name: own\n  game: custom\n  state: {state}\n"
                                       f"  moves: {moves}\n  {more}\n")


@pytest.mark.parametrize("name", ["limited-wythoff", "fibonacci-nim", "euclid", "partisan-subtraction"])
def test_the_examples_claims_come_out_as_expected(gamesweep, root, name):
    gamesweep("run", root / f"configs/custom/{name}.yaml", "--output", "out.h5")
    assert "holds on" in gamesweep("check", "out.h5").stdout


@pytest.mark.parametrize("misere, value", [("misere=false", "grundy"), ("misere=true", "misere_grundy")])
def test_stated_rules_agree_with_the_built_in_games(gamesweep, misere, value):
    own = gamesweep.rows("solve", "custom", "state={x: 0..12, y: 0..12}", WYTHOFF, misere)
    queen = gamesweep.rows("solve", "wythoff", "row=0..12", "col=0..12", misere)
    assert column(own, value) == column(queen, value)
    assert [set(row["winning_moves"].split()) for row in own] == [
        set(row["winning_moves"].split()) for row in queen]
    own = gamesweep.rows("solve", "custom", "state={n: 0..18}", KAYLES, misere)
    kayles = gamesweep.rows("solve", "octal", "code=0.77", "heap=0..18", misere)
    for name in (value, "winning_move_count", *(["genus"] if "true" in misere else [])):
        assert column(own, name) == column(kayles, name)


@pytest.mark.parametrize("misere", ["misere=false", "misere=true"])
def test_a_stated_rule_is_a_part_of_a_sum(gamesweep, misere):
    def sums(part):
        rows = gamesweep.rows("solve", "sum", f"parts=[{part}, {{game: nim, heaps: [0..3]}}]", misere)
        return [(row["outcome"], row["part_values"], row["winning_move_count"]) for row in rows]

    own = sums(f"{{game: custom, state: {{n: 1..9}}, {KAYLES.replace('=[', ': [')}}}")
    assert own == sums("{game: octal, code: 0.77, heap: 1..9}")


def test_a_partisan_game_is_a_part_of_a_sum(gamesweep):
    part = f"{{game: custom, state: {{n: 0..7}}, {PARTISAN.replace('=', ': ')}}}"
    assert column(gamesweep.rows("solve", "sum", f"parts=[{part}]"), "class") == list("PLNRLNRP")


def test_partisan_misere_play_turns_the_end(gamesweep):
    # At 1 only Left can move, and then Right wins; Right, moving first, wins at once.
    assert column(gamesweep.rows("solve", "custom", "state={n: 0..1}", PARTISAN, "misere=true"), "class") == [
        "N", "R"]


def test_a_changed_rule_is_a_new_job_and_a_respelt_one_is_not(gamesweep):
    gamesweep("run", config(gamesweep, "[{for: {k: 1..2}, to: {n: n - k}}]"))
    respelt = config(gamesweep, "{for: {take: 1..2}, to: {n: n-take}}", "{n: 0..50}")
    assert "41 done, 10 to run" in gamesweep("run", respelt, "--dry-run").stdout
    assert "0 done before" in gamesweep("run", config(gamesweep, "{for: {k: 1..3}, to: {n: n - k}}")).stderr
    assert column(gamesweep.rows("export", "results/own.h5"), "grundy") == [str(n % 4) for n in range(41)]


def test_shards_merge_into_the_whole(gamesweep):
    own = config(gamesweep, KAYLES.removeprefix("moves="))
    for shard in range(3):
        gamesweep("run", own, "--shard", f"{shard}/3")
    gamesweep("merge", *gamesweep.folder.glob("results/own.shard-*.h5"), "--output", "merged.h5")
    gamesweep("run", own)
    assert column(gamesweep.rows("export", "merged.h5"), "grundy") == column(
        gamesweep.rows("export", "results/own.h5"), "grundy")


def test_a_loop_refuses_the_run_unless_where_avoids_it(gamesweep):
    moves = "[{to: {n: n - 1}}, {if: n == 7, to: {n: 9}}]"
    said = gamesweep("run", config(gamesweep, moves), code=2).stderr
    assert "own.yaml:5: `moves`: play can loop: n=7 -> n=9 -> n=8 -> n=7" in said
    gamesweep("run", config(gamesweep, moves, more="where: n < 7"))


@pytest.mark.parametrize("state, moves, message", [
    ("{n: 3}", "[{to: {n: n - j}}]", "unknown variable `j`"),
    ("{n: 3}", "[{to: {m: n - 1}}]", "unknown key `m`"),
    ("{n: 3}", "[{if: n > 1}]", "the key `to` is missing"),
    ("{n: 3}", "[{if: n, to: {n: 0}}]", "expected a condition"),
    ("{n: 3}", "[{to: {n: n * 0.5}}]", "expected a whole number, not a fraction"),
    ("{n: 3}", "[{to: n - 1}]", "expected the variables' new values"),
    ("{n: 3}", "[{for: {k: 1-3}, to: {n: n - k}}]", "write a range with two dots"),
    ("{n: 3}", "[{for: {k: 1..5}, if: 'k in [1-3]', to: {n: n - k}}]", "`1..3`"),
    ("{n: 3}", "[{for: {k: 3..1}, to: {n: n - k}}]", "did you mean `1..3`?"),
    ("{n: 3}", "[{for: {k: {from: 3, to: 1}}, to: {n: n - k}}]", "did you mean `1..3`?"),
    ("{n: 3}", "[{for: {k: '1..1,500'}, to: {n: n - k}}]", "`1..1500` or `1..1, 500`"),
    ("[{n: 3}, {m: 4}]", "[{to: []}]", "unknown key `m`"),
    ("[{n: 3, m: 1}, {n: 4}]", "[{to: []}]", "`m` is missing"),
    ("{n: 3}", "[{for: {n: 1..2}, to: {n: 0}}]", "there is one of that name already"),
    ("{n: 3}", "[{for: {k: 1..min(n, 2)}, to: {n: n - k}}]", "a comma ends the value"),
    ("{n: 3}", "[{by: middle, to: {n: 0}}]", "left"),
    ("{n: 3}", "[{if: known(n), to: {n: 0}}]", "numbers alone"),
    ("{n: 3}", "[]", "the list is empty"),
    ("{n: -1}", "[{to: {n: n - 1}}]", "too small"),
    ("{outcome: 3}", "[{to: []}]", "the results use that name"),
    ("{a/b: 3}", "[{to: []}]", "cannot name a variable"),
    ("5", "[{to: []}]", "expected variables with their values"),
    ("{x: 0..10^6, y: 0..10^6}", "[{to: []}]", "too many jobs"),
])
def test_a_bad_rule_is_refused_before_any_work(gamesweep, state, moves, message):
    said = gamesweep("run", config(gamesweep, moves, state), code=2).stderr
    assert message in said and re.search(r"own\.yaml:\d", said)
    assert not (gamesweep.folder / "results").exists()


def test_figures_show_the_values(gamesweep, root):
    gamesweep("run", root / "configs/custom/partisan-subtraction.yaml", "--output", "line.h5")
    shown = gamesweep("show", "line.h5").stdout
    assert re.search(r"P *L *N *R|S *L *F *R *L *F *R *S", shown) and "Right wins, whoever starts" in shown
    gamesweep("run", config(gamesweep, WYTHOFF.removeprefix("moves="), "{x: 0..29, y: 0..29}"))
    assert re.search(r"2 +2 +\S+ +1 +5 +3 +4 +8", gamesweep("show", "results/own.h5").stdout)
    gamesweep("report", "results/own.h5", "--figures", "figures")
    pictures = "".join(path.read_text() for path in gamesweep.folder.glob("figures/*.svg"))
    assert "the corner of 30 by 30 states" in pictures and "where the second player wins" in pictures


def test_play_an_impartial_rule_that_splits(gamesweep):
    said = gamesweep("play", "custom", "state={n: 5}", KAYLES, input="2 + 2\nhint\n").stdout
    assert "You can force a win" in said and re.search(r"  2>\S+ +wins", said)


def test_play_a_partisan_rule(gamesweep):
    said = gamesweep("play", "custom", "state={n: 5}", PARTISAN, input="hint\n3\n4\n1\n").stdout
    assert "Moves for Left: 4  1" in said and "4  wins" in said and "1  wins" in said
    assert "`3` is not among the moves" in said and "You win." in said
    said = gamesweep("play", "custom", "state={n: 1}", PARTISAN, "to_move=right", input="").stdout
    assert "Right has no move. I win." in said


def test_explain_names_the_players_of_a_partisan_rule(gamesweep):
    assert "Left" in gamesweep("explain", "custom", "state={n: 5}", PARTISAN, "--depth", 2).stdout


def test_a_stopped_run_goes_on_from_its_saved_table(gamesweep):
    own = config(gamesweep, "{for: {k: 1..n}, to: {n: n - k}}", "{n: 10^7}", "\nlimits: {time_per_job: 20ms}")
    gamesweep("run", own, code=75)
    assert "resuming from saved progress" in gamesweep("run", own, code=75).stderr


def test_a_list_of_states_gives_those_starts(gamesweep):
    square = gamesweep.rows("solve", "custom", "state={x: 0..4, y: 0..4}", WYTHOFF)
    values = {(row["x"], row["y"]): row["grundy"] for row in square}
    rows = gamesweep.rows("solve", "custom", "state=[{x: 3, y: 4}, {y: 2, x: 1}, {x: 3..4, y: 4}]", WYTHOFF)
    assert [(row["x"], row["y"], row["grundy"]) for row in rows] == [
        (*start, values[start]) for start in (("1", "2"), ("3", "4"), ("4", "4"))]


def test_decimals_are_exact_and_a_range_to_a_variable_may_be_empty(gamesweep):
    def values(moves):
        return column(gamesweep.rows("solve", "custom", "state={n: 0..60}", f"moves={moves}"), "grundy")

    assert values("{for: {k: 2..n}, if: k * 0.1 <= 0.3 and k <= n / 2.0, to: {n: n - k}}") == \
        values("{for: {k: 2..3}, if: 2 * k <= n, to: {n: n - k}}")

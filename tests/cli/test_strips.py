"""Boards too long to search, and `cols: all`, through the real program."""
import re

import pytest

STATISTICS = ("best_move", "nodes", "table_hits", "seconds")


def solved(gamesweep, keys):
    return gamesweep.rows("solve", "zigzag", *keys.split())


def sweep(gamesweep, keys, claims="[]", *words, code=0):
    gamesweep.write("strip.yaml", f"sweeps: [{{name: strip, game: zigzag, {keys}, claims: {claims}}}]")
    return gamesweep("run", "strip.yaml", "--output", "strip.h5", *words, code=code)


def test_a_long_board_in_both_orientations(gamesweep):
    [wide] = solved(gamesweep, "rows=5 cols=1000000000001 start=2,77")
    assert (wide["shape"], wide["goal_b"], wide["outcome"]) == ("5x1000000000001", "4,1000000000000", "first")
    assert (wide["distance_a"], wide["distance_b"], wide["enters_b"]) == ("79", "999999999925", "a")
    assert wide["best_move"] in ("1,77", "3,77", "2,76", "2,78")
    [tall] = solved(gamesweep, "rows=999999999999999999 cols=5 start=999999999999999996,2")
    assert (tall["goal_b"], tall["outcome"], tall["distance_b"]) == ("999999999999999998,4", "second", "4")


@pytest.mark.parametrize("keys", [
    "rows=3;cols=24..25;grid=square,honeycomb;goals=diagonal,same-row;to_move=a,b",
    "rows=24..25;cols=3;grid=square,honeycomb;goals={a: [0, 1], b: [0, 2]}",
    "rows=40..41;cols=2;grid=honeycomb;stuck=wins",
    "rows=1;cols=41;grid=hex-acute",
])
def test_strips_give_the_rows_that_a_search_gives(gamesweep, keys):
    strips = gamesweep.rows("solve", "zigzag", *keys.split(";"), "start=all")
    searched = gamesweep.rows("solve", "zigzag", *keys.split(";"), "start=all", "analysis=moves")
    assert len(strips) == len(searched) > 30
    assert {row["table_hits"] for row in strips} == {"0"}
    for strip, search in zip(strips, searched):
        assert all(search[name] == entry for name, entry in strip.items() if name not in STATISTICS), strip
        result = {"first": "win", "second": "loss", "draw": "draw"}[strip["outcome"]]
        assert not strip["best_move"] or f"{strip['best_move']}={result}" in search["move_values"].split()


def test_a_sweep_mixes_long_boards_with_searched_ones(gamesweep):
    sweep(gamesweep, "shape: [8x8, 4x1000001, 1000000000000x4], start: [3, 3]")
    assert [(row["shape"], row["outcome"]) for row in gamesweep.rows("export", "strip.h5")] == [
        ("8x8", "draw"), ("4x1000001", "first"), ("1000000000000x4", "first")]
    gamesweep("show", "strip.h5")
    gamesweep("report", "strip.h5", "--output", "strip.html")


def test_each_rule_of_a_board_has_its_own_method(gamesweep):
    # The king's grid needs a strip, and the knight's a matching.
    rows = solved(gamesweep, "rows=3 cols=401 grid=king,knight stuck=loses")
    alone = [solved(gamesweep, f"rows=3 cols=401 grid={grid} stuck=loses")[0] for grid in ("king", "knight")]
    assert [(row["grid"], row["outcome"]) for row in rows] == [(row["grid"], row["outcome"]) for row in alone]


def test_certificates_keep_their_names(gamesweep):
    def names(keys):
        return [re.sub("-[0-9a-f]{16}", "", row["certificate"].removeprefix("certificates/"))
                for row in solved(gamesweep, keys + " start=1,1 certificates=true")]

    assert names("rows=3 cols=17") == ["3x17-square-draw-from-1_1.proof"]
    assert names("shape=3x17,2001x3 to_move=b") == [
        "3x17-square-draw-goals-2_last-0_0-from-1_1-b-opens.proof",
        "2001x3-square-draw-goals-2_last-0_0-from-1_1-b-opens.proof"]


@pytest.mark.parametrize("keys", ["rows=5 cols=1001", "rows=4 cols=1000000000001 start=1,1",
                                  "rows=2001 cols=3 start=1,1 to_move=b", "rows=3 cols=101 grid=king"])
def test_explain_answers_on_a_strip_as_solve_does(gamesweep, keys):
    row, = gamesweep.rows("solve", "zigzag", *keys.split())[:1]
    lines = gamesweep("explain", "zigzag", *keys.split()).stdout.splitlines()
    values = dict(line.split() for line in lines if re.fullmatch(r"  \d+,\d+ +\w+", line))
    assert list(values) == lines[0].split("may move to: ")[1].split()
    assert values[row["best_move"]] == {"first": "wins", "second": "loses", "draw": "draws"}[row["outcome"]]
    assert "unknown" not in values.values() and ("wins" in values.values()) == (row["outcome"] == "first")


def test_a_strategy_unfolds_on_a_long_strip_of_one_length(gamesweep):
    words = ["explain", "zigzag", "rows=3", "cols=1001", "start=1,2", "--depth", 3]
    assert "How A wins" in gamesweep(*words).stdout
    words[4] = "start=0,1"
    assert "A plays 0,0" in gamesweep(*words).stdout
    assert "give one length" in gamesweep("explain", "zigzag", "rows=3", "cols=all", code=2).stderr


def test_eight_rows_may_be_tried_for_every_length(gamesweep):
    done = gamesweep("solve", "zigzag", "rows=8", "cols=all", "--time-limit", "0.2s", code=75)
    assert "pending" in done.stdout


@pytest.mark.parametrize("keys, reason", [
    ("rows=8 cols=5000", "has at most 7 rows, or 8 rows with `cols: all`"),
    ("rows=9 cols=all", "has at most 7 rows"),
    ("rows=9 cols=1000000", "has at most"),
    ("rows=5 cols=all grid=king", "has at most 4 rows"),
    ("rows=3 cols=5000 stuck=keep-reachable", "`stuck: draw`, `loses` or `wins`"),
    ("rows=3 cols=5000 analysis=moves", "without `analysis`"),
    ("rows=3 cols=all wrap=cols", "without `wrap`"),
    ("rows=3 cols=all grid=knight", "knight"),
    ("rows=3 cols=5000 goals=all", "one of its two short sides"),
    ("rows=3 cols=5000 goals={a:[0,0],b:[1,7]}", "one of its two short sides"),
    ("rows=3 cols=all start=1,last", "counted from the first column"),
    ("rows=3 cols=all to_move=b", "A moves first"),
    ("rows=all cols=3", "only `cols`"),
    ("rows=3 cols=1000000000000000001", "1000000000000000000"),
    ("rows=3 cols=1000000000000 start=all", "jobs"),
    ("rows=3 cols=5000 start=3,3", "no jobs"),
])
def test_what_strips_cannot_do_is_refused_with_the_reason(gamesweep, keys, reason):
    assert reason in gamesweep("solve", "zigzag", *keys.split(), code=2).stderr


@pytest.mark.parametrize("start", ["all", "center", "past-center", "1,2"])
@pytest.mark.parametrize("rules", ["grid=honeycomb", "grid=square goals=same-row"])
def test_each_position_is_in_exactly_one_class_with_its_outcome(gamesweep, start, rules):
    longest = 15
    members = set()
    count = 0
    for row in solved(gamesweep, f"rows=3 cols=all start={start} {rules}"):
        cols, col, per_i, per_j, col_per_i = (
            int(row[name]) for name in ("cols", "start_col", "cols_per_i", "cols_per_j", "start_col_per_i"))
        own = {(cols + i * per_i + j * per_j, row["start_row"], col + i * col_per_i, row["outcome"])
               for i in range(longest) for j in range(longest) if cols + i * per_i + j * per_j <= longest}
        members |= own
        count += len(own)
    listed = solved(gamesweep, f"rows=3 cols=1..{longest} start={start} {rules}")
    assert members == {(int(row["cols"]), row["start_row"], int(row["start_col"]), row["outcome"])
                       for row in listed}
    assert count == len(listed)


def test_claims_on_every_length(gamesweep):
    sweep(gamesweep, "rows: 5, cols: all, start: all",
          "[{name: T, then: outcome != draw, expected: proved},"
          " {name: F, when: cols > 10^15, then: outcome == first}, {name: U, then: cols * cols > 0}]")
    lines = gamesweep("check", "strip.h5", code=1).stdout.splitlines()
    assert lines[0] == "strip: T: proved"
    assert re.match(r"strip: F: refuted; smallest counterexample: rows=5 cols=1000000000000001 .* "
                    r"start_row=0 start_col=2 outcome=second$", lines[1])
    assert "U: undecided" in lines[2] and "not linear" in lines[2]
    far = gamesweep.rows("export", "strip.h5", "--where", "cols == 1001 and start_col == 500")
    assert [row["outcome"] for row in far] == ["second", "first", "second", "first", "second"]


def test_an_unfinished_strip_proves_nothing_and_goes_on(gamesweep):
    keys = "rows: 6, cols: all, start: all"
    claims = "[{name: T, then: outcome == first}]"
    sweep(gamesweep, keys, claims, "--memory", "64M", "--time-limit", "1ms", code=75)
    if (gamesweep.folder / "strip.h5").exists():
        assert "undecided on 1 class (unfinished)" in gamesweep("check", "strip.h5", code=1).stdout
    sweep(gamesweep, keys, claims)
    assert gamesweep("check", "strip.h5").stdout == "strip: T: proved\n"


def test_the_map_marks_the_block_that_repeats(gamesweep):
    sweep(gamesweep, "rows: 3, cols: all, start: all")
    shown = gamesweep("show", "strip.h5").stdout
    assert "3xn, n = 3, 5, 7..." in shown and "0 A F S F S" in shown and "^ ^" in shown
    gamesweep("report", "strip.h5", "--output", "strip.html")
    assert "the marked block comes any number of times" in (gamesweep.folder / "strip.html").read_text()


def test_certificates_of_a_strip_and_of_one_board(gamesweep):
    gamesweep("solve", "zigzag", "rows=5", "cols=all", "--certificate", "all.proof")
    assert "2+2i columns before the start and 2+2j after: second first second first second\n" in gamesweep(
        "verify", "all.proof").stdout
    gamesweep("solve", "zigzag", "rows=1000001", "cols=3", "start=77,1", "--certificate", "one.proof")
    assert {"shape: 1000001x3", "start: 77,1", "outcome: second"} <= set(
        gamesweep("verify", "one.proof").stdout.splitlines())
    proof = bytearray((gamesweep.folder / "all.proof").read_bytes())
    proof[len(proof) // 2] ^= 1
    (gamesweep.folder / "all.proof").write_bytes(proof)
    assert "rejected" in gamesweep("verify", "all.proof", code=1).stderr


@pytest.mark.large
def test_the_theorems_are_proved_and_their_certificates_hold(gamesweep, root):
    gamesweep("run", root / "configs/zigzag-theorems.yaml", "--output", "theorems.h5")
    verdicts = gamesweep("check", "theorems.h5").stdout.splitlines()
    assert sum(line.endswith(": proved") for line in verdicts) == len(verdicts) - 1
    gamesweep("verify", "theorems.h5", "--table", "every-start")


def test_the_published_certificates_prove_what_the_solver_finds(gamesweep, root):
    for rows, goals in [*((rows, "diagonal") for rows in range(1, 6)), (2, "same-row"), (3, "same-row")]:
        gamesweep("solve", "zigzag", f"rows={rows}", "cols=all", f"goals={goals}",
                  "--certificate", "new.proof")
        name = f"{rows}xn.proof" if goals == "diagonal" else f"{rows}xn-{goals}.proof"
        published = gamesweep("verify", root / "results/published/strips" / name).stdout
        assert published == gamesweep("verify", "new.proof").stdout

"""Configs and claims through the real program."""
import json
import os

import pytest

CLEAN = """\
limits: {memory: 1GiB, time_per_job: 90m}
sweeps:
  - name: boards
    game: zigzag
    rows: 3..5
    cols: 8
    start: center
    goals: same-row
"""
OPENING = "sweeps:\n  - name: boards\n    game: zigzag\n"


def answers(gamesweep, name, content):
    (gamesweep.folder / name).write_bytes(content)
    gamesweep("run", name, "--output", f"{name}.h5")
    return [(row["shape"], row["start"], row["goal_b"], row["outcome"])
            for row in gamesweep.rows("export", f"{name}.h5")]


def test_other_spellings_give_the_same_table(gamesweep):
    typed = """\
        usual: &usual {Game: ZigZag, START: Centre}
        Limits: {memory: 1 GB, time-per-job: 01:30:00}
        sweeps:
        - <<: *usual
          name: boards
          rows: 3-5
          cols: "08"
          goals: same_row
        """
    as_json = {"sweeps": [{"name": "boards", "game": "zigzag", "rows": [3, 4, 5], "cols": 8.0,
                           "goals": "same-row"}]}
    expected = answers(gamesweep, "clean.yaml", CLEAN.encode())
    assert len(expected) == 8
    assert answers(gamesweep, "typed.yaml", typed.replace("\n", "\r\n").encode("utf-16")) == expected
    assert answers(gamesweep, "config.json", json.dumps(as_json, indent="\t").encode("utf-8-sig")) == expected


@pytest.mark.parametrize("lines, message", [
    ("rows: 3|colls: 3", ":5: unknown key `colls`: did you mean `cols`?"),
    ("rows: 3|cols: 3|start: [7, 7]", "no jobs"),
    ("rows: 3|cols: 3|goals: {a: [0, 0], b: [0, 0]}", "no jobs"),
    ("rows: 3|cols: 3|claims: [outcom == first]", ":6: `claims`: unknown column `outcom`"),
])
def test_a_bad_config_is_refused_before_any_work(gamesweep, lines, message):
    gamesweep.write("bad.yaml", OPENING + "".join(f"    {line}\n" for line in lines.split("|")))
    done = gamesweep("run", "bad.yaml", code=2)
    assert "bad.yaml:" in done.stderr and message in done.stderr
    assert done.stdout == "" and os.listdir(gamesweep.folder) == ["bad.yaml"]


def claiming(claim, limits="{}", boards="rows: 3\n    cols: 3..7"):
    return f"limits: {limits}\n{OPENING}    {boards}\n    where: cols % 2 == 1\n    claims: [{claim}]\n"


@pytest.mark.parametrize("claim, verdict, code", [
    ("{name: N, when: cols % 4 == 3, then: outcome == second}", "N: holds on 2 rows", 0),
    ("{name: N, then: outcome == first}", "N: refuted by 2 of 3 rows; smallest counterexample: shape=3x3", 1),
    ("{name: N, then: outcome == first, expected: refuted}", "N: refuted by 2 of 3 rows, as expected", 0),
    ("{name: N, then: outcome != draw, expected: refuted}", "but was expected to be refuted", 1),
    ("{name: N, when: cols > 7, then: outcome == first}", "N: matches no row", 1),
])
def test_run_and_check_give_the_verdict(gamesweep, claim, verdict, code):
    done = gamesweep("run", gamesweep.write("claim.yaml", claiming(claim)))
    assert verdict in done.stdout + done.stderr
    assert verdict in gamesweep("check", "results/claim.h5", code=code).stdout


def test_an_unfinished_row_leaves_a_claim_undecided(gamesweep):
    config = claiming("outcome != draw", "{time_per_job: 10ms, memory: 256M}", "rows: 21\n    cols: 21")
    gamesweep("run", gamesweep.write("hard.yaml", config), code=75)
    assert "undecided on 1 row" in gamesweep("check", "results/hard.h5", code=1).stdout


@pytest.mark.parametrize("words, readings", [
    (["subtraction", "moves=1,2", "heap=1,500"], ["`1500`", "`1, 500`"]),
    (["subtraction", "moves=1,2", "heap=0..30", "where=heap in [20-22]"], ["`20..22`", "(20-22)"]),
    (["octal", "code=0.1616..."], ["`0.161[6]`", "`0.[16]`"]),
    (["octal", "code=0.137..."], ["`0.13[7]`", "`0.[137]`"]),
    (["octal", "code=0.133133..."], ["`0.1331[3]`", "`0.[133]`"]),
])
def test_a_value_with_two_readings_is_refused_with_both(gamesweep, words, readings):
    refusal = gamesweep("solve", *words, code=2).stderr
    assert all(reading in refusal for reading in readings), refusal


def test_dots_repeat_a_digit_that_is_shown_twice(gamesweep):
    rows = gamesweep.rows("solve", "octal", "code=0.7...,0.1333...,0.3033...", "heap=3")
    assert {row["code"] for row in rows} == {"0.[7]", "0.1[3]", "0.30[3]"}


def test_claims_and_flags_get_the_checks_of_where(gamesweep):
    sweep = "sweeps: [{game: subtraction, moves: [1, 2], heap: 0..30, claims: ['%s']}]"
    refusal = gamesweep("run", gamesweep.write("c.yaml", sweep % "heap in [1, 22..20]"), code=2).stderr
    assert "c.yaml:1: " in refusal and "`20..22`" in refusal
    gamesweep("run", gamesweep.write("c.yaml", sweep % "heap < 99"), "--output", "c.h5")
    assert "`1..3`" in gamesweep("export", "c.h5", "--where", "heap in [1-3]", code=2).stderr
    assert "`1..3`" in gamesweep("check", "c.h5", "--claim", "heap in [1-3]", code=2).stderr


@pytest.mark.parametrize("misere", ["misere=false", "misere=true"])
def test_allbut_is_every_other_move(gamesweep, misere):
    def answers_of(moves):
        rows = gamesweep.rows("solve", "subtraction", moves, "heap=0..80", misere)
        return [{name: row[name] for name in row if name not in ("moves", "seconds")} for row in rows]

    assert answers_of("moves={allbut: [2,3,7]}") == answers_of("moves={all: [1, 4..6, 8..80]}")
    assert "add `heap`" in gamesweep("solve", "subtraction", "moves={allbut: 2}", misere, code=2).stderr
    assert "`allbut`" in gamesweep("solve", "subtraction", "moves={allbut: 2}", "heap=70000", code=2).stderr

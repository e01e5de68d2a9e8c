"""How the values of partisan games are shown, exported and stored."""
import csv
import json
import os
import re
from fractions import Fraction

import pytest

# Left takes a from x, or Right from y, and the other pile loses one.
PILES = """
sweeps:
  - name: piles
    game: custom
    values: canonical
    state: {x: 0..5, y: 0..5}
    where: x + y < 10
    moves:
      - {by: left, if: x > 0, to: {x: x - 1, y: y / 2}}
      - {by: right, if: y > 0, to: {y: y - 1, x: x / 2}}
    claims: [{name: cool, then: temperature <= 1/2}]
"""


def typed(gamesweep, value, *words):
    return gamesweep("solve", "value", f"value={value}", *words).stdout


def save_typed(gamesweep, value):
    gamesweep.write("hot.yaml", f'sweeps: [{{name: hot, game: value, value: "{value}"}}]')
    gamesweep("run", "hot.yaml", "--output", "typed.h5")


def test_show_maps_classes_and_temperatures(gamesweep):
    gamesweep("run", gamesweep.write("piles.yaml", PILES), "--output", "piles.h5", code=None)
    rows = gamesweep.rows("export", "piles.h5")
    shown = gamesweep("show", "piles.h5").stdout
    for letter in "LRNP":
        assert f"{sum(row['class'] == letter for row in rows)} {letter}" in shown.split("Status")[0]
    lines = shown.split("\nTemperatures")[1].split("x\\y")[1].splitlines()[1:7]
    assert [line.split()[1:] for line in lines] == [
        [str(Fraction(row["temperature"])) for row in rows if row["x"] == str(x)] for x in range(6)]
    warm = gamesweep.rows("export", "piles.h5", "--where", "temperature > 1/2")
    assert warm and warm == [row for row in rows if float(row["temperature"]) > 0.5]
    gamesweep("report", "piles.h5")
    page = (gamesweep.folder / "piles.html").read_text()
    assert "below 0: a number" in page and "<h3>Thermographs</h3>" in page
    assert ">temperature</text>" in re.search('<article.*?</article>', page, re.DOTALL)[0]


def test_a_thermograph_has_its_corners(gamesweep, root):
    save_typed(gamesweep, "{3|1||-1/2}")
    shown = gamesweep("show", "typed.h5").stdout
    assert "Left: 1 at 0, 1 at 1, 3/4 at 5/4\nRight: -1/2 at 0, 3/4 at 5/4\n" in shown
    for name, labels in [("one.svg", r">([-\d/]+)</text>"), ("one.tex", r" \{([-\d/]+)\};")]:
        gamesweep("report", "typed.h5", "--output", name)
        drawn = (gamesweep.folder / name).read_text()
        assert set(re.findall(labels, drawn)) == {"0", "1", "-1/2", "3/4", "5/4"}
    assert (gamesweep.folder / "one.svg").read_text() == (root / "docs/images/thermograph.svg").read_text()


@pytest.mark.parametrize("number", [Fraction(35, 32), Fraction(-1, 2**40), Fraction(2**60),
                                    Fraction(10**18 + 1), Fraction(1 - 2**123, 2**62)], ids=str)
def test_reals_have_every_digit(gamesweep, number):
    for form in ("csv", "json", "text", "markdown", "latex"):
        printed = typed(gamesweep, number, "--columns", "mean", "--format", form)
        assert Fraction(re.findall(r"-?\d[\d.]*", printed)[-1]) == number, form


def test_a_number_that_no_double_equals_is_stored_compared_and_drawn(gamesweep, root):
    huge = 10**18
    gamesweep.write("long.yaml", f"""
        sweeps:
          - name: long
            game: value
            value: ["{{{huge + 1}|{huge}}}", "+-1", "-{huge} - 1/1024"]
            claims:
              - {{name: half, when: class == L, then: mean - {huge} == 1/2 and left_stop > {huge}}}
              - {{name: below, when: class == R, then: mean + {huge} == -1/1024}}""")
    for shard in range(2):
        gamesweep("run", "long.yaml", "--shard", f"{shard}/2")
    gamesweep("merge", *gamesweep.folder.glob("results/long.shard*.h5"), "--output", "long.h5")
    assert gamesweep("check", "long.h5").stdout.count("holds on 1 row") == 2
    assert [Fraction(row["mean"]) for row in gamesweep.rows("export", "long.h5")] == [
        huge + Fraction(1, 2), 0, -huge - Fraction(1, 1024)]
    assert f"{huge}.5" in gamesweep("show", "long.h5").stdout
    compared = gamesweep("diff", "long.h5", root / "tests/data/formats/results-v1-values.h5")
    assert "3 jobs solved in both" in compared.stdout + compared.stderr


def test_only_values_go_without_the_apostrophe_of_csv(gamesweep):
    [row] = gamesweep.rows("solve", "value", "value=-1 + {0|-1}")
    assert (row["typed"], row["right_move"]) == ("-1 + {0|-1}", "-2")
    gamesweep.write("arrow.csv", "from,to\na,-1/2\n")
    [row] = gamesweep.rows("solve", "one-way", "graph=arrow.csv", "start=a")
    assert row["winning_moves"] == "'-1/2"


def test_escapes_spoil_no_value(gamesweep):
    for value in ("-1/2", "*", "-3v*2", "{-1|-2}"):
        assert gamesweep.rows("solve", "value", f"value={value}")[0]["value"] == value
    hot = ("{1^*|-1v}", "--columns", "value", "--format")
    assert r"$\{1{\uparrow}{*}\mid -1{\downarrow}\}$" in typed(gamesweep, *hot, "latex")
    assert r"{1^\*\|-1v}" in typed(gamesweep, *hot, "markdown")


def test_a_long_value_is_stored_whole_and_shown_short(gamesweep):
    save_typed(gamesweep, " ".join(f"+-{2**k}" for k in range(18)))
    value = json.loads(gamesweep("export", "typed.h5", "--format", "json").stdout)[0]["value"]
    assert len(value) > 2_000_000 and value.count("|") == 2**18 - 1
    gamesweep("merge", "typed.h5", "--output", "merged.h5")
    gamesweep("diff", "typed.h5", "merged.h5")
    csv.field_size_limit(len(value) + 1)
    assert gamesweep.rows("export", "merged.h5")[0]["value"] == value
    assert len(gamesweep("show", "merged.h5", env={**os.environ, "COLUMNS": "100"}).stdout) < 5000
    gamesweep("report", "merged.h5")
    assert (gamesweep.folder / "merged.html").stat().st_size < 200_000

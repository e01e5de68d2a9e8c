"""`export`: every format holds the same table, and users' text stays text."""
import json
import shutil
import subprocess

import pytest

TWO_TABLES = """
    sweeps:
      - {name: small, game: zigzag, rows: 3, cols: 3..4, start: all}
      - {name: many, game: zigzag, rows: 2..5, cols: 6..8, start: all}
"""
# Vertex names that mean something in some output language.
AWKWARD_NAMES = ["=1+1", "@SUM(A1)", "-2+3", "-7", "<b>x</b>", "a|b", "*c*", "[d]", r"\input{e}", "5%_$&^~#",
                 "x\"y", "é--ž", "中文", "z" * 200, "".join(map(chr, range(0xA1, 0x180)))]


@pytest.fixture
def two_tables(gamesweep):
    gamesweep("run", gamesweep.write("two.yaml", TWO_TABLES), "--output", "two.h5")
    return "two.h5"


@pytest.fixture
def awkward(gamesweep):
    quoted = ['"' + name.replace('"', '""') + '"' for name in AWKWARD_NAMES]
    gamesweep.write("names.csv", "from,to\n" + "".join(f"{name},end\n" for name in quoted))
    config = gamesweep.write("names.yaml", "sweeps: [{name: names, game: one-way, graph: names.csv}]")
    gamesweep("run", config, "--output", "names.h5")
    return "names.h5"


def pdflatex(folder, name):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout.replace("\n", "")


def test_several_tables_need_a_name(gamesweep, two_tables):
    for words in ([], ["--table", "smal"]):
        done = gamesweep("export", two_tables, "--format", "csv", *words, code=2)
        assert "small, many" in done.stderr
        assert done.stdout == ""


def test_formats_agree(gamesweep, two_tables):
    def export(form):
        return gamesweep("export", two_tables, "--table", "small", "--format", form).stdout

    def entries(rows):
        return [[str(row[name]) for name in ("cols", "start", "outcome")] for row in rows]

    expected = entries(gamesweep.rows("export", two_tables, "--table", "small"))
    assert len(expected) == 7 + 10
    assert entries(json.loads(export("json"))) == expected
    header, _, *lines = (list(map(str.strip, line.split("|"))) for line in export("markdown").splitlines())
    assert entries(dict(zip(header, line)) for line in lines) == expected


def test_rows_and_columns_can_be_chosen(gamesweep, two_tables):
    done = gamesweep("export", two_tables, "--table", "small", "--where", "cols == 3 and outcome == second",
                     "--columns", "start, cols")
    assert done.stdout == 'start,cols\n"0,2",3\n"1,1",3\n"2,0",3\n'
    for words in (["--columns", "colls"], ["--where", "colls > 1"]):
        assert "colls" in gamesweep("export", two_tables, "--table", "small", *words, code=2).stderr


def test_a_file_that_is_not_results_is_refused(gamesweep):
    gamesweep.write("notes.h5", "some text")
    for name in ("notes.h5", "missing.h5"):
        assert name in gamesweep("export", name, code=1).stderr


def test_names_survive_json_and_are_no_formulas_in_csv(gamesweep, awkward):
    names = {row["start"] for row in json.loads(gamesweep("export", awkward, "--format", "json").stdout)}
    assert names == {*AWKWARD_NAMES, "end"}
    in_csv = {row["start"] for row in gamesweep.rows("export", awkward)}
    assert in_csv == {"'=1+1", "'@SUM(A1)", "'-2+3", *AWKWARD_NAMES[3:], "end"}


def test_latex_compiles_alone_and_inside_a_paper(gamesweep, awkward, two_tables):
    names = gamesweep("export", awkward, "--format", "latex").stdout
    assert r"\input{e}" not in names
    gamesweep.write("names.tex", names)
    many = gamesweep("export", two_tables, "--table", "many", "--format", "latex").stdout
    gamesweep.write("many.tex", many)
    gamesweep.write("paper.tex", r"\documentclass{article}\begin{document}\input{names}\typeout{GOES ON}"
                                 r"\input{many}\end{document}")
    assert "GOES ON" in pdflatex(gamesweep.folder, "paper.tex")
    log = pdflatex(gamesweep.folder, "many.tex")
    assert "(6 pages" in log
    assert "Overfull" not in log


def test_unfinished_rows_are_never_taken_for_answers(gamesweep):
    config = """sweeps: [{name: hard, game: zigzag, rows: [3, 21], cols: [3, 21], where: rows == cols,
                          analysis: line}]"""
    gamesweep("run", gamesweep.write("easy.yaml", config.replace("[3, 21]", "3")), "--output", "hard.h5")
    gamesweep("run", gamesweep.write("hard.yaml", config), "--output", "hard.h5", "--time-limit", "10ms",
              code=75)
    for condition in ("outcome == draw", "outcome != draw"):
        done = gamesweep("export", "hard.h5", "--where", condition, code=2)
        assert done.stdout == "" and "might match" in done.stderr
    for condition, shapes in (("outcome != draw and status == solved", ["3x3"]),
                              ("outcome == unknown", ["21x21"]), ("rows < 9 and outcome != draw", ["3x3"])):
        assert [row["shape"] for row in gamesweep.rows("export", "hard.h5", "--where", condition)] == shapes
    table = gamesweep.rows("export", "hard.h5", "--pivot", "rows,cols", "--value", "line")
    assert table[1] == {"rows": "21", "3": "", "21": "unknown"}

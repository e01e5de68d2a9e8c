"""What goes into a paper: two-way tables, b-files, arrays, and figures in TikZ."""
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from conftest import Program
from test_export import pdflatex

SWEEPS = """
    sweeps:
      - {name: centres, game: zigzag, rows: 3..5 step 2, cols: 3..11 step 2, where: rows <= cols}
      - {name: starts, game: zigzag, rows: 3, cols: 3, start: all}
      - {name: cube, game: zigzag, shape: 2x2x2, start: all}
      - {name: heaps, game: subtraction, moves: [[1, 2], [1, 3]], heap: 0..11}
      - {name: rook, game: piece, piece: rook, rows: 3, cols: 4}
      - {name: kayles, game: octal, code: "0.77"}
      - {name: hex, game: zigzag, rows: 3, cols: 3, grid: hex, start: all}
      - {name: many_letters, game: zigzag, rows: 25, cols: 25, stuck: loses, start: all}
      - {name: long, game: zigzag, rows: 3, cols: 50, stuck: loses, start: all}
      - {name: names, game: zigzag, board: names.csv, goals: {a: a, b: b}}
"""


@pytest.fixture(scope="module")
def paper(program, tmp_path_factory):
    gamesweep = Program(program, tmp_path_factory.mktemp("paper"))
    gamesweep.write("names.csv", 'from,to\na,"5%_$&^~#"\n"5%_$&^~#","\\input{e}"\n"\\input{e}",中\n中,b\n')
    gamesweep("run", gamesweep.write("paper.yaml", SWEEPS), "--output", "paper.h5")
    return gamesweep


def export(paper, *words, code=0):
    done = paper("export", "paper.h5", *words, code=code)
    assert code == 0 or done.stdout == ""
    return done.stderr if code else done.stdout


def pdf_words(path):
    """The words of a one-page PDF with their tops and bottoms, after checking that each lies on the page."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.check_output(["pdftotext", "-bbox", path, "-"], text=True)
    (width, height), = re.findall(r'<page width="(.*?)" height="(.*?)"', text)
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', text)
    for left, top, right, bottom, word in words:
        assert 0 <= float(left) < float(right) <= float(width), word
        assert 0 <= float(top) < float(bottom) <= float(height), word
    return [(word, float(top), float(bottom)) for _, top, _, bottom, word in words]


def test_a_two_way_table_in_every_format(paper):
    words = ["--table", "centres", "--pivot", "rows,cols", "--value", "outcome"]
    assert export(paper, *words) == ("rows,3,5,7,9,11\n"
                                     "3,second,first,second,first,second\n"
                                     "5,,second,first,second,first\n")
    assert json.loads(export(paper, *words, "--format", "json"))[1] == {
        "rows": 5, "3": None, "5": "second", "7": "first", "9": "second", "11": "first"}
    for form in ("text", "markdown", "latex"):
        text = export(paper, *words, "--format", form)
        assert re.findall("first|second", text) == re.findall("first|second", export(paper, *words))
    paper.write("pivot.tex", text)
    pdflatex(paper.folder, "pivot.tex")


def test_a_two_way_table_shows_the_outcome_if_there_is_just_one(gamesweep):
    # Each player has a heap of their own.
    moves = "moves=[{by: left, to: {a: a - 1}}, {by: right, to: {b: b - 1}}]"
    rows = gamesweep.rows("solve", "custom", "state={a: 0..1, b: 0..1}", moves, "--pivot", "a,b")
    assert rows == [{"a": "0", "0": "P", "1": "R"}, {"a": "1", "0": "L", "1": "P"}]
    words = ["solve", "zigzag", "rows=3", "cols=3", "strategy={a: [left]}", "--pivot", "rows,cols"]
    assert "needs --value" in gamesweep(*words, code=2).stderr


def test_a_place_lists_the_outcomes_of_its_starts(gamesweep):
    words = ["solve", "zigzag", "rows=3..4", "cols=3..4", "start=all"]
    outcomes = {}
    for row in gamesweep.rows(*words):
        outcomes.setdefault((row["rows"], row["cols"]), set()).add(row["outcome"])
    table = gamesweep.rows(*words, "--pivot", "rows,cols")
    assert {(row["rows"], cols): set(row[cols].split("/")) for row in table for cols in "34"} == outcomes
    assert table[0]["3"] == "first/second"
    assert "stuck=wins" in gamesweep(*words, "stuck=draw,wins", "--pivot", "rows,cols", code=2).stderr


def test_least_members_do_not_pass_for_their_classes(gamesweep):
    for flags in (["--pivot", "rows,cols"], ["--format", "bfile", "--columns", "cols"]):
        assert "class" in gamesweep("solve", "zigzag", "rows=3", "cols=all", *flags, code=2).stderr


def test_rows_that_disagree_do_not_share_a_place(paper):
    message = export(paper, "--table", "starts", "--pivot", "rows,cols", "--value", "distance_a", code=2)
    assert "start=0,1" in message and "start=0,2" in message and "--where" in message
    assert "two columns" in export(paper, "--table", "starts", "--pivot", "rows", code=2)
    assert "--pivot" in export(paper, "--table", "starts", "--value", "outcome", code=2)


def test_a_b_file_has_one_value_for_each_consecutive_index(paper):
    words = ["--table", "heaps", "--format", "bfile", "--columns", "heap,grundy"]
    one_game = "moves == '1 2'"
    assert export(paper, *words, "--where", one_game) == "".join(f"{n} {n % 3}\n" for n in range(12))
    assert "heap=2 has several" in export(paper, *words, code=2)
    assert "no row has heap=5" in export(paper, *words, "--where", one_game + " and heap != 5", code=2)
    assert "integers" in export(paper, *words[:-1], "heap,outcome", code=2)
    assert "--columns" in export(paper, *words[:-2], code=2)
    cold = one_game + " and grundy == 0"
    assert export(paper, *words[:-1], "heap", "--where", cold) == "1 0\n2 3\n3 6\n4 9\n"


def test_stored_arrays(paper):
    assert export(paper, "--array", "tables/rook-3x4") == "row,0,1,2,3\n0,0,1,2,3\n1,1,0,3,2\n2,2,3,0,1\n"
    assert export(paper, "--array", "maps/3x3", "--table", "starts").split("\n")[1] == "0,goal-a,first,second"
    assert export(paper, "--array", "maps/2x2x2").split("\n")[::4] == ["row,col,0,1", "1,1,first,goal-b"]
    name = paper.rows("export", "paper.h5", "--table", "kayles")[0]["dataset"]
    assert export(paper, "--array", name, "--format", "bfile").startswith("0 0\n1 1\n2 2\n3 3\n4 1\n5 4\n")
    assert "--table" in export(paper, "--array", "maps/3x3", code=2)
    assert "tables/rook-3x4" in export(paper, "--array", "tables/rook", code=2)
    assert "--where" in export(paper, "--array", "maps/2x2x2", "--where", "true", code=2)


@pytest.mark.parametrize("table", ["hex", "many_letters"])
def test_tikz_says_what_svg_says(paper, table):
    for name in ("sheet.svg", "sheet.tex"):
        paper("report", "paper.h5", "--table", table, "--output", name)
    pdflatex(paper.folder, "sheet.tex")
    texts = [text.text for text in ElementTree.parse(paper.folder / "sheet.svg").iterfind(".//{*}text")]
    assert "first player wins" in texts and any(text.startswith("Maps of starts: zigzag") for text in texts)
    printed = "".join(word for word, _, _ in pdf_words(paper.folder / "sheet.pdf"))
    assert sorted(filter(str.isalnum, printed)) == sorted(filter(str.isalnum, "".join(texts)))


def test_every_kind_of_figure_goes_into_a_paper(paper):
    paper("report", "paper.h5", "--output", "all.tex", "--figures", "figures")
    files = sorted((paper.folder / "figures").glob("*.tex"))
    assert all(any(kind in file.name for file in files)
               for kind in ("Outcomes", "from", "Nodes", "rook", "0-77", "names"))
    paper.write("main.tex", "\\documentclass{article}\\usepackage{tikz}\\begin{document}\n" +
                "".join(f"\\noindent\\input{{{file.relative_to(paper.folder)}}}\\par\n" for file in files) +
                "\\typeout{the paper goes on}\\end{document}")
    log = pdflatex(paper.folder, "main.tex")
    assert "the paper goes on" in log and "Overfull \\hbox" not in log


def test_captions_stay_legible_when_a_paper_shrinks_the_figure(paper):
    paper("report", "paper.h5", "--table", "long", "--output", "long.tex", "--figures", "long")
    paper.write("shrunk.tex", "\\documentclass{article}\\usepackage{tikz}\\begin{document}Prose\\par"
                              "\\input{long}\\par\\input{long/001-long-3x50}\\end{document}")
    pdflatex(paper.folder, "shrunk.tex")
    heights = [(word, bottom - top) for word, top, bottom in pdf_words(paper.folder / "shrunk.pdf")]
    captions = [height for word, height in heights if word in ("zigzag,", "loses", "player")]
    assert len(captions) >= 6 and min(captions) > 0.7 * dict(heights)["Prose"]


def test_a_sheet_beyond_tex_is_refused(gamesweep):
    config = "sweeps: [{name: large, game: zigzag, rows: 130, cols: 130, stuck: loses, start: all}]"
    gamesweep("run", gamesweep.write("large.yaml", config), "--output", "large.h5")
    assert "too large" in gamesweep("report", "large.h5", "--output", "large.tex", code=2).stderr
    assert not (gamesweep.folder / "large.tex").exists()


def test_a_figure_beyond_tex_is_saved_as_svg(gamesweep):
    config = "sweeps: [{name: large, game: zigzag, rows: 150, cols: 150, stuck: loses, analysis: line}]"
    gamesweep("run", gamesweep.write("large.yaml", config), "--output", "large.h5")
    log = gamesweep("report", "large.h5", "--output", "large.tex", "--figures", "figures").stderr
    plain, with_line = sorted((gamesweep.folder / "figures").iterdir())
    assert (plain.suffix, with_line.suffix) == (".tex", ".svg") and f"{with_line.stem} is saved as SVG" in log
    assert ElementTree.parse(with_line).getroot().tag.endswith("svg")


def test_a_sheet_has_every_map(gamesweep):
    config = "sweeps: [{name: many, game: zigzag, rows: 2, cols: 12, goals: all, start: all, stuck: loses}]"
    gamesweep("run", gamesweep.write("many.yaml", config), "--output", "many.h5")
    gamesweep("report", "many.h5", "--output", "many.svg")
    assert (gamesweep.folder / "many.svg").read_text().count(">2x12<") == 24 * 23

"""Finding things on the report page, and seeing all of it: wide, narrow and in print."""
import base64
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import pages
from conftest import Program
from pages import CLIPPED_TEXTS, figure, find, letters, visit

browser = pages.browser
LEFT, RIGHT, ENTER = "\ue012", "\ue014", "\ue007"
PRINTED_WIDTH = 700  # Pixels between the margins of an A4 sheet.
AWKWARD = """
    sweeps:
      - name: many
        game: zigzag
        rows: 2..9
        cols: 2..11
        start: all
        where: rows * cols <= 81
        claims:
          - {name: No draws, then: outcome != draw}
          - {name: Two rows, when: rows == 2, then: outcome == first}
      - {name: centres, game: zigzag, rows: 3..5 step 2, cols: 3..65 step 2, stuck: loses}
      - {name: long, game: zigzag, rows: 3, cols: 120, stuck: loses, start: [1, 0..119]}
      - name: far
        game: zigzag
        rows: 300
        cols: 300
        stuck: loses
        start: [[1, 1], [250, 281]]
        claims: [{name: Near the corner, then: start_row < 10}]
      - {name: uneven, game: wythoff, row: [3, 240901], col: [0..9, 389785, 9000000000]}
      - {name: lines, game: zigzag, rows: 3, cols: 4, grid: hex, start: all, analysis: all}
      - {name: strategy, game: zigzag, rows: 4, cols: 4, start: all, strategy: {a: [goal, left]}}
      - {name: petersen, game: zigzag, board: PETERSEN, goals: {a: o0, b: i2}}
      - {name: route, game: subtraction, moves: [2, 5, 7]}
      - name: heaps
        game: subtraction
        moves: [1, 3, 4]
        heap: 0..300 step 5
        claims: [{name: Small, then: heap < 200}]
      - name: classes
        game: zigzag
        rows: 3..4
        cols: all
        start: all
        claims:
          - {name: Near, when: cols == 9 and start_col == 5, then: outcome == draw}
          - {name: Far, when: cols > 10^18, then: outcome == first}
"""
# What reaches past the page, or past a box that scrolls. On a screen, tables and the menu may scroll.
OUT_OF_SIGHT = """const width = document.documentElement.clientWidth;
const past = [...document.querySelectorAll(arguments[0])].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.width > 0 && (box.right > width + 1 || part.scrollWidth > part.clientWidth + 1 ||
                             part.scrollHeight > part.clientHeight + 1);
});
return past.map((part) => part.parentElement.textContent.slice(0, 40))"""
COLUMN = """const table = arguments[0].querySelector('.rows table');
const column = [...table.rows[0].cells].findIndex((cell) => cell.textContent === arguments[1]);
return [...table.tBodies[0].rows].map((row) => row.cells[column].textContent)"""
CELLS = "return [...arguments[0].querySelectorAll('.rows :is(th, td)')].map((cell) => cell.textContent)"
# Types into the filters, reads how many rows are left, and clears them again.
FILTERED = """const [section, typed] = arguments;
const type = (textOf) => Object.keys(typed).forEach((name) => {
    const input = section.querySelector(`[aria-label='Filter by ${name}']`);
    input.value = textOf(name);
    input.oninput();
});
type((name) => typed[name]);
const said = section.querySelector('.range').textContent;
type(() => '');
return said"""


@pytest.fixture(scope="module")
def awkward(program, root, tmp_path_factory):
    gamesweep = Program(program, tmp_path_factory.mktemp("awkward"))
    config = AWKWARD.replace("PETERSEN", str(root / "configs/boards/petersen.txt"))
    gamesweep("run", gamesweep.write("awkward.yaml", config), "--output", "awkward.h5")
    gamesweep("report", "awkward.h5")
    return gamesweep


@pytest.fixture(scope="module")
def page(browser, awkward):
    """Loaded once. A test leaves its size and medium as it found them."""
    return visit(browser, awkward.folder / "awkward.html")


def sweep(page, name):
    return page.find_element("xpath", f"//section[h2/text() = '{name}']")


def texts(page, element):
    return [text for text, _ in page.execute_script(pages.TEXTS, element)]


def drawn(element, letter):
    return element.find_element("xpath", f".//*[text() = '{letter}'][not(ancestor::*[@class = 'frame'])]")


def set_width(page, width):
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                         {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})


def test_no_figure_is_clipped_at_either_width(page):
    assert page.execute_script(CLIPPED_TEXTS) == []
    for width in (390, 1280):
        set_width(page, width)
        assert page.execute_script(OUT_OF_SIGHT, "figure .scroll, .claim, #claims") == []
        assert page.execute_script("return document.documentElement.scrollWidth") <= width


def test_print_leaves_nothing_out(page, tmp_path):
    set_width(page, PRINTED_WIDTH)
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    page.execute_script("dispatchEvent(new Event('beforeprint'))")
    hidden = page.execute_script(OUT_OF_SIGHT, ".scroll, table, pre")
    page.execute_script("dispatchEvent(new Event('afterprint'))")
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    set_width(page, 1280)
    assert hidden == []
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    assert find(sweep(page, "many"), "details").get_attribute("open") is None
    (tmp_path / "page.pdf").write_bytes(base64.b64decode(page.execute_cdp_cmd("Page.printToPDF", {})["data"]))
    words = set(subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], text=True).split())
    boards = {f"{rows}x{cols}" for rows in range(2, 10) for cols in range(2, 12) if rows * cols <= 81}
    assert boards | {"115", "9000000000", "sweeps:"} <= words
    for name in ("lines", "classes"):  # The widest tables.
        cells = page.execute_script(CELLS, sweep(page, name))
        assert {word for cell in cells for word in cell.split()} <= words


def test_the_top_sums_up_the_claims_and_leads_to_the_refuted(page):
    summary = find(page, "#claims")
    assert summary.text.startswith("6 claims: 1 holds, 5 refuted")
    links = summary.find_elements("tag name", "a")
    assert [link.text for link in links] == ["No draws", "Near the corner", "Small", "Near", "Far"]
    for link in links:
        assert find(page, link.get_dom_attribute("href") + ".refuted h4").text.endswith(link.text)


def test_a_far_counterexample_has_its_ring(page):
    for name, labels in (("far", {"280", "250"}), ("heaps", {"200"})):
        claim = find(sweep(page, name), ".claim figure")
        assert labels <= set(texts(page, claim))
        assert find(claim, "svg > .ring").rect["width"] > 20
        assert "counterexample" in find(sweep(page, name), ".claim .legend").text


def test_an_uneven_axis_labels_every_value(page):
    assert {*map(str, range(10)), "389785", "9000000000", "240901"} <= set(
        texts(page, find(sweep(page, "uneven"), "figure")))


def test_a_strategy_is_drawn_with_its_own_results(page, awkward):
    rows = awkward.rows("export", "awkward.h5", "--table", "strategy")
    expected = "".join({"win": "W", "draw": "=", "loss": "L"}[row["strategy_result"]] for row in rows)
    section = sweep(page, "strategy")
    assert "".join(letters(page, find(section, "figure"))) == f"A{expected}B"
    assert f"strategy: lost\n{expected.count('L')}" in find(section, ".tiles").text
    assert "L" in expected and "Best play" not in section.text


def test_unusual_boards_come_first_and_an_overview_leads_to_them(page):
    section = sweep(page, "many")
    maps = section.find_elements("css selector", "h3 ~ .gallery figure[data-row] b")
    assert [title.text for title in maps[:3]] == ["8x8", "8x10", "3x3"]
    drawn(find(section, ".overview"), "D").click()
    assert find(page.switch_to.active_element, "b").text == "8x8"


def test_a_cell_shows_its_row(page):
    board = figure(page, "8x10")
    drawn(board, "D").click()
    entries = find(board, ".entries").text.split("\n")
    row = dict(zip(entries[::2], entries[1::2]))
    assert (row["shape"], row["start"], row["outcome"]) == ("8x10", "3,3", "draw")
    small = figure(page, "3x3")
    drawn(small, "S").click()
    assert find(small, ".entries dd").rect["width"] > 100


def matches(page, section, **typed):
    said = page.execute_script(FILTERED, section, typed)
    return 0 if said.startswith("No rows") else int(re.search(r" of ([\d,]+)", said)[1].replace(",", ""))


def test_filters_read_what_people_type(page, awkward):
    rows = awkward.rows("export", "awkward.h5", "--table", "many")
    section = sweep(page, "many")
    for column, typed, entry in (("start", "(4,4)", "4,4"), ("start", "[4, 4]", "4,4"),
                                 ("start", "1,1", "1,1"), ("outcome", "Draw", "draw"),
                                 ("shape", "8 \u00d7 8", "8x8")):
        assert matches(page, section, **{column: typed}) == sum(row[column] == entry for row in rows) > 0
    assert matches(page, section, outcome="!=Draw") == len(rows) - 2
    assert matches(page, section, seconds="!=0") == sum(round(float(row["seconds"]), 3) > 0 for row in rows)
    for typed in (">1,000,000", ">10^6", "> 1e6", "9,000,000,000"):
        assert matches(page, sweep(page, "uneven"), col=typed) == 2
    assert page.execute_script(FILTERED, section, {"cols": "3-5"}).startswith("Cannot read cols: 3-5.")


def test_a_filter_finds_the_classes_of_a_board(page, awkward):
    section = sweep(page, "classes")
    assert "Each row is a class" in section.text
    for typed, condition in (({"rows": "3", "cols": "7"}, "rows == 3 and cols == 7"),
                             ({"cols": "12", "start_col": "9"}, "cols == 12 and start_col == 9"),
                             ({"cols": "<6", "start_col": ">2"}, "cols < 6 and start_col > 2"),
                             ({"cols": "5..6", "start_col": "!=2"}, "cols in 5..6 and start_col != 2"),
                             ({"cols": "10^18"}, "cols == 10^18")):
        wanted = awkward.rows("export", "awkward.h5", "--table", "classes", "--where", condition)
        assert matches(page, section, **typed) == len(wanted) > 0, condition


def test_a_member_of_a_class_has_its_ring(page):
    near, far = sweep(page, "classes").find_elements("css selector", ".claim figure")
    assert find(near, "b").text == "3x9 from 0,5"
    ring = find(near, "svg > .ring").rect
    assert ring["x"] < drawn(near, "5").rect["x"] < ring["x"] + pages.CELL_PIXELS
    assert find(far, "b").text.startswith(f"3x{10**18 + 1} from") and "least member" in find(far, "span").text
    assert find(far, "svg > .ring")


def test_any_row_can_be_filtered_and_sorted(page, awkward):
    rows = awkward.rows("export", "awkward.h5", "--table", "many")
    section = sweep(page, "many")
    assert find(section, ".range").text == f"Rows 1 to 100 of {len(rows):,}"
    find(section, ".later").click()
    assert page.execute_script(COLUMN, section, "start") == [row["start"] for row in rows[100:200]]
    find(section, "[aria-label='Filter by cols']").send_keys(">=8")
    find(section, "[aria-label='Filter by start']").send_keys("3,1")
    wanted = [row for row in rows if int(row["cols"]) >= 8 and row["start"] == "3,1"]
    assert page.execute_script(COLUMN, section, "shape") == [row["shape"] for row in wanted]
    for _ in range(2):
        section.find_element("xpath", ".//button[. = 'cols']").click()
    assert page.execute_script(COLUMN, section, "cols") == sorted((row["cols"] for row in wanted), key=int,
                                                                  reverse=True)


def test_the_stepper_keeps_its_focus_and_follows_the_arrows(page):
    line = find(sweep(page, "lines"), "figure:has(.stepper)")
    last = len(line.find_elements("css selector", ".step")) - 1
    find(line, ".back").send_keys(ENTER * (last + 1))
    assert page.switch_to.active_element == find(line, ".back")
    page.switch_to.active_element.send_keys(RIGHT, RIGHT, LEFT)
    assert find(line, "output").text.startswith(f"1/{last}")


def test_the_last_step_names_the_result(gamesweep):
    config = """sweeps: [{name: ends, game: zigzag, rows: 4, cols: 3, goals: same-row, analysis: line,
                          start: [3, 1], stuck: [draw, loses, wins]}]"""
    text = pages.report_of(gamesweep, config).read_text()
    ends = re.findall(r"<title>[AB] moves to [\d,]+\. ([^<]+)</title>", text)
    results = [re.search(r"is a draw|[AB](?= wins\.$| cannot move, and so wins\.$)", end)[0] for end in ends]
    names = {"first": "A", "second": "B", "draw": "is a draw"}
    assert results[::-1] == [names[row["outcome"]] for row in gamesweep.rows("export", "sweep.h5")]
    assert "is a draw" in results


def test_a_part_of_the_results_says_so(awkward):
    words = ["awkward.h5", "--table", "many", "--where", "outcome == draw"]
    awkward("report", *words, "--output", "part.html")
    awkward("report", *words, "--output", "part.svg")
    total = len(awkward.rows("export", *words[:3]))
    for text in ((awkward.folder / "part.html").read_text(), awkward("show", *words).stdout):
        assert f"Only the rows where outcome == draw: 2 of {total:,}. Claims are left out" in text
    sheet = " ".join(ElementTree.parse(awkward.folder / "part.svg").getroot().itertext())
    assert "only the rows where outcome == draw" in sheet


@pytest.mark.large
def test_nothing_is_dropped_while_there_is_room(gamesweep):
    small = "".join(f", {{name: s{n}, game: zigzag, rows: 3, cols: {n}}}" for n in range(3, 13))
    config = f"sweeps: [{{name: all, game: zigzag, rows: 5, cols: 5, goals: all, start: all}}{small}]"
    text = pages.report_of(gamesweep, config).read_text()
    assert text.count("<b>5x5</b>") == 25 * 24
    assert f'data-rows="{25 * 24 * 23}"' in text
    assert "page is full" not in text

"""`report`: the page in a real browser, and the figures that it saves."""
import re
import time
from xml.etree import ElementTree

import pytest

import pages
from conftest import Program
from pages import CELL_PIXELS, CLIPPED_TEXTS, figure, find, letters, report_of, visit

browser = pages.browser
SVG = "{http://www.w3.org/2000/svg}"
MARKUP = "</text></svg><img src=x onerror=document.title=1><script>document.title=2</script>&amp;'"


@pytest.fixture(scope="module")
def tour(program, root, tmp_path_factory):
    """A program whose folder has tour.h5, tour.html and the figures."""
    gamesweep = Program(program, tmp_path_factory.mktemp("tour"))
    gamesweep("run", root / "configs/tour.yaml", "--output", "tour.h5")
    gamesweep("report", "tour.h5", "--output", "tour.html", "--figures", "figures")
    return gamesweep


@pytest.fixture
def page(browser, tour):
    return visit(browser, tour.folder / "tour.html")


def contrast(page, front, back):
    def luminance(selector, style):
        colour = page.execute_script("return getComputedStyle(arguments[0])[arguments[1]]",
                                     find(page, selector), style)
        channels = [(float(part) / 255) ** 2.2 for part in colour[colour.index("(") + 1:-1].split(",")]
        return 0.05 + sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels))

    return luminance(*front) / luminance(*back)


def test_a_map_puts_each_outcome_on_its_start(page):
    assert letters(page, figure(page, "5x5")) == ["AFSFS", "FSFSF", "SFSFS", "FSFSF", "SFSFB"]


def test_a_counterexample_is_drawn_on_its_board(page):
    claim = find(page, ".claim.refuted")
    assert "refuted by 1 of" in claim.text
    assert find(claim, "figcaption b").text == "8x8 from 3,3"
    assert "".join(letters(page, find(claim, "figure"))) == "A" + "F" * 26 + "D" + "F" * 35 + "B"
    ring = find(claim, "svg > .ring").rect
    draw = claim.find_element("xpath", ".//*[text() = 'D'][not(ancestor::*[@class = 'frame'])]").rect
    assert ring["x"] < draw["x"] < ring["x"] + CELL_PIXELS and ring["y"] < draw["y"] < ring["y"] + CELL_PIXELS
    assert "holds on" in find(page, ".claim.holds").text


def test_every_kind_of_figure_is_there_and_whole(page):
    text = find(page, "main").text
    for words in ("Overview", "Maps of starts", "Best play", "Nodes against cells", "honeycomb grid",
                  "layer 2", "Grundy value", "cold cells", "Winning routes", "period 3",
                  "Periods of wins and losses"):
        assert words in text
    assert page.execute_script(CLIPPED_TEXTS) == []


def test_a_line_of_play_can_be_stepped_through(browser, gamesweep):
    config = "sweeps: [{name: lines, game: zigzag, rows: 5, cols: 5, analysis: line}]"
    page = visit(browser, report_of(gamesweep, config))
    line = figure(page, "5x5 from 2,2")
    steps = line.find_elements("css selector", ".step")

    def shown():
        widths = page.execute_script("return arguments[0].map((s) => s.getBoundingClientRect().width)", steps)
        return sum(width > 0 for width in widths)

    assert find(line, "output").text.endswith("The token is in B's goal. B wins.")
    moves = gamesweep.rows("export", "sweep.h5")[0]["line"].split()
    said = [find(step, "title").get_attribute("textContent") for step in steps]
    assert [re.search(r"\d,\d", text)[0] for text in said] == ["2,2", *moves]
    assert shown() == len(steps)
    find(line, ".back").click()
    assert shown() == len(steps) - 1
    find(line, "input").send_keys("\ue011")  # The Home key.
    assert find(line, "output").text.endswith("The token starts on 2,2.")
    assert find(line, ".back").get_attribute("aria-disabled") == "true"
    find(line, ".next").click()
    assert "A moves to" in find(line, "output").text
    assert shown() == 2


def test_both_themes_are_legible(page):
    def ink_over_paper():
        return contrast(page, ("figure svg > g[font-size='11'] text", "fill"),
                        ("figure", "backgroundColor"))

    for scheme in ("dark", "light"):
        page.execute_cdp_cmd("Emulation.setEmulatedMedia",
                             {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        assert ink_over_paper() > 7 if scheme == "dark" else ink_over_paper() < 1 / 7
    find(page, "#theme").click()
    assert ink_over_paper() > 7


def test_the_page_fits_a_phone(page):
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                         {"width": 380, "height": 800, "deviceScaleFactor": 1, "mobile": False})
    width = page.execute_script("return document.documentElement.scrollWidth")
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert width <= 380


def test_a_saved_figure_stands_alone_with_its_legend(page, tmp_path):
    page.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    find(page, "#theme").click()
    page.execute_script("arguments[0].click()", find(figure(page, "8x8"), ".save"))
    saved = tmp_path / "8x8.svg"
    deadline = time.monotonic() + 120
    while not (saved.exists() and saved.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.02)
    texts = [text.text for text in ElementTree.parse(saved).iter(SVG + "text")]
    assert texts.count("F") == 61 + 1
    assert {"8x8", "draw", "A's goal"} <= set(texts)
    assert "Maps of starts: zigzag, square grid, stuck: draw" in " ".join(texts)
    visit(page, saved)
    assert contrast(page, ("g[font-size='11'] text", "fill"), ("rect", "fill")) < 1 / 7


def test_figures_are_saved_as_files(tour):
    files = sorted((tour.folder / "figures").iterdir())
    counterexamples = 1
    assert len(files) + counterexamples == (tour.folder / "tour.html").read_text().count("</figure>")
    assert all(ElementTree.parse(file).getroot().tag == SVG + "svg" for file in files)


def test_the_picture_in_the_readme_is_what_the_program_draws(tour, root):
    tour("report", "tour.h5", "--table", "squares", "--where", "rows == cols and rows >= 7",
         "--output", "sheet.svg")
    assert (tour.folder / "sheet.svg").read_text() == (root / "docs/images/starts.svg").read_text()


def test_results_are_never_replaced_by_a_page(tour):
    before = (tour.folder / "tour.h5").read_bytes()
    tour("report", "tour.h5", "--output", "tour.h5", code=2)
    assert "tour.h5" in tour("report", "tour.h5", "--output", "tour.h5/page.html", code=1).stderr
    assert (tour.folder / "tour.h5").read_bytes() == before


def test_unknown_is_not_drawn_as_a_draw(browser, gamesweep):
    config = """sweeps: [{name: hard, game: zigzag, rows: 15, cols: 15,
                          claims: [{name: centre, then: outcome == second}]}]"""
    page = visit(browser, report_of(gamesweep, config, "--time-limit", "10ms", code=75))
    assert letters(page, figure(page, "15x15")) == ["A", "?", "B"]
    assert "unknown" in find(page, ".legend").text
    assert "draw" not in find(page, ".legend").text
    assert "undecided" in find(page, ".claim").text


def test_users_text_stays_text(browser, gamesweep):
    gamesweep.write("graph.csv", f'from,to\na,"{MARKUP}"\n"{MARKUP}",b\n"{MARKUP}",c\nc,b\n')
    page = visit(browser, report_of(gamesweep, f"""
        sweeps:
          - {{name: names, game: zigzag, board: graph.csv, goals: {{a: a, b: b}},
             claims: [{{name: "{MARKUP}", then: outcome == draw}}]}}
    """))
    assert page.title == "sweep - gamesweep"
    assert page.execute_script("return [document.images.length, document.scripts.length]") == [0, 1]
    assert MARKUP in find(page, ".claim h4").text
    assert any(MARKUP[:50] in table.text for table in page.find_elements("tag name", "table"))
    gamesweep("report", "sweep.h5", "--output", "sheet.svg")
    texts = [text.text for text in ElementTree.parse(gamesweep.folder / "sheet.svg").iter(SVG + "text")]
    assert MARKUP[:11] + "..." in texts


@pytest.mark.large
def test_a_million_rows_make_a_light_page(browser, gamesweep):
    path = report_of(gamesweep, "sweeps: [{name: queen, game: wythoff, row: 0..999, col: 0..999}]")
    assert path.stat().st_size < 10_000_000
    page = visit(browser, path)
    assert "1,000,000" in find(page, ".tiles").text
    assert re.search(r"holds only the first \d{3},\d{3} of 1,000,000 rows", find(page, "main").text)
    assert page.execute_script("return document.querySelectorAll('*').length") < 20_000
    assert len(gamesweep("show", "sweep.h5").stdout.splitlines()) < 100


@pytest.mark.large
def test_many_large_boards_stay_under_ten_megabytes(gamesweep):
    config = "sweeps: [{name: m, game: zigzag, rows: 25..44, cols: 25..64, stuck: loses, start: [1, 1..5]}]"
    text = report_of(gamesweep, config).read_text()
    assert 9_900_000 < len(text.encode()) < 10_000_000
    left_out = re.search(r"Left out, since the page is full: (\d+) figures", text)
    assert len(re.findall(r"<b>\d+x\d+</b>", text)) + int(left_out[1]) == 800

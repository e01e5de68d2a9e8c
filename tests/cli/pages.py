"""A real browser, and ways to read a report page in it."""
import os
import shutil

import pytest

CELL_PIXELS = 26
# Of each text that a figure shows: what it says, and how far down the figure its middle is.
TEXTS = """const frame = arguments[0].querySelector('svg').getBoundingClientRect();
return [...arguments[0].querySelectorAll('svg text')]
    .map((text) => [text.textContent, text.getBoundingClientRect()])
    .filter(([, box]) => box.width > 0)
    .sort(([, a], [, b]) => a.x - b.x)
    .map(([text, box]) => [text, box.y + box.height / 2 - frame.y])"""
CLIPPED_TEXTS = """return [...document.querySelectorAll('figure svg')].flatMap((shown) => {
    const svg = document.body.appendChild(shown.cloneNode(true));
    const [, , width, height] = svg.dataset.savedBox.split(' ');
    svg.setAttribute('viewBox', svg.dataset.savedBox);
    svg.style = `width: ${width}px; height: ${height}px`;
    svg.querySelector('.frame').removeAttribute('display');
    const frame = svg.getBoundingClientRect();
    const clipped = [...svg.querySelectorAll('text, path')].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < frame.left - 0.5 || box.top < frame.top - 0.5 ||
               box.right > frame.right + 0.5 || box.bottom > frame.bottom + 0.5;
    }).map((part) => svg.ariaLabel + ': ' + part.textContent);
    svg.remove();
    return clipped;
})"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
                 "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900",
                 f"--user-data-dir={tmp_path_factory.mktemp('profile')}"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root with its sandbox.
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


def visit(browser, path):
    browser.get(path.as_uri())
    assert browser.get_log("browser") == []  # A script error, or a fetch that the page's policy refused.
    return browser


def report_of(gamesweep, config, *flags, code=0):
    gamesweep("run", gamesweep.write("sweep.yaml", config), "--output", "sweep.h5", *flags, code=code)
    gamesweep("report", "sweep.h5")
    return gamesweep.folder / "sweep.html"


def find(parent, selector):
    return parent.find_element("css selector", selector)


def figure(page, title):
    return page.find_element("xpath", f"//figure[figcaption/b = '{title}']")


def letters(page, element):
    """A square board as lines of letters, read from where the browser put them."""
    marks = [(text, y) for text, y in page.execute_script(TEXTS, element) if not text.isdigit()]
    top = min(y for _, y in marks)
    rows = {}
    for text, y in marks:
        rows.setdefault(round((y - top) / CELL_PIXELS), []).append(text)
    return ["".join(rows[row]) for row in sorted(rows)]

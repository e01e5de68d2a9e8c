"""The page on which a certificate answers a reader's moves."""
import pytest

import pages

browser = pages.browser

# Plays seeded games against each proof. Returns the winners that came up, and the steps that the proofs have.
GAMES = """let seed = 1;
const pick = (moves) => moves[(seed = (seed * 48271) % 2147483647) % moves.length];
const results = new Set();
proofs.forEach((proof, hero) => {
    for (let round = 0; round < 300; ++round) {
        const path = [...game.path];
        while (winnerAfter(path) === undefined) {
            const legal = legalMoves(path);
            const safe = legal.filter((cell) => !game.neighbours[game.goals[hero]].includes(cell));
            const move = moverAfter(path) === hero ? provedMove(path) : pick(safe.length ? safe : legal);
            if (!legal.includes(move)) throw new Error(`${move} is illegal after ${path}`);
            path.push(move);
        }
        const winner = winnerAfter(path);
        results.add(winner === null ? "draw" : winner === hero ? "won" : "lost");
    }
});
const seen = new Set(proofs.flat());
for (const {inner, tail, parts} of seen)
    [inner, tail, ...parts ?? []].forEach((part) => part && seen.add(part));
return [[...results], [...new Set([...seen].map((fact) => fact.step))]];"""
TOKENS = """return [...document.querySelectorAll('figure svg text')]
    .filter((text) => text.textContent === '@' && !text.closest('.frame'))
    .map((text) => `${text.getAttribute('x')},${text.getAttribute('y')}`)
    .map((place) => game.names[game.centres.findIndex((centre) => String(centre) === place)])"""

POSITIONS = ["rows=8 cols=8 start=3,3", "rows=9 cols=9", "rows=6 cols=6 grid=king stuck=loses start=3,3",
             "rows=6 cols=6 grid=hex stuck=keep-reachable start=3,3", "rows=6 cols=6 grid=hex start=3,3",
             "rows=5 cols=5 grid=hex stuck=wins start=1,2", "rows=6 cols=7 stuck=loses start=2,3",
             "rows=4 cols=5 wrap=cols start=2,2", "rows=5 cols=5 grid=knight", "shape=3x3x3",
             "rows=5 cols=5 path=[[2,3]]"]


def page_of(gamesweep, browser, *keys):
    # Several threads may find another proof, with other kinds of steps.
    gamesweep("solve", "zigzag", *keys, "--certificate", "game.proof", "--threads", 1)
    gamesweep("report", "game.proof")
    return pages.visit(browser, gamesweep.folder / "game.html")


def click(page, cell):
    pages.find(page, f'.move[aria-label="{cell}"]').click()


def test_no_proof_is_ever_beaten(gamesweep, browser):
    steps = set()
    for keys in POSITIONS:
        page = page_of(gamesweep, browser, *keys.split())
        results, used = page.execute_script(GAMES)
        is_draw = "best play draws" in pages.find(page, "main").text
        assert results and set(results) <= ({"won", "draw"} if is_draw else {"won"}), keys
        steps.update(used)
    assert steps == {1, 2, 3, 4, 7, 8, 9, 10, 11, 12, 13}  # All but those that only move facts about.


def test_a_proof_in_parts_is_played_too(gamesweep, browser, root):
    gamesweep("report", root / "tests/data/formats/certificate-2.proof", "--output", "parts.html")
    page = pages.visit(browser, gamesweep.folder / "parts.html")
    assert page.execute_script("return game.parts.some((part) => part.cites.length > 0)")
    results, _ = page.execute_script(GAMES)
    assert results and "lost" not in results


def test_a_reader_plays_either_side_by_clicking(gamesweep, browser):
    page = page_of(gamesweep, browser, "rows=5", "cols=5")
    status, moves = pages.find(page, "#status"), pages.find(page, "#moves")
    assert "B's proof answers every move" in status.text
    assert "If the token cannot move, the game is a draw." in pages.find(page, "main").text
    for meaning in ("the token", "A's moves", "B's moves", "the proof's move", "a move that you may make"):
        assert meaning in pages.find(page, ".legend").text
    click(page, "1,2")
    assert len(moves.text.split()) == 2
    assert page.execute_script(TOKENS) == moves.text.split()[-1:]
    assert page.switch_to.active_element.tag_name == "body"
    pages.find(page, "#undo").click()
    assert moves.text == ""
    while buttons := page.find_elements("css selector", ".move"):
        buttons[0].click()
    assert status.text == "B has won."

    pages.find(page, "#side").send_keys("B")
    while "The proof plays" in status.text:
        click(page, status.text.split()[-1].rstrip("."))
    assert status.text == "B has won."

    pages.find(page, "#restart").click()
    pages.find(page, '.move[stroke-dasharray="3 2"]').click()
    assert "left the proof" in status.text

    page.execute_script("addEventListener('unload', () => {})")  # So that Back loads the page anew.
    page.get("about:blank")
    page.back()
    side, status = pages.find(page, "#side").get_attribute("value"), pages.find(page, "#status").text
    assert status.startswith(f"{side} to move")
    assert page.get_log("browser") == []


@pytest.mark.parametrize("keys, title", [
    ("rows=3 cols=21", "3xn, n = "), ("rows=201 cols=3 grid=hex", "nx3, n = ")])
def test_a_strip_has_maps_of_what_it_proves(gamesweep, browser, keys, title):
    page = page_of(gamesweep, browser, *keys.split())
    [row] = gamesweep.rows("solve", "zigzag", *keys.split())
    winner = {"first": "A", "second": "B"}[row["outcome"]]
    assert f"On {row['shape']} from {row['start']}, A is to move, and {winner} has a proof" in pages.find(
        page, "main").text
    first = pages.find(page, "figure")
    assert pages.find(first, "b").text.startswith(title)
    letters = pages.letters(page, first)
    rows = gamesweep.rows("solve", "zigzag", f"rows={len(letters)}", f"cols={len(letters[0])}", "start=all",
                          *keys.split()[2:])
    assert "".join(letters) == "A" + "".join(row["outcome"][0].upper() for row in rows) + "B"


def test_a_damaged_strip_gives_no_page(gamesweep):
    gamesweep("solve", "zigzag", "rows=3", "cols=all", "--certificate", "strip.proof")
    proof = gamesweep.folder / "strip.proof"
    proof.write_bytes(proof.read_bytes()[:-1])
    assert "rejected" in gamesweep("report", proof, code=1).stderr


def test_names_stay_text(gamesweep, browser):
    gamesweep.write("odd.csv", "</script>,b\nb,c\nc,d\nd,e\nb,d\n")
    page = page_of(gamesweep, browser, "board=odd.csv", "goals={a: </script>, b: e}", "start=c")
    assert "</script>" in page.execute_script("return game.names")


@pytest.mark.parametrize("change, code, cause", [
    (lambda proof: proof[:-9] + bytes([proof[-9] ^ 1]) + proof[-8:], 1, "rejected"),
    (lambda proof: proof + bytes(8_000_000), 2, "too large for a page")])
def test_a_bad_or_large_certificate_gives_no_page(gamesweep, root, change, code, cause):
    sound = (root / "results/published/8x8-draw.proof").read_bytes()
    (gamesweep.folder / "bad.proof").write_bytes(change(sound))
    assert cause in gamesweep("report", "bad.proof", code=code).stderr
    assert not (gamesweep.folder / "bad.html").exists()

"""Rows and their certificates: `verify FILE.h5`, and certificates that go where their rows go."""
import shutil

import pytest

from forging import forged

CERTIFIED = """
    sweeps:
      - {name: small, game: zigzag, rows: [3, 4], cols: 4, start: all, stuck: [draw, loses],
         certificates: true}
"""
EVERY_KIND = """
    sweeps:
      - {name: torus, game: zigzag, rows: 4, cols: 5, wrap: both, grid: [square, knight], certificates: true}
      - {name: chess, game: zigzag, rows: 5, cols: 4, start: b3, path: [b4], to_move: b,
         certificates: true}
      - {name: turn, game: zigzag, rows: 5, cols: 4, start: [1, 1], to_move: b, certificates: true}
      - {name: holes, game: zigzag, board: "B..#/.S../#..A", analysis: moves, certificates: true}
      - {name: cube, game: zigzag, shape: 3x3x3, certificates: true}
      - {name: graph, game: zigzag, board: town.edges, goals: {a: fort, b: home}, certificates: true}
      - {name: long, game: zigzag, rows: 3, cols: 1000000000001, start: [1, 77], certificates: true}
      - {name: all, game: zigzag, rows: 2, cols: all, start: all, certificates: true}
"""


@pytest.fixture
def certified(gamesweep):
    gamesweep("run", gamesweep.write("small.yaml", CERTIFIED), "--output", "first/small.h5")
    return gamesweep.rows("export", "first/small.h5")


def test_every_kind_of_row_is_verified(gamesweep):
    gamesweep.write("town.edges", "home mill\nmill pond\npond well\nwell home\nwell fort\n")
    gamesweep("run", gamesweep.write("kinds.yaml", EVERY_KIND), "--output", "kinds.h5")
    lines = gamesweep("verify", "kinds.h5").stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == "torus chess turn holes cube graph long all".split()
    assert all(line.endswith(" verified") for line in lines)


def test_a_true_certificate_of_another_position_proves_no_row(gamesweep, certified):
    assert gamesweep("verify", "first/small.h5").stdout == "small: 48 rows verified\n"
    one, another = [gamesweep.folder / "first" / row["certificate"] for row in certified
                    if row["outcome"] == "first"][:2]
    shutil.copy(one, another)
    done = gamesweep("verify", "first/small.h5", code=1)
    assert f"{another.name} proves something else: its start is" in done.stderr and done.stdout == ""
    another.write_bytes(one.read_bytes()[:-1])
    assert f"{another.name} is rejected" in gamesweep("verify", "first/small.h5", code=1).stderr
    another.unlink()
    assert f"{another.name} is missing" in gamesweep("verify", "first/small.h5", code=1).stderr


@pytest.mark.parametrize("column", ["outcome", "rows", "start_col"])
def test_an_edited_row_is_not_proved(gamesweep, certified, column):
    with forged(gamesweep.folder / "first/small.h5") as file:
        entries = file["small"][column]
        entries[5] = entries[5] % 3 + 1
    assert f"its {column} is" in gamesweep("verify", "first/small.h5", code=1).stderr


def test_rows_without_certificates_are_not_proved(gamesweep):
    gamesweep.write("mixed.yaml", CERTIFIED + "      - {name: plain, game: zigzag, rows: 3, cols: 3}\n")
    gamesweep("run", "mixed.yaml", "--output", "mixed.h5")
    assert "plain: it was solved without" in gamesweep("verify", "mixed.h5", code=1).stderr
    gamesweep("verify", "mixed.h5", "--table", "small")
    gamesweep("run", gamesweep.write("small.yaml", CERTIFIED), "--shard", "0/2", "--output", "half.h5")
    assert "it is not solved" in gamesweep("verify", "half.h5", code=1).stderr


@pytest.mark.parametrize("words", [["merge", "first/small.h5"],
                                   ["run", "small.yaml", "--reuse", "first/small.h5"]])
def test_certificates_go_along_to_another_folder(gamesweep, certified, words):
    gamesweep(*words, "--output", "second/small.h5")
    shutil.rmtree(gamesweep.folder / "first")
    gamesweep("verify", "second/small.h5")
    assert gamesweep.rows("export", "second/small.h5") == certified


def test_certificates_lie_beside_the_target_of_a_link(gamesweep):
    (gamesweep.folder / "real").mkdir()
    (gamesweep.folder / "link.h5").symlink_to("real/small.h5")
    gamesweep("run", gamesweep.write("small.yaml", CERTIFIED), "--output", "link.h5")
    assert not (gamesweep.folder / "certificates").exists()
    gamesweep("verify", "real/small.h5")
    gamesweep("verify", "link.h5")


def test_a_row_whose_certificate_is_gone_is_solved_again(gamesweep, certified):
    (gamesweep.folder / "first" / certified[3]["certificate"]).unlink()
    merged = gamesweep("merge", "first/small.h5", "--output", "second/small.h5", code=75)
    assert "the certificate is missing for 1 solved job" in merged.stderr
    assert "47 done before" in gamesweep("run", "small.yaml", "--output", "first/small.h5").stderr
    gamesweep("verify", "first/small.h5")


def test_runs_in_one_folder_share_no_half_written_file(gamesweep):
    gamesweep.write("small.yaml", CERTIFIED)
    runs = [gamesweep.start("run", "small.yaml", "--output", f"{name}.h5") for name in "abc"]
    for name, run in zip("abc", runs):
        log = run.communicate(timeout=200)[1]
        assert run.returncode == 0, log
        gamesweep("verify", f"{name}.h5")
    assert not list(gamesweep.folder.rglob("*.partial"))


def test_a_job_does_not_put_its_certificate_over_another_file(gamesweep, certified):
    notes = gamesweep.write("first/" + certified[0]["certificate"], "my notes")
    again = gamesweep("run", "small.yaml", "--output", "first/small.h5", "--fresh", code=1)
    assert "is left as it is" in again.stderr and notes.read_text() == "my notes"

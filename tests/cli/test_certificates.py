"""Certificates, written and checked through the program."""
import os
import stat
import zlib

import pytest

from documented_checker import Checker
from sweeps import wait_for

COMMITTED = "results/published/8x8-draw.proof"


def verified(gamesweep, path, *flags):
    return dict(line.split(": ", 1) for line in gamesweep("verify", path, *flags).stdout.splitlines())


def certify(gamesweep, *words):
    """Solves one position, and checks that the certificate is of that position and its value."""
    row, = gamesweep.rows("solve", "zigzag", *words, "--certificate", "proof")
    claim = verified(gamesweep, "proof")
    for column in "shape", "grid", "stuck", "goal_a", "goal_b", "start", "path", "outcome":
        assert claim.get(column, "") == row.get(column, "")
    return claim


@pytest.mark.parametrize("keys, outcome", [
    ("rows=8 cols=8 start=3,3", "draw"),
    ("rows=9 cols=9", "second"),
    ("rows=11 cols=11", "second"),
    ("preset=rastros", "first"),
])
def test_the_headline_values_verify(gamesweep, keys, outcome):
    assert certify(gamesweep, *keys.split())["outcome"] == outcome


@pytest.mark.parametrize("keys", [
    "rows=5|cols=7|goals={a: [4,1], b: [0,5]}|start=3,5",
    "rows=4|cols=5|grid=hex-acute|stuck=keep-reachable|start=2,3|path=[[1,3]]",
    "board=B..#/.S../#..A|grid=king|stuck=wins",
    "shape=3x3x5",
    "rows=200|cols=200|stuck=loses|start=7,100",
])
def test_a_certificate_speaks_of_the_board_as_it_was_given(gamesweep, keys):
    certify(gamesweep, *keys.split("|"))


def test_a_graph_is_printed_with_its_names(gamesweep):
    gamesweep.write("town.edges", "home mill\nmill pond\npond well\nwell home\nwell fort\n")
    claim = certify(gamesweep, "board=town.edges", "goals={a: fort, b: home}", "start=pond")
    assert sorted(claim["edges"].split("; ")) == ["fort well", "home mill", "home well", "mill pond",
                                                  "pond well"]


def test_the_committed_certificate(gamesweep, root):
    claim = verified(gamesweep, root / COMMITTED)
    del claim["verified"]
    assert claim == {"game": "zigzag", "shape": "8x8", "grid": "square", "stuck": "draw", "goal_a": "0,0",
                     "goal_b": "7,7", "start": "3,3", "to_move": "a", "outcome": "draw"}


@pytest.mark.parametrize("keys", [
    "rows=7 cols=7", "rows=8 cols=8 start=3,3", "rows=5 cols=5 grid=king stuck=loses start=1,3",
    "rows=5 cols=5 grid=hex stuck=keep-reachable", "rows=5 cols=5 grid=hex-acute",
    "rows=7 cols=7 grid=honeycomb stuck=wins",
])
def test_the_documented_format_is_the_real_one(gamesweep, tmp_path, keys):
    outcome = certify(gamesweep, *keys.split())["outcome"]
    assert Checker((tmp_path / "proof").read_bytes()).check() == outcome


@pytest.mark.parametrize("version", [2, 3, 4])
def test_the_samples_of_each_format_are_read_as_documented(gamesweep, root, version):
    sample = root / f"tests/data/formats/certificate-{version}.proof"
    assert sample.read_bytes()[16] == version
    assert verified(gamesweep, sample)["verified"].endswith(" parts") == (version != 3)
    assert Checker(sample.read_bytes()).check() == "draw"


@pytest.mark.large
def test_a_large_certificate_survives_a_kill(gamesweep, tmp_path):
    gamesweep.write("a.yaml", "sweeps: [{game: zigzag, rows: 11, cols: 15, certificates: true}]")
    words = ["run", "a.yaml", "--memory", "48M", "--threads", 2]
    run = gamesweep.start(*words)
    try:
        wait_for(lambda: run.poll() is not None or list(tmp_path.rglob("*.parts")), "a draft")
    finally:
        run.kill()
        run.communicate()
    gamesweep(*words)
    gamesweep("verify", "results/a.h5", "--memory", "48M")
    certificate, = (tmp_path / "results/certificates").iterdir()
    assert certificate.read_bytes()[16] == 2 and not list(tmp_path.glob("results/*.progress"))


def with_outcome(proof, outcome):
    body = bytearray(proof[:-4])
    assert body[27] == 2
    body[27] = outcome
    return bytes(body) + zlib.crc32(body).to_bytes(4, "little")


@pytest.mark.parametrize("spoil, cause", [
    (lambda proof: b"", "not a gamesweep certificate"),
    (lambda proof: proof[:len(proof) // 2], "checksum"),
    (lambda proof: proof[:99] + bytes([proof[99] ^ 1]) + proof[100:], "checksum"),
    (lambda proof: with_outcome(proof, 0), "(step "),
    (lambda proof: with_outcome(proof, 1), "(step "),
])
def test_a_bad_certificate_is_rejected(gamesweep, root, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil((root / COMMITTED).read_bytes()))
    done = gamesweep("verify", "bad", code=1)
    assert cause in done.stderr and done.stdout == ""


@pytest.mark.parametrize("path", ["missing", ".", "/dev/zero"])
def test_what_is_no_certificate_fails(gamesweep, path):
    assert path in gamesweep("verify", path, code=1).stderr


def test_a_sweep_certifies_every_row_even_if_it_was_solved_before(gamesweep, tmp_path):
    sweep = "sweeps:\n  - {game: zigzag, rows: [3, 4], cols: [3, 4], start: all, stuck: [draw, loses]%s}\n"
    for extra in "", ", certificates: true":
        gamesweep("run", gamesweep.write("small.yaml", sweep % extra), "--output", "out/small.h5")
    rows = gamesweep.rows("export", "out/small.h5")
    assert len(rows) == len(list((tmp_path / "out/certificates").iterdir())) == 82
    for row in rows[::5]:
        claim = verified(gamesweep, "out/" + row["certificate"])
        assert all(claim[column] == row[column] for column in ("shape", "stuck", "start", "outcome"))


@pytest.mark.parametrize("words", [
    ["start=all", "--certificate", "proof"],
    ["players=3", "goals={a: [0,0], b: [4,4], c: [0,4]}", "--certificate", "proof"],
    ["players=3", "goals={a: [0,0], b: [4,4], c: [0,4]}", "certificates=true"],
])
def test_what_cannot_be_certified_is_refused(gamesweep, tmp_path, words):
    assert "certificate" in gamesweep("solve", "zigzag", "rows=5", "cols=5", *words, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_an_unfinished_job_leaves_the_old_file(gamesweep, tmp_path):
    old = "gamesweep proof\nold"
    gamesweep.write("proof", old)
    gamesweep("solve", "zigzag", "rows=21", "cols=21", "--certificate", "proof", "--time-limit", "0.1",
              code=75)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("proof", old)]


def test_a_bad_destination_fails_before_the_search(gamesweep):
    gamesweep.write("file", "")
    for path, code in ("file/proof", 1), (".", 2):
        gamesweep("solve", "zigzag", "rows=21", "cols=21", "--certificate", path, code=code, timeout=100)


def test_a_certificate_goes_through_a_pipe(gamesweep, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    checker = gamesweep.start("verify", "pipe")
    try:
        gamesweep("solve", "zigzag", "rows=7", "cols=7", "--certificate", "pipe")
        assert "outcome: second" in checker.communicate(timeout=100)[0]
    finally:
        checker.kill()
    assert stat.S_ISFIFO((tmp_path / "pipe").stat().st_mode)

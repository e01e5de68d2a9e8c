"""scripts/publications.py finds a change in each kind of published file, and says what it leaves out."""
import hashlib
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def regenerate(root, program, tmp_path):
    """Works on tmp_path/published, with configs in tmp_path/configs."""
    shutil.copytree(root / "scripts", tmp_path / "scripts")
    (tmp_path / "published").mkdir()

    def run(*words, code):
        done = subprocess.run([sys.executable, tmp_path / "scripts/publications.py", "--program", program,
                               "--published", tmp_path / "published", *words], capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout
    return run


def test_without_time_everything_is_left_out_and_a_stray_file_is_an_error(regenerate, gamesweep):
    report = regenerate("--time-limit", "0s", code=0)
    assert "  frontier: no time was left\n" in report and "  strips/5xn: no time was left\n" in report
    gamesweep.write("published/strips/stray.csv", "")
    assert "strips/stray.csv: UNKNOWN" in regenerate("--time-limit", "0s", code=1)


def test_results_are_compared_also_when_some_stay_unfinished(regenerate, gamesweep):
    small = "sweeps:\n  - {name: small, game: zigzag, rows: 3, cols: 3..%d}\n"
    gamesweep.write("configs/frontier.yaml", small % 4)
    assert "frontier: updated" in regenerate("frontier", "--update", code=0)
    assert regenerate("frontier", code=0) == "frontier: as published\nNothing was left out.\n"
    gamesweep.write("configs/frontier.yaml", small % 5)
    assert "only in the second file" in regenerate("frontier", code=1)
    gamesweep.write("configs/frontier.yaml", "limits: {time_per_job: 1ms}\n"
                    "sweeps: [{game: zigzag, rows: 21, cols: 21}, {game: nim, heaps: [1, 2]}]")
    assert "frontier: the time ran out; 0 of its jobs" in regenerate("frontier", "--threads", "1", code=0)


def test_a_page_of_records_keeps_its_words(regenerate, gamesweep):
    gamesweep.write("configs/partisan-records.yaml", "sweeps: [{game: subtraction-census, largest_move: 7}]")
    page = gamesweep.write("published/partisan-records.md",
                           "Above\n\n| longest_period |\n|--:|\n| 21 |\n\nBelow\n")
    assert "22 |" in regenerate("partisan-records", code=1)
    regenerate("partisan-records", "--update", code=0)
    assert page.read_text().split() == "Above | longest_period | |---------------:| | 22 | Below".split()
    regenerate("partisan-records", code=0)


def test_rows_are_compared_without_their_times(regenerate, gamesweep, tmp_path):
    script = tmp_path / "scripts/publications.py"
    script.write_text(script.read_text().replace("shape=3x3x3x3", "shape=3x3"))
    row = gamesweep("solve", "zigzag", "shape=3x3", "--format", "csv").stdout.rpartition(",")[0] + ",77\n"
    gamesweep.write("published/3x3x3x3.csv", row)
    regenerate("3x3x3x3", code=0)
    gamesweep.write("published/3x3x3x3.csv", row.replace(",second,", ",first,"))
    assert "outcome=second" in regenerate("3x3x3x3", code=1)


def test_a_proof_must_prove_the_same(regenerate, root, tmp_path):
    shutil.copytree(root / "results/published/strips", tmp_path / "published/strips")
    regenerate("strips/2xn", code=0)
    shutil.copy(tmp_path / "published/strips/1xn.proof", tmp_path / "published/strips/2xn.proof")
    assert "DIFFERS" in regenerate("strips/2xn", code=1)


def test_a_page_of_certificates_must_give_their_facts(regenerate, gamesweep, tmp_path):
    command = "solve zigzag rows=5 cols=5 --certificate 5x5.proof --threads 1"
    gamesweep(*command.split())
    proof = (tmp_path / "5x5.proof").read_bytes()
    digest = hashlib.sha256(proof).hexdigest()
    page = f"gamesweep {command}\n\n| 5x5.proof | second | {len(proof):,} | {digest} |\n"
    for text, code in (page, 0), (page.replace("second", "first"), 1), (page[:-9], 1):
        gamesweep.write("published/certificates.md", text)
        regenerate("certificates", code=code)

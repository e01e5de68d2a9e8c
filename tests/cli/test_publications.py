"""The published tables are what the program finds today."""
import shutil
import subprocess
import sys

import h5py
import pytest


@pytest.fixture
def regenerate(root, program, tmp_path):
    def run(*words):
        return subprocess.run([sys.executable, root / "scripts/publications.py", "--program", program,
                               "--output", tmp_path / "fresh", *words], capture_output=True, text=True)
    return run


def test_every_publication_comes_out_as_published(regenerate):
    done = regenerate()
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("as published") == 10


def test_no_published_file_names_an_absolute_path(root):
    files = list((root / "results/published").glob("*.h5"))
    assert files
    for path in files:
        with h5py.File(path) as file:
            assert " /" not in file.attrs["command"] + file.attrs.get("history", ""), path


def change_a_value(folder):
    with h5py.File(folder / "wythoffs-game.h5", "r+") as results:
        results["chessboard/grundy"][9] = 77


def change_the_page(folder):
    page = folder / "wythoffs-game.md"
    page.write_text(page.read_text().replace("| 10 |", "| 77 |"))


@pytest.mark.parametrize("change", [change_a_value, change_the_page])
def test_a_difference_is_found_and_can_be_updated(regenerate, root, tmp_path, change):
    for copy in root.glob("results/published/wythoffs-game.*"):
        shutil.copy(copy, tmp_path)
    change(tmp_path)
    done = regenerate("wythoffs-game", "--published", tmp_path)
    assert done.returncode == 1 and "DIFFERS" in done.stdout
    assert regenerate("wythoffs-game", "--published", tmp_path, "--update").returncode == 0
    assert regenerate("wythoffs-game", "--published", tmp_path).returncode == 0


def test_every_published_file_has_the_checksum_that_lets_users_add_notes(root):
    files = sorted(root.glob("results/published/*.h5"))
    assert files
    for path in files:
        with h5py.File(path) as results:
            assert "content_checksum" in results.attrs, path.name


def test_small_boards_are_solved_again(regenerate, program, tmp_path):
    wrong = tmp_path / "solves-another-game"
    wrong.write_text(f"""#!/bin/sh
if [ "$1" = solve ]; then shift 2; set -- solve node-kayles "$@"; fi
exec "{program}" "$@"
""")
    wrong.chmod(0o755)
    done = regenerate("cram", "--program", wrong)
    assert done.returncode == 1 and "3x3 has grundy 1, not 0" in done.stdout

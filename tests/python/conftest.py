"""PYTHONPATH or pip supplies the package, and GAMESWEEP names the program."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def root():
    """The top folder of the sources."""
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs the program, and checks its exit code."""
    program = os.environ.get("GAMESWEEP") or shutil.which("gamesweep")

    def call(*words, code=0):
        done = subprocess.run([program, *map(str, words)], capture_output=True, text=True, timeout=300)
        assert done.returncode == code, done.stderr
        return done

    return call

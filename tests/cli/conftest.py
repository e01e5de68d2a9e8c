"""Fixtures for the end-to-end tests. The environment variable GAMESWEEP names the program."""
import csv
import io
import os
import subprocess
import textwrap
from pathlib import Path

import pytest

import sweeps

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs gamesweep in a scratch folder."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def __call__(self, *words, code=0, timeout=300, **options):
        """Runs to the end and checks the exit code, unless `code` is None. Options go to subprocess.run."""
        done = subprocess.run([self.path, *map(str, words)], capture_output=True, text=True, timeout=timeout,
                              **{"cwd": self.folder, **options})
        assert code in (None, done.returncode), f"exit code {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def start(self, *words, **options):
        return subprocess.Popen([self.path, *map(str, words)], cwd=self.folder, text=True,
                                **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})

    def write(self, name, text):
        """Writes a file, such as a config, without its common indentation."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def rows(self, *words, **options):
        """The rows that `export` or `solve` prints, each a dictionary of text."""
        return list(csv.DictReader(io.StringIO(self(*words, "--format", "csv", **options).stdout)))


def pytest_configure(config):
    config.addinivalue_line("markers", "large: takes minutes under sanitizers, whose preset leaves it out")


@pytest.fixture(scope="session")
def root():
    """The top folder of the sources."""
    return ROOT


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("GAMESWEEP", ROOT / "build/release/gamesweep")).resolve()


@pytest.fixture
def gamesweep(program, tmp_path):
    return Program(program, tmp_path)


@pytest.fixture
def undisturbed(gamesweep):
    """Writes small.yaml and endless.yaml, and gives the answers of a plain run of the first."""
    gamesweep.write("small.yaml", sweeps.SMALL)
    gamesweep.write("endless.yaml", sweeps.ENDLESS)
    gamesweep("run", "small.yaml", "--output", "undisturbed.h5")
    return sweeps.answers(gamesweep.folder / "undisturbed.h5")


@pytest.fixture
def endless_run(gamesweep, undisturbed):
    """A run into out.h5 that has put the small sweep on disk and is deep in a search."""
    process = gamesweep.start("run", "endless.yaml", "--output", "out.h5", "--threads", 1, "--memory", "256M",
                              "--save-every", "50ms")
    try:
        sweeps.wait_for(lambda: any(b"21x21" in path.read_bytes()[:100] for path in
                                    gamesweep.folder.glob("out.h5.progress/*.progress")), "saved progress")
        sweeps.wait_for(lambda: f"{sweeps.SMALL_JOBS} solved" in
                        gamesweep("status", "endless.yaml", "--output", "out.h5").stdout, "the small sweep")
        yield process
    finally:
        process.kill()
        process.communicate()

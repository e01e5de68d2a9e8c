"""Runs the examples of the README and the manual, each page in a scratch folder of its own.

A `console` block's `$` lines run in a shell, a `python` block runs, and a `yaml` block that is a whole config
is dry-run. A `yaml` or `text` block whose first line is `# NAME.EXT` is saved under that name first.
"""
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def run_commands(block, gamesweep):
    environment = {**os.environ, "PATH": f"{gamesweep.path.parent}:{os.environ['PATH']}"}
    for command in re.findall(r"^\$ (.*)", block.replace("\\\n", " "), re.MULTILINE):
        done = subprocess.run(["bash", "-c", command], cwd=gamesweep.folder, env=environment, timeout=300,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stderr}"


@each_page
def test_examples_run(page, gamesweep, monkeypatch):
    shutil.copytree(ROOT / "configs", gamesweep.folder / "configs")
    shutil.copytree(ROOT / "results/published", gamesweep.folder / "results/published")
    monkeypatch.chdir(gamesweep.folder)
    variables = {}
    runs_python = "import gamesweep" not in page.read_text()  # Such examples are for tests/python.
    for language, indented in FENCED.findall(page.read_text()):
        block = textwrap.dedent(indented)
        named = re.match(r"# ([\w/-]+\.\w+)\n", block) if language in ("yaml", "text") else None
        if named:
            gamesweep.write(named[1], block)
        if language == "console":
            run_commands(block, gamesweep)
        elif language == "python" and runs_python:
            exec(compile(block, str(page), "exec"), variables)
        elif language == "yaml" and re.search(r"^sweeps:", block, re.MULTILINE):
            gamesweep("run", named[1] if named else gamesweep.write("example.yaml", block), "--dry-run")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text()))
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/**/*.yaml")), ids=lambda config: config.stem)
def test_example_configs_are_valid(config, gamesweep):
    gamesweep("run", config, "--dry-run")

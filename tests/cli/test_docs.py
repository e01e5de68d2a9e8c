"""Runs the commands and configs of the README and the manual, each page in a scratch folder of its own.

docs/reference/architecture.md says how examples are written. Those in Python are for tests/python.
"""
import doctest
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def run_commands(block, gamesweep):
    assert block.startswith("$ ")
    environment = {**os.environ, "PATH": f"{gamesweep.path.parent}:{os.environ['PATH']}", "COLUMNS": "100"}
    for command, shown in COMMAND_AND_OUTPUT.findall(block.replace("\\\n", " ")):
        done = subprocess.run(["bash", "-c", command], cwd=gamesweep.folder, env=environment, timeout=300,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        if shown and not doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS):
            pytest.fail(f"{command}\nprints\n{done.stdout}but the page shows\n{shown}")


@each_of([page for page in PAGES if re.search("```(console|yaml)", page.read_text())])
def test_examples_print_what_the_page_shows(page, gamesweep):
    shutil.copytree(ROOT / "configs", gamesweep.folder / "configs")
    shutil.copytree(ROOT / "results/published", gamesweep.folder / "results/published")
    for language, indented in FENCED.findall(page.read_text()):
        block = textwrap.dedent(indented)
        named = re.match(r"# ([\w/-]+\.\w+)\n", block) if language in ("yaml", "text") else None
        if named:
            gamesweep.write(named[1], block)
        if language == "console":
            run_commands(block, gamesweep)
        elif language == "yaml" and re.search(r"^sweeps:", block, re.MULTILINE):
            config = named[1] if named else gamesweep.write("example.yaml", block)
            gamesweep("run", config, "--dry-run", "--sample", 0)


def test_wrong_output_is_noticed(gamesweep):
    run_commands("$ true\n$ seq 5\n1\n...\n5\n", gamesweep)
    for wrong in ("1\n...\n4\n", "1\n2\n", "2\n...\n"):
        with pytest.raises(pytest.fail.Exception, match="but the page shows"):
            run_commands(f"$ true\n$ seq 5\n{wrong}$ true\n", gamesweep)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_of([*PAGES, *sorted(ROOT.glob("results/published/*.md"))])
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text()))
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/**/*.yaml")), ids=lambda config: config.stem)
def test_example_configs_are_valid(config, gamesweep):
    gamesweep("run", config, "--dry-run", "--sample", 0)

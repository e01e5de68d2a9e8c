"""The installed program, its Debian package, and the solver as a CMake package."""
import os
import re
import shutil
import subprocess

import pytest


def output_of(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def build(program):
    cache = program.parent / "CMakeCache.txt"
    if not cache.exists():
        pytest.skip("the program is not in its build folder")
    if "-fsanitize" in cache.read_text():
        pytest.skip("a sanitized build is not for installing")
    return program.parent


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", build, "--prefix", folder / "first")
    # An installation can be moved, even to a path with a space.
    return (folder / "first").rename(folder / "moved here")


def check_installation(prefix, folder):
    program = prefix / "bin/gamesweep"
    output_of(program, "run", prefix / "share/gamesweep/configs/wythoffs-game.yaml", cwd=folder)
    assert "holds on" in output_of(program, "check", "results/wythoffs-game.h5", cwd=folder)
    for name in ("man/man1/gamesweep.1", "bash-completion/completions/gamesweep", "doc/gamesweep/docs",
                 "doc/gamesweep/CHANGELOG.md"):
        assert (prefix / "share" / name).stat().st_size > 0


def test_the_installed_program_works_from_any_folder(prefix, tmp_path):
    check_installation(prefix, tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_debian_package(build, tmp_path):
    output_of("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    [package] = tmp_path.glob("gamesweep_*.deb")
    assert "libtbb" in output_of("dpkg-deb", "--field", package, "Depends")
    output_of("dpkg-deb", "--extract", package, tmp_path / "unpacked")
    check_installation(tmp_path / "unpacked/usr", tmp_path)


def test_the_man_page_has_every_command_and_option(gamesweep):
    done = subprocess.run(["groff", "-man", "-Tutf8", "-P-cbou", "-ww"], input=gamesweep("man-page").stdout,
                          capture_output=True, text=True, check=True)
    assert done.stderr == "" and "misère" in done.stdout
    commands = gamesweep("complete-words", "").stdout.split()
    assert "run" in commands and "man-page" not in commands
    for command in commands:
        assert f"gamesweep {command}" in done.stdout
        for option in set(re.findall(r"^  (--[\w-]+)", gamesweep(command, "--help").stdout, re.MULTILINE)):
            assert option in done.stdout


@pytest.mark.parametrize("line, expected", [
    ("gamesweep ru", ["run"]),
    ("gamesweep run x.yaml --dr", ["--dry-run"]),
    ("gamesweep export x.h5 --format m", ["markdown"]),
    ("gamesweep solve --threads 2 zig", ["zigzag"]),
    ("gamesweep solve zigzag rows=3 col", ["cols="]),
    ("gamesweep run ", []),
])
def test_bash_completion(gamesweep, line, expected):
    script = ('source <("$0" completion bash); COMP_LINE=$1; COMP_POINT=${#1}; _gamesweep "$0"; '
              'echo "${COMPREPLY[@]}"')
    assert output_of("bash", "-c", script, gamesweep.path, line).split() == expected


def answer_of_a_users_project(root, folder, *settings):
    output_of("cmake", "-S", root / "tests/install", "-B", folder, "-G", "Ninja", *settings)
    output_of("cmake", "--build", folder, "--parallel", len(os.sched_getaffinity(0)))
    return output_of(folder / "solve_one_board")


def test_find_package(root, prefix, tmp_path):
    assert answer_of_a_users_project(root, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}") == "second\n"


def installed_headers(prefix):
    folder = prefix / "include/gamesweep"
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.hpp")}


def test_the_supported_headers_are_installed_with_only_what_they_include(root, prefix):
    installed = installed_headers(prefix)
    promised = set(re.findall(r"`(solver/[\w/]+\.hpp)`", (root / "docs/library.md").read_text()))
    included = {name for text in installed.values() for name in re.findall(r'#include "(.*)"', text)}
    assert set(installed) == promised | included


def test_the_headers_compile_and_the_library_page_prints_what_it_says(root, prefix, tmp_path):
    page = (root / "docs/library.md").read_text()
    examples = re.findall(r"```cpp\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```cpp") > 0
    # All in one unit, so that the standard headers are parsed once.
    lines = [f'#include "{name}"' for name in installed_headers(prefix)]
    lines += re.findall(r"^#include .*", page, re.MULTILINE)
    for number, (code, _) in enumerate(examples):
        body = re.sub(r"^#include .*", "", code, flags=re.MULTILINE).replace("int main()", "void run()")
        lines.append(f"namespace example_{number} {{\n{body}}}")
    lines += ["int main() {", *(f"example_{number}::run();" for number in range(len(examples))), "}"]
    project = shutil.copytree(root / "tests/install", tmp_path / "tests/install")
    (project / "main.cpp").write_text("\n".join(lines))
    printed = answer_of_a_users_project(tmp_path, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert printed == "".join(output for _, output in examples)


def test_fetch_content(root, build, tmp_path):
    # A repository of the files as they are now, without the program: the solver must stand alone.
    origin = tmp_path / "origin"
    for folder in ("cmake", "solver"):
        shutil.copytree(root / folder, origin / folder)
    shutil.copy(root / "CMakeLists.txt", origin)
    for words in ("init --initial-branch main", "add .", "commit --no-gpg-sign --message sources"):
        output_of("git", "-c", "user.name=test", "-c", "user.email=", *words.split(), cwd=origin)
    # This compiles the whole solver, which Clang does sooner.
    compiler = shutil.which("clang++-22") or "c++"
    settings = f"-DGAMESWEEP_URL={origin.as_uri()}", f"-DCMAKE_CXX_COMPILER={compiler}"
    assert answer_of_a_users_project(root, tmp_path / "build", *settings) == "second\n"

#!/usr/bin/env python3
"""Solves the publications' configs afresh, into HDF5 and Markdown, and compares with results/published/.

The board games take long, so without --large only their small boards are solved, and the claims and pages
rest on the published answers. The exit code is 1 if a claim does not come out as expected, or if
anything differs.
"""
import argparse
import csv
import difflib
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TITLES = {
    "zigzag-paper": "The Game of Zigzag",
    "slimetrail-1993": "Slimetrail",
    "final-move": "The Final Move",
    "loop-the-loop": "Loop the Loop",
    "wythoffs-game": "Wythoff's game",
    "cram": "Cram",
    "node-kayles": "Node Kayles",
    "domineering": "Domineering",
}
# The boards that take a moment. Each of these publications has the name of its game.
SMALL_BOARDS = {"cram": "rows * cols <= 25", "node-kayles": "rows * cols <= 36",
                "domineering": "rows * cols <= 30"}
# These may differ between two correct runs, or say nothing of a finished one.
UNSTABLE_COLUMNS = {"best_move", "proved", "nodes", "table_hits", "status", "seconds"}
MARKS = {"first": "F", "second": "S", "draw": "D", "win": "W", "loss": "L"}
PAGE_WIDTH = 100

Row = dict[str, str]


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __call__(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        # A results file records its command line, which should not depend on where the sources are.
        typed = [word if isinstance(word, str) else os.path.relpath(word.resolve(), ROOT) for word in words]
        return subprocess.run([self.path, *typed], cwd=ROOT, capture_output=True, text=True)

    def output(self, *words: str | Path) -> str:
        done = self(*words)
        if done.returncode != 0:
            sys.exit(f"{done.stdout}{done.stderr}gamesweep {words[0]} exited with {done.returncode}")
        return done.stdout

    def rows(self, *words: str | Path) -> list[Row]:
        return list(csv.DictReader(self.output(*words, "--format", "csv").splitlines()))


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *rows])


def draw_board(starts: list[Row], column: str) -> list[str]:
    board = starts[0]
    marks = {row["start"]: MARKS[row[column]] for row in starts}
    marks |= {board["goal_a"]: "A", board["goal_b"]: "B"}
    lines = [" ".join(marks.get(f"{row},{col}", ".") for col in range(int(board["cols"])))
             for row in range(int(board["rows"]))]
    return [line.ljust(max(len(board["shape"]), len(lines[0]))) for line in [board["shape"], *lines]]


def side_by_side(boards: list[list[str]]) -> str:
    return "\n".join("    ".join(board[line] if line < len(board) else " " * len(board[0])
                                 for board in boards).rstrip()
                     for line in range(max(map(len, boards))))


def maps_of_starts(rows: list[Row]) -> str:
    column = "strategy_result" if "strategy_result" in rows[0] else "outcome"
    bands: list[list[list[str]]] = [[]]
    for _, starts in itertools.groupby(rows, key=lambda row: row["shape"]):
        board = draw_board(list(starts), column)
        if sum(len(each[0]) + 4 for each in bands[-1]) + len(board[0]) > PAGE_WIDTH:
            bands.append([])
        bands[-1].append(board)
    legend = ("the first player wins (F), the second wins (S) or it is a draw (D)" if column == "outcome"
              else "the player who follows the strategy wins (W), loses (L) or draws (D) at worst")
    return (f"From each start, {legend}. A and B are the goals.\n\n"
            "```text\n" + "\n\n".join(map(side_by_side, bands)) + "\n```")


def two_way_table(values: dict[tuple[str, str], str]) -> str:
    lines, cols = (sorted({place[axis] for place in values}, key=int) for axis in (0, 1))
    return markdown_table(["", *cols], [[line, *(values.get((line, col), "") for col in cols)]
                                        for line in lines])


def answer_column(board: Row) -> str:
    return "grundy" if "grundy" in board else "class"


def table_of_boards(rows: list[Row]) -> str:
    column = answer_column(rows[0])
    if all(row["rows"] == row["cols"] for row in rows):
        return markdown_table(["shape", column], [[row["shape"], row[column]] for row in rows])
    return (f"`{column}` by the number of rows (down) and of columns (across).\n\n"
            + two_way_table({(row["rows"], row["cols"]): row[column] for row in rows}))


def grid_of_squares(rows: list[Row]) -> str:
    values = {(row["row"], row["col"]): "**0**" if row["outcome"] == "second" else row["grundy"] or "+"
              for row in rows}
    return ("Grundy values by row and column: 0 loses, and + is a win whose value was not computed.\n\n"
            + two_way_table(values))


def table_of_rows(rows: list[Row]) -> str:
    columns = [name for name in rows[0] if name not in UNSTABLE_COLUMNS and any(row[name] for row in rows)]
    return markdown_table(columns, [[row[name] for name in columns] for row in rows])


def most_readable_form(rows: list[Row]) -> str:
    if "start" in rows[0] and len({row["shape"] for row in rows}) < len(rows):
        return maps_of_starts(rows)
    if "piece" in rows[0] and len(rows) > 20:
        return grid_of_squares(rows)
    return table_of_rows(rows)


def page_of(program: Program, results: Path) -> str:
    parts = [f"# {TITLES[results.stem]}",
             f"Written by `scripts/publications.py` from `configs/{results.stem}.yaml`. "
             f"`{results.name}` has every column."]
    form = table_of_boards if results.stem in SMALL_BOARDS else most_readable_form
    verdicts = [line.split(": ", 2) for line in program.output("check", results).splitlines()]
    for table, own in itertools.groupby(verdicts, key=lambda verdict: verdict[0]):
        rows = program.rows("export", results, "--table", table)
        parts += [f"## {table}", markdown_table(["Claim", "Verdict"], [verdict[1:] for verdict in own]),
                  form(rows)]
    return "\n\n".join(parts) + "\n"


def differences(program: Program, results: Path, page: Path, published: Path) -> str:
    if not (published / results.name).exists() or not (published / page.name).exists():
        return "there is no published copy\n"
    answers = program("diff", published / results.name, results)
    lines = difflib.unified_diff((published / page.name).read_text().splitlines(keepends=True),
                                 page.read_text().splitlines(keepends=True), "published", "regenerated", n=0)
    return (answers.stdout + answers.stderr if answers.returncode else "") + "".join(lines)


def differences_on_small_boards(program: Program, published: Path) -> str:
    if not published.exists():
        return "there is no published copy: make one with --large --update\n"
    game, report = published.stem, ""
    verdicts = program.output("check", published).splitlines()
    for table in dict.fromkeys(verdict.split(": ")[0] for verdict in verdicts):
        boards = program.rows("export", published, "--table", table, "--where", SMALL_BOARDS[game])
        if not boards:
            sys.exit(f"the table {table} of {published} has no small board")
        column, shapes = answer_column(boards[0]), ",".join(board["shape"] for board in boards)
        found = {row["shape"]: row[column]
                 for row in program.rows("solve", game, f"grid={boards[0]['grid']}", f"shape=[{shapes}]")}
        for board in boards:
            if (answer := found[board["shape"]]) != board[column]:
                report += f"{table}: {board['shape']} has {column} {answer}, not {board[column]}\n"
    return report


def regenerate(program: Program, name: str, arguments: argparse.Namespace) -> tuple[str, str]:
    """The verdict on one publication, and what differs."""
    results, page = arguments.output / f"{name}.h5", arguments.output / f"{name}.md"
    reuse: list[str | Path] = []
    if name in SMALL_BOARDS and not arguments.large:
        published = arguments.published / results.name
        if report := differences_on_small_boards(program, published):
            return "DIFFERS", report
        # The limit ends a run whose config asks for large boards that are not published.
        reuse = ["--reuse", published, "--time-limit", "1m"]
    program.output("run", ROOT / f"configs/{name}.yaml", "--output", results, "--fresh", "--quiet", *reuse)
    page.write_text(page_of(program, results))
    if not (report := differences(program, results, page, arguments.published)):
        return "as published", ""
    if not arguments.update:
        return "DIFFERS", report
    shutil.copy(results, arguments.published)
    shutil.copy(page, arguments.published)
    return "updated", report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=TITLES, help=f"some of: {', '.join(TITLES)}")
    parser.add_argument("--published", type=Path, default=ROOT / "results/published", help="a folder")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/gamesweep")
    parser.add_argument("--output", type=Path, default=ROOT / "results/publications", help="a folder")
    parser.add_argument("--large", action="store_true", help="also solve the board games' large boards")
    parser.add_argument("--update", action="store_true", help="replace the published copies that differ")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TITLES):
        parser.error(f"no publication is named {', '.join(unknown)}")
    if not arguments.program.is_file():
        parser.error(f"there is no {arguments.program}: run scripts/quickstart, or give --program")
    program = Program(arguments.program.resolve())
    failed = False
    for name in arguments.names:
        verdict, report = regenerate(program, name, arguments)
        failed |= verdict == "DIFFERS"
        print(f"{name}: {verdict}\n{report}", end="", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Makes the files of results/published/ afresh, cheapest first, and compares them with the committed ones.

Without arguments it takes what needs a few seconds: the publications, and of the board games only the small
boards. It ends with a list of what it left out. The exit code is 1 if a claim does not come out as expected,
if anything differs, or if the folder has a file that this script does not know.
"""
import argparse
import csv
import difflib
import hashlib
import itertools
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK_LEFT = 75
# These may differ between two correct runs, or say nothing of a finished one.
UNSTABLE_COLUMNS = {"best_move", "proved", "nodes", "table_hits", "status", "seconds"}
MARKS = {"first": "F", "second": "S", "draw": "D", "win": "W", "loss": "L"}
PAGE_WIDTH = 100

Row = dict[str, str]
Word = str | Path


def publications() -> list["Publication"]:
    """Every file of results/published/ belongs to one of these."""
    return [
        Paper("zigzag-paper", "The Game of Zigzag"),
        Paper("slimetrail-1993", "Slimetrail"),
        Paper("final-move", "The Final Move"),
        Paper("loop-the-loop", "Loop the Loop"),
        Paper("wythoffs-game", "Wythoff's game"),
        Boards("cram", "Cram", small_boards="rows * cols <= 25"),
        Boards("node-kayles", "Node Kayles", small_boards="rows * cols <= 36"),
        Boards("domineering", "Domineering", small_boards="rows * cols <= 30"),
        Boards("col", "Col", small_boards="rows * cols <= 21"),
        Boards("other-grids", "Cylinders, tori and hex grids", small_boards="rows * cols <= 21"),
        Results("frontier"),
        Results("hex-slimetrail"),
        Results("rastros"),
        Results("zigzag-dimensions"),
        Records("impartial-records", seconds=120),
        Records("partisan-records", seconds=90),
        Positions("3x3x3x3", "zigzag shape=3x3x3x3"),
        Positions("hex-slimetrail-10x10", "zigzag preset=hex-slimetrail rows=10 cols=10 start=5,5"),
        Positions("rastros-8x8", "zigzag preset=rastros rows=8 cols=8 start=4,4"),
        Proof("8x8-draw", "zigzag rows=8 cols=8 start=3,3"),
        *(Proof(f"strips/{rows}xn", f"zigzag rows={rows} cols=all") for rows in range(1, 6)),
        *(Proof(f"strips/{rows}xn-same-row", f"zigzag rows={rows} cols=all goals=same-row")
          for rows in (2, 3)),
        CertificatePage("certificates", seconds=2300),
    ]


class Differs(Exception):
    """Says how."""


class LeftOut(Exception):
    """Says why. Whatever was compared agrees."""


class Program:
    def __init__(self, path: Path, flags: list[str], seconds: float) -> None:
        self.path = path
        self.flags = flags  # For the commands that search.
        self.deadline = time.monotonic() + seconds

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def __call__(self, *words: Word) -> subprocess.CompletedProcess[str]:
        # A results file records its command line, which should not depend on where the sources are.
        typed = [word if isinstance(word, str) else os.path.relpath(word.resolve(), ROOT) for word in words]
        return subprocess.run([self.path, *typed], cwd=ROOT, capture_output=True, text=True)

    def output(self, *words: Word) -> str:
        return output_of(self(*words))

    def rows(self, *words: Word) -> list[Row]:
        return csv_rows(self.output(*words, "--format", "csv"))

    def search(self, *words: Word) -> str:
        """The output of `run` or `solve`, within the time that is left."""
        seconds = max(self.seconds_left(), 0.001)
        limit = ["--time-limit", f"{seconds:.3f}s"] if math.isfinite(seconds) else []
        flags = [flag for flag in self.flags if flag.split("=")[0] not in words]
        done = self(*words, "--quiet", *limit, *flags)
        if done.returncode == WORK_LEFT:
            raise LeftOut("the time ran out")
        return output_of(done)

    def claim_of(self, proof: Path) -> str:
        """What a certificate proves, without the length of its proof."""
        return re.sub(r"(?m)^verified: .*\n", "", self.output("verify", proof))


def output_of(done: subprocess.CompletedProcess[str]) -> str:
    if done.returncode != 0:
        raise Differs(f"{done.stdout}{done.stderr}gamesweep {done.args[1]} exited with {done.returncode}")
    return done.stdout


def csv_rows(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines()))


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


def compare(published: str, regenerated: str) -> None:
    if lines := list(difflib.unified_diff(published.splitlines(), regenerated.splitlines(), "published",
                                          "regenerated", n=0, lineterm="")):
        raise Differs("\n".join(lines) + "\n")


def stable_text(rows: list[Row]) -> str:
    return "\n".join(" ".join(f"{name}={entry}" for name, entry in row.items()
                              if name not in UNSTABLE_COLUMNS) for row in rows)


def games_by_table(program: Program, results: Path) -> dict[str, str]:
    shown = program.output("show", results, "--rows", "1", "--maps", "1")
    return dict(re.findall(r"(?m)^(.*) \((\S+)\): .*\n=+$", shown))


def stored_seconds(rows: list[Row]) -> float:
    return sum(float(row.get("seconds") or 0) for row in rows)


@dataclass(frozen=True)
class Work:
    program: Program
    published: Path
    output: Path
    in_full: bool


@dataclass(frozen=True)
class Publication(ABC):
    name: str

    @abstractmethod
    def files(self) -> list[str]:
        """From the published folder."""

    @abstractmethod
    def cost(self, work: Work) -> float:
        """Roughly, in seconds. It only sets the order."""

    @abstractmethod
    def regenerate(self, work: Work) -> None:
        """Writes its files into the output folder if it can, and raises Differs or LeftOut."""


@dataclass(frozen=True)
class Results(Publication):
    """NAME.h5, from configs/NAME.yaml."""

    def files(self) -> list[str]:
        return [f"{self.name}.h5"]

    def cost(self, work: Work) -> float:
        results = work.published / self.files()[0]
        return sum(stored_seconds(work.program.rows("export", results, "--table", name))
                   for name in games_by_table(work.program, results))

    def regenerate(self, work: Work) -> None:
        self.solve(work)
        self.compare_answers(work)

    def solve(self, work: Work) -> None:
        published, results = (folder / self.files()[0] for folder in (work.published, work.output))
        try:
            work.program.search("run", ROOT / f"configs/{self.name}.yaml", "--output", results, "--fresh")
        except LeftOut:
            if not results.exists() or not published.exists():
                raise
            output_of(common := work.program("diff", published, results, "--common"))
            agreed = re.findall(r"([\d,]+) jobs? solved in both", common.stderr)[0]
            raise LeftOut(f"the time ran out; {agreed} of its jobs were solved, and agree")

    def compare_answers(self, work: Work) -> None:
        work.program.output("diff", *(folder / self.files()[0] for folder in (work.published, work.output)))


@dataclass(frozen=True)
class Paper(Results):
    """With NAME.md, a page of its claims and tables."""
    title: str

    def files(self) -> list[str]:
        return [f"{self.name}.h5", f"{self.name}.md"]

    def cost(self, work: Work) -> float:
        return super().cost(work) if work.in_full else 0

    def regenerate(self, work: Work) -> None:
        self.solve(work)
        results, page = (work.output / file for file in self.files())
        page.write_text(self.page_of(work.program, results))
        self.compare_answers(work)
        compare((work.published / page.name).read_text(), page.read_text())

    def page_of(self, program: Program, results: Path) -> str:
        parts = [f"# {self.title}",
                 f"Written by `scripts/publications.py` from `configs/{self.name}.yaml`. "
                 f"`{results.name}` has every column."]
        verdicts = [line.split(": ", 2) for line in program.output("check", results).splitlines()]
        for table in games_by_table(program, results):
            own = [verdict[1:] for verdict in verdicts if verdict[0] == table]
            claims = [markdown_table(["Claim", "Verdict"], own)] if own else []
            parts += [f"## {table}", *claims, self.form_of(program.rows("export", results, "--table", table))]
        return "\n\n".join(parts) + "\n"

    def form_of(self, rows: list[Row]) -> str:
        return most_readable_form(rows)


@dataclass(frozen=True)
class Boards(Paper):
    """Tables of board games, which take too long to be solved in full each time."""
    small_boards: str  # Those that take a moment.

    def solve(self, work: Work) -> None:
        if work.in_full:
            return super().solve(work)
        published, results = (folder / self.files()[0] for folder in (work.published, work.output))
        self.compare_small_boards(work.program, published)
        # The limit ends a run whose config asks for large boards that are not published.
        work.program.output("run", ROOT / f"configs/{self.name}.yaml", "--output", results, "--fresh",
                            "--quiet", "--reuse", published, "--time-limit", "1m")

    def form_of(self, rows: list[Row]) -> str:
        return table_of_boards(rows)

    def compare_small_boards(self, program: Program, published: Path) -> None:
        report = ""
        for table, game in games_by_table(program, published).items():
            boards = program.rows("export", published, "--table", table, "--where", self.small_boards)
            if not boards:
                raise Differs(f"the table {table} has no small board\n")
            column, shapes = answer_column(boards[0]), ",".join(board["shape"] for board in boards)
            keys = [f"{key}={boards[0][key]}" for key in ("grid", "wrap") if key in boards[0]]
            rows = program.rows("solve", game, *keys, f"shape=[{shapes}]")
            found = {row["shape"]: row[column] for row in rows}
            for board in boards:
                if (answer := found[board["shape"]]) != board[column]:
                    report += f"{table}: {board['shape']} has {column} {answer}, not {board[column]}\n"
        if report:
            raise Differs(report)


@dataclass(frozen=True)
class Records(Publication):
    """NAME.md, which has some columns of each table of configs/NAME.yaml, in order, among its own words."""
    seconds: float

    def files(self) -> list[str]:
        return [f"{self.name}.md"]

    def cost(self, work: Work) -> float:
        return self.seconds

    def regenerate(self, work: Work) -> None:
        config, results = ROOT / f"configs/{self.name}.yaml", work.output / f"{self.name}.h5"
        work.program.search("run", config, "--output", results, "--fresh")
        published = (work.published / self.files()[0]).read_text()
        parts = re.split(r"(?m)((?:^\|.*\n)+)", published)
        names = games_by_table(work.program, results)
        if len(parts) != 2 * len(names) + 1:
            raise Differs(f"the page has {len(parts) // 2} tables, and the config {len(names)}\n")
        for place, name in zip(itertools.count(1, 2), names):
            columns = ",".join(re.findall(r"\w+", parts[place].splitlines()[0]))
            parts[place] = work.program.output("export", results, "--table", name, "--columns", columns,
                                               "--format", "markdown")
        (work.output / self.files()[0]).write_text("".join(parts))
        compare(published, "".join(parts))


@dataclass(frozen=True)
class Positions(Publication):
    """NAME.csv, as `gamesweep solve` prints it."""
    words: str

    def files(self) -> list[str]:
        return [f"{self.name}.csv"]

    def cost(self, work: Work) -> float:
        return stored_seconds(csv_rows((work.published / self.files()[0]).read_text()))

    def regenerate(self, work: Work) -> None:
        text = work.program.search("solve", *self.words.split(), "--format", "csv")
        (work.output / self.files()[0]).write_text(text)
        compare(stable_text(csv_rows((work.published / self.files()[0]).read_text())),
                stable_text(csv_rows(text)))


@dataclass(frozen=True)
class Proof(Publication):
    """NAME.proof. Two searches may give different proofs, so both must hold and prove the same."""
    words: str

    def files(self) -> list[str]:
        return [f"{self.name}.proof"]

    def cost(self, work: Work) -> float:
        bytes_per_second = 1e6
        return (work.published / self.files()[0]).stat().st_size / bytes_per_second

    def regenerate(self, work: Work) -> None:
        published, proof = (folder / self.files()[0] for folder in (work.published, work.output))
        work.program.search("solve", *self.words.split(), "--certificate", proof)
        compare(work.program.claim_of(published), work.program.claim_of(proof))


@dataclass(frozen=True)
class CertificatePage(Publication):
    """NAME.md, on certificates that are too large to keep, with a line `gamesweep solve ...` for each.

    The row of a table that names a certificate's file, or else the page, must give its outcome. With
    `--threads 1` the search repeats exactly, so it must give the size and the SHA-256 too.
    """
    seconds: float

    def files(self) -> list[str]:
        return [f"{self.name}.md"]

    def cost(self, work: Work) -> float:
        return self.seconds

    def regenerate(self, work: Work) -> None:
        page = (work.published / self.files()[0]).read_text()
        commands = re.findall(r"gamesweep (solve [^`\n]*--certificate [^`\n]*)", page)
        if not commands:
            raise Differs("the page has no command that writes a certificate\n")
        for command in commands:
            words = shlex.split(command, comments=True)
            name = words[(place := words.index("--certificate") + 1)]
            proof = work.output / Path(name).name
            # The program checks a certificate before it gives it this name.
            [row] = csv_rows(work.program.search(*words[:place], proof, *words[place + 1:],
                                                 "--format", "csv"))
            facts = [row["outcome"]]
            if "--threads 1 " in command + " ":
                with proof.open("rb") as file:
                    facts += [f"{proof.stat().st_size:,}", hashlib.file_digest(file, "sha256").hexdigest()]
            proof.unlink()
            stated = "".join(re.findall(rf"(?m)^\|.*\b{re.escape(proof.name)}.*", page)) or page
            if missing := [fact for fact in facts if fact not in stated]:
                raise Differs(f"{name} has {' and '.join(missing)}, which the page does not say\n")


def verdict_on(publication: Publication, work: Work, update: bool) -> tuple[str, str]:
    """With what differs. Raises LeftOut."""
    if work.program.seconds_left() <= 0:
        raise LeftOut("no time was left")
    fresh = [work.output / file for file in publication.files()]
    for file in fresh:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
    try:
        publication.regenerate(work)
        return "as published", ""
    except (Differs, FileNotFoundError) as difference:
        report = str(difference).rstrip("\n") + "\n"
    if not update or not all(file.exists() for file in fresh):
        return "DIFFERS", report
    for name in publication.files():
        shutil.copy(work.output / name, work.published / name)
    return "updated", report


def cost_of(publication: Publication, work: Work) -> float:
    try:
        return publication.cost(work)
    except (Differs, FileNotFoundError):
        return 0  # Its turn will tell what is wrong.


def unknown_files(work: Work) -> list[Path]:
    known = {work.published / file for publication in publications() for file in publication.files()}
    return sorted(file for file in work.published.rglob("*")
                  if file.is_file() and file not in known and work.output not in file.parents)


def duration(text: str) -> float:
    unit = {"s": 1, "m": 60, "h": 3600}.get(text[-1:])
    seconds = float(text[:-1]) * unit if unit else float(text)
    if not seconds >= 0:
        raise ValueError(text)
    return seconds


def read_arguments() -> argparse.Namespace:
    names = [publication.name for publication in publications()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only some of: {', '.join(names)}")
    parser.add_argument("--all", action="store_true", help="every file, with the large boards")
    parser.add_argument("--time-limit", type=duration, default=math.inf, metavar="TIME",
                        help="as --all, but stop after this long, such as 90s, 10m or 8h")
    parser.add_argument("--update", action="store_true", help="replace the published copies that differ")
    parser.add_argument("--threads", metavar="N")
    parser.add_argument("--memory", metavar="SIZE")
    parser.add_argument("--published", type=Path, default=ROOT / "results/published", help="a folder")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/gamesweep")
    parser.add_argument("--output", type=Path, default=ROOT / "results/publications", help="a folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"no publication is named {', '.join(unknown)}")
    if not arguments.program.is_file():
        parser.error(f"there is no {arguments.program}: run scripts/quickstart, or give --program")
    if arguments.output.resolve() == arguments.published.resolve():
        parser.error("--output must be another folder than --published")
    return arguments


def main() -> int:
    arguments = read_arguments()
    flags = [f"--{flag}={value}" for flag in ("threads", "memory") if (value := getattr(arguments, flag))]
    work = Work(Program(arguments.program.resolve(), flags, arguments.time_limit),
                arguments.published.resolve(), arguments.output.resolve(),
                in_full=arguments.all or math.isfinite(arguments.time_limit))
    unknown = unknown_files(work)
    for file in unknown:
        print(f"{file.relative_to(work.published)}: UNKNOWN; add a line to `publications` in this script")
    asked = [each for each in publications() if each.name in arguments.names or not arguments.names]
    chosen = [each for each in asked if arguments.names or work.in_full or isinstance(each, Paper)]
    failed, left_out = bool(unknown), []
    for publication in sorted(chosen, key=lambda each: cost_of(each, work)):
        try:
            verdict, report = verdict_on(publication, work, arguments.update)
            failed |= verdict == "DIFFERS"
            print(f"{publication.name}: {verdict}\n{report}", end="", flush=True)
        except LeftOut as reason:
            left_out.append(f"{publication.name}: {reason}")
    if not work.in_full:
        large = [f"the large boards of {each.name}" for each in chosen
                 if isinstance(each, Boards)]
        if rest := large + [each.name for each in asked if each not in chosen]:
            left_out.append(f"without --all or --time-limit: {', '.join(rest)}")
    print("\n  ".join(["Left out:", *left_out]) if left_out else "Nothing was left out.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

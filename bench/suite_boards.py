"""The board games against the fastest public solvers that we found, as whole processes on one thread.

--peer NAME=PATH names each. A comparison that lacks one is skipped, and one whose answers differ fails.

  NAME     On GitHub                 Program
  igsolve  beling/impartial-games    igsolve
  obsequi  nathanbullock/obsequi     Obsequi
  cgt      t4ccer/cgt-tools          A driver that takes GAME ROWS COLS, and prints as `cgt-cli` evaluates
  kayles   yuzhouren2000/nodekayles  kayles
  strip3   yuzhouren2000/nodekayles  strip3_target, which is far faster, but only takes three rows
  queens   tavisrudd/queens-nimbers  A driver of its `nimber` on one thread, that takes `nimber ROWS COLS`

Tune the engine on other boards than those compared here. No mirror settles any of these at once.
"""
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any, Callable, Sequence

from harness import Bench, Word

Shape = tuple[int, int]
Row = dict[str, Any]

CRAM = [(3, 14), (4, 11), (5, 8), (5, 9)]
DOMINEERING = [(4, 17), (6, 11), (6, 12), (7, 9), (7, 10)]
DOMINEERING_VALUES = [(2, 16), (3, 9), (4, 7)]
SNORT_VALUES = [(2, 9), (3, 6)]
KAYLES_STRIPS = [(3, 21), (3, 30), (3, 31)]
KAYLES_GRIDS = [(5, 10), (7, 7)]
QUEENS = [(11, 13), (11, 14), (12, 13), (13, 13)]
# Each should take one thread ten seconds or more.
HARD_BOARDS = {"cram": (5, 9), "domineering": (6, 12)}

# The first of each game is the plain grid, and SHUFFLED is that grid as a graph.
SHUFFLED = "shuffled.txt"
OTHER_BOARDS = {
    "cram": {
        "5x8": "shape=5x8",
        "6x7 with holes": "board=#.....#/..#..../.....#./.#...../....#../#......",
        "5x8 as a graph": f"board={SHUFFLED}",
        "5x7 torus": "shape=5x7 wrap=both",
        "5x6 hex": "shape=5x6 grid=hex",
    },
    "node-kayles": {
        "5x11": "shape=5x11",
        "7x9 with holes": "board=#.......#/...#...../.......#./.#......./.....#.../..#....../#.....#..",
        "5x11 as a graph": f"board={SHUFFLED}",
        "7x9 torus": "shape=7x9 wrap=both",
        "7x8 hex": "shape=7x8 grid=hex",
    },
    "domineering": {
        "7x8": "shape=7x8",
        "8x8 with holes": "board=#......./...#..../.......#/.#....../.....#../......../..#...../......#.",
        "5x7 torus": "shape=5x7 wrap=both",
    },
}
OTHER_TILES = {
    "cram": {
        "6x7 with bent trominoes": 'shape=6x7 tiles=["../.#"]',
        "7x7 with straight trominoes": 'shape=7x7 tiles=["..."]',
    },
    "domineering": {"8x9 with straight trominoes": 'shape=8x9 left=["././."] right=["..."]'},
}


@dataclass(frozen=True)
class Answer:
    seconds: float
    columns: Row  # As gamesweep prints them.
    setup_seconds: float = 0  # The part of `seconds` that is the same for every board.


Peer = Callable[[Bench, Path, Shape], Answer]


@dataclass(frozen=True)
class Match:
    """Boards of one game, and the peer that is fastest on them."""
    peer: str
    ask: Peer
    keys: str
    shapes: Sequence[Shape]


def solve(bench: Bench, words: Sequence[Word], threads: int = 1) -> tuple[float, Row]:
    run = bench.gamesweep("solve", *words, "--threads", threads, "--format", "json")
    [row] = json.loads(run.stdout)
    return run.seconds, row


def find(pattern: str, output: str) -> str:
    if not (found := re.search(pattern, output, re.MULTILINE)):
        raise RuntimeError(f"the peer printed nothing like `{pattern}`:\n{output}")
    return found[1]


def ask_igsolve(bench: Bench, program: Path, shape: Shape) -> Answer:
    run = bench.time([program, "--tt", "hash-map", "cram", *shape])
    return Answer(run.seconds, {"grundy": int(find(r"Nimber of initial position: (\d+)", run.stdout))})


def ask_obsequi(bench: Bench, program: Path, shape: Shape) -> Answer:
    runs = [bench.time([program], stdin=f"solve rows {shape[0]} cols {shape[1]} bits 24 {starter}\n")
            for starter in "VH"]
    winners = "".join(find(r"^winner ([VH])", run.stdout) for run in runs)
    classes = {"VV": "L", "HH": "R", "VH": "N", "HV": "P"}
    return Answer(sum(run.seconds for run in runs), {"class": classes[winners]})


def ask_cgt(game: str) -> Peer:
    def ask(bench: Bench, program: Path, shape: Shape) -> Answer:
        run = bench.time([program, game, *shape])

        # The peer orders options in its own way, so its text is read as a value and printed again.
        def read(label: str) -> Row:
            sweep = {"name": "read", "game": "value", "value": find(f"^{label}: (.+)", run.stdout)}
            config, results = bench.scratch / "read.yaml", bench.scratch / "read.h5"
            config.write_text(json.dumps({"sweeps": [sweep]}))  # It may be too long for a command line.
            bench.gamesweep("run", config, "--output", results, "--fresh")
            row: Row = json.loads(bench.gamesweep("export", results, "--format", "json").stdout)[0]
            return row
        return Answer(run.seconds, {"value": read("Canonical Form")["value"],
                                    "temperature": read("Temperature")["mean"]})
    return ask


def ask_kayles(bench: Bench, program: Path, sides: Sequence[int]) -> Answer:
    run = bench.time([program, "board", *sides])
    return Answer(run.seconds, {"grundy": int(find(r"^\d+\t\d+\t(\d+)", run.stdout))})


def ask_strip3(bench: Bench, program: Path, shape: Shape) -> Answer:
    assert shape[0] == 3
    return ask_kayles(bench, program, shape[1:])


def ask_queens(bench: Bench, program: Path, shape: Shape) -> Answer:
    run = bench.time([program, "nimber", *shape])
    return Answer(run.seconds, {"grundy": int(find(r"value is \*(\d+)", run.stdout))},
                  run.seconds - float(find(r"nodes in ([\d.]+)s", run.stdout)))


def compare(bench: Bench, what: str, at_least: float, *matches: Match) -> None:
    """Reports each board, and the geometric mean of them all. A mean of only some would be another figure."""
    if not all([bench.peer(name) for name in dict.fromkeys(match.peer for match in matches)]):
        return
    ratios, ratios_of_search = [], []
    for match in matches:
        for shape in match.shapes:
            keys = f"{match.keys} shape={shape[0]}x{shape[1]}"
            theirs = match.ask(bench, bench.peers[match.peer], shape)
            seconds, row = solve(bench, keys.split())
            if (ours := {name: row[name] for name in theirs.columns}) != theirs.columns:
                raise RuntimeError(f"{keys}: we find {ours}, and {match.peer} finds {theirs.columns}")
            ratios.append(theirs.seconds / seconds)
            ratios_of_search.append((theirs.seconds - theirs.setup_seconds) / seconds)
            bench.report(f"  {keys}", ratios[-1], "x",
                         note=f"{match.peer} {theirs.seconds:.3g} s, {seconds:.3g} s, {row['nodes']:,} nodes")
    bench.report(f"{what}, geometric mean", geometric_mean(ratios), "x", at_least=at_least)
    if ratios_of_search != ratios:
        bench.report("  without the peer's time for its fixed tables", geometric_mean(ratios_of_search), "x")


def cram(bench: Bench) -> None:
    compare(bench, "Nimbers of Cram", 3, Match("igsolve", ask_igsolve, "cram", CRAM))


def domineering(bench: Bench) -> None:
    compare(bench, "Classes of Domineering", 5, Match("obsequi", ask_obsequi, "domineering", DOMINEERING))


def values(bench: Bench) -> None:
    compare(bench, "Values of Domineering and Snort", 10,
            Match("cgt", ask_cgt("domineering"), "domineering values=canonical", DOMINEERING_VALUES),
            Match("cgt", ask_cgt("snort"), "snort values=canonical", SNORT_VALUES))


def node_kayles(bench: Bench) -> None:
    compare(bench, "Nimbers of Node Kayles on grids", 3,
            Match("strip3", ask_strip3, "node-kayles", KAYLES_STRIPS),
            Match("kayles", ask_kayles, "node-kayles", KAYLES_GRIDS))


def queens(bench: Bench) -> None:
    compare(bench, "Nimbers of Node Kayles for queens", 3,
            Match("queens", ask_queens, "node-kayles grid=queen", QUEENS))


def two_threads(bench: Bench) -> None:
    for game, (rows, cols) in HARD_BOARDS.items():
        words = [game, f"shape={rows}x{cols}"]
        (one, alone), (two, together) = (solve(bench, words, threads) for threads in (1, 2))
        if any(alone.get(name) != together.get(name) for name in ("grundy", "class")):
            raise RuntimeError(f"one thread finds {alone}, and two find {together}")
        bench.report(f"{' '.join(words)}, two threads against one", one / two, "x", at_least=1.7,
                     note=f"{one:.3g} s, {two:.3g} s, {together['nodes'] / alone['nodes']:.2f}x the nodes")


def shuffled_grid(rows: int, cols: int) -> str:
    """The edges of a grid, in random order and between vertices with random names."""
    chance = random.Random(1)
    name = chance.sample(range(rows * cols), rows * cols)
    edges = [(cell, cell + 1) for cell in range(rows * cols) if (cell + 1) % cols]
    edges += [(cell, cell + cols) for cell in range((rows - 1) * cols)]
    chance.shuffle(edges)
    return "".join(f"{name[first]} {name[second]}\n" for first, second in edges)


def other_boards(bench: Bench) -> None:
    """Nodes a second within the job, since some of these boards take little longer than the start."""
    for game, boards in OTHER_BOARDS.items():
        jobs = {name: f"{game} {keys}" for name, keys in boards.items()}
        jobs |= {name: f"placement {keys}" for name, keys in OTHER_TILES.get(game, {}).items()}
        plain = 0.0
        for name, keys in jobs.items():
            _, row = solve(bench, keys.split())
            if not row["nodes"]:
                raise RuntimeError(f"{keys} needs no search")
            rate = row["nodes"] / row["seconds"]
            if not plain:
                plain = rate
                (bench.scratch / SHUFFLED).write_text(shuffled_grid(row["rows"], row["cols"]))
            note = f"{rate / plain:.2f}x the grid's, {row['nodes']:,} nodes, {row['seconds']:.3g} s"
            bench.report(f"{game}, {name}", rate / 1e6, "M/s", note=note)


PARTS = (cram, domineering, values, node_kayles, queens, two_threads, other_boards)


def run(bench: Bench) -> None:
    for part in PARTS:
        part(bench)

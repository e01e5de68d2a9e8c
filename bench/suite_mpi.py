"""Runs over MPI against one process, with one thread on each rank.

`--kind` chooses rows by the starts of their names: `centre-2`, `centre-16` and `centre-64`, the same for
`dear` and `draw`, and `sweep`, `million-heaps` and `million-zigzag`. Without it, the rows of 64 ranks need
`--long`.
"""
import csv
import io
import os
import re
import resource
import shutil
from dataclasses import dataclass
from functools import cache

from harness import NO_SLOWER, Bench

# Each takes one thread from ten seconds to two minutes. The search across ranks was tuned on none of them.
BOARDS = {"centre": ("12x17 from (6,8)", "rows: 12, cols: 17, start: [6, 8]"),
          "dear": ("13x14 from (6,6)", "rows: 13, cols: 14, start: [6, 6]"),
          "draw": ("14x14 from (3,3)", "rows: 14, cols: 14, start: [3, 3]")}
# By ranks: the most work for a win and for a draw, and the most waiting in percent.
TARGETS = {16: (1.5, 2.5, 20), 64: (2.5, 4, 30)}
MEMORY = {1: "4GiB", 2: "2GiB", 16: "1GiB", 64: "256MiB"}  # Of each rank: at most 16 GiB in all.
UNEVEN = """{name: starts, game: zigzag, rows: 4..12, cols: 4..12, start: all, where: rows <= cols},
            {name: king, game: zigzag, grid: king, rows: 4..7, cols: 4..7},
            {name: rastros, game: zigzag, preset: rastros},
            {game: octal, code: ["0.007", "0.6", "0.16"], heap: 200000}"""
MILLIONS = {"heaps": "game: subtraction, moves: [1, 3, 4], heap: 1..1e6",
            "zigzag": "game: zigzag, stuck: loses, goals: all, start: all, rows: 1, cols: 102"}
OPEN_MPI = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1"}


@dataclass(frozen=True)
class Run:
    seconds: float
    processor_seconds: float
    percent_waited: float
    output: str


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@cache
def solve(bench: Bench, name: str, sweeps: str, ranks: int, repeat: int = 1) -> Run:
    """Without MPI for one rank."""
    output = f"{name}-{ranks}.h5"
    launcher = ["mpirun", "-n", str(ranks)] if ranks > 1 else []
    words = ["run", str(bench.config(name, f"sweeps: [{sweeps}]")), "--output", output, "--fresh",
             "--threads", "1", "--memory", MEMORY[ranks]]
    words += ["--mpi"] if launcher else []
    before = processor_seconds()
    timing = bench.time(["sh", "-c", 'exec "$@" 2>&1', "-", *launcher, bench.program, *words], repeat)
    spent = (processor_seconds() - before) / repeat
    waited = re.search(r"waited for work ([\d.]+)%", timing.stdout)
    if launcher:
        bench.gamesweep("diff", output, solve(bench, name, sweeps, 1, repeat).output)
    return Run(timing.seconds, spent, float(waited[1]) if waited else 0, output)


def nodes_of(bench: Bench, run: Run) -> int:
    (row,) = csv.DictReader(io.StringIO(bench.gamesweep("export", run.output, "--columns", "nodes").stdout))
    return int(row["nodes"])


def two_ranks(bench: Bench, what: str, name: str, sweeps: str, at_least: float, repeat: int = 1) -> None:
    alone, shared = (solve(bench, name, sweeps, ranks, repeat) for ranks in (1, 2))
    bench.report(f"{what}: speed-up on 2 ranks", alone.seconds / shared.seconds, "x", at_least=at_least,
                 note=f"{shared.seconds:.2f} s; {alone.seconds:.2f} s")


def many_ranks(bench: Bench, what: str, name: str, sweeps: str, ranks: int) -> None:
    alone, shared = (solve(bench, name, sweeps, count, 1) for count in (1, ranks))
    for_win, for_draw, most_waiting = TARGETS[ranks]
    most = for_draw if name == "draw" else for_win
    nodes = nodes_of(bench, alone)
    bench.report(f"{what} on {ranks} ranks: nodes / one search", nodes_of(bench, shared) / nodes, "x",
                 at_most=most, note=f"one search takes {nodes}")
    bench.report(f"{what} on {ranks} ranks: processor time / one search",
                 shared.processor_seconds / alone.processor_seconds, "x", at_most=most,
                 note=f"{shared.processor_seconds:.1f} s; {alone.processor_seconds:.1f} s")
    bench.report(f"{what} on {ranks} ranks: waiting", shared.percent_waited, "%", at_most=most_waiting)


def run(bench: Bench) -> None:
    if not shutil.which("mpirun") or not (bench.build / "gamesweep-mpi.so").exists():
        print("Skipped: this needs mpirun, and a build with MPI")
        return
    os.environ.update(OPEN_MPI)

    def is_wanted(row: str) -> bool:
        return row.startswith(tuple(bench.kinds)) if bench.kinds else bench.long or not row.endswith("-64")

    for name, (what, keys) in BOARDS.items():
        sweeps = f"{{game: zigzag, {keys}}}"
        if is_wanted(f"{name}-2"):
            two_ranks(bench, what, name, sweeps, 1.6)
        for ranks in TARGETS:
            if is_wanted(f"{name}-{ranks}"):
                many_ranks(bench, what, name, sweeps, ranks)
    if is_wanted("sweep"):
        two_ranks(bench, "A sweep of uneven jobs", "sweep", UNEVEN, 1.6)
    for name, keys in MILLIONS.items():
        if is_wanted(f"million-{name}"):
            two_ranks(bench, f"A million trivial jobs, {name}", name, f"{{{keys}}}", NO_SLOWER, repeat=2)

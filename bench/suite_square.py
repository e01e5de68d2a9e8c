"""Hard square-grid boards: against an earlier build, on wide bitboards, on many threads, and forecasts."""
import csv
import io
import random
import statistics
from pathlib import Path
from typing import Sequence

from harness import NO_SLOWER, Bench

BOARDS = ((13, 13), (12, 13), (11, 15), (9, 21), (7, 35))
# One start can gain five times or lose a little, so it takes many to tell. No order was fitted to these.
OTHER_BOARDS = ((12, 13), (13, 13), (11, 15), (10, 17), (9, 22), (8, 26))
# The dearest start of each board for version 0.1. On 13x14, only seven near the diagonal were compared.
# The second is a draw.
DEAR_STARTS = ((11, 13, "8,10"), (12, 12, "3,3"), (12, 13, "3,3"), (13, 13, "10,10"), (13, 14, "3,3"))
SWEPT_BOARDS = ((11, 13), (12, 13), (13, 13))


def speed_up(bench: Bench, release: Path, rows: int, cols: int, start: str) -> float:
    words = ("solve", "zigzag", f"rows={rows}", f"cols={cols}", f"start={start}", "--threads", "1",
             "--memory", "8GiB", "--format", "csv")

    def solve(program: Path) -> tuple[float, int, dict[str, str]]:
        timing = bench.time([program, *words])
        table = list(csv.DictReader(io.StringIO(timing.stdout)))
        return (timing.seconds, sum(int(row["nodes"]) for row in table),
                {row["start"]: row["outcome"] for row in table})

    (old_seconds, old_nodes, old), (seconds, nodes, new) = solve(release), solve(bench.program)
    if old != new:
        raise RuntimeError(f"the earlier build disagrees on {rows}x{cols} from {start}")
    bench.report(f"{rows}x{cols} from {start}, against the earlier build", old_seconds / seconds, "x",
                 note=f"{seconds:.2f} s, and {nodes:,} nodes against {old_nodes:,}")
    return old_seconds / seconds


def compare(bench: Bench, what: str, starts: Sequence[tuple[int, int, str]], target: float) -> None:
    if release := bench.peer("release"):
        gains = [speed_up(bench, release, *start) for start in starts]
        bench.report(f"{what}, geometric mean", statistics.geometric_mean(gains), "x", at_least=target,
                     note=f"from {min(gains):.2f} to {max(gains):.2f}")


def usual_starts(bench: Bench) -> None:
    compare(bench, "Five centres", [(*board, "center") for board in BOARDS], NO_SLOWER)
    lot = random.Random(1992)
    starts = [(rows, cols, f"{lot.randrange(rows)},{lot.randrange(1, cols - 1)}")
              for rows, cols in OTHER_BOARDS for _ in range(3)]
    compare(bench, f"{len(starts)} random starts", starts, NO_SLOWER)


def dear_starts(bench: Bench) -> None:
    compare(bench, "The dearest starts of five boards", DEAR_STARTS, 3)


def every_start(bench: Bench) -> None:
    compare(bench, "Every start of three boards", [(*board, "all") for board in SWEPT_BOARDS], 2)


def wide_boards(bench: Bench) -> None:
    runs = bench.google("square", "^node/")
    for narrow, wide in (("15x15", "15x17"), ("7x31", "7x35")):
        before, after = (runs[f"node/{board}"]["seconds"] / runs[f"node/{board}"]["nodes"]
                         for board in (narrow, wide))
        bench.report(f"A node of {wide}, against one of {narrow}", after / before, "x", at_most=1.5,
                     note=f"{after * 1e9:.0f} ns against {before * 1e9:.0f}")


def simulated_threads(bench: Bench) -> None:
    board = "13x15" if bench.long else "13x13"
    runs = bench.google("square", f"^lock-step/{board}/")
    alone, team = runs[f"lock-step/{board}/1"], runs[f"lock-step/{board}/64"]
    bench.report(f"{board}, 64 threads simulated in lock step, speed-up in nodes",
                 alone["nodes"] / team["elapsed_nodes"], "x", at_least=32 if bench.long else None,
                 note=f"{team['nodes'] / alone['nodes']:.2f} times the nodes in all")


def forecasts(bench: Bench) -> None:
    for name, run in bench.google("square", "^forecast/").items():
        ratio = run["forecast_seconds"] / run["seconds_left"]
        bench.report(f"{name.removeprefix('forecast/')}: error of the time left, a fifth of the way in",
                     max(ratio, 1 / ratio), "x", at_most=3, note="too long" if ratio > 1 else "too short")


PARTS = (usual_starts, dear_starts, every_start, wide_boards, simulated_threads, forecasts)


def run(bench: Bench) -> None:
    for part in PARTS:
        part(bench)

"""Zigzag on the square grid: the speed suite against the baseline, whole sweeps, and single hard boards."""
import statistics
from functools import partial
from operator import attrgetter
from typing import Callable

from harness import Bench, Timing

SPEED_SUITE = ("9x9", "9x11", "7x15", "10x10")


def speed_suite(bench: Bench) -> None:
    baseline = bench.google("zigzag", "^baseline/(9x9|9x11|7x15)") | {"baseline/10x10": bench.baseline_unit}
    solver = bench.google("zigzag", "^solver/")
    ratios = []
    for board in SPEED_SUITE:
        slow, fast = baseline[f"baseline/{board}"], solver[f"solver/{board}"]
        if slow["outcome"] != fast["outcome"]:
            raise RuntimeError(f"the baseline and the solver disagree on {board}")
        ratios.append(slow["seconds"] / fast["seconds"])
        bench.report(f"{board} against the baseline", ratios[-1], "x",
                     note=f"{slow['nodes']:,.0f} nodes against {fast['nodes']:,.0f}")
    bench.report("Speed suite, geometric mean", statistics.geometric_mean(ratios), "x", at_least=300)
    bench.report("U", bench.unit, "s")


def kernels(bench: Bench) -> None:
    levels = bench.google("zigzag", "^level/")
    for name, level in levels.items():
        if name != "level/portable":
            bench.report(f"10x10 with {name.removeprefix('level/')}, against portable code",
                         levels["level/portable"]["seconds"] / level["seconds"], "x")
    for name, kernel in bench.google("zigzag", "^kernel/").items():
        bench.report(f"Kernel: {name.removeprefix('kernel/')}", kernel["seconds"] * 1e9, "ns")


def solve(bench: Bench, keys: str, threads: int = 1, memory: str = "8GiB") -> Timing:
    return bench.gamesweep("solve", "zigzag", *keys.split(), "--threads", threads, "--memory", memory)


def quickest_in_turn(rounds: int, *runs: Callable[[], Timing]) -> list[Timing]:
    """Takes turns among the runs, so that a slow spell of the machine falls on all of them."""
    timings = [[run() for run in runs] for _ in range(rounds)]
    return [min(column, key=attrgetter("seconds")) for column in zip(*timings)]


def sweep(bench: Bench) -> None:
    config = bench.config("to-10", "sweeps: [{game: zigzag, rows: 4..10, cols: 4..10, start: all}]")

    def command(threads: int) -> Timing:
        (bench.scratch / "to-10.h5").unlink(missing_ok=True)
        return bench.gamesweep("run", config, "--output", "to-10.h5", "--memory", "1GiB",
                               "--threads", threads)

    one, two = quickest_in_turn(15, partial(command, 1), partial(command, 2))
    what = "Every start of 4x4 to 10x10"
    bench.report(f"{what}, two threads", two.seconds / bench.unit, "U", at_most=2)
    bench.report(f"{what}, two threads against one", one.seconds / two.seconds, "x", at_least=1.7)
    bench.report(f"{what}, peak memory against 1 GiB", two.peak_mib / 1024, "x", at_most=1.1)


def hard_boards(bench: Bench) -> None:
    centre = partial(solve, bench, "rows=11 cols=11")
    one, two, cramped = quickest_in_turn(25, centre, partial(centre, 2), partial(centre, 1, "64MiB"))
    bench.report("11x11 centre, one thread", one.seconds / bench.unit, "U", at_most=0.1)
    bench.report("11x11 centre in 64 MiB, against ample", cramped.seconds / one.seconds, "x", at_most=3)
    # Starting the program takes a tenth of so short a command, so the search is also timed alone.
    bench.report("11x11 centre, two threads against one, whole command", one.seconds / two.seconds, "x")
    searches = [bench.google("zigzag", "^threads/") for _ in range(5)]
    alone, shared = (min(run[f"threads/{threads}"]["seconds"] for run in searches) for threads in (1, 2))
    bench.report("11x11 centre, two threads against one, search alone", alone / shared, "x", at_least=1.7)

    # 11x11 fits in 64 MiB, so a larger board shows how the table degrades.
    twelve = partial(solve, bench, "rows=12 cols=12 start=6,6")
    one, two, cramped = quickest_in_turn(5, twelve, partial(twelve, 2), partial(twelve, 1, "24MiB"))
    bench.report("12x12 from (6,6), two threads", two.seconds / bench.unit, "U", at_most=0.5)
    bench.report("12x12 from (6,6), two threads against one", one.seconds / two.seconds, "x")
    bench.report("12x12 from (6,6) in 24 MiB, against ample", cramped.seconds / one.seconds, "x")
    bench.report("12x12 from (6,6), peak memory against 24 MiB", cramped.peak_mib / 24, "x", at_most=1.1)

    thirteen = partial(solve, bench, "rows=13 cols=13", 2)
    ample, cramped = quickest_in_turn(1, partial(thirteen, "16GiB"), partial(thirteen, "64MiB"))
    bench.report("13x13 centre, two threads, 16 GiB", ample.seconds / bench.unit, "U", at_most=100)
    bench.report("13x13 centre in 64 MiB, against 16 GiB", cramped.seconds / ample.seconds, "x",
                 note=f"peaks of {cramped.peak_mib:.0f} and {ample.peak_mib:.0f} MiB")


def narrow_boards(bench: Bench) -> None:
    for rows, cols, target in ((4, 100, 0.2), (100, 4, 0.2), (5, 25, 0.1), (25, 5, 0.1), (5, 51, 3.0)):
        seconds = solve(bench, f"rows={rows} cols={cols} start=all").seconds
        bench.report(f"Every start of {rows}x{cols}, one thread", seconds / bench.unit, "U", at_most=target)


def run(bench: Bench) -> None:
    for part in (speed_suite, kernels, sweep, hard_boards, narrow_boards):
        part(bench)

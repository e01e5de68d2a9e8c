"""Zigzag on the square grid: the speed suite against the baseline, whole sweeps, and single hard boards."""
import statistics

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


def solve(bench: Bench, keys: str, threads: int = 1, memory: str = "8GiB", repeat: int = 1) -> Timing:
    return bench.gamesweep("solve", "zigzag", *keys.split(), "--threads", threads, "--memory", memory,
                           repeat=repeat)


def sweep(bench: Bench) -> None:
    config = bench.config("to-10x10", "sweeps: [{name: t, game: zigzag, rows: 4..10, cols: 4..10, start: all}]")
    one, two = (bench.gamesweep("run", config, "--fresh", "--output", "to-10x10.h5", "--threads", threads,
                                "--memory", "1GiB", repeat=9) for threads in (1, 2))
    what = "Every start of 4x4 to 10x10"
    bench.report(f"{what}, two threads", two.seconds / bench.unit, "U", at_most=2)
    bench.report(f"{what}, two threads against one", one.seconds / two.seconds, "x", at_least=1.7)
    bench.report(f"{what}, peak memory against 1 GiB", two.peak_mib / 1024, "x", at_most=1.1)


def hard_boards(bench: Bench) -> None:
    centre = "rows=11 cols=11"
    one = solve(bench, centre, repeat=15).seconds
    bench.report("11x11 centre, one thread", one / bench.unit, "U", at_most=0.1)
    bench.report("11x11 centre, two threads against one", one / solve(bench, centre, 2, repeat=15).seconds, "x",
                 at_least=1.7)
    bench.report("11x11 centre in 64 MiB, against ample memory",
                 solve(bench, centre, memory="64MiB", repeat=15).seconds / one, "x", at_most=3)

    # 11x11 fits in 64 MiB, so a larger board shows how the table degrades.
    twelve = "rows=12 cols=12 start=6,6"
    one, two = (solve(bench, twelve, threads, repeat=3).seconds for threads in (1, 2))
    cramped = solve(bench, twelve, memory="32MiB")
    bench.report("12x12 from (6,6), two threads", two / bench.unit, "U", at_most=0.5)
    bench.report("12x12 from (6,6), two threads against one", one / two, "x")
    bench.report("12x12 from (6,6) in 32 MiB, against ample memory", cramped.seconds / one, "x")
    bench.report("12x12 from (6,6), peak memory against 32 MiB", cramped.peak_mib / 32, "x", at_most=1.1)
    if bench.long:
        bench.report("13x13 centre, two threads, 16 GiB",
                     solve(bench, "rows=13 cols=13", 2, "16GiB").seconds / bench.unit, "U", at_most=100)


def narrow_boards(bench: Bench) -> None:
    for rows, cols, target in ((4, 100, 0.2), (100, 4, 0.2), (5, 25, 0.1), (25, 5, 0.1), (5, 51, 3.0)):
        seconds = solve(bench, f"rows={rows} cols={cols} start=all").seconds
        bench.report(f"Every start of {rows}x{cols}, one thread", seconds / bench.unit, "U", at_most=target)


def run(bench: Bench) -> None:
    for part in (speed_suite, kernels, sweep, hard_boards, narrow_boards):
        part(bench)

"""Plans of many shards against one run, and the growth of the time with the number of sweeps."""
from typing import Callable

from harness import Bench

SHARDS = 200
SWEEPS = 250


def shards_and_merge(bench: Bench) -> None:
    config = bench.config("heaps", "sweeps: [{game: subtraction, moves: [1, 3, 4], heap: 1..1e6}]")
    run = ["run", str(config), "--threads", "2", "--quiet", "--fresh"]
    whole = bench.gamesweep(*run, "--output", "whole.h5", repeat=2).seconds
    shards = sorted(bench.gamesweep(*run, "--shard", f"{index}/{SHARDS}").seconds for index in range(SHARDS))
    bench.report(f"A million jobs: the slowest of {SHARDS} shards, against one run", shards[-1] / whole, "x",
                 at_most=0.1, note=f"{shards[-1]:.3f} s, median {shards[SHARDS // 2]:.3f} s; {whole:.2f} s")
    files = sorted(bench.scratch.glob("results/heaps.shard-*.h5"))
    merge = bench.gamesweep("merge", *files, "--output", "merged.h5")
    bench.gamesweep("diff", "merged.h5", "whole.h5")
    bench.report("Their merge, against one run", merge.seconds / whole, "x", at_most=3,
                 note=f"{merge.seconds:.2f} s, {merge.peak_mib:.0f} MiB")


def many_sweeps(bench: Bench, what: str, sweep: Callable[[int], str]) -> None:
    seconds = []
    for count in (SWEEPS, 4 * SWEEPS):
        lines = "".join(f"  - {{name: s{number}, {sweep(number)}}}\n" for number in range(count))
        run = ["run", str(bench.config(f"{what}-{count}", "sweeps:\n" + lines)), "--threads", "2", "--quiet"]
        seconds.append((bench.gamesweep(*run, "--fresh").seconds, bench.gamesweep(*run).seconds))
    for when, few, many in zip(("", ", with nothing to do"), *seconds):
        bench.report(f"{4 * SWEEPS} {what} sweeps against {SWEEPS}{when}", many / few, "x", at_most=5,
                     note=f"{many:.2f} s; {few:.2f} s")


def run(bench: Bench) -> None:
    shards_and_merge(bench)
    heaps = "game: subtraction, moves: [1, 3, 4], heap: "
    many_sweeps(bench, "subtraction", lambda number: f"{heaps}{18 * number + 1}..{18 * number + 18}")
    # Zigzag's tables have the most columns.
    strips = f"game: zigzag, stuck: loses, rows: 1, start: {[[0, col] for col in range(1, 19)]}, cols: "
    many_sweeps(bench, "Zigzag", lambda number: f"{strips}{20 + number}")

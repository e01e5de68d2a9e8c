"""Plans of many shards or many sweeps, against the same jobs in one run of one sweep."""
from harness import Bench

SHARDS = 200
SWEEPS = 1000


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


def many_sweeps(bench: Bench, what: str, one: str, many: list[str]) -> None:
    seconds = {}
    for name, sweeps in (("one", [one]), ("many", many)):
        lines = "".join(f"  - {{name: s{number}, {sweep}}}\n" for number, sweep in enumerate(sweeps))
        run = ["run", str(bench.config(name, "sweeps:\n" + lines)), "--threads", "2", "--quiet", "--output",
               f"{name}-{what}.h5"]
        fresh = bench.gamesweep(*run, "--fresh", repeat=3)
        seconds[name] = fresh.seconds, bench.gamesweep(*run, repeat=3).seconds
    bench.gamesweep("diff", f"one-{what}.h5", f"many-{what}.h5")
    for when, alone, apart in zip(("", ", with nothing to do"), seconds["one"], seconds["many"]):
        bench.report(f"{SWEEPS} {what} sweeps against one{when}", apart / alone, "x", at_most=10,
                     note=f"{apart:.3f} s; {alone:.3f} s")


def run(bench: Bench) -> None:
    shards_and_merge(bench)
    heaps = "game: subtraction, moves: [1, 3, 4], heap: "
    many_sweeps(bench, "subtraction", f"{heaps}1..{18 * SWEEPS}",
                [f"{heaps}{18 * number + 1}..{18 * number + 18}" for number in range(SWEEPS)])
    # Zigzag's tables have the most columns.
    strips = f"game: zigzag, stuck: loses, rows: 1, start: {[[0, col] for col in range(1, 19)]}, cols: "
    many_sweeps(bench, "Zigzag", f"{strips}20..{19 + SWEEPS}",
                [f"{strips}{20 + number}" for number in range(SWEEPS)])

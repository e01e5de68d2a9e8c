"""Zigzag beyond the square grid's draws: matching on a large board, Rastros, hex Slimetrail and 3-D."""
import json

from harness import Bench


def solve(bench: Bench, outcome: str, *keys: str, repeat: int = 1) -> float:
    """The time of one position on one thread, in U."""
    run = bench.gamesweep("solve", "zigzag", *keys, "--threads", 1, "--format", "json", repeat=repeat)
    found = [row["outcome"] for row in json.loads(run.stdout)]
    if found != [outcome]:
        raise RuntimeError(f"{' '.join(keys)} is {found}, not {outcome}")
    return run.seconds / bench.unit


def run(bench: Bench) -> None:
    config = bench.config("matching", "sweeps: [{name: starts, game: zigzag, rows: 200, cols: 200, "
                                      "stuck: loses, start: all}]")
    matching = bench.gamesweep("run", config, "--output", "matching.h5", "--fresh", "--threads", 1, repeat=3)
    bench.report("Every start of 200x200, stuck: loses, one thread", matching.seconds / bench.unit, "U",
                 at_most=1)
    bench.report("Rastros 7x7 from (4,4), one thread", solve(bench, "first", "preset=rastros", repeat=5), "U",
                 at_most=0.05)
    hexes = solve(bench, "second", "preset=hex-slimetrail", "rows=8", "cols=8", "start=4,4", repeat=3)
    bench.report("Hex Slimetrail 8x8 from (4,4), one thread", hexes, "U")
    if bench.long:
        bench.report("Hex Slimetrail 9x9 centre, one thread",
                     solve(bench, "first", "preset=hex-slimetrail", "rows=9", "cols=9"), "U")
        bench.report("3x5x5 centre, one thread", solve(bench, "first", "shape=3x5x5"), "U")

"""Zigzag beyond the square grid's draws: other grids and rules, lengths, Rastros, hex Slimetrail and 3-D."""
import json
from pathlib import Path

from harness import NO_SLOWER, Bench

HEXES = "preset=hex-slimetrail"


def solve(bench: Bench, program: Path, outcome: str, keys: str, repeat: int = 1) -> tuple[float, int]:
    """The seconds and nodes of one position on one thread."""
    run = bench.time([program, "solve", "zigzag", *keys.split(), "--threads", 1, "--format", "json"], repeat)
    [row] = json.loads(run.stdout)
    if row["outcome"] != outcome:
        raise RuntimeError(f"{keys} is {row['outcome']}, not {outcome}")
    return run.seconds, row["nodes"]


def report_time(bench: Bench, outcome: str, keys: str, repeat: int, at_most: float | None = None) -> float:
    seconds, nodes = solve(bench, bench.program, outcome, keys, repeat)
    bench.report(keys, seconds / bench.unit, "U", at_most=at_most, note=f"{nodes:,} nodes")
    return seconds


def report_gain(bench: Bench, outcome: str, keys: str, repeat: int) -> None:
    seconds = report_time(bench, outcome, keys, repeat)
    if release := bench.peer("release"):
        earlier, _ = solve(bench, release, outcome, keys, repeat)
        bench.report("  against the earlier build", earlier / seconds, "x", at_least=NO_SLOWER)


def run(bench: Bench) -> None:
    config = bench.config("matching", "sweeps: [{name: starts, game: zigzag, rows: 200, cols: 200, "
                                      "stuck: loses, start: all}]")
    matching = bench.gamesweep("run", config, "--output", "matching.h5", "--fresh", "--threads", 1, repeat=3)
    bench.report("Every start of 200x200, stuck: loses, one thread", matching.seconds / bench.unit, "U",
                 at_most=1)
    report_time(bench, "first", "preset=rastros", 5, at_most=0.05)
    report_time(bench, "second", f"{HEXES} rows=8 cols=8 start=4,4", 3)
    report_gain(bench, "first", "rows=7 cols=7 grid=king", 2)
    report_gain(bench, "draw", "rows=8 cols=8 grid=hex start=4,4", 2)
    report_gain(bench, "second", "rows=9 cols=9 analysis=length", 2)
    draw, _ = solve(bench, bench.program, "second", "rows=11 cols=11", 7)
    for stuck in ("wins", "keep-reachable"):
        seconds, _ = solve(bench, bench.program, "second", f"rows=11 cols=11 stuck={stuck}", 7)
        bench.report(f"11x11 under {stuck}, over the time under draw", seconds / draw, "x", at_most=2)
    if bench.long:
        report_gain(bench, "first", f"{HEXES} rows=9 cols=9", 1)
        report_gain(bench, "second", "preset=rastros rows=8 cols=8 start=4,4", 1)
        report_time(bench, "first", "shape=3x5x5", 1)

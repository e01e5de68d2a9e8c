"""A night that can be planned: the dry run's forecast, and the rows that a time limit leaves.

The sweeps were chosen by their length alone, and nothing is fitted to them.
"""
import csv
import itertools
import re
import statistics
from pathlib import Path

from harness import Bench
from suite_stops import seconds_of_children

ZIGZAG = "game: zigzag, "
FORECASTS = {
    "Zigzag, every start of 11x12": ZIGZAG + "rows: 11, cols: 12, start: all",
    "Zigzag, centres of 12x13 to 12x16": ZIGZAG + "rows: 12, cols: 13..16",
    "Zigzag, king, every start of 6x8": ZIGZAG + "grid: king, rows: 6, cols: 8, start: all",
    "Zigzag, hex, every start of 8x8": ZIGZAG + "grid: hex, rows: 8, cols: 8, start: all",
    "Zigzag, hex-acute, centres of 8x9, 8x10": ZIGZAG + "grid: hex-acute, rows: 8, cols: 9..10",
    "Zigzag, honeycomb, every start of 18x20": ZIGZAG + "grid: honeycomb, rows: 18, cols: 20, start: all",
    "Zigzag, knight, every start of 7x7": ZIGZAG + "grid: knight, rows: 7, cols: 7, start: all",
    "Zigzag, 4x4x4, every start": ZIGZAG + "shape: 4x4x4, start: all",
    "Cram 5x9": "game: cram, rows: 5, cols: 9",
    "Cram, tori of 5 rows": "game: cram, wrap: both, rows: 5, cols: 5..7",
    "Node Kayles 7x8": "game: node-kayles, rows: 7, cols: 8",
    "Node Kayles, queens on 13x14": "game: node-kayles, grid: queen, rows: 13, cols: 14",
    "Domineering 6x12, 8x9": "game: domineering, shape: [6x12, 8x9]",
    "Domineering, value of 5x7": "game: domineering, rows: 5, cols: 7, values: canonical",
    "Col 3x13": "game: col, rows: 3, cols: 13",
    "Snort 6x7": "game: snort, rows: 6, cols: 7",
    "Straight trominoes on 7x7, 7x8": 'game: placement, tiles: ["..."], rows: 7, cols: 7..8',
}
# The default, and one that leaves as much to extrapolate as the default does for sweeps 20 times as long.
SAMPLES = ("3s", "0.15s")
# With the threads and the config's limits.
LIMITED = {
    "Zigzag, centres to 20x20, 0.2 s each": (1, "time_per_job: 0.2s", ZIGZAG + "rows: 12..20, cols: 12..20"),
    "Snort to 8x9, 0.5 s each, two threads": (2, "time_per_job: 0.5s", "game: snort, rows: 3..8, cols: 3..9"),
    "Zigzag, 11x12 on two threads": (2, "", FORECASTS["Zigzag, every start of 11x12"]),
}

TIME_LIMIT = 6
TOO_WIDE = {
    "Zigzag, every start of 11x13 and 12x13": [ZIGZAG + "rows: 11..12, cols: 13, start: all"],
    "Zigzag, centres on four grids": [
        ZIGZAG + "grid: [king, hex, hex-acute, knight], rows: 6..8, cols: 6..10"],
    "Three board games": [f"game: {game}, rows: 3..7, cols: 7..12, where: rows * cols <= {cells}"
                          for game, cells in [("cram", 55), ("domineering", 84), ("node-kayles", 70)]],
}
# The true times are taken up to this. Longer jobs count as just that, which favours the best order.
TIME_PER_JOB = 1


def config_of(bench: Bench, sweeps: list[str], limits: str = "") -> Path:
    listed = ", ".join(f"{{name: s{number}, {sweep}}}" for number, sweep in enumerate(sweeps))
    return bench.config("night", f"sweeps: [{listed}]\n" + (f"limits: {{{limits}}}" if limits else ""))


def chosen(bench: Bench, name: str) -> bool:
    return name.startswith(tuple(bench.kinds) or "")


def seconds_in(text: str) -> float:
    number, unit = text.split()
    return float(number) * {"ms": 1e-3, "s": 1, "min": 60, "h": 3600, "days": 86400}[unit]


def forecast_error(bench: Bench, what: str, config: Path, threads: int, sample: str, seconds: float) -> float:
    """The factor by which it is off, which is infinite if it does not know."""
    printed = bench.gamesweep("run", config, "--dry-run", "--fresh", "--threads", threads, "--sample", sample)
    said = re.findall(r"time on \d+ threads?: (.*)", printed.stdout)[0]
    about = re.match(r"about (.*) \(", said)
    likely = seconds_in(about[1]) if about else min(seconds, 1) if said == "under a second" else float("inf")
    factor = max(likely / seconds, seconds / likely)
    bench.report(f"{what}, {sample} of samples", factor, "x", at_most=5, note=f"{seconds:.1f} s; said {said}")
    return factor


def forecast(bench: Bench) -> None:
    """Without limits it goes by processor time, as the forecast does."""
    errors: dict[str, list[float]] = {sample: [] for sample in SAMPLES}
    for name in filter(lambda name: chosen(bench, name), FORECASTS):
        config = config_of(bench, [FORECASTS[name]])
        before = seconds_of_children()
        bench.gamesweep("run", config, "--fresh", "--threads", 1)
        seconds = seconds_of_children() - before
        for sample in SAMPLES:
            errors[sample].append(forecast_error(bench, name, config, 1, sample, seconds))
    for sample, factors in errors.items():
        if factors:
            bench.report(f"Median with {sample} of samples", statistics.median(factors), "x", at_most=5)


def limits(bench: Bench) -> None:
    for name in filter(lambda name: chosen(bench, name), LIMITED):
        threads, limit, sweep = LIMITED[name]
        config = config_of(bench, [sweep], limit)
        run = bench.gamesweep("run", config, "--fresh", "--threads", threads, exit_codes=(0, 75))
        forecast_error(bench, name, config, threads, SAMPLES[0], run.seconds)


def solved_seconds(bench: Bench, program: Path, sweeps: list[str], limits: str) -> list[float]:
    """Of each row that a fresh run on one thread solves."""
    config = config_of(bench, sweeps, limits)
    bench.time([program, "run", config, "--fresh", "--threads", 1], exit_codes=(0, 75))
    tables = (bench.gamesweep("export", "results/night.h5", "--table", f"s{number}").stdout
              for number in range(len(sweeps)))
    return [float(row["seconds"]) for table in tables for row in csv.DictReader(table.splitlines())
            if row["status"] == "solved"]


def rows_in_best_order(bench: Bench, sweeps: list[str]) -> int:
    times = sorted(solved_seconds(bench, bench.program, sweeps, f"time_per_job: {TIME_PER_JOB}s"))
    rows = sum(total <= TIME_LIMIT for total in itertools.accumulate(times))
    return rows + (int((TIME_LIMIT - sum(times)) / TIME_PER_JOB) if rows == len(times) else 0)


def order(bench: Bench) -> None:
    for name in filter(lambda name: chosen(bench, name), TOO_WIDE):
        best = rows_in_best_order(bench, TOO_WIDE[name])
        limit = f"time_limit: {TIME_LIMIT}s"
        rows = len(solved_seconds(bench, bench.program, TOO_WIDE[name], limit))
        bench.report(f"{name}: rows in {TIME_LIMIT} s", rows / best, "x", at_least=0.9,
                     note=f"{rows} of the best order's {best}")
        if name.startswith("Zigzag") and (earlier := bench.peer("release")):  # 0.1 has no board games.
            rows = len(solved_seconds(bench, earlier, TOO_WIDE[name], limit))
            bench.report("  the earlier build", rows / best, "x", note=f"{rows} rows")


PARTS = (forecast, limits, order)


def run(bench: Bench) -> None:
    for part in PARTS:
        part(bench)

"""The runner's own costs, on very many jobs and on one."""
from pathlib import Path

from harness import Bench, Timing


def fresh_run(bench: Bench, config: Path, repeat: int = 1) -> Timing:
    def once() -> Timing:
        output = config.with_suffix(".h5")
        output.unlink(missing_ok=True)
        return bench.gamesweep("run", config, "--output", output, "--threads", 2, "--quiet")

    return min((once() for _ in range(repeat)), key=lambda timing: timing.seconds)


def many_jobs(bench: Bench, name: str, tenth: str, million: str) -> None:
    small = fresh_run(bench, bench.config("tenth", f"sweeps: [{{{tenth}}}]"), repeat=3)
    large = fresh_run(bench, bench.config("million", f"sweeps: [{{{million}}}]"), repeat=2)
    what = f"A million {name}"
    bench.report(what, large.seconds / bench.unit, "U", at_most=1, note=f"{large.seconds:.2f} s")
    bench.report(f"{what}: peak memory", large.peak_mib, "MiB", at_most=512)
    bench.report(f"{what} against 100,000", large.seconds / small.seconds, "x", at_most=12)


def run(bench: Bench) -> None:
    heaps = "game: subtraction, moves: [1, 3, 4], heap: 1.."
    many_jobs(bench, "subtraction heaps", heaps + "1e5", heaps + "1e6")
    # Zigzag's rows are the widest, with six columns of text.
    boards = "game: zigzag, stuck: loses, goals: all, start: all, rows: 1, cols: "
    many_jobs(bench, "Zigzag positions", boards + "48", boards + "102")
    one_job = fresh_run(bench, bench.config("one", "sweeps: [{game: zigzag, rows: 3, cols: 3}]"), repeat=10)
    bench.report("A run of one job, from start to published file", one_job.seconds * 1000, "ms")

"""The runner's own costs: very many jobs, and a long search that is stopped and resumed."""
import itertools
import time
from pathlib import Path

from harness import Bench, Timing

STOPS = 5
# Centres of ever harder boards. The first that takes long enough is used, so the benchmark suits any machine.
LONG_SEARCHES = ["rows: 13, cols: 13", "rows: 13, cols: 15", "rows: 11, cols: 19", "rows: 15, cols: 15"]


def fresh_run(bench: Bench, config: Path, repeat: int = 1, threads: int = 2) -> Timing:
    def once() -> Timing:
        output = config.with_suffix(".h5")
        output.unlink(missing_ok=True)
        return bench.gamesweep("run", config, "--output", output, "--threads", threads, "--quiet")

    return min((once() for _ in range(repeat)), key=lambda timing: timing.seconds)


def many_jobs(bench: Bench, name: str, tenth: str, million: str) -> None:
    small = fresh_run(bench, bench.config("tenth", f"sweeps: [{{{tenth}}}]"), repeat=3)
    large = fresh_run(bench, bench.config("million", f"sweeps: [{{{million}}}]"), repeat=2)
    what = f"A million {name}"
    bench.report(what, large.seconds / bench.unit, "U", at_most=1, note=f"{large.seconds:.2f} s")
    bench.report(f"{what}: peak memory", large.peak_mib, "MiB", at_most=512)
    bench.report(f"{what} against 100,000", large.seconds / small.seconds, "x", at_most=12)


def interrupted_seconds(bench: Bench, config: Path, slot: float) -> float:
    """The time of all slots together. If the search ends before its last stop, the slots are shortened."""
    output = bench.scratch / f"interrupted-{slot}.h5"
    started = time.perf_counter()
    for stops in itertools.count():
        limit = ["--time-limit", f"{slot:.3f}"] if stops < STOPS else []
        slice_of_work = bench.gamesweep("run", config, "--output", output, "--threads", 1, *limit,
                                        exit_codes=(0, 75))
        if slice_of_work.exit_code == 0:
            break
    if stops < STOPS:
        return interrupted_seconds(bench, config, slot * 0.75)
    seconds = time.perf_counter() - started
    bench.gamesweep("diff", output, config.with_suffix(".h5"))
    return seconds


def resumed_search(bench: Bench) -> None:
    least_seconds = 30 if bench.long else 1
    for board in LONG_SEARCHES:
        config = bench.config("search", f"sweeps: [{{game: zigzag, {board}}}]")
        undisturbed = fresh_run(bench, config, threads=1).seconds
        if undisturbed >= least_seconds:
            break
    ratio = interrupted_seconds(bench, config, undisturbed / (STOPS + 2)) / undisturbed
    bench.report(f"A search stopped and resumed {STOPS} times, against undisturbed", ratio, "x", at_most=1.5,
                 note=f"{board}; {undisturbed:.1f} s")


def run(bench: Bench) -> None:
    heaps = "game: subtraction, moves: [1, 3, 4], heap: 1.."
    many_jobs(bench, "subtraction heaps", heaps + "1e5", heaps + "1e6")
    # Zigzag's rows are the widest, with six columns of text.
    boards = "game: zigzag, stuck: loses, goals: all, start: all, rows: 1, cols: "
    many_jobs(bench, "Zigzag positions", boards + "48", boards + "102")
    one_job = fresh_run(bench, bench.config("one", "sweeps: [{game: zigzag, rows: 3, cols: 3}]"), repeat=10)
    bench.report("A run of one job, from start to published file", one_job.seconds * 1000, "ms")
    resumed_search(bench)

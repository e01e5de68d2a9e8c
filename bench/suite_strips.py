"""Zigzag on strips: every start of every length, its certificate, and one very long board."""
from harness import Bench


def run(bench: Bench) -> None:
    def every_length(rows: int, threads: int, *more: str) -> float:
        return bench.gamesweep("solve", "zigzag", f"rows={rows}", "cols=all", "start=all",
                               "--threads", threads, *more, repeat=3).seconds

    six = every_length(6, 1)
    bench.report("Six rows, every length, one thread", six / bench.unit, "U", at_most=1, note=f"{six:.2f} s")
    bench.report("Six rows, two threads against one", six / every_length(6, 2), "x")
    every_length(6, 1, "--certificate", "six.proof")
    checking = bench.gamesweep("verify", "six.proof", repeat=3).seconds
    bench.report("Checking six rows", checking / bench.unit, "U", note=f"{checking:.2f} s")
    board = bench.gamesweep("solve", "zigzag", "rows=5", "cols=1000000000001", "start=2,77", repeat=5).seconds
    bench.report("5x1000000000001 from (2,77)", board / bench.unit, "U", note=f"{board:.3f} s")
    if bench.long:
        seven = bench.gamesweep("solve", "zigzag", "rows=7", "cols=all", "start=all", "--threads", 2,
                                "--certificate", "seven.proof")
        bench.report("Seven rows, every length, two threads", seven.seconds, "s", at_most=300,
                     note=f"{seven.peak_mib:.0f} MiB")
        bench.report("Checking seven rows", bench.gamesweep("verify", "seven.proof").seconds, "s")

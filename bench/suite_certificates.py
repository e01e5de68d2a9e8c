"""What it costs to write and to check a certificate, against solving alone."""
from harness import Bench

CERTIFICATE = "bench.proof"


def compare(bench: Bench, name: str, keys: list[str], threads: int, repeat: int,
            target: float | None) -> None:
    solve = ["solve", "zigzag", *keys, "--threads", str(threads), "--quiet"]
    alone = bench.gamesweep(*solve, repeat=repeat)
    certified = bench.gamesweep(*solve, "--certificate", CERTIFICATE, repeat=repeat)
    checked = bench.gamesweep("verify", CERTIFICATE, "--threads", threads, repeat=repeat)
    kib = (bench.scratch / CERTIFICATE).stat().st_size / 1024
    name += f", {threads} thread{'s' if threads > 1 else ''}"
    bench.report(f"{name}: with a certificate / without", certified.seconds / alone.seconds, "x",
                 at_most=target,
                 note=f"{certified.seconds:.3f} s / {alone.seconds:.3f} s, {certified.peak_mib:.0f} MiB")
    bench.report(f"{name}: verifying / solving", checked.seconds / alone.seconds, "x", at_most=target,
                 note=f"{checked.seconds:.3f} s, {checked.peak_mib:.0f} MiB, a file of {kib:.0f} KiB")


def run(bench: Bench) -> None:
    for threads in 1, 2:
        compare(bench, "11x11 centre", ["rows=11", "cols=11"], threads, repeat=5, target=3)
    compare(bench, "8x8 from (3,3)", ["rows=8", "cols=8", "start=3,3"], 1, repeat=5, target=None)
    compare(bench, "10x14 from (3,3)", ["rows=10", "cols=14", "start=3,3"], 1, repeat=3, target=3)
    compare(bench, "Rastros", ["preset=rastros"], 1, repeat=3, target=None)
    if bench.long:
        compare(bench, "13x13 centre", ["rows=13", "cols=13", "--memory", "512MiB"], 1, repeat=1, target=None)
        for threads in 1, 2:
            compare(bench, "13x13 centre in parts", ["rows=13", "cols=13", "--memory", "128MiB"], threads,
                    repeat=1, target=None)

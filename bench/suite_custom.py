"""A rule that the config states, against the same rule compiled."""
import csv
import io

from harness import Bench

SIDE = 512
STRAIGHT_MOVES = "{for: {k: 1..x}, to: {x: x - k}}, {for: {k: 1..y}, to: {y: y - k}}"
DIAGONALS = {
    "": "{for: {k: 1..x}, to: {x: x - k, y: y - k}}",
    ", its diagonal under `if`": "{for: {k: 1..x}, if: k <= y, to: {x: x - k, y: y - k}}",
}


def run(bench: Bench) -> None:
    """The whole run on one thread, with winning moves and the results file, against the mex loop alone."""
    (plain,) = bench.google("impartial", f"^queen-{SIDE}/plain").values()
    for remark, diagonal in DIAGONALS.items():
        state = f"{{x: 0..{SIDE - 1}, y: 0..{SIDE - 1}}}"
        sweep = f"{{game: custom, state: {state}, moves: [{STRAIGHT_MOVES}, {diagonal}]}}"
        config = bench.config("custom", f"sweeps: [{sweep}]")
        ours = bench.gamesweep("run", config, "--fresh", "--threads", 1, repeat=3)
        last = bench.gamesweep("export", "results/custom.h5", "--where", f"x == {SIDE - 1}", "--format=csv")
        if sum(int(row["grundy"]) for row in csv.DictReader(io.StringIO(last.stdout))) != plain["check"]:
            raise RuntimeError("the Grundy values differ")
        bench.report(f"Wythoff {SIDE}x{SIDE} as a rule{remark}, against a plain mex",
                     ours.seconds / plain["seconds"], "x", at_most=10,
                     note=f"{ours.seconds:.3g} s, {plain['seconds']:.3g} s")

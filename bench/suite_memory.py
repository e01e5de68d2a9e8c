"""Peak memory against --memory, for work that would take more. A refusal within the budget counts."""
from harness import Bench

ENDINGS = {0: "solved", 1: "refused", 2: "refused", 75: "stopped"}
ENDLESS = "game: zigzag, rows: 21, cols: 21"
BOARDS = "game: zigzag, rows: 3..1024, cols: 3..1024, stuck: loses, start: [0, 1]"

# A name, a sweep, and budgets in MiB.
HUNGRY = [
    ("A garden of 16 million twigs", "game: pruning, garden: {file: deep.txt}", [200]),
    ("A king's table of 10,000 squared", "game: piece, piece: king, rows: 10000, cols: 10000", [300, 450]),
    ("200,000 heaps of Kayles", "game: octal, code: 0.77, heap: 1..200000", [100, 200]),
    ("Routes of 40,400 subtraction sets", "game: subtraction, moves: [1..20, 21..40, 300..400]", [60]),
    ("A graph of 2 million edges", "game: one-way, graph: chain.txt, start: v0", [50, 250]),
    ("A million boards", BOARDS, [200]),
    ("A search of 21x21", ENDLESS, [40]),
]


def report_peak(bench: Bench, what: str, sweep: str, budget: int, *flags: str) -> None:
    config = bench.config("hungry", f"sweeps: [{{{sweep}}}]")
    limit = "2s" if sweep == ENDLESS else "30s"
    done = bench.gamesweep("run", config, "--memory", f"{budget}M", "--threads", 2, "--time-limit", limit,
                           *flags, exit_codes=list(ENDINGS))
    bench.report(f"{what}, in {budget} MiB", done.peak_mib / budget, "x", at_most=1.1,
                 note=f"{ENDINGS[done.exit_code]} after {done.seconds:.1f} s")


def run(bench: Bench) -> None:
    with open(bench.scratch / "deep.txt", "w") as garden:
        garden.writelines(bracket * 1000 for bracket in "()" for _ in range(16_000))
    with open(bench.scratch / "chain.txt", "w") as graph:
        graph.writelines(f"v{vertex} v{vertex + 1}\n" for vertex in range(2_000_000))
    for what, sweep, budgets in HUNGRY:
        for budget in budgets:
            report_peak(bench, what, sweep, budget, "--fresh")
        if (bench.scratch / "results/hungry.h5").exists():
            report_peak(bench, "  resumed", sweep, budgets[-1])
            (bench.scratch / "results/hungry.h5").unlink()
    boards = bench.config("boards", f"sweeps: [{{{BOARDS}}}]")
    stopped = bench.gamesweep("run", boards, "--time-limit", "0.5s", exit_codes=[75])
    bench.report("Planning a million boards, against --time-limit 0.5s", stopped.seconds / 0.5, "x",
                 at_most=1.5)

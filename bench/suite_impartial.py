"""The impartial games against plain baselines, and octal games against other programs.

--peer octal-games=PATH names `analyze` of github.com/tczajka/octal-games, and --peer ogsolve=PATH the program
of that name in github.com/beling/impartial-games. Without them those ratios are left out.
"""
import random
from pathlib import Path

from harness import Bench, Counters, Timing

# The heaps that prove each period, which `ogsolve` has to be told.
PERIOD_PROOFS = {"0.16": 509_700, "0.56": 653_600, "0.127": 93_200}


def results(bench: Bench, pattern: str) -> dict[str, Counters]:
    return {name.split("/min_time")[0]: entry for name, entry in bench.google("impartial", pattern).items()}


def speedup(slow: Counters, fast: Counters) -> float:
    if slow["check"] != fast["check"]:
        raise RuntimeError(f"the results differ: {slow['check']} and {fast['check']}")
    return slow["seconds"] / fast["seconds"]


def times(slow: Counters, fast: Counters) -> str:
    return f"{slow['seconds']:.3g} s, {fast['seconds']:.3g} s"


def against_peers(bench: Bench) -> None:
    """Whole programs, from start to exit."""
    for code, heaps in {**PERIOD_PROOFS, "0.6": 500_000}.items():
        what = f"Period of {code}" if code in PERIOD_PROOFS else f"{code} to {heaps:,}"
        limit = 10**8 if code in PERIOD_PROOFS else heaps
        keys = f"code={code}", f"max_heap={limit}"
        ours = bench.gamesweep("solve", "octal", *keys, "--threads", 1, repeat=3)
        peers: dict[str, Timing] = {}
        if "ogsolve" in bench.peers:
            peers["ogsolve"] = bench.time([bench.peers["ogsolve"], code, "-m", "rc2", "-n", heaps], repeat=2)
        if "octal-games" in bench.peers and code in PERIOD_PROOFS:
            peers["octal-games"] = bench.time([bench.peers["octal-games"], code[1:]], repeat=2)
        if not peers:
            bench.report(f"{what}, one thread", ours.seconds, "s", note="no peer named")
            continue
        note = ", ".join(f"{name} {run.seconds:.3g} s" for name, run in {**peers, "gamesweep": ours}.items())
        best = min(run.seconds for run in peers.values())
        bench.report(f"{what}, one thread, against the faster peer", best / ours.seconds, "x", at_least=2,
                     note=note)


def octal(bench: Bench) -> None:
    found = results(bench, "^(octal|threads|officers)/")
    for code in ("0.6", "0.007"):
        pair = found[f"octal/{code}/plain"], found[f"octal/{code}/tuned"]
        bench.report(f"{code} to 100,000, against a plain mex", speedup(*pair), "x", note=times(*pair))
    for level in ("avx2", "avx512"):
        if f"officers/{level}" in found:
            pair = found["officers/portable"], found[f"officers/{level}"]
            bench.report(f"0.6 to 500,000, {level} against portable", speedup(*pair), "x", note=times(*pair))
    pair = found["threads/1"], found["threads/2"]
    bench.report("0.6 to 10^7, two threads against one", speedup(*pair), "x", at_least=1.6, note=times(*pair))


def grundys_game(bench: Bench) -> None:
    found = results(bench, "^sparse/")
    officers, grundy = found["sparse/0.6"], found["sparse/4!.0"]
    bench.report("Grundy's game to 2^21, against 0.6", grundy["seconds"] / officers["seconds"], "x",
                 at_most=2, note=times(grundy, officers))


def misere(bench: Bench) -> None:
    found = results(bench, "^misere/")
    for code in ("0.77", "0.6"):
        pair = found[f"misere/{code}/plain"], found[f"misere/{code}/tuned"]
        bench.report(f"Misere {code} to heap 56, against a search over partitions", speedup(*pair), "x",
                     note=times(*pair))
    for what, keys in (("Kayles to heap 80", ("octal", "code=kayles", "heap=1..80")),
                       ("Loop the Loop to 70 loops", ("loop-the-loop", "loops=4..70"))):
        run = bench.gamesweep("solve", *keys, "misere=true", "--threads", 1, repeat=3)
        bench.report(f"Misere {what}", run.seconds / bench.unit, "U", at_most=1, note=f"{run.seconds:.3g} s")


def census(bench: Bench) -> None:
    found = results(bench, "^census/")
    plain = found.pop("census/plain")
    widest = list(found)[-1]
    for name, entry in found.items():
        bench.report(f"Census 26, {name.split('/')[1]}, against scalar Brent", speedup(plain, entry), "x",
                     at_least=5 if name == widest else None, note=times(plain, entry))


def queen(bench: Bench) -> None:
    found = results(bench, "^queen/")
    pair = found["queen/plain"], found["queen/tuned"]
    bench.report("Wythoff 2048x2048, against a plain mex", speedup(*pair), "x", at_least=100,
                 note=times(*pair))


def write_graph(path: Path, edges: int) -> None:
    """Random arrows without a cycle, five for each vertex, in no helpful order."""
    generator = random.Random(6)
    names = [f"v{number}" for number in range(edges // 5)]
    generator.shuffle(names)
    with path.open("w") as file:
        file.write(f"start {names[0]}\n")
        for _ in range(edges - 1):
            low = int(generator.random() * (len(names) - 1))
            high = low + 1 + int(generator.random() * (len(names) - 1 - low))
            file.write(f"{names[low]} {names[high]}\n")


def one_way(bench: Bench) -> None:
    """Reads the file, labels every vertex, and prints the row of one."""
    runs = []
    for edges in (10**6, 10**7):
        path = bench.scratch / f"graph-{edges}.txt"
        write_graph(path, edges)
        runs.append(bench.gamesweep("solve", "one-way", f"graph={path}", "start=start", repeat=3))
    small, large = runs
    bench.report("One-way, 10 million edges against 1 million: time", large.seconds / small.seconds, "x",
                 at_most=15, note=f"{large.seconds:.3g} s, {small.seconds:.3g} s")
    bench.report("One-way, 10 million edges against 1 million: memory", large.peak_mib / small.peak_mib, "x",
                 at_most=15, note=f"{large.peak_mib:.0f} MiB, {small.peak_mib:.0f} MiB")


def run(bench: Bench) -> None:
    for part in (against_peers, octal, grundys_game, misere, census, queen, one_way):
        part(bench)

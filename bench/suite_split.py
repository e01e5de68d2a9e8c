"""One job over many shards, in nodes: all of them, and the longest chain of them through the rounds.

Each shard runs on one thread, so the figures do not depend on the machine.
"""
import csv
import io
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from harness import Bench

POSITION = "{game: zigzag, rows: 13, cols: 13, split: %d}"
TARGETS = {16: (2, 0.15), 64: (2.5, 0.05)}


def rows_of(bench: Bench, *words: str) -> list[dict[str, str]]:
    csv.field_size_limit(1 << 30)
    return list(csv.DictReader(io.StringIO(bench.gamesweep(*words, "--format", "csv").stdout)))


def run_rounds(bench: Bench, shards: int) -> list[list[int]]:
    """The nodes of each share of each round."""
    config = bench.config(f"split{shards}", f"sweeps: [{POSITION % shards}]")
    files = [f"results/split{shards}.shard-{shard}-of-{shards}.h5" for shard in range(shards)]
    rounds: dict[str, list[int]] = defaultdict(list)

    def run_shard(shard: int) -> dict[str, str]:
        bench.gamesweep("run", config, "--shard", f"{shard}/{shards}", "--threads", 1, "--memory", "1GiB",
                        "--quiet")
        return rows_of(bench, "export", files[shard], "--table", "shares", "--columns", "round,nodes")[shard]

    while True:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for share in pool.map(run_shard, range(shards)):
                rounds[share["round"]].append(int(share["nodes"]))
        merge = bench.gamesweep("merge", *files, "--config", config, "--output", f"results/split{shards}.h5",
                                exit_codes=(0, 75))
        if merge.exit_code == 0:
            return list(rounds.values())


def run(bench: Bench) -> None:
    alone = int(rows_of(bench, "solve", "zigzag", "rows=13", "cols=13", "--threads", "1")[0]["nodes"])
    for shards in (16, 64) if bench.long else (16,):
        rounds = run_rounds(bench, shards)
        most_in_all, longest = TARGETS[shards]
        in_all = sum(sum(shares) for shares in rounds)
        chain = sum(max(shares) for shares in rounds)
        bench.report(f"13x13 over {shards} shards: all nodes / one search", in_all / alone, "x",
                     at_most=most_in_all, note=f"{len(rounds)} rounds; one search takes {alone} nodes")
        bench.report(f"13x13 over {shards} shards: longest chain / one search", chain / alone, "x",
                     at_most=longest)

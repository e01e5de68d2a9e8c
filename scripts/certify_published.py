#!/usr/bin/env python3
"""Certifies and verifies every published outcome of two-player Zigzag, and fails if one differs.

Stopped and started again, it goes on where it was.
"""
import argparse
import csv
import io
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator, NamedTuple

import h5py

ROOT = Path(__file__).resolve().parent.parent
Row = dict[str, str]


class Setting(NamedTuple):
    """All of a position but its start, as the columns of a table give it."""
    shape: str
    grid: str
    wrap: str
    board: str
    stuck: str
    goal_a: str
    goal_b: str
    path: str
    opener: str


Position = tuple[Setting, str]


def position_of(row: Row) -> Position:
    in_turn = "ab"[len(row.get("path", "").split()) % 2]
    opener = "a" if row.get("to_move", in_turn) == in_turn else "b"
    return Setting(*(row.get(column, "") for column in Setting._fields))._replace(opener=opener), row["start"]


def exported_rows(program: Path, file: Path) -> Iterator[Row]:
    """The solved rows of a file's Zigzag tables that each give one position's outcome."""
    with h5py.File(file) as results:
        tables = [name for name, group in results.items()
                  if group.attrs.get("game") == "zigzag" and "outcome" in group and "shape" in group]
    for table in tables:
        text = subprocess.run([program, "export", file, "--table", table, "--format", "csv"], check=True,
                              stdout=subprocess.PIPE, text=True).stdout
        yield from (row for row in csv.DictReader(io.StringIO(text)) if row["status"] == "solved")


def published_rows(program: Path, folder: Path) -> Iterator[Row]:
    for file in sorted(folder.glob("*.h5")):
        yield from exported_rows(program, file)
    for file in sorted(folder.glob("*.csv")):
        rows = csv.DictReader(io.StringIO(file.read_text()))
        yield from (row for row in rows if {"goal_a", "start", "outcome"} <= row.keys())


def sweep_for(setting: Setting, starts: list[str], name: str) -> dict[str, object]:
    keys: dict[str, object] = {"board": setting.board} if setting.board else {"shape": setting.shape}
    if setting.wrap:
        keys["wrap"] = setting.wrap
    if setting.path:
        keys["path"] = setting.path.split()
    if setting.opener == "b":
        keys["to_move"] = "ba"[len(setting.path.split()) % 2]
    return {"name": name, "game": "zigzag", **keys, "grid": setting.grid, "stuck": setting.stuck,
            "goals": {"a": setting.goal_a, "b": setting.goal_b}, "start": starts, "certificates": True}


def certified_outcomes(file: Path) -> dict[tuple[str, str], str]:
    """By table and start."""
    outcomes = {}
    with h5py.File(file) as results:
        for name, group in results.items():
            if not name.startswith("_"):
                labels = group["outcome"].attrs["flag_meanings"].split()
                for start, code in zip(group["start"].asstr()[()], group["outcome"][()]):
                    outcomes[name, start] = labels[code]
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/gamesweep")
    parser.add_argument("--published", type=Path, default=ROOT / "results/published", metavar="FOLDER")
    parser.add_argument("--output", type=Path, default=ROOT / "results/certified/published.h5")
    parser.add_argument("--most-nodes", type=float, default=float("inf"), metavar="N",
                        help="leave out the positions whose published search took more")
    parser.add_argument("--memory", default="12GiB", metavar="SIZE")
    args = parser.parse_args()

    claimed: dict[Position, set[str]] = defaultdict(set)
    nodes: dict[Position, int] = defaultdict(int)
    for row in published_rows(args.program, args.published):
        claimed[position_of(row)].add(row["outcome"])
        nodes[position_of(row)] = max(nodes[position_of(row)], int(row["nodes"] or 0))
    starts: dict[Setting, list[str]] = defaultdict(list)
    for setting, start in sorted(position for position in claimed if nodes[position] <= args.most_nodes):
        starts[setting].append(start)
    names = {setting: f"{setting.shape}-{setting.grid}-{number}" for number, setting in enumerate(starts)}

    config = args.output.with_suffix(".json")
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(json.dumps({"sweeps": [sweep_for(each, starts[each], names[each]) for each in starts]},
                                 indent=1))
    for words in ["run", config, "--output", args.output], ["verify", args.output]:
        if code := subprocess.run([args.program, *words, "--memory", args.memory],
                                  stdout=subprocess.DEVNULL).returncode:
            return code

    proved = certified_outcomes(args.output)
    positions = [(setting, start) for setting in starts for start in starts[setting]]
    wrong = [(setting, start) for setting, start in positions
             if claimed[setting, start] != {proved.get((names[setting], start))}]
    for setting, start in wrong:
        print(f"{setting} from {start} is published as {' and '.join(sorted(claimed[setting, start]))}, "
              f"and certified as {proved.get((names[setting], start))}", file=sys.stderr)
    print(f"{len(positions) - len(wrong)} published outcomes are verified, {len(wrong)} differ, "
          f"and {len(claimed) - len(positions)} are left out")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Runs the benchmarks and prints each ratio beside its target. Run it while nothing else does."""
import argparse
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

from harness import ROOT, Bench


def benchmarks() -> dict[str, Callable[[Bench], None]]:
    """Each suite by its name, and each of its `PARTS`, if it lists them, as SUITE.PART."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("suite_*.py")):
        suite, name = importlib.import_module(path.stem), path.stem.removeprefix("suite_")
        found[name] = suite.run
        found |= {f"{name}.{part.__name__}": part for part in getattr(suite, "PARTS", ())}
    return found


def main() -> int:
    known = benchmarks()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(known)} (default: all)")
    parser.add_argument("--build", type=Path, help="an existing build (default: build the release preset)")
    parser.add_argument("--long", action="store_true", help="also run the benchmarks that take minutes")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PATH",
                        help="another program to time against; `release` names an earlier build of gamesweep")
    parser.add_argument("--kind", action="append", default=[], metavar="NAME",
                        help="for `stops`, `mpi` and `night`: run only the rows whose names start so")
    args = parser.parse_args()
    if unknown := set(args.suites) - set(known):
        parser.error(f"no suite named {', '.join(sorted(unknown))}")
    if any("=" not in peer for peer in args.peer):
        parser.error("--peer takes NAME=PATH")
    peers = {name: Path(path).resolve() for name, path in (peer.split("=", 1) for peer in args.peer)}

    if args.build is None:
        subprocess.run([ROOT / "scripts/install-deps", "build", "python", "test"], check=True)
        for step in (["--preset", "release"], ["--build", "--preset", "release"]):
            subprocess.run(["cmake", *step], cwd=ROOT, check=True, stdout=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        build = (args.build or ROOT / "build/release").resolve()
        bench = Bench(build, Path(scratch), args.long, peers, args.kind)
        for suite in args.suites or [name for name in known if "." not in name]:
            print(f"\n{suite}", flush=True)
            known[suite](bench)
    print(f"\nTargets missed: {len(bench.missed)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

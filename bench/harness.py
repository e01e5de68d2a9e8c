"""What the benchmark suites share: timing, the unit U, and figures set against their targets."""
import json
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parent.parent
NO_SLOWER = 0.95  # A speed-up over an earlier build: equal programs differ by this much from run to run.
SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}

Word = str | int | Path
Counters = dict[str, float]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mib: float
    exit_code: int
    stdout: str


class Bench:
    """One run of the benchmarks. `long` asks for the ones that take minutes as well."""

    def __init__(self, build: Path, scratch: Path, long: bool, peers: dict[str, Path],
                 kinds: Sequence[str] = ()) -> None:
        self.build = build
        self.program = build / "gamesweep"
        self.scratch = scratch
        self.long = long
        self.peers = peers
        self.kinds = kinds
        self.missed: list[str] = []

    def time(self, command: Sequence[Word], repeat: int = 1, exit_codes: Sequence[int] = (0,),
             stdin: str = "") -> Timing:
        """Runs a command `repeat` times and returns the quickest run, by the wall clock."""
        runs = (self._time_once(command, exit_codes, stdin) for _ in range(repeat))
        return min(runs, key=lambda run: run.seconds)

    def gamesweep(self, *words: Word, repeat: int = 1, exit_codes: Sequence[int] = (0,)) -> Timing:
        return self.time([self.program, *words], repeat, exit_codes)

    def config(self, name: str, text: str) -> Path:
        path = self.scratch / f"{name}.yaml"
        path.write_text(text)
        return path

    def google(self, folder: str, pattern: str) -> dict[str, Counters]:
        """Runs benchmarks of bench/<folder>. Gives each one's counters, and `seconds` for one iteration."""
        program = self.build / "bench" / f"bench_{folder}"
        run = self.time([program, f"--benchmark_filter={pattern}", "--benchmark_format=json"])
        results: dict[str, Counters] = {}
        for entry in json.loads(run.stdout)["benchmarks"]:
            if entry.get("error_occurred"):
                raise RuntimeError(f"{entry['name']}: {entry['error_message']}")
            counters = {key: float(value) for key, value in entry.items() if isinstance(value, (int, float))}
            counters["seconds"] = entry["real_time"] * SECONDS_PER_UNIT[entry["time_unit"]]
            results[entry["name"].split("/iterations")[0].removesuffix("/real_time")] = counters
        return results

    def peer(self, name: str) -> Path | None:
        """The program given as `--peer NAME=PATH`. Without one, it says that the comparison is skipped."""
        if name not in self.peers:
            print(f"Skipped: the comparison that needs --peer {name}=PATH", flush=True)
        return self.peers.get(name)

    @cached_property
    def baseline_unit(self) -> Counters:
        return self.google("zigzag", "^baseline/10x10")["baseline/10x10"]

    @property
    def unit(self) -> float:
        """U, in seconds: the baseline search on 10x10 from (5,5), measured once in this run."""
        return self.baseline_unit["seconds"]

    def report(self, what: str, value: float, unit: str, *, at_most: float | None = None,
               at_least: float | None = None, note: str = "") -> None:
        target = ""
        if at_most is not None or at_least is not None:
            met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
            bound = f"<= {at_most:g}" if at_most is not None else f">= {at_least:g}"
            target = f"{bound} {'met' if met else 'MISSED'}"
            if not met:
                self.missed.append(what)
        print(f"{what:<62} {value:>10.4g} {unit:<4} {target:<16} {note}".rstrip(), flush=True)

    def _time_once(self, command: Sequence[Word], exit_codes: Sequence[int], stdin: str) -> Timing:
        words = [str(word) for word in command]
        # A child's peak starts from the size of its parent, so GNU time, which is small, stands between.
        peak = self.scratch / f"peak-kib-{threading.get_ident()}"
        measured = ["time", "--quiet", "--format", "%M", "--output", str(peak), *words]
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as log:
            started = time.perf_counter()
            process = subprocess.run(measured, input=stdin.encode(), stdout=output, stderr=log,
                                     cwd=self.scratch)
            seconds = time.perf_counter() - started
            output.seek(0)
            log.seek(0)
            if process.returncode not in exit_codes:
                raise RuntimeError(f"{' '.join(words)} exited with {process.returncode}:\n{log.read()}")
            return Timing(seconds, int(peak.read_text()) / 1024, process.returncode, output.read())

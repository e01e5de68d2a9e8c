"""Every kind of long job, stopped five times by TERM, against the same job unstopped."""
import os
import resource
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from harness import Bench

STOPS = 5
KAYLES = "moves: [{for: {t: 1..2, k: 0..n / 2}, to: [{n: k}, {n: n - t - k}]}]"


@dataclass(frozen=True)
class Kind:
    name: str
    sweep: str  # About a second on one thread. tests/data/long-jobs.yaml has the same kinds, smaller.
    tight_mib: int | None = None  # For a table that can forget. Else it is about the least that serves.


KINDS = [
    Kind("Subtraction period", "game: subtraction, moves: [2002, 5406, 7408]"),
    Kind("Infinite set and lengths", "game: subtraction, moves: primes, heap: 100000"),
    Kind("Census", "game: subtraction-census, largest_move: 23, values: grundy"),
    Kind("Octal code", "game: octal, code: 0.6, max_heap: 3000000"),
    Kind("Hexadecimal code", "game: octal, code: 0.2FC, max_heap: 12000"),
    Kind("Repeating code", "game: octal, code: '0.1[67]', max_heap: 40000"),
    Kind("Piece table", "game: piece, piece: queen, rows: 5000, cols: 5000"),
    Kind("Wythoff row", "game: wythoff, row: 140"),
    Kind("One-way graph", "game: one-way, graph: dense.csv, cycles: draw, start: 1499"),
    Kind("Loop the Loop", "game: loop-the-loop, max_loops: 3000000"),
    Kind("Misère search", "game: octal, code: kayles, heap: 88, misere: true"),
    Kind("Sum", "game: sum, parts: [{game: octal, code: 0.2FC, heap: 8000},"
                " {game: wythoff, square: [3000, 3000]}, {game: subtraction, moves: primes, heap: 80000}]"),
    Kind("Misère sum", "game: sum, misere: true, parts: [{game: octal, code: kayles, heap: 8},"
                       " {game: piece, piece: king, square: [800, 800]}]"),
    Kind("Custom", "game: custom, state: {x: 0, y: 0},"
                   " moves: [{if: x < 2000, to: {x: x + 1}}, {if: y < 2000, to: {y: y + 1}}]"),
    Kind("Custom with sums", f"game: custom, state: {{n: 40000}}, {KAYLES}"),
    Kind("Partisan", "game: custom, state: {x: 1200, y: 1200}, moves: [{by: left, for: {k: 1..x},"
                     " to: {x: x - k}}, {by: right, for: {k: 1..y}, to: {x: x - 1, y: y - k}}]"),
    Kind("Partisan with sums", "game: custom, state: {n: 300}, moves: ["
                               "{by: left, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 2 - k}]},"
                               " {by: right, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 3 - k}]}]"),
    Kind("Partisan sum", "game: sum, parts: [{game: subtraction, left: [1, 3], right: [2, 3], heap: 160},"
                         " {game: subtraction, left: [2, 3, 7], right: [3, 5, 7], heap: 161, negate: true},"
                         " {game: value, value: '{2|1||-1} + *2'}], values: canonical"),
    Kind("Zigzag search", "game: zigzag, rows: 13, cols: 13", 40),
    Kind("Certificate", "game: zigzag, rows: 13, cols: 13, certificates: true", 128),
    Kind("General search",
         "game: zigzag, rows: 9, cols: 9, grid: hex, stuck: keep-reachable, start: [4, 4]", 40),
    Kind("Strips, certified", "game: zigzag, rows: 6, cols: all, start: all, certificates: true"),
]


class Job:
    """One config, run into a folder of its own."""

    def __init__(self, bench: Bench, config: Path, name: str, memory_mib: int) -> None:
        self.bench = bench
        self.folder = bench.scratch / "stops" / name
        shutil.rmtree(self.folder, ignore_errors=True)
        self.output = self.folder / "out.h5"
        self.config = config
        self.memory_mib = memory_mib
        self.seconds = 0.0
        self.processor_seconds = 0.0
        self.sizes: list[int] = []  # After each run.
        self.longest_delay = 0.0
        self.exit_code = 0  # Of the last run.

    def stored_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file())

    def start(self) -> "subprocess.Popen[bytes]":
        words = (self.bench.program, "run", self.config, "--output", self.output, "--threads", 1,
                 "--memory", f"{self.memory_mib}M")
        return subprocess.Popen([str(word) for word in words], stdout=subprocess.DEVNULL,
                                stderr=subprocess.DEVNULL)

    def run(self, slot: float | None = None) -> int:
        """Sends TERM after so many seconds on a processor, and gives the exit code."""
        started, used = time.perf_counter(), seconds_of_children()
        with self.start() as process:
            while slot is not None and process.poll() is None:
                if seconds_used_by(process.pid) >= slot:
                    self.stop(process)
                else:
                    time.sleep(0.005)
        self.seconds += time.perf_counter() - started
        self.processor_seconds += seconds_of_children() - used
        self.sizes.append(self.stored_bytes())
        self.exit_code = process.returncode
        return self.exit_code

    def stop(self, process: "subprocess.Popen[bytes]") -> None:
        sent = time.perf_counter()
        process.terminate()
        process.wait()
        self.longest_delay = max(self.longest_delay, time.perf_counter() - sent)

    def stop_while_restoring(self) -> None:
        """Waits until the run has its saved progress open. A small file is read before that is seen."""
        with self.start() as process:
            deadline = time.perf_counter() + 0.2 * self.seconds
            while not has_progress_open(process.pid) and time.perf_counter() < deadline:
                time.sleep(0.0005)
            self.stop(process)


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_used_by(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def has_progress_open(pid: int) -> bool:
    try:
        return any(link.readlink().suffix == ".progress" for link in Path(f"/proc/{pid}/fd").iterdir())
    except OSError:
        return False


def stopped_job(bench: Bench, config: Path, memory_mib: int, slot: float) -> tuple[Job, float]:
    """If the job ends before its last stop, the slots are shortened. Gives the slot too."""
    job = Job(bench, config, "stopped", memory_mib)
    for _ in range(STOPS):
        code = job.run(slot)
        if code == 0:
            return stopped_job(bench, config, memory_mib, slot * 0.75)
        if code != 75:
            return job, slot
    job.run()
    return job, slot


def least_memory(bench: Bench, config: Path, memory_mib: int) -> int:
    """About the least with which the job ends. Each try goes on from the last, so all take as long as one."""
    job = Job(bench, config, "whole", memory_mib)
    while job.run() != 0 and job.memory_mib <= 4096:
        job.memory_mib += job.memory_mib // 4
    return job.memory_mib


def unstopped_bytes(bench: Bench, whole: Job, peak: int, likely_share: float) -> tuple[int, float]:
    """An unstopped job of hours has its saved progress on disk too, and a first stop shows how much.

    That depends on the phase, so stops are tried along the job until one leaves about `peak`. Each is a lower
    bound of the most that the job ever stores. Gives the longest delay of TERM too.
    """
    most, delay = whole.sizes[0], 0.0
    for share in sorted((step / 12 for step in range(1, 12)), key=lambda share: abs(share - likely_share)):
        once = Job(bench, whole.config, "once", whole.memory_mib)
        if once.run(share * whole.processor_seconds) == 0:
            continue
        once.stop_while_restoring()
        most, delay = max(most, *once.sizes), max(delay, once.longest_delay)
        if 1.25 * most >= peak:  # Near enough. So the ratio is an upper bound.
            break
    return most, delay


def compare(bench: Bench, what: str, config: Path, memory_mib: int) -> None:
    while (whole := Job(bench, config, "whole", memory_mib)).run() != 0:
        if memory_mib > 4096:
            raise RuntimeError(f"{what}: the job fails under {memory_mib} MiB")
        memory_mib += memory_mib // 4
    stopped, slot = stopped_job(bench, config, memory_mib, whole.processor_seconds / (STOPS + 1))
    if stopped.exit_code != 0:
        bench.report(f"{what}: exit code after stops", stopped.exit_code, "", at_most=0,
                     note=f"under {memory_mib} MiB")
        return
    bench.gamesweep("diff", stopped.output, whole.output)
    peak = max(stopped.sizes)
    share_done = min(stopped.sizes.index(peak) + 1, STOPS) * slot / stopped.processor_seconds
    unstopped, delay = unstopped_bytes(bench, whole, peak, share_done)

    bench.report(f"{what}: time", stopped.seconds / whole.seconds, "x", at_most=1.5,
                 note=f"{whole.seconds:.2f} s under {memory_mib} MiB")
    bench.report(f"{what}: processor time", stopped.processor_seconds / whole.processor_seconds, "x",
                 at_most=1.5, note=f"{whole.processor_seconds:.2f} s")
    bench.report(f"{what}: disk", peak / unstopped, "x", at_most=1.5, note=f"{peak / 2**20:.1f} MiB")
    bench.report(f"{what}: delay of TERM", max(stopped.longest_delay, delay), "s", at_most=1)


def run(bench: Bench) -> None:
    arrows = "".join(f"{high},{low}\n" for high in range(3, 1500) for low in range(high))
    (bench.scratch / "dense.csv").write_text("from,to\n3,4\n" + arrows)
    chosen = [kind for kind in KINDS if kind.name.startswith(tuple(bench.kinds) or "")]
    if not chosen:
        raise ValueError(f"the kinds are: {', '.join(kind.name for kind in KINDS)}")
    for kind in chosen:
        config = bench.config("long", f"sweeps: [{{{kind.sweep}}}]")
        compare(bench, kind.name, config, 2048)
        tight_mib = kind.tight_mib or least_memory(bench, config, 24)
        compare(bench, f"{kind.name}, tight memory", config, tight_mib)

"""Uses the Python package, and prints the times for suite_python.py as JSON. Its argument is the program."""
import json
import subprocess
import sys
import time
from collections.abc import Callable

import h5py

import gamesweep

PROCESSES_TIMED = 200
MILLION_ROWS: dict[str, dict[str, object]] = {
    "subtraction": {"game": "subtraction", "moves": [1, 3, 4], "heap": range(10**6)},
    "wythoff": {"game": "wythoff", "row": range(1000), "col": range(1000)},
}


def least_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def walk() -> list[gamesweep.Position]:
    """Asks for the winner's move after every reply, from a new table. Returns the positions asked about."""
    asked = []
    waiting = [gamesweep.position("zigzag", rows=6, cols=6, threads=1)]
    while waiting:
        here = waiting.pop()
        if here.outcome != "first":
            raise RuntimeError(f"the strategy fails after {here.history}")
        asked.append(here)
        if here.best_move is not None:
            after = here.play(here.best_move)
            waiting += [after.play(reply) for reply in after.moves()]
    return asked


def time_walk(program: str) -> dict[str, float]:
    """Seconds for one question. The processes are timed on an even sample of them."""
    asked = walk()
    sample = [here for here in asked if not here.is_over]
    sample = sample[::max(1, len(sample) // PROCESSES_TIMED)]

    def ask_processes() -> None:
        for here in sample:
            path = [f"path={json.dumps(here.history)}"] if here.history else []
            answer = subprocess.run([program, "solve", "zigzag", "rows=6", "cols=6", *path, "--threads=1",
                                     "--format=csv"], check=True, capture_output=True, text=True)
            if ",first," not in answer.stdout:
                raise RuntimeError(f"the answers differ after {here.history}")

    return {"questions": len(asked), "package": least_seconds(walk) / len(asked),
            "process": least_seconds(ask_processes) / len(sample)}


def time_load(name: str) -> dict[str, float]:
    path = f"{name}.h5"
    gamesweep.run({"sweeps": [MILLION_ROWS[name]]}, path, quiet=True)

    def read_columns() -> object:
        with h5py.File(path) as file:
            return [file[name][column][()] for column in file[name].attrs["columns"].split()]

    return {"package": least_seconds(lambda: gamesweep.load(path)), "h5py": least_seconds(read_columns)}


if __name__ == "__main__":
    loads = {name: time_load(name) for name in MILLION_ROWS}
    print(json.dumps({"walk": time_walk(sys.argv[1]), "load": loads}))

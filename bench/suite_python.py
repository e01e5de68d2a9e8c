"""The Python package against a process for each question, and against h5py."""
import json
import re

from harness import ROOT, Bench


def run(bench: Bench) -> None:
    cache = (bench.build / "CMakeCache.txt").read_text()
    python = re.search(r"^Python_EXECUTABLE:\w+=(.+)", cache, re.MULTILINE)
    if python is None:
        print("Left out: the build has no Python package.")
        return
    timing = bench.time(["env", f"PYTHONPATH={bench.build / 'python'}", python[1], "-B",
                         ROOT / "bench/python_client.py", bench.program])
    found = json.loads(timing.stdout)
    walk = found["walk"]
    note = f"{walk['questions']} questions: {walk['process'] * 1e3:.2f} ms, {walk['package'] * 1e6:.1f} us"
    bench.report("Winning strategy of 6x6, against a process for each question",
                 walk["process"] / walk["package"], "x", at_least=100, note=note)
    for name, seconds in found["load"].items():
        ours, theirs = seconds["package"], seconds["h5py"]
        bench.report(f"load of a million rows of {name}, against h5py", ours / theirs, "x", at_most=2,
                     note=f"{ours:.3g} s, {theirs:.3g} s")

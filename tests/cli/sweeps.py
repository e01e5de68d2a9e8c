"""Configs and small helpers that the runner's end-to-end tests share."""
import time

import h5py

SMALL = """\
sweeps:
  - {name: small, game: zigzag, rows: 2..5, cols: 2..5, start: all}
"""
SMALL_JOBS = 164

# No machine finishes the last job, so a run of this config ends only when it is stopped.
ENDLESS = SMALL + """\
  - {name: endless, game: zigzag, rows: 21, cols: 21}
"""

# It stops an endless job, which then always leaves saved progress. A time limit counts from the start of the
# process instead, and so may pass before the job begins.
BRIEFLY = "limits: {time_per_job: 0.1s}\n"


def answers(path, sweep="small"):
    """The key and answer columns of a table, its status and its maps, as h5py reads them."""
    with h5py.File(path) as file:
        group = file[sweep]
        found = {name: group[name][()].tolist() for name in group.attrs["columns"].split()
                 if group[name].attrs["role"] in ("key", "answer") or name == "status"}
        return found | {f"maps/{name}": grid[()].tolist() for name, grid in group.get("maps", {}).items()}


def wait_for(condition, what, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)

"""What `status` and `dry_run` return."""
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from . import _core


class Time(NamedTuple):
    """A forecast, in seconds by the wall clock."""

    likely: float
    low: float
    high: float
    is_known: bool
    """False if the range is wider than a factor of ten each way. `likely` is then a mere guess."""


@dataclass(frozen=True, repr=False, eq=False)
class Overview:
    """The state of a config's jobs. It prints as the command does."""

    sweeps: pd.DataFrame
    """By name: `jobs`, `solved`, `over_budget`, `failed`, `pending`, `skipped`, and a Time's fields."""
    started: pd.DataFrame
    """The long jobs that are unsolved: `job`, `seconds` so far, and `outlook`."""
    files: dict[str, str]
    """Of `status`: the state of the results file, and of each shard's."""
    text: str
    time: Time | None = None
    """This and the rest are of a dry run that sampled. It leaves out the time limit."""
    threads: int | None = None
    over_budget: int | None = None
    """The jobs that will use up `time_per_job`."""
    within_time_limit: int | None = None
    """The jobs that will be solved, if the time limit is likely to end the run."""

    def __repr__(self) -> str:
        return self.text.rstrip("\n")


def overview_of(overview: _core.Overview) -> Overview:
    sweeps, started, files, outlook, text = overview.parts()
    columns = ["jobs", "solved", "over_budget", "failed", "pending", "skipped"]
    table = pd.DataFrame([(*counts, *(time or ())) for _, counts, time in sweeps],
                         index=pd.Index([name for name, _, _ in sweeps], name="sweep"),
                         columns=[*columns, *(Time._fields if outlook else ())])
    notes = pd.DataFrame(started, columns=["job", "seconds", "outlook"])
    if outlook is None:
        return Overview(table, notes, dict(files), text)
    threads, time, over_budget, within_time_limit = outlook
    return Overview(table, notes, dict(files), text, Time(*time), threads, over_budget, within_time_limit)

"""The calls that stand for the commands `solve`, `run`, `export` and `verify`."""
import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _core
from ._calls import long_call
from ._tables import Results, Table, results_of, table_of
from ._values import Writer, typed

FileName = str | os.PathLike[str]
Duration = str | float | datetime.timedelta


def _name_of(file: FileName) -> str:
    return typed(os.fspath(file))


def solve(game: str, /, *, threads: int | None = None, memory: str | int | None = None,
          time_limit: Duration | None = None, time_per_job: Duration | None = None,
          certificate: FileName | None = None, quiet: bool = False, **keys: object) -> Table:
    """Solves one sweep and returns its table, a DataFrame. No results file is written.

    `keys` are those of the game in a config, and `where`. The limits are those of a config too,
    such as `memory="4GiB"`. Rows that they leave unfinished say so in `status`, and cause a warning.
    `certificate` names a file for the proof of a single position. `quiet` shows no progress.

    Raises ValueError for a bad key or value, and RuntimeError if a job fails.
    """
    proof = None if certificate is None else _name_of(certificate)
    with Writer() as writer:
        words = writer.words(keys)
        limits = writer.words({"threads": threads, "memory": memory, "time_limit": time_limit,
                               "time_per_job": time_per_job})
        results = long_call(lambda call: _core.solve(call, typed(game), words, limits, proof), quiet)
    return table_of(results.sweeps()[0][1])


def run(config: FileName | Mapping[str, Any], output: FileName | None = None, *, threads: int | None = None,
        memory: str | int | None = None, time_limit: Duration | None = None,
        reuse: FileName | Iterable[FileName] = (), fresh: bool = False, quiet: bool = False) -> Results:
    """Solves what the results file `output` lacks of a config, and returns all its tables.

    `config` is a file, whose output is `results/<its name>.h5` by default, or a dict of the same shape.
    The other arguments are the flags of `gamesweep run`. After Ctrl-C or a time limit the work is saved, and
    the same call, or the command, goes on from there.

    Raises ValueError for a bad config, and RuntimeError if a job fails; the other jobs' rows are saved.
    """
    target = None if output is None else _name_of(output)
    others = [_name_of(file) for file in ([reuse] if isinstance(reuse, (str, os.PathLike)) else reuse)]
    with Writer() as writer:
        limits = writer.words({"threads": threads, "memory": memory, "time_limit": time_limit})
        if not isinstance(config, Mapping):
            name, text = _name_of(config), None
        elif target is None:
            raise ValueError("a config that is a dict has no name for its results: give `output`")
        else:
            name, text = Path(target).stem, writer.config(config)
        results = long_call(lambda call: _core.run(call, name, text, target, limits, others, bool(fresh)),
                            quiet)
    return results_of(results)


def load(file: FileName) -> Results:
    """Reads a results file of this or an earlier release: a DataFrame for each sweep, by name.

    Raises OSError if the file cannot be read, and ValueError if it is damaged or of another kind.
    """
    name = _name_of(file)
    return results_of(long_call(lambda call: _core.load(call, name)))


def verify(file: FileName, *, threads: int | None = None, memory: str | int | None = None) -> dict[str, str]:
    """Checks a certificate, or those of a results file, and returns the lines of `gamesweep verify`.

    Raises ValueError if a proof does not hold, and OSError if the file cannot be read.
    """
    name, limits = _name_of(file), Writer().words({"threads": threads, "memory": memory})
    return dict(long_call(lambda call: _core.verify(call, name, limits)))

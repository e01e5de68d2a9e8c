"""The calls that stand for the commands `solve`, `run`, `status`, `export` and `verify`."""
import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _core
from ._calls import long_call
from ._overview import Overview, overview_of
from ._tables import Results, Table, results_of, table_of
from ._values import Writer, typed

FileName = str | os.PathLike[str]
Config = FileName | Mapping[str, Any]
Duration = str | float | datetime.timedelta

_NO_OUTPUT = "results/config.h5"


def _name_of(file: FileName) -> str:
    return typed(os.fspath(file))


def _request(writer: Writer, config: Config, output: FileName | None, limits: Mapping[str, object],
             reuse: FileName | Iterable[FileName] = (), fresh: bool = False) -> _core.RunRequest:
    target = None if output is None else _name_of(output)
    others = [_name_of(file) for file in ([reuse] if isinstance(reuse, (str, os.PathLike)) else reuse)]
    words = writer.words(limits)
    if not isinstance(config, Mapping):
        return _core.RunRequest(_name_of(config), None, target, words, others, bool(fresh))
    if target is None:
        raise ValueError("a config that is a dict has no name for its results: give `output`")
    return _core.RunRequest(Path(target).stem, writer.config(config), target, words, others, bool(fresh))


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


def run(config: Config, output: FileName | None = None, *, threads: int | None = None,
        memory: str | int | None = None, time_limit: Duration | None = None,
        reuse: FileName | Iterable[FileName] = (), fresh: bool = False, quiet: bool = False) -> Results:
    """Solves what the results file `output` lacks of a config, and returns all its tables.

    `config` is a file, whose output is `results/<its name>.h5` by default, or a dict of the same shape.
    The other arguments are the flags of `gamesweep run`. After Ctrl-C or a time limit the work is saved, and
    the same call, or the command, goes on from there.

    Raises ValueError for a bad config, and RuntimeError if a job fails; the other jobs' rows are saved.
    """
    with Writer() as writer:
        limits = {"threads": threads, "memory": memory, "time_limit": time_limit}
        request = _request(writer, config, output, limits, reuse, fresh)
        results = long_call(lambda call: _core.run(call, request), quiet)
    return results_of(results)


def dry_run(config: Config, output: FileName | None = None, *, threads: int | None = None,
            memory: str | int | None = None, time_limit: Duration | None = None,
            reuse: FileName | Iterable[FileName] = (), fresh: bool = False, quiet: bool = False,
            sample: Duration | None = None) -> Overview:
    """Counts the jobs that `run` would solve with these arguments, and forecasts their time. Writes nothing.

    It solves small jobs for `sample`, by default three seconds, to time them. With 0 it only counts.
    A dict needs no `output`, and then nothing counts as solved.
    """
    if output is None and isinstance(config, Mapping):
        output, fresh = _NO_OUTPUT, True
    with Writer() as writer:
        limits = {"threads": threads, "memory": memory, "time_limit": time_limit}
        request = _request(writer, config, output, limits, reuse, fresh)
        word = "".join(writer.words({"sample": sample}))
        return overview_of(long_call(lambda call: _core.dry_run(call, request, word), quiet))


def status(config: Config, output: FileName | None = None) -> Overview:
    """Counts a config's solved, over-budget, failed and pending jobs, also during a run or in shards."""
    with Writer() as writer:
        request = _request(writer, config, output, {})
        return overview_of(long_call(lambda call: _core.status(call, request)))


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

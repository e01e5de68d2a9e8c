"""Writes Python values as a config or a command line would have them. The C++ code reads and checks those."""
import datetime
import decimal
import json
import numbers
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from pathlib import Path
from typing import Any, Union

import numpy as np

from ._short_games import Value

_Plain = Union[str, list["_Plain"], dict[str, "_Plain"]]

# These end a list that holds itself, and a generator without end. A config's own limits are no higher.
_DEEPEST = 32
_MOST_VALUES = 200_000


def typed(value: object) -> str:
    """A name, a move or a vertex as it would be typed: `(2, 3)` is `2,3`, and `()` stays so."""
    if isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0):
        return ",".join(typed(part) for part in value) if len(value) else "()"
    text = _scalar(value)
    return _checked(str(value)) if text is None else text


def _checked(text: str) -> str:
    if "\0" in text:
        raise ValueError(f"{text!r} has a NUL character")
    return text


def _scalar(value: object) -> str | None:
    if isinstance(value, str):
        return _checked(value)
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, (datetime.timedelta, np.timedelta64)):
        return f"{np.timedelta64(value) / np.timedelta64(1, 's'):f}s"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, (float, np.floating)) and np.isfinite(value) and value == int(value):
        return f"{int(value)}.0"  # The shortest digits that give 2.0**58 back are another number.
    if isinstance(value, (float, np.floating, decimal.Decimal)):
        return format(decimal.Decimal(str(value)), "f")  # The octal code 0.00007 has no exponent.
    if isinstance(value, (Value, Fraction)):
        return str(value)
    if isinstance(value, (bytes, os.PathLike)):
        return _checked(os.fsdecode(value))
    return None


def _check_digits(code: str, precision: int) -> None:
    """Each digit of an octal code is a rule, and a float keeps only so many."""
    if len(code.replace(".", "").strip("0")) >= precision:
        raise ValueError(f"`code`: the float {code} may have lost digits: give the code as a string")


def _is_graph(value: object) -> bool:
    # Whoever has a graph has imported NetworkX, and nobody else should have to.
    return "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph)


def _save_graph(graph: Any, folder: Path) -> Path:
    """Writes the vertices and edges alone. The graph is known by the file's name, so that is its own."""
    vertices: dict[str, object] = {}
    for vertex in graph:
        if (name := typed(vertex)) in vertices:
            raise ValueError(f"the vertices {vertices[name]!r} and {vertex!r} would both be named `{name}`")
        vertices[name] = vertex
    names = {vertex: name for name, vertex in vertices.items()}
    networkx = sys.modules["networkx"]
    bare = networkx.DiGraph() if graph.is_directed() else networkx.Graph()
    bare.add_nodes_from(vertices)
    bare.add_edges_from((names[tail], names[head]) for tail, head in graph.edges())
    stem = re.sub(r"\W+", "-", str(graph.name), flags=re.ASCII).strip("-")[:80] or "graph"
    networkx.write_graphml(bare, path := folder / f"{stem}.graphml")
    return path


class Writer:
    """Writes the values of one call. Graphs go into files, which last until the `with` block ends.

    An entry of a dict that is None is left out.
    """

    def __init__(self) -> None:
        self._folders: list[tempfile.TemporaryDirectory[str]] = []
        self._values = 0

    def __enter__(self) -> "Writer":
        return self

    def __exit__(self, *error: object) -> None:
        for folder in self._folders:
            folder.cleanup()

    def words(self, keys: Mapping[str, object]) -> list[str]:
        """`KEY=VALUE` for each key."""
        return [f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
                for key, value in self._map(keys, [], 0).items()]

    def config(self, config: Mapping[str, object]) -> str:
        """As JSON."""
        return json.dumps(self._map(config, [], 0), ensure_ascii=False)

    def _map(self, entries: Mapping[Any, object], graphs: list[Any], depth: int) -> dict[str, _Plain]:
        given = {typed(key): value for key, value in entries.items() if value is not None}
        for value in given.values():
            graphs = graphs + list(filter(_is_graph, value if isinstance(value, (list, tuple)) else [value]))
        return {key: self._plain(key, value, graphs, depth + 1) for key, value in given.items()}

    def _plain(self, key: str, value: Any, graphs: list[Any], depth: int) -> _Plain:
        self._values += 1
        if depth > _DEEPEST:
            raise ValueError(f"`{key}`: the value is nested too deeply")
        if self._values > _MOST_VALUES:
            raise ValueError(f"`{key}`: there are more than {_MOST_VALUES:,} values; give a range")
        if (text := _scalar(value)) is not None:
            if key.lower() == "code" and isinstance(value, (float, np.floating)):
                _check_digits(text, np.finfo(type(value)).precision)
            return text
        if _is_graph(value):
            self._folders.append(tempfile.TemporaryDirectory(prefix="gamesweep-"))
            return str(_save_graph(value, Path(self._folders[-1].name)))
        if isinstance(value, (tuple, frozenset)) and any(value in graph for graph in graphs):
            return typed(value)  # A vertex, and not a list of them.
        if isinstance(value, range) and value and value.step > 0 and not graphs:
            return f"{value[0]}..{value[-1]}" + (f" step {value.step}" if value.step > 1 else "")
        if isinstance(value, Mapping):
            return self._map(value, graphs, depth)
        if isinstance(value, np.ndarray) and value.ndim == 0:
            return self._plain(key, value[()], graphs, depth + 1)
        if hasattr(value, "columns"):  # Iterating over one gives its labels.
            raise ValueError(f"`{key}`: a DataFrame may stand for its rows or for a column: give "
                             "`frame.values`, `frame.to_dict('records')` or `frame[name]`")
        if not isinstance(value, Iterable):
            raise ValueError(f"`{key}`: expected a number, text, a range, a list or a dict, not {value!r}")
        items = [self._plain(key, item, graphs, depth + 1) for item in value]
        return sorted(items, key=str) if isinstance(value, Set) else items

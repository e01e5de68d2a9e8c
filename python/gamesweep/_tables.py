"""Results as pandas and NumPy hold them."""
import html
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from . import _core
from ._calls import long_call
from ._figures import Figure, figures_html

_FIGURES_OF_A_KIND_SHOWN = 6


@dataclass(frozen=True)
class Verdict:
    """What a table says about a claim."""

    finding: str
    """`holds`, `refuted`, `undecided`..., as `gamesweep check` begins its line."""
    as_expected: bool
    confirmed: int
    """This and the next two count rows."""
    counterexamples: int
    undecided: int
    smallest_counterexample: int | None
    """The row's label in the table."""
    text: str

    def __str__(self) -> str:
        return self.text


def _verdicts_html(claims: dict[str, Verdict]) -> str:
    return "".join(f"<p><b>{html.escape(name)}</b>: {html.escape(verdict.text)}</p>"
                   for name, verdict in claims.items())


class Table(pd.DataFrame):  # type: ignore[misc]
    """A DataFrame with a row for each position of a sweep, and with what the sweep found beside its rows.

    `arrays`, `claims`, `check()` and `figures()` are of the sweep as it was solved, whatever is done to the
    frame. A selection, a copy or a pickle is a plain DataFrame.
    """

    _sweep: _core.Sweep

    def __reduce_ex__(self, protocol: Any) -> Any:
        return pd.DataFrame, (pd.DataFrame(self),)

    @property
    def arrays(self) -> dict[str, npt.NDArray[Any]]:
        """Maps of starts, tables of Grundy values and the like, by name.

        Where the entries stand for labels, as outcomes do, the array has the labels.
        """
        arrays = {}
        for name, shape, dtype, data, labels in self._sweep.arrays():
            values = np.frombuffer(data, dtype).reshape(shape)
            arrays[name] = _labelled(values, labels) if labels else values
        return arrays

    @property
    def claims(self) -> dict[str, Verdict]:
        """The verdict on each claim, by its name."""
        return {name: Verdict(*verdict) for name, verdict in long_call(lambda _: self._sweep.verdicts())}

    def check(self, then: str, when: str = "") -> Verdict:
        """Judges the claim that `then` is true in every row where `when` is, such as `outcome == first`."""
        return Verdict(*long_call(lambda _: self._sweep.check(then, when)))

    def figures(self, most: int = 500) -> list[Figure]:
        """The figures that `gamesweep report` draws, at most so many of each kind."""
        return self._draw(most)[0]

    def _draw(self, most: int) -> tuple[list[Figure], int]:
        figures, omitted = long_call(lambda call: self._sweep.figures(call, max(most, 0)), depth=2)
        return [Figure(*figure) for figure in figures], omitted

    def _repr_html_(self) -> str:
        figures, omitted = self._draw(_FIGURES_OF_A_KIND_SHOWN)
        more = f"<p><code>figures()</code> has {omitted} more.</p>" if omitted else ""
        return _verdicts_html(self.claims) + figures_html(figures) + more + (super()._repr_html_() or "")


class Results(dict[str, Table]):
    """The tables of a results file, by the names of their sweeps."""

    def __init__(self, tables: dict[str, Table], provenance: dict[str, str]) -> None:
        super().__init__(tables)
        self.provenance = provenance
        """Where the file comes from: `config`, `command`, `commit` and more."""

    @property
    def arrays(self) -> dict[str, dict[str, npt.NDArray[Any]]]:
        """`Table.arrays` for each sweep."""
        return {name: table.arrays for name, table in self.items()}

    @property
    def claims(self) -> dict[str, dict[str, Verdict]]:
        """`Table.claims` for each sweep."""
        return {name: table.claims for name, table in self.items()}

    def _repr_html_(self) -> str:
        return "".join(f"<h3>{html.escape(name)}</h3>{table._repr_html_()}" for name, table in self.items())


def _labelled(codes: npt.NDArray[Any], labels: list[str]) -> npt.NDArray[Any]:
    """A code without a label becomes empty text."""
    known = (codes >= 0) & (codes < len(labels))
    result: npt.NDArray[Any] = np.array([*labels, ""])[np.where(known, codes, len(labels))]
    return result


def _column(kind: str, data: bytearray, texts: list[str]) -> Any:
    if kind == "real":
        return np.frombuffer(data, np.float64)
    if kind == "fraction":
        return np.array([Fraction(text) if text else None for text in texts], object)
    if kind == "integer":
        values = np.frombuffer(data, np.int64)
        missing = values == _core.EMPTY_INTEGER
        return pd.arrays.IntegerArray(values, missing) if missing.any() else values
    codes = np.frombuffer(data, np.int32)
    if kind == "category":
        return pd.Categorical.from_codes(codes, texts)
    return pd.array([*texts, None], dtype="string").take(codes)  # The code -1 takes the last.


def table_of(sweep: _core.Sweep) -> Table:
    """The table that `gamesweep export` prints."""
    table = Table({name: _column(*entries) for name, entries in sweep.columns()}, copy=False)
    object.__setattr__(table, "_sweep", sweep)
    return table


def results_of(results: _core.Results) -> Results:
    """Every table, in the config's order."""
    return Results({name: table_of(sweep) for name, sweep in results.sweeps()}, dict(results.provenance()))

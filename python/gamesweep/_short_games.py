"""The values of partisan games, as objects that add, negate and compare."""
import numbers
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, Union

import pandas as pd

from . import _core
from ._figures import Figure

_LONGEST_REPR = 1000

_Operand = Union["Value", int, Fraction, float]


def _is_operand(other: object) -> bool:
    return isinstance(other, (Value, numbers.Rational, float))


def _read(value: _Operand | str) -> _core.Value:
    if isinstance(value, Value):
        return value._game
    if isinstance(value, str):
        return _core.read_value(value)
    if not _is_operand(value):
        raise TypeError(f"a value is made from text, an int or a Fraction, not from {type(value).__name__}")
    try:
        return _core.read_value(str(Fraction(value)))
    except (ValueError, OverflowError):
        raise ValueError(f"{value} is no value: a number must be below 2^62 in size, and its denominator a "
                         "power of two up to 2^62") from None


def _binary(function: Callable[[_core.Value, _core.Value], Any]) -> Callable[["Value", _Operand], Any]:
    def method(self: "Value", other: _Operand) -> Any:
        return function(self._game, _read(other)) if _is_operand(other) else NotImplemented
    return method


class Value:
    """A short game in canonical form, such as `Value("{2|-1/2}")`, `Value("^*")` or `Value(3)`.

    It never changes. The order is partial: if two values are confused, none of `<`, `==` and `>` holds.
    Bad text raises ValueError, with its place.
    """

    def __init__(self, value: _Operand | str = 0, /) -> None:
        self._game: _core.Value = _read(value)

    @staticmethod
    def from_options(left: Iterable[_Operand | str], right: Iterable[_Operand | str]) -> "Value":
        """The game in which Left may move to any of `left`, and Right to any of `right`."""
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("each player's options are a list, such as ['1/2', '*']")
        return _wrap(_core.with_options(list(map(_read, left)), list(map(_read, right))))

    @property
    def outcome_class(self) -> str:
        """Who wins: `L` or `R` whoever starts, `N` the next player, or `P` the previous one."""
        return self._game.outcome_class()

    @property
    def left_options(self) -> list["Value"]:
        """Those of the canonical form."""
        return list(map(_wrap, self._game.options(True)))

    @property
    def right_options(self) -> list["Value"]:
        """Those of the canonical form."""
        return list(map(_wrap, self._game.options(False)))

    @cached_property
    def _measures(self) -> list[Fraction]:
        return list(map(Fraction, self._game.measures()))

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth."""
        return self._measures[0]

    @property
    def temperature(self) -> Fraction:
        """How urgent a move is. A number with the denominator d has -1/d."""
        return self._measures[1]

    @property
    def left_stop(self) -> Fraction:
        """The first number that best play reaches if Left starts."""
        return self._measures[2]

    @property
    def right_stop(self) -> Fraction:
        """The first number that best play reaches if Right starts."""
        return self._measures[3]

    @property
    def is_number(self) -> bool:
        """Whether it equals its mean."""
        return self._game.is_number()

    def is_confused_with(self, other: _Operand | str) -> bool:
        """Whether the first player wins the difference."""
        rival = _read(other)
        return not self._game.at_most(rival) and not rival.at_most(self._game)

    def figure(self) -> Figure:
        """The thermograph."""
        return Figure(*self._game.thermograph())

    def __neg__(self) -> "Value":
        return _wrap(self._game.negative())

    def __pos__(self) -> "Value":
        return self

    __add__ = __radd__ = _binary(lambda game, other: _wrap(game.plus(other)))
    __sub__ = _binary(lambda game, other: _wrap(game.plus(other.negative())))
    __rsub__ = _binary(lambda game, other: _wrap(other.plus(game.negative())))
    __le__ = _binary(lambda game, other: game.at_most(other))
    __ge__ = _binary(lambda game, other: other.at_most(game))
    __lt__ = _binary(lambda game, other: game.place() != other.place() and game.at_most(other))
    __gt__ = _binary(lambda game, other: game.place() != other.place() and other.at_most(game))

    def __mul__(self, copies: int) -> "Value":
        """The sum of so many copies."""
        if not isinstance(copies, numbers.Integral):
            return NotImplemented
        term, total = self if copies >= 0 else -self, Value()
        for digit in f"{abs(operator.index(copies)):b}":
            total = total + total + term if digit == "1" else total + total
        return total

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._game.place() == other._game.place()
        if not _is_operand(other):
            return NotImplemented
        return self.is_number and self.mean == other

    def __hash__(self) -> int:
        # A number equals its Fraction, and so has the same hash.
        return hash(self.mean) if self.is_number else hash((Value, self._game.place()))

    def __bool__(self) -> bool:
        return self.outcome_class != "P"

    def __str__(self) -> str:
        return self._game.text(None)

    def __repr__(self) -> str:
        return f"Value({self._game.text(_LONGEST_REPR)!r})"

    def __reduce__(self) -> tuple[type["Value"], tuple[str]]:
        return Value, (str(self),)

    def _repr_svg_(self) -> str:
        return self.figure().svg


def _wrap(game: _core.Value) -> Value:
    value = Value.__new__(Value)
    value._game = game
    return value


def values_of(table: pd.DataFrame) -> pd.Series:
    """The column `value` as a Series of Values, with None in an unfinished row."""
    if "value" not in table.columns:
        raise ValueError("the table has no column `value`: solve it with values='canonical'")
    known = {text: Value(text) for text in table["value"].dropna().unique() if text != ""}
    return pd.Series([known.get(text) for text in table["value"]], table.index, object, "value")

"""What the compiled games say about themselves."""
from dataclasses import dataclass

from . import _core


@dataclass(frozen=True)
class Game:
    """A game as `gamesweep games NAME` describes it."""

    name: str
    summary: str
    rules: str
    keys: dict[str, str]
    """What each key means."""
    defaults: dict[str, str]
    """Of the keys that have one, as it would be typed."""
    columns: dict[str, str]
    """What each column holds. A sweep has those that apply to it."""


def games() -> dict[str, Game]:
    """Every game, by its name."""
    return {name: Game(name, summary, rules, {key: meaning for key, _, meaning in keys},
                       {key: default for key, default, _ in keys if default}, dict(columns))
            for name, summary, rules, keys, columns in _core.games()}

"""Exact solutions of combinatorial games, as DataFrames and as positions to play through.

>>> table = solve("zigzag", rows=range(4, 9), cols=8, start="all")
>>> here = position("zigzag", rows=5, cols=5)
>>> [here.play(move).outcome for move in here.moves()]
>>> Value("{2|0}") + Value("*") > -1

`games()` lists the games, and `games()[name]` describes one with its keys.
"""
from . import _core
from ._figures import Figure
from ._games import Game, games
from ._overview import Overview, Time
from ._position import Position, position
from ._short_games import Value, values_of
from ._sweeps import dry_run, load, run, solve, status, verify
from ._tables import Results, Table, Verdict

__all__ = ["Figure", "Game", "Overview", "Position", "Results", "Table", "Time", "Value", "Verdict",
           "dry_run", "games", "load", "position", "run", "solve", "status", "values_of", "verify"]
__version__: str = _core.version()

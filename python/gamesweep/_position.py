"""Positions that never change, over one match that moves back and forth between them."""
import html
import threading

from . import _core
from ._calls import long_call
from ._figures import Figure, figures_html
from ._short_games import Value
from ._values import Writer, typed

_MOST_MOVES_LISTED = 1_000_000


class _Step:
    """The last move of a line of play."""

    __slots__ = ("before", "move", "number")

    def __init__(self, before: "_Step | None", move: str) -> None:
        self.before = before
        self.move = move
        self.number: int = 0 if before is None else before.number + 1


class _Game:
    """What the positions that follow from one share: the match with its table, and the line that it is on."""

    def __init__(self, name: str, match: _core.Match, start: _Step, quiet: bool) -> None:
        self.name = name
        self.quiet = quiet
        self.lock = threading.RLock()
        self._match = match
        self._line = [start]

    def at(self, step: _Step) -> _core.Match:
        """The match after that step. The caller holds the lock."""
        line = self._line
        if line[-1] is step and self._match.depth() == step.number:
            return self._match
        # Ctrl-C may come between a move and its entry in the line, so the match has the last word.
        del line[self._match.depth() + 1:]
        missing = []
        while step.before is not None and (step.number >= len(line) or line[step.number] is not step):
            missing.append(step)
            step = step.before
        del line[step.number + 1:]
        self._match.go_back_to(step.number)
        for step in reversed(missing):
            self._match.play(step.move)
            line.append(step)
        return self._match


class Position:
    """A position of a two-player game, made by `position` or by `play`. It never changes.

    Outcomes are `first` (the player to move wins), `second` and `draw`. Asking starts the search.
    """

    __slots__ = ("_game", "_step", "_solution")

    def __init__(self, game: _Game, step: _Step) -> None:
        self._game = game
        self._step = step
        self._solution: tuple[str, str | None] | None = None

    def _solve(self) -> tuple[str, str | None]:
        if self._solution is None:
            with self._game.lock:
                match = self._game.at(self._step)
                # Most answers are in the table, and take far less time than a thread does to start.
                self._solution = match.solve_briefly() or long_call(match.solve, self._game.quiet, depth=2)
        return self._solution

    @property
    def outcome(self) -> str:
        """The result of best play."""
        return self._solve()[0]

    @property
    def best_move(self) -> str | None:
        """A move that keeps the outcome, or None if the game is over."""
        return self._solve()[1]

    @property
    def value(self) -> Value:
        """The canonical form. Raises ValueError if there is none, as in misère play."""
        with self._game.lock:
            return Value(long_call(self._game.at(self._step).value, self._game.quiet))

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self.moves(1)

    @property
    def history(self) -> list[str]:
        """The moves that were played since the call of `position`."""
        moves = []
        step = self._step
        while step.before is not None:
            moves.append(step.move)
            step = step.before
        return moves[::-1]

    def moves(self, limit: int | None = None) -> list[str]:
        """The legal moves as `gamesweep play` names them, or the first `limit` of them. Needs no search."""
        if limit is not None and not 0 <= limit <= _MOST_MOVES_LISTED:
            raise ValueError(f"`limit` is from 0 to {_MOST_MOVES_LISTED:,}, not {limit}")
        with self._game.lock:
            moves = self._game.at(self._step).moves(_MOST_MOVES_LISTED + 1 if limit is None else limit)
        if len(moves) > _MOST_MOVES_LISTED:
            raise ValueError(f"there are more than {_MOST_MOVES_LISTED:,} moves: give a `limit`")
        return moves

    def move_values(self, limit: int | None = None) -> dict[str, str]:
        """The outcome that each move leads to, as its maker sees it: `first` is a winning move."""
        return {move: _core.before_move(self.play(move).outcome) for move in self.moves(limit)}

    def play(self, move: object) -> "Position":
        """The position after a move: one of `moves()`, or a cell or vertex such as `(2, 3)`.

        Raises ValueError, with the reason, if the move is illegal.
        """
        step = _Step(self._step, move if type(move) is str else typed(move))
        with self._game.lock:
            self._game.at(step)
        return Position(self._game, step)

    def figure(self) -> Figure | None:
        """The board, if the game has one."""
        with self._game.lock:
            match = self._game.at(self._step)
            svg = match.board_svg()
            return None if svg is None else Figure(match.text(), svg)

    def __repr__(self) -> str:
        with self._game.lock:
            return f"<{self._game.name}: {self._game.at(self._step).text()}>"

    def __str__(self) -> str:
        with self._game.lock:
            match = self._game.at(self._step)
            return match.board_text() + match.text()

    def _repr_html_(self) -> str:
        figure = self.figure()
        return f"<p>{html.escape(str(self))}</p>" if figure is None else figures_html([figure])


def position(game: str, /, *, threads: int | None = None, memory: str | int | None = None,
             quiet: bool = False, **keys: object) -> Position:
    """The one position that the keys name, as for `gamesweep play`.

    All positions that follow from it share its table, which stays within `memory` and is freed with the last
    of them. Raises ValueError for a bad key or value.
    """
    name = typed(game)
    with Writer() as writer:
        words, limits = writer.words(keys), writer.words({"threads": threads, "memory": memory})
        match = long_call(lambda call: _core.start_match(call, name, words, limits), quiet)
    start = _Step(None, "")
    return Position(_Game(name, match, start, quiet), start)

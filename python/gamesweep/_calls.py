"""Runs C++ work on a thread of its own. The caller's thread shows its messages, and is free for Ctrl-C."""
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from . import _core

_Result = TypeVar("_Result")

_SECONDS_BETWEEN_LOOKS = 0.05
# Work that has nothing to save is left to end by itself if it takes longer than this to stop.
_SECONDS_TO_STOP = 0.3


class _Progress:
    """A line on standard error: redrawn in a terminal or a notebook, and repeated now and then elsewhere."""

    def __init__(self, quiet: bool) -> None:
        self._stream = None if quiet else sys.stderr
        self._redraws = self._stream is not None and ("ipykernel" in sys.modules or self._stream.isatty())
        self._started = time.monotonic()
        self._due = 0.5 if self._redraws else 2.0
        self._width = 0

    def show(self, line: str) -> None:
        elapsed = time.monotonic() - self._started
        if self._stream is None or elapsed < self._due:
            return
        line = line or f"working for {elapsed:.0f} s"
        print("\r" + line.ljust(self._width) if self._redraws else line + "\n", end="", file=self._stream,
              flush=True)
        self._width = len(line) if self._redraws else 0
        self._due = elapsed + (0.2 if self._redraws else min(max(elapsed / 5, 5), 60))

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=self._stream, flush=True)


def long_call(work: Callable[[_core.Call], _Result], quiet: bool = False, depth: int = 1) -> _Result:
    """Returns what `work` does. Its warnings are blamed on the caller `depth` calls above ours."""
    call = _core.Call()
    future: Future[_Result] = Future()
    # A bare lock, since Ctrl-C at the wrong moment leaves an `Event` broken.
    working = threading.Lock()
    working.acquire()
    is_done = False

    def ends_within(seconds: float) -> bool:
        return is_done or working.acquire(timeout=seconds)

    def attend() -> None:
        nonlocal is_done
        try:
            future.set_result(work(call))
        except BaseException as error:
            future.set_exception(error)
        is_done = True
        working.release()

    progress = _Progress(quiet)
    try:
        threading.Thread(target=attend, name="gamesweep").start()
        for finished in iter(lambda: ends_within(_SECONDS_BETWEEN_LOOKS), None):
            for message in call.take_warnings():
                warnings.warn(message, stacklevel=2 + depth)
            if finished:
                break
            progress.show(call.progress())
    except BaseException:
        call.stop()
        while not ends_within(_SECONDS_TO_STOP) and call.is_running_jobs():
            pass
        raise
    finally:
        progress.clear()
    return future.result()

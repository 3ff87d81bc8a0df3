"""One line on standard error that follows a long call."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from ._arguments import as_flag

_SECONDS_BEFORE = 1.0
_SECONDS_BETWEEN = 0.25


def _is_watched() -> bool:
    """Whether a person sees standard error. Workers would write over one another."""
    workers = sys.modules.get("multiprocessing")
    if workers is not None and workers.parent_process() is not None:
        return False
    if type(sys.stderr).__module__.startswith("ipykernel"):
        return True
    with suppress(AttributeError, ValueError):  # it is missing, or closed
        return sys.stderr.isatty()
    return False


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class ProgressLine:
    """A context that gives the function which draws it, or None if it is not wanted.

    By default it is wanted on a terminal and in a notebook. A short call shows nothing.
    """

    def __init__(self, progress: bool | None) -> None:
        self._is_wanted = None if progress is None else as_flag("progress", progress)

    def __enter__(self) -> Callable[[str, float], None] | None:
        self._began = monotonic()
        self._due = self._began + _SECONDS_BEFORE
        self._width = 0
        self._mark = self._began, 0.0  # the time and the fraction from which it has only risen
        is_wanted = _is_watched() if self._is_wanted is None else self._is_wanted
        return self._show if is_wanted else None

    def __exit__(self, error: object, *details: object) -> None:
        if self._width > 0:
            ending = "done in" if error is None else "stopped after"
            self._write(f"{ending} {_duration(monotonic() - self._began)}", "\n")

    def _show(self, words: str, fraction: float) -> None:
        now = monotonic()
        if fraction < self._mark[1] or self._mark[1] == 0:
            self._mark = now, fraction
        if now < self._due:
            return
        self._due = now + _SECONDS_BETWEEN
        since, then = self._mark
        text = f"{words}, {int(100 * fraction)}%"
        if fraction > then:
            text += f", about {_duration((now - since) * (1 - fraction) / (fraction - then))} left"
        self._write(text, "\r")  # so that any other line takes its place

    def _write(self, text: str, end: str) -> None:
        line = f"tilebase: {text}".ljust(self._width)
        self._width = len(line)
        with suppress(OSError, ValueError):  # a terminal that has gone must not cost the answers
            print(line, end=end, file=sys.stderr, flush=True)

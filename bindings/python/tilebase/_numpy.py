"""Imports numpy when it is first needed, since single boards do without it."""

from __future__ import annotations

import os
import threading
from typing import Any

from ._missing import Bounds
from ._shaped import Size

# A child that was forked amid another thread's import would wait for that import for ever.
_importing = threading.RLock()
os.register_at_fork(
    before=_importing.acquire, after_in_parent=_importing.release, after_in_child=_importing.release
)


def load_numpy() -> Any:
    with _importing:
        import numpy
    return numpy


def shaped_array(array: Any, size: Size | None) -> Any:
    """The array, whose rows are flat boards, as one that remembers their shape if it must."""
    if size is None or size[0] == size[1]:
        return array
    with _importing:
        from ._shaped_array import BoardArray
    boards = array if isinstance(array, BoardArray) else array.view(BoardArray)
    boards.board_shape = size
    return boards


def with_missing(array: Any, missing: list[tuple[int, int, int | None]]) -> Any:
    """A batch's answers, as an array that has the rows and the bounds of those that it lacks."""
    with _importing:
        from ._answer_array import answer_array

        return answer_array(array, {row: Bounds(lower, upper) for row, lower, upper in missing})

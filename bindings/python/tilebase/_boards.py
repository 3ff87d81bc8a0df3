"""Turns Python's forms of a board into text, which the library's one reader understands."""

from __future__ import annotations

import os
from collections.abc import Sequence
from math import isqrt
from typing import Any, Optional, Protocol, Union

from . import _core
from ._arguments import InputTypeError, as_text, wrong_type


class Array(Protocol):
    """A numpy array, or anything that numpy can make one of."""

    def __array__(self) -> Any: ...


BoardLike = Union[str, Sequence[Any], Array]
ShapeLike = Union[str, tuple[int, int]]
Tables = Optional[Union[str, "os.PathLike[str]"]]
Tiles = tuple[int, ...]

_FORMS = "a string, or a list, tuple or array of numbers or strings"


class _TextArrayError(InputTypeError, AttributeError):
    """Release 0.1 raised AttributeError for this, and callers may catch that."""


def _plain(name: str, value: Any) -> Any:
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, (list, tuple, range, bytes, bytearray)):
        return [item if type(item) is int else _plain(name, item) for item in value]
    if repr(value).startswith("<"):  # it has no written form for the reader to try
        raise wrong_type(name, _FORMS, value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def text_of(name: str, value: object) -> str:
    if isinstance(value, str):
        return as_text(name, value)
    plain = _plain(name, value)
    if not isinstance(plain, list):
        raise wrong_type(name, _FORMS, value)
    return repr(plain)


def size_of(shape: ShapeLike) -> tuple[int, int]:
    if isinstance(shape, str):
        return _core.parse_shape(as_text("shape", shape))
    if not isinstance(shape, (tuple, list)):
        raise wrong_type("shape", "a string like '3x3' or a pair like (3, 3)", shape)
    return _core.parse_shape("x".join(map(str, shape)))


def read_goal(goal: BoardLike, shape: ShapeLike | None) -> _core.Goal:
    return _core.Goal(text_of("goal", goal), None if shape is None else size_of(shape))


def _is_start(value: object, goal: _core.Goal) -> bool:
    try:
        goal.parse_start(text_of("board", value))
    except _core.InputError:
        return False
    return True


def read_question(
    board: BoardLike, goal: BoardLike, shape: ShapeLike | None
) -> tuple[_core.Board, _core.Board]:
    """The start and the goal."""
    written = read_goal(goal, shape)
    text = text_of("board", board)
    try:
        start = written.parse_start(text)
    except _core.InputError:
        several = isinstance(board, (list, tuple)) and len(board) > 1
        if several and all(_is_start(item, written) for item in _plain("board", board)[:2]):
            raise _core.InputError(
                "this is several boards; give one, or give distance a numpy.array of their tiles"
            ) from None
        raise
    return start, written.on(start.shape)


def is_batch(boards: Any) -> bool:
    """Whether it is an array of boards. One board has one blank, and a batch one in every row."""
    dimensions = getattr(boards, "ndim", 0)
    if dimensions != 2:
        return dimensions == 3
    import numpy

    boards = numpy.asarray(boards)
    if boards.ndim != 2:
        return False
    if boards.dtype.kind in "SU":
        return not _is_start(boards, _core.Goal("standard", None))
    rows, cells = boards.shape
    if cells < 4 or rows < 2 or rows > 100:
        return bool(cells >= 4)
    blanks = (boards == 0).any(1).sum()
    return bool(blanks > 1 or (boards.dtype.kind in "iuf" and boards.max() < cells))


def read_batch(boards: Any, goal: BoardLike, shape: ShapeLike | None) -> tuple[Any, _core.Board]:
    """The array with a row of native integers for each board, and the goal."""
    import numpy

    array = numpy.asarray(boards)
    if array.dtype.kind not in "iuf":
        error = _TextArrayError if array.dtype.kind in "SU" else InputTypeError
        raise error(f"board takes many boards as an array of whole numbers, not of {array.dtype}")
    size = None if shape is None else size_of(shape)
    if array.ndim == 3:
        if size not in (None, array.shape[1:]):
            raise _core.InputError(f"the array's boards are {array.shape[1:]}, not shape={shape!r}")
        size = array.shape[1], array.shape[2]
        array = array.reshape(len(array), size[0] * size[1])
    cells = array.shape[1]
    written = read_goal(goal, size)
    size = written.shape
    if size is None and isqrt(cells) ** 2 != cells:
        raise _core.InputError(f"rows of {cells} tiles are not square boards; give shape=")
    if array.dtype.kind == "f" and (array % 1 != 0).any():
        raise _core.InputError("the array must hold whole numbers, with 0 for the blank")
    kind = "uint8" if array.dtype == "uint8" else "int64"
    return numpy.require(array, kind, ["C", "A"]), written.on(size or (isqrt(cells), isqrt(cells)))

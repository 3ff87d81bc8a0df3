"""Turns Python's forms of a board into text, which the library's one reader understands."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any, Optional, Protocol, Union

from . import _core
from ._arguments import as_text, wrong_type


class Array(Protocol):
    """A numpy array, or anything that numpy can make one of."""

    def __array__(self) -> Any: ...


BoardLike = Union[str, Sequence[Any], Array]
ShapeLike = Union[str, tuple[int, int]]
Tables = Optional[Union[str, "os.PathLike[str]"]]
Tiles = tuple[Any, ...]  # numbers, and "?" for a tile that the goal does not name

_FORMS = "a string, or a list, tuple or array of numbers or strings"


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
    text = repr(plain)
    # Beside a blank, the -1 of an array's row is an unnamed tile. Alone, it is the blank.
    return text.replace("-1", "?") if "-1" in text and re.search(r"\b0\b", text) else text


def size_of(shape: ShapeLike) -> tuple[int, int]:
    if isinstance(shape, str):
        return _core.parse_shape(as_text("shape", shape))
    if not isinstance(shape, (tuple, list)):
        raise wrong_type("shape", "a string like '3x3' or a pair like (3, 3)", shape)
    return _core.parse_shape("x".join(map(str, shape)))


def read_goal(goal: BoardLike, shape: ShapeLike | None) -> _core.Goal:
    return _core.Goal(text_of("goal", goal), None if shape is None else size_of(shape))


def is_start(value: object, goal: _core.Goal) -> bool:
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
        if several and all(is_start(item, written) for item in _plain("board", board)[:2]):
            raise _core.InputError("this is several boards; give one") from None
        raise
    return start, written.on(start.shape)

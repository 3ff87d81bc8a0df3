"""Turns Python's forms of a board into text, which the library's one reader understands."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Optional, Protocol, Union

from . import _core
from ._arguments import as_lock, as_text, wrong_type
from ._shaped import Size, remembered_size


class Array(Protocol):
    """A numpy array, or anything that numpy can make one of."""

    def __array__(self) -> Any: ...


BoardLike = Union[str, Sequence[Any], Array]
ShapeLike = Union[str, tuple[int, int]]
Lock = Union[None, str, int, Collection[int]]
Tables = Optional[Union[str, "os.PathLike[str]"]]
Tiles = tuple[Any, ...]  # numbers, "=" for a wall, and "?" for a tile that the goal does not name

SYMBOLS = {-1: "?", -2: "="}  # for the items of an array that are not numbers

_FORMS = "a string, or a list, tuple or array of numbers or strings"


def _plain(name: str, value: Any) -> Any:
    """As nested lists, where a board that remembers its shape is in rows."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, (list, tuple, range, bytes, bytearray)):
        items = [item if type(item) is int else _plain(name, item) for item in value]
        size = remembered_size(value)
        if size is None:
            return items
        return [items[at:at + size[1]] for at in range(0, len(items), size[1])]
    if repr(value).startswith("<"):  # it has no written form for the reader to try
        raise wrong_type(name, _FORMS, value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _cells(items: list[Any]) -> Iterator[Any]:
    for item in items:
        yield from _cells(item) if isinstance(item, list) else (item,)


def _spelled(item: Any, symbols: dict[int, str]) -> Any:
    if isinstance(item, list):
        return [_spelled(one, symbols) for one in item]
    return symbols.get(item, item) if type(item) is int else item


def text_of(name: str, value: object) -> str:
    if isinstance(value, str):
        return as_text(name, value)
    plain = _plain(name, value)
    if not isinstance(plain, list):
        raise wrong_type(name, _FORMS, value)
    text = repr(plain)
    if "-" not in text:
        return text
    # Beside a blank, the -1 of an array's row is an unnamed tile. Alone, it is the blank.
    return repr(_spelled(plain, SYMBOLS if 0 in _cells(plain) else {-2: SYMBOLS[-2]}))


def size_of(shape: ShapeLike) -> Size:
    if isinstance(shape, str):
        return _core.parse_shape(as_text("shape", shape))
    if not isinstance(shape, (tuple, list)):
        raise wrong_type("shape", "a string like '3x3' or a pair like (3, 3)", shape)
    return _core.parse_shape("x".join(map(str, shape)))


def reader_for(goal: BoardLike, shape: ShapeLike | None, rules: str, lock: Lock) -> _core.Reader:
    size = None if shape is None else size_of(shape)
    return _core.Reader(text_of("goal", goal), size, as_text("rules", rules), as_lock(lock))


def is_board(value: object, reader: _core.Reader) -> bool:
    try:
        reader.question(text_of("board", value))
    except _core.InputError:
        return False
    return True


def read_one(board: BoardLike, reader: _core.Reader) -> _core.Question:
    text = text_of("board", board)
    try:
        return reader.question(text)
    except _core.InputError:
        items = [] if isinstance(board, str) else _plain("board", board)[:2]
        if len(items) == 2 and all(is_board(item, reader) for item in items):
            raise _core.InputError("this is several boards; give one") from None
        raise

"""Flat boards that remember their shape.

A flat list reads as a square, so a square board is returned in Python's plain types. Any other is
returned in a subclass that has `board_shape`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

Size = tuple[int, int]  # rows and columns


@lru_cache(maxsize=None)
def board_type(base: Any, size: Size) -> Callable[[Iterable[Any]], Any]:
    """The kind of tuple or list for that shape. The class holds it, so a board is no larger."""
    if size[0] == size[1]:
        return base  # type: ignore[no-any-return]

    class Board(base):  # type: ignore[misc]
        __slots__ = ()
        board_shape = size

        def __getitem__(self, index: Any) -> Any:
            part = base.__getitem__(self, index)
            return Board(part) if type(index) is slice and len(part) == len(self) else part

        def copy(self) -> Any:
            return Board(self)

        def __reduce__(self) -> tuple[Any, ...]:
            return shaped, (base(self), size)

    return Board


def shaped(tiles: Any, size: Size) -> Any:
    """From a plain tuple or list."""
    return board_type(list if isinstance(tiles, list) else tuple, size)(tiles)


def remembered_size(tiles: Any) -> Size | None:
    """The shape of a board that we returned, or of each row of such an array."""
    size: Size | None = getattr(tiles, "board_shape", None)
    if size is None:
        return None
    lengths = tiles.shape if hasattr(tiles, "shape") else (len(tiles),)
    return size if lengths[-1:] == (size[0] * size[1],) else None

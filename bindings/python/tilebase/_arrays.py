"""Turns Python's forms of many boards into one array. Only this needs numpy, and never pandas."""

from __future__ import annotations

import struct
from contextlib import suppress
from math import isqrt
from typing import Any, NamedTuple

from . import _core
from ._arguments import InputTypeError
from ._boards import BoardLike, ShapeLike, Tiles, is_start, read_goal, size_of, text_of

_MAX_SIDE = 100


class _TextArrayError(InputTypeError, AttributeError):
    """Release 0.1 raised AttributeError for this, and callers may catch that."""


class Many(NamedTuple):
    array: Any  # a row of native integers for each board; it may be the caller's own
    goal: _core.Board
    form: Any  # the array as it came

    @property
    def rows(self) -> _core.Rows:
        return _core.Rows(self.array, self.goal)

    def zeros(self, kind: str, *columns: int) -> Any:
        import numpy

        return numpy.zeros((len(self.array), *columns), kind)


def array_of(tiles: bytes, cells: int, item_size: int = 1) -> Any:
    """From the library's tiles, where ? is negative if it is read with a sign."""
    import numpy

    array = numpy.frombuffer(tiles, f"i{item_size}").reshape(-1, cells)
    if array.min(initial=0) < 0:
        return array.clip(-1).astype("int8" if cells <= 128 else "int16")
    return array.astype("uint8" if cells <= 256 else "uint16")


def tuples_of(tiles: bytes, cells: int, item_size: int = 1) -> list[Tiles]:
    """The same as tuples, with "?" and without numpy."""
    boards = list(struct.iter_unpack(f"{cells}{'bh'[item_size - 1]}", tiles))
    if not boards or min(boards[0]) >= 0:
        return boards
    return [tuple("?" if tile < 0 else tile for tile in board) for board in boards]


def read_many(boards: Any, goal: BoardLike, shape: ShapeLike | None, threads: int) -> Many | None:
    """None for anything that is not many boards."""
    if isinstance(boards, (str, type)):
        return None
    if hasattr(boards, "columns") and hasattr(boards, "to_numpy"):
        return _read_frame(boards, goal, shape, threads)
    if getattr(boards, "ndim", 0) in (2, 3):
        return _read_array(boards, goal, shape) if _is_many(boards, goal) else None
    if getattr(boards, "ndim", 0) == 1 and hasattr(boards, "tolist"):
        boards = boards.tolist()
    if isinstance(boards, (list, tuple)) and _lists_many(boards, goal, shape):
        return _read_list(boards, goal, shape, threads)
    return None


def _is_many(boards: Any, goal: BoardLike) -> bool:
    """One board has one blank, and many have one in every row."""
    import numpy

    boards = numpy.asarray(boards)
    if boards.ndim != 2:
        return bool(boards.ndim == 3)
    if boards.dtype.kind in "SU":
        return not is_start(boards, read_goal(goal, None))
    rows, cells = boards.shape
    if cells < 4 or rows < 2 or rows > _MAX_SIDE:
        return bool(cells >= 4)
    if (boards == 0).any(1).sum() > 1:
        return True
    are_small = boards.dtype.kind in "iuf" and boards.max() < cells
    return bool(are_small and not is_start(boards, read_goal(goal, None)))


def _lists_many(items: Any, goal: BoardLike, shape: ShapeLike | None) -> bool:
    if len(items) < 2 or not hasattr(items[0], "__len__"):
        return False
    written = read_goal(goal, shape)
    if len(items) <= _MAX_SIDE and is_start(items, written):
        return False
    first = items[:2]
    have_blanks = all(isinstance(item, (list, tuple)) and 0 in item for item in first)
    return have_blanks or any(is_start(item, written) for item in first)


def _read_frame(frame: Any, goal: BoardLike, shape: ShapeLike | None, threads: int) -> Many:
    for name in ("goal", "rules"):
        if name in frame.columns:
            raise _core.InputError(f"a call has one {name}; drop that column, and give {name}=")
    for name in ("board", "start"):
        if name in frame.columns:
            column = frame[name].to_numpy()
            if column.dtype.kind in "iuf":
                fault = f"the column {name} holds numbers, which lose a leading 0"
                raise _core.InputError(f"{fault}; read it with dtype={{'{name}': str}}")
            return _read_list(column.tolist(), goal, shape, threads)
    array = frame.to_numpy()
    with suppress(TypeError, ValueError):
        array = array.astype(float) if array.dtype == object else array  # as nullable integers are
    return _read_array(array, goal, shape)


def _read_list(items: Any, goal: BoardLike, shape: ShapeLike | None, threads: int) -> Many:
    import numpy

    if not items:
        raise _core.InputError("there are no boards")
    if not isinstance(items[0], str) and len(set(map(numpy.shape, items[:2]))) == 1:
        array = None
        with suppress(TypeError, ValueError):
            array = numpy.array(items, float)
        if array is not None and array.ndim in (2, 3) and not numpy.isnan(array).any():
            return _read_array(array, goal, shape)._replace(form=array.astype(int))
    if set(map(type, items)) != {str}:
        items = [text_of("board", item) for item in items]
    written = read_goal(goal, shape)
    end = written.on(written.parse_start(text_of("board", items[0])).shape)
    array = numpy.empty((len(items), len(end.tiles)), "int64")
    many = Many(array, end, array)
    written.parse_starts(items, many.rows, threads)
    return many


def _read_array(boards: Any, goal: BoardLike, shape: ShapeLike | None) -> Many:
    import numpy

    array = form = numpy.asarray(boards)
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
    if array.dtype.kind == "f" and (array != array.round()).any():
        raise _core.InputError("the array must hold whole numbers, with 0 for the blank")
    kind = str(array.dtype) if array.dtype in ("uint8", "uint16") else "int64"
    end = written.on(size or (isqrt(cells), isqrt(cells)))
    return Many(numpy.require(array, kind, ["C", "A"]), end, form)

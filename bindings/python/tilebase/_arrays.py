"""Turns Python's forms of many boards into one array. Only this needs numpy, and never pandas."""

from __future__ import annotations

import struct
from collections.abc import Callable
from contextlib import suppress
from math import isqrt, prod
from typing import Any, NamedTuple

from . import _core
from ._arguments import InputTypeError
from ._boards import SYMBOLS, is_board, read_one, reader_for, size_of, text_of
from ._numpy import load_numpy, shaped_array
from ._shaped import Size, board_type, remembered_size

_MAX_SIDE = 100


class Many(NamedTuple):
    array: Any  # a row of native integers for each board; it may be the caller's own
    puzzle: _core.Puzzle
    form: Any  # the array as it came

    @property
    def rows(self) -> _core.Rows:
        return _core.Rows(self.array, self.puzzle)

    def zeros(self, kind: str, *columns: int) -> Any:
        return load_numpy().zeros((len(self.array), *columns), kind)

    def as_it_came(self) -> Any:
        array = self.array.astype(self.form.dtype, copy=False).reshape(self.form.shape)
        return shaped_array(array, self.puzzle.shape) if array.ndim == 2 else array


def array_of(tiles: bytes, size: Size, item_size: int = 1) -> Any:
    """From the library's items, where ? and walls are negative if they are read with a sign."""
    cells = prod(size)
    array = load_numpy().frombuffer(tiles, f"i{item_size}").reshape(-1, cells)
    if array.min(initial=0) < 0:
        return shaped_array(array.astype("int8" if cells <= 128 else "int16"), size)
    return shaped_array(array.astype("uint8" if cells <= 256 else "uint16"), size)


def tuples_of(tiles: bytes, size: Size, item_size: int = 1) -> list[Any]:
    """The same as tuples, with symbols and without numpy."""
    boards = list(struct.iter_unpack(f"{prod(size)}{'bh'[item_size - 1]}", tiles))
    if boards and min(boards[0]) < 0:
        boards = [tuple(SYMBOLS.get(tile, tile) for tile in board) for board in boards]
    return list(map(board_type(tuple, size), boards))


def read_any(boards: Any, reader: _core.Reader, threads: int) -> Many | _core.Question:
    return _read_many(boards, reader, threads) or read_one(boards, reader)


def _read_many(boards: Any, reader: _core.Reader, threads: int) -> Many | None:
    if isinstance(boards, (str, type)):
        return None
    if hasattr(boards, "columns") and hasattr(boards, "to_numpy"):
        return _read_frame(boards, reader, threads)
    if getattr(boards, "ndim", 0) > 1:
        boards = load_numpy().asanyarray(boards)
        if boards.dtype.kind in "iuf":
            return _read_array(boards, reader) if _holds_many(boards, reader) else None
    if getattr(boards, "ndim", 0) > 0 and hasattr(boards, "tolist"):
        boards = boards.tolist()
    if isinstance(boards, (list, tuple)) and _lists_many(boards, reader):
        return _read_list(boards, reader, threads)
    return None


def _holds_many(array: Any, reader: _core.Reader) -> bool:
    """One board has one blank, and many have one in every row."""
    if array.ndim != 2:
        return True
    rows, cells = array.shape
    if cells < 4 or rows < 2 or rows > _MAX_SIDE:
        return bool(cells >= 4)
    if (array == 0).any(1).sum() > 1:
        return True
    return bool(array.max() < cells and not is_board(array, reader))


def _lists_many(items: Any, reader: _core.Reader) -> bool:
    """A board is a list of at least two rows, or of its cells."""
    if len(items) < 2 or not hasattr(items[0], "__len__"):
        return all(hasattr(item, "__len__") for item in items[:1])
    first = items[:2]
    if all(isinstance(item, (list, tuple)) and 0 in item for item in first):
        return True
    if len(items) <= _MAX_SIDE and is_board(items, reader):
        return False
    return any(is_board(item, reader) for item in first)


def _read_frame(frame: Any, reader: _core.Reader, threads: int) -> Many:
    for name in ("goal", "rules", "lock"):
        if name in frame.columns:
            raise _core.InputError(f"a call has one {name}; drop that column, and give {name}=")
    for name in ("board", "start"):
        if name in frame.columns:
            column = frame[name].to_numpy()
            if column.dtype.kind in "iuf":
                fault = f"the column {name} holds numbers, which lose a leading 0"
                raise _core.InputError(f"{fault}; read it with dtype={{'{name}': str}}")
            many = _read_list(column.tolist(), reader, threads)
            _refuse_other_puzzles(frame.drop(columns=name), many.puzzle)
            return many
    array = frame.to_numpy()
    with suppress(TypeError, ValueError):
        array = array.astype(float) if array.dtype == object else array  # as nullable integers are
    if array.dtype.kind not in "iuf":
        raise InputTypeError("board takes a DataFrame with a column named board, or of numbers")
    return _read_array(array, reader)


def _refuse_other_puzzles(others: Any, puzzle: _core.Puzzle) -> None:
    """Whatever its name, a column of goals, rules or another shape would change the answers."""

    def is_read(read: Callable[[], object]) -> bool:
        with suppress(_core.InputError):
            return bool(read())
        return False

    for name, column in others.items():
        for value in column.dropna().head(1):
            for what, read in [
                ("goal", lambda: reader_for(value, None, "single", None).puzzle(puzzle.shape)),
                ("rules", lambda: reader_for("standard", None, value, None)),
                ("shape", lambda: isinstance(value, str) and size_of(value) != puzzle.shape),
            ]:
                if is_read(read):
                    fault = f"the column {name} could give the {what}, and a call has one"
                    raise _core.InputError(f"{fault}; drop that column, and give {what}= if so")


def _numbers_in(items: Any) -> Any:
    """The boards as an array, if they are all plain tiles of one shape. It is read much sooner."""
    numpy = load_numpy()
    sizes = {getattr(item, "board_shape", None) for item in items}
    with suppress(TypeError, ValueError):
        if len(sizes) > 1 or len(set(map(numpy.shape, items[:2]))) > 1:
            return None
        array = numpy.array(items)
        if array.dtype.kind in "iu" and array.ndim > 1:
            has_blanks = (array == 0).reshape(len(array), -1).any(1).all()
            return shaped_array(array, sizes.pop()) if has_blanks else None
    return None


def _read_list(items: Any, reader: _core.Reader, threads: int) -> Many:
    numpy = load_numpy()
    if not items:
        return _read_array(numpy.empty((0, prod(reader.shape or (3, 3))), int), reader)
    numbers = None if isinstance(items[0], str) else _numbers_in(items)
    if numbers is not None:
        return _read_array(numbers, reader)
    if set(map(type, items)) != {str}:
        items = [text_of("board", item) for item in items]
    puzzle = reader.puzzle_like(reader.question(text_of("board", items[0])))
    array = numpy.empty((len(items), prod(puzzle.shape)), "int64")
    many = Many(array, puzzle, array)
    reader.read_into(many.rows, items, threads)
    return many


def _read_array(form: Any, reader: _core.Reader) -> Many:
    numpy = load_numpy()
    array = numpy.asarray(form)
    size = remembered_size(form) or reader.shape
    sides = [side for side in array.shape[1:] if side != 1]  # a network's input has a channel
    if len(sides) > 2:
        fault = f"an array of shape {array.shape} does not hold a tile for each cell"
        raise _core.InputError(f"{fault}; give one of shape (n, cells) or (n, rows, columns)")
    if len(sides) == 2:
        size = sides[0], sides[1]
    cells = prod(sides)
    array = array.reshape(len(array), cells)
    if size is None and isqrt(cells) ** 2 != cells:
        raise _core.InputError(f"rows of {cells} tiles are not square boards; give shape=")
    if array.dtype.kind == "f" and (array != array.round()).any():
        raise _core.InputError("the array must hold whole numbers, with 0 for the blank")
    kind = str(array.dtype) if array.dtype in ("uint8", "uint16") else "int64"
    puzzle = reader.puzzle(size or (isqrt(cells), isqrt(cells)))
    return Many(numpy.require(array, kind, ["C", "A"]), puzzle, form)

"""Arrays of flat boards that remember their shape."""

from __future__ import annotations

from typing import Any

import numpy

from ._numpy import shaped_array
from ._shaped import Size, board_type, remembered_size


class BoardArray(numpy.ndarray):  # type: ignore[type-arg]
    """Its slices, rows, copies and pickles keep `board_shape`."""

    board_shape: Size | None

    def __array_finalize__(self, source: Any) -> None:
        self.board_shape = getattr(source, "board_shape", None)

    def __array_wrap__(self, array: Any, *details: Any) -> Any:
        return self._like_self(array) if array.ndim else array[()]

    def __array_function__(self, *call: Any) -> Any:
        result = super().__array_function__(*call)
        return self._like_self(result) if type(result) is numpy.ndarray else result

    def __reduce__(self) -> tuple[Any, ...]:
        return shaped_array, (numpy.asarray(self), self.board_shape)

    def tolist(self) -> Any:
        items, size = super().tolist(), remembered_size(self)
        if size is None or self.ndim > 2:
            return items
        board = board_type(list, size)
        return board(items) if self.ndim == 1 else list(map(board, items))

    def _like_self(self, array: Any) -> Any:
        has_boards = array.shape[-1:] == self.shape[-1:]
        return shaped_array(array, self.board_shape) if has_boards else array

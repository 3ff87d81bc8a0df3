"""Questions about boards."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, overload

from . import _core
from ._arguments import as_optional_text, as_tables, as_text, as_time_limit
from ._boards import Array, BoardLike, ShapeLike, Tables, Tiles
from ._boards import is_batch, read_batch, read_question, text_of


@dataclass(frozen=True)
class Solution:
    """A path to the goal. It is optimal unless a search ran out of time."""

    start: Tiles
    shape: tuple[int, int]
    moves: str
    length: int
    optimal: bool
    lower_bound: int
    _slides: list[tuple[int, int]] = field(repr=False, compare=False)
    # It is optimal, but time ran out before it was shown to be the first in the order.
    may_be_out_of_order: bool = field(default=False, repr=False)

    @property
    def distance(self) -> int | None:
        """The length, if it is proven shortest."""
        return self.length if self.optimal else None

    def boards(self) -> Iterator[Tiles]:
        """The start, and the board after each move."""
        tiles = list(self.start)
        blank = tiles.index(0)
        yield self.start
        for step, count in self._slides:
            for _ in range(count):
                tiles[blank], tiles[blank + step] = tiles[blank + step], 0
                blank += step
            yield tuple(tiles)


@dataclass(frozen=True)
class Grade:
    """The verdict is optimal, suboptimal, valid, illegal or not_solved. Only optimal is true."""

    verdict: str
    solvable: bool
    distance: int | None
    length: int | None
    step: int | None
    better: str | None
    other_convention: bool
    explanation: str
    excess: int | None = None  # the moves beyond the optimum, if the answer solves the board

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


@lru_cache(maxsize=8)
def _tablebase(tables: bytes | None, _environment: str | None) -> _core.Tablebase:
    return _core.Tablebase(tables)


def _lookup(
    goal: _core.Board,
    rules: str,
    time_limit: float | None,
    tables: Tables,
    moves: str = "blank",
    order: str | None = None,
) -> _core.Lookup:
    path = as_tables(tables)
    path = None if path is None else os.path.abspath(path)
    return _core.Lookup(
        _tablebase(path, os.environ.get("TILEBASE_TABLES")),
        goal,
        as_text("rules", rules),
        as_optional_text("order", order),
        as_text("moves", moves),
        as_time_limit(time_limit),
    )


def forget_tables() -> None:
    _tablebase.cache_clear()


def solve(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    order: str | None = None,
    time_limit: float | None = None,
    tables: Tables = None,
) -> Solution | None:
    """The first optimal path in the order, or None if the board is unsolvable.

    Beyond a table, a search that runs out of time gives the best path that it found.
    """
    start, end = read_question(board, goal, shape)
    found = _lookup(end, rules, time_limit, tables, moves, order).solve(start)
    return None if found is None else Solution(start.tiles, start.shape, **found)


@overload
def distance(
    board: str | list[Any] | tuple[Any, ...],
    goal: BoardLike = ...,
    *,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    time_limit: float | None = ...,
    tables: Tables = ...,
) -> int | None: ...


@overload
def distance(
    board: Sequence[Any] | Array,
    goal: BoardLike = ...,
    *,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    time_limit: float | None = ...,
    tables: Tables = ...,
) -> Any: ...


def distance(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
    tables: Tables = None,
) -> Any:
    """The fewest moves to the goal, or None if the board is unsolvable.

    An (n, cells) or (n, rows, columns) array gives an array of n distances, with -1 for unsolvable.
    Raises OutOfReach if a search runs out of time.
    """
    if not is_batch(board):
        start, end = read_question(board, goal, shape)
        return _lookup(end, rules, time_limit, tables).distance(start)
    import numpy

    boards, end = read_batch(board, goal, shape)
    distances = numpy.empty(len(boards), "int32")
    _lookup(end, rules, time_limit, tables).distances(boards, distances)
    return distances


def best_moves(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    tables: Tables = None,
) -> list[str]:
    """Every move that leads one step nearer; none at the goal or for an unsolvable board."""
    start, end = read_question(board, goal, shape)
    return _lookup(end, rules, time_limit, tables, moves).best_moves(start)


def check(
    board: BoardLike,
    answer: str | Sequence[Any] | Array | None,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    tables: Tables = None,
) -> Grade:
    """Replays an answer and grades it. None claims that the board is unsolvable."""
    start, end = read_question(board, goal, shape)
    text = "unsolvable" if answer is None else text_of("answer", answer)
    return Grade(**_lookup(end, rules, time_limit, tables, moves).check(start, text))

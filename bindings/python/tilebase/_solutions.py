"""Paths to the goal: the best one, a shorter one, and all of them."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from . import _core
from ._arguments import as_flag, as_threads, as_whole_number
from ._arrays import Many, read_any
from ._boards import Array, BoardLike, Lock, ShapeLike, Tables, Tiles, read_one, reader_for, text_of
from ._moves import PathLike
from ._pictures import svg
from ._progress import ProgressLine
from ._shaped import Size, board_type, shaped
from ._tables import lookup_for
from ._views import view

_MOST_PATHS = 1_000_000


class Iteration(NamedTuple):
    """One round of a deepening search."""

    bound: float
    expanded: int
    generated: int


@dataclass(frozen=True)
class Stats:
    """A node is expanded when its moves are tried, and generated when a move makes it."""

    expanded: int
    generated: int
    seconds: float = field(compare=False)
    estimate: float  # of the start
    heuristic: str | None  # "table" if no search was needed; None if the search is blind
    iterations: tuple[Iteration, ...]


@dataclass(frozen=True)
class Solution:
    """A path to the goal. It is optimal unless a search ran out of time."""

    start: Tiles
    shape: tuple[int, int]
    moves: str
    length: int
    optimal: bool
    lower_bound: int
    _slides: bytes = field(repr=False, compare=False)  # each move's step in cells, and its length
    # It is optimal, but it was not shown to be the first in the order.
    may_be_out_of_order: bool = field(repr=False)
    _terms: tuple[str, str, str] = field(repr=False, compare=False)  # goal, rules and convention
    stats: Stats | None = field(default=None, repr=False, compare=False)  # if they were asked for

    @property
    def distance(self) -> int | None:
        """The length, if it is proven shortest."""
        return self.length if self.optimal else None

    def boards(self) -> Iterator[Tiles]:
        """The start, and the board after each move."""
        board = board_type(tuple, self.shape)
        tiles = list(self.start)
        blank = tiles.index(0)
        yield self.start
        for step, count in struct.iter_unpack("bb", self._slides):
            for _ in range(count):
                tiles[blank], tiles[blank + step] = tiles[blank + step], 0
                blank += step
            yield board(tiles)

    def _repr_html_(self) -> str:
        goal, rules, moves = self._terms
        proof = "the fewest possible" if self.optimal else "not proven shortest"
        shown = self.moves if len(self.moves) <= 400 else self.moves[:400] + "..."
        picture = svg(self.start, self.moves, goal=goal, shape=self.shape, rules=rules, moves=moves)
        return view(f"{self.length:,} move{'s' * (self.length != 1)}, {proof}:", shown, picture)


class Replacement(NamedTuple):
    """Moves `first` to `last` of a path, counted from 1, can be done in `length`, by `moves`."""

    first: int
    last: int
    length: int
    moves: str


@dataclass(frozen=True)
class Improvement(Solution):
    """A path with some stretches replaced by shorter ones. Its other moves are kept."""

    replaced: tuple[Replacement, ...] = ()


def stats_of(found: dict[str, Any]) -> Stats:
    return Stats(iterations=tuple(map(Iteration._make, found.pop("iterations"))), **found)


def solution_of(found: dict[str, Any] | None, size: Size, kind: Any = Solution) -> Any:
    if found is None:
        return None
    if "stats" in found:
        found["stats"] = stats_of(found["stats"])
    return kind(shaped(found.pop("start"), size), size, **found)


@overload
def solve(
    board: str | list[int] | tuple[int, ...],
    goal: BoardLike = ...,
    *,
    lock: Lock = ...,
    stats: bool = ...,
    width: int | None = ...,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    moves: str = ...,
    order: str | None = ...,
    time_limit: float | None = ...,
    patterns: str | bool = ...,
    tables: Tables = ...,
    generate: bool = ...,
    threads: int | None = ...,
    progress: bool | None = ...,
) -> Solution | None: ...


@overload
def solve(board: Sequence[Any] | Array, goal: BoardLike = ..., **keywords: Any) -> Any: ...


def solve(  # type: ignore[misc]
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    stats: bool = False,
    width: int | None = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    order: str | None = None,
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Any:
    """The first optimal path in the order, or None if the board is unsolvable.

    Beyond a table, a search that runs out of time gives the best path that it found. With a width,
    a beam search keeps so many boards at each depth, and gives the same path on any machine.
    Many boards give a list.
    """
    line, has_stats = ProgressLine(progress), as_flag("stats", stats)
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    size = asked.puzzle.shape
    lookup = lookup_for(
        asked.puzzle, tables, generate, patterns, time_limit, threads, moves, order, width
    )
    if not isinstance(asked, Many):
        return solution_of(lookup.solve(asked.start, has_stats), size)
    with line as show:
        found = lookup.solve_each(asked.rows, has_stats, show)
    for row, fields in enumerate(found):
        found[row] = solution_of(fields, size)
    return found


def improve(
    board: BoardLike,
    path: PathLike,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    stats: bool = False,
    width: int | None = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> Improvement:
    """A path that is no longer than the given one, which must solve the board."""
    asked = read_one(board, reader_for(goal, shape, rules, lock))
    puzzle = asked.puzzle
    lookup = lookup_for(puzzle, tables, generate, patterns, time_limit, threads, moves, None, width)
    found = lookup.improve(asked.start, text_of("path", path), as_flag("stats", stats))
    found["replaced"] = tuple(map(Replacement._make, found["replaced"]))
    improvement: Improvement = solution_of(found, puzzle.shape, Improvement)
    return improvement


def all_paths(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    within: int = 0,
    limit: int | None = None,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    order: str | None = None,
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> list[str]:
    """Every optimal path, and then those up to `within` moves longer that visit no board twice.

    With a limit, only the first so many. Without one, more than a million are refused.
    """
    within = as_whole_number("within", within, 0, _core.max_within)
    most = _MOST_PATHS + 1 if limit is None else as_whole_number("limit", limit, 1, 2**40)
    asked = read_one(board, reader_for(goal, shape, rules, lock))
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, threads, moves, order)
    paths = lookup.all_paths(asked.start, within, most)
    if limit is None and len(paths) == most:
        fault = f"there are over {_MOST_PATHS:,} paths"
        raise _core.InputError(f"{fault}; give limit=, or call tilebase.count_paths")
    return paths


def count_paths(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    within: int = 0,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> int:
    """How many paths all_paths has."""
    within = as_whole_number("within", within, 0, _core.max_within)
    asked = read_one(board, reader_for(goal, shape, rules, lock))
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, threads)
    return lookup.count_paths(asked.start, within)

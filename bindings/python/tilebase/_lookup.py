"""Questions about boards."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, overload

from . import _core
from ._arguments import as_flag, as_optional_text, as_tables, as_text, as_threads, as_time_limit
from ._arguments import as_whole_number
from ._arrays import read_many
from ._boards import Array, BoardLike, ShapeLike, Tables, Tiles, answer_text, read_one, reader_for
from ._moves import move_names, svg
from ._shaped import board_type
from ._views import view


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
    _notation: tuple[str, str] = field(default=("single", "blank"), repr=False, compare=False)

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
        for step, count in self._slides:
            for _ in range(count):
                tiles[blank], tiles[blank + step] = tiles[blank + step], 0
                blank += step
            yield board(tiles)

    def _repr_html_(self) -> str:
        rules, moves = self._notation
        proof = "the fewest possible" if self.optimal else "not proven shortest"
        shown = self.moves if len(self.moves) <= 400 else self.moves[:400] + "..."
        start = self.start  # as a goal too, since it has the tiles that may be alike
        picture = svg(start, self.moves, goal=start, shape=self.shape, rules=rules, moves=moves)
        return view(f"{self.length:,} move{'s' * (self.length != 1)}, {proof}:", shown, picture)


@dataclass(frozen=True)
class Search:
    """What a classroom search did. It has no solution if the board has none, or it was stopped."""

    solution: Solution | None
    solvable: bool
    expanded: int
    generated: int
    stopped_by: str | None  # "node_limit", "time_limit" or "memory"
    tree: str | None = field(repr=False)  # of the first states, in Graphviz's language


class Step(NamedTuple):
    move: str
    tile: int | str  # "?" if the goal does not name it
    distance: int | None  # after the move; None if there is none, or time ran out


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
    steps: tuple[Step, ...] = field(default=(), repr=False)  # the legal moves, if asked for

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


@lru_cache(maxsize=8)
def _tablebase(tables: bytes | None, generate: bool, *_environment: str | None) -> _core.Tablebase:
    return _core.Tablebase(tables, generate)


def open_tables(tables: Tables, generate: bool) -> _core.Tablebase:
    path = as_tables(tables)
    return _tablebase(
        None if path is None else os.path.abspath(path),
        as_flag("generate", generate),
        os.environ.get("TILEBASE_TABLES"),
        os.environ.get("TILEBASE_GENERATE"),
    )


def _lookup(
    tablebase: _core.Tablebase,
    puzzle: _core.Puzzle,
    time_limit: float | None,
    threads: int | None,
    moves: str = "blank",
    order: str | None = None,
) -> _core.Lookup:
    return _core.Lookup(
        tablebase,
        puzzle,
        as_optional_text("order", order),
        as_text("moves", moves),
        as_time_limit(time_limit),
        as_threads(threads),
    )


def forget_tables() -> None:
    _tablebase.cache_clear()


def _solution(asked: _core.Question, found: dict[str, Any] | None) -> Solution | None:
    size = asked.puzzle.shape
    return None if found is None else Solution(board_type(tuple, size)(asked.tiles), size, **found)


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
    generate: bool = True,
    threads: int | None = None,
) -> Solution | None:
    """The first optimal path in the order, or None if the board is unsolvable.

    Beyond a table, a search that runs out of time gives the best path that it found.
    """
    asked = read_one(board, reader_for(goal, shape, rules))
    lookup = _lookup(open_tables(tables, generate), asked.puzzle, time_limit, threads, moves, order)
    return _solution(asked, lookup.solve(asked.start))


@overload
def distance(
    board: str | list[int] | tuple[int, ...],
    goal: BoardLike = ...,
    *,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    time_limit: float | None = ...,
    tables: Tables = ...,
    generate: bool = ...,
    threads: int | None = ...,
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
    generate: bool = ...,
    threads: int | None = ...,
) -> Any: ...


def distance(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> Any:
    """The fewest moves to the goal, or None if the board is unsolvable.

    Many boards, as an array, a list or a DataFrame, give an array, with -1 for unsolvable.
    Raises OutOfReach if a search runs out of time.
    """
    tablebase = open_tables(tables, generate)
    reader = reader_for(goal, shape, rules)
    many = read_many(board, reader, as_threads(threads))
    if many is None:
        asked = read_one(board, reader)
        return _lookup(tablebase, asked.puzzle, time_limit, threads).distance(asked.start)
    distances = many.zeros("int32")
    _lookup(tablebase, many.puzzle, time_limit, threads).distances(many.rows, distances)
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
    generate: bool = True,
    threads: int | None = None,
) -> Any:
    """Every move that leads one step nearer; none at the goal or for an unsolvable board.

    Many boards give a mask: a row of booleans for each, with the columns of move_names.
    """
    tablebase = open_tables(tables, generate)
    reader = reader_for(goal, shape, rules)
    many = read_many(board, reader, as_threads(threads))
    if many is None:
        asked = read_one(board, reader)
        return _lookup(tablebase, asked.puzzle, time_limit, threads, moves).best_moves(asked.start)
    mask = many.zeros("bool", len(move_names(many.puzzle.shape, rules=many.puzzle.rules)))
    _lookup(tablebase, many.puzzle, time_limit, threads, moves).best_masks(many.rows, mask)
    return mask


def check(
    board: BoardLike,
    answer: str | Sequence[Any] | Array | None,
    goal: BoardLike = "standard",
    *,
    steps: bool = False,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> Grade:
    """Replays an answer and grades it. A missing one, such as None, is not_solved.

    The answer "unsolvable" claims that there is no path.
    steps=True adds each legal move, with the distance after it.
    """
    asked = read_one(board, reader_for(goal, shape, rules))
    lookup = _lookup(open_tables(tables, generate), asked.puzzle, time_limit, threads, moves)
    found = lookup.check(asked.start, answer_text(answer), as_flag("steps", steps))
    return Grade(steps=tuple(map(Step._make, found.pop("steps"))), **found)


def search(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    method: str = "astar",
    heuristic: str | None = None,
    goal_test: str | None = None,
    tie_break: str | None = None,
    node_limit: int | None = None,
    tree: bool = False,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    order: str | None = None,
    time_limit: float | None = None,
) -> Search:
    """Runs bfs, dfs, ucs, iddfs, greedy, astar or idastar with no table, and counts its states."""
    asked = read_one(board, reader_for(goal, shape, rules))
    found = _lookup(open_tables(None, False), asked.puzzle, time_limit, None, moves, order).search(
        asked.start,
        as_text("method", method),
        as_optional_text("heuristic", heuristic),
        as_optional_text("goal_test", goal_test),
        as_optional_text("tie_break", tie_break),
        None if node_limit is None else as_whole_number("node_limit", node_limit, 1, 2**64 - 1),
        as_flag("tree", tree),
    )
    return Search(_solution(asked, found.pop("solution")), **found)

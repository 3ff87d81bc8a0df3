"""Distances, best moves and heuristics, for one board or many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ._arguments import as_text, as_threads
from ._arrays import Many, read_any
from ._boards import Array, BoardLike, Lock, ShapeLike, Tables, reader_for
from ._missing import warn_of_missing
from ._moves import move_names
from ._numpy import with_missing
from ._progress import ProgressLine
from ._tables import lookup_for

_SEE_MISSING = "the result's `missing` has their rows and bounds; give time_limit= to search longer"


@overload
def distance(
    board: str | list[int] | tuple[int, ...],
    goal: BoardLike = ...,
    *,
    lock: Lock = ...,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    time_limit: float | None = ...,
    patterns: str | bool = ...,
    tables: Tables = ...,
    generate: bool = ...,
    threads: int | None = ...,
    progress: bool | None = ...,
) -> int | None: ...


@overload
def distance(
    board: Sequence[Any] | Array,
    goal: BoardLike = ...,
    *,
    lock: Lock = ...,
    rules: str = ...,
    shape: ShapeLike | None = ...,
    time_limit: float | None = ...,
    patterns: str | bool = ...,
    tables: Tables = ...,
    generate: bool = ...,
    threads: int | None = ...,
    progress: bool | None = ...,
) -> Any: ...


def distance(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Any:
    """The fewest moves to the goal, or None if the board is unsolvable.

    Raises OutOfReach if a search runs out of time. Many boards, as an array, a list or a DataFrame,
    give an array instead, with -1 for unsolvable and -2 for out of reach. Its `missing` maps each
    row of the second kind to its bounds.
    """
    line = ProgressLine(progress)
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, threads)
    if not isinstance(asked, Many):
        return lookup.distance(asked.start)
    distances = asked.zeros("int32")
    with line as show:
        missing = lookup.distances(asked.rows, distances, show)
    warn_of_missing(len(missing), len(distances), f"-2 marks those, and {_SEE_MISSING}")
    return with_missing(distances, missing)


def best_moves(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Any:
    """Every move that leads one step nearer; none at the goal or for an unsolvable board.

    Many boards give a row of booleans for each, with the columns of move_names. If some are out of
    reach, it is a masked array that hides their rows, and its `missing` maps them to their bounds.
    """
    line = ProgressLine(progress)
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, threads, moves)
    if not isinstance(asked, Many):
        return lookup.best_moves(asked.start)
    mask = asked.zeros("bool", len(move_names(asked.puzzle.shape, rules=asked.puzzle.rules)))
    with line as show:
        missing = lookup.best_masks(asked.rows, mask, show)
    warn_of_missing(len(missing), len(mask), f"those are masked, and {_SEE_MISSING}")
    return with_missing(mask, missing)


def heuristic(
    board: BoardLike,
    name: str = "manhattan",
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> Any:
    """A built-in heuristic's value, as a float; for many boards, an array of them.

    The name "patterns" sums pattern databases, which are made if they are missing.
    """
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, None, threads)
    if not isinstance(asked, Many):
        return lookup.value(asked.start, as_text("name", name))
    values = asked.zeros("float64")
    lookup.values(asked.rows, as_text("name", name), values)
    return values

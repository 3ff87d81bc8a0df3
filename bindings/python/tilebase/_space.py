"""Questions about a whole puzzle."""

from __future__ import annotations

import os
import reprlib
import secrets
import struct
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, SupportsFloat

from . import _core
from ._arguments import as_flag, as_optional_text, as_tables, as_text, as_whole_number, wrong_type
from ._boards import BoardLike, ShapeLike, Tables, Tiles, read_goal, size_of
from ._lookup import forget_tables


@dataclass(frozen=True)
class Figures:
    """A heuristic over some states. Edges are directed; an error is the distance less the value."""

    states: int
    exact: int
    overestimated: int
    edges: int
    inconsistent: int
    mean_value: float
    mean_error: float
    mean_absolute_error: float


class Overestimate(NamedTuple):
    board: Tiles
    distance: int
    value: float


class Inconsistency(NamedTuple):
    """A move of the blank across which the value falls by more than 1."""

    board: Tiles
    distance: int
    value: float
    move: str
    next_value: float


@dataclass(frozen=True)
class Audit(Figures):
    """The figures over every state, and the ten shallowest counterexamples of each kind."""

    by_depth: list[Figures] = field(repr=False)
    overestimates: list[Overestimate] = field(repr=False)
    inconsistencies: list[Inconsistency] = field(repr=False)

    @property
    def admissible(self) -> bool:
        return self.overestimated == 0

    @property
    def consistent(self) -> bool:
        return self.inconsistent == 0

    def __bool__(self) -> bool:
        return self.admissible and self.consistent


def _depth_range(depth: object) -> tuple[int, int | None]:
    if depth is None:
        return 0, None
    bounds = depth if isinstance(depth, tuple) else (depth, depth)
    if len(bounds) != 2 or isinstance(depth, list):
        raise wrong_type("depth", "a whole number or a tuple (least, most)", depth)
    least, most = bounds
    return (
        as_whole_number("depth", least, 0, 255),
        None if most is None else as_whole_number("depth", most, 0, 255),
    )


def _subject(
    shape: ShapeLike, goal: BoardLike, rules: str, tables: Tables, threads: int | None
) -> _core.Subject:
    threads = 0 if threads is None else as_whole_number("threads", threads, 1, 1024)
    board = read_goal(goal, shape).on(size_of(shape))
    return _core.Subject(board, as_text("rules", rules), as_tables(tables), threads)


def depths(
    shape: ShapeLike = "3x3",
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    tables: Tables = None,
    threads: int | None = None,
) -> list[int]:
    """The number of states at each distance from the goal."""
    return _subject(shape, goal, rules, tables, threads).depths()


def sample(
    shape: ShapeLike = "3x3",
    goal: BoardLike = "standard",
    *,
    depth: int | tuple[int, int] | None = None,
    count: int = 1,
    seed: int | None = None,
    per_depth: bool = False,
    one_path: bool = False,
    allow_fewer: bool = False,
    rules: str = "single",
    tables: Tables = None,
    threads: int | None = None,
) -> list[Tiles]:
    """Distinct boards, drawn uniformly at one depth, from (least, most), or from all.

    per_depth draws `count` at each depth; one_path keeps to boards with one optimal path.
    A seed gives the boards that `tilebase-stats sample` does, on any platform.
    """
    least, most = _depth_range(depth)
    return _subject(shape, goal, rules, tables, threads).sample(
        least,
        most,
        as_whole_number("count", count, 1, 2**40),
        secrets.randbits(64) if seed is None else as_whole_number("seed", seed, 0, 2**64 - 1),
        as_flag("per_depth", per_depth),
        as_flag("one_path", one_path),
        as_flag("allow_fewer", allow_fewer),
    )


def generate(
    shape: ShapeLike,
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    layout: str | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    threads: int | None = None,
) -> list[Path]:
    """Makes the whole table, or above 14 cells the pattern tables, and returns the files.

    patterns=True makes them for a smaller board too, and a string names the partition.
    """
    if patterns is None or isinstance(patterns, bool):
        partition = "" if patterns else None
    else:
        partition = as_text("patterns", patterns, "True, False or a partition like '5-5-5'")
    layout = as_optional_text("layout", layout)
    files = _subject(shape, goal, rules, tables, threads).generate(layout, partition)
    forget_tables()
    return [Path(os.fsdecode(file)) for file in files]


def _one_by_one(heuristic: Callable[[Tiles], Any], cells: int, tiles: bytes) -> bytes:
    values = array("d")
    for board in struct.iter_unpack(f"{cells}B", tiles):
        value = heuristic(board)
        try:
            values.append(value)
        except (TypeError, ValueError, OverflowError):
            fault = f"the heuristic gave {reprlib.repr(value)} for {board}; return a number"
            raise _core.InputError(fault) from None
    return values.tobytes()


def audit(
    heuristic: Callable[[Tiles], SupportsFloat] | str,
    shape: ShapeLike = "3x3",
    goal: BoardLike = "standard",
    *,
    rules: str = "single",
    tables: Tables = None,
    threads: int | None = None,
) -> Audit:
    """Tests a function of a board's tiles, or a built-in heuristic, on every state and move."""
    if not isinstance(heuristic, str) and not callable(heuristic):
        raise wrong_type("heuristic", "a function of a board or a built-in's name", heuristic)
    subject = _subject(shape, goal, rules, tables, threads)
    rows, columns = size_of(shape)
    overall, by_depth, overestimates, inconsistencies = (
        subject.audit_built_in(as_text("heuristic", heuristic))
        if isinstance(heuristic, str)
        else subject.audit_function(partial(_one_by_one, heuristic, rows * columns))
    )
    return Audit(
        **overall,
        by_depth=[Figures(**figures) for figures in by_depth],
        overestimates=[Overestimate(*fault) for fault in overestimates],
        inconsistencies=[Inconsistency(*fault) for fault in inconsistencies],
    )

"""Questions about a whole puzzle."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import NamedTuple, SupportsFloat

from . import _core
from ._boards import BoardLike, ShapeLike, Tables, Tiles, size_of, text_of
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


def _require_between(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise _core.InputError(f"{name} takes a whole number from {least} to {most}, not {value!r}")


def _subject(
    shape: ShapeLike, goal: BoardLike, rules: str, tables: Tables, threads: int | None
) -> _core.Subject:
    if threads is not None:
        _require_between("threads", threads, 1, 1024)
    return _core.Subject(_core.goal_for(text_of(goal), size_of(shape)), rules, tables, threads or 0)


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
    least, most = depth if isinstance(depth, tuple) else (depth or 0, depth)
    _require_between("depth", least, 0, 255)
    _require_between("depth", most or 0, 0, 255)
    _require_between("count", count, 1, 2**40)
    seed = secrets.randbits(64) if seed is None else seed
    _require_between("seed", seed, 0, 2**64 - 1)
    subject = _subject(shape, goal, rules, tables, threads)
    return subject.sample(least, most, count, seed, per_depth, one_path, allow_fewer)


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
    partition = {True: "", False: None}[patterns] if isinstance(patterns, bool) else patterns
    paths = _subject(shape, goal, rules, tables, threads).generate(layout, partition)
    forget_tables()
    return paths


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
    subject = _subject(shape, goal, rules, tables, threads)
    overall, by_depth, overestimates, inconsistencies = (
        subject.audit_built_in(heuristic)
        if isinstance(heuristic, str)
        else subject.audit_function(heuristic)
    )
    return Audit(
        **overall,
        by_depth=[Figures(**figures) for figures in by_depth],
        overestimates=[Overestimate(*fault) for fault in overestimates],
        inconsistencies=[Inconsistency(*fault) for fault in inconsistencies],
    )

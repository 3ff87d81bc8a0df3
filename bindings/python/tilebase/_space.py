"""Questions about a whole puzzle.

With no shape it is the goal's, or else 3x3; but 4x4 for an estimate.
"""

from __future__ import annotations

import os
import reprlib
import secrets
from array import array as packed
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, SupportsFloat

from . import _core
from ._arguments import as_flag, as_optional_text, as_tables, as_text, as_threads, as_time_limit
from ._arguments import as_memory, as_patterns, as_scratch, as_whole_number, value_of, wrong_type
from ._arrays import array_of, tuples_of
from ._boards import BoardLike, Lock, ShapeLike, Tables, Tiles, reader_for
from ._missing import warn_of_missing
from ._numpy import load_numpy
from ._progress import ProgressLine
from ._shaped import Size, shaped
from ._tables import forget_tables, open_tables
from ._views import table, values_by_depth, view


class Distribution(list[int]):
    """The number of states at each distance. A notebook plots it."""

    is_cut: bool = False  # deeper states exist, and were not counted
    deepest: list[Tiles] | None = None  # if they were asked for

    def _repr_html_(self) -> str:
        plot = _core.plot(self, False, self.is_cut)
        if self.is_cut:
            title = f"{sum(self):,} states up to depth {len(self) - 1}:"
            return view(title, "the deeper ones are not counted", plot)
        mean = sum(depth * count for depth, count in enumerate(self)) / sum(self)
        detail = f"mean distance {mean:.4f}, greatest {len(self) - 1}"
        return view(f"{sum(self):,} states:", detail, plot)


@dataclass(frozen=True)
class Estimate:
    """A distribution from random boards. The intervals are at 95%, and the lists go by depth."""

    mean: float
    mean_interval: tuple[float, float]
    deviation: float
    states: float = field(repr=False)  # of the whole puzzle
    counts: list[int] = field(repr=False)  # of the boards that were drawn
    share_intervals: list[tuple[float, float]] = field(repr=False)

    def _repr_html_(self) -> str:
        low, high = self.mean_interval
        detail = f"mean distance {self.mean:.2f}, with a 95% interval of {low:.2f} to {high:.2f}"
        plot = _core.plot(self.counts, True, False)
        return view(f"{sum(self.counts):,} random boards:", detail, plot)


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
    # The least and the greatest value at each depth.
    ranges: list[tuple[float, float]] = field(default_factory=list, repr=False)

    @property
    def admissible(self) -> bool:
        return self.overestimated == 0

    @property
    def consistent(self) -> bool:
        return self.inconsistent == 0

    def __bool__(self) -> bool:
        return self.admissible and self.consistent

    def _repr_html_(self) -> str:
        rows = [
            ("Overestimated", f"{self.overestimated:,} of {self.states:,} states"),
            ("Inconsistent", f"{self.inconsistent:,} of {self.edges:,} moves"),
            ("Exact", f"{self.exact:,} states"),
            ("Mean value", f"{self.mean_value:.3f}"),
            ("Mean distance", f"{self.mean_value + self.mean_error:.3f}"),
        ]
        for board, depth, value in self.overestimates[:1]:
            rows.append(("Shallowest overestimate", f"{board} has {value:g} at distance {depth}"))
        for board, _, value, move, after in self.inconsistencies[:1]:
            rows.append(("Shallowest fall", f"{board} has {value:g}, and {after:g} after {move}"))
        first = "Admissible" if self.admissible else "Not admissible"
        second = "consistent" if self.consistent else "not consistent"
        plot = values_by_depth([at.mean_value for at in self.by_depth], self.ranges)
        return view(f"{first}, and {second}.", "", table(rows), plot)


def _depths_of(depth: Any) -> tuple[int, int | None, list[int]]:
    """The least and the most, or else a list."""

    def checked(one: object) -> int:
        return as_whole_number("depth", one, 0, 10**9)

    if getattr(depth, "ndim", 0) == 1:
        depth = depth.tolist()
    if isinstance(depth, (list, range)) and depth:
        return 0, None, list(map(checked, depth))
    bounds = (0, None) if depth is None else depth if isinstance(depth, tuple) else (depth, depth)
    if len(bounds) != 2 or isinstance(depth, (list, range)):
        raise wrong_type("depth", "a whole number, a list of them or a tuple (least, most)", depth)
    least, most = bounds
    return checked(least), None if most is None else checked(most), []


def subject_for(
    shape: ShapeLike | None,
    usual_size: Size | None,
    goal: BoardLike,
    lock: Lock,
    rules: str,
    tables: Tables,
    threads: int | None,
    generate: bool = False,
) -> _core.Subject:
    """The shape is the one that was given, or else the goal's, or else the usual one."""
    reader = reader_for(goal, shape, rules, lock)
    size = reader.shape or usual_size
    if size is None:
        raise _core.InputError("the goal has no shape of its own; give shape=")
    return _core.Subject(reader.puzzle(size), open_tables(tables, generate), as_threads(threads))


def depths(
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    rules: str = "single",
    max_depth: int | None = None,
    deepest: bool = False,
    memory: int | str | None = None,
    scratch: str | os.PathLike[str] | None = None,
    tables: Tables = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Distribution:
    """The number of states at each distance from the goal.

    max_depth stops there, and works for any shape. deepest=True also finds up to 100 boards at
    the greatest depth. What does not fit in memory, such as "8G", goes to the folder scratch.
    With any of these, the states are counted afresh, however long that takes.
    """
    subject = subject_for(shape, (3, 3), goal, lock, rules, tables, threads)
    room = as_memory(memory), as_scratch(scratch)
    wants_deepest = as_flag("deepest", deepest)
    line = ProgressLine(progress)
    if max_depth is None and not wants_deepest and room == (None, None):
        with line as show:
            return Distribution(subject.depths(show))
    if tables is not None:
        raise _core.InputError("a fresh count reads no table; leave out tables=")
    if max_depth is None:
        with line as show:
            counts, boards = subject.swept_depths(show, *room)
        found = Distribution(counts)
        if wants_deepest:
            found.deepest = [shaped(board, subject.shape) for board in boards]
        return found
    max_depth = as_whole_number("max_depth", max_depth, 0, 2**31 - 1)
    if wants_deepest:
        raise _core.InputError("the deepest boards need every depth; leave out max_depth=")
    with line as show:
        counts, is_cut = subject.first_depths(show, max_depth, *room)
    found = Distribution(counts)
    found.is_cut = is_cut
    return found


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else as_whole_number("seed", seed, 0, 2**64 - 1)


def estimate(
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    count: int = 1000,
    seed: int | None = None,
    lock: Lock = None,
    rules: str = "single",
    time_limit: float | None = None,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Estimate:
    """The distribution of a puzzle that is too large to count, from so many random boards."""
    subject = subject_for(shape, (4, 4), goal, lock, rules, tables, threads, generate)
    count = as_whole_number("count", count, 2, 2**40)
    with ProgressLine(progress) as show:
        return Estimate(**subject.estimate(show, count, _seed(seed), as_time_limit(time_limit)))


def sample(
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    depth: int | tuple[int, int] | Sequence[int] | None = None,
    count: int | None = None,
    seed: int | None = None,
    per_depth: bool = False,
    one_path: bool = False,
    allow_fewer: bool = False,
    fill: bool = False,
    along_paths: bool = False,
    distances: bool = False,
    array: bool = False,
    lock: Lock = None,
    rules: str = "single",
    time_limit: float | None = None,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Any:
    """Distinct boards, drawn uniformly at one depth, from a tuple (least, most), or from all.

    A list of depths shares `count` evenly, which is then by default one for each.
    per_depth draws `count` at each depth; one_path keeps to boards with one optimal path;
    fill deals the other tiles into the cells that the goal leaves as "?"; along_paths follows each
    board with those on an optimal path from it, which is much sooner but not uniform.
    A seed gives the boards that `tilebase-stats sample` does, on any platform. They come as
    a list of flat tuples, or with array=True as the rows of an array. With distances=True, the
    result is a pair: those, and their distances in the same form, with -2 for out of reach.
    """
    least, most, listed = _depths_of(depth)
    as_array, has_distances = as_flag("array", array), as_flag("distances", distances)
    is_per_depth = as_flag("per_depth", per_depth)
    if count is None:
        count = len(listed) if listed and not is_per_depth else 1
    subject = subject_for(shape, (3, 3), goal, lock, rules, tables, threads, generate)
    with ProgressLine(progress) as show:
        tiles, found = subject.sample(
            show,
            least,
            most,
            listed,
            as_whole_number("count", count, 1, 2**40),
            _seed(seed),
            is_per_depth,
            as_flag("one_path", one_path),
            as_flag("allow_fewer", allow_fewer),
            as_flag("fill", fill),
            as_flag("along_paths", along_paths),
            has_distances,
            as_time_limit(time_limit),
        )
    boards = (array_of if as_array else tuples_of)(tiles, subject.shape, 2)
    if not has_distances:
        return boards
    labels = packed("i", found)
    warn_of_missing(labels.count(-2), len(labels), "-2 marks those; give depth= to draw nearer")
    return boards, load_numpy().array(labels, "int32") if as_array else labels.tolist()


def generate(
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    lock: Lock = None,
    rules: str = "single",
    layout: str | None = None,
    patterns: str | bool = False,
    memory: int | str | None = None,
    scratch: str | os.PathLike[str] | None = None,
    tables: Tables = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> list[Path]:
    """Makes the whole table, or above 14 cells the pattern databases, and returns the files.

    patterns=True makes them for a smaller board too, and a string names the partition.
    What does not fit in memory, such as "8G", goes to the folder scratch.
    """
    partition = as_patterns(patterns)
    layout = as_optional_text("layout", layout)
    subject = subject_for(shape, None, goal, lock, rules, None, threads)
    room = as_memory(memory), as_scratch(scratch)
    with ProgressLine(progress) as show:
        files = subject.generate(show, as_tables(tables), layout, partition, *room)
    forget_tables()
    return [Path(os.fsdecode(file)) for file in files]


def _one_by_one(heuristic: Callable[[Tiles], Any], size: Size, tiles: bytes) -> bytes:
    return packed("d", [value_of(heuristic, board) for board in tuples_of(tiles, size)]).tobytes()


def _all_at_once(model: Callable[[Any], Any], size: Size, tiles: bytes) -> bytes:
    numpy = load_numpy()
    boards = array_of(tiles, size)
    result = model(boards)
    values = numpy.asarray(result)
    if values.dtype.kind not in "biuf" or values.shape not in ((len(boards),), (len(boards), 1)):
        fault = f"the heuristic gave {reprlib.repr(result)} for {len(boards)} boards"
        raise _core.InputError(f"{fault}; return an array with a number for each")
    return bytes(values.astype("float64").tobytes())


def audit(
    heuristic: Callable[[Tiles], SupportsFloat] | Callable[[Any], Any] | str,
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    batch_size: int | None = None,
    lock: Lock = None,
    rules: str = "single",
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> Audit:
    """Tests a function of a board's tiles, or a built-in heuristic, on every state and move.

    With batch_size, the function gets an array of up to so many boards, one in each row,
    and returns an array of their values.
    """
    if not isinstance(heuristic, str) and not callable(heuristic):
        raise wrong_type("heuristic", "a function of a board or a built-in's name", heuristic)
    subject = subject_for(shape, (3, 3), goal, lock, rules, tables, threads, generate)
    size, partition = subject.shape, as_patterns(patterns)
    at_once = 4096 if batch_size is None else as_whole_number("batch_size", batch_size, 1, 2**40)
    if not isinstance(heuristic, str):
        if partition is not None:
            raise _core.InputError("patterns is for a built-in; leave it out for a function")
        call = _one_by_one if batch_size is None else _all_at_once
        found = subject.audit_function(partial(call, heuristic, size), at_once)
    elif batch_size is None:
        found = subject.audit_built_in(as_text("heuristic", heuristic), partition)
    else:
        raise _core.InputError("batch_size is for a function; leave it out for a built-in")
    overall, by_depth, overestimates, inconsistencies, ranges = found
    return Audit(
        **overall,
        by_depth=[Figures(**figures) for figures in by_depth],
        overestimates=[Overestimate(shaped(board, size), *rest) for board, *rest in overestimates],
        inconsistencies=[
            Inconsistency(shaped(board, size), *rest) for board, *rest in inconsistencies
        ],
        ranges=ranges,
    )

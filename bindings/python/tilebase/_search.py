"""The textbook searches, alone or side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, SupportsFloat, Union

from . import _core
from ._arguments import as_flag, as_number, as_optional_text, as_patterns, as_text
from ._arguments import as_whole_number, value_of, wrong_type
from ._boards import BoardLike, Lock, ShapeLike, Tables, Tiles, read_one, reader_for
from ._shaped import Size, shaped
from ._solutions import Solution, Stats, solution_of, stats_of
from ._tables import lookup_for
from ._views import grid

Heuristic = Union[str, Callable[[Tiles], SupportsFloat]]

_MOST_TRACED = 1_000_000


class Node(NamedTuple):
    """A state of a search. They are numbered from 1 as they are generated."""

    number: int
    parent: int | None
    move: str
    board: Tiles
    g: int
    h: float
    f: float
    expansion: int | None  # its place in the order of expansion, from 1


@dataclass(frozen=True)
class Search:
    """What a textbook search did. It has no solution if the board has none, or it was stopped."""

    solution: Solution | None
    solvable: bool
    expanded: int
    generated: int
    stopped_by: str | None  # "node_limit", "time_limit" or "memory"
    tree: str | None = field(repr=False)  # of the first states, in Graphviz's language
    method: str
    heuristic: str | None
    lower_bound: int  # it has shown that no path is shorter
    guarantee: float | None  # its path is at most so many times the distance
    peak_frontier: int
    branching_factor: float | None  # the b for which 1 + b + ... + b^length is `generated`
    stats: Stats | None = field(repr=False)
    trace: list[Node] | None = field(repr=False)


class Comparison(list[Search]):
    """Searches of one board. It prints as a table, and a notebook shows one."""

    def _rows(self) -> list[list[str]]:
        def row(one: Search) -> list[str]:
            ending = f"stopped by {one.stopped_by}" if one.stopped_by else "unsolvable"
            length = str(one.solution.length) if one.solution else ending
            counts = [f"{count:,}" for count in (one.expanded, one.generated, one.peak_frontier)]
            factor = "-" if one.branching_factor is None else f"{one.branching_factor:.3f}"
            return [one.method, one.heuristic or "-", length, *counts, factor]

        headings = "method, heuristic, length, expanded, generated, peak frontier, branching factor"
        return [headings.split(", "), *map(row, self)]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows)]
        pads = [str.ljust] * 2 + [str.rjust] * 5
        return "\n".join(
            "  ".join(pad(text, width) for pad, text, width in zip(pads, row, widths))
            for row in rows
        )

    def _repr_html_(self) -> str:
        return grid(self._rows())


def _choices(name: str, value: Any, every: Callable[[], list[str]]) -> tuple[list[Any], bool]:
    """Those that an argument names, and whether it asks to have them side by side."""
    is_list = isinstance(value, (list, tuple))
    choices: list[Any] = []
    for item in value if is_list else [value]:
        if name == "heuristic" and callable(item):
            choices.append(item)
            continue
        for word in map(str.strip, as_text(name, item, "a name, or a list of them").split(",")):
            choices += every() if word.lower() == "all" else [word]
    if not choices:
        raise wrong_type(name, "a name, or a list of them", value)
    return choices, is_list or len(choices) > 1


def _search_of(found: dict[str, Any], size: Size, name: str | None, has_trace: bool) -> Search:
    stats = stats_of(found.pop("stats"))
    stats = replace(stats, heuristic=name or stats.heuristic)
    nodes = [Node._make(node) for node in found.pop("trace")]
    return Search(
        solution_of(found.pop("solution"), size),
        expanded=stats.expanded,
        generated=stats.generated,
        heuristic=stats.heuristic,
        stats=stats,
        trace=[one._replace(board=shaped(one.board, size)) for one in nodes] if has_trace else None,
        **found,
    )


def _own_value(heuristic: Callable[[Tiles], Any], size: Size, tiles: Tiles) -> float:
    return value_of(heuristic, shaped(tiles, size))


def search(
    board: BoardLike,
    goal: BoardLike = "standard",
    *,
    method: str | Sequence[str] = "astar",
    heuristic: Heuristic | Sequence[Heuristic] | None = None,
    weight: float | None = None,
    goal_test: str | None = None,
    tie_break: str | None = None,
    node_limit: int | None = None,
    stats: bool = True,
    trace: bool = False,
    tree: bool = False,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    order: str | None = None,
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
) -> Any:
    """Runs bfs, dfs, ucs, iddfs, greedy, astar or idastar, and returns a Search with its counts.

    The heuristic is a built-in's name, or a function of a flat tuple. A list of methods or of
    heuristics, or "all", gives a Comparison, which is a list of searches. With trace=True, the
    node limit is a million unless you give one.
    """
    has_stats, has_trace = as_flag("stats", stats), as_flag("trace", trace)
    if node_limit is not None or has_trace:
        node_limit = _MOST_TRACED if node_limit is None else node_limit
        node_limit = as_whole_number("node_limit", node_limit, 1, 2**64 - 1)
    settings = (
        as_optional_text("goal_test", goal_test),
        as_optional_text("tie_break", tie_break),
        node_limit,
        as_number("weight", weight, "a number"),
        as_flag("tree", tree),
        has_trace,
    )
    asked = read_one(board, reader_for(goal, shape, rules, lock))
    size = asked.puzzle.shape
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, None, moves, order)

    has_patterns = as_patterns(patterns) is not None
    heuristic = "patterns" if heuristic is None and has_patterns else heuristic
    methods, are_several = _choices("method", method, lambda: lookup.all_methods)
    heuristics: list[Any] = [None]
    if heuristic is not None:
        heuristics, are_compared = _choices("heuristic", heuristic, lookup.all_heuristics)
        are_several |= are_compared
        if not any(map(lookup.is_informed, methods)):
            raise _core.InputError(f"{methods[0]} uses no heuristic; leave it out")

    # Every plan is checked before any search begins.
    plans = [
        (lookup.Plan(name, None if callable(one) else one, *settings), one)
        for name in methods
        for one in (heuristics if lookup.is_informed(name) else [None])
    ]
    if has_patterns and not any(plan.has_patterns for plan, _ in plans):
        raise _core.InputError("patterns= is for the heuristic 'patterns'; ask for that too")
    searches = Comparison()
    for plan, one in plans:
        if callable(one):
            found = lookup.search_own(asked.start, plan, partial(_own_value, one, size))
        else:
            found = lookup.search(asked.start, plan)
        done = _search_of(found, size, getattr(one, "__name__", None), has_trace)
        searches.append(done if has_stats else replace(done, stats=None))
    return searches if are_several else searches[0]

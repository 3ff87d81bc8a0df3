"""What pattern databases hold."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._arguments import as_patterns
from ._boards import BoardLike, Lock, ShapeLike, Tables
from ._numpy import load_numpy
from ._progress import ProgressLine
from ._space import Distribution, subject_for


@dataclass(frozen=True)
class PatternDatabase:
    """The fewest moves of some tiles that bring them home.

    A board's entry is entries()[rows()[placement, blank], order]. `placement` is the lexicographic
    rank of the set of cells that the tiles take, and `order` is that of the tiles as they are read
    row by row. Cells are numbered by their places in `cells`.
    """

    tiles: tuple[int, ...]
    cells: tuple[int, ...] = field(repr=False)  # all that are not locked or walls
    histogram: Distribution = field(repr=False)  # the number of entries with each value
    _database: _core.PatternDatabase = field(repr=False, compare=False)
    _subject: _core.Subject = field(repr=False, compare=False)

    def entries(self, *, progress: bool | None = None) -> Any:
        """A uint8 array. A file has only one bit of each entry, so they are worked out again."""
        entries = load_numpy().empty(self._database.shape, "uint8")
        with ProgressLine(progress) as show:
            self._subject.fill_entries(show, self._database, entries)
        return entries

    def rows(self) -> Any:
        """An int32 array. For each placement and cell, the row for a blank there; -1 at a tile."""
        rows = load_numpy().frombuffer(self._database.rows(), "int32")
        return rows.reshape(-1, len(self.cells)).copy()


def pattern_databases(
    shape: ShapeLike | None = None,
    goal: BoardLike = "standard",
    *,
    patterns: str | bool = False,
    lock: Lock = None,
    rules: str = "single",
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
) -> list[PatternDatabase]:
    """Those that the heuristic "patterns" adds up. They are made if they are missing."""
    subject = subject_for(shape, None, goal, lock, rules, tables, threads, generate)
    return [
        PatternDatabase(tuple(one.tiles), tuple(one.cells), Distribution(one.counts), one, subject)
        for one in subject.pattern_databases(as_patterns(patterns))
    ]

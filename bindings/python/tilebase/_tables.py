"""The tables that calls share, and one call's way to ask them."""

from __future__ import annotations

import os
from functools import lru_cache

from . import _core
from ._arguments import as_flag, as_optional_text, as_patterns, as_tables, as_text, as_threads
from ._arguments import as_time_limit, as_whole_number
from ._boards import Tables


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


def forget_tables() -> None:
    _tablebase.cache_clear()


def lookup_for(
    puzzle: _core.Puzzle,
    tables: Tables,
    generate: bool,
    patterns: str | bool,
    time_limit: float | None,
    threads: int | None,
    moves: str = "blank",
    order: str | None = None,
    width: int | None = None,
) -> _core.Lookup:
    return _core.Lookup(
        open_tables(tables, generate),
        puzzle,
        as_optional_text("order", order),
        as_text("moves", moves),
        as_time_limit(time_limit),
        as_threads(threads),
        None if width is None else as_whole_number("width", width, 1, _core.max_width),
        as_patterns(patterns),
    )

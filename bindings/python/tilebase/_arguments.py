"""Checks each argument's type by name, and hands the library only Python's plain types."""

from __future__ import annotations

import os
import reprlib
from array import array as packed
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral
from typing import Any

from ._core import InputError, parse_size


class InputTypeError(InputError, TypeError):
    """An argument is of the wrong type."""

    __module__ = "tilebase"


def wrong_type(name: str, expected: str, value: object) -> InputTypeError:
    kind = type(value).__name__
    return InputTypeError(f"{name} takes {expected}, not {reprlib.repr(value)} (of type {kind})")


def as_text(name: str, value: object, expected: str = "a string") -> str:
    with suppress(UnicodeError):
        if isinstance(value, str):
            return value.encode().decode()  # refuses a lone surrogate
        if isinstance(value, (bytes, bytearray)):
            return value.decode()
    raise wrong_type(name, expected, value)


def as_optional_text(name: str, value: object) -> str | None:
    return None if value is None else as_text(name, value)


def as_flag(name: str, value: object) -> bool:
    # A string or a list has no __bool__, and "no" would count as true.
    if hasattr(value, "__bool__"):
        with suppress(ValueError):
            return bool(value)
    raise wrong_type(name, "True or False", value)


def as_whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return int(value)
    expected = f"a whole number from {least} to {most}"
    if isinstance(value, Integral):
        raise InputError(f"{name} takes {expected}, not {value!r}")
    raise wrong_type(name, expected, value)


def as_threads(value: object) -> int:
    return 0 if value is None else as_whole_number("threads", value, 1, 1024)


def as_number(name: str, value: Any, expected: str) -> float | None:
    if value is None:
        return None
    if not isinstance(value, (str, bytes, bytearray, memoryview)):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise wrong_type(name, expected, value)


def as_time_limit(value: object) -> float | None:
    return as_number("time_limit", value, "a number of seconds")


def as_patterns(value: object) -> str | None:
    """Empty for the usual partition."""
    if value is None or isinstance(value, bool):
        return "" if value else None
    return as_text("patterns", value, "True, False or a partition like '5-5-5'")


def as_lock(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return as_text("lock", value) if value else None
    tiles = value.tolist() if hasattr(value, "ndim") and not isinstance(value, type) else value
    tiles = [tiles] if isinstance(tiles, Integral) else tiles
    if isinstance(tiles, (list, tuple, range, set, frozenset)):
        if all(isinstance(tile, Integral) for tile in tiles):
            return ",".join(map(str, tiles)) or None
    raise wrong_type("lock", "tiles' numbers, like [1, 2, 3] or '1-3'", value)


def as_memory(value: object) -> int | None:
    if value is None:
        return None
    if isinstance(value, Integral):
        return as_whole_number("memory", value, 1, 2**60)
    return parse_size("memory", as_text("memory", value, "a number of bytes or a size like '8G'"))


def _as_path(name: str, value: Any, expected: str) -> bytes | None:
    if value is None:
        return None
    with suppress(TypeError, UnicodeError):
        if b"\0" not in os.fsencode(value):
            return os.fsencode(value)
    raise wrong_type(name, expected, value)


def as_tables(value: object) -> bytes | None:
    return _as_path("tables", value, "the path of a folder or of one table")


def as_scratch(value: object) -> bytes | None:
    return _as_path("scratch", value, "the path of a folder")


def value_of(heuristic: Callable[[Any], Any], board: Any) -> float:
    """What a user's function gives for a board, as a plain float."""
    value = heuristic(board)
    with suppress(TypeError, ValueError, OverflowError):
        return float(packed("d", [value])[0])
    raise InputError(f"the heuristic gave {reprlib.repr(value)} for {board}; return a number")

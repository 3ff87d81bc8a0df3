"""Checks each argument's type by name, and hands the library only Python's plain types."""

from __future__ import annotations

import os
import reprlib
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


def as_time_limit(value: Any) -> float | None:
    if value is None:
        return None
    if not isinstance(value, (str, bytes, bytearray, memoryview)):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise wrong_type("time_limit", "a number of seconds", value)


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

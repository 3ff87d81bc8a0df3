"""Uses the libtilebase.so that $TILEBASE_LIBRARY names, as another language would."""

import ctypes
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int32, c_void_p
from pathlib import Path

import pytest

LIBRARY = os.environ["TILEBASE_LIBRARY"]
ROOT = Path(__file__).parents[3]
BAD_INPUT, BAD_TABLE, FAILED_IO, CANCELLED = 1, 4, 6, 8
Progress = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_double)
library = ctypes.CDLL(LIBRARY)


class Solution(ctypes.Structure):
    _fields_ = [
        ("length", c_int32),
        ("lower_bound", c_int32),
        ("moves", c_void_p),
        ("by_blank", c_char_p),
    ]


class Failure(Exception):
    pass


def call(name: str, *arguments: object) -> None:
    error = ctypes.create_string_buffer(1024)
    status = getattr(library, "tilebase_" + name)(*arguments, error)
    if status != 0:
        raise Failure(status, error.value.decode())


def opened(shape: bytes, goal: bytes, tables: object) -> c_void_p:
    puzzle = c_void_p()
    call("open", shape, goal, None, str(tables).encode(), byref(puzzle))
    return puzzle


def distance(puzzle: c_void_p, board: str) -> int:
    found = c_int32()
    call("distance", puzzle, board.encode(), byref(found))
    return found.value


def published(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (ROOT / "data/boards" / name).read_text().splitlines()]


def test_it_exports_just_the_headers_functions_under_a_soname() -> None:
    header = (ROOT / "bindings/c/include/tilebase.h").read_text()
    listing = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
    exported = {line.split()[-1] for line in listing.splitlines()}
    assert exported == set(re.findall(r"\b(tilebase_\w+)\(", header))
    assert "[libtilebase.so.1]" in subprocess.check_output(["readelf", "-d", LIBRARY], text=True)


def test_a_path() -> None:
    puzzle = opened(b"3x3", b"spiral", "")
    path = POINTER(Solution)()
    call("solve", puzzle, b"283104765", byref(path))
    assert (path[0].length, path[0].by_blank) == (4, b"ULDR")
    library.tilebase_free(path)
    library.tilebase_close(puzzle)


def test_threads_share_a_puzzle(tmp_path: Path) -> None:
    puzzle = opened(b"4x4", b"blank-first", tmp_path)
    call("generate", puzzle, None, b"6-6-3")
    call("set_time_limit", puzzle, c_double(0))
    boards, distances = zip(*published("korf-100.tsv")[:12])
    with ThreadPoolExecutor(4) as pool:
        assert tuple(pool.map(lambda board: str(distance(puzzle, board)), boards)) == distances
    library.tilebase_close(puzzle)


def test_another_thread_cancels() -> None:
    puzzle = opened(b"4x4", b"standard", "")
    searching = threading.Event()
    progress = Progress(lambda *_: searching.set())
    call("set_progress", puzzle, progress, None)
    call("set_time_limit", puzzle, c_double(0))
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(distance, puzzle, published("4x4-hardest.tsv")[0][0])
        assert searching.wait(60)
        library.tilebase_cancel(puzzle)
        with pytest.raises(Failure) as failure:
            answer.result()
    assert failure.value.args[0] == CANCELLED
    library.tilebase_close(puzzle)


def test_a_damaged_table_is_named(tmp_path: Path) -> None:
    puzzle = opened(b"2x5", b"standard", tmp_path)
    call("generate", puzzle, b"compact", None)
    (table,) = tmp_path.iterdir()
    table.write_bytes(table.read_bytes()[:-1])
    with pytest.raises(Failure, match=table.name) as failure:
        distance(puzzle, "1234567809")
    assert failure.value.args[0] == BAD_TABLE
    library.tilebase_close(puzzle)
    with pytest.raises(Failure, match="is a file") as failure:
        opened(b"2x5", b"standard", table)
    assert failure.value.args[0] == BAD_INPUT


@pytest.mark.parametrize("padding", ["", "a", "aa"])
def test_a_long_message_is_cut_between_characters(tmp_path: Path, padding: str) -> None:
    puzzle = opened(b"2x2", b"standard", tmp_path / (padding + "\u76d8" * 500))
    with pytest.raises(Failure) as failure:
        call("generate", puzzle, None, None)
    status, message = failure.value.args
    assert status == FAILED_IO and 1020 < len(message.encode()) < 1024
    library.tilebase_close(puzzle)

"""The installed package, against a plain BFS and published figures."""

import doctest
import os
import signal
import threading
from collections import deque
from pathlib import Path

import numpy
import pytest

import tilebase

ROOT = Path(__file__).resolve().parents[3]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARD_5X5 = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"


@pytest.fixture(autouse=True)
def own_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def neighbours(board):
    blank = board.index(0)
    for name, step in zip("LURD", (-1, -3, 1, 3)):
        cell = blank + step
        if 0 <= cell < 9 and (abs(step) == 3 or cell // 3 == blank // 3):
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield name, tuple(tiles)


@pytest.fixture(scope="module")
def plain():
    distances = {GOAL: 0}
    queue = deque([GOAL])
    while queue:
        board = queue.popleft()
        for _, after in neighbours(board):
            if after not in distances:
                distances[after] = distances[board] + 1
                queue.append(after)
    return distances


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/recipes.md", "docs/zh.md"])
def test_documented_examples(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize("kind", ["uint8", "int8", "int64", ">i4", "float32"])
def test_an_array_of_every_board(plain, kind):
    boards = numpy.array(list(plain), kind)
    assert tilebase.distance(boards).tolist() == list(plain.values())
    assert tilebase.distance(boards[::-7].reshape(-1, 3, 3)).tolist() == list(plain.values())[::-7]


def test_arrays_at_the_edges():
    assert tilebase.distance(numpy.zeros((0, 9), int)).shape == (0,)
    assert tilebase.distance(numpy.array([GOAL])).tolist() == [0]
    assert tilebase.distance(numpy.array([GOAL, (2, 1) + GOAL[2:]])).tolist() == [0, -1]
    assert tilebase.distance(numpy.array([[1, 2, 3, 4, 0, 5]] * 2), shape=(2, 3)).tolist() == [1, 1]
    assert tilebase.distance(numpy.roll(numpy.arange(16), -1).reshape(4, 4)) == 0
    for row in ([1, 1, 3, 4, 5, 6, 7, 8, 2], [65537, 2, 3, 4, 5, 6, 7, 8, 0]):
        with pytest.raises(tilebase.InputError, match="board 1 of the array"):
            tilebase.distance(numpy.array([GOAL, row]))
    with pytest.raises(tilebase.InputError, match="whole numbers"):
        tilebase.distance(numpy.array([GOAL, GOAL]) * 1.5)


def test_every_form_of_a_board():
    rows = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    array = numpy.array(rows)
    forms = ["867254301", rows, tuple(map(tuple, rows)), array, array.ravel(), list(array)]
    forms += [array * 1.0, list(array.ravel()), list("8672543_1"), ["867", "254", "301"]]
    assert [tilebase.distance(form) for form in forms] == [31] * len(forms)
    assert tilebase.distance([1, 2, 3, 4, 0, 5], [[1, 2, 3], [4, 5, 0]]) == 1


def test_paths_and_best_moves(plain):
    for board in list(plain)[::997]:
        solution = tilebase.solve(board)
        assert [plain[step] for step in solution.boards()] == list(range(plain[board], -1, -1))
        best = [name for name, after in neighbours(board) if plain[after] < plain[board]]
        assert tilebase.best_moves(board) == best
        assert tilebase.check(board, list(solution.moves)).verdict == "optimal"
        assert tilebase.check(board, list(solution.boards())).verdict == "optimal"


def test_an_unsolvable_board():
    assert tilebase.solve("213456780") is None
    assert tilebase.distance("213456780") is None
    assert tilebase.best_moves("213456780") == []
    assert tilebase.check("213456780", None) and not tilebase.check("213456780", "U")
    assert list(tilebase.solve("213456780", rules="diagonal").boards())[-1] == GOAL


def test_samples_and_depths(plain):
    assert tilebase.depths() == numpy.bincount(list(plain.values())).tolist()
    boards = tilebase.sample(depth=20, count=50, seed=3)
    assert len(set(boards)) == 50 and {plain[board] for board in boards} == {20}
    assert boards == tilebase.sample(depth=20, count=50, seed=3, threads=1)
    with pytest.raises(tilebase.InputError, match="only 2 .* allow_fewer="):
        tilebase.sample(depth=31, count=3)


def test_an_audit_gives_the_published_figures():
    def with_blank(board):
        homes = ((tile - 1) % 9 for tile in board)
        return sum(abs(at // 3 - to // 3) + abs(at % 3 - to % 3) for at, to in enumerate(homes))

    result = tilebase.audit(with_blank)
    assert (result.overestimated, result.inconsistent) == (4650, 136080)
    assert result == tilebase.audit("manhattan-blank")
    assert not result and tilebase.audit("manhattan")
    with pytest.raises(ZeroDivisionError):
        tilebase.audit(lambda board: 1 / 0)
    with pytest.raises(tilebase.InputError, match="return a number"):
        tilebase.audit(lambda board: None)


def test_generated_tables_are_used_and_checked():
    hardest = "05321/94876"
    (table,) = tilebase.generate("2x5", layout="compact")
    assert tilebase.distance(hardest, tables=table) == tilebase.distance(hardest) == 55
    assert len(tilebase.generate((2, 5), patterns="3-3-3", tables="patterns")) == 3
    assert tilebase.distance(hardest, tables="patterns") == 55
    Path("cut.tlb").write_bytes(table.read_bytes()[:-1])
    with pytest.raises(tilebase.TableError):
        tilebase.distance(hardest, tables="cut.tlb")
    with pytest.raises(OSError):
        tilebase.generate("2x2", tables="cut.tlb/inside")


def test_bad_input_names_its_remedy():
    with pytest.raises(ValueError, match="shape="):
        tilebase.distance([1, 2, 3, 4, 5, 0])
    with pytest.raises(tilebase.InputError, match="single, multi or diagonal"):
        tilebase.solve(GOAL, rules="knight")
    with pytest.raises(tilebase.InputError, match="several boards"):
        tilebase.distance([GOAL, GOAL])
    with pytest.raises(tilebase.InputError, match="time_limit"):
        tilebase.distance(GOAL, time_limit=-1)
    with pytest.raises(TypeError):
        tilebase.distance(123456780)


def test_a_search_that_runs_out_of_time():
    solution = tilebase.solve(HARD_5X5, "blank-first", time_limit=0.05)
    assert solution.distance is None and solution.lower_bound <= 95 <= solution.length
    assert list(solution.boards())[-1] == tuple(range(25))
    with pytest.raises(tilebase.OutOfReach) as caught:
        tilebase.distance(HARD_5X5, "blank-first", time_limit=0.05)
    assert (caught.value.code, caught.value.line) == ("out_of_time", None)


@pytest.mark.parametrize(
    "work",
    [
        lambda: tilebase.solve(HARD_5X5, "blank-first", time_limit=0),
        lambda: [tilebase.generate("3x4", rules="diagonal") for _ in range(100)],
    ],
)
def test_ctrl_c(work, tmp_path):
    # A background job starts with SIGINT ignored, and the work would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert all(path.suffix == ".tlb" for path in tmp_path.iterdir())

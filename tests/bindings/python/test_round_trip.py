"""Whatever the package returns reads back as itself, and a batch of one is a batch."""

import copy
import pickle
import random

import numpy
import pytest

import tilebase

# Those with a square number of cells would pass for squares.
SHAPES = ["2x3", "4x2", "3x3", "2x5", "4x4", "2x8", "8x2", "4x9", "12x3"]
DEPTH = 3


@pytest.fixture(autouse=True)
def no_tables_are_made(monkeypatch):
    monkeypatch.setenv("TILEBASE_GENERATE", "0")


def draw_puzzle(shape, seed):
    chance = random.Random(f"{shape} {seed}")
    rows, columns = map(int, shape.split("x"))
    tiles = chance.sample(range(rows * columns), rows * columns)
    alike = [(tile + 1) // 2 for tile in tiles]
    own = [numpy.reshape(one, (rows, columns)).tolist() for one in (tiles, alike)]
    goal = ["standard", "blank-first", "spiral", "row", *own][seed]
    return {"goal": goal, "rules": chance.choice(["single", "multi", "diagonal"])}


def copies(value):
    yield from (value, value[:], copy.copy(value), copy.deepcopy(value))
    for protocol in 2, pickle.HIGHEST_PROTOCOL:
        yield pickle.loads(pickle.dumps(value, protocol))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shape", SHAPES)
def test_boards_read_back(shape, seed):
    puzzle = draw_puzzle(shape, seed)
    size = tuple(map(int, shape.split("x")))

    def check_one(board, depth):
        for form in copies(board):
            solution = tilebase.solve(form, **puzzle)
            assert (solution.shape, solution.distance) == (size, depth)

    def check_many(boards, depth):
        for form in *copies(boards), boards[:1], boards[::-1], list(boards):
            assert tilebase.distance(form, **puzzle).tolist() == [depth] * len(form)
        check_one(boards[-1], depth)

    for array in False, True:
        boards = tilebase.sample(shape, depth=DEPTH, count=2, seed=seed, array=array, **puzzle)
        check_many(boards, DEPTH)
        actions = tilebase.best_moves(boards, **puzzle).argmax(1)
        check_many(tilebase.apply(boards, actions, **puzzle), DEPTH - 1)
        move = tilebase.best_moves(boards[0], **puzzle)[0]
        check_one(tilebase.apply(boards[0], move, **puzzle), DEPTH - 1)
    joined = numpy.concatenate([boards, boards])
    for form in joined, boards[[1, 0]], boards.astype(float), boards + 0, boards.tolist():
        check_many(form, DEPTH)

    solution = pickle.loads(pickle.dumps(tilebase.solve(boards[0], **puzzle)))
    check_one(solution.start, DEPTH)
    for made, board in enumerate(solution.boards()):
        check_one(board, DEPTH - made)
    for answer in solution.moves, list(solution.boards()):
        assert tilebase.check(solution.start, answer, **puzzle).verdict == "optimal"
    check_one(tilebase.search(boards[0], method="bfs", **puzzle).solution.start, DEPTH)


def test_flat_boards_are_still_tuples_and_arrays():
    (board,) = tilebase.sample("2x8", depth=0)
    array = tilebase.sample("2x8", depth=0, array=True)
    tiles = (*range(1, 16), 0)
    assert (board, repr(board), hash(board)) == (tiles, repr(tiles), hash(tiles))
    assert (array.shape, array.dtype, array.tolist()) == ((1, 16), "uint8", [list(tiles)])
    assert type(array.max()) is numpy.uint8 and type(board[:3]) is tuple
    assert tilebase.distance(tilebase.apply(board, "U"), board) == 1


def test_a_remembered_shape_is_never_overruled():
    wide, square = (tilebase.sample(shape, depth=5, count=2, seed=1) for shape in ("2x8", "4x4"))
    for boards in wide, wide[0], tilebase.sample("2x8", count=2, array=True):
        with pytest.raises(tilebase.InputError):
            tilebase.distance(boards, shape="4x4")
    for mixed in wide + square, square + wide:
        with pytest.raises(tilebase.InputError, match="board 2 of"):
            tilebase.distance(mixed)


def test_the_boards_of_an_audit_read_back():
    assert tilebase.audit(tilebase.distance, "2x3").exact == 360
    assert tilebase.audit(tilebase.distance, "3x2", batch_size=359).exact == 360
    found = tilebase.audit("manhattan-blank", "2x3")
    for fault in found.overestimates[0], found.inconsistencies[0]:
        assert tilebase.distance(fault.board) == fault.distance


ROWS = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
FORMS = ["123456078", "1 2 3/4 5 6/_ 7 8", str(ROWS), ROWS, sum(ROWS, []), tuple(sum(ROWS, []))]
FORMS += [numpy.array(ROWS), numpy.ravel(ROWS), numpy.array(ROWS, float), list("123456078")]
FORMS += [["123", "456", "078"], numpy.array(list("123456078")), '{"start": "123456078"}']
FORMS += [[1, 2, 3, 4, 5, 6, blank, 7, 8] for blank in (None, -1, 9, "_")]


@pytest.mark.parametrize("board", FORMS, ids=repr)
def test_a_batch_of_one_is_a_batch(board):
    assert tilebase.distance(board) == 2
    for boards in [board], (board,), [board, board]:
        count = len(boards)
        assert tilebase.distance(boards).tolist() == [2] * count
        assert tilebase.heuristic(boards).tolist() == [2] * count
        assert tilebase.best_moves(boards).tolist() == [[False, False, True, False]] * count
        assert tilebase.legal_moves(boards).tolist() == [[False, True, True, False]] * count
        after = tilebase.apply(boards, ["RR"] * count)
        assert after.reshape(count, 9).tolist() == [[1, 2, 3, 4, 5, 6, 7, 8, 0]] * count


def test_other_batches_of_one_and_of_none():
    pandas = pytest.importorskip("pandas")
    text = ["123456078"]
    for boards in numpy.array(text), numpy.array([list(*text)]), pandas.Series(text):
        assert tilebase.distance(boards).tolist() == [2]
    assert tilebase.distance([]).shape == (0,) and tilebase.best_moves([]).shape == (0, 4)

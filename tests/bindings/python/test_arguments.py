"""Every argument of every function, given a value of the wrong type."""

import inspect
from decimal import Decimal

import numpy
import pytest

import tilebase

FUNCTIONS = [one for one in map(vars(tilebase).get, tilebase.__all__) if inspect.isfunction(one)]
PARAMETERS = [(one, name) for one in FUNCTIONS for name in inspect.signature(one).parameters]
SOUND = {"board": "12/03", "answer": "R", "shape": "2x2", "heuristic": "manhattan"}
SOUND |= {"path": "R"}
FLAGS = ["per_depth", "one_path", "allow_fewer", "generate", "array", "steps", "tree"]
FLAGS += ["skip_illegal", "every_board", "fill", "deepest", "along_paths", "distances", "progress"]
FLAGS += ["stats", "trace"]
SEQUENCES = ["board", "goal", "answer", "shape", "path"]

# What a few arguments take, of the values that are wrong for the others.
ALSO_RIGHT = {"answer": str, "key": dict, "lock": (set, list, tuple, numpy.ndarray)}
ALSO_RIGHT |= {"depth": (list, numpy.ndarray)}


def wrong_values(name):
    yield from (object(), {"a": 1}, {1}, iter([]), "\ud800")
    if name not in FLAGS:
        yield 1j
    if name not in FLAGS + ["time_limit", "weight"]:
        yield 1.5
    if name not in SEQUENCES:
        yield from ([1, 2], (1, 2, 3), numpy.array([2, 2]))
    elif name != "shape":
        yield from (123456780, [[1, object()], [3, 0]], numpy.ndarray)
    if name in FLAGS + ["time_limit", "depth", "count", "seed", "threads", "batch_size", "weight"]:
        yield "1"


@pytest.mark.parametrize("function, name", PARAMETERS)
def test_a_wrong_type_is_named(function, name):
    parameters = inspect.signature(function).parameters
    sound = {key: value for key, value in SOUND.items() if key in parameters}
    if function is tilebase.handout:
        sound["board"] = [sound["board"]]
    for value in wrong_values(name):
        if isinstance(value, ALSO_RIGHT.get(name, ())):
            continue
        with pytest.raises(TypeError, match=f"^{name} takes ") as caught:
            function(**{**sound, name: value})
        assert isinstance(caught.value, tilebase.InputError)


def test_an_array_of_strings():
    assert tilebase.distance(numpy.array([list("867"), list("254"), list("301")])) == 31
    assert tilebase.distance(numpy.array([list("867254301")] * 2)).tolist() == [31, 31]


def test_the_shape_of_an_array_is_checked():
    boards = numpy.array([[[1, 2, 3], [4, 0, 5]]] * 2)
    assert tilebase.distance(boards, shape="2x3").tolist() == [1, 1]
    with pytest.raises(tilebase.InputError, match="are 2x3, not 3x2; leave out shape="):
        tilebase.distance(boards, shape="3x2")
    with pytest.raises(TypeError, match="^shape takes "):
        tilebase.distance(boards.reshape(2, 6), shape=numpy.array([2, 3]))


def test_types_that_stand_for_the_plain_ones(tmp_path):
    keywords = {"rules": b"multi", "time_limit": Decimal(1), "tables": bytes(tmp_path)}
    assert tilebase.distance("123045", shape=[2, 3], **keywords) == 1
    one = numpy.int64(1)
    drawn = tilebase.sample(depth=(one, 2), count=one, seed=one, per_depth=numpy.True_, threads=one)
    assert drawn == tilebase.sample(depth=(1, 2), seed=1, per_depth=True)

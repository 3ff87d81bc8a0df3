"""Batches with hard boards and unreadable replies in them, and their progress."""

import io
import pickle
import re
import sys
from xml.etree import ElementTree

import numpy
import pytest

import tilebase

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SOLVED = (*range(1, 49), 0)
NEAR, SWAPPED = SOLVED[:-2] + (0, 48), (2, 1) + SOLVED[2:]
FAR = (*range(48, 0, -1), 0)  # an even permutation, hundreds of moves away
MIXED = [NEAR, FAR, SWAPPED, SOLVED, FAR]


def test_a_board_out_of_reach_costs_no_other_distance():
    with pytest.warns(RuntimeWarning, match="2 of 5 boards are out of reach") as caught:
        found = tilebase.distance(MIXED, time_limit=0.2)
    assert [warning.filename for warning in caught] == [__file__]
    numpy.save("labels.npy", found)
    assert numpy.load("labels.npy").tolist() == [1, -2, -1, 0, -2]
    assert list(found.missing) == [1, 4]
    assert pickle.loads(pickle.dumps(found)).missing == found.missing
    for lower, upper in found.missing.values():
        assert lower >= tilebase.heuristic(FAR) and (upper is None or upper > lower)
    assert not hasattr(found[1:], "missing") and type(found.max()) is numpy.int32
    assert tilebase.distance([NEAR]).missing == {}


def test_its_best_moves_are_masked():
    with pytest.warns(RuntimeWarning, match="masked"):
        mask = tilebase.best_moves(MIXED, time_limit=0.2)
    assert mask.any(axis=1).tolist() == [True, None, False, False, None]
    assert list(mask.missing) == [1, 4] and mask[0].tolist() == [False, False, True, False]


def test_it_still_gets_a_path_and_a_grade():
    near, far, swapped, *_ = solutions = tilebase.solve(MIXED, time_limit=0.2)
    assert (near.moves, far.distance, swapped) == ("R", None, None)
    assert list(far.boards())[-1] == SOLVED
    grades = tilebase.check(MIXED, [one and one.moves for one in solutions], time_limit=0.2)
    assert [bool(grade) for grade in grades] == [True, False, False, True, False]
    assert grades[1].verdict in ("valid", "suboptimal")


def test_a_bad_board_is_found_before_any_search():
    with pytest.raises(tilebase.InputError, match="board 2 of"):
        tilebase.distance([FAR, FAR, (1,) + SOLVED[:-2] + (0,)], time_limit=0, threads=1)


@pytest.mark.parametrize("form", [(9,), (3, 3), (1, 3, 3), (3, 3, 1), (1, 9)])
def test_solve_check_and_apply_take_arrays(plain, form):
    flat = list(plain)[::3001]
    boards = numpy.reshape(flat, (-1, *form))
    solutions = tilebase.solve(boards)
    assert [(one.start, one.length) for one in solutions] == [(one, plain[one]) for one in flat]
    assert solutions[-1] == tilebase.solve(flat[-1]) and tilebase.solve(boards[:1]) == solutions[:1]
    paths = [one.moves for one in solutions]
    assert all(tilebase.check(boards, paths)) and not any(tilebase.check(boards[1:], paths[:-1]))
    after = tilebase.apply(boards, paths)
    assert after.shape == boards.shape and (after.reshape(-1, 9) == GOAL).all()


def test_batches_that_make_no_sense():
    assert tilebase.solve([]) == tilebase.check([], []) == []
    with pytest.raises(tilebase.InputError, match=r"shape \(2, 9, 3, 3\)"):
        tilebase.solve(numpy.zeros((2, 9, 3, 3), int))
    with pytest.raises(tilebase.InputError, match="2 boards, but answer has 3"):
        tilebase.check([GOAL, GOAL], ["", "", ""])
    with pytest.raises(TypeError, match="for each of many boards"):
        tilebase.check([GOAL, GOAL], "LR")


REPLIES = [
    ("<think>UU is wrong. <answer>UU</answer>?</think> <answer>U L D R</answer>", "optimal"),
    ("First up, then left.\nFinal answer: URLLDR", "suboptimal"),
    ("So it is \\boxed{UU}", "illegal"),
    ("I would go up, left, down and right, I think.", "error"),
    ("Cut short \ud83d", "error"),
    ("\0", "error"),
    (None, "not_solved"),
]


def test_replies():
    replies, verdicts = zip(*REPLIES)
    grades = tilebase.check(["283104765"] * len(replies), replies, "spiral")
    assert [grade.verdict for grade in grades] == list(verdicts)
    assert grades == [tilebase.check("283104765", reply, "spiral") for reply in replies]
    assert [grade.graded for grade in grades[:3]] == ["U L D R", "URLLDR", "UU"]
    assert [grade.shorter for grade in grades[:3]] == [None, "ULDR", None]


def test_either_convention():
    grades = tilebase.check(["a1"] * 3, ["ULDR", "DRUL", "RLDRUL"], "b", moves="either", steps=True)
    assert [grade.convention for grade in grades] == ["blank", "tile", "tile"]
    assert grades[0] and grades[1] and grades[2].shorter == "DRUL"
    assert "".join(step.move for step in grades[1].steps) == "DRUL"


def test_answers_that_are_actions():
    actions = numpy.array([[2, 2, -1], [1, 3, 2], [2, 9, 2]])
    grades = tilebase.check(["123456078"] * 3, actions)
    assert [grade.verdict for grade in grades] == ["optimal", "not_solved", "error"]
    assert tilebase.check(["123456078"], numpy.array([[7, 8]]), moves="numbers")[0]


def test_a_handout():
    key = {"<q1>": "123456708", "q2": "213456780"}
    for form, ids in (key, list(key)), (list(key.values()), ["1", "2"]):
        page = tilebase.handout(form)
        words = " ".join(ElementTree.fromstring(page).itertext())
        assert all(name in words for name in ids) and "unsolvable" not in words.lower()
    assert "&lt;q1&gt;" in tilebase.handout(key, format="html")
    assert "unsolvable" in tilebase.svg(key["q2"], goal="standard").lower()
    assert "unsolvable" not in tilebase.svg(key["q2"], goal="spiral").lower()
    assert tilebase.svg(key["q2"], goal="spiral") == tilebase.svg(key["q2"])


def test_a_class_by_its_key():
    pandas = pytest.importorskip("pandas")
    key = {"q1": "123456708", "q2": "123456078"}
    sheet = pandas.read_csv(io.StringIO("student,id,answer\ns1,q2,RR\ns2,q1,\ns1,q1,U\ns2,q2,?!"))
    frame = pandas.DataFrame({"id": list(key), "board": list(key.values())})
    for form in key, frame:
        totals = tilebase.check(sheet["id"], sheet["answer"], key=form, totals=sheet["student"])
        assert {name: [v for v in row if row[v]] for name, row in totals.items()} == {
            "s1": ["optimal", "not_solved"],
            "s2": ["not_solved", "error"],
        }
        assert tilebase.check("q1", "R", key=form)
        with pytest.raises(tilebase.InputError, match="no id 'q3'"):
            tilebase.check(["q1", "q3"], ["R", "R"], key=form)
    with pytest.raises(tilebase.InputError, match="'q1' twice"):
        tilebase.check("q1", "R", key=pandas.concat([frame, frame]))
    assert all(tilebase.check([key["q1"]] * 2, pandas.Series([8, 8.0], [5, 3])))


def test_a_sample_with_its_distances(plain):
    boards, labels = tilebase.sample(depth=[20, 5, 9], count=6, seed=1, distances=True)
    assert labels == [plain[board] for board in boards] and sorted(labels) == [5, 5, 9, 9, 20, 20]
    assert sorted(tilebase.sample(depth=range(3, 9, 2), distances=True)[1]) == [3, 5, 7]
    array, labels = tilebase.sample(count=99, seed=1, along_paths=True, distances=True, array=True)
    assert labels.dtype == "int32" and labels[1] == labels[0] - 1
    assert labels.tolist() == [plain[tuple(row)] for row in array.tolist()]
    with pytest.warns(RuntimeWarning, match="2 of 2 boards"):
        assert tilebase.sample("7x7", count=2, distances=True)[1] == [-2, -2]


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize(
    "stream, progress, is_shown",
    [
        (Terminal, None, True),
        (Notebook, None, True),
        (io.StringIO, None, False),
        (io.StringIO, True, True),
        (Terminal, False, False),
    ],
)
def test_where_progress_shows(stream, progress, is_shown, monkeypatch):
    monkeypatch.setattr(tilebase._progress, "_SECONDS_BEFORE", 0)
    monkeypatch.setattr(sys, "stderr", stream())
    tilebase.solve([FAR, FAR], time_limit=0.15, threads=1, progress=progress)
    lines = r"(tilebase: [012] of 2 boards, \d+%[^\r\n]*\r)+tilebase: done in \d+ s *\n"
    assert re.fullmatch(lines if is_shown else "", sys.stderr.getvalue())


def test_a_short_batch_shows_nothing(monkeypatch):
    monkeypatch.setattr(tilebase._progress, "_SECONDS_BEFORE", 1000)
    monkeypatch.setattr(sys, "stderr", Terminal())
    tilebase.solve([FAR], time_limit=0.05)
    assert sys.stderr.getvalue() == ""

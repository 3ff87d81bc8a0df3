"""Grading answers, one at a time or by the class."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import isnan
from numbers import Real
from typing import Any, NamedTuple

from . import _core
from ._arguments import as_flag, as_text, as_threads, wrong_type
from ._arrays import Many, read_any
from ._boards import Array, BoardLike, Lock, ShapeLike, Tables, reader_for, text_of
from ._moves import move_names
from ._numpy import load_numpy
from ._progress import ProgressLine
from ._tables import lookup_for


class Step(NamedTuple):
    move: str
    tile: int | str  # "?" if the goal does not name it
    distance: int | None  # after the move; None if there is none, or time ran out


@dataclass(frozen=True)
class Grade:
    """The verdict is optimal, suboptimal, valid, illegal, not_solved or error.

    Only optimal is true.
    """

    verdict: str
    solvable: bool
    distance: int | None
    length: int | None
    step: int | None
    better: str | None
    other_convention: bool
    explanation: str
    excess: int | None = None  # the moves beyond the optimum, if the answer solves the board
    steps: tuple[Step, ...] = field(default=(), repr=False)  # the legal moves, if asked for
    graded: str = ""  # the answer's text: of a reply, only the part that is marked
    convention: str | None = None  # that its moves were read in, if it has any
    shorter: str | None = None  # if the answer is suboptimal, the best path that was found

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


def _grade_of(found: dict[str, Any]) -> Grade:
    return Grade(steps=tuple(map(Step._make, found.pop("steps"))), **found)


def _answer_text(answer: object) -> str:
    """A missing answer is null. pandas writes one as NaN or NA."""
    is_nan = isinstance(answer, float) and isnan(answer)
    if answer is None or is_nan or type(answer).__name__ == "NAType":
        return "null"
    if isinstance(answer, str):  # a reply that was cut short may end in half a character
        return answer.encode(errors="replace").decode()
    return text_of("answer", answer)


def _cell_text(answer: object) -> str:
    """A column of answers that name tiles may have been read as numbers."""
    return _answer_text([answer] if isinstance(answer, Real) and not isnan(answer) else answer)


def _spelled_actions(rows: Any, names: list[str]) -> list[Any]:
    """Whole numbers are actions, as for apply. One that names no move makes its answer an error."""
    rows = load_numpy().asarray(rows)
    if rows.dtype.kind not in "iu":
        return list(rows)
    words = dict(enumerate(names))
    return [
        " ".join(words.get(action, f"action{action}") for action in row if action != -1)
        for row in rows.tolist()
    ]


def _one_for_each(name: str, values: Any, count: int) -> list[Any]:
    if isinstance(values, (str, bytes, Mapping, set)) or not hasattr(values, "__len__"):
        raise wrong_type(name, "a list with an item for each of many boards", values)
    if len(values) != count:
        raise _core.InputError(f"there are {count:,} boards, but {name} has {len(values):,} items")
    return list(values)


def _boards_in(key: Any, ids: Any) -> Any:
    if hasattr(key, "columns"):
        column = next((name for name in ("board", "start") if name in key.columns), None)
        if column is None or "id" not in key.columns:
            raise _core.InputError("a DataFrame that is a key needs the columns id and board")
        for repeated in key["id"][key["id"].duplicated()]:
            raise _core.InputError(f"the key has the id {repeated!r} twice; keep one")
        rows = _boards_in(dict(zip(key["id"], range(len(key)))), ids)
        return key.iloc[rows] if isinstance(rows, list) else key[column].iloc[rows]
    if not isinstance(key, Mapping):
        raise wrong_type("key", "a dict from ids to boards, or a DataFrame", key)

    def board_of(name: Any) -> Any:
        with suppress(KeyError, TypeError):
            return key[name]
        raise _core.InputError(f"the key has no id {name!r}; give ids in place of the boards")

    is_one = isinstance(ids, str) or not hasattr(ids, "__len__")
    return board_of(ids) if is_one else list(map(board_of, ids))


def check(
    board: BoardLike,
    answer: str | Sequence[Any] | Array | None,
    goal: BoardLike = "standard",
    *,
    steps: bool = False,
    key: Any = None,
    totals: Sequence[Any] | Array | None = None,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    time_limit: float | None = None,
    patterns: str | bool = False,
    tables: Tables = None,
    generate: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Any:
    """Replays an answer, or the last marked answer of a reply, and returns its Grade.

    A missing answer, such as None, is not_solved, and one that cannot be read is an error.
    The answer "unsolvable" claims that there is no path. moves="either" accepts the blank's
    directions or the tile's. steps=True adds each legal move, with the distance after it.

    Many boards take an answer each, or an (n, steps) array of actions, and give a list. With a key,
    which maps ids to boards, ids stand in for the boards. totals takes a label for each answer,
    such as its student, and the result is then a dict with each label's count of every verdict.
    """
    line, has_steps = ProgressLine(progress), as_flag("steps", steps)
    either = as_text("moves", moves).lower() == "either"
    board = board if key is None else _boards_in(key, board)
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    stated = "blank" if either else moves
    lookup = lookup_for(asked.puzzle, tables, generate, patterns, time_limit, threads, stated)
    if not isinstance(asked, Many):
        if totals is not None:
            raise wrong_type("totals", "many boards, and a label for each", totals)
        return _grade_of(lookup.check(asked.start, _answer_text(answer), either, has_steps))

    answers = _one_for_each("answer", answer, len(asked.array))
    if getattr(answer, "ndim", 0) == 2 and moves != "numbers":
        answers = _spelled_actions(answer, move_names(asked.puzzle.shape, rules=asked.puzzle.rules))
    texts = list(map(_cell_text, answers))
    labels = [] if totals is None else _one_for_each("totals", totals, len(texts))
    counts = {label: dict.fromkeys(lookup.verdicts, 0) for label in labels}
    with line as show:
        grades = list(map(_grade_of, lookup.check_each(asked.rows, texts, either, has_steps, show)))
    for label, grade in zip(labels, grades):
        counts[label][grade.verdict] += 1
    return grades if totals is None else counts

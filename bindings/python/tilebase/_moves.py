"""Moves, which need no table.

Where goal is only a keyword, it serves to say which tiles may be alike, and which are locked.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Union

from . import _core
from ._arguments import as_flag, as_text, as_threads, wrong_type
from ._arrays import Many, read_any
from ._boards import Array, BoardLike, Lock, ShapeLike, read_one, reader_for, size_of, text_of
from ._numpy import load_numpy
from ._shaped import shaped

PathLike = Union[str, Sequence[Any], Array]


def mover_for(rules: str, moves: str = "blank", threads: int | None = None) -> _core.Mover:
    return _core.Mover(as_text("rules", rules), as_text("moves", moves), as_threads(threads))


def _rewrite(
    path: PathLike, board: BoardLike | None, reader: _core.Reader, moves: str, inverts: bool
) -> str:
    text = text_of("path", path)
    if board is None:
        return mover_for(reader.rules, moves).rewrite(text, None, inverts)
    asked = read_one(board, reader)
    return mover_for(asked.puzzle.rules, moves).rewrite(text, asked.start, inverts)


def move_names(shape: ShapeLike = "3x3", *, rules: str = "single") -> list[str]:
    """The columns of a mask. A move's place here is its action, for apply."""
    return mover_for(rules).names(size_of(shape))


def legal_moves(
    board: BoardLike,
    *,
    goal: BoardLike = "standard",
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    threads: int | None = None,
) -> Any:
    """Every move that can be made; for many boards, a mask with the columns of move_names."""
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    mover = mover_for(asked.puzzle.rules, moves, threads)
    if not isinstance(asked, Many):
        return mover.legal(asked.start)
    mask = asked.zeros("bool", len(mover.names(asked.puzzle.shape)))
    mover.legal_masks(asked.rows, mask)
    return mask


def apply(
    board: BoardLike,
    path: PathLike,
    *,
    skip_illegal: bool = False,
    goal: BoardLike = "standard",
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
    threads: int | None = None,
) -> Any:
    """The board after the moves, as a flat tuple; for many boards, a new array.

    Many boards take one path for all, a string for each, or an (n,) or (n, steps) array of
    actions: places in move_names, or -1 for no move. skip_illegal passes over an illegal action.
    """
    skips = as_flag("skip_illegal", skip_illegal)
    asked = read_any(board, reader_for(goal, shape, rules, lock), as_threads(threads))
    mover = mover_for(asked.puzzle.rules, moves, threads)
    if not isinstance(asked, Many):
        _refuse_skipping(skips)
        return shaped(mover.apply(asked.start, text_of("path", path)), asked.puzzle.shape)
    after = asked._replace(array=asked.array.copy())
    _apply_to_many(mover, after, path, skips)
    return after.as_it_came()


def _refuse_skipping(skips: bool) -> None:
    if skips:
        raise _core.InputError("skip_illegal is for many boards with an array of actions")


def _apply_to_many(mover: _core.Mover, many: Many, path: PathLike, skips: bool) -> None:
    numpy = load_numpy()
    if isinstance(path, str):
        _refuse_skipping(skips)
        return mover.apply_texts(many.rows, [as_text("path", path)])
    try:
        paths = numpy.asarray(path)
    except ValueError:
        raise _core.InputError("the paths differ in length; pad the short ones with -1") from None
    are_actions = paths.dtype.kind in "iu" and paths.ndim in (1, 2)
    if not are_actions and not (paths.ndim == 1 and set(map(type, paths.tolist())) <= {str}):
        raise wrong_type("path", "a string, a string for each board, or an array of actions", path)
    if len(paths) != len(many.array):
        raise _core.InputError(f"there are {len(many.array)} boards and {len(paths)} paths")
    if are_actions:
        each = paths.shape[1] if paths.ndim == 2 else 1
        if paths.dtype == "uint64":
            paths = paths.clip(max=2**62)  # so that none wraps round to -1
        actions = numpy.require(paths, "int64", ["C", "A"])
        return mover.apply_actions(many.rows, actions, each, skips)
    _refuse_skipping(skips)
    return mover.apply_texts(many.rows, paths.tolist())


def invert(
    path: PathLike,
    board: BoardLike | None = None,
    *,
    goal: BoardLike = "standard",
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
) -> str:
    """The moves that undo the path. Its start is needed only for tiles' numbers under multi."""
    return _rewrite(path, board, reader_for(goal, shape, rules, lock), moves, inverts=True)


def simplify(
    path: PathLike,
    board: BoardLike | None = None,
    *,
    goal: BoardLike = "standard",
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
) -> str:
    """The path without the moves that cancel. The arguments are as for invert."""
    return _rewrite(path, board, reader_for(goal, shape, rules, lock), moves, inverts=False)

"""Pictures of boards and paths, and handouts to print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from . import _core
from ._arguments import as_flag, as_text, wrong_type
from ._arrays import Many, read_any
from ._boards import Array, BoardLike, Lock, ShapeLike, read_one, reader_for, text_of
from ._moves import PathLike, mover_for
from ._views import Html, Svg


def svg(
    board: BoardLike,
    path: PathLike | None = None,
    *,
    every_board: bool = False,
    goal: BoardLike | None = None,
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
) -> Svg:
    """A picture of the board, or of some boards along a path. A notebook shows it.

    If you give a goal and no path, a board that cannot reach that goal is marked as unsolvable.
    """
    text = None if path is None else text_of("path", path)
    every = as_flag("every_board", every_board)
    if every and text is None:
        raise _core.InputError("every_board is for a path; give one")
    asked = read_one(board, reader_for("standard" if goal is None else goal, shape, rules, lock))
    mover = mover_for(asked.puzzle.rules, moves)
    if text is None:
        return Svg(_core.draw_board(asked, goal is not None))
    return Svg(mover.svg(asked.start, text, every))


def handout(
    board: Mapping[Any, BoardLike] | Sequence[Any] | Array,
    goal: BoardLike = "standard",
    *,
    format: str = "svg",
    lock: Lock = None,
    rules: str = "single",
    shape: ShapeLike | None = None,
    moves: str = "blank",
) -> Svg | Html:
    """Pages to print, as "svg" or "html", with each board, its id, its goal and a line to write on.

    A dict maps ids to boards, as does a DataFrame with an id column. Others are numbered from 1.
    """
    kind = as_text("format", format).lower()
    if kind not in ("svg", "html"):
        raise _core.InputError(f"format takes svg or html, not {format!r}")
    boards: Any = board
    if isinstance(board, Mapping):
        boards = [text_of("board", one) for one in board.values()]
    asked = read_any(boards, reader_for(goal, shape, rules, lock), 0)
    if not isinstance(asked, Many):
        raise wrong_type("board", "a list of boards, or a dict from ids to boards", board)
    ids: Any = board if isinstance(board, Mapping) else range(1, len(asked.array) + 1)
    if "id" in getattr(boards, "columns", ()):
        ids = boards["id"]
    names = [as_text("id", str(name)) for name in ids]
    pages = mover_for(asked.puzzle.rules, moves).handout(asked.rows, names, kind == "html")
    return Html(pages) if kind == "html" else Svg(pages)

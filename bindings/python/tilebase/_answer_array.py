"""The answers for a batch, with the rows that have none."""

from __future__ import annotations

from typing import Any

import numpy

from ._missing import Bounds


class AnswerArray(numpy.ndarray):  # type: ignore[type-arg]
    """`missing` has the bounds of each row that is out of reach. A slice or a copy lacks it."""

    missing: dict[int, Bounds]

    def __array_wrap__(self, array: Any, *details: Any) -> Any:
        return numpy.asarray(array) if array.ndim else numpy.asarray(array)[()]

    def __reduce__(self) -> tuple[Any, ...]:
        plain = numpy.asarray(self)
        return (answer_array, (plain, self.missing)) if vars(self) else (numpy.asarray, (plain,))

    def __repr__(self) -> str:
        return repr(numpy.asarray(self))


def answer_array(array: Any, missing: dict[int, Bounds]) -> Any:
    """Booleans have no value to spare, so their missing rows are masked."""
    if missing and array.dtype == bool:
        answers: Any = numpy.ma.masked_array(array)  # type: ignore[no-untyped-call]
        answers[list(missing)] = numpy.ma.masked
    else:
        answers = array.view(AnswerArray)
    answers.missing = missing
    return answers

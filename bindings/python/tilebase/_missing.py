"""The rows of a batch whose searches ran out of time."""

from __future__ import annotations

import warnings
from typing import NamedTuple


class Bounds(NamedTuple):
    """Of a distance that is out of reach. The upper one is None if no path was found."""

    lower: int
    upper: int | None


def warn_of_missing(missing: int, count: int, what_to_do: str) -> None:
    """For a public function to call, so that the warning names its caller."""
    if missing > 0:
        fault = f"{missing:,} of {count:,} boards {'is' if missing == 1 else 'are'} out of reach"
        warnings.warn(f"{fault}; {what_to_do}", RuntimeWarning, stacklevel=3)

"""Optimal solutions for sliding-tile puzzles.

>>> import tilebase
>>> tilebase.solve("283104765", "spiral").moves
'ULDR'
"""

from ._arguments import InputTypeError
from ._core import Error, InputError, OutOfReach, ResourceError, TableError
from ._core import version as __version__
from ._lookup import Grade, Solution, best_moves, check, distance, solve
from ._space import Audit, Figures, Inconsistency, Overestimate, audit, depths, generate, sample

__all__ = [
    "Audit",
    "Error",
    "Figures",
    "Grade",
    "Inconsistency",
    "InputError",
    "InputTypeError",
    "OutOfReach",
    "Overestimate",
    "ResourceError",
    "Solution",
    "TableError",
    "__version__",
    "audit",
    "best_moves",
    "check",
    "depths",
    "distance",
    "generate",
    "sample",
    "solve",
]

"""Optimal solutions for sliding-tile puzzles.

>>> import tilebase
>>> tilebase.solve("283104765", "spiral").moves
'ULDR'
"""

from ._arguments import InputTypeError
from ._core import Error, InputError, OutOfReach, ResourceError, TableError
from ._core import version as __version__
from ._lookup import Grade, Search, Solution, Step, best_moves, check, distance, search, solve
from ._moves import apply, heuristic, invert, legal_moves, move_names, simplify, svg
from ._space import Audit, Distribution, Estimate, Figures, Inconsistency, Overestimate
from ._space import audit, depths, estimate, generate, sample

__all__ = [
    "Audit",
    "Distribution",
    "Error",
    "Estimate",
    "Figures",
    "Grade",
    "Inconsistency",
    "InputError",
    "InputTypeError",
    "OutOfReach",
    "Overestimate",
    "ResourceError",
    "Search",
    "Solution",
    "Step",
    "TableError",
    "__version__",
    "apply",
    "audit",
    "best_moves",
    "check",
    "depths",
    "distance",
    "estimate",
    "generate",
    "heuristic",
    "invert",
    "legal_moves",
    "move_names",
    "sample",
    "search",
    "simplify",
    "solve",
    "svg",
]

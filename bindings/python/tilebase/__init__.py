"""Optimal solutions for sliding-tile puzzles.

>>> import tilebase
>>> tilebase.solve("283104765", "spiral").moves
'ULDR'
"""

from ._arguments import InputTypeError
from ._core import Error, InputError, OutOfReach, ResourceError, TableError
from ._core import version as __version__
from ._grades import Grade, Step, check
from ._lookup import best_moves, distance, heuristic
from ._missing import Bounds
from ._moves import apply, invert, legal_moves, move_names, simplify
from ._patterns import PatternDatabase, pattern_databases
from ._pictures import handout, svg
from ._search import Comparison, Node, Search, search
from ._solutions import Improvement, Iteration, Replacement, Solution, Stats
from ._solutions import all_paths, count_paths, improve, solve
from ._space import Audit, Distribution, Estimate, Figures, Inconsistency, Overestimate
from ._space import audit, depths, estimate, generate, sample

__all__ = [
    "Audit",
    "Bounds",
    "Comparison",
    "Distribution",
    "Error",
    "Estimate",
    "Figures",
    "Grade",
    "Improvement",
    "Inconsistency",
    "InputError",
    "InputTypeError",
    "Iteration",
    "Node",
    "OutOfReach",
    "Overestimate",
    "PatternDatabase",
    "Replacement",
    "ResourceError",
    "Search",
    "Solution",
    "Stats",
    "Step",
    "TableError",
    "__version__",
    "all_paths",
    "apply",
    "audit",
    "best_moves",
    "check",
    "count_paths",
    "depths",
    "distance",
    "estimate",
    "generate",
    "handout",
    "heuristic",
    "improve",
    "invert",
    "legal_moves",
    "move_names",
    "pattern_databases",
    "sample",
    "search",
    "simplify",
    "solve",
    "svg",
]

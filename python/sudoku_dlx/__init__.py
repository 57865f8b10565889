"""A very fast Sudoku generator, solver and rater, and an exact-cover engine, on NumPy arrays.

>>> import sudoku_dlx as sd
>>> bank = sd.create(100, seed=7)
>>> bool((sd.solve(bank.puzzles).solutions == bank.solutions).all())
True

A batch of puzzles is a ``uint8`` array of shape ``(count, size, size)``, with 0 for a hole. Any
integer array or nested list of that shape or of ``(count, size * size)`` is taken, as are `candidates`,
a `Bank`, strings in any format, and lists, columns or tables of them. One puzzle in gives one answer out.

The functions that take puzzles share these keyword arguments:

size, box
    The rows of a board, and the rows and columns of one box, as ``(3, 2)`` or ``"3x2"``.
variant
    Rules to add to every puzzle: ``"diagonal"``, ``"windoku"``, ``"disjoint"``, ``"anti-knight"``,
    ``"anti-king"``, ``"non-consecutive"``, or several of them.
alphabet
    The symbols of the digits in a string, such as ``"0-F"``.
typed_rules_only
    Whether to answer for a puzzle's typed rules alone, though it has more in words or drawings.
timeout
    Seconds after which to give up on a puzzle.
threads
    How many threads to work on. The default is one for each core.
progress
    Is called with ``(done, total)`` some times a second, and at the end.
"""

from ._answers import Explanation, Inspection, Rated, Solved, Step
from ._ask import candidates, count, explain, inspect, rate, score, solve, verify
from ._bank import Bank
from ._cover import ExactCover
from ._cover_answers import Cheapest, Estimate, PartCount, Ranking
from ._create import Batches, batches, create
from ._description import Description
from ._disguise import canon, shuffle
from ._native import VERSION as __version__
from ._pieces import Placement, tiling
from ._puzzle import Puzzle
from ._read import read

__all__ = [
    "Bank",
    "Batches",
    "Cheapest",
    "Description",
    "Estimate",
    "ExactCover",
    "Explanation",
    "Inspection",
    "PartCount",
    "Placement",
    "Puzzle",
    "Ranking",
    "Rated",
    "Solved",
    "Step",
    "__version__",
    "batches",
    "candidates",
    "canon",
    "count",
    "create",
    "explain",
    "inspect",
    "rate",
    "read",
    "score",
    "shuffle",
    "solve",
    "tiling",
    "verify",
]

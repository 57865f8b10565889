"""What the questions return. For one puzzle a field is a plain value, and for a batch an array."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Boards
from ._input import Input

# `Any` is the `str` or the `float` of one puzzle. Only the shape of the input tells which it is, and
# a type checker cannot see that.
Words: TypeAlias = NDArray[np.str_] | Any
Numbers: TypeAlias = NDArray[np.float64] | Any

_SOLVED = ("unique", "several")


@dataclass(eq=False, slots=True)
class Solved:
    """The answer of `solve`. That for one puzzle prints as a grid, and draws itself in a notebook."""

    solutions: Boards
    """A solution of each puzzle, in its own digits. Where there is none, the board is all zeros."""
    status: Words
    """``"unique"``, ``"several"``, ``"none"``, ``"timeout"`` or ``"unsupported"``."""
    vars: list[dict[str, int]] | Any = field(default=None, repr=False)
    """If any puzzle has extra cells: for each solution, their digits by name."""
    _single: Input | None = field(default=None, repr=False)

    @property
    def solution(self) -> Boards:
        """Another name for `solutions`."""
        return self.solutions

    def __str__(self) -> str:
        if self._single and self.status in _SOLVED:
            return _native.pretty(self._single, self.solutions.tobytes())
        return repr(self)

    def _repr_svg_(self) -> str | None:
        if self._single and self.status in _SOLVED:
            return _native.svg(self._single, self.solutions.tobytes())
        return None


@dataclass(eq=False, slots=True)
class Rated:
    """The answer of `rate`. A puzzle whose status is not ``"unique"`` has NaN and empty strings."""

    ratings: Numbers
    """On Sudoku Explainer's scale."""
    levels: Words
    """``"easy"``, ``"medium"``, ``"hard"``, ``"expert"`` or ``"extreme"``."""
    techniques: Words
    """The technique that sets the rating, such as ``"x-wing"``."""
    status: Words
    """``"unique"``, ``"several"``, ``"none"``, ``"timeout"`` or ``"unsupported"``."""
    rating_is_floor: NDArray[np.bool_] | Any
    """Whether the rating 9.5 stands for ``9.5+``: that or more."""

    @property
    def rating(self) -> Numbers:
        """Another name for `ratings`."""
        return self.ratings

    @property
    def level(self) -> Words:
        """Another name for `levels`."""
        return self.levels

    @property
    def technique(self) -> Words:
        """Another name for `techniques`."""
        return self.techniques


class Candidate(TypedDict):
    cell: str
    digit: int


class _OptionalFields(TypedDict, total=False):
    name: str
    rules: list[str]
    inner: list[dict[str, Any]]
    candidates: list[list[int]]


class Step(_OptionalFields):
    """One deduction, with the fields of ``sudoku explain --format jsonl``."""

    puzzle: str
    step: int
    technique: str
    rating: float
    cells: list[str]
    houses: list[str]
    digits: list[int]
    place: Candidate | None
    remove: list[Candidate]
    chains: list[list[dict[str, Any]]]
    text: str
    details: list[str]
    board: str


class Explanation(list[Step]):
    """The answer of `explain`: a list of steps, which prints as the command's text."""

    text: str
    """The steps in words."""
    status: str
    """As in `Rated`. Unless it is ``"unique"``, steps are missing."""
    candidates: list[list[int]] | None
    """With several solutions, the digits that logic leaves in each cell, in reading order."""
    conflict: str | None
    """With no solution, the rules and givens that clash, as an ISS string."""

    def __str__(self) -> str:
        return self.text


class _OptionalFindings(TypedDict, total=False):
    backdoor_at_least: int
    conflict_may_shrink: bool
    candidate_counts: list[list[int]] | None
    candidate_counts_limit: int
    box: str


class Inspection(_OptionalFindings):
    """The answer of `inspect`, with the fields of ``sudoku inspect --format jsonl``."""

    puzzle: str | None
    clues: int | None
    solutions: int | None
    minimal: bool | None
    redundant: list[str] | None
    symmetry: list[str] | None
    candidates: list[list[int]] | None
    backdoor: int | None
    rating: float | None
    rating_is_floor: bool | None
    techniques: dict[str, int] | None
    status: str
    spare_rules: list[str] | None
    spare_rules_undecided: list[str] | None
    conflict: str | None

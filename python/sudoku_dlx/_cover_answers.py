"""What the questions about an exact-cover problem return."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

Solution: TypeAlias = list[Any]
"""The indices of its options, or their labels."""


class Estimate(NamedTuple):
    """About how many solutions there are."""

    solutions: float
    """The estimate, whose expected value is the true number. Past 1e308 it is infinite."""
    standard_error: float
    """The true number is within twice this 19 times in 20."""
    log10: float
    """The logarithm of the estimate, however large that is."""
    status: str
    """``"exact"``, ``"estimate"``, or ``"rough"`` if the error may be far too small."""

    def __float__(self) -> float:
        return self.solutions


class _Priced(NamedTuple):
    cost: int | None
    solution: Solution | None


class Cheapest(_Priced):
    """A cost and its solution, the best that were found. Both are ``None`` if time ran out first."""

    bound: int
    """No solution costs less than this."""
    proved: bool
    """Whether the search came to its end, so that none is cheaper."""

    def __repr__(self) -> str:
        doubt = "" if self.proved else f", bound={self.bound}, proved=False"
        return f"Cheapest(cost={self.cost}, solution={self.solution}{doubt})"


class Ranking(list[Cheapest]):
    """The cheapest solutions that were found, in order of cost."""

    bound: int
    """No solution costs less than this."""
    proved: bool
    """Whether the search came to its end, so that no other is cheaper than any of them."""


class PartCount(int):
    """The count of one part: an ``int``, with what `ExactCover.merge` checks."""

    part: int
    parts: int
    problem: str
    """A hash of the problem and of the way that it is divided."""
    status: str
    """``"complete"``, or ``"limit"`` if counting stopped there."""

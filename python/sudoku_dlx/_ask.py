"""The questions about puzzles. The package's docstring has the keyword arguments that they share."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import Explanation, Rated, Solved
from ._arguments import Box, Progress, Variants, cutoff, job, reading
from ._input import Input, Puzzles, attempted, given, spelt


def solve(
    puzzles: Puzzles,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solved:
    """Find a solution of each puzzle, and tell whether it is the only one.

    >>> solve("24.......23....1").status
    'unique'
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    solutions, status = _native.solve(source, engine, job(threads, timeout, progress))
    return Solved(solutions, status, source if solutions.ndim == 2 else None)


def count(
    puzzles: Puzzles,
    limit: int | None = None,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int64] | Any:
    """Count the solutions of each puzzle: up to ``limit``, or with ``None`` or 0 all of them.

    One puzzle gives an ``int``. A batch gives an ``int64`` array, or an array of Python's integers
    if a count is too large for that. A count that ran out of time is -1.

    >>> count("." * 16), count("." * 16, limit=2)
    (288, 2)
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    return _native.count(source, cutoff(limit), engine, job(threads, timeout, progress))


def rate(
    puzzles: Puzzles,
    *,
    nested: bool = False,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Rated:
    """Tell how hard each puzzle is for a person. ``nested`` rates past 9.4 too, far more slowly.

    >>> rate("24.......23....1").level
    'easy'
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    return Rated(*_native.rate(source, nested, job(threads, timeout, progress)))


def explain(
    puzzles: Puzzles,
    *,
    key: bool = False,
    nested: bool = False,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Explanation | Any:
    """List the steps by which a person solves a puzzle, each the easiest on offer.

    With ``key``, the removals that no later placement needs are left out. A draft with several
    solutions gets the steps that hold in all of them, and the ``candidates`` that are left.

    One puzzle with no solution raises `ValueError`, which names the rules and givens that clash,
    and `TimeoutError` if time runs out. A batch gives a list of explanations, each with its
    ``status``.

    >>> len(explain("24.......23....1"))
    11
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    answers, is_single = _native.explain(source, nested, key, job(threads, timeout, progress))
    explanations = []
    for as_json, text, status, failure in answers:
        if is_single and failure:
            raise (TimeoutError if status == "timeout" else ValueError)(failure)
        rows = json.loads(as_json)
        explanation = Explanation(row for row in rows if "step" in row)
        explanation.candidates = rows[-1].get("candidates")
        explanation.conflict = rows[-1].get("conflict")
        explanation.text, explanation.status = text, status
        explanations.append(explanation)
    return explanations[0] if is_single else explanations


def verify(
    puzzles: Puzzles,
    attempts: Puzzles,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    threads: int | None = None,
) -> NDArray[np.bool_] | Any:
    """Tell whether each attempt is complete, keeps its puzzle's givens and obeys the rules.

    One puzzle may go with a batch of attempts. With one attempt, it gives a ``bool``.

    >>> verify("24.......23....1", ["2413314212344321", "1234341221434321"])
    array([ True, False])
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))

    def prepare(sides: tuple[int, int] | None = None) -> Input | tuple[list[str], bool]:
        return spelt(attempts, sides) if sides else attempted(attempts, source)

    return _native.verify(source, prepare, job(threads, None, None))

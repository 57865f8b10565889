"""The questions about puzzles. The package's docstring has the keyword arguments that they share."""

import json
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import Explanation, Inspection, Rated, Solved
from ._arguments import Box, Progress, Variants, cutoff, job, reading
from ._attempts import prepared
from ._givens import Givens
from ._input import Puzzles, given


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
    solutions, status, extras = _native.solve(source, engine, job(threads, timeout, progress))
    digits = None if extras is None else [dict(it) for it in extras]
    if solutions.ndim == 2:
        return Solved(solutions, status, digits and digits[0], source)
    return Solved(solutions, status, digits)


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
    next: bool = False,
    all: bool = False,
    key: bool = False,
    nested: bool = False,
    candidates: bool = False,
    notation: str = "a1",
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

    With ``next`` the list holds only the first step, and with ``all`` each that could come first.
    With ``key``, the removals that no later placement needs are left out. A step has the ``board``
    on which it is taken, and if asked its ``candidates``. Cells are named as ``"C5"``, or with
    ``notation="r1c1"`` as ``"r5c3"``.

    A draft with several solutions gets the steps that hold in all of them, and the ``candidates``
    that are left.

    One puzzle with no solution raises `ValueError`, which names the rules and givens that clash,
    and `TimeoutError` if time runs out. A batch gives a list of explanations, each with its
    ``status``.

    >>> len(explain("24.......23....1"))
    11
    """
    if all and key:
        raise ValueError("key cannot go with all, whose steps are not taken in turn")
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    wanted = {"next": next, "all": all, "key": key, "nested": nested, "candidates": candidates}
    wanted = {name: bool(value) for name, value in wanted.items()}
    answers, is_single = _native.explain(source, wanted, notation, job(threads, timeout, progress))
    explanations = []
    for as_json, text, status, failure in answers:
        if is_single and failure:
            raise (TimeoutError if status == "timeout" else ValueError)(failure)
        rows = json.loads(as_json)
        explanation = Explanation(row for row in rows if "step" in row)
        ending = {} if "step" in rows[-1] else rows[-1]
        explanation.candidates = ending.get("candidates")
        explanation.conflict = ending.get("conflict")
        explanation.text, explanation.status = text, status
        explanations.append(explanation)
    return explanations[0] if is_single else explanations


def inspect(
    puzzles: Puzzles,
    limit: int | None = 1000,
    *,
    counts: bool = False,
    nested: bool = False,
    notation: str = "a1",
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Inspection | Any:
    """Find a puzzle's solutions, true candidates, spare clues, symmetry and techniques, or its conflict.

    Solutions are counted up to ``limit``, or with ``None`` or 0 all. ``counts`` adds those with each
    digit in each cell. One puzzle gives a dict, and a batch a list of them.

    >>> found = inspect("24.......23....1")
    >>> found["solutions"], found["candidates"][2]
    (1, [1])
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    wanted = cutoff(limit), bool(counts), bool(nested)
    rows, is_single = _native.inspect(source, wanted, notation, job(threads, timeout, progress))
    return json.loads(rows[0] if is_single else f"[{','.join(rows)}]")


def candidates(
    puzzles: Puzzles,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.bool_]:
    """Pencil in each puzzle: ``[index, row, column, d - 1]`` tells whether the digit d may stand there.

    A given has its own digit. A hole has those that its pencil marks allow, and that no given rules
    out. Such an array stands for the puzzles in every function, and may be changed first.

    >>> candidates("24.......23....1")[1, 0]
    array([ True, False,  True, False])
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    flags, texts = _native.candidates(source, job(threads, None, progress))
    return Givens.of(flags.view(bool), texts and (texts[0] if flags.ndim == 3 else texts))


def verify(
    puzzles: Puzzles,
    attempts: object,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.bool_] | Any:
    """Tell whether each attempt is complete, keeps its puzzle's givens and obeys the rules.

    An attempt is an array, nested lists or text, which may have remarks around its one board.
    Anything else is ``False``, and never raises. One puzzle may go with a batch of attempts. With
    one attempt, it gives a ``bool``.

    >>> verify("24.......23....1", ["2413314212344321", "1234341221434321", "No idea", None])
    array([ True, False, False, False])
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    return _native.verify(source, partial(prepared, attempts), job(threads, None, progress))


def score(
    puzzles: Puzzles,
    attempts: object,
    *,
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64] | Any:
    """Give the share of its puzzle's holes that each attempt fills rightly. Attempts are as in `verify`.

    What is no board gets 0, as does any attempt at a puzzle with no solution. Of several solutions,
    one that suits the attempt counts. The share is NaN where time ran out.

    >>> score("241331421234....", ["2413314212344321", "241331421234.322", "No idea"])
    array([1. , 0.5, 0. ])
    """
    source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
    return _native.score(source, partial(prepared, attempts), job(threads, timeout, progress))

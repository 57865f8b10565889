"""The same puzzle in other guises."""

from typing import Literal, overload

from . import _native
from ._arguments import Box, Progress, job, reading, seed_or_random, whole
from ._arrays import Boards
from ._bank import Bank
from ._input import Puzzles, given, solved


@overload
def shuffle(
    puzzles: Bank,
    count: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Bank: ...
@overload
def shuffle(
    puzzles: Puzzles,
    count: int | None = None,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: Box | None = None,
    alphabet: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Boards: ...
def shuffle(
    puzzles: Puzzles,
    count: int | None = None,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: Box | None = None,
    alphabet: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Bank | Boards:
    """Draw a random equivalent of each puzzle, or a batch with ``count`` of each in a row.

    The digits are relabelled; bands, stacks and the lines within them are reordered; and the board
    may be transposed. A variant raises `ValueError`, as its rules would break.

    A `Bank` gives a bank, whose solutions are changed along with it. Anything else gives an array.

    >>> shuffle("24.......23....1", 3, seed=1).shape
    (3, 4, 4)
    """
    source = given(puzzles, reading(size, box, None, alphabet))
    solutions = puzzles.solutions if isinstance(puzzles, Bank) else None
    fields, is_single = _native.shuffle(
        source,
        None if solutions is None else solved(solutions, source),
        1 if count is None else whole("count", count),
        seed_or_random(seed),
        job(threads, None, progress),
    )
    bank = Bank._of(fields)
    if isinstance(puzzles, Bank):
        return bank
    return bank.puzzles[0] if is_single and count is None else bank.puzzles


def canon(
    puzzles: Puzzles,
    *,
    by: Literal["givens", "solution"] = "givens",
    size: int | None = None,
    box: Box | None = None,
    alphabet: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Boards:
    """Return the canonical form of each classic 4x4, 6x6 or 9x9, which just its equivalents share.

    With ``by="solution"`` it is the form of the solution, which must be the only one. A puzzle that
    has no form raises `ValueError`. A 6x6 keeps the shape of its boxes.

    >>> puzzle = "1" + "." * 80
    >>> bool((canon(puzzle) == canon(shuffle(puzzle))).all())
    True
    """
    if by not in ("givens", "solution"):
        raise ValueError(f"by must be 'givens' or 'solution', not {by!r}")
    source = given(puzzles, reading(size, box, None, alphabet))
    fields, is_single = _native.canon(source, by == "solution", job(threads, timeout, progress))
    forms = Bank._of(fields)
    return forms.puzzles[0] if is_single else forms.puzzles

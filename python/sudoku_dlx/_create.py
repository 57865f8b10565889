"""Making puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._arguments import Box, Progress, Variants, board, job, named, seed_or_random, whole
from ._bank import Bank
from ._input import Puzzles
from ._puzzle import Puzzle

Difficulty: TypeAlias = str | float | tuple[str | float, str | float]


def create(
    count: int = 1,
    *,
    size: int | None = None,
    box: Box | None = None,
    seed: int | None = None,
    start: int = 0,
    variant: Variants | None = None,
    draft: Puzzles | None = None,
    add: Variants | None = None,
    symmetry: str | None = None,
    clues: int | tuple[int, int] | range | str | None = None,
    pattern: Puzzles | os.PathLike[str] | None = None,
    minimal: bool = False,
    difficulty: Difficulty | None = None,
    balanced: bool = False,
    technique: str | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Bank:
    """Make ``count`` puzzles, each with one solution: those that ``sudoku create`` makes.

    A seed and the options name an endless, numbered run of puzzles, which is the same on any machine
    and any number of threads. What no puzzle can meet raises `ValueError`.

    >>> create(5, seed=7)[2:] == create(3, seed=7, start=2)
    True

    Parameters
    ----------
    size, box
        The rows of a board, from 4 to 49, and the rows and columns of one box. The default is 9x9.
    seed
        The default comes from the operating system, and is kept as the bank's ``seed``.
    start
        The number of the first puzzle in the seed's run, from 0.
    variant
        One or more of ``"diagonal"``, ``"windoku"``, ``"disjoint"``, ``"anti-knight"``,
        ``"anti-king"``, ``"non-consecutive"``, ``"jigsaw"``, ``"killer"``, ``"thermo"``,
        ``"arrow"``, ``"kropki"``, ``"whisper"``, ``"renban"``, ``"region-sum"``, ``"xv"``,
        ``"odd-even"``, ``"greater-than"``, ``"sandwich"`` and ``"little-killer"``; or
        ``"calcudoku"`` (sizes 3 to 9) or ``"futoshiki"`` (4 to 9), which have no boxes; or
        ``"samurai"`` alone.
    draft
        One puzzle to finish, as ``--from`` does: each result keeps its rules and givens, and adds as
        few givens as can be found. One with no solution raises `ValueError`, with the clues that clash.
    add
        The kinds of clue to finish ``draft`` with, in place of givens: any variants from
        ``"killer"`` on.
    symmetry
        That of the givens, cages, lines, dots and regions, such as ``"rotate180"``.
    clues
        How many to leave: a number, or ``(fewest, most)``.
    pattern
        The cells that are to hold clues: a board, a mask of ``x`` and ``.``, an array of ``bool``,
        or the `Path` of a file with one.
    minimal
        Whether to dig until no clue can go, which is the default below 16x16.
    difficulty
        A level from ``"easy"`` to ``"extreme"``, a rating, or ``(lowest, highest)``.
    balanced
        Whether to take the levels of ``difficulty`` in turn.
    technique
        One that each puzzle must need, such as ``"x-wing"``.
    timeout
        Seconds for the whole call, after which it raises `TimeoutError`.
    """
    options = board(size, box, variant) + named(
        count=whole("count", count),
        start=whole("start", start),
        seed=seed_or_random(seed),
        add=add if isinstance(add, str | None) else ",".join(add) or None,
        symmetry=symmetry,
        clues=_span(clues),
        pattern=None if pattern is None else _pattern(pattern),
        minimal=minimal,
        difficulty=_span(difficulty),
        balanced=balanced,
        technique=technique,
        engine=engine,
    )
    if draft is not None:
        options.append(("from", Puzzle(draft, size=size, box=box)._text))
    bank = Bank._of(*_native.create(options, job(threads, timeout, progress)))
    if not bank:
        bank.solutions = bank.puzzles.copy()
    return bank


def _span(value: object) -> object:
    if isinstance(value, range) and value.step == 1:
        value = value.start, value.stop - 1
    return "-".join(map(str, value)) if isinstance(value, tuple | list) else value


def _pattern(pattern: Puzzles | os.PathLike[str]) -> str:
    if isinstance(pattern, os.PathLike):
        return Path(pattern).read_text(encoding="utf-8-sig", errors="replace")
    if isinstance(pattern, str):
        return pattern
    cells = np.asarray(pattern)
    return Puzzle(cells.astype(np.uint8) if cells.dtype == bool else cells)._text


@dataclass
class Batches(Iterator[Bank]):
    """The endless iterator that `batches` returns. It pickles, and goes on from where it was."""

    batch_size: int
    seed: int
    start: int
    """The number of the first puzzle of the next batch."""
    step: int
    options: dict[str, Any]

    def __next__(self) -> Bank:
        bank = create(self.batch_size, seed=self.seed, start=self.start, **self.options)
        self.start += self.step
        return bank


def batches(
    batch_size: int,
    *,
    seed: int | None = None,
    start: int = 0,
    worker: int = 0,
    workers: int = 1,
    **options: Any,
) -> Batches:
    """Make the run of `create` without end, ``batch_size`` puzzles at a time.

    ``options`` are those of `create`. Each of several ``workers`` with one seed gets its own share
    of the batches: number ``worker``, from 0, and every ``workers``-th after it.

    >>> next(batches(4, seed=7, worker=1, workers=2)) == create(4, seed=7, start=4)
    True
    """
    batch_size, workers = whole("batch_size", batch_size, 1), whole("workers", workers, 1)
    start = whole("start", start) + whole("worker", worker, most=workers - 1) * batch_size
    # Bad options are refused here, and not in a worker's first step.
    create(0, **options)
    return Batches(batch_size, seed_or_random(seed), start, workers * batch_size, options)

"""Exact cover."""

from __future__ import annotations

import gzip
import io
import itertools
import math
import os
import sys
import time
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, overload

from numpy.typing import ArrayLike

from . import _native, _problem
from ._arguments import MAX_U32, Progress, cutoff, job, seed_or_random, whole
from ._cover_answers import Cheapest, Estimate, PartCount, Ranking, Solution
from ._problem import Problem
from ._read import File, opened

Part: TypeAlias = tuple[int, int]
Checkpoint: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = tuple[str, int | None, bool | None]


class ExactCover:
    """Choose options that cover each primary item exactly once, and each secondary at most once.

    A solution is a list of option indices, in rising order, or of their labels. Iterating finds
    them one at a time.

    >>> problem = ExactCover([["a", "b"], ["a"], ["b"]])
    >>> problem.count(), sorted(problem)
    (2, [[0], [1, 2]])

    The methods raise `TimeoutError` after ``timeout`` seconds, but for `cheapest`. ``progress`` is
    called with ``(done, 1000)``, from an estimate of the share of the search that is done.
    ``part=(k, n)`` keeps part k, from 1, of n that share no solution and together have all.
    ``checkpoint`` names a file in which a search is saved as it runs, and from which it goes on.

    Parameters
    ----------
    options
        Lists of any hashable items, or a matrix of 0 and 1, whose items are its columns, or a dict
        from labels to either. ``"x:red"`` gives the secondary item ``"x"`` a colour, and so does an
        option that is a dict from each item to its colour or to ``None``. Options that give an item
        the same colour may share it. One with no primary item is never chosen.
    primary
        The primary items. The default is all that are not secondary.
    secondary
        The items that need not be covered.
    multiplicities
        For some primary items, how many options must cover each: a number, or ``(fewest, most)``.
    costs
        For `cheapest`: that of each option, as an integer from 0 up, in a list or by label.
    engine
        ``"auto"``, ``"dlx"``, ``"lanes"`` or ``"learn"``.
    memory
        The most bytes for remembered subproblems. Too few cost time, and never change a count.
    preprocess
        Whether to take out needless options first. By default ``"auto"`` does in a long search.
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]] | ArrayLike,
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        multiplicities: Mapping[Any, _problem.Multiplicity] | None = None,
        costs: Iterable[int] | Mapping[Any, int] | None = None,
        engine: str = "auto",
        memory: int | None = None,
        preprocess: bool | None = None,
    ) -> None:
        problem = _problem.number(
            options, primary, () if secondary is None else secondary, dict(multiplicities or {})
        )
        if costs is not None:
            problem.costs = _problem.priced(problem, costs)
        self._build(problem, (engine, memory, preprocess))

    @classmethod
    def read(
        cls,
        file: File,
        *,
        syntax: Literal["auto", "dlx", "matrix"] = "auto",
        engine: str = "auto",
        memory: int | None = None,
        preprocess: bool | None = None,
    ) -> ExactCover:
        """Read a path or an open file as ``sudoku cover`` does: in Knuth's format, or as a matrix."""
        with opened(file) as (take, name):
            fields = _native.read_cover(take, name, syntax)
        fields["items"] = fields["items"] or list(range(len(fields["bounds"])))
        cover = cls.__new__(cls)
        cover._build(Problem(**fields), (engine, memory, preprocess))
        return cover

    def _build(self, problem: Problem, settings: Settings) -> None:
        engine, memory, preprocess = settings
        memory = None if memory is None else whole("memory", memory)
        self.__setstate__((problem, (engine, memory, preprocess)))
        if idle := len(problem) - self._cover.option_count():
            warnings.warn(f"options with no primary item are never chosen: {idle}", stacklevel=3)

    def write(self, file: File, *, format: Literal["dlx", "cnf"] | None = None) -> None:
        """Write the problem to a path or an open file, in Knuth's format or in DIMACS CNF.

        A path that ends in ``.cnf`` sets the ``format``, and one that ends in ``.gz`` is packed.
        Names become words, labels become comments, and options with no primary item are left out.
        """
        name = os.fspath(file) if isinstance(file, str | os.PathLike) else ""
        format = format or ("cnf" if name.removesuffix(".gz").endswith(".cnf") else "dlx")
        labels = [str(label) for label in self._problem.labels or ()]
        if format == "dlx":
            text = self._cover.dlx(self._problem.names(), self._problem.costs or [], labels)
        elif format == "cnf":
            text = self._cover.cnf(labels)
        else:
            raise ValueError(f"format must be 'dlx' or 'cnf', not {format!r}")
        if isinstance(file, str | os.PathLike):
            Path(file).write_bytes(gzip.compress(text) if name.endswith(".gz") else text)
        else:
            file.write(text.decode() if isinstance(file, io.TextIOBase) else text)

    @cached_property
    def options(self) -> list[dict[Hashable, Hashable]] | dict[Hashable, dict[Hashable, Hashable]]:
        """The options by index or by label, each a dict from its items to their colours or ``None``."""
        options, labels = self._problem.options(), self._problem.labels
        return options if labels is None else dict(zip(labels, options, strict=True))

    @property
    def costs(self) -> list[int] | None:
        """The cost of each option, in order, if it has costs."""
        return self._problem.costs and list(self._problem.costs)

    def first(self, *, part: Part | None = None, timeout: float | None = None) -> Solution | None:
        """Return the first solution, or ``None`` if there is none."""
        return next(self.solutions(part=part, timeout=timeout), None)

    def solutions(
        self, limit: int | None = None, *, part: Part | None = None, timeout: float | None = None
    ) -> Iterator[Solution]:
        """Find the solutions as they are asked for: up to ``limit``, or with ``None`` or 0 all."""
        start = time.monotonic()
        listing = self._cover.listing(_checked(part), job(None, timeout, None))
        found: Iterator[list[int]] = (
            listing if timeout is None else _until(start + timeout, listing)
        )
        if most := cutoff(limit):
            found = itertools.islice(found, min(most, sys.maxsize))
        return found if self._problem.labels is None else map(self._labelled, found)

    def __iter__(self) -> Iterator[Solution]:
        return self.solutions()

    def count(
        self,
        limit: int | None = None,
        *,
        part: Part | None = None,
        checkpoint: Checkpoint | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> int:
        """Count the solutions: up to ``limit``, or with ``None`` or 0 all, however many.

        The count of a ``part`` is a `PartCount`, for `merge`.
        """
        limit, part = cutoff(limit), _checked(part)
        found = self._cover.count(limit, part, checkpoint, job(threads, timeout, progress))
        if part is None:
            return found
        counted = PartCount(found)
        counted.part, counted.parts = part
        counted.problem = self._cover.division_hash(counted.parts)
        counted.status = "limit" if found == limit else "complete"
        return counted

    @staticmethod
    def merge(counts: Iterable[int | Mapping[str, Any]]) -> int:
        """Add up the counts of a problem's parts, from `count` or as rows of the command's ``jsonl``.

        Raises `ValueError`, and names each part that is missing, repeated, unfinished or foreign.
        """
        return _native.merge([_counted(index, count) for index, count in enumerate(counts)])

    def random(
        self, *, seed: int | None = None, part: Part | None = None, timeout: float | None = None
    ) -> Solution | None:
        """Draw a solution uniformly from all, if there is any. This takes as long as a count."""
        return next(iter(self.sample(1, seed=seed, part=part, timeout=timeout)), None)

    def sample(
        self,
        count: int,
        *,
        seed: int | None = None,
        part: Part | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[Solution]:
        """Do `random` ``count`` times, for the price of one. A solution may come twice."""
        work = job(threads, timeout, progress)
        drawn = self._cover.sample(
            whole("count", count), seed_or_random(seed), _checked(part), work
        )
        return list(map(self._labelled, drawn))

    def estimate(
        self, *, seed: int | None = None, part: Part | None = None, timeout: float | None = None
    ) -> Estimate:
        """Estimate the number of solutions from random probes. ``timeout`` is the time to spend."""
        found = self._cover.estimate(seed_or_random(seed), _checked(part), job(None, timeout, None))
        solutions, error, logarithm, status = found
        return Estimate(solutions, error, logarithm / math.log(10), status)

    @overload
    def cheapest(
        self,
        limit: None = None,
        *,
        part: Part | None = None,
        checkpoint: Checkpoint | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Cheapest | None: ...
    @overload
    def cheapest(
        self,
        limit: int,
        *,
        part: Part | None = None,
        checkpoint: Checkpoint | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Ranking: ...
    def cheapest(
        self,
        limit: int | None = None,
        *,
        part: Part | None = None,
        checkpoint: Checkpoint | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Cheapest | Ranking | None:
        """Return the least total of ``costs`` and a solution that has it, or ``None`` if there is none.

        With a ``limit``, return a list of so many of the cheapest. After ``timeout`` seconds the
        answer is the best so far: it is not ``proved``, and has a ``bound`` on the least cost.
        """
        if (costs := self._problem.costs) is None:
            raise ValueError("the problem has no costs")
        wanted = 1 if limit is None else whole("limit", limit, 1, _native.MAX_CHEAPEST)
        work = job(threads, timeout, progress)
        found, bound, proved = self._cover.cheapest(costs, wanted, _checked(part), checkpoint, work)
        ranking = Ranking(Cheapest(cost, self._labelled(solution)) for cost, solution in found)
        unknown = Cheapest(None, None)
        answers: list[Cheapest | Ranking] = [ranking, unknown, *ranking]
        for answer in answers:
            answer.bound, answer.proved = bound, proved
        return next(iter(ranking), None if proved else unknown) if limit is None else ranking

    def _labelled(self, solution: list[int]) -> Solution:
        labels = self._problem.labels
        return solution if labels is None else [labels[index] for index in solution]

    def __getstate__(self) -> tuple[Problem, Settings]:
        return self._problem, self._settings

    def __setstate__(self, state: tuple[Problem, Settings]) -> None:
        self._problem, self._settings = problem, settings = state
        self._cover = _native.Cover(
            problem.items, problem.bounds, problem.entries, problem.labels, settings
        )

    def __repr__(self) -> str:
        return f"<ExactCover of {len(self._problem.items)} items and {len(self._problem)} options>"


def _checked(part: Part | None) -> Part | None:
    if part is None:
        return None
    if not isinstance(part, tuple | list) or len(part) != 2:
        raise TypeError(f"part must be (k, n), such as (2, 5), not {part!r}")
    return whole("part", part[0], most=MAX_U32), whole("part", part[1], most=MAX_U32)


def _until(deadline: float, listing: _native.Listing) -> Iterator[list[int]]:
    while (left := deadline - time.monotonic()) > 0:
        if (solution := listing.next_within(job(None, left, None))) is None:
            return
        yield solution
    raise TimeoutError("the time limit was reached")


def _counted(index: int, count: Any) -> tuple[str, Part, int | None]:
    row = {**vars(count), "count": count} if isinstance(count, PartCount) else count
    if not isinstance(row, Mapping) or {"count", "status", "part", "parts", "problem"} - set(row):
        raise TypeError(
            f"index {index}: expected the count of a part, found {type(count).__name__}"
        )
    if not isinstance(row["count"], int) or row["count"] < 0:
        raise ValueError(f"index {index}: the count is not a whole number")
    part = whole("part", row["part"], most=MAX_U32), whole("parts", row["parts"], most=MAX_U32)
    return row["problem"], part, row["count"] if row["status"] == "complete" else None

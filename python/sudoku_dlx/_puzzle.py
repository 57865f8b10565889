"""One puzzle."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arguments import Box, Variants, reading
from ._arrays import Boards
from ._description import Description
from ._givens import Givens, Holder
from ._input import Puzzles, Source, given
from ._own import Cells, State, names


class Puzzle(Holder):
    """One puzzle with its rules. It prints as a grid, and draws itself in a notebook.

    Make one from a string or an array, or take one from a `Bank`.

    >>> Puzzle([[2, 4, 0, 0], [0, 0, 0, 0], [0, 2, 3, 0], [0, 0, 0, 1]])
    Puzzle('24.......23....1')
    """

    solution: Boards | None = None
    """Its solution, if its bank has one."""
    rating: float | None = None
    """Its rating, if its bank has one."""
    _text: str

    def __init__(
        self,
        puzzle: Puzzles,
        *,
        size: int | None = None,
        box: Box | None = None,
        variant: Variants | None = None,
        alphabet: str | None = None,
        typed_rules_only: bool = False,
    ) -> None:
        source = given(puzzle, reading(size, box, variant, alphabet, typed_rules_only))
        self._text, _ = _native.one(source)

    @cached_property
    def givens(self) -> Boards:
        """The board, with 0 for a hole. One that is not regular has no such array, and raises."""
        givens, *_, texts = _native.gather((self._text, []))
        board = Givens.of(givens[0], texts[0] if texts else None)
        board.flags.writeable = False
        return board

    @property
    def size(self) -> int:
        """The number of rows."""
        return _native.one((self._text, []))[1]

    @property
    def line(self) -> str:
        """The puzzle as one string: a variant's has its rules."""
        return lines(self._text)[0]

    def with_pair(
        self, cells: Cells, allows: Callable[[int, int], object], *, all_pairs: bool = False
    ) -> Puzzle:
        """Return this puzzle with one more rule: ``allows(a, b)`` holds for each cell and the next.

        With ``all_pairs``, it holds for each cell and every later one. Cells are names, such as
        ``"a1 b1"`` or ``["R1C1", "R1C2"]``, or ``(row, column)`` pairs that count from 0.
        The function is called now, for each two digits, and never while solving.
        """
        return Puzzle(_native.with_pair((self._text, []), names(cells), allows, all_pairs))

    def with_machine(
        self,
        cells: Cells,
        start: State,
        step: Callable[[State, int], State | None],
        accepts: Callable[[State], object],
        *,
        name: str = "",
    ) -> Puzzle:
        """Return this puzzle with one more rule: a state machine accepts the digits of ``cells``.

        From the state ``start``, each digit leads on to ``step(state, digit)``, or fails if that is
        ``None``. The last state must be one that it ``accepts``. A state is any hashable value.
        The functions are called now, once for each state and digit, and never while solving.
        """
        own = _native.with_machine((self._text, []), names(cells), start, step, accepts, name)
        return Puzzle(own)

    def describe(self) -> Description:
        """Return the givens, regions, rules and marks as plain data, with cells as indices.

        >>> Puzzle(".Shape~4x4.Cage~3~R1C1~R1C2").describe()["rules"][0]["cells"]
        [0, 1]
        """
        description: Description = json.loads(_native.describe((self._text, [])))
        return description

    def svg(self) -> str:
        """Return a picture of the grid, as the text of an SVG file."""
        return _native.svg((self._text, []), None)

    _repr_svg_ = svg

    def _source(self) -> str:
        return self._text

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.givens.astype(dtype or self.givens.dtype)

    def __str__(self) -> str:
        return _native.pretty((self._text, []), None)

    def __repr__(self) -> str:
        return f"Puzzle({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)


def lines(source: Source) -> list[str]:
    """Return each puzzle as the command writes it."""
    return _native.lines((source, []))

"""Whatever may stand for puzzles, in one of the three forms that the native module takes."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Options
from ._arrays import Boards, boards, from_nested

Source: TypeAlias = str | list[str] | Boards
"""Text with any number of puzzles, strings with one each, or boards."""

Input: TypeAlias = tuple[Source, Options]

Puzzles: TypeAlias = ArrayLike | Iterable[Any]


class Holder:
    """A class of this package that holds puzzles."""

    __slots__ = ()

    def _source(self) -> Source:
        """Return the puzzles with all their rules."""
        raise NotImplementedError


class Givens(np.ndarray[Any, np.dtype[np.uint8]]):
    """The givens of puzzles that have more to them: a variant's rules, marks, or unusual boxes.

    The array stands for the whole puzzles. What is made from it no longer can, and is refused, so
    that no rule is dropped in silence.
    """

    _whole: str | list[str] | None = None

    @classmethod
    def of(cls, givens: Boards, whole: str | list[str] | None) -> Boards:
        if whole is None:
            return givens
        marked = givens.view(cls)
        marked._whole = whole
        marked.flags.writeable = False
        return marked

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Make the results of arithmetic plain arrays."""
        return array.view(np.ndarray)[()]

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self._whole is None:
            return super().__reduce_ex__(2)
        return Givens.of, (self.view(np.ndarray), self._whole)


def given(puzzles: Puzzles, reading: Options) -> Input:
    if isinstance(puzzles, str):
        return puzzles, reading
    if isinstance(puzzles, Givens):
        if puzzles._whole is not None:
            return puzzles._whole, reading
        if not dict(reading).keys() & {"box", "variant"}:
            raise ValueError(
                "these givens have lost their puzzles' rules, marks or boxes: index the bank and "
                "not its array, or pass variant= or box=, or drop the rest with numpy.asarray()"
            )
    return _source(puzzles, _native.size(reading) if reading else None), reading


def attempted(attempts: Puzzles, puzzles: Input) -> Input:
    """Return boards that are to be checked against ``puzzles``, which have the rules."""
    source, reading = puzzles
    size = source.shape[-1] if isinstance(source, np.ndarray) else None
    return _source(attempts, size), [option for option in reading if option[0] == "alphabet"]


def spelt(attempts: Any, sides: tuple[int, int]) -> tuple[list[str], bool]:
    """Return a text for each attempt at a board that is not regular, and whether there is just one.

    Only the puzzle can tell what such a board's numbers mean: 0 may be a digit.
    """
    if isinstance(attempts, str | bytes):
        return [_string(attempts, 0)], True
    if not hasattr(attempts, "__array__"):
        attempts = list(attempts)
    array, cells = np.asarray(attempts), sides[0] * sides[1]
    if array.dtype.kind in "OUST" or array.shape == (0,):
        return _strings(array.tolist()), False
    is_single = array.shape in (sides, (cells,))
    if not is_single and array.shape[1:] not in (sides, (cells,)):
        raise ValueError(f"wrong shape {array.shape}: an attempt is {sides} or ({cells},)")
    if array.dtype.kind not in "iu" or (array < 0).any():
        raise ValueError("the cells of an attempt must be integers from 0 up")
    holes = np.ma.getmaskarray(attempts) if np.ma.isMaskedArray(attempts) else False
    words = np.where(holes, ".", array.astype(str))
    return [" ".join(board) for board in words.reshape(-1, cells)], is_single


def _source(puzzles: Any, size: int | None) -> Source:
    if isinstance(puzzles, np.ndarray):
        if puzzles.dtype.kind in "OUST":
            return _source(puzzles.tolist(), size)
        # A masked cell is a hole.
        is_plain = type(puzzles) is np.ndarray
        return boards(puzzles if is_plain else np.asarray(np.ma.filled(puzzles, 0)), size)
    if isinstance(puzzles, list | tuple):
        if any(isinstance(puzzle, str | bytes | Holder | Givens) for puzzle in puzzles[:2]):
            return _strings(puzzles)
        return boards(from_nested(puzzles), size)
    if isinstance(puzzles, str | bytes):
        return _string(puzzles, 0)
    if isinstance(puzzles, Holder):
        return puzzles._source()
    if "puzzle" in getattr(puzzles, "column_names", getattr(puzzles, "columns", ())):
        return _source(puzzles["puzzle"], size)
    if hasattr(puzzles, "__array__"):
        return _source(np.asarray(puzzles), size)
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Mapping | AbstractSet):
        return _source(list(puzzles), size)
    advice = "; read() takes a file" if isinstance(puzzles, os.PathLike) else ""
    raise TypeError(
        f"puzzles must be arrays, lists or strings, not {type(puzzles).__name__}{advice}"
    )


def _strings(puzzles: Iterable[Any]) -> list[str]:
    strings = list(puzzles)
    if set(map(type, strings)) == {str}:
        return strings
    return [_string(puzzle, index) for index, puzzle in enumerate(strings)]


def _string(puzzle: Any, index: int) -> str:
    if isinstance(puzzle, Givens) and isinstance(text := given(puzzle, [])[0], str):
        return text
    if isinstance(puzzle, Holder) and isinstance(text := puzzle._source(), str):
        return text
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes):
        return puzzle.decode(errors="replace")
    raise TypeError(f"index {index}: expected a puzzle as a string, found {reprlib.repr(puzzle)}")

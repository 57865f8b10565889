"""Whatever may stand for puzzles, in one of the forms that the native module takes."""

from __future__ import annotations

import math
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _tables
from ._arguments import Options
from ._arrays import Boards, boards, flags, from_nested, holds_candidates
from ._givens import Givens, Holder, Listed
from ._tables import Rows


class Marked(NamedTuple):
    """An array whose boards need more than their givens."""

    array: Boards
    has_candidates: bool
    wholes: list[str] | None
    """For each board, the text of the puzzle whose rules it has."""


Source: TypeAlias = str | list[str] | Boards | Marked | Rows
"""Text with any number of puzzles, strings with one each, boards, or a table."""

Input: TypeAlias = tuple[Source, Options]

Puzzles: TypeAlias = ArrayLike | Iterable[Any]


def given(puzzles: Puzzles, reading: Options) -> Input:
    if isinstance(puzzles, str):
        return puzzles, reading
    return _source(puzzles, reading, _native.size(reading) if reading else None), reading


def solved(solutions: Puzzles, puzzles: Input) -> Input:
    """Return boards that go with ``puzzles``, which have the rules."""
    source, reading = puzzles
    size = source.shape[-1] if isinstance(source, np.ndarray) else None
    plain = np.asarray(solutions) if isinstance(solutions, Givens) else solutions
    return _source(plain, [], size), [option for option in reading if option[0] == "alphabet"]


def _source(puzzles: Any, reading: Options, size: int | None) -> Source:
    if isinstance(puzzles, np.ndarray) and not puzzles.dtype.names:
        if puzzles.dtype.kind in "OUST":
            return _source(puzzles.tolist(), reading, size)
        # A masked cell is a hole.
        array = puzzles if type(puzzles) is np.ndarray else np.ma.filled(puzzles, 0)
        return _array(array, reading, size)
    if isinstance(puzzles, str | bytes):
        return _string(puzzles, 0, reading)
    if isinstance(puzzles, Holder):
        return puzzles._source()
    if (table := _table(puzzles, reading, size)) is not None:
        return table
    if isinstance(puzzles, list | tuple):
        return _listed(puzzles, reading, size)
    if hasattr(puzzles, "__array__") and not isinstance(puzzles, np.ndarray):
        return _source(np.asarray(puzzles), reading, size)
    if isinstance(puzzles, Mapping | np.ndarray):
        raise TypeError("the table has no column of puzzles, such as one named 'puzzle'")
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, AbstractSet):
        return _source(list(puzzles), reading, size)
    advice = "; read() takes a file" if isinstance(puzzles, os.PathLike) else ""
    raise TypeError(
        f"puzzles must be arrays, lists or strings, not {type(puzzles).__name__}{advice}"
    )


def _listed(puzzles: Sequence[Any], reading: Options, size: int | None) -> Source:
    kinds = set(map(type, puzzles))
    if kinds == {str}:
        return list(puzzles)
    if any(issubclass(it, Holder) for it in kinds) or any(
        isinstance(it, str | bytes) for it in puzzles[:2]
    ):
        return [_string(puzzle, index, reading) for index, puzzle in enumerate(puzzles)]
    return _array(_as_array(puzzles), reading, size)


def _as_array(nested: Any) -> NDArray[Any]:
    """Return nested lists as an array, with the rules of any `Givens` that they came from."""
    if isinstance(nested, np.ndarray):
        return nested
    if isinstance(nested, Listed):
        return nested.to_array(from_nested)
    array = from_nested(nested)
    if {Givens, Listed}.isdisjoint(map(type, nested)):
        return array
    return np.stack([_as_array(part) for part in nested])


def _array(array: NDArray[Any], reading: Options, size: int | None) -> Source:
    cells = np.asarray(array)
    if isinstance(array, Givens):
        if (wholes := array._wholes) is not None:
            return _marked(cells, wholes.shape, wholes.ravel().tolist())
        texts = list({text for origin in array._origins for text in origin.flat})
        if not (texts and reading and _native.restores(texts, reading)):
            raise ValueError(
                "these givens have lost their puzzles' rules, marks or boxes: keep whole boards, "
                "or state the rules with variant= or box=, or drop them with numpy.asarray()"
            )
    return Marked(flags(cells), True, None) if holds_candidates(cells) else boards(cells, size)


def _marked(cells: NDArray[Any], batch: tuple[int, ...], wholes: list[str]) -> Marked:
    board = cells.shape[len(batch) :]
    if len(batch) <= 1 and len(board) == 3:
        return Marked(flags(cells), True, wholes)
    side = math.isqrt(math.prod(board))
    if len(batch) > 1 or board not in ((side, side), (side * side,)):
        raise ValueError(f"wrong shape {cells.shape}: these are no whole boards")
    return Marked(boards(cells, side, (*batch, side, side)), False, wholes)


def _table(table: Any, reading: Options, size: int | None) -> Source | None:
    """Return the puzzles of a table or of one row, or ``None`` if it has no column of them."""
    is_row = isinstance(table, Mapping) and _is_row(table)
    columns = _tables.columns_of([table] if is_row else table)
    if columns is None or (own := _tables.puzzle_column(columns)) is None:
        return None
    if not (telling := _tables.telling(columns, own)):
        return _source(columns[own][0] if is_row else columns[own], reading, size)
    puzzles = enumerate(_tables.values(columns[own]))
    return Rows([_string(puzzle, index, reading) for index, puzzle in puzzles], telling, is_row)


def _is_row(table: Mapping[Any, Any]) -> bool:
    """Tell one row from a dict of columns."""
    return not all(
        hasattr(it, "__len__") and not isinstance(it, str | bytes) for it in table.values()
    )


def _string(puzzle: Any, index: int, reading: Options) -> str:
    """Return one puzzle of a list as text."""
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes):
        return puzzle.decode(errors="replace")
    if isinstance(puzzle, Holder) and isinstance(text := puzzle._source(), str):
        return text
    if not isinstance(puzzle, list | tuple | np.ndarray):
        raise TypeError(f"index {index}: expected a puzzle, found {reprlib.repr(puzzle)}")
    try:
        return _native.one(given(puzzle, [it for it in reading if it[0] != "alphabet"]))[0]
    except (TypeError, ValueError) as error:
        raise type(error)(f"index {index}: {error}") from None

"""Attempts at puzzles, as the native module takes them. Nothing in an attempt is an error."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import Boards
from ._givens import Holder

Attempt: TypeAlias = str | tuple[int, bytes] | None
"""Text; the rows of a board, of which a flat one has one, and its numbers; or no board."""

# The byte for whatever is no whole number, or too large for a digit.
_NO_NUMBER = 255
_NUMBER = int | float | np.integer | np.floating


def prepared(attempts: Any, count: int, sides: tuple[int, int]) -> tuple[Any, bool]:
    """Return the attempts at so many puzzles, as a list or an array, and whether it is one alone."""
    if isinstance(attempts, Holder):
        attempts = attempts._source()
    if isinstance(attempts, str) and count > 1:
        return attempts.splitlines(), False
    if hasattr(attempts, "__array__") and not isinstance(attempts, str | bytes):
        attempts = attempts if np.ma.isMaskedArray(attempts) else np.asarray(attempts)
        if attempts.ndim == 0 or attempts.dtype.kind not in "iuf":
            attempts = attempts.tolist()
    elif isinstance(attempts, Iterable) and not isinstance(attempts, str | bytes | Mapping | list):
        attempts = list(attempts)
    if not isinstance(attempts, list | np.ndarray) or (count == 1 and _is_one(attempts, sides)):
        return [_attempt(attempts)], True
    return _batch(attempts), False


def _is_one(attempts: list[Any] | NDArray[Any], sides: tuple[int, int]) -> bool:
    """Tell one attempt, with its cells or its rows, from several. Neither need be a board."""
    cells = math.prod(sides)
    if len(attempts) == 0 or (isinstance(attempts, np.ndarray) and attempts.ndim != 2):
        return len(attempts) > 0 and np.ndim(attempts) == 1
    if all(map(_is_cell, attempts)):
        has_numbers = any(isinstance(it, _NUMBER) or it is np.ma.masked for it in attempts)
        return has_numbers or (len(attempts) == cells and all(attempts))
    longest = 0
    for row in attempts:
        is_row = isinstance(row, list | tuple) or (isinstance(row, np.ndarray) and row.ndim == 1)
        if not is_row or len(row) == cells != sides[1] or not all(map(_is_cell, row)):
            return False
        longest = max(longest, len(row))
    return 2 * longest <= cells or longest in (sides[1], len(attempts))


def _is_cell(value: Any) -> bool:
    is_symbol = isinstance(value, str) and len(value) <= 2
    return is_symbol or value is None or value is np.ma.masked or isinstance(value, _NUMBER)


def _batch(attempts: list[Any] | NDArray[Any]) -> list[Attempt] | Boards:
    if isinstance(attempts, list):
        kinds = set(map(type, attempts))
        if kinds <= {str, type(None)}:
            return attempts
        array = _array(attempts) if kinds <= {list, tuple, np.ndarray} else None
        if array is None or array.dtype.kind not in "iuf":
            return [_attempt(attempt) for attempt in attempts]
        attempts = array
    if attempts.ndim not in (2, 3):
        return [None] * len(attempts)
    return _numbers(attempts if attempts.ndim == 3 else attempts[:, None])


def _attempt(attempt: Any) -> Attempt:
    if isinstance(attempt, Holder):
        attempt = attempt._source()
    if isinstance(attempt, str | bytes):
        return attempt if isinstance(attempt, str) else attempt.decode(errors="replace")
    is_array = isinstance(attempt, list | tuple) or hasattr(attempt, "__array__")
    array = _array(attempt) if is_array else None
    if array is None or array.ndim not in (1, 2):
        return None
    if array.dtype.kind in "iuf":
        return 1 if array.ndim == 1 else len(array), _numbers(array).tobytes()
    if array.dtype.kind not in "OUT":
        return None
    # Rows as strings, or cells as strings or with `None` for a hole.
    is_flat = array.ndim == 1 and all(map(_is_cell, array))
    rows = (array[None] if is_flat else array[:, None] if array.ndim == 1 else array).tolist()
    return "\n".join(" ".join(map(_word, row)) for row in rows)


def _word(cell: Any) -> str:
    if isinstance(cell, str):
        return cell or "."
    return str(int(cell)) if isinstance(cell, _NUMBER) and cell in range(_NO_NUMBER) else "."


def _array(nested: object) -> NDArray[Any] | None:
    """Return ``nested`` as an array, unless it is ragged."""
    try:
        return np.asanyarray(nested)
    except ValueError:
        return None


def _numbers(array: NDArray[Any]) -> Boards:
    """Return the cells as contiguous bytes, in one pass if they are integers."""
    cells = np.asarray(array)
    if cells.dtype.kind == "f":
        is_good = (cells >= 0) & (cells < _NO_NUMBER) & (cells == np.floor(cells))
        cells = np.where(is_good, cells, _NO_NUMBER)
    elif cells.dtype != np.uint8:
        # Seen as unsigned, a negative number is a large one.
        unsigned = cells.view(cells.dtype.str.replace("i", "u"))
        cells = np.minimum(unsigned, _NO_NUMBER, out=np.empty(cells.shape, "u1"), casting="unsafe")
    if np.ma.isMaskedArray(array):
        cells = np.where(np.ma.getmaskarray(array), _NO_NUMBER, cells)
    return np.ascontiguousarray(cells, np.uint8)

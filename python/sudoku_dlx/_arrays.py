"""Arrays and nested lists of any layout, as the contiguous bytes that the native module reads."""

import math
import reprlib
from collections.abc import Sequence
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Boards: TypeAlias = NDArray[np.uint8]

MIN_SIZE, MAX_SIZE = 4, 49
# The sizes at which a square array may also be a batch of flat boards.
_SQUARES_OF_SIZES = {16: 4, 36: 6}


def boards(array: NDArray[Any], size: int | None, shape: tuple[int, ...] | None = None) -> Boards:
    """Return ``array`` in the ``shape`` of one board or of a batch, which it may leave to be found."""
    _check_array(array, "iuf")
    shape = shape or _shape(array, size)
    if array.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            cells = array.astype(np.uint8, order="C")
    else:
        cells = array.astype(np.uint8, order="C", copy=False)
    # The native module checks the values that a byte can hold.
    if cells is not array and np.count_nonzero(cells != array):
        _refuse_value(array.reshape(shape), shape[-1])
    return cells if cells.shape == shape else cells.reshape(shape)


def holds_candidates(array: NDArray[Any]) -> bool:
    """Tell whether a last axis has a flag for each digit. One puzzle's flags must be ``bool``."""
    is_single = array.ndim == 3 and array.dtype == bool
    return (is_single or array.ndim == 4) and array.shape[-3] == array.shape[-2] >= MIN_SIZE


def flags(array: NDArray[Any]) -> Boards:
    """Return candidates as bytes."""
    _check_array(array, "biuf")
    if array.dtype != bool and (faults := np.argwhere((array != 0) & (array != 1))).size:
        value = array[tuple(faults[0])].item()
        raise ValueError(f"index {faults[0].tolist()}: a candidate is 0 or 1, not {_show(value)}")
    if 0 in array.shape[-3:]:
        raise ValueError(f"wrong shape {array.shape}: a cell needs a flag for each digit")
    return np.ascontiguousarray(array, bool).view(np.uint8)


def _check_array(array: NDArray[Any], kinds: str) -> None:
    if array.dtype.kind not in kinds:
        raise TypeError(f"cells must be integers, not {array.dtype}")
    if array.size > _native.MAX_CELLS:
        raise ValueError(
            f"too many puzzles: one batch holds at most {_native.MAX_CELLS} cells, "
            "so take them in parts"
        )


def _refuse_value(array: NDArray[Any], size: int) -> NoReturn:
    is_good = (array >= 0) & (array <= size) & (array == np.floor(array))
    index = np.unravel_index(np.argmin(is_good), array.shape)
    value = array[index].item()
    cause = f"is outside 0 to {size}" if float(value).is_integer() else "is not a whole number"
    raise ValueError(f"index {[int(i) for i in index]}: {_show(value)} {cause}")


def _shape(array: NDArray[Any], size: int | None) -> tuple[int, ...]:
    shape = array.shape
    if len(shape) == 3 and shape[1] == shape[2] >= MIN_SIZE:
        return shape
    if len(shape) == 2 and MIN_SIZE <= shape[0] == shape[1] <= MAX_SIZE and _is_one(array, size):
        return shape
    if shape == (0,):
        return 0, size or 9, size or 9
    if len(shape) in (1, 2) and (side := math.isqrt(shape[-1])) ** 2 == shape[-1] >= MIN_SIZE**2:
        return *shape[:-1], side, side
    raise ValueError(
        f"wrong shape {shape}: a puzzle is (size, size) or (size * size,), "
        "a batch is (count, size, size) or (count, size * size), "
        "and candidates are (count, size, size, size)"
    )


def _is_one(square: NDArray[Any], size: int | None) -> bool:
    """Tell whether a square array is one board, and not a batch of flat ones."""
    rows = len(square)
    if size is not None:
        return size * size != rows
    small = _SQUARES_OF_SIZES.get(rows)
    if small is None or not 0 < square.max() <= small:
        return True
    if square.any(axis=1).all():
        return False
    raise ValueError(
        f"shape {square.shape} may be one {rows}x{rows} puzzle or {rows} flat {small}x{small} "
        f"ones; pass size={rows} or size={small}"
    )


def from_nested(nested: Sequence[Any]) -> NDArray[Any]:
    """Return nested lists of numbers as an array, or say where they are ragged or hold no number."""
    try:
        array = np.array(nested)
    except ValueError:
        pass
    else:
        # NumPy rounds an integer that is too large for the rest, and a message must not.
        if array.dtype.kind in "iufb" and not (array > 2**53).any():
            return array
    shape: list[int] = []
    first: Any = nested
    while _is_list(first) and len(shape) < 4:
        shape.append(len(first))
        first = first[0] if len(first) else 0
    _check(nested, shape, [])
    return np.array(nested, dtype=float)


def _check(value: Any, shape: list[int], index: list[int]) -> None:
    """Raise at the first place where ``value`` does not fit ``shape``."""
    if not shape:
        if _is_list(value):
            raise ValueError(f"index {index}: ragged lists: expected a number, found a list")
        if not isinstance(value, int | float | np.integer | np.floating):
            raise TypeError(f"index {index}: expected an integer, found {_show(value)}")
        if not 0 <= value <= MAX_SIZE:
            raise ValueError(f"index {index}: {_show(value)} is outside the digits of any board")
    elif not _is_list(value):
        raise TypeError(f"index {index}: expected a list of {shape[0]}, found {_show(value)}")
    elif len(value) != shape[0]:
        raise ValueError(
            f"index {index}: ragged lists: this one has length {len(value)}, "
            f"but the first has length {shape[0]}"
        )
    else:
        for place, part in enumerate(value):
            _check(part, shape[1:], [*index, place])


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _show(value: object) -> str:
    return "NaN" if isinstance(value, float) and math.isnan(value) else reprlib.repr(value)

"""The arguments of a rule of one's own."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable
from typing import SupportsIndex, TypeAlias, TypeVar

Cells: TypeAlias = str | Iterable[str | Iterable[SupportsIndex]]
State = TypeVar("State", bound=Hashable)


def names(cells: Cells) -> list[str]:
    """Return the name of each cell, given by name or by its row and column from 0."""
    if isinstance(cells, str):
        return cells.replace(",", " ").split()
    if isinstance(cells, set | frozenset):
        raise TypeError("cells: their order matters, so give a list and not a set")
    return [cell if isinstance(cell, str) else _name(cell) for cell in cells]


def _name(cell: Iterable[SupportsIndex]) -> str:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is a name or a (row, column), not {cell!r}") from None
    if min(row, column) < 0:
        raise ValueError(f"the cell {(row, column)} is off the board")
    return f"R{row + 1}C{column + 1}"

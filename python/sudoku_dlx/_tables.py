"""Tables of pandas, Arrow and their like, as puzzles and the columns that may bear on them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _native


class Rows(NamedTuple):
    """A table as the native module takes it, which reads each row as that of a file."""

    puzzles: list[str]
    columns: list[tuple[str, list[str]]]
    is_single: bool


def columns_of(table: Any) -> dict[str, Any] | None:
    """Return the columns of ``table`` by name, if it is one."""
    if isinstance(table, list | tuple):
        if not table or not isinstance(table[0], Mapping):
            return None
        for index, row in enumerate(table):
            if not isinstance(row, Mapping):
                raise TypeError(f"index {index}: expected a dict, found {type(row).__name__}")
        keys = dict.fromkeys(key for row in table for key in row)
        return {str(key): [row.get(key) for row in table] for key in keys}
    if isinstance(table, Mapping):
        names = list(table)
    elif isinstance(table, np.ndarray):
        names = list(table.dtype.names or ())
    else:
        names = list(getattr(table, "column_names", getattr(table, "columns", ())))
    if len(set(names)) < len(names):
        raise ValueError("two columns of the table have one name")
    return {str(name): table[name] for name in names} or None


def puzzle_column(columns: dict[str, Any]) -> str | None:
    """Return the name of the column that holds the puzzles, unless each cell has its own."""
    names = [name for name, column in columns.items() if not _holds_numbers(column)]
    ranks = {it: (it.strip().lower() == "puzzle", _native.heading(it, False)[0]) for it in names}
    best = max(names, key=ranks.__getitem__, default=None)
    return best if best is not None and (any(ranks[best]) or len(columns) == 1) else None


def telling(columns: dict[str, Any], own: str) -> list[tuple[str, list[str]]]:
    """Return as text the columns, but for the puzzles' ``own``, that may state boxes or rules."""
    told = []
    for name, column in columns.items():
        if name != own and _native.heading(name, _holds_numbers(column))[1]:
            told.append((name, [field(value) for value in values(column)]))
            if len(column) != len(columns[own]):
                raise ValueError(f"the columns {own!r} and {name!r} differ in length")
    return told


def values(column: Any) -> list[Any]:
    """Return the entries of a column as Python's objects."""
    return column.to_pylist() if hasattr(column, "to_pylist") else list(column)


def field(value: Any) -> str:
    """Return a value as it would stand in a file."""
    if isinstance(value, list | tuple | dict | np.ndarray):
        return json.dumps(value, default=_plain, skipkeys=True)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else text


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _holds_numbers(column: Any) -> bool:
    if isinstance(column, list | tuple):
        return bool(column) and set(map(type, column)) <= {int, float}
    first = np.asarray(column[:1] if not hasattr(column, "iloc") else column.iloc[:1])
    return first.ndim == 1 and first.dtype.kind in "iuf"

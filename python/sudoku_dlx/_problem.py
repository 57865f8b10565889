"""An exact-cover problem as numbers, which is how the native module takes it."""

import numbers
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import MAX_U32, whole

Multiplicity: TypeAlias = int | tuple[int, int] | range
Bounds: TypeAlias = tuple[int, int] | None


@dataclass
class Problem:
    items: list[Hashable]
    colours: list[Hashable]
    bounds: list[Bounds]
    """The multiplicity of each item, or ``None`` if it is secondary."""
    entries: Sequence[NDArray[np.uint32]]
    """For each option where its entries end; for each entry its item; its colour from 1, or 0."""
    costs: list[int] | None = None
    labels: list[Hashable] | None = None

    def __len__(self) -> int:
        return len(self.entries[0])

    def options(self) -> list[dict[Hashable, Hashable]]:
        """Return each option, as a dict from its items to their colours."""
        ends, items, colours = (it.tolist() for it in self.entries)
        names = [None, *self.colours]
        entries = [(self.items[it], names[own]) for it, own in zip(items, colours, strict=True)]
        return [dict(entries[start:end]) for start, end in zip([0, *ends], ends, strict=False)]

    def names(self) -> tuple[list[str], list[str]]:
        """Return the items and the colours as words, in the order in which the library has them."""
        items = sorted(zip(self.items, self.bounds, strict=True), key=lambda it: it[1] is None)
        used = [it for it in dict.fromkeys(self.entries[2].tolist()) if it]
        return [_word(item) for item, _ in items], [_word(self.colours[it - 1]) for it in used]


@dataclass(frozen=True)
class _Coloured:
    item: Hashable
    colour: Hashable


def number(
    options: Any,
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
    multiplicities: Mapping[Any, Multiplicity],
) -> Problem:
    labels = list(options) if isinstance(options, Mapping) else None
    columns, options = _rows(options if labels is None else list(options.values()))
    secondary = _items("secondary", secondary)
    is_secondary = set(secondary)
    if primary is None:
        declared = [
            it for it in dict.fromkeys([*columns, *multiplicities]) if it not in is_secondary
        ]
    else:
        declared = _items("primary", primary)
    numbers: dict[Hashable, int] = {}
    for item in declared + secondary:
        if item in numbers:
            raise ValueError(f"item {item!r} is declared twice")
        numbers[item] = len(numbers)
    if columns and (strays := numbers.keys() - set(columns)):
        raise ValueError(f"the matrix has no column {strays.pop()!r}")

    # With `primary` given, an item that is new here gets no bounds, and the library refuses it.
    declared_count = len(numbers)
    ends, entries, words = _entries(options, labels)
    by_name = {str(it): it for it in secondary if isinstance(it, str | int | np.integer)}
    colours: dict[Hashable, int] = {None: 0}
    meanings = np.zeros((2, len(words)), np.uint32)
    for place, word in enumerate(words):
        item, colour = (word, None) if word in numbers else _meaning(word, by_name)
        meanings[0, place] = numbers.setdefault(item, len(numbers))
        meanings[1, place] = colours.setdefault(colour, len(colours))
    items = list(numbers)
    known = items if primary is None else items[:declared_count]
    bounds = [None if item in is_secondary else (1, 1) for item in known]
    for item, times in multiplicities.items():
        if item in is_secondary or numbers.get(item, len(known)) >= len(known):
            raise ValueError(f"item {item!r} has a multiplicity, but is not primary")
        bounds[numbers[item]] = _bounds(f"the multiplicity of {item!r}", times)
    arrays = [np.array(ends, np.uint32), *meanings.take(entries, axis=1)]
    return Problem(items, list(colours)[1:], bounds, arrays, labels=labels)


def priced(problem: Problem, costs: Iterable[int] | Mapping[Any, int]) -> list[int]:
    """Return the cost of each option, from a list or from a dict by label or index."""
    keys = problem.labels or range(len(problem))
    if isinstance(costs, Mapping):
        for key in set(keys).symmetric_difference(costs):
            fault = "a cost, but is no option" if key in costs else "no cost"
            raise ValueError(f"{key!r} has {fault}")
        costs = [costs[key] for key in keys]
    if len(costs := list(costs)) != len(keys):
        raise ValueError(f"{len(keys)} options, but {len(costs)} costs")
    return [whole(f"cost {key!r}", cost) for key, cost in zip(keys, costs, strict=True)]


def _items(name: str, items: Iterable[Hashable]) -> list[Hashable]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list of items, not {type(items).__name__}")
    # A set's order differs between processes, and the parts of a problem must not.
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)


def _entries(
    options: list[Any], labels: list[Hashable] | None
) -> tuple[list[int], NDArray[np.intp], list[Hashable]]:
    """Return where each option ends, the number of each entry's word, and the words."""
    ends: list[int] = []
    entries: list[int] = []
    words: dict[Hashable, int] = {}
    for key, option in zip(labels or range(len(options)), options, strict=True):
        if not isinstance(option, list | tuple):
            if isinstance(option, Mapping):
                option = [it if own is None else _Coloured(it, own) for it, own in option.items()]
            option = _items(f"option {key!r}", option)
        try:
            entries += [words.setdefault(word, len(words)) for word in option]
        except TypeError as error:
            raise TypeError(f"option {key!r}: {error}") from None
        ends.append(len(entries))
    return ends, np.array(entries, np.intp), list(words)


def _meaning(word: Hashable, secondary: Mapping[str, Hashable]) -> tuple[Hashable, Hashable]:
    """Return the item and any colour of a word that is not itself a known item."""
    if isinstance(word, _Coloured):
        return word.item, word.colour
    name = word if isinstance(word, str) else ""
    while ":" in name:
        name = name.rpartition(":")[0]
        if name in secondary:
            if not (colour := str(word)[len(name) + 1 :]):
                raise ValueError(f"the colour of {word!r} is empty")
            return secondary[name], colour
    return word, None


def _word(name: Hashable) -> str:
    return "_".join(map(_word, name)) if isinstance(name, tuple) else str(name)


def _bounds(name: str, times: Multiplicity) -> tuple[int, int]:
    if isinstance(times, range) and times.step == 1:
        times = times.start, times.stop - 1
    pair: Any = times if isinstance(times, tuple | list) else (times, times)
    if len(pair) != 2:
        raise ValueError(f"{name} must be a number or (fewest, most), not {times!r}")
    least, most = pair
    return whole(name, least, most=MAX_U32), whole(name, most, most=MAX_U32)


def _rows(options: Any) -> tuple[Sequence[Hashable], list[Any]]:
    """Return the columns if ``options`` is a matrix, and each option's items."""
    if hasattr(options, "toarray"):
        return _matrix_rows(options.toarray())
    if hasattr(options, "__array__") and np.ndim(options) == 2:
        names = getattr(options, "columns", None)
        return _matrix_rows(np.asarray(options), None if names is None else list(names))
    rows = _items("options", options)
    return _matrix_rows(np.array(rows)) if _is_matrix(rows) else ([], rows)


def _is_matrix(rows: list[Any]) -> bool:
    """Tell lists of 0 and 1 from options whose items are called that, and so never repeat."""

    def is_row(row: Any) -> bool:
        return isinstance(row, Sequence | np.ndarray) and all(
            isinstance(it, numbers.Real | np.bool_) and it in (0, 1) for it in row
        )

    if not all(map(is_row, rows)):
        return False
    if any(len(set(row)) < len(row) or bool in map(type, row) for row in rows):
        for index, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValueError(f"row {index} of the matrix is not as long as the first")
        return True
    return set(map(tuple, rows)) == {(0, 1), (1, 0)}


def _matrix_rows(
    matrix: NDArray[Any], names: list[Hashable] | None = None
) -> tuple[Sequence[Hashable], list[Any]]:
    is_one = matrix == 1
    if (faults := np.argwhere(~is_one & (matrix != 0))).size:
        row, column = faults[0].tolist()
        raise ValueError(
            f"index {[row, column]}: a matrix holds 0 and 1, not {matrix[row, column]}"
        )
    columns = names or range(matrix.shape[1])
    return columns, [[columns[at] for at in row.nonzero()[0].tolist()] for row in is_one]

"""`tiling`: polyominoes and polycubes as an exact-cover problem."""

import numbers
from collections.abc import Hashable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._cover import ExactCover
from ._problem import Multiplicity

Figure: TypeAlias = str | Iterable[tuple[int, ...]] | ArrayLike

_FARTHEST = 2**31 - 1


class Placement(NamedTuple):
    """A piece as it lies."""

    piece: Hashable
    """Its key or index in ``pieces``."""
    cells: tuple[tuple[int, ...], ...]
    """Each is ``(row, column)``, or in a region of three dimensions ``(row, column, layer)``."""


def tiling(
    pieces: Mapping[Any, Figure] | Iterable[Figure],
    region: Figure,
    *,
    copies: Multiplicity | Mapping[Any, Multiplicity | None] | None = 1,
    rotate: bool = True,
    reflect: bool | None = None,
    fill: bool = True,
    engine: str = "auto",
) -> ExactCover:
    """Return the problem of laying ``pieces`` in ``region``. A solution is a list of `Placement`.

    >>> tiling(["##"], (4, 4), copies=None).count()
    36

    Parameters
    ----------
    pieces, region
        Each figure is a picture such as ``"##. .##"``, with ``/`` between layers; the sides of a
        full box, such as ``(6, 10)``; a list or set of cells as tuples; or a mask of booleans.
    copies
        How often each piece is used: a number, ``(fewest, most)``, or ``None`` for any number. A
        dict gives this by piece, and 1 to those that it lacks. Copies are not told apart.
    rotate, reflect
        Whether pieces may be turned, and mirrored. By default they are mirrored only in a flat
        region, where that is turning them over.
    fill
        Whether every cell must be covered.
    """
    if isinstance(pieces, str):
        raise TypeError("pieces must be a list or a dict of figures, not str")
    named = dict(pieces) if isinstance(pieces, Mapping) else dict(enumerate(pieces))
    times = dict(copies) if isinstance(copies, Mapping) else dict.fromkeys(named, copies)
    if strays := [name for name in times if name not in named]:
        raise ValueError(f"copies names {strays[0]!r}, which is not a piece")

    figures = [_figure(f"piece {name!r}", piece)[0] for name, piece in named.items()]
    given, axes = _figure("region", region)
    points, placements = _native.placements(figures, given, rotate, reflect)
    axes = 3 if any(point[2] for point in points) else axes
    cells = [tuple(point[:axes]) for point in points]

    options: dict[Hashable, list[Hashable]] = {}
    counted: dict[Hashable, Multiplicity] = {}
    for name, ways in zip(named, placements, strict=True):
        count, own = times.get(name, 1), []
        if count in (0, (0, 0)):
            continue
        # An option needs a primary item, and the engines are faster without multiplicities.
        if count is not None or not fill:
            own.append(("piece", name))
            counted[own[0]] = (0, len(cells)) if count is None else count
        for way in ways:
            covered = tuple(cells[at] for at in way)
            options[Placement(name, covered)] = [*own, *covered]
    return ExactCover(
        options,
        primary=[*counted, *cells] if fill else counted,
        secondary=None if fill else cells,
        multiplicities=counted,
        engine=engine,
    )


def _figure(name: str, figure: Any) -> tuple[tuple[str, Any], int]:
    """Return the figure as the native module takes it, and its number of axes."""
    if isinstance(figure, str):
        return (name, figure), 2
    if not isinstance(figure, Iterable):
        raise TypeError(f"{name} must be a picture, sides, cells or a mask, not {figure!r}")
    rows = figure if isinstance(figure, np.ndarray) else list(figure)
    if len(rows) == 0:
        return (name, []), 2
    if all(isinstance(row, str) for row in rows):
        return (name, "\n".join(rows)), 2
    try:
        array = np.asarray(rows)
    except ValueError:
        raise ValueError(f"{name}: its rows or cells are not equally long") from None
    if array.dtype.kind not in "biuf" or (array % 1 != 0).any() or (abs(array) > _FARTHEST).any():
        raise ValueError(f"{name}: it must hold whole numbers of up to {_FARTHEST}, or booleans")

    if isinstance(rows[0], numbers.Integral) and array.dtype != bool and len(array) in (2, 3):
        return (name, [*map(int, array), 1][:3]), len(array)
    are_tuples = isinstance(figure, AbstractSet) or isinstance(rows[0], tuple)
    cells = _cells(name, array, are_tuples).astype(int)
    axes = cells.shape[1]
    return (name, np.pad(cells, [(0, 0), (0, 3 - axes)]).tolist()), axes


def _cells(name: str, array: Any, are_tuples: bool) -> Any:
    """Read a mask or a list of cells, and refuse what could be either."""
    is_list = array.dtype != bool and array.ndim == 2 and array.shape[1] in (2, 3)
    is_mask = array.ndim in (2, 3) and np.isin(array, (0, 1)).all()
    if is_list and (are_tuples or not is_mask):
        return array
    if not is_mask:
        raise ValueError(f"{name}: it is neither a mask of 0 and 1 nor a list of cells")
    if is_list and len(np.unique(array, axis=0)) == len(array):
        raise ValueError(f"{name}: give cells as tuples, or a mask as booleans; this may be either")
    return np.argwhere(array)

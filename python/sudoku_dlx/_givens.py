"""Arrays that carry their puzzles' rules, so that none is dropped in silence."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Wholes: TypeAlias = NDArray[Any]
"""The text of each board's puzzle, on the axes that come before those of a board."""

# Less than this is refused as no board anyway.
_FEWEST_CELLS = 16
_JOINS = (np.concatenate, np.stack, np.vstack)
_SAVES = (np.save, np.savez, np.savez_compressed, np.savetxt)


class Holder:
    """A class of this package that holds puzzles. NumPy's functions see it as its `Givens`."""

    __slots__ = ()

    def _source(self) -> str | list[str] | NDArray[np.uint8]:
        """Return the puzzles with all their rules."""
        raise NotImplementedError

    def __array_function__(
        self, func: Any, types: Iterable[type], args: Iterable[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return _apply(func, types, args, kwargs)


class Givens(np.ndarray[Any, np.dtype[Any]]):
    """The givens or candidates of puzzles that have more to them: rules, marks, or unusual boxes.

    Whole boards keep all that when they are picked, copied, joined, pickled or changed cell by cell.
    Whatever else is made from the array has lost it, and is refused as puzzles.
    """

    # `None` once they are lost. An empty text stands for a puzzle that has no more than its board.
    _wholes: Wholes | None = None
    # Those of all the arrays that this one was made from.
    _origins: tuple[Wholes, ...] = ()

    @classmethod
    def of(cls, cells: NDArray[Any], wholes: str | list[str] | None) -> NDArray[Any]:
        """Return ``cells`` as the board of that puzzle, or the boards of those, if there are any."""
        return cells if wholes is None else _carrying(cells, np.array(wholes, object))

    def __array_finalize__(self, source: Any) -> None:
        self._origins = getattr(source, "_origins", ())

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _carrying(part, self._picked(index), self._origins)

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        brought, own = _found([value]), self._picked(index)
        if any(own is None or it._wholes is None or np.any(it._wholes != own) for it in brought):
            # Other puzzles' cells may have come in, here and in the arrays that share this memory.
            array: Any = self
            while isinstance(array, Givens):
                array._wholes, array._origins = None, _origins([array, *brought])
                array = array.base

    def _picked(self, index: Any) -> Wholes | None:
        """Return the puzzles of ``self[index]``, if that holds whole boards."""
        if self._wholes is None:
            return None
        first, *rest = (index or (...,)) if isinstance(index, tuple) else (index,)
        if not all(map(_takes_all, rest)):
            return None
        if first is None:
            return self._wholes[None]
        if _takes_all(first):
            return self._wholes
        if self._wholes.ndim == 0 or np.ndim(first) > 1:
            return None
        return np.asarray(self._wholes[first], object)

    def copy(self, *args: Any, **kwargs: Any) -> Any:
        return _carrying(super().copy(*args, **kwargs), self._wholes, self._origins)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return _carrying(super().astype(*args, **kwargs), self._wholes, self._origins)

    def reshape(self, *args: Any, **kwargs: Any) -> Any:
        shaped, wholes = super().reshape(*args, **kwargs), self._wholes
        if wholes is not None:
            is_kept = shaped.shape[: wholes.ndim] == wholes.shape and not kwargs.get("order")
            wholes = wholes if is_kept else None
        return _carrying(shaped, wholes, self._origins)

    def tolist(self) -> Any:
        if self.ndim > 1 and (self._wholes is None or self._wholes.ndim > 0):
            return Listed((part.tolist() for part in self), None, self._origins)
        cells = np.asarray(self).tolist()
        return Listed(cells, self._wholes, self._origins) if self.size >= _FEWEST_CELLS else cells

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Give the result of arithmetic the rules of its operands, if those agree."""
        if array is self or array.ndim == 0:
            return array if array is self else array[()]
        operands = _found(context[1]) if context and context[0].signature is None else []
        wholes = self._wholes if operands and array.shape == self.shape else None
        if wholes is not None and not all(_are_same(it._wholes, wholes) for it in operands):
            wholes = None
        return _carrying(array, wholes, _origins([self, *operands]))

    def __array_function__(
        self, func: Any, types: Iterable[type], args: Iterable[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return _apply(func, types, args, kwargs)

    def __reduce_ex__(self, protocol: Any) -> Any:
        origins = self._origins if self._wholes is None else ()
        return _carrying, (np.asarray(self), self._wholes, origins)


class Listed(list[Any]):
    """What `Givens.tolist` gives."""

    def __init__(
        self, cells: Iterable[Any], wholes: Wholes | None, origins: tuple[Wholes, ...]
    ) -> None:
        super().__init__(cells)
        self._wholes, self._origins = wholes, origins

    def to_array(self, convert: Callable[[list[Any]], NDArray[Any]]) -> NDArray[Any]:
        """Return it as `Givens` again. ``convert`` makes an array of plain lists."""
        if self._wholes is None and self and all(isinstance(it, Listed) for it in self):
            return np.stack([it.to_array(convert) for it in self])
        return _carrying(convert(self), self._wholes, self._origins)  # type: ignore[no-any-return]


def _carrying(cells: Any, wholes: Wholes | None, origins: tuple[Wholes, ...] = ()) -> Any:
    """Return ``cells`` as the boards of these ``wholes``, or with none as boards that lost theirs."""
    if type(cells) not in (np.ndarray, Givens):
        return cells
    if wholes is None and cells.size < _FEWEST_CELLS:
        return np.asarray(cells)
    _shun_dasks_serializer()
    givens = cells if isinstance(cells, Givens) else cells.view(Givens)
    givens._wholes, givens._origins = wholes, origins if wholes is None else (wholes,)
    return givens


def _apply(func: Any, types: Iterable[type], args: Iterable[Any], kwargs: Mapping[str, Any]) -> Any:
    """Call one of NumPy's functions, and keep track of the rules of its arguments."""
    if not all(issubclass(it, np.ndarray | Holder) for it in types):
        return NotImplemented
    args = tuple(map(_unwrapped, args))
    kwargs = {name: _unwrapped(value) for name, value in kwargs.items()}
    found = _found([*args, *kwargs.values()])
    if func in _SAVES and any(it._wholes is not None for it in found):
        raise ValueError(
            "the file would lose these puzzles' rules, marks or boxes: save the bank's lines or a "
            "pickle, or drop the rest with numpy.asarray()"
        )
    result = np.empty(0).__array_function__(func, (np.ndarray,), args, kwargs)
    if not found or getattr(result, "_wholes", None) is not None:
        return result
    origins = _origins(found)
    if type(result) in (list, tuple):
        return type(result)(
            it if isinstance(it, Givens) else _carrying(it, None, origins) for it in result
        )
    if func in _JOINS and args and kwargs.get("axis", args[1] if args[1:] else 0) == 0:
        return _carrying(result, _joined(args[0], result), origins)
    return _carrying(result, found[0]._wholes if func is np.copy else None, origins)


def _joined(parts: Any, result: NDArray[Any]) -> Wholes | None:
    """Return the puzzles of ``result``, if joining ``parts`` end to end left each board whole."""
    ruled = next((it for it in parts if isinstance(it, Givens) and it._wholes is not None), None)
    if ruled is None or ruled._wholes is None:
        return None
    board = ruled.shape[ruled._wholes.ndim :]
    wholes: list[str] = []
    for part in parts:
        shape = np.shape(part)
        own = getattr(part, "_wholes", np.full(shape[: -len(board)], "", object))
        if own is None or (*own.shape, *board) != shape:
            return None
        wholes += own.ravel().tolist()
    return np.array(wholes, object) if result.shape == (len(wholes), *board) else None


def _unwrapped(argument: Any) -> Any:
    if type(argument) in (list, tuple) and any(isinstance(it, Holder) for it in argument):
        return [_unwrapped(it) for it in argument]
    return np.asanyarray(argument) if isinstance(argument, Holder) else argument


def _found(arguments: Iterable[Any]) -> list[Givens]:
    """Return the `Givens` among ``arguments``, and in their lists."""
    found = []
    for argument in arguments:
        if isinstance(argument, Givens):
            found.append(argument)
        elif isinstance(argument, list | tuple):
            found += _found(argument)
    return found


def _origins(arrays: Iterable[Givens]) -> tuple[Wholes, ...]:
    return tuple({id(it): it for array in arrays for it in array._origins}.values())


def _are_same(some: Wholes | None, others: Wholes) -> bool:
    return some is others or (some is not None and np.array_equal(some, others))


def _takes_all(index: Any) -> bool:
    return index is ... or (isinstance(index, slice) and index == slice(None))


def _shun_dasks_serializer() -> None:
    """Have Dask pickle these arrays. It would send any kind of array as a plain one."""
    if protocol := sys.modules.get("distributed.protocol"):
        protocol.dask_serialize.register(Givens, _decline)


def _decline(array: Givens) -> None:
    raise NotImplementedError

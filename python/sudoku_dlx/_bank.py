"""Many puzzles of one size."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arguments import Box, Variants, named, reading
from ._arrays import Boards
from ._givens import Givens, Holder
from ._input import Puzzles, given, solved
from ._puzzle import Puzzle, lines

if TYPE_CHECKING:
    import pandas
    import pyarrow


class Bank(Holder):
    """Puzzles of one size, with their rules, and any solutions and ratings.

    `create` and `read` return one. An integer index gives a `Puzzle`. A slice, a mask or a list of
    indices gives a smaller bank.
    """

    puzzles: Boards
    """The givens, of shape ``(count, size, size)``, with 0 for a hole."""
    solutions: Boards | None
    """The solutions, if any is known. One that is not is all holes."""
    ratings: NDArray[np.float64] | None
    """The ratings, if a difficulty or a technique was asked for."""
    levels: NDArray[np.str_] | None
    """The level of each rating."""
    seed: int | None = None
    """The seed from which `create` made it."""
    # Each puzzle in full, unless the givens say all.
    _texts: list[str] | None

    def __init__(
        self,
        puzzles: Puzzles,
        solutions: Puzzles | None = None,
        *,
        size: int | None = None,
        box: Box | None = None,
        variant: Variants | None = None,
        alphabet: str | None = None,
        typed_rules_only: bool = False,
    ) -> None:
        source = given(puzzles, reading(size, box, variant, alphabet, typed_rules_only))
        self._fill(_native.gather(source))
        if solutions is not None:
            self.solutions = _native.boards(solved(solutions, source), self.size)
            if len(self.solutions) != len(self):
                raise ValueError(f"{len(self)} puzzles, but {len(self.solutions)} solutions")

    @classmethod
    def _of(cls, fields: _native.Fields, seed: int | None = None) -> Bank:
        bank = cls.__new__(cls)
        bank._fill(fields)
        bank.seed = seed
        return bank

    def _fill(self, fields: _native.Fields) -> None:
        givens, self.solutions, self.ratings, self.levels, self._texts = fields
        self.puzzles = Givens.of(givens, self._texts)
        # An edit would part the array from the texts.
        if self._texts is not None:
            self.puzzles.flags.writeable = False

    def _columns(self) -> tuple[Any, ...]:
        return np.asarray(self.puzzles), self.solutions, self.ratings, self.levels

    def _source(self) -> list[str] | Boards:
        return self.puzzles if self._texts is None else self._texts

    @classmethod
    def concatenate(cls, banks: Iterable[Bank]) -> Bank:
        """Join banks of one size. Solutions and ratings are kept if every bank has them."""
        banks = list(banks)
        if len({bank.size for bank in banks}) != 1:
            raise ValueError("expected one or more banks, all of one size")
        banks = [bank for bank in banks if len(bank)] or banks
        puzzles, solutions, ratings, levels = [
            _joined(parts) for parts in zip(*(bank._columns() for bank in banks), strict=True)
        ]
        texts = None
        if any(bank._texts for bank in banks):
            texts = [text for bank in banks for text in bank._texts or bank.lines]
        return cls._of((puzzles, solutions, ratings, levels, texts))

    @property
    def size(self) -> int:
        """The number of rows on each board."""
        return int(self.puzzles.shape[-1])

    @property
    def lines(self) -> list[str]:
        """Each puzzle as one string, as the command writes it: a variant's has its rules."""
        return lines(self._source())

    def to_dict(self) -> dict[str, Any]:
        """Return the columns of the command's ``csv``, less those that the bank knows nothing of."""
        solutions = None
        if self.solutions is not None:
            is_known = np.count_nonzero(self.solutions, axis=(1, 2)).tolist()
            # Only a samurai's solution has no digit as large as its side, and that tells its shape.
            is_square = self.solutions.max(initial=0) > 9 or self.size != 21
            written = _native.lines((self.solutions, named(size=self.size) if is_square else []))
            solutions = [it if known else None for it, known in zip(written, is_known, strict=True)]
        columns = {
            "puzzle": lines(self._source()),
            "solution": solutions,
            "clues": np.count_nonzero(np.asarray(self.puzzles), axis=(1, 2)),
            "rating": self.ratings,
            "level": self.levels,
        }
        return {name: column for name, column in columns.items() if column is not None}

    def to_pandas(self) -> pandas.DataFrame:
        """Return `to_dict` as a data frame. This needs pandas."""
        import pandas

        return pandas.DataFrame(self.to_dict())

    def to_arrow(self) -> pyarrow.Table:
        """Return `to_dict` as an Arrow table. This needs pyarrow."""
        import pyarrow

        return pyarrow.table(self.to_dict())

    def __len__(self) -> int:
        return len(self.puzzles)

    def __iter__(self) -> Iterator[Puzzle]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Bank: ...
    def __getitem__(self, index: Any) -> Puzzle | Bank:
        if isinstance(index, slice):
            texts = self._texts and self._texts[index]
        elif np.ndim(index) == 0:
            return self._puzzle(operator.index(index))
        elif np.ndim(index) == 1 and not isinstance(index, tuple):
            texts = self._texts and [self._texts[place] for place in np.arange(len(self))[index]]
        else:
            raise IndexError("a bank has one dimension; its array is .puzzles")
        puzzles, solutions, ratings, levels = [_picked(it, index) for it in self._columns()]
        return Bank._of((puzzles, solutions, ratings, levels, texts or None))

    def _puzzle(self, index: int) -> Puzzle:
        puzzle = Puzzle(self._source()[index])
        if self.solutions is not None and self.solutions[index].any():
            puzzle.solution = self.solutions[index].copy()
        if self.ratings is not None:
            puzzle.rating = float(self.ratings[index])
        return puzzle

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.puzzles.astype(dtype or self.puzzles.dtype, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bank):
            return NotImplemented
        pairs = zip(self._columns(), other._columns(), strict=True)
        # A classic part of a mixed bank has texts, which say no more than its array.
        return all(np.array_equal(*pair) for pair in pairs) and (
            self._texts == other._texts or self.lines == other.lines
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<Bank of {len(self)} {self.size}x{self.size} puzzle{'s' * (len(self) != 1)}>"

    def __str__(self) -> str:
        return str(self[0]) if len(self) == 1 else repr(self)

    def _repr_svg_(self) -> str | None:
        return self[0].svg() if len(self) == 1 else None


def _joined(parts: tuple[Any, ...]) -> Any:
    return None if any(part is None for part in parts) else np.concatenate(parts)


def _picked(column: Any, index: Any) -> Any:
    return None if column is None else column[index].copy()

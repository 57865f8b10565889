"""Reading files."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, Literal, TypeAlias

from . import _native
from ._arguments import Box, Variants, reading
from ._bank import Bank

File: TypeAlias = str | os.PathLike[str] | IO[Any]

# The most bytes that UTF-8 needs for a character.
_CHARACTER_BYTES = 4


def read(
    file: File,
    *,
    errors: Literal["raise", "skip"] = "raise",
    size: int | None = None,
    box: Box | None = None,
    variant: Variants | None = None,
    alphabet: str | None = None,
    typed_rules_only: bool = False,
) -> Bank:
    """Read the puzzles of a file in any format, with the solutions that it states, right or wrong.

    ``file`` is a path or an open file. A record that is no puzzle, or is of another size than the
    first, raises `ValueError` with its line. With ``errors="skip"`` it is left out, with a warning.
    """
    if errors not in ("raise", "skip"):
        raise ValueError(f"errors must be 'raise' or 'skip', not {errors!r}")
    options = reading(size, box, variant, alphabet, typed_rules_only), errors == "skip"
    with opened(file) as (take, name):
        fields, skipped = _native.read(take, name, *options)
    if skipped:
        warnings.warn(f"records skipped: {len(skipped)}; the first is {skipped[0]}", stacklevel=2)
    return Bank._of(fields)


@contextmanager
def opened(file: File) -> Iterator[tuple[Callable[[int], bytes], str]]:
    """Give a function that reads up to so many bytes of ``file``, and the file's name."""
    if isinstance(file, str | bytes | os.PathLike):
        with open(file, "rb") as stream:
            yield stream.read, _name(os.fsdecode(file))
    elif not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
    else:
        is_text = isinstance(file.read(0), str)
        take = (lambda most: file.read(most // _CHARACTER_BYTES).encode()) if is_text else file.read
        yield take, _name(getattr(file, "name", "<file>"))


def _name(name: object) -> str:
    """Return a file's name as text, even if it has bytes that are not."""
    return str(name).encode(errors="backslashreplace").decode()

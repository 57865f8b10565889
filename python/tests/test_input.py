"""What may stand for puzzles, and what is refused."""

import gzip
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from oracle import UNIQUE

import sudoku_dlx as sd

FIXTURES = Path(__file__).parents[2] / "tests/fixtures/text"
FORMS: dict[str, Callable[[sd.Bank], Any]] = {
    "flat": lambda bank: bank.puzzles.reshape(-1, 81),
    "fortran": lambda bank: np.asfortranarray(bank.puzzles),
    "flat fortran": lambda bank: np.asfortranarray(bank.puzzles.reshape(-1, 81)),
    "strided": lambda bank: bank.puzzles.repeat(2, axis=2)[:, :, ::2],
    "backwards": lambda bank: bank.puzzles[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": lambda bank: np.frombuffer(bank.puzzles.tobytes(), np.uint8).reshape(-1, 81),
    "masked": lambda bank: np.ma.array(bank.solutions, mask=bank.puzzles == 0),
    "lists": lambda bank: bank.puzzles.tolist(),
    "list of arrays": lambda bank: list(bank.puzzles),
    "lines": lambda bank: bank.lines,
    "text": lambda bank: "\n".join(bank.lines),
    "grids": lambda bank: [str(puzzle) for puzzle in bank],
    "generator": lambda bank: (line for line in bank.lines),
    "unicode array": lambda bank: np.array(bank.lines),
    "bytes array": lambda bank: np.array(bank.lines, "S"),
    "puzzles": list,
    "series": lambda bank: pd.Series(bank.lines, index=range(5, 5 + len(bank))),
    "frame": lambda bank: bank.to_pandas(),
    "frame of cells": lambda bank: pd.DataFrame(bank.puzzles.reshape(-1, 81)),
    "arrow column": lambda bank: pa.chunked_array([bank.lines[:3], bank.lines[3:]]),
    "arrow table": lambda bank: bank.to_arrow(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read(bank: sd.Bank, form: str) -> None:
    assert np.array_equal(sd.solve(FORMS[form](bank)).solutions, bank.solutions)


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", ">u8", "f4", object])
def test_every_type_of_number_is_read(bank: sd.Bank, dtype: Any) -> None:
    assert np.array_equal(sd.solve(bank.puzzles.astype(dtype)).solutions, bank.solutions)


@pytest.mark.parametrize(
    ("dtype", "value", "cause"),
    [
        (np.uint8, 10, "10 is outside 0 to 9"),
        (np.int8, -1, "-1 is outside"),
        (np.int64, 261, "261 is outside"),
        (np.int64, 256, "256 is outside"),
        (np.uint64, 2**63 + 5, f"{2**63 + 5} is outside"),
        (object, 2**80, f"{2**80} is outside"),
        (float, np.nan, "NaN"),
        (float, np.inf, "inf"),
        (float, 2.5, "2.5 is not a whole number"),
    ],
)
def test_a_bad_value_is_named_with_its_index(dtype: Any, value: Any, cause: str) -> None:
    cells = np.zeros((3, 9, 9), dtype)
    cells[2, 4, 5] = value
    for function in sd.solve, sd.count, sd.rate, sd.explain, sd.shuffle, sd.canon, sd.Bank:
        for puzzles in cells, cells.tolist():
            with pytest.raises(ValueError, match=rf"index \[2, 4, 5\]: {cause}"):
                function(puzzles)
    with pytest.raises(ValueError, match=rf"index \[4, 5\]: {cause}"):
        sd.verify(cells[2], "." * 81)


@pytest.mark.parametrize(
    ("puzzles", "error", "cause"),
    [
        (np.zeros((3, 9, 8), int), ValueError, r"shape \(3, 9, 8\)"),
        (np.zeros((3, 80), int), ValueError, r"shape \(3, 80\)"),
        (np.zeros((2, 2, 9, 9), int), ValueError, "shape"),
        (np.zeros((2, 7, 7), int), ValueError, "7"),
        (np.zeros((2, 64, 64), int), ValueError, "64"),
        (np.array(5), ValueError, "shape"),
        (np.zeros((9, 9), bool), TypeError, "integers"),
        (np.zeros((9, 9), complex), TypeError, "integers"),
        (np.broadcast_to(np.int8(0), (10**12, 9, 9)), ValueError, "too many puzzles"),
        ([[0] * 81, [0] * 80], ValueError, r"index \[1\]: ragged"),
        ([[0] * 81, [0] * 80 + [None]], TypeError, r"index \[1, 80\]"),
        ([UNIQUE, "24x"], ValueError, "index 1"),
        ([UNIQUE, ""], ValueError, "index 1"),
        ([UNIQUE, f"{UNIQUE}\n{UNIQUE}"], ValueError, "index 1: one puzzle is expected"),
        ([UNIQUE, "." * 81], ValueError, "index 1: .* one size"),
        ([UNIQUE, None], TypeError, "index 1"),
        (pd.Series([UNIQUE, UNIQUE, None]), TypeError, "index 2"),
        (pd.Series([None, None, UNIQUE], dtype=object), TypeError, "index .?0"),
        (pd.Series([np.nan, np.nan, UNIQUE]), ValueError, r"index \[0\]: NaN"),
        ([UNIQUE.encode(), b"\xff" * 16], ValueError, "index 1"),
        ([UNIQUE, "\ud800" * 16], ValueError, "index 1"),
        ("." * 80, ValueError, "80"),
        ("", ValueError, "no puzzle"),
        (None, TypeError, "NoneType"),
        (7, TypeError, "int"),
        ({UNIQUE}, TypeError, "set"),
        (Path("puzzles.txt"), TypeError, r"read\(\) takes a file"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_bad_input_is_refused(puzzles: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        sd.solve(puzzles)


def test_a_square_may_be_a_batch_of_flat_boards() -> None:
    small, large = sd.create(16, size=4, seed=1), sd.create(1, size=16, seed=1)
    assert np.array_equal(sd.solve(small.puzzles.reshape(16, 16)).solutions, small.solutions)
    assert np.array_equal(sd.solve(large.puzzles[0]).solution, large.solutions[0])
    doubtful = np.zeros((16, 16), int)
    doubtful[0, 0] = 1
    with pytest.raises(ValueError, match="size=16 or size=4"):
        sd.solve(doubtful)
    assert sd.solve(doubtful, size=4).solutions.shape == (16, 4, 4)


@pytest.mark.parametrize("form", ["line", "grid", "pretty", "csv", "jsonl"])
def test_read_takes_the_commands_files(
    command: Callable[..., str], bank: sd.Bank, tmp_path: Path, form: str
) -> None:
    text = command(f"create --count 40 --seed 7 --format {form}")
    (tmp_path / "bank").write_bytes(gzip.compress(text.encode()))
    for file in tmp_path / "bank", str(tmp_path / "bank"), io.StringIO(text):
        read = sd.read(file)
        assert read == (bank if form in ("csv", "jsonl") else sd.Bank(bank.puzzles))


def test_read_takes_a_workbook() -> None:
    solution = [int(digit) for digit in (FIXTURES / "workbook.expect").read_text().split()]
    assert sd.solve(sd.read(FIXTURES / "workbook.xlsx")).solutions.ravel().tolist() == solution


def test_read_names_the_file_and_the_line(bank: sd.Bank, tmp_path: Path) -> None:
    path = tmp_path / "bank.txt"
    path.write_text("\n".join([bank.lines[0], bank.lines[1][1:], bank.lines[2]]))
    with pytest.raises(ValueError, match=r"bank\.txt:2"):
        sd.read(path)
    with pytest.warns(UserWarning, match=r"skipped: 1.*bank\.txt:2"):
        assert sd.read(path, errors="skip").lines == [bank.lines[0], bank.lines[2]]
    with pytest.raises(FileNotFoundError):
        sd.read(tmp_path / "missing.txt")


def test_read_passes_on_a_files_own_exception() -> None:
    class Broken(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            if size:
                raise ConnectionResetError
            return b""

    with pytest.raises(ConnectionResetError):
        sd.read(Broken())

"""Five grids that share corner boxes."""

from pathlib import Path

import numpy as np
import pytest

import sudoku_dlx as sd

CORNERS = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]


@pytest.fixture(scope="module")
def bank() -> sd.Bank:
    return sd.create(2, variant="samurai", difficulty="hard", seed=1)


def test_a_bank_holds_boards_of_21x21_with_0_in_the_gaps(bank: sd.Bank) -> None:
    assert bank.solutions is not None
    assert bank.puzzles.shape == bank.solutions.shape == (2, 21, 21)
    assert np.count_nonzero(bank.solutions[0]) == 369
    for top, left in CORNERS:
        grids = bank.solutions[:, top : top + 9, left : left + 9]
        assert sd.verify(grids, grids).all()
    assert [len(line) for line in bank.lines] == [441, 441]
    assert bank.to_dict()["solution"][0].count("-") == 72
    assert bank[0].svg().count("</text>") == np.count_nonzero(bank.puzzles[0])


def test_its_givens_are_a_samurai_in_any_form(bank: sd.Bank) -> None:
    assert bank.solutions is not None
    plain = np.asarray(bank.puzzles)
    joined = np.concatenate([bank.puzzles[:1], bank.puzzles[1:]])
    for puzzles in [bank, bank.puzzles, bank.lines, plain, np.asarray(joined), plain.tolist()]:
        assert (sd.solve(puzzles).solutions == bank.solutions).all()
        assert (sd.rate(puzzles).ratings == bank.ratings).all()
        assert sd.verify(puzzles, bank.solutions).all()
    assert not sd.verify(bank, bank.solutions[::-1]).any()
    assert np.all(sd.Bank(plain, solutions=bank.solutions).solutions == bank.solutions)
    assert sd.Bank(plain).lines == bank.lines


def test_a_file_is_read_with_its_solutions(bank: sd.Bank, tmp_path: Path) -> None:
    columns, path = bank.to_dict(), tmp_path / "samurai.csv"
    rows = map(",".join, zip(columns["puzzle"], columns["solution"], strict=True))
    path.write_text("\n".join(["puzzle,solution", *rows]))
    read = sd.read(path)
    assert read.lines == bank.lines
    assert np.all(read.solutions == bank.solutions)


def test_no_array_of_overlapping_grids_is_taken_for_one_large_board(bank: sd.Bank) -> None:
    assert bank.solutions is not None
    outside = np.array(bank.puzzles[0])
    outside[0, 9] = 4
    with pytest.raises(ValueError, match=r"\[0, 9\]: 4 lies outside the five grids"):
        sd.solve(outside)
    with pytest.raises(ValueError, match="overlapping 9x9 grids"):
        sd.solve(bank.solutions[0, :12, :12])
    assert sd.count(np.zeros((21, 21), int), variant="samurai", limit=2) == 2
    assert sd.count(bank.solutions[0], size=21) == 0

"""Boards that are not regular, and rules with extra cells."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import sudoku_dlx as sd

FROM_ZERO = ".Shape~4x4~0-3.~R1C2_1~R1C3_2~R2C1_2~R2C3_0~R3C2_0~R3C3_3~R4C1_3~R4C4_0"
RAW = ".Shape~2x3~0-1~Raw.Sum~0~R1C1~R1C2~R2C1.Sum~3~R1C3~R2C2~R2C3"
SPARE_DIGITS = ".Shape~2x2~0-11.Cage~21~R1C1~R1C2.~R1C1_11~R2C1_0~R2C2_3"
CORNERS_MATCH = ".Shape~4x4.Var~A.SameValues~2~VA~R1C1.SameValues~2~VA~R4C4"
SOLUTIONS = {
    FROM_ZERO: [[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]],
    RAW: [[0, 0, 1], [0, 1, 1]],
    SPARE_DIGITS: [[11, 10], [0, 3]],
}


@pytest.mark.parametrize("puzzle", SOLUTIONS)
def test_a_solution_has_the_boards_sides_and_digits(puzzle: str) -> None:
    solved, rows = sd.solve(puzzle), SOLUTIONS[puzzle]
    assert (solved.status, solved.solution.tolist()) == ("unique", rows)
    assert sd.solve([puzzle] * 3).solutions.tolist() == [rows] * 3
    assert sd.count(puzzle) == sd.count(sd.Puzzle(puzzle)) == 1
    assert (sd.Puzzle(puzzle).size, sd.Puzzle(sd.Puzzle(puzzle).line)) == (
        len(rows),
        sd.Puzzle(puzzle),
    )
    printed = [int(word) for word in str(solved).split() if word.isdigit()]
    assert printed == np.ravel(rows).tolist()


@pytest.mark.parametrize("puzzle", SOLUTIONS)
def test_an_attempt_is_read_on_its_puzzles_board(puzzle: str) -> None:
    right = np.array(SOLUTIONS[puzzle])
    assert sd.verify(puzzle, right) is True
    assert sd.verify(puzzle, right.ravel().tolist()) is True
    assert sd.verify(puzzle, " ".join(map(str, right.ravel()))) is True
    assert sd.verify(puzzle, [right, right[::-1]]).tolist() == [True, False]
    assert sd.verify(puzzle, np.ma.masked_equal(right, 0)) is False
    assert sd.verify(puzzle, right + 1) is sd.verify(puzzle, right[:1, :1]) is False
    assert sd.score(sd.Puzzle(puzzle), right) == 1


def test_a_batch_has_one_number_of_rows_and_of_columns() -> None:
    solutions = sd.solve([FROM_ZERO, "24.......23....1"]).solutions
    assert solutions[:, 0].tolist() == [[0, 1, 2, 3], [2, 4, 1, 3]]
    with pytest.raises(ValueError, match="is 2x3, but those before it are 4x4"):
        sd.solve([FROM_ZERO, RAW])


@pytest.mark.parametrize(
    "call",
    [
        lambda text: sd.Puzzle(text).givens,
        sd.Bank,
        sd.shuffle,
        sd.canon,
        lambda text: sd.read(io.StringIO(text)),
    ],
)
def test_no_array_of_givens_stands_for_another_board(call: Callable[[str], Any]) -> None:
    with pytest.raises(ValueError, match="4x4 board with the digits 0 to 3"):
        call(FROM_ZERO)


def test_extra_cells_are_searched_for() -> None:
    attempts = ["1234341221434321", "1234341243212143"]
    assert sd.verify(CORNERS_MATCH, attempts).tolist() == [True, False]
    solved = sd.solve(sd.Puzzle(CORNERS_MATCH))
    assert solved.vars == {"VA": solved.solution[0, 0]}
    assert sd.solve([FROM_ZERO, CORNERS_MATCH]).vars == [{}, solved.vars]
    assert sd.solve(FROM_ZERO).vars is None


def test_what_cannot_be_rated_is_unsupported() -> None:
    statuses = sd.rate([FROM_ZERO, RAW, CORNERS_MATCH]).status
    assert statuses.tolist() == ["unique", "unsupported", "unsupported"]
    with pytest.raises(ValueError, match="group of extra cells"):
        sd.explain(CORNERS_MATCH)


@pytest.mark.parametrize(
    ("game_id", "rows"),
    [
        ("3:_aba_3a,s1m3a7m3", [[2, 3, 1], [1, 2, 3], [3, 1, 2]]),
        (
            "4:0D,0,0,0,0D,0,0U,0L,0,0,0,0,0,0,0,0UL,",
            [[3, 4, 2, 1], [2, 1, 3, 4], [1, 3, 4, 2], [4, 2, 1, 3]],
        ),
    ],
)
def test_an_id_of_keen_or_unequal_is_solved(game_id: str, rows: list[list[int]]) -> None:
    assert sd.solve(game_id).solution.tolist() == rows
    assert sd.verify(game_id, np.array(rows))


def test_the_smallest_calcudoku_is_made() -> None:
    bank = sd.create(3, size=3, variant="calcudoku", seed=1)
    assert bank.solutions.shape == (3, 3, 3)
    assert (sd.solve(bank).solutions == bank.solutions).all()


def test_a_description_has_the_givens_and_cages_that_the_solution_obeys() -> None:
    bank = sd.create(1, size=6, variant="killer", seed=1)
    described, solution = bank[0].describe(), bank.solutions.ravel()
    assert described.keys() == sd.Description.__annotations__.keys()
    assert described["givens"] == np.asarray(bank.puzzles).ravel().tolist()
    assert [sorted(solution[it]) for it in described["regions"]] == [described["digits"]] * 6
    assert sorted(cell for it in described["marks"] for cell in it["cells"]) == list(range(36))
    assert all(solution[it["cells"]].sum() == it["total"] for it in described["marks"])

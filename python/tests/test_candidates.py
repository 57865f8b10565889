"""`candidates`, and arrays of them as puzzles."""

import itertools
from typing import Any

import numpy as np
import pytest
from oracle import UNIQUE, grids_4x4

import sudoku_dlx as sd


@pytest.mark.parametrize(
    ("box", "variant"), [((3, 3), None), ((3, 2), None), ((2, 3), "anti-king")]
)
def test_a_hole_has_the_digits_that_no_given_rules_out(box: Any, variant: str | None) -> None:
    bank = sd.create(3, box=box, variant=variant, seed=1)
    cells = list(itertools.product(range(bank.size), repeat=2))
    expected = np.ones((3, bank.size, bank.size, bank.size), bool)
    for puzzle, flags in zip(np.asarray(bank.puzzles), expected, strict=True):
        for (r, c), (y, x) in itertools.product(cells, cells):
            shares_box = (r // box[0], c // box[1]) == (y // box[0], x // box[1])
            touches = variant and max(abs(r - y), abs(c - x)) == 1
            if puzzle[r, c]:
                flags[r, c] = np.arange(1, bank.size + 1) == puzzle[r, c]
            elif puzzle[y, x] and (r == y or c == x or shares_box or touches):
                flags[r, c, puzzle[y, x] - 1] = False
    found = sd.candidates(bank)
    assert found.dtype == bool
    assert np.array_equal(found, expected)
    assert np.array_equal(sd.candidates(bank[1]), expected[1])


def test_an_array_of_candidates_is_solved_and_counted() -> None:
    grids, marks = grids_4x4(), np.random.default_rng(1).random((1500, 4, 4, 4)) < 0.7
    chosen = grids[..., None] == np.arange(1, 5)
    counts = (marks[:, None] | ~chosen).all(axis=(2, 3, 4)).sum(axis=1)
    assert {0, 1, 2} < set(counts)
    for form in marks, marks.astype(float), np.asfortranarray(marks), marks.tolist():
        assert sd.count(form).tolist() == counts.tolist()
    assert sd.count(marks[7]) == counts[7]
    assert sd.verify(marks, sd.solve(marks).solutions).tolist() == (counts > 0).tolist()
    assert sd.count(np.ones((4, 4, 4), bool), variant="diagonal") == 48


@pytest.mark.parametrize("options", [{}, {"variant": "killer", "size": 6}, {"variant": "samurai"}])
def test_candidates_stand_for_their_puzzles(options: dict[str, Any]) -> None:
    bank = sd.create(2, seed=1, **options)
    flags = sd.candidates(bank)
    assert np.array_equal(sd.solve(flags).solutions, bank.solutions)
    assert np.array_equal(sd.solve(np.stack([flags[1], flags[0]])).solutions, bank.solutions[::-1])
    assert sd.explain(flags[0]).status == "unique"
    flags[1, 0, 0, bank.solutions[1, 0, 0] - 1] = False
    assert sd.count(flags).tolist() == [1, 0]


def test_taking_the_next_step_again_and_again_solves_a_puzzle() -> None:
    bank = sd.create(1, seed=7, difficulty="hard")
    flags, removals = sd.candidates(bank[0]), 0
    while steps := sd.explain(flags, next=True, notation="r1c1"):
        (step,) = steps
        for it in [*step["remove"], *filter(None, [step["place"]])]:
            cell = flags[int(it["cell"][1]) - 1, int(it["cell"][3]) - 1]
            cell &= (np.arange(1, 10) == it["digit"]) == (it is step["place"])
        removals += bool(step["remove"])
    assert removals
    assert np.array_equal(flags.argmax(axis=2) + 1, bank.solutions[0])


def test_a_board_that_is_not_regular_has_a_flag_for_each_of_its_digits() -> None:
    flags = sd.candidates(".Shape~2x3~0-2.~R1C1_0~R1C2_1~R2C1_2")
    assert flags.shape == (2, 3, 3)
    assert sd.solve(flags).solution.tolist() == [[0, 1, 2], [2, 0, 1]]


def test_bad_candidates_are_refused() -> None:
    assert sd.candidates([]).shape == (0, 9, 9, 9)
    with pytest.raises(ValueError, match=r"index 1: .* one size"):
        sd.candidates([UNIQUE, "." * 81])
    with pytest.raises(ValueError, match=r"index 0: the shape is \[9, 9, 10\]"):
        sd.solve(np.ones((2, 9, 9, 10), bool))
    with pytest.raises(ValueError, match=r"index \[0, 0, 0, 0\]: a candidate is 0 or 1, not 0.5"):
        sd.solve(np.full((1, 4, 4, 4), 0.5))

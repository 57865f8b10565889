"""`verify` and `score`, on whatever a model may return."""

import json
import re
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from oracle import NONE, SEVERAL, UNIQUE, grids_4x4, solves

import sudoku_dlx as sd

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
LINE = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
CELLS = [[int(digit) for digit in row] for row in ROWS]
GRID = "\n".join(" ".join(row) for row in ROWS)
ENDLESS: list[Any] = []
ENDLESS.append(ENDLESS)

RIGHT: dict[str, Any] = {
    "line": LINE,
    "padded": f"\n  {LINE} \n",
    "bytes": LINE.encode(),
    "grid": GRID,
    "commas": "\r\n".join(",".join(row) for row in ROWS),
    "json": json.dumps(CELLS),
    "json object": json.dumps({"solution": CELLS}, indent=1),
    "frame": str(sd.Puzzle(LINE)),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in ROWS),
    "fence": f"```text\n{GRID}\n```",
    "remarks": f"Sure! Here is the 9x9 grid:\n\n```\n{GRID}\n```\n\nEach row has 1 to 9.",
    "sentence": f"The answer is {LINE}",
    "tags": f"<answer>{LINE}</answer>",
    "tagged grid": f"<answer>\n{GRID}\n</answer>",
    "echo": f"Puzzle:\n{PUZZLE}\nSolution:\n{LINE}",
    "lists": CELLS,
    "tuples": tuple(map(tuple, CELLS)),
    "flat": [int(digit) for digit in LINE],
    "floats": np.array(CELLS, float),
    "swapped bytes": np.array(CELLS, ">i4"),
    "strided": np.array(CELLS).T.copy().T,
    "cells as strings": [list(row) for row in ROWS],
    "puzzle": sd.Puzzle(LINE),
}
NO_BOARD: dict[str, Any] = {
    "empty": "",
    "none": None,
    "nan": float("nan"),
    "number": int(LINE),
    "refusal": "I'm sorry, but I can't solve this puzzle. " * 9,
    "short": LINE[:-1],
    "long": LINE + "1",
    "cut off": GRID[:-20],
    "extra row": f"{GRID}\n9 8 7 6 5 4 3 2 1",
    "ragged text": "\n".join([LINE[:10], LINE[10:18], *ROWS[2:]]),
    "two guesses": f"{LINE[::-1]}\n{LINE}",
    "another size": "2413314212344321",
    "letters": "z" * 81,
    "surrogates": "\ud800" * 81,
    "binary": b"\x1f\x8b\xff\x00" * 30,
    "archive": "PK\x03\x04" + LINE,
    "vast": "1 " * 1_000_000,
    "brackets": "[" * 10_000,
    "link": "https://example.com/" + "a" * 90,
    "dict": {"answer": 42},
    "object": object(),
    "ragged": [*CELLS[:8], CELLS[8][:8]],
    "few rows": CELLS[:8],
    "few cells": [1, 2, 3],
    "wide rows": np.reshape(CELLS, (3, 27)),
    "small array": np.ones((4, 4), int),
    "wrapped": np.array(CELLS) + 256,
    "negative": np.array(CELLS) - 256,
    "fractions": np.array(CELLS) + 0.5,
    "huge": [[10**5000] * 9] * 9,
    "nones": [[None] * 9] * 9,
    "flags": np.ones((9, 9), bool),
    "masked": np.ma.array(CELLS, mask=True),
}


@pytest.mark.parametrize("form", RIGHT)
def test_a_right_answer_counts_in_any_form(form: str) -> None:
    assert sd.verify(PUZZLE, RIGHT[form]) is True
    assert sd.score(PUZZLE, RIGHT[form]) == 1


@pytest.mark.parametrize("form", NO_BOARD)
def test_what_is_no_board_is_wrong(form: str) -> None:
    assert sd.verify(PUZZLE, NO_BOARD[form]) is False
    assert sd.score(PUZZLE, NO_BOARD[form]) == 0


def test_each_attempt_of_a_batch_stands_alone() -> None:
    wrong = [*NO_BOARD.values(), [], ENDLESS, [CELLS], [{"role": "assistant"}]]
    attempts = [*wrong, *RIGHT.values(), ROWS]
    expected = [False] * len(wrong) + [True] * (len(RIGHT) + 1)
    for puzzles in PUZZLE, [PUZZLE] * len(attempts):
        assert sd.verify(puzzles, attempts).tolist() == expected
        assert sd.score(puzzles, iter(attempts)).tolist() == expected
    for attempt in wrong:
        assert sd.verify(PUZZLE, [attempt, CELLS]).tolist() == [False, True]
        assert sd.verify([PUZZLE] * 2, [attempt] * 2).tolist() == [False, False]


@pytest.mark.parametrize("column", [pd.Series, pa.array, tuple, lambda it: np.array(it, object)])
def test_a_column_may_have_gaps(column: Callable[[list[Any]], Any]) -> None:
    assert sd.verify([PUZZLE] * 3, column([None, LINE, "?"])).tolist() == [False, True, False]


def test_only_the_puzzles_and_the_number_of_attempts_can_be_errors(bank: sd.Bank) -> None:
    for judge in sd.verify, sd.score:
        assert not judge(bank, np.ones((40, 4, 4))).any()
        assert not judge(bank, np.ones(40)).any()
        assert judge([PUZZLE], CELLS).tolist() == judge([PUZZLE], LINE).tolist() == [True]
        assert judge([PUZZLE, UNIQUE], [CELLS, "2413314212344321"]).tolist() == [True, True]
        with pytest.raises(ValueError, match="40, but the attempts 4"):
            judge(bank, bank.solutions[:4])
        with pytest.raises(ValueError, match="index 1"):
            judge([PUZZLE, "24x"], [LINE, LINE])


def test_damaged_text_is_right_only_if_its_digits_are() -> None:
    random, attempts = Random(1), []
    for _ in range(3000):
        text = list(random.choice([LINE, GRID, RIGHT["json"], RIGHT["frame"], RIGHT["remarks"]]))
        at = random.randrange(len(text))
        text[at : at + random.randrange(3)] = random.choice(["", *'0159.x \n,[]"<é#'])
        attempts.append("".join(text))
    verdicts = sd.verify(PUZZLE, attempts)
    assert 100 < verdicts.sum() < 2000
    for attempt in np.array(attempts)[verdicts]:
        # A cell written as 02 holds 2.
        assert LINE in re.sub(r"\b0(?=\d\b)|\D", "", attempt), attempt


@pytest.mark.parametrize(
    "options", [{}, {"box": (3, 2)}, {"size": 16, "clues": 200}, {"size": 6, "variant": "killer"}]
)
def test_a_score_is_the_share_of_the_holes_that_are_right(options: dict[str, Any]) -> None:
    bank, random = sd.create(5, seed=1, **options), np.random.default_rng(1)
    noise = random.integers(-1, bank.size + 2, bank.solutions.shape)
    attempts = np.where(random.random(noise.shape) < 0.4, noise, bank.solutions)
    holes = np.asarray(bank.puzzles) == 0
    shares = (holes & (attempts == bank.solutions)).sum(axis=(1, 2)) / holes.sum(axis=(1, 2))
    assert sd.score(bank, attempts).tolist() == shares.tolist()
    assert sd.score(bank[0], attempts[:1].repeat(2000, axis=0)).tolist() == [shares[0]] * 2000
    assert not sd.score(bank, bank.puzzles).any()
    written = bank.to_dict()["solution"]
    assert sd.score(bank, written).tolist() == sd.verify(bank, written).tolist() == [1] * 5


def test_of_several_solutions_one_that_suits_the_attempt_counts() -> None:
    grids, random = grids_4x4(), np.random.default_rng(2)
    assert sd.score(SEVERAL, grids).tolist() == [1] * 288
    assert sd.score(SEVERAL, "1" * 16) == 0.25
    puzzles = grids[random.integers(288, size=100)] * (random.random((100, 4, 4)) < 0.15)
    attempts = random.integers(5, size=(100, 4, 4))
    for puzzle, attempt, score in zip(puzzles, attempts, sd.score(puzzles, attempts), strict=True):
        left = [grid for grid in grids if ((puzzle == 0) | (puzzle == grid)).all()]
        for cell in map(tuple, np.argwhere(puzzle == 0)):
            left = [grid for grid in left if grid[cell] == attempt[cell]] or left
        assert solves(puzzle, left[0], (2, 2))
        assert score == (left[0] == attempt)[puzzle == 0].mean()


def test_a_score_with_no_solution_no_hole_or_no_time() -> None:
    assert sd.score(NONE, "1123" * 4) == 0
    assert sd.score(LINE, [LINE, LINE[::-1], PUZZLE]).tolist() == [1, 0, 0]
    assert np.isnan(sd.score(np.zeros((49, 49), int), np.ones((49, 49), int), timeout=1e-9))


def test_an_attempt_is_in_the_puzzles_alphabet() -> None:
    attempts = ["BDAC CADB ABCD DCBA", "BDACCADBABCDDCAB"]
    assert sd.verify("BD.......BC....A", attempts, alphabet="A-D").tolist() == [True, False]

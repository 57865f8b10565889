"""`create` and `batches`."""

import itertools
import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from oracle import solves

import sudoku_dlx as sd

Command = Callable[..., str]
VARIANTS = "diagonal windoku disjoint anti-knight anti-king non-consecutive"
VARIANTS += " jigsaw killer thermo arrow kropki"
VARIANTS += " whisper renban region-sum xv odd-even greater-than sandwich little-killer"
VARIANTS += " calcudoku futoshiki"


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"start": 1000}, "--start 1000"),
        ({"size": 16}, "--size 16"),
        ({"box": (3, 2)}, "--box 3x2"),
        ({"symmetry": "rotate180", "clues": (28, 32)}, "--symmetry rotate180 --clues 28-32"),
        ({"clues": range(30, 33)}, "--clues 30-32"),
        ({"size": 12, "minimal": True}, "--size 12 --minimal"),
        ({"difficulty": "hard"}, "--difficulty hard"),
        ({"difficulty": (2.0, 3.4)}, "--difficulty 2.0-3.4"),
        ({"difficulty": "easy-hard", "balanced": True}, "--difficulty easy-hard --balanced"),
        ({"technique": "x-wing"}, "--technique x-wing"),
        *(({"variant": name}, f"--variant {name}") for name in VARIANTS.split()),
        ({"variant": ["diagonal", "killer"], "size": 6}, "--variant diagonal,killer --size 6"),
    ],
    ids=str,
)
def test_a_seed_gives_the_commands_puzzles(
    command: Command, options: dict[str, Any], flags: str
) -> None:
    bank = sd.create(3, seed=7, **options)
    text = command(f"create --count 3 --seed 7 --format jsonl {flags}")
    assert bank == sd.create(3, seed=7, threads=1, **options)
    rows = [json.loads(line) for line in text.splitlines()]
    assert np.array_equal(bank.solutions, sd.Bank([row["solution"] for row in rows]).puzzles)
    assert list(bank) == list(sd.Bank(text))
    if "rating" in rows[0]:
        assert bank.ratings.tolist() == [row["rating"] for row in rows]
        assert bank.levels.tolist() == [row["level"] for row in rows]
    answer = sd.solve(bank.puzzles)
    assert set(answer.status) == {"unique"}
    assert np.array_equal(answer.solutions, bank.solutions)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4)])
def test_puzzles_are_arrays_that_their_solutions_solve(box: tuple[int, int]) -> None:
    bank, size = sd.create(5, box=box, seed=1), box[0] * box[1]
    for array in bank.puzzles, bank.solutions:
        assert (array.dtype, array.shape) == (np.uint8, (5, size, size))
    assert all(map(solves, bank.puzzles, bank.solutions, itertools.repeat(box)))
    assert (bank.puzzles == 0).any(axis=(1, 2)).all()


@pytest.mark.parametrize("variant", [None, "killer"])
def test_lines_are_the_commands(command: Command, variant: str | None) -> None:
    text = command("create --count 3 --seed 7" + (f" --variant {variant}" if variant else ""))
    assert sd.create(3, seed=7, variant=variant).lines == text.splitlines()


def test_a_drawn_seed_is_kept() -> None:
    first, second = sd.create(2), sd.create(2)
    assert first != second
    assert sd.create(2, seed=first.seed) == first


def test_a_pattern_may_be_an_array_a_string_or_a_file(tmp_path: Path) -> None:
    mask = sd.create(1, seed=3, clues=34).puzzles[0] > 0
    text = "".join(np.where(mask.ravel(), "x", "."))
    (tmp_path / "mask.txt").write_text(text)
    banks = [sd.create(2, seed=1, pattern=it) for it in (mask, text, tmp_path / "mask.txt")]
    assert banks[0] == banks[1] == banks[2]
    assert ((banks[0].puzzles > 0) == mask).all()


def test_no_puzzles_are_an_empty_batch() -> None:
    bank = sd.create(0, size=6)
    assert bank.puzzles.shape == bank.solutions.shape == (0, 6, 6)
    assert bank.lines == []


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"count": -1}, ValueError, "count must be"),
        ({"count": 10**12}, ValueError, "too many puzzles"),
        ({"count": 2**64 - 1}, ValueError, "too many puzzles"),
        ({"count": 10**30}, ValueError, "count must be"),
        ({"count": 2.5}, TypeError, "count must be an integer"),
        ({"start": 2**64 - 1}, ValueError, "too large"),
        ({"seed": -1}, ValueError, "seed"),
        ({"size": 7}, ValueError, "7"),
        ({"size": 10**6}, ValueError, "size"),
        ({"size": 9, "box": (2, 3)}, ValueError, "boxes"),
        ({"box": "wide"}, ValueError, "box"),
        ({"clues": 16}, ValueError, "17"),
        ({"difficulty": "fiendish"}, ValueError, "difficulty"),
        ({"variant": "anti-rook"}, ValueError, "variant"),
        ({"threads": 0}, ValueError, "threads"),
        ({"threads": 10**6}, ValueError, "threads"),
        ({"timeout": float("nan")}, ValueError, "timeout"),
        ({"progress": True}, TypeError, "progress"),
        ({"count": 10**6, "difficulty": "extreme", "timeout": 0.05}, TimeoutError, "of 1000000"),
    ],
    ids=str,
)
def test_bad_options_raise(options: dict[str, Any], error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        sd.create(**options)


def test_the_batches_of_all_workers_are_one_run(bank: sd.Bank) -> None:
    workers = [sd.batches(5, seed=7, worker=number, workers=2) for number in range(2)]
    assert sd.Bank.concatenate(next(workers[turn % 2]) for turn in range(8)) == bank


def test_pickled_batches_carry_on(bank: sd.Bank) -> None:
    run = sd.batches(4, seed=7)
    next(run)
    assert next(pickle.loads(pickle.dumps(run))) == next(run) == bank[4:8]


def test_batches_refuse_bad_options_at_once() -> None:
    with pytest.raises(ValueError, match="difficulty"):
        sd.batches(4, difficulty="fiendish")
    with pytest.raises(ValueError, match="worker"):
        sd.batches(4, worker=2, workers=2)


@pytest.mark.parametrize("add", [None, "thermo", ["xv", "killer"]])
def test_a_draft_is_finished(add: str | list[str] | None) -> None:
    draft = ".Shape~4x4.Cage~3~R1C1~R1C2"
    bank = sd.create(2, draft=draft, add=add, seed=1)
    assert [sd.count(puzzle) for puzzle in bank] == [1, 1]
    assert all(".Cage~3~R1C1~R1C2" in puzzle.line for puzzle in bank)
    assert bank.puzzles.any() == (add is None)


def test_a_draft_with_no_solution_names_what_clashes() -> None:
    with pytest.raises(ValueError, match="the draft has no solution: these clash"):
        sd.create(draft=".Cage~3~R1C1~R1C2.~R1C9_2")

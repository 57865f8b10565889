"""Rules that are functions."""

import itertools
import math
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from oracle import grids_4x4

import sudoku_dlx as sd

EMPTY = sd.Puzzle("." * 16)
GRIDS = grids_4x4()
LINE = [(0, 0), (1, 2), (2, 1), (3, 3)]


def count(holds: Callable[[list[int]], bool]) -> int:
    return sum(holds([int(grid[cell]) for cell in LINE]) for grid in GRIDS)


def test_a_pair_holds_for_each_cell_and_the_next_or_for_any_two() -> None:
    def allows(a: int, b: int) -> bool:
        return b - a != 1

    along = count(lambda line: all(itertools.starmap(allows, itertools.pairwise(line))))
    any_two = count(lambda line: all(itertools.starmap(allows, itertools.combinations(line, 2))))
    assert 0 < any_two < along < len(GRIDS) == 288
    assert sd.count(EMPTY.with_pair(LINE, allows)) == along
    assert sd.count(EMPTY.with_pair(LINE, allows, all_pairs=True)) == any_two


@pytest.mark.parametrize("total", [5, 12, 24])
def test_a_machine_may_have_any_hashable_state(total: int) -> None:
    puzzle = EMPTY.with_machine(
        LINE, (), lambda seen, digit: (*seen, digit), lambda seen: math.prod(seen) == total
    )
    assert sd.count(puzzle) == count(lambda line: math.prod(line) == total)


def test_only_none_fails() -> None:
    puzzle = EMPTY.with_machine(LINE, 0, lambda _, it: None if it == 4 else 0, lambda _: True)
    assert sd.count(puzzle) == count(lambda line: 4 not in line)


def test_the_functions_see_the_digits_and_extra_cells_stay() -> None:
    board, seen = sd.Puzzle(".Shape~4x4.Var~A~~1.~VA_1_2"), set()
    puzzle = board.with_machine("a1", 0, lambda _, it: seen.add(it) or it, lambda it: it == 1)
    assert seen == {1, 2, 3, 4}
    assert sd.count(puzzle.with_pair("a1 b1", lambda a, b: (a, b) == (1, 4))) == 2 * 288 // 12


def test_it_is_a_puzzle_like_any_other(command: Callable[..., str]) -> None:
    calls = []

    def step(product: int, digit: int) -> int:
        calls.append(digit)
        return product * digit

    start = sd.Puzzle(".Shape~4x4.~R1C1_1.Thermo~R4C2~R4C3")
    puzzle = start.with_pair("a1 b1 c1 c2", lambda a, b: (a + b) % 2)
    puzzle = puzzle.with_machine("a2 a3 b3 c4", 1, step, lambda it: it == 24, name="x~2.4 é")
    calls.clear()
    assert start == sd.Puzzle(".Shape~4x4.~R1C1_1.Thermo~R4C2~R4C3")
    assert sd.solve(puzzle).solutions.ravel().tolist() == [*map(int, "1432234132144123")]
    assert pickle.loads(pickle.dumps(puzzle)) == sd.Puzzle(puzzle.line) == puzzle
    assert command("solve --format line", puzzle.line).strip() == "1432234132144123"
    assert "x~2.4 é" in str(puzzle)
    assert not calls


def test_the_boxes_stay() -> None:
    tall = sd.Puzzle("." * 36, box=(3, 2))
    assert sd.count(tall.with_pair("a1 b3", lambda a, b: a == b), limit=1) == 0
    assert sd.count(tall.with_pair("a1 c2", lambda a, b: a == b), limit=1) == 1


def test_cells_go_by_name_or_by_index() -> None:
    spellings = ["a1 c2", "R1C1, r2c3", ["A1", (1, 2)], np.array([[0, 0], [1, 2]])]
    assert len({EMPTY.with_pair(cells, lambda a, b: a < b) for cells in spellings}) == 1


@pytest.mark.parametrize(
    ("cells", "error", "cause"),
    [
        ("a1 e1", ValueError, "off the 4x4 board"),
        ("a1 1a", ValueError, "1a"),
        ([(0, 0), (0, -1)], ValueError, "off the board"),
        ("", ValueError, "at least 1 cell"),
        ([0, 1], TypeError, "a cell is"),
        ([(0, 0, 0)], TypeError, "a cell is"),
        ({"a1", "b1"}, TypeError, "order"),
    ],
)
def test_bad_cells_are_refused(cells: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        EMPTY.with_pair(cells, lambda a, b: a < b)
    with pytest.raises(error, match=cause):
        EMPTY.with_machine(cells, 0, max, bool)


@pytest.mark.parametrize("exception", [ZeroDivisionError("mine"), KeyboardInterrupt()])
def test_an_exception_passes_through_at_once(exception: BaseException) -> None:
    calls = []

    def fail(*arguments: int) -> int:
        calls.append(arguments)
        raise exception

    for build in [
        lambda: EMPTY.with_pair(LINE, fail),
        lambda: EMPTY.with_machine(LINE, 0, fail, fail),
        lambda: EMPTY.with_machine(LINE, 0, max, fail),
    ]:
        with pytest.raises(type(exception)) as raised:
            build()
        assert raised.value is exception
    assert len(calls) == 3


def test_states_must_be_hashable_and_not_too_many() -> None:
    with pytest.raises(TypeError, match="unhashable"):
        EMPTY.with_machine(LINE, (), lambda seen, it: [*seen, it], bool)
    row = [(0, column) for column in range(9)]
    with pytest.raises(ValueError, match="65535 states"):
        sd.Puzzle("." * 81).with_machine(row, 0, lambda seen, it: 10 * seen + it, bool)
    large = sd.Puzzle("." * 81).with_machine(
        row[:4], 0, lambda seen, it: 10 * seen + it, lambda it: it == 9713
    )
    assert sd.count(large.with_pair("a1 d1", lambda a, b: (a, b) != (9, 3)), limit=1) == 0
    assert sd.count(large, limit=1) == 1

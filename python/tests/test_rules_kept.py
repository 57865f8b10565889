"""No array or table loses a puzzle's rules and is then answered as classic."""

import copy
import io
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from dask.distributed import Client

import sudoku_dlx as sd

Change = Callable[[Any], Any]

# Each also applies to the solutions, which are a plain array.
KEEPING: dict[str, Change] = {
    "board": lambda it: it[2],
    "slice": lambda it: it[1:][::-1],
    "indices": lambda it: it[[3, 0, 0], ...],
    "mask": lambda it: it[np.arange(4) > 1, :, :],
    "new axis": lambda it: it[1][None],
    "copy": lambda it: it.copy(),
    "numpy's copy": np.copy,
    "deep copy": copy.deepcopy,
    "pickle": lambda it: pickle.loads(pickle.dumps(it[1:])),
    "type": lambda it: it.astype(float),
    "flat": lambda it: it.reshape(4, -1),
    "arithmetic": lambda it: it * (it > 0) + 0,
    "concatenate": lambda it: np.concatenate([it[2:], it]),
    "append": lambda it: np.append(it[3:], it, axis=0),
    "vstack": lambda it: np.vstack((it[2:], it)),
    "stack": lambda it: np.stack([it[3], it[0]]),
    "boards": lambda it: list(it)[::-1],
    "lists": lambda it: it.tolist()[::-1],
    "flat lists": lambda it: it.reshape(4, -1).tolist(),
    "lists of one": lambda it: it[1].tolist(),
}
LOSING: dict[str, Change] = {
    "transpose": lambda it: it.transpose(0, 2, 1),
    "mirror": lambda it: it[:, ::-1],
    "one mirror": lambda it: it[0][::-1],
    "rotate": lambda it: np.rot90(it, axes=(1, 2)),
    "where": lambda it: np.where(it > 1, it, 0),
    "take": lambda it: np.take(it, [1], axis=0),
    "repeat": lambda it: it.repeat(2, axis=0),
    "tile": lambda it: np.tile(it, (2, 1, 1)),
    "unique": lambda it: np.unique(it, axis=0, return_index=True)[0],
    "later axis": lambda it: np.stack([it[0]] * 3 + [it[1]] * 3, axis=2),
    "two puzzles": lambda it: np.maximum(it[0], it[1]),
    "maximum": lambda it: it.max(axis=0),
    "ravel": lambda it: it[0].ravel(),
    "masked": lambda it: np.ma.masked_equal(it, 0),
    "pickled": lambda it: pickle.loads(pickle.dumps(it[:, ::-1])),
    "listed": lambda it: it[:, ::-1].tolist(),
    "among plain ones": lambda it: [np.zeros((6, 6), int)] * 2 + [it[0].T],
    "permutation": lambda it: np.take(it, np.random.default_rng(1).permutation(4), axis=0),
}
KINDS = [{"variant": "killer"}, {"variant": "diagonal"}, {"box": (3, 2)}]


@pytest.fixture(scope="module", params=KINDS, ids=str)
def ruled(request: pytest.FixtureRequest) -> sd.Bank:
    return sd.create(4, size=6, seed=1, **request.param)


@pytest.mark.parametrize("change", KEEPING)
def test_whole_boards_keep_their_rules(ruled: sd.Bank, change: str) -> None:
    solved = sd.solve(KEEPING[change](ruled.puzzles))
    assert np.all(solved.status == "unique")
    assert np.array_equal(solved.solutions.ravel(), np.ravel(KEEPING[change](ruled.solutions)))


@pytest.mark.parametrize("change", LOSING)
def test_any_other_array_is_refused(ruled: sd.Bank, change: str) -> None:
    with pytest.raises(ValueError, match="lost their puzzles' rules"):
        sd.solve(LOSING[change](ruled.puzzles))


def test_banks_and_puzzles_join_as_their_arrays(ruled: sd.Bank) -> None:
    classic = sd.create(2, size=6, seed=1)
    lines = classic.lines + ruled.lines
    assert sd.Bank(np.concatenate([classic, ruled])).lines == lines
    assert sd.Bank(np.stack([*classic, *ruled])).lines == lines
    assert sd.Bank([*classic.puzzles, *ruled.puzzles]).lines == lines
    assert sd.Bank([*classic.puzzles, *ruled]).lines == lines
    assert sd.Bank(pd.DataFrame({"Puzzle": [*classic, *ruled]})).lines == lines


def test_a_copy_may_be_played_on(ruled: sd.Bank) -> None:
    boards, (row, column) = ruled.puzzles.copy(), np.argwhere(np.asarray(ruled[0]) == 0)[0]
    boards[0, row, column] = ruled.solutions[0, row, column] % 6 + 1
    boards[1][:3] = ruled.solutions[1, :3]
    assert sd.count(boards).tolist() == [0, 1, 1, 1]
    boards[2:][0] = boards[3]
    with pytest.raises(ValueError, match="lost"):
        sd.count(boards)
    np.random.default_rng(2).shuffle(boards := ruled.puzzles.copy())
    with pytest.raises(ValueError, match="lost"):
        sd.count(boards)


def test_lost_rules_can_be_stated_again_but_not_replaced() -> None:
    diagonals, killers = (sd.create(3, size=6, seed=1, variant=it) for it in ["diagonal", "killer"])
    assert set(sd.solve(diagonals.puzzles[:, ::-1], variant="diagonal").status) == {"unique"}
    for bank, options in (diagonals, {"box": (2, 3)}), (killers, {"variant": "diagonal"}):
        with pytest.raises(ValueError, match="lost"):
            sd.solve(bank.puzzles[:, ::-1], **options)
    assert set(sd.solve(np.asarray(diagonals.puzzles)).status) == {"several"}
    with pytest.raises(ValueError, match="would lose"):
        np.savez(io.BytesIO(), puzzles=killers.puzzles)


def test_an_array_keeps_its_rules_on_a_cluster() -> None:
    bank = sd.create(2, size=6, seed=1, variant="killer")
    with Client(processes=True, n_workers=1, dashboard_address=None) as client:
        made = client.submit(lambda: bank[:1].puzzles)
        for puzzles in bank.puzzles, client.scatter(bank.puzzles), made.result():
            assert set(client.submit(sd.count, puzzles, 2).result()) == {1}


TABLES: dict[str, Change] = {
    "pandas": pd.DataFrame,
    "arrow": pa.table,
    "dict": dict,
    "records": lambda columns: pa.table(columns).to_pylist(),
    "structured": lambda columns: pd.DataFrame(columns).to_records(index=False),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_table_is_read_as_its_file_would_be(form: str, command: Callable[..., str]) -> None:
    table, tall, usual = (
        TABLES[form],
        sd.create(1, box=(3, 2), seed=1),
        sd.create(1, size=6, seed=1),
    )
    lines = [tall.lines[0].removeprefix("3x2:"), usual.lines[0]]
    boards = [np.asarray(it.puzzles).ravel().tolist() for it in (tall, usual)]
    both = tall.lines + usual.lines
    for name in "puzzle", "Puzzle", "quizzes", "grid":
        columns = {"id": [1, 2], name: lines, "Box": ["3x2", None], "variant": ["classic", None]}
        assert sd.Bank(table(columns)).lines == both
    assert command("convert", pd.DataFrame(columns).to_csv(index=False)).split() == both
    assert sd.Bank(table({"puzzle": boards, "box": [[3, 2], [2, 3]]})).lines == both
    for name, values in {
        "variant": ["classic", "diagonal"],
        "anti_knight": [False, True],
        "cages": [None, [[0, 1], [2, 3]]],
        "extra": ["", "r1c1 r2c2"],
    }.items():
        with pytest.raises(ValueError, match=f"index 1: '{name}' tells of a rule"):
            sd.solve(table({"puzzle": lines, name: values}))
    diagonals = table({"puzzle": ["." * 16] * 2, "variant": ["diagonal"] * 2})
    assert sd.count(diagonals, variant="diagonal").tolist() == [48, 48]
    with pytest.raises(ValueError, match="index 0: 3x2 boxes do not fit"):
        sd.solve(table({"puzzle": ["." * 81], "box": ["3x2"]}))


def test_a_row_is_one_puzzle() -> None:
    tall = sd.create(1, box=(3, 2), seed=1)[0]
    assert sd.Puzzle({"puzzle": tall.line.removeprefix("3x2:"), "box": (3, 2)}) == tall
    assert sd.count({"puzzle": "." * 16, "clues": 0}) == 288
    with pytest.raises(ValueError, match="'variant' tells of a rule"):
        sd.count({"puzzle": "." * 16, "variant": "killer"})

"""`solve`, `count`, `rate`, `explain`, `inspect`, `verify`, `shuffle` and `canon`."""

import itertools
import json
import math
from collections.abc import Callable

import numpy as np
import pytest
from oracle import NONE, SEVERAL, UNIQUE, grids_4x4, solves

import sudoku_dlx as sd

Command = Callable[..., str]
NESTED = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


@pytest.mark.parametrize("engine", ["auto", "dlx", "lanes", "learn"])
def test_answers_agree_with_a_list_of_all_4x4_grids(engine: str) -> None:
    grids, random = grids_4x4(), np.random.default_rng(1)
    puzzles = grids[random.integers(288, size=200)] * (random.random((200, 4, 4)) < 0.35)
    puzzles[::4, 0, 0] = 1
    fits = ((puzzles[:, None] == 0) | (puzzles[:, None] == grids)).all(axis=(2, 3))
    counts = fits.sum(axis=1)
    assert sd.count(puzzles, engine=engine).tolist() == counts.tolist()
    assert sd.count(puzzles, limit=3, engine=engine).tolist() == np.minimum(counts, 3).tolist()
    answer = sd.solve(puzzles, engine=engine)
    assert set(answer.status) == {"none", "unique", "several"}
    assert answer.status.tolist() == [["none", "unique", "several"][min(it, 2)] for it in counts]
    for puzzle, solution, count in zip(puzzles, answer.solutions, counts, strict=True):
        assert solves(puzzle, solution, (2, 2)) if count else not solution.any()
    for puzzle, fit in zip(puzzles[:20], fits, strict=False):
        assert sd.verify(puzzle, grids).tolist() == fit.tolist()


@pytest.mark.parametrize("threads", [1, 3])
def test_a_long_batch_keeps_its_order(threads: int) -> None:
    bank = sd.create(10_000, seed=2)
    puzzles, solutions = bank.puzzles.copy(), bank.solutions.copy()
    puzzles[9000, 0], solutions[9000] = 1, 0
    answer = sd.solve(puzzles, threads=threads)
    assert np.array_equal(answer.solutions, solutions)
    assert np.flatnonzero(answer.status != "unique").tolist() == [9000]
    assert np.flatnonzero(~sd.verify(bank, solutions, threads=threads)).tolist() == [9000]
    assert np.array_equal(sd.solve(bank.lines, threads=threads).solutions, bank.solutions)


def test_one_puzzle_gives_one_answer(bank: sd.Bank) -> None:
    for puzzle in bank.lines[0], bank.puzzles[0], bank.puzzles[0].ravel().tolist(), bank[0]:
        answer = sd.solve(puzzle)
        assert (type(answer.status), answer.status) == (str, "unique")
        assert np.array_equal(answer.solution, bank.solutions[0])
        assert sd.verify(puzzle, answer.solution) is True
        assert [type(sd.count(puzzle)), type(sd.count(puzzle, 2))] == [int, int]
        assert type(sd.rate(puzzle).rating) is float
        assert sd.shuffle(puzzle).shape == sd.canon(puzzle).shape == (9, 9)
    assert sd.solve(bank.lines[:1]).solutions.shape == (1, 9, 9)


@pytest.mark.parametrize("nothing", [[], np.empty((0, 9, 9), int), np.empty((0, 81), int)])
def test_no_puzzles_give_no_answers(nothing: np.ndarray) -> None:
    boards = sd.solve(nothing).solutions, sd.shuffle(nothing), sd.canon(nothing)
    assert {it.shape for it in boards} == {(0, 9, 9)}
    columns = sd.count(nothing), sd.rate(nothing).levels, sd.verify(nothing, nothing)
    assert {it.shape for it in columns} == {(0,)}
    assert sd.explain(nothing) == []


def test_a_count_may_be_of_any_size() -> None:
    grids = 6_670_903_752_021_072_936_960
    assert sd.count([UNIQUE, "." * 81, SEVERAL]).tolist() == [1, grids, 288]
    assert sd.count("." * 81, limit=5) == 5


def test_a_timeout_keeps_its_puzzles_place() -> None:
    assert sd.count([UNIQUE, "." * 256, SEVERAL], timeout=0.5).tolist() == [1, -1, 288]
    assert sd.solve(np.zeros((49, 49), int), timeout=1e-9).status == "timeout"


def test_added_rules_count() -> None:
    grids = grids_4x4()
    obeys = [len({*it.diagonal()}) == len({*it[::-1].diagonal()}) == 4 for it in grids]
    for empty in SEVERAL, np.zeros((4, 4), int):
        assert sd.count(empty, variant="diagonal") == sum(obeys)
        assert sd.verify(empty, grids, variant="diagonal").tolist() == obeys
    with pytest.raises(ValueError, match="rules of its own"):
        sd.solve(SEVERAL, variant="killer")


@pytest.mark.parametrize("variant", [None, "killer", "diagonal"])
def test_ratings_and_steps_are_the_commands(command: Command, variant: str | None) -> None:
    bank = sd.create(4, seed=5, variant=variant, size=6 if variant else 9)
    text = "\n".join(bank.lines)
    rows = [json.loads(line) for line in command("rate --format jsonl", text).splitlines()]
    rated = sd.rate(bank.puzzles)
    assert rated.ratings.tolist() == [row["rating"] for row in rows]
    assert rated.levels.tolist() == [row["level"] for row in rows]
    assert rated.techniques.tolist() == [row["technique"] for row in rows]
    steps = [json.loads(line) for line in command("explain --format jsonl", text).splitlines()]
    assert [step for explanation in sd.explain(bank) for step in explanation] == steps
    assert all(step.keys() <= sd.Step.__annotations__.keys() for step in steps)
    assert str(sd.explain(bank[0])) == command("explain", bank.lines[0]).rstrip()


def test_nested_rates_past_the_usual_top(command: Command) -> None:
    assert sd.rate(NESTED).rating == 9.5
    assert sd.rate(NESTED).rating_is_floor is True
    assert sd.rate([UNIQUE, NESTED, NONE]).rating_is_floor.tolist() == [False, True, False]
    rating = sd.rate(NESTED, nested=True).rating
    assert rating > 9.5
    assert rating == json.loads(command("rate --nested --format jsonl", NESTED))["rating"]


def test_a_rating_needs_exactly_one_solution() -> None:
    rated = sd.rate([UNIQUE, SEVERAL, NONE])
    assert rated.status.tolist() == ["unique", "several", "none"]
    assert [math.isnan(rating) for rating in rated.ratings] == [False, True, True]
    assert rated.levels.tolist() == ["easy", "", ""]
    assert [it.status for it in sd.explain([UNIQUE, SEVERAL, NONE])] == rated.status.tolist()


def test_a_draft_is_explained_as_far_as_logic_goes() -> None:
    draft = sd.explain(".Shape~4x4.Cage~3~R1C1~R1C2")
    assert (draft.status, draft[0]["technique"]) == ("several", "cage-combination")
    assert draft.candidates is not None
    assert draft.candidates[:4] == [[1, 2], [1, 2], [3, 4], [3, 4]]
    broken = ".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2"
    assert sd.explain([broken])[0].conflict == ".Cage~3~R1C1~R1C2.~R1C9_2"
    with pytest.raises(ValueError, match=r"2 in I1.*the cage"):
        sd.explain(broken)


def test_key_steps_are_the_commands(command: Command) -> None:
    killer = command("create --variant killer --seed 1 --format line", "").strip()
    rows = command("explain --key --format jsonl", killer).splitlines()
    assert sd.explain(killer, key=True) == [json.loads(row) for row in rows]
    assert len(rows) < len(sd.explain(killer))


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"next": True}, "--next"),
        ({"all": True}, "--all"),
        ({"next": True, "all": True}, "--all"),
        ({"next": True, "key": True}, "--next --key"),
        ({"candidates": True, "notation": "r1c1"}, "--candidates --notation r1c1"),
    ],
)
def test_explain_has_the_commands_options(
    command: Command, bank: sd.Bank, options: dict[str, object], flags: str
) -> None:
    rows = command(f"explain {flags} --format jsonl", bank.lines[0]).splitlines()
    explanation = sd.explain(bank[0], **options)
    assert explanation == [json.loads(row) for row in rows]
    text = command(f"explain {flags.removeprefix('--candidates ')}", bank.lines[0])
    assert str(explanation) == text.rstrip()
    assert explanation.candidates is None


@pytest.mark.parametrize("key", [False, True])
def test_a_step_has_the_board_on_which_it_is_taken(key: bool) -> None:
    (line,) = sd.create(1, seed=7, difficulty="hard").lines
    board, steps = list(line), sd.explain(line, key=key, candidates=True, notation="r1c1")
    assert any(step["remove"] for step in steps)
    flags = sd.candidates(line).reshape(81, 9)
    assert steps[0]["candidates"] == [(it.nonzero()[0] + 1).tolist() for it in flags]

    def index(cell: str) -> int:
        return 9 * int(cell[1]) + int(cell[3]) - 10

    for step, after in itertools.pairwise(steps):
        assert step["board"] == "".join(board)
        for it in step["remove"]:
            assert it["digit"] in step["candidates"][index(it["cell"])]
            assert it["digit"] not in after["candidates"][index(it["cell"])]
        if step["place"]:
            board[index(step["place"]["cell"])] = str(step["place"]["digit"])
    assert {step["board"] for step in sd.explain(line, all=True)} == {line}


def test_findings_are_the_commands(command: Command) -> None:
    lines = [UNIQUE, SEVERAL, NONE, *sd.create(1, size=6, variant="killer", seed=1).lines]
    text = command("inspect --counts --limit 20 --notation r1c1 --format jsonl", "\n".join(lines))
    found = sd.inspect(lines, 20, counts=True, notation="r1c1")
    assert found == [json.loads(row) for row in text.splitlines()]
    assert all(it.keys() <= sd.Inspection.__annotations__.keys() for it in found)
    assert (sd.inspect(SEVERAL)["solutions"], sd.inspect([])) == (288, [])
    with pytest.raises(ValueError, match="notation"):
        sd.inspect(UNIQUE, notation="chess")


def test_verify_wants_a_full_board_with_the_givens_and_the_rules(bank: sd.Bank) -> None:
    attempts = bank.solutions[:4].copy()
    attempts[1] = attempts[0]
    (row, column), *_ = np.argwhere(bank.puzzles[2] == 0)
    attempts[2, row, column] = 0
    (row, column), *_ = np.argwhere(bank.puzzles[3] == 0)
    attempts[3, row, column] = attempts[3, row, column] % 9 + 1
    assert sd.verify(bank.puzzles[:4], attempts).tolist() == [True, False, False, False]


@pytest.mark.parametrize("options", [{"box": (3, 2)}, {"variant": "jigsaw", "size": 7}], ids=str)
def test_verify_goes_by_the_puzzles_own_regions(options: dict[str, object]) -> None:
    bank = sd.create(5, seed=1, **options)
    assert sd.verify(bank.puzzles, bank.solutions).all()
    assert not sd.verify(bank.puzzles, bank.solutions[:, ::-1]).any()


def test_shuffles_and_forms_are_the_commands(command: Command) -> None:
    bank = sd.create(1500, seed=3)
    text = "\n".join(bank.lines)
    shuffled = sd.shuffle(bank, 2, seed=1)
    assert shuffled.lines == command("shuffle --count 2 --seed 1", text).split()
    assert sd.verify(shuffled.puzzles, shuffled.solutions).all()
    assert np.array_equal(sd.shuffle(bank.puzzles, 2, seed=1), shuffled.puzzles)
    forms = sd.canon(bank)
    assert sd.Bank(forms).lines == command("canon", text).split()
    assert np.array_equal(sd.canon(shuffled), forms.repeat(2, axis=0))
    assert np.array_equal(sd.canon(bank[:9], by="solution"), sd.canon(bank.solutions[:9]))


def test_the_full_4x4_grids_have_two_forms() -> None:
    assert len(np.unique(sd.canon(grids_4x4()), axis=0)) == 2
    assert sd.canon(np.zeros((16, 16), int), size=4).shape == (16, 4, 4)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2)], ids=str)
def test_the_form_of_a_small_board_keeps_its_boxes(command: Command, box: tuple[int, int]) -> None:
    bank = sd.create(5, box=box, seed=1)
    forms = sd.canon(bank)
    assert sd.Bank(forms).lines == command("canon", "\n".join(bank.lines)).split()
    assert solves(forms[0], sd.solve(sd.canon(bank[0])).solution, box)
    assert np.array_equal(sd.canon(sd.shuffle(bank, seed=1)), forms)
    assert np.array_equal(sd.canon(bank, by="solution"), sd.canon(bank.solutions, box=box))


def test_a_shuffle_keeps_unusual_boxes() -> None:
    bank = sd.create(3, box=(3, 2), seed=1)
    shuffled = sd.shuffle(bank, 600, seed=1)
    assert np.array_equal(sd.solve(shuffled.puzzles).solutions, shuffled.solutions)
    assert solves(shuffled.puzzles[-1], shuffled.solutions[-1], (3, 2))
    assert sd.solve(sd.shuffle(bank[0], seed=1)).status == "unique"


def test_what_has_no_equivalents_or_no_form_raises(bank: sd.Bank) -> None:
    mixed = [bank.lines[0], sd.Puzzle(bank[1], variant="diagonal")]
    for function in sd.shuffle, sd.canon:
        with pytest.raises(ValueError, match="index 1: a variant"):
            function(mixed)
    with pytest.raises(ValueError, match="only 4x4, 6x6 and 9x9"):
        sd.canon("." * 256)
    with pytest.raises(ValueError, match="several solutions"):
        sd.canon("." * 81, by="solution")
    with pytest.raises(ValueError, match="too many puzzles"):
        sd.shuffle(bank, 2**63)

"""`ExactCover`."""

import itertools
import math
import pickle
from collections import Counter
from random import Random
from typing import Any

import numpy as np
import pandas as pd
import pytest
from oracle import covers, dominoes, queens

import sudoku_dlx as sd


@pytest.mark.parametrize("engine", ["auto", "dlx", "lanes", "learn"])
def test_random_problems_agree_with_trying_every_set(engine: str) -> None:
    random, solvable = Random(1), 0
    for _ in range(80):
        bounds = {item: random.choice([(1, 1), (1, 1), (0, 1), (1, 2), (2, 2)]) for item in "abc"}
        options: list[dict[str, Any]] = [
            dict.fromkeys(random.sample("abc", random.randint(1, 2)))
            | {
                it: random.choice([None, 0, "red"])
                for it in random.sample("xy", random.randint(0, 2))
            }
            for _ in range(8)
        ]
        costs = [random.randrange(10) for _ in options]
        problem = sd.ExactCover(
            options, secondary=["x", "y"], multiplicities=bounds, costs=costs, engine=engine
        )
        expected = sorted(covers(options, bounds))
        solvable += bool(expected)
        assert sorted(problem) == expected
        assert problem.count() == len(expected)
        assert problem.count(limit=2) == min(len(expected), 2)
        if not expected:
            assert problem.first() is problem.random() is problem.cheapest() is None
            continue
        cost, solution = problem.cheapest()
        assert all(it in expected for it in (problem.first(), problem.random(seed=1), solution))
        totals = [sum(costs[index] for index in it) for it in expected]
        assert cost == min(totals) == totals[expected.index(solution)]
        ranking = problem.cheapest(3)
        assert [it.cost for it in ranking] == sorted(totals)[:3]
        assert [totals[expected.index(it.solution)] for it in ranking] == sorted(totals)[:3]
        assert (ranking.bound, ranking.proved) == (cost, True)
    assert 20 < solvable < 80


@pytest.mark.parametrize("engine", ["auto", "dlx", "lanes", "learn"])
def test_eight_queens(engine: str) -> None:
    problem = sd.ExactCover(**queens(8), engine=engine)
    assert problem.count() == len(set(map(tuple, problem))) == 92


def test_a_count_may_be_of_any_size() -> None:
    # Strips two cells wide have Fibonacci's numbers of tilings.
    a, b = 1, 1
    for _ in range(300):
        a, b = b, a + b
    assert sd.ExactCover(dominoes(2, 300)).count() == a > 2**200


def test_iteration_is_lazy_and_each_iterator_is_its_own() -> None:
    problem = sd.ExactCover(dominoes(20, 20))
    first, second = iter(problem), iter(problem)
    taken = list(itertools.islice(first, 5))
    assert len(set(map(tuple, taken))) == 5
    assert next(second) == taken[0] == problem.first()


def test_a_very_deep_search() -> None:
    problem = sd.ExactCover([[item] for item in range(20_000)])
    assert (problem.count(), problem.first()) == (1, list(range(20_000)))


def test_samples_are_uniform_and_repeatable() -> None:
    problem = sd.ExactCover(dominoes(2, 5))
    drawn = problem.sample(4000, seed=1)
    assert drawn == problem.sample(4000, seed=1, threads=1) != problem.sample(4000, seed=2)
    times = Counter(map(tuple, drawn))
    assert times.keys() == set(map(tuple, problem))
    assert all(400 < it < 600 for it in times.values())
    assert problem.sample(0) == []


def test_an_estimate_is_near() -> None:
    estimate = sd.ExactCover(**queens(12)).estimate(seed=1)
    assert abs(float(estimate) - 14_200) <= 4 * estimate.standard_error < 7000
    assert estimate.log10 == pytest.approx(math.log10(estimate.solutions))


MATRIX = [[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    "matrix",
    [MATRIX, np.array(MATRIX), np.array(MATRIX, bool), np.asfortranarray(MATRIX, float)],
    ids=["lists", "int", "bool", "float"],
)
def test_a_matrix_has_columns_for_items(matrix: Any) -> None:
    assert sorted(sd.ExactCover(matrix)) == [[0, 1], [2, 3]]
    assert sorted(sd.ExactCover(matrix, multiplicities={2: (0, 1)})) == [[0, 1], [2], [2, 3]]


def test_a_frames_columns_have_names() -> None:
    frame = pd.DataFrame(MATRIX, columns=["a", "b", "c"])
    assert sd.ExactCover(frame, multiplicities={"a": 2, "c": range(1, 3)}).count() == 2


def test_small_integers_may_be_items() -> None:
    assert sorted(sd.ExactCover([[0], [1], [0, 1]])) == [[0, 1], [2]]


def test_an_item_in_no_option_cannot_be_covered() -> None:
    assert sd.ExactCover([["a"]], primary=["a", "b"]).count() == 0
    assert sd.ExactCover([[1, 0, 0], [0, 1, 0]]).count() == 0
    assert list(sd.ExactCover([])) == [[]]


def test_an_option_with_no_primary_item_keeps_its_index() -> None:
    with pytest.warns(UserWarning, match="never chosen: 2"):
        problem = sd.ExactCover([["x"], [], ["a"]], secondary=["x"], costs=[1, 2, 3])
    assert list(problem) == problem.sample(1) == [[2]]
    assert problem.cheapest() == (3, [2])


def test_a_colon_gives_a_secondary_item_a_colour() -> None:
    options = [["p", "x:A"], ["q", "x:B"], ["q", "x:A"]]
    for primary in None, ["p", "q"]:
        assert list(sd.ExactCover(options, primary=primary, secondary=["x"])) == [[0, 2]]
    mixed = [{"p": None, 3: "A"}, ["q", "3:B"], ["q", "3:A"]]
    assert list(sd.ExactCover(mixed, secondary=[3])) == [[0, 2]]
    times = sd.ExactCover([["9:30"], ["9:45", "9:00:red"]], secondary=["9:00"])
    assert times.options == [{"9:30": None}, {"9:45": None, "9:00": "red"}]


def test_the_keys_of_a_dict_label_its_options() -> None:
    staff = {"Ada": ["Mon", "Tue"], "Ben": ["Mon"], ("Cy", 2): ["Tue"]}
    rota = sd.ExactCover(staff, costs={("Cy", 2): 1, "Ben": 2, "Ada": 9})
    both = [["Ada"], ["Ben", ("Cy", 2)]]
    assert sorted(pickle.loads(pickle.dumps(rota))) == both
    assert all(it in both for it in [rota.first(), rota.random(), *rota.sample(5)])
    assert rota.cheapest(5) == [(3, both[1]), (9, both[0])]
    assert rota.options["Ben"] == {"Mon": None}
    assert list(sd.ExactCover({"a": [1, 0, 0], "b": [0, 1, 1]})) == [["a", "b"]]


def test_the_order_of_a_set_does_not_change_the_parts() -> None:
    # These two are equal, and come in different orders.
    sets = [set(order) for order in ([0, 8, 16], [16, 8, 0])]
    assert list(sets[0]) != list(sets[1])
    counts = [sd.ExactCover([it, [0], [8]], primary=it).count(part=(1, 2)) for it in sets]
    assert counts[0].problem == counts[1].problem


def test_the_best_so_far_outlives_a_timeout() -> None:
    random = Random(1)
    costs = [random.randrange(1000) for _ in range(3600)]
    problem = sd.ExactCover(**queens(60), costs=costs)
    tries = (problem.cheapest(timeout=0.2 * 2**power) for power in range(8))
    best = pickle.loads(pickle.dumps(next(it for it in tries if it.solution)))
    assert len({at // 60 for at in best.solution}) == len({at % 60 for at in best.solution}) == 60
    assert 0 <= best.bound < best.cost == sum(costs[at] for at in best.solution)
    assert not best.proved
    for part in None, (1, 2):
        early = problem.cheapest(timeout=1e-9, part=part)
        assert (early, early.proved) == ((None, None), False)
        assert early.bound <= best.cost
    assert not problem.cheapest(2, timeout=1e-9).proved


def test_a_problem_pickles() -> None:
    problem = sd.ExactCover([["a"], ["a"]], costs=[2**64 - 1, 3])
    assert pickle.loads(pickle.dumps(problem)).cheapest() == (3, [1])


@pytest.mark.parametrize(
    ("options", "more", "error", "cause"),
    [
        ([["a"], ["b", "b"]], {}, ValueError, "option 1: .*'b'"),
        ([["a"], ["b"]], {"primary": ["a"]}, ValueError, "option 1: .*'b'"),
        ([{"a": "red"}], {}, ValueError, "option 0: .*'a'"),
        ([["a"], [["b"]]], {}, TypeError, "option 1: .*unhashable"),
        ([["a"], "bc"], {}, TypeError, "option 1"),
        ({"name": ["a", "a"]}, {}, ValueError, "option 'name': .*'a'"),
        ({"name": "a"}, {}, TypeError, "option 'name'"),
        ({"name": ["a"]}, {"costs": {}}, ValueError, "'name' has no cost"),
        ([["a", "x:"]], {"secondary": ["x"]}, ValueError, "colour of 'x:' is empty"),
        ([["a", "x", "x:1"]], {"secondary": ["x"]}, ValueError, "option 0: .*'x'"),
        (None, {}, TypeError, "options must be a list"),
        ([[1, 1, 0], [0, 1]], {}, ValueError, "row 1"),
        (np.array([[1, 0], [0, 2]]), {}, ValueError, r"index \[1, 1\]"),
        (np.array([[1, np.nan]]), {}, ValueError, r"index \[0, 1\]"),
        (MATRIX, {"secondary": [3]}, ValueError, "no column 3"),
        ([["a"]], {"primary": ["a"], "secondary": ["a"]}, ValueError, "twice"),
        ([["a"]], {"multiplicities": {"a": (3, 2)}}, ValueError, "'a'"),
        ([["a"]], {"multiplicities": {"a": (1, 2, 3)}}, ValueError, "'a'"),
        ([["a"]], {"multiplicities": {"a": -1}}, ValueError, "'a'"),
        ([["a"]], {"costs": [1, 2]}, ValueError, "1 options, but 2 costs"),
        ([["a"]], {"costs": [0.5]}, TypeError, "cost 0"),
        ([["a"]], {"engine": "fast"}, ValueError, "engine"),
    ],
)
def test_a_bad_problem_is_refused(
    options: Any, more: dict[str, Any], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        sd.ExactCover(options, **more)


def test_what_cannot_be_answered_raises() -> None:
    problem = sd.ExactCover(**queens(30))
    with pytest.raises(TimeoutError):
        problem.count(timeout=0.05)
    with pytest.raises(TimeoutError):
        list(problem.solutions(timeout=0.05))
    assert len(list(problem.solutions(3))) == 3
    with pytest.raises(ValueError, match="at most"):
        problem.sample(10**15)
    with pytest.raises(ValueError, match="no costs"):
        problem.cheapest()

"""`tiling`, against counts that are known."""

from collections import Counter

import numpy as np
import pytest

import sudoku_dlx as sd

SOMA = ["## #.", "### #..", "### .#.", "##. .##", "## #./.# ..", "## #./.. #.", "## #./#. .."]


def test_counts_are_the_known_ones() -> None:
    assert sd.tiling(["##"], (8, 8), copies=None).count() == 12_988_816
    assert sd.tiling(["##"], (2, 2, 2), copies=4).count() == 9
    assert sd.tiling(SOMA, (3, 3, 3)).count() == 240 * 48
    assert sd.tiling(["##"], (2, 2), copies=None, fill=False).count() == 7
    assert sd.tiling(["##"], (4, 4), copies=None, rotate=False).count() == 1
    assert sd.tiling({"a": "##", "b": "#"}, (1, 4), copies={"a": (0, 1), "b": None}).count() == 4
    assert sd.tiling({"a": "##", "b": "#"}, (1, 4), copies={"a": 0, "b": None}).count() == 1


def test_only_flat_pieces_are_mirrored_by_default() -> None:
    assert [sd.tiling(["##. .##"], ".## ##.", reflect=it).count() for it in (None, False)] == [1, 0]
    assert [sd.tiling([SOMA[4]], SOMA[5], reflect=it).count() for it in (None, True)] == [0, 1]


def test_a_solution_covers_each_cell_once() -> None:
    region = np.ones((4, 4), bool)
    region[1, 2] = False
    solution = sd.tiling({"L": "## #."}, region, copies=None).first()
    covered = Counter(cell for placement in solution for cell in placement.cells)
    assert covered == Counter(map(tuple, np.argwhere(region).tolist()))
    assert [placement.piece for placement in solution] == ["L"] * 5


@pytest.mark.parametrize(
    "figure",
    [
        "###.\n#...\n",
        ["###", "#.."],
        [(0, 0), (0, 1), (0, 2), (1, 0)],
        {(0, 0), (0, 1), (0, 2), (1, 0)},
        np.array([[0, 0], [0, 1], [0, 2], [1, 0]]),
        [[True, True, True], [True, False, False]],
        [[1, 1, 1, 0], [1, 0, 0, 0]],
    ],
)
def test_every_way_to_give_a_figure_means_the_same(figure: object) -> None:
    whole = [[sd.Placement(0, ((0, 0), (0, 1), (0, 2), (1, 0)))]]
    assert list(sd.tiling([figure], "### #..", rotate=False)) == whole
    assert list(sd.tiling(["### #.."], figure, rotate=False)) == whole


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        ("#x", "not 'x'"),
        (" #\n###", "equally long"),
        ([(0, 0), (1,)], "equally long"),
        ([], "no cells"),
        ([(0, 0), (0, 0)], "twice"),
        ([(0, 0.5)], "whole numbers"),
        ([(0, 2**70)], "whole numbers"),
        ([[0, 0], [0, 1]], "may be either"),
        ([[1, 2, 3, 4]], "neither"),
        ((10**6, 10**6), "limit"),
    ],
)
def test_a_bad_piece_is_named(piece: object, cause: str) -> None:
    with pytest.raises(ValueError, match=f"piece 1: .*{cause}"):
        sd.tiling(["#", piece], (2, 2))

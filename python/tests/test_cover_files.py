"""`ExactCover` beside the command: files, parts and checkpoints."""

import io
import json
import pickle
from collections.abc import Callable
from pathlib import Path

import pytest
from oracle import dominoes, queens

import sudoku_dlx as sd

Command = Callable[..., str]
KNUTH = "| A comment\nA B 2:3|C | X Y\nX:7\nA B X:0 Y:0\nA X:1 C Y:1 |4\nC X:0\nB X:1\nC Y:1 |3\n"


def test_a_file_is_read_with_its_options_in_their_places() -> None:
    with pytest.warns(UserWarning, match="never chosen: 1"):
        problem = sd.ExactCover.read(io.StringIO(KNUTH))
    for it in problem, pickle.loads(pickle.dumps(problem)):
        assert (list(it), it.cheapest()) == ([[2, 4, 5]], (7, [2, 4, 5]))
        assert (it.options[4], it.costs) == ({"B": None, "X": "1"}, [0, 0, 4, 0, 0, 3])
    problem.write(text := io.StringIO())
    assert text.getvalue() == KNUTH.removeprefix("| A comment\n").replace("X:7\n", "")
    with pytest.warns(UserWarning, match="never chosen: 1"):
        matrix = sd.ExactCover.read(io.BytesIO(b"[[1,0,1],[0,0,0],[0,1,0],[1,1,1]]"))
    assert (sorted(matrix), matrix.options[0]) == ([[0, 2], [3]], {0: None, 2: None})


def test_a_bad_file_is_refused_with_its_line(tmp_path: Path) -> None:
    (path := tmp_path / "bad.dlx").write_text("a b\na\nb c\n")
    with pytest.raises(ValueError, match=r'bad\.dlx:3: unknown item "c"'):
        sd.ExactCover.read(path)
    with pytest.raises(ValueError, match="0 or 1"):
        sd.ExactCover.read(path, syntax="matrix")
    with pytest.raises(FileNotFoundError):
        sd.ExactCover.read(tmp_path / "missing.dlx")
    with pytest.raises(ValueError, match="no primary item"):
        sd.ExactCover([]).write(path)
    assert path.read_text() == "a b\na\nb c\n"


AWKWARD = ["a b", "a_b", "a:b", "", "|", "//", "#", "\n", "\ufeff", 1, "1", (1, 2), "1_2", "1_2~12"]


@pytest.mark.parametrize(
    "problem",
    [
        sd.ExactCover(**queens(6), costs=range(36)),
        sd.ExactCover([[0], [1], [0, 1]]),
        sd.ExactCover([[1, 0], [0, 1], [1, 1]], multiplicities={0: (0, 2)}),
        sd.ExactCover([*([it] for it in AWKWARD), AWKWARD, AWKWARD[:2]]),
        sd.ExactCover(
            [{"p": None, "x": it} for it in AWKWARD], secondary=["x"], multiplicities={"p": (1, 2)}
        ),
    ],
    ids=repr,
)
def test_what_is_written_reads_back(
    problem: sd.ExactCover, command: Command, tmp_path: Path
) -> None:
    for path in tmp_path / "problem.dlx", str(tmp_path / "problem.dlx.gz"):
        problem.write(path)
        again = sd.ExactCover.read(path)
        assert sorted(again) == sorted(problem)
        assert again.costs == (problem.costs or [0] * len(problem.options))
        assert int(command(f"cover --count {path}")) == problem.count()


def test_labels_are_comments_and_a_formula_is_the_commands(
    command: Command, tmp_path: Path
) -> None:
    problem = sd.ExactCover({"Ada\nb": ["a", "b"], 2: ["a"], 3: ["b"]})
    problem.write(tmp_path / "rota.dlx")
    problem.write(tmp_path / "rota.cnf")
    assert (tmp_path / "rota.dlx").read_text() == "a b |\na b // Ada b\na // 2\nb // 3\n"
    ours, its = (tmp_path / "rota.cnf").read_text(), command(f"cover --to-cnf {tmp_path}/rota.dlx")
    assert "c 1 Ada b\n" in ours
    assert ours.partition("p cnf")[2] == its.partition("p cnf")[2] != ""


def test_parts_share_no_solution_and_together_have_all() -> None:
    problem = sd.ExactCover(**queens(7), costs=[at * at % 11 for at in range(49)])
    parts = [sorted(problem.solutions(part=(k, 3))) for k in (1, 2, 3)]
    assert sorted(it for part in parts for it in part) == sorted(problem)
    for k, solutions in enumerate(parts, 1):
        assert problem.count(part=(k, 3)) == len(solutions) > 0
        assert problem.first(part=(k, 3)) in solutions
        assert all(it in solutions for it in problem.sample(9, seed=1, part=(k, 3)))
        costs = [sum(problem.costs[at] for at in it) for it in solutions]
        assert problem.cheapest(part=(k, 3)).cost == min(costs)
        assert problem.estimate(seed=1, part=(k, 3)).solutions == pytest.approx(len(solutions), 0.2)
    for part in (0, 3), (4, 3):
        with pytest.raises(ValueError, match="k from 1 to n"):
            problem.count(part=part)


def test_counts_of_parts_merge_with_the_commands(command: Command, tmp_path: Path) -> None:
    problem = sd.ExactCover(**queens(8))
    problem.write(path := tmp_path / "queens.dlx")
    ours = pickle.loads(pickle.dumps([problem.count(part=(k, 3)) for k in (1, 2, 3)]))
    its = json.loads(command(f"cover --count --part 2/3 --format jsonl {path}"))
    assert sd.ExactCover.merge(ours) == sd.ExactCover.merge([ours[0], its, ours[2]]) == 92
    for last, fault in [
        (ours[0], "index 2: part 1/3 is repeated.*part 3/3 is missing"),
        (problem.count(1, part=(3, 3)), "part 3/3 is unfinished"),
        (sd.ExactCover(**queens(7)).count(part=(3, 3)), "part 3/3 is foreign"),
    ]:
        with pytest.raises(ValueError, match=fault):
            sd.ExactCover.merge([*ours[:2], last])
    with pytest.raises(TypeError, match="index 0"):
        sd.ExactCover.merge([92])


def test_a_checkpoint_belongs_to_one_question(command: Command, tmp_path: Path) -> None:
    options = dominoes(4, 6)
    problem, saved = sd.ExactCover(options, costs=range(len(options))), tmp_path / "count.save"
    assert problem.count(checkpoint=saved) == problem.count(checkpoint=str(saved)) == 281
    problem.write(tmp_path / "tiles.dlx")
    assert command(f"cover --count --checkpoint {saved} {tmp_path}/tiles.dlx") == "281\n"
    assert problem.cheapest(checkpoint=tmp_path / "cheapest.save").cost == problem.cheapest().cost
    with pytest.raises(ValueError, match=r"count\.save.*another problem"):
        sd.ExactCover(dominoes(2, 2)).count(checkpoint=saved)
    with pytest.raises(FileNotFoundError):
        problem.count(checkpoint=tmp_path / "missing/count.save")

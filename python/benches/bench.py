"""Time the installed package beside the command, and beside xcover if that is installed.

Usage: python bench.py SUDOKU, where SUDOKU is a release build of the command.
"""

import importlib.util
import itertools
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any

import sudoku_dlx as sd

COUNT = 1_000_000
ONE: dict[str, Any] = {"threads": 1}
PENTOMINOES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "###. ..##",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}

Options = list[list[Hashable]]


def medians(rounds: int, *calls: Callable[[], object]) -> list[float]:
    """Return each call's median seconds. They take turns, so that noise falls on all alike."""
    times = [[timeit.timeit(call, number=1) for call in calls] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def million(binary: str, bank: sd.Bank) -> None:
    """The command's output is thrown away, so no disk slows it."""

    def race(rounds: int, call: Callable[[], object], *arguments: str) -> None:
        words = [binary, *arguments]
        ours, its = medians(
            rounds, call, lambda: subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
        )
        print(f"{arguments[0]} {COUNT}: {ours:.3f} s, command {its:.3f} s, ratio {ours / its:.2f}")

    race(3, lambda: sd.create(COUNT, seed=7), "create", f"--count={COUNT}", "--seed=7")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.txt")
        path.write_text("\n".join(bank.lines))
        race(7, lambda: sd.solve(bank.puzzles), "solve", str(path))


def single(bank: sd.Bank) -> None:
    """Each call has another puzzle, so that the CPU cannot learn its branches."""
    for name, puzzles in ("string", bank.lines), ("array", list(bank.puzzles)):

        def solve_each(puzzles: list = puzzles) -> None:
            for puzzle in puzzles:
                sd.solve(puzzle)

        (seconds,) = medians(5, solve_each)
        print(f"solve one {name}: {seconds / len(puzzles) * 1e6:.2f} microseconds a call")


def questions(bank: sd.Bank) -> None:
    """CPU time on one thread: for each puzzle of a batch, and for a call with one puzzle."""
    lines, solved = bank.lines, sd.Bank(bank.solutions).lines
    grid = "Here it is:\n```\n" + (" ".join(["{}"] * 9) + "\n") * 9 + "```"
    replies, flags = [grid.format(*it) for it in solved], sd.candidates(bank[:100_000])
    calls: dict[str, tuple[int, Callable[[Any], object]]] = {
        "verify arrays": (COUNT, lambda at: sd.verify(bank.puzzles[at], bank.solutions[at], **ONE)),
        "verify lines": (COUNT, lambda at: sd.verify(lines[at], solved[at], **ONE)),
        "verify replies": (COUNT, lambda at: sd.verify(lines[at], replies[at], **ONE)),
        "score arrays": (COUNT, lambda at: sd.score(bank.puzzles[at], bank.solutions[at], **ONE)),
        "candidates": (100_000, lambda at: sd.candidates(bank.puzzles[at], **ONE)),
        "solve candidates": (100_000, lambda at: sd.solve(flags[at], **ONE)),
        "explain next": (10_000, lambda at: sd.explain(lines[at], next=True, **ONE)),
        "explain": (1000, lambda at: sd.explain(lines[at], **ONE)),
        "inspect": (1000, lambda at: sd.inspect(lines[at], **ONE)),
    }

    def each(call: Callable[[Any], object], parts: Iterable[object]) -> float:
        run = lambda: [call(part) for part in parts]
        return statistics.median(timeit.repeat(run, timer=time.process_time, repeat=3, number=1))

    for name, (count, call) in calls.items():
        many, one = each(call, [slice(count)]) / count, each(call, range(1000)) / 1000
        print(f"{name}: {many * 1e6:.2f} microseconds each of {count}, {one * 1e6:.1f} alone")


def interrupt() -> None:
    delay, longest = 0.3, 0.0
    for call in (
        lambda: sd.create(10 * COUNT, difficulty="extreme"),
        lambda: sd.create(size=49, minimal=True),
        lambda: sd.count("." * 256),
    ):
        start = time.perf_counter()
        threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
        try:
            call()
        except KeyboardInterrupt:
            longest = max(longest, time.perf_counter() - start - delay)
    print(f"Ctrl-C: the slowest of three long calls ended after {longest:.3f} s")


def queens(size: int) -> tuple[Options, list[Hashable]]:
    cells = itertools.product(range(size), repeat=2)
    options: Options = [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c}"] for r, c in cells]
    return options, list(dict.fromkeys(item for option in options for item in option[2:]))


def pentominoes(rows: int, columns: int) -> tuple[Options, list[Hashable]]:
    options = sd.tiling(PENTOMINOES, (rows, columns)).options
    return [[str(item) for item in option] for option in options.values()], []


def cover(name: str, rounds: int, options: Options, secondary: list[Hashable]) -> None:
    """Both sides read the options and list every solution, on one thread."""
    import xcover

    ours, its = [], []
    problem = lambda: sd.ExactCover(options, secondary=secondary)
    listed, counted, peer = medians(
        rounds,
        lambda: ours.append(list(problem())),
        lambda: problem().count(threads=1),
        lambda: its.append(list(xcover.covers(options, secondary=secondary))),
    )
    assert sorted(ours[0]) == sorted(map(sorted, its[0]))
    print(
        f"{name}, {len(ours[0])} solutions: xcover {peer:.3f} s, "
        f"list {listed:.3f} s ({peer / listed:.1f}x), count {counted:.3f} s ({peer / counted:.1f}x)"
    )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    bank = sd.create(COUNT, seed=7)
    million(sys.argv[1], bank)
    single(bank[:20_000])
    questions(bank)
    interrupt()
    if not importlib.util.find_spec("xcover"):
        sys.exit("install xcover to race it")
    import xcover

    # Numba compiles on the first call.
    options, secondary = queens(6)
    list(xcover.covers(options, secondary=secondary))
    cover("12 queens", 5, *queens(12))
    cover("pentominoes 6x10", 1, *pentominoes(6, 10))


if __name__ == "__main__":
    main()

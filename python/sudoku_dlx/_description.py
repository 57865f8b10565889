"""What `Puzzle.describe` returns. A cell is its index in reading order, counted from 0."""

from typing import TypedDict


class Rule(TypedDict):
    name: str
    """What a player calls it, such as ``"cage"`` or ``"white dot"``."""
    cells: list[int]
    text: str
    """The whole rule as a sentence."""


class _OptionalFields(TypedDict, total=False):
    label: str
    total: int
    digits: list[int]
    bulb: int
    frame: str
    step: list[int]


class Mark(_OptionalFields):
    kind: str
    """What to draw, such as ``"cage"``, ``"thermo"`` or ``"white-dot"``."""
    cells: list[int]
    rule: int
    """Which of the puzzle's ``rules`` it shows."""


class Description(TypedDict):
    """A puzzle as plain data, from which a program can draw it or put it in words."""

    rows: int
    columns: int
    digits: list[int]
    """The digits that a cell can hold."""
    givens: list[int]
    """The given of each cell, with 0 for a hole. Where 0 is a digit, a hole is -1."""
    candidates: list[list[int]] | None
    """The digits that each cell allows, if the puzzle has pencil marks."""
    gaps: list[int]
    """The cells between the grids of a samurai."""
    regions: list[list[int]]
    """The cells of each box, jigsaw region or calcudoku cage."""
    rules: list[Rule]
    """The rules beside those of rows, columns and boxes."""
    marks: list[Mark]
    """What to draw on and around the grid."""
    instructions: list[str]
    """The rules in sentences, for a player who sees the marks."""

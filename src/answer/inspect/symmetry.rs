//! The movements that take a puzzle's layout to itself.
//!
//! The layout is where the clues lie. What they read follows from the solution, and is no part of it:
//! digits, totals, the colour of a dot, and which way a line or an inequality points.

use std::collections::BTreeSet;

use crate::{
    grid::{Cell, Puzzle, Shape, Symmetry},
    rules::{DotKind, Mark, Rule, Windoku},
    sort,
};

/// A kind of clue, and cells that belong together: a given, a cage, one step of a line.
type Figure = (&'static str, BTreeSet<Cell>);

/// The name of each such movement.
pub(super) fn names(puzzle: &Puzzle) -> Vec<&'static str> {
    let (shape, figures) = (puzzle.shape(), figures(puzzle));
    let has = |moves: &[Symmetry]| {
        let image = |&cell: &Cell| moves.iter().fold(cell, |cell, it| it.image(shape, cell));
        let is_kept =
            |(kind, cells): &Figure| figures.contains(&(*kind, cells.iter().map(image).collect()));
        moves.iter().all(|it| it.fits(shape)) && figures.iter().all(is_kept)
    };
    let named = Symmetry::ALL.iter().filter(|&&it| it != Symmetry::None && has(&[it]));
    let other = has(&[Symmetry::Diagonal, Symmetry::Rotate180]).then_some("anti-diagonal");
    named.map(|symmetry| symmetry.name()).chain(other).collect()
}

fn figures(puzzle: &Puzzle) -> BTreeSet<Figure> {
    let shape = puzzle.shape();
    let givens = puzzle.givens().clues().map(|(cell, _)| ("given", [cell].into()));
    let marked = shape.cells().filter(|&cell| puzzle.is_marked(cell));
    let mut figures = sort::set(givens.chain(marked.map(|cell| ("marks", [cell].into()))));
    for rule in puzzle.rules().list() {
        let kind = match rule {
            Rule::Dot(dot) if matches!(dot.kind, DotKind::White | DotKind::Black) => "dot",
            Rule::Dot(dot) if matches!(dot.kind, DotKind::X | DotKind::V) => "X or V",
            Rule::Given(_) => "marks",
            Rule::ArithmeticCage(_) => "arithmetic cage",
            _ => rule.name(),
        };
        let on_board = |cells: Vec<Cell>| cells.into_iter().filter(|it| it.is_on_board()).collect();
        figures.extend(groups(rule, shape).into_iter().map(|cells| (kind, on_board(cells))));
    }
    figures
}

/// The cells of each figure of `rule`.
fn groups(rule: &Rule, shape: Shape) -> Vec<Vec<Cell>> {
    let cells = rule.cells(shape);
    let steps = |line: &[Cell]| line.windows(2.min(line.len()).max(1)).map(Vec::from).collect();
    match (rule, &rule.marks(shape)[..]) {
        (Rule::Jigsaw(jigsaw), _) => jigsaw.0.clone(),
        (Rule::Windoku(_), _) => Windoku::windows(shape),
        // These read the same from either end.
        (Rule::Sandwich(_) | Rule::LittleKiller(_), _) => vec![cells],
        (_, [Mark::Outside { .. }]) => vec![cells.into_iter().take(2).collect()],
        (_, [Mark::Thermo(line) | Mark::Line { cells: line, .. }]) => steps(line),
        (_, [Mark::Arrow { bulb, line }]) => steps(&[&bulb[..], line].concat()),
        (_, [Mark::Circles(_)]) => cells.into_iter().map(|cell| vec![cell]).collect(),
        _ => vec![cells],
    }
}

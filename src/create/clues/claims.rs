//! Keeps clues apart. Each claims some points of the board, and no two may claim the same.
//!
//! Points lie half a cell apart, so lines that cross share the middle of a step, as do a line and a
//! dot that it would run through.

use smallvec::SmallVec;

use super::kinds::Place;
use crate::{
    grid::{Cell, Shape},
    rules::{Mark, Puzzle},
};

pub(super) type Claims = SmallVec<[u32; 12]>;

/// Things on different sheets may overlap.
#[derive(Clone, Copy)]
enum Sheet {
    Ink,
    Cages,
    /// Givens, and what a given would hide or make pointless.
    Digits,
}

/// The points that are claimed.
#[derive(Clone, Debug)]
pub(in crate::create) struct Taken(Vec<bool>);

impl Taken {
    pub fn none(shape: Shape) -> Self {
        Self(vec![false; (Sheet::Digits as usize + 1) * sheet_len(shape)])
    }

    /// What is drawn on `puzzle`, and its givens.
    pub fn by(puzzle: &Puzzle) -> Self {
        let (shape, mut taken) = (puzzle.shape(), Self::none(puzzle.shape()));
        let mut claim = |place, cells: &[Cell]| taken.set(&claims(place, cells, shape), true);
        let line = |has_tip| Place::Line { longest: 0, is_directed: false, has_tip };
        puzzle.givens().clues().for_each(|(cell, _)| claim(Place::Digit, &[cell]));
        for mark in puzzle.rules().marks() {
            match mark {
                Mark::Cage { cells, .. } | Mark::TaggedCage { cells, .. } => {
                    claim(Place::Cage, &cells);
                }
                Mark::Thermo(cells) | Mark::Line { cells, .. } => claim(line(false), &cells),
                Mark::Arrow { bulb, line: shaft } => claim(line(true), &[bulb, shaft].concat()),
                Mark::Circles(cells) => cells.chunks(1).for_each(|it| claim(line(false), it)),
                Mark::Parity { cell, .. } => claim(Place::Cell, &[cell]),
                Mark::Edge(cells, _) => claim(Place::Edge, &cells),
                Mark::Quad { corner, .. } => {
                    claim(Place::Edge, &[corner, Cell::new(corner.row() + 1, corner.column() + 1)]);
                }
                Mark::Outside { cell, step, .. } => {
                    let next = cell.moved(step.0.into(), step.1.into());
                    claim(Place::Row, &[cell, next.unwrap_or(cell)]);
                }
                _ => {}
            }
        }
        taken
    }

    /// Keeps `cell` for a given.
    pub fn reserve(&mut self, cell: Cell, shape: Shape) {
        self.set(&claims(Place::Digit, &[cell], shape), true);
    }

    /// Whether a given in `cell` would hide something.
    pub fn bars_given(&self, cell: Cell, shape: Shape) -> bool {
        self.meets(&claims(Place::Digit, &[cell], shape))
    }

    pub fn meets(&self, claims: &[u32]) -> bool {
        claims.iter().any(|&point| self.0[point as usize])
    }

    pub fn set(&mut self, claims: &[u32], is_taken: bool) {
        claims.iter().for_each(|&point| self.0[point as usize] = is_taken);
    }
}

/// The points in a row, or in a column, of so many `cells`, with room for a clue at either end.
fn span(cells: usize) -> usize {
    2 * cells + 3
}

fn sheet_len(shape: Shape) -> usize {
    span(shape.rows()) * span(shape.columns())
}

/// What a clue on these `cells` claims. Extra cells have no place in a drawing.
pub(super) fn claims(place: Place, cells: &[Cell], shape: Shape) -> Claims {
    if !cells.iter().all(|cell| cell.is_on_board()) {
        return Claims::new();
    }
    let number = |cell: Cell| 2 * ((cell.row() + 1) * span(shape.columns()) + cell.column() + 1);
    let point = |sheet: Sheet, number: usize| (sheet as usize * sheet_len(shape) + number) as u32;
    let centres = |sheet| cells.iter().map(move |&cell| point(sheet, number(cell)));
    let steps = cells.windows(2).map(|it| point(Sheet::Ink, (number(it[0]) + number(it[1])) / 2));
    match place {
        Place::Line { has_tip, .. } => {
            let tip = centres(Sheet::Digits).next_back().filter(|_| has_tip);
            centres(Sheet::Ink).chain(steps).chain(tip).collect()
        }
        Place::Edge => steps.collect(),
        Place::Cell => centres(Sheet::Ink).chain(centres(Sheet::Digits)).collect(),
        Place::Row | Place::Diagonal => {
            Claims::from_iter([point(Sheet::Ink, 2 * number(cells[0]) - number(cells[1]))])
        }
        Place::Cage => centres(Sheet::Cages).collect(),
        Place::Digit => centres(Sheet::Digits).collect(),
    }
}

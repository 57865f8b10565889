//! All of a puzzle's cells: those of the board, the extra ones that rules add, and hidden ones.
//!
//! ```text
//! numbers:  [ board | each layer of extra cells, by name | hidden cells ]
//! ```
//!
//! An extra cell is part of a solution, and is counted as such. A hidden cell is only a step in
//! stating a rule: the other cells determine it.

use super::fault::{Fault, ensure};
use crate::grid::Cell;

/// The number of a cell.
pub(crate) type Index = u16;

/// The most cells, on the board and extra, that a puzzle may have.
pub(crate) const MAX_SHOWN_CELLS: usize = 1000;
/// The most with the hidden ones.
pub(crate) const MAX_CELLS: usize = 4096;
/// The most rows and columns that a [`Cell`] can name.
const MAX_SIDE: usize = 256;

/// The layers from 1 to this are for [`Var`](super::Var)s.
pub(crate) const LAST_VAR: u8 = 240;
/// The first of the four layers of a [`Doppelganger`](super::Doppelganger).
pub(super) const DOPPELGANGER: u8 = 249;
/// The region of each cell in a [`ChaosConstruction`](super::ChaosConstruction).
pub(crate) const CHAOS: u8 = 253;
/// Hidden cells that hold a digit of the board's, and those that hold 0 or 1. They share their places.
pub(super) const HIDDEN: u8 = 254;
pub(super) const FLAGS: u8 = 255;

/// Cells in rows. The last row may be short.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub id: u8,
    /// Its cells go by this and their number from 1, or a single cell by this alone.
    pub name: String,
    pub count: usize,
    pub columns: usize,
}

impl Layer {
    /// Its cell of this number, from 0.
    pub fn cell(&self, number: usize) -> Cell {
        Cell::new(number / self.columns, number % self.columns).on_layer(self.id)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.count).map(|number| self.cell(number))
    }

    /// The number of the place of `cell`, if this layer has one there.
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<usize> {
        let number = cell.row() * self.columns + cell.column();
        (cell.column() < self.columns && number < self.count).then_some(number)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layers {
    /// The board and the extra layers, each with the number of its first cell.
    shown: Vec<(usize, Layer)>,
    shown_count: usize,
    hidden_count: usize,
}

impl Layers {
    pub fn of_board(rows: usize, columns: usize) -> Self {
        let board = Layer { id: 0, name: String::new(), count: rows * columns, columns };
        Self { shown_count: board.count, shown: vec![(0, board)], hidden_count: 0 }
    }

    /// Adds extra cells. There must be no hidden ones yet.
    pub fn add(&mut self, layer: Layer) -> Result<(), Fault> {
        let is_new = self.shown.iter().all(|(_, it)| it.id != layer.id && it.name != layer.name);
        ensure(is_new, format_args!("adds the cells {} a second time", layer.name))?;
        ensure(
            self.shown_count.saturating_add(layer.count) <= MAX_SHOWN_CELLS,
            format_args!("adds too many cells: the limit is {MAX_SHOWN_CELLS}, with the board's"),
        )?;
        ensure(
            layer.count <= MAX_SIDE * layer.columns,
            format_args!("has too many rows: the limit is {MAX_SIDE}"),
        )?;
        let first = self.shown_count;
        self.shown_count += layer.count;
        self.shown.push((first, layer));
        Ok(())
    }

    /// Adds a hidden cell to [`HIDDEN`] or [`FLAGS`].
    pub fn add_hidden(&mut self, layer: u8) -> Cell {
        // Rules that pass the limit are refused, so their further cells need no places.
        let number = self.hidden_count.min(MAX_CELLS);
        self.hidden_count += 1;
        Cell::new(number / MAX_SIDE, number % MAX_SIDE).on_layer(layer)
    }

    /// The number of cells, hidden ones included.
    pub fn cell_count(&self) -> usize {
        self.shown_count + self.hidden_count
    }

    /// The number of cells that make a solution.
    #[inline]
    pub fn shown_count(&self) -> usize {
        self.shown_count
    }

    /// The board, or a layer of extra cells.
    pub fn get(&self, id: u8) -> Option<&Layer> {
        self.shown.iter().map(|(_, layer)| layer).find(|layer| layer.id == id)
    }

    /// The board for the empty name, or a layer of extra cells.
    pub fn named(&self, name: &str) -> Option<&Layer> {
        self.shown.iter().map(|(_, layer)| layer).find(|layer| layer.name == name)
    }

    /// Whether `cell` is on the board, or is an extra cell.
    pub fn has(&self, cell: Cell) -> bool {
        self.get(cell.layer()).is_some_and(|layer| layer.number(cell).is_some())
    }

    /// The extra cells, in order.
    pub fn extras(&self) -> impl Iterator<Item = Cell> {
        self.shown[1..].iter().flat_map(|(_, layer)| layer.cells())
    }

    /// The name of an extra cell.
    pub fn name(&self, cell: Cell) -> String {
        let layer = self.get(cell.layer()).expect("the cell is an extra one");
        let number = layer.number(cell).filter(|_| layer.count > 1);
        number.map_or_else(|| layer.name.clone(), |it| format!("{}{}", layer.name, it + 1))
    }

    /// The number of a cell that exists.
    #[inline]
    pub fn index(&self, cell: Cell) -> Index {
        let own = self.shown.iter().find(|(_, layer)| layer.id == cell.layer());
        let (first, columns) =
            own.map_or((self.shown_count, MAX_SIDE), |(first, layer)| (*first, layer.columns));
        (first + cell.row() * columns + cell.column()) as Index
    }

    #[inline]
    pub fn cell(&self, index: Index) -> Cell {
        let index = usize::from(index);
        match self.shown.iter().find(|(first, layer)| index < first + layer.count) {
            Some((first, layer)) => layer.cell(index - first),
            None => {
                let number = index - self.shown_count;
                Cell::new(number / MAX_SIDE, number % MAX_SIDE).on_layer(HIDDEN)
            }
        }
    }
}

//! Extra cells.

use super::prelude::*;
use crate::rules::MAX_SIZE;

/// Cells beside the board. Each holds one of the board's digits, and is in no row or column: only
/// the rules that name it bind it. They are part of a solution, so two solutions may differ in them alone.
///
/// ```
/// use sudoku_dlx::{Board, Cell, Puzzle, Shape, Solver, rules::{Rules, SameValues, Var}};
///
/// let (shape, note) = (Shape::of_size(4)?, Var::new(1, "N", 1, 1));
/// let copy = SameValues(vec![vec![note.cell(0, 0)], vec![Cell::new(0, 0)]]);
/// let rules = Rules::new(shape, [note.into(), copy.into()])?;
/// let solution = Solver::new().count(&Puzzle::from(Board::empty(shape)).with_rules(rules), Some(1)).solution.unwrap();
/// assert_eq!(solution.extras(), &solution.values()[..1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var {
    /// The [layer](Cell::layer) of its cells, from 1 to 240. No two `Var`s of a puzzle may share it.
    pub layer: u8,
    /// Capital letters. The cells of `A` go by `VA1`, `VA2` and so on, or a single one by `VA`.
    pub name: String,
    /// What the cells stand for.
    pub label: String,
    /// How many there are.
    pub count: usize,
    /// How many lie in a row. Unless that is as on the board, the last row must be full.
    pub columns: usize,
}

impl Var {
    /// So many rows and columns of cells, with no label.
    pub fn new(layer: u8, name: &str, rows: usize, columns: usize) -> Self {
        let count = rows.saturating_mul(columns);
        Self { layer, name: name.into(), label: String::new(), count, columns }
    }

    /// Its cell in `row` and `column`, both counted from 0.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        Cell::new(row, column).on_layer(self.layer)
    }
}

impl Kind for Var {
    const NAME: &str = "group of extra cells";
    const IS_LOCAL: bool = false;

    fn layers(&self, _: Shape) -> Vec<Layer> {
        let Self { layer: id, count, columns, .. } = *self;
        vec![Layer { id, name: format!("V{}", self.name), count, columns }]
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        let is_word = !self.name.is_empty() && self.name.bytes().all(|it| it.is_ascii_uppercase());
        ensure(is_word, "needs a name in the capital letters A to Z")?;
        let last = layers::LAST_VAR;
        ensure(
            (1..=last).contains(&self.layer),
            format_args!("is past the limit of {last} groups"),
        )?;
        ensure(
            (1..=MAX_SIZE).contains(&self.columns),
            format_args!("needs 1 to {MAX_SIZE} columns"),
        )?;
        let is_full = self.count.is_multiple_of(self.columns) || self.columns == shape.columns();
        ensure(self.count > 0 && is_full, "needs whole rows of cells")
    }

    fn constrain(&self, _: &mut Compiler<'_>) {}

    fn describe(&self, _: Shape) -> Description {
        Description::new(Wording::plain(format_args!(
            "V{} stands for {}",
            self.name,
            words::counted(self.count, "more digit")
        )))
    }
}

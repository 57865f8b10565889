//! A samurai as its five grids, each a 9x9 of its own, in the reading order of their corners.

use super::{SHAPE, digit};
use crate::{
    grid::{
        Board, Cell, Puzzle, Shape,
        overlap::{SAMURAI, SIDE},
    },
    text::error::ReadError,
};

const ORDER: &str = "top left, top right, centre, bottom left, bottom right";

/// The samurai whose grids' `cells` stand end to end.
pub(super) fn of_cells(cells: &[&[u8]]) -> Result<Puzzle, ReadError> {
    let mut grids = Vec::new();
    for (grid, texts) in SAMURAI.iter().zip(cells.chunks(SIDE * SIDE)) {
        let mut board = Board::empty(Shape::CLASSIC);
        for (cell, text) in Shape::CLASSIC.cells().zip(texts) {
            board.set(cell, digit(text, grid.place(cell))?);
        }
        grids.push(board);
    }
    let joined = join(&grids).map_err(|(grid, at, error)| error.at(cells[grid * SIDE * SIDE + at]));
    joined.map(Puzzle::from)
}

/// The board of five `grids`. A shared box is the same in both of its grids, or is empty in one.
/// An error has the numbers of the later grid and of its cell.
pub(super) fn join<'b>(
    grids: impl IntoIterator<Item = &'b Board>,
) -> Result<Board, (usize, usize, ReadError)> {
    let mut whole = Board::empty(SHAPE);
    for (number, (grid, own)) in SAMURAI.iter().zip(grids).enumerate() {
        let earlier = whole.subgrid(*grid);
        let fills = |board: &Board, cell| {
            board.clues().any(|it| Shape::CLASSIC.box_of(it.0) == Shape::CLASSIC.box_of(cell))
        };
        let disagrees = |&cell: &Cell| {
            own.get(cell) != earlier.get(cell) && fills(&earlier, cell) && fills(own, cell)
        };
        if let Some(cell) = Shape::CLASSIC.cells().find(disagrees) {
            let other = SAMURAI.iter().find(|it| it.contains(grid.place(cell))).unwrap_or(grid);
            let [has, had] = [own, &earlier]
                .map(|it| it.get(cell).map_or("a blank".into(), |it| it.to_string()));
            let error = fault!(
                "a shared box disagrees: the {} grid has {has} in its {cell}, where the {} grid has {had}; \
                the order of the grids is {ORDER}",
                grid.name,
                other.name
            );
            return Err((number, Shape::CLASSIC.index_of(cell), error));
        }
        own.clues().for_each(|(cell, digit)| whole.set(grid.place(cell), Some(digit)));
    }
    Ok(whole)
}

//! A samurai as its five grids, each a 9x9 of its own, in the reading order of their corners.

use super::*;

const ORDER: &str = "top left, top right, centre, bottom left, bottom right";

type Outcome = Result<Record, ReadError>;

/// The records that wait to be a samurai.
#[derive(Default)]
pub struct Parts(Vec<Outcome>);

impl Parts {
    /// Takes the next record, and adds to `ready` those that it completes. A bad one counts as a grid,
    /// so that the next samurai still starts in its place.
    pub fn push(&mut self, outcome: Outcome, ready: &mut impl Extend<Outcome>) {
        match outcome {
            Ok(record) if record.puzzle.shape() == SHAPE => {
                self.finish(ready);
                return ready.extend([Ok(record)]);
            }
            Ok(Record { puzzle, line, .. })
                if puzzle.givens().as_classic().is_none() || !puzzle.is_plain() =>
            {
                let error =
                    fault!("the puzzle is no samurai, nor a plain 9x9 that could be part of one");
                self.0.push(Err(error.on_line(line)));
            }
            _ => self.0.push(outcome),
        }
        if self.0.len() == SAMURAI.len() {
            self.finish(ready);
        }
    }

    /// Adds what the waiting records make: a samurai, or their errors.
    pub fn finish(&mut self, ready: &mut impl Extend<Outcome>) {
        if self.0.iter().any(Result::is_err) {
            ready.extend(self.0.drain(..).filter(Result::is_err));
        } else if !self.0.is_empty() {
            ready.extend([of_records(&Vec::from_iter(self.0.drain(..).flatten()))]);
        }
    }
}

fn of_records(records: &[Record]) -> Outcome {
    let first = &records[0];
    if records.len() < SAMURAI.len() {
        let (found, last) = (records.len(), records[records.len() - 1].line);
        let samurai = format!("the samurai that starts on line {}", first.line);
        return Err(fault!("the grids stop after {found} of the 5 of {samurai}").on_line(last));
    }
    let givens = join(records.iter().map(|own| own.puzzle.givens()))
        .map_err(|(grid, _, error)| error.on_line(records[grid].line))?;
    let solutions =
        records.iter().map(|own| own.solution()?.ok().filter(|it| it.as_classic().is_some()));
    let solution = first.solution().map(|_| {
        let lacking = || "one of the five grids has none".to_owned();
        join(solutions.collect::<Option<Vec<_>>>().ok_or_else(lacking)?)
            .map_err(|own| own.2.to_string())
    });
    let extras =
        record::Extras { solution, ..first.extras.as_deref().cloned().unwrap_or_default() };
    Ok(Record { extras: extras.boxed(), ..Record::new(givens.into(), first.line, first.one_line) })
}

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
fn join<'b>(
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

//! Five records in a row as one samurai.

use super::{SHAPE, parts::join};
use crate::{
    grid::overlap::SAMURAI,
    text::{
        error::ReadError,
        read::{Record, record},
    },
};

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

//! The candidates that a step's argument rests on.

use super::{
    Candidate, Position, Step, Technique,
    step::{Argument, Escape, Use},
};
use crate::{
    grid::{Cell, DigitSet},
    sort,
};

/// The pattern of `step`, which is made in `position`.
pub(super) fn of(step: &Step, position: &Position) -> Vec<Candidate> {
    let mut used = Vec::new();
    let mut add = |cells: &[Cell], digits: DigitSet| {
        for &cell in cells {
            for digit in (position.candidates(cell) & digits).iter() {
                used.push(Candidate { cell, digit });
            }
        }
    };
    match &step.argument {
        Argument::Chains { chains, .. } => {
            for chain in chains {
                chain.iter().for_each(|link| used.push(link.claim.candidate));
            }
        }
        Argument::Escape { extras, by } => {
            // A grave's pairs are the whole board, and its digits are those of the extras.
            if step.technique != Technique::BivalueUniversalGrave {
                add(&step.cells, step.digits);
            }
            match by {
                Escape::Naked(cells, digits) | Escape::Hidden(cells, digits) => add(cells, *digits),
                Escape::Locked(digit) => add(&step.cells, DigitSet::only(*digit)),
                Escape::OneCell | Escape::OneDigit => {}
            }
            used.extend(extras);
        }
        Argument::Excluders(excluders) => {
            let all = position.board().shape().digits();
            add(&step.cells, all);
            add(excluders, all);
        }
        Argument::Clue(_, Use::Crowded { cells, digits, .. }) => {
            add(&step.cells, step.digits);
            for &cell in cells {
                add(&[position.tables().cell_name(cell)], DigitSet::from_bits((*digits).into()));
            }
        }
        Argument::Pattern | Argument::Clue(..) => add(&step.cells, step.digits),
    }
    sort::ascending(&mut used);
    used.dedup();
    used
}

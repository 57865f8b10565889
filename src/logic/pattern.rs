//! The candidates that a step's argument rests on, and the rest that it gets on its way out.

use std::sync::Arc;

use super::{
    Candidate, Position, Step, Technique,
    step::{Argument, Escape, Use},
};
use crate::{
    grid::{Cell, DigitSet},
    sort,
};

impl Position {
    /// Gives `steps`, which were found here, what they need to be put in words.
    pub(super) fn attach_to(&self, steps: &mut [Step]) {
        // Under classic rules the words need no candidates, and large boards have many.
        let before = (!self.tables.is_classic).then(|| Arc::new(self.clone()));
        for step in steps {
            (step.tables, step.before) = (Some(Arc::clone(&self.tables)), before.clone());
            step.pattern = of(step, self);
            if let Argument::Chains { inner, .. } = &mut step.argument {
                self.attach_to(inner);
            }
        }
    }

    /// Does [`Self::attach_to`] for one step.
    pub(super) fn attached(&self, mut step: Step) -> Step {
        self.attach_to(std::slice::from_mut(&mut step));
        step
    }
}

/// The pattern of `step`, which is made in `position`.
fn of(step: &Step, position: &Position) -> Vec<Candidate> {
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

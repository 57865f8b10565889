//! Steps in words.

mod chains;
mod clues;
mod lines;
mod patterns;
mod variant;
mod words;

use std::fmt::{self, Display};

pub(super) use self::words::VariantWording;
use self::words::Words;
use super::{Candidate, Claim, Reason, Step, step::Argument};
use crate::{
    grid::{Cell, Digit, DigitSet, Notation, words::all},
    sort,
};

impl Step {
    /// The step as a plain sentence or two, on one line.
    pub fn text(&self, notation: Notation) -> String {
        let words = Words { step: self, notation };
        match &self.argument {
            Argument::Pattern => words.pattern() + &words.if_variant(|it| (it.asides)(words)),
            Argument::Clue(number, how) => words.if_variant(|it| (it.clue)(words, *number, how)),
            Argument::Escape { extras, by } => words.escape(extras, by),
            Argument::Excluders(excluders) => words.exclusion(excluders),
            Argument::Chains { proof, chains, .. } => match self.named_chain(self.tables()) {
                Some(chain) => words.named_chain(&chain),
                None => words.proof(*proof, chains),
            },
        }
    }

    /// The names of all the houses to look at, such as `row 3` or `the region at C4`.
    pub fn house_names(&self, notation: Notation) -> Vec<String> {
        self.houses().map(|house| house.text(notation)).collect()
    }

    /// The names of the other rules that the step rests on, such as `the cage at A1`.
    pub fn rule_names(&self, notation: Notation) -> Vec<String> {
        let name = |rule| self.reason_name(Reason::Rule(rule as u16), notation);
        self.rules().into_iter().map(name).collect()
    }

    /// The same rules, as indices into their [list](crate::rules::Rules::list).
    pub fn rules(&self) -> Vec<usize> {
        let words = Words { step: self, notation: Notation::default() };
        words.if_variant(|it| (it.rules)(words))
    }

    /// The name of the reason for one of its links: `assumption`, `cell`, a house, a rule, a
    /// technique or `inner`.
    ///
    /// # Panics
    /// If the reason is from a step under other rules.
    #[doc(hidden)]
    pub fn reason_name(&self, reason: Reason, notation: Notation) -> String {
        Words { step: self, notation }.reason(reason)
    }

    /// Each of its chains in words, link by link. Then comes a line for each step that is a link of
    /// nested chains, with its own details indented below it.
    pub fn details(&self) -> Vec<String> {
        self.details_in(Notation::default())
    }

    /// The [details](Step::details) in another notation.
    pub fn details_in(&self, notation: Notation) -> Vec<String> {
        Words { step: self, notation }.details("")
    }
}

/// Shows the [text](Step::text).
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Notation::default()))
    }
}

impl Words<'_> {
    fn cell(self, cell: Cell) -> String {
        self.notation.cell(cell)
    }

    fn cells(self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    /// What a player writes for `digit`.
    fn number(self, digit: Digit) -> u32 {
        self.step.tables().rules.shape().number_of(digit)
    }

    fn numbers(self, digits: DigitSet) -> Vec<u32> {
        digits.iter().map(|digit| self.number(digit)).collect()
    }

    fn house(self, house: usize) -> String {
        self.step.tables().house(house).text(self.notation)
    }

    fn nth_house(self, index: usize) -> String {
        self.house(self.step.houses[index].into())
    }

    /// Gives `C5 is 7` or `C5 is not 7`.
    fn claim(self, Claim { candidate, holds }: Claim) -> String {
        let not = if holds { "" } else { "not " };
        format!("{} is {not}{}", self.cell(candidate.cell), self.number(candidate.digit))
    }

    /// What the step does, as in `C5 is 7` or `remove 3 from A1 and A2`.
    fn effect(self) -> String {
        match self.step.placement {
            Some(candidate) => self.claim(Claim { candidate, holds: true }),
            None => format!("remove {}", self.losses(&self.step.removals)),
        }
    }

    /// Gives `3 from A1 and A2; 4 and 5 from B1`: cells that lose the same digits are named together.
    fn losses(self, removals: &[Candidate]) -> String {
        grouped(by_cell(removals), |digits, cells| {
            format!("{} from {}", all(self.numbers(digits)), all(self.cells(&cells)))
        })
    }
}

/// The digits of `candidates` in each of their cells, in order.
fn by_cell(candidates: &[Candidate]) -> impl Iterator<Item = (DigitSet, Cell)> + use<> {
    let mut candidates = candidates.to_vec();
    sort::ascending(&mut candidates);
    let cells = candidates.chunk_by(|a, b| a.cell == b.cell);
    let digits = |of_cell: &[Candidate]| of_cell.iter().map(|it| it.digit).collect();
    Vec::from_iter(cells.map(|of_cell| (digits(of_cell), of_cell[0].cell))).into_iter()
}

/// A `part` for the cells that have each set of digits, with semicolons between.
fn grouped<D: PartialEq, C>(
    cells: impl Iterator<Item = (D, C)>,
    part: impl Fn(D, Vec<C>) -> String,
) -> String {
    let mut groups: Vec<(D, Vec<C>)> = Vec::new();
    for (digits, cell) in cells {
        match groups.iter_mut().find(|group| group.0 == digits) {
            Some(group) => group.1.push(cell),
            None => groups.push((digits, vec![cell])),
        }
    }
    Vec::from_iter(groups.into_iter().map(|(digits, cells)| part(digits, cells))).join("; ")
}

//! What a variant's rules say beyond houses and peers.
//!
//! What the rules compile to is sorted into [clues](Clue), and the clues that are [`implied`] by those
//! are added. A rule that says nothing gives no clue. Only a [`Motif`] depends on the kind of rule.

mod clue;
mod implied;
mod masks;
mod product;
mod sandwich;
mod sum;
mod whisper;

use std::collections::BTreeMap;

use self::clue::Part;
pub(super) use self::{
    clue::{Clue, Form, Motif, Origin, undecided},
    implied::{Cover, Implied},
    masks::Masks,
    product::Product,
    sandwich::{Sandwich, Way},
    sum::{Group, Sum},
    whisper::Whisper,
};
use super::{Reason, tables::Tables};
use crate::rules::{
    Rule,
    constraint::{Constraint, Index},
};

/// The clues of one set of rules, by number: those that the rules state, then those that they imply.
#[derive(Default)]
pub(super) struct Clues {
    all: Vec<Clue>,
    stated_count: usize,
    by_cell: Vec<Vec<usize>>,
    pub restrictions: Vec<Restriction>,
}

/// A rule that only limits the digits of one cell, such as an odd cell. A player reads it as a pencil
/// mark, so it is no clue and takes no step.
pub(super) struct Restriction {
    pub cell: usize,
    pub digits: u64,
    pub rule: usize,
}

impl Clues {
    /// `parting_rules` says for each rule whether some peers are owed to it alone.
    pub fn new(tables: &Tables, parting_rules: &[bool]) -> Self {
        let (mut all, restrictions) = stated(tables, parting_rules);
        let stated_count = all.len();
        all.extend(implied::sums(&all, tables));
        all.extend(implied::leftovers(tables));
        let mut by_cell = vec![Vec::new(); tables.cell_count()];
        for (number, clue) in all.iter().enumerate() {
            clue.cells.iter().for_each(|&cell| by_cell[cell].push(number));
        }
        Self { all, stated_count, by_cell, restrictions }
    }

    pub fn none(tables: &Tables) -> Self {
        Self { by_cell: vec![Vec::new(); tables.cell_count()], ..Self::default() }
    }

    #[inline]
    pub fn all(&self) -> &[Clue] {
        &self.all
    }

    #[inline]
    pub fn stated(&self) -> &[Clue] {
        &self.all[..self.stated_count]
    }

    /// The numbers of the clues that hold `cell`.
    #[inline]
    pub fn on(&self, cell: usize) -> &[usize] {
        &self.by_cell[cell]
    }

    /// The reason for a link that rests on a clue.
    pub fn reason(&self, number: usize) -> Reason {
        match self.all[number].origin {
            Origin::Rule(rule) => Reason::Rule(rule as u16),
            Origin::Implied(_) => Reason::Implied((number - self.stated_count) as u16),
        }
    }

    /// The clue that [`Reason::Implied`] stands for.
    pub fn implied(&self, index: u16) -> &Clue {
        &self.all[self.stated_count + usize::from(index)]
    }
}

/// A rule that is drawn on some cells is one clue. One that holds everywhere is many: to follow it from
/// cell to cell would be to solve the puzzle.
fn stated(tables: &Tables, parting_rules: &[bool]) -> (Vec<Clue>, Vec<Restriction>) {
    let (rules, mut clues, mut restrictions) = (&tables.rules, Vec::new(), Vec::new());
    let says_more = |constraint: &&Constraint| !constraint.follows_from(rules.geometry());
    // A cage with no total makes peers, but its cells also hold subsets as those of a house do.
    let is_group = |constraint: &Constraint| (3..tables.size).contains(&constraint.cells().len());
    for (index, (rule, constraints)) in rules.compiled().enumerate() {
        let clue = |parts| Clue::new(Origin::Rule(index), parts, tables);
        if let (Rule::Given(_), &[Constraint::Allowed(cell, digits)]) = (rule, constraints) {
            restrictions.push(Restriction {
                cell: cell.into(),
                digits: digits.into(),
                rule: index,
            });
            continue;
        }
        if !rule.cells(rules.shape()).is_empty() {
            if constraints.iter().any(|it| says_more(&it) || (parting_rules[index] && is_group(it)))
            {
                let parts = constraints.iter().flat_map(Part::of).collect();
                clues.push(clue(parts).drawn_as(rule, tables));
            }
            continue;
        }
        let mut stars: BTreeMap<Index, Vec<Part>> = BTreeMap::new();
        for part in constraints.iter().filter(says_more).flat_map(Part::of) {
            match part {
                Part::Link { from, .. } => stars.entry(from).or_default().push(part),
                _ => clues.push(clue(vec![part])),
            }
        }
        for (centre, parts) in stars {
            let mut star = clue(parts);
            star.form = Form::Star(centre.into());
            clues.push(star);
        }
    }
    (clues, restrictions)
}

//! An enumeration as plain data, so that another process can go on with it.

use serde::{Deserialize, Serialize};

use super::{Learn, Literal};
use crate::{Matrix, OptionId};

/// What a [`Learn`] has learned, and which solutions it has met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    /// The options of the model, values included.
    options: usize,
    ticks: u64,
    is_exhausted: bool,
    facts: Vec<Literal>,
    /// Each with its glue.
    clauses: Vec<(u32, Vec<Literal>)>,
    clause_limit: usize,
    /// The decisions up to the floor, and whether the other branch of each is done.
    path: Vec<(Literal, bool)>,
}

impl Saved {
    fn fits(&self, options: usize) -> bool {
        let in_clauses = self.clauses.iter().flat_map(|(_, literals)| literals);
        let mut literals = in_clauses.chain(&self.facts).chain(self.path.iter().map(|it| &it.0));
        self.options == options
            && literals.all(|literal| literal.option() < options)
            && self.clauses.iter().all(|(_, it)| it.len() >= 2 && it[0].option() != it[1].option())
    }
}

impl Learn {
    /// The state of the enumeration that [`Self::run`] advances.
    pub fn save(&self) -> Saved {
        let clause = |(clause, glue)| (glue, self.clauses.literals(clause).to_vec());
        let step = |below| {
            (self.trail.decision_above(below), self.pinned.binary_search(&(below + 1)).is_ok())
        };
        Saved {
            options: self.trail.model.option_count(),
            ticks: self.trail.ticks,
            is_exhausted: self.is_exhausted,
            facts: self.trail.literals()[..self.trail.end_of(0)].to_vec(),
            clauses: self.clauses.learned().map(clause).collect(),
            clause_limit: self.clauses.limit,
            path: (0..self.floor()).map(step).collect(),
        }
    }

    /// A search that meets just the solutions that the saved one had left, perhaps in another order.
    /// It is `None` if `saved` cannot have come from `matrix`.
    pub fn resume(matrix: &Matrix, saved: Saved) -> Option<Self> {
        let mut learn = Self::new(matrix);
        saved.fits(learn.trail.model.option_count()).then_some(())?;
        // Nothing is propagated yet, so any two literals of a clause will do as its watches.
        saved.clauses.iter().for_each(|(glue, literals)| _ = learn.clauses.add(literals, *glue));
        learn.clauses.limit = saved.clause_limit;
        learn.is_exhausted |= saved.is_exhausted;
        learn.add_facts(&saved.facts);
        learn.follow(&saved.path);
        learn.trail.ticks = saved.ticks;
        Some(learn)
    }

    /// Makes the decisions of `path` again. Clauses that were learned since may now settle some.
    fn follow(&mut self, path: &[(Literal, bool)]) {
        for &(literal, is_pinned) in path {
            let is_broken = self.propagate().is_err();
            self.refuted |= is_broken && self.trail.level() == 0;
            if is_broken || is_pinned && self.trail.holds(!literal) {
                // Neither branch has a solution left.
                return self.take_other_branch();
            } else if self.trail.holds(!literal) {
                // Only the other branch is left, and none of it is done.
                return;
            } else if self.trail.is_open(literal.option() as OptionId) {
                if is_pinned { self.pin(literal) } else { self.trail.decide(literal) }
            }
        }
    }
}

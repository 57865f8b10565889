//! What a search has found, at its end or on the way.

use num_bigint::BigUint;

use super::End;

/// What a search found, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The number of solutions found: all there are, if the search was [exhausted](End::Exhausted).
    pub solutions: u64,
    /// Why the search ended.
    pub end: End,
    /// The effort spent, in the engine's own unit: nodes of the search tree, or conflicts for `learn`.
    pub work: u64,
}

/// A number of solutions, however large.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// All solutions if the count was [exhausted](End::Exhausted), and otherwise those found so far.
    pub solutions: BigUint,
    /// Why the count ended.
    pub end: End,
    /// The effort spent: as for an [`Outcome`], or else about the number of subproblems met.
    pub work: u64,
    /// Whether the count remembered subproblems, and so did not visit the solutions.
    pub is_remembered: bool,
}

impl From<Outcome> for Count {
    fn from(Outcome { solutions, end, work }: Outcome) -> Self {
        Self { solutions: solutions.into(), end, work, is_remembered: false }
    }
}

impl Count {
    /// The count as if it had stopped at `cutoff`.
    #[doc(hidden)]
    pub fn cut(self, cutoff: Option<u64>) -> Self {
        match cutoff.map(BigUint::from).filter(|cutoff| self.solutions >= *cutoff) {
            Some(solutions) => Self { solutions, end: End::Cutoff, ..self },
            None => self,
        }
    }

    /// The count as if it had stopped at the most that an [`Outcome`] holds.
    pub fn outcome(&self) -> Outcome {
        let Self { solutions, end, work, .. } = self.clone().cut(Some(u64::MAX));
        Outcome { solutions: solutions.try_into().unwrap_or(u64::MAX), end, work }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The solutions counted or handed over so far.
    pub solutions: u64,
    /// The share of the search tree that is done, from 0 to 1. This is an estimate that takes all
    /// branches of a node to be of one size, and it starts again if `auto` changes to another tree.
    /// [`Engine::Learn`](super::Engine::Learn) has no fixed tree, and gives none.
    pub share: Option<f64>,
}

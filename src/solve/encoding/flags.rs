//! Flags that tell whether a constraint holds. The digits determine them, where a free choice among
//! alternatives would count one solution many times.

use super::{
    constraints::{Encoder, deterministic},
    draft::{Added, Role},
};
use crate::rules::{
    PairTable,
    constraint::{Constraint, Diagram, Index, MAX_STEPS, Mask},
};

/// An unknown whose values are "no" and "yes".
pub(super) type Flag = Added;

/// What a machine does with its state, a position, and the digit there by its place from 0.
pub(super) type Step<'s> = &'s dyn Fn(u32, usize, u32) -> Option<u32>;

impl Encoder<'_> {
    /// Whether `constraint` holds.
    pub fn flag_of(&mut self, constraint: &Constraint) -> Option<Flag> {
        let has = |mask: Mask, digit: u32| mask >> digit & 1 == 1;
        match constraint {
            &Constraint::Allowed(cell, digits) => {
                self.flag(&[cell], &[], &|_, _, digit| has(digits, digit).then_some(0), &|_| true)
            }
            Constraint::Pair(cells, table) => {
                let step = |first, at, digit| {
                    (at == 0 || table.allows(first + 1, digit + 1)).then_some(digit)
                };
                self.flag(cells, &[], &step, &|_| true)
            }
            Constraint::Distinct(cells) => {
                let differ = PairTable::new(self.size(), |a, b| a != b);
                let earlier = |at: usize| cells[..at].iter().map(move |&it| [it, cells[at]]);
                let pairs =
                    (0..cells.len()).flat_map(earlier).map(|it| Constraint::Pair(it, differ));
                self.flag_of_all(&Vec::from_iter(pairs))
            }
            Constraint::Sets { cells, sets } => {
                let step = |used: u32, _, digit: u32| {
                    let (before, used) = (used, used | 1 << digit);
                    (used != before && sets.iter().any(|&set| used as Mask & !set == 0))
                        .then_some(used)
                };
                self.flag(cells, &[], &step, &|_| true)
            }
            Constraint::Sum { cells, weights, total } => {
                let sum = self.sum(cells, weights, *total)?;
                self.flag_of(&Constraint::Diagram(sum))
            }
            Constraint::Diagram(diagram) => {
                let diagram = deterministic(diagram)?;
                let edges = diagram.edges_of_nodes();
                let step = |node: u32, _, digit| {
                    Some(edges[node as usize].iter().find(|edge| has(edge.digits, digit))?.to)
                };
                self.flag(&diagram.cells, &[], &step, &|_| true)
            }
            Constraint::Any { branches, .. } => {
                let flags: Vec<Flag> =
                    branches.iter().map(|it| self.flag_of_all(it)).collect::<Option<_>>()?;
                self.flag(&[], &flags, &|any, _, is_on| Some(any | is_on), &|any| any == 1)
            }
            Constraint::Connected(_) | Constraint::Regions(_) => {
                unreachable!("no rule of the whole board is ever a branch")
            }
        }
    }

    fn flag_of_all(&mut self, constraints: &[Constraint]) -> Option<Flag> {
        let flags: Vec<Flag> =
            constraints.iter().map(|it| self.flag_of(it)).collect::<Option<_>>()?;
        self.flag(&[], &flags, &|_, _, is_on| (is_on == 1).then_some(0), &|_| true)
    }

    /// Whether a machine that starts in state 0, and reads `cells` and then `flags`, `accepts` them.
    pub fn flag(
        &mut self,
        cells: &[Index],
        flags: &[Flag],
        step: Step<'_>,
        accepts: &dyn Fn(u32) -> bool,
    ) -> Option<Flag> {
        let (flag, len) = (self.draft.add_item(Role::Unknown), cells.len() + flags.len());
        let step = |&state: &Option<u32>, at: usize, digit: u32| match at < len {
            true => Some(state.and_then(|state| step(state, at, digit - 1))),
            false => (state.is_some_and(accepts) == (digit == 2)).then_some(None),
        };
        let mut places = cells.to_vec();
        places.resize(len + 1, 0);
        let size = |at| if at < cells.len() { self.size() } else { 2 };
        let diagram = Diagram::new(places, &size, Some(0), step, |_| true, MAX_STEPS)?;
        self.diagram(&diagram, &[flags, &[flag]].concat()).map(|()| flag)
    }

    /// Whether `holds` does for `flags`, as the bits of a number, the first lowest.
    pub fn gate(&mut self, flags: &[Flag], holds: &dyn Fn(u32) -> bool) -> Option<Flag> {
        self.flag(&[], flags, &|bits, at, is_on| Some(bits | is_on << at), holds)
    }

    pub fn require(&mut self, flag: Flag) -> Option<()> {
        self.table(Role::Step, [[Some(flag.coloured(1))]])
    }
}

//! Alternatives and pieces, as flags that the digits determine: whether a constraint holds, or whether
//! a cell is so many steps from the first of its piece. A free choice of branch or of path would
//! count one solution many times.

use super::{
    constraints::{Encoder, deterministic},
    draft::{Added, Role},
};
use crate::rules::{
    PairTable,
    constraint::{Connected, Constraint, Diagram, Index, MAX_STEPS, Mask, Regions},
};

/// An unknown whose values are "no" and "yes".
pub(super) type Flag = Added;

/// What a machine does with its state, a position, and the digit there by its place from 0.
type Step<'s> = &'s dyn Fn(u32, usize, u32) -> Option<u32>;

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
    fn flag(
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
    fn gate(&mut self, flags: &[Flag], holds: &dyn Fn(u32) -> bool) -> Option<Flag> {
        self.flag(&[], flags, &|bits, at, is_on| Some(bits | is_on << at), holds)
    }

    pub fn require(&mut self, flag: Flag) -> Option<()> {
        self.table([[Some(flag.coloured(1))]])
    }

    /// Any size is left to another constraint.
    pub fn connected(&mut self, piece: &Connected) -> Option<()> {
        let is_in = |&cell: &Index| self.flag_of(&Constraint::Allowed(cell, piece.digits));
        let members: Vec<Flag> = piece.cells.iter().map(is_in).collect::<Option<_>>()?;
        let (mut reached, mut is_any) = (Vec::new(), self.gate(&[], &|_| false)?);
        for &member in &members {
            reached.push(self.gate(&[member, is_any], &|bits| bits == 0b01)?);
            is_any = self.gate(&[member, is_any], &|bits| bits != 0)?;
        }
        for _ in 1..piece.size.unwrap_or(usize::MAX).min(members.len()) {
            for (place, &member) in members.iter().enumerate() {
                let near = piece.neighbours(place).chain([place]).map(|it| reached[it]);
                let flags = Vec::from_iter([member].into_iter().chain(near));
                let step = |any, at, is_on| {
                    if at == 0 { (is_on == 1).then_some(0) } else { Some(any | is_on) }
                };
                reached[place] = self.flag(&[], &flags, &step, &|any| any == 1)?;
            }
        }
        for (member, reached) in members.into_iter().zip(reached) {
            self.table([0, 1].map(|is_on| [member, reached].map(|it| Some(it.coloured(is_on)))))?;
        }
        self.require(is_any)
    }

    pub fn regions(&mut self, regions: &Regions) -> Option<()> {
        let (cells, labels) = regions.parts();
        let pairs =
            Vec::from_iter(labels.iter().zip(cells).flat_map(|(&label, &cell)| [label, cell]));
        for (piece, label) in regions.pieces().zip(0..) {
            self.connected(&piece)?;
            let count = |count: u32, _, own| {
                Some(count + u32::from(own == label)).filter(|&it| it as usize <= regions.size)
            };
            let has_size =
                self.flag(labels, &[], &count, &|count| count as usize == regions.size)?;
            self.require(has_size)?;
            for digit in 0..self.size() as u32 {
                // Bit 0 tells whether this cell has the label, and bit 1 whether the digit has come.
                let step = |state: u32, at: usize, own| match at % 2 {
                    0 => Some(state | u32::from(own == label)),
                    _ if state & 1 == 1 && own == digit => (state == 1).then_some(2),
                    _ => Some(state & 2),
                };
                let is_once = self.flag(&pairs, &[], &step, &|_| true)?;
                self.require(is_once)?;
            }
        }
        Some(())
    }
}

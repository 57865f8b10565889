//! Follows assumptions in a state, in the same order as a [`Tracer`], at a fraction of the cost.
//!
//! It keeps only the premise that fired each link, and knows no patterns.
//!
//! [`Tracer`]: crate::logic::chains::tracer::Tracer

use std::ops::ControlFlow;

use crate::logic::chains::{
    Inferences,
    nested::{
        network::{Literal, Network},
        state::{Members, State},
    },
};

/// The bits of a candidate's mark, for the facts about it that need not be found again.
const FALSE: u8 = 1;
const TRUE: u8 = 2;

/// A fact in a trace.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub literal: Literal,
    /// The item that its link goes through. The assumption has none.
    pub item: u16,
    /// The index of the entry that fired that link.
    pub parent: u16,
    /// The number of entries from here back to the assumption, parent by parent.
    pub length: u16,
}

/// What follows from one assumption.
#[derive(Clone, Copy, Default)]
pub struct Trace {
    pub start: usize,
    pub len: usize,
    /// Whether the last entry contradicts an earlier one.
    pub clashes: bool,
}

/// The traces of one search.
#[derive(Default)]
pub struct Traces {
    /// The entries of all traces, end to end, and then spare ones.
    entries: Vec<Entry>,
    used: usize,
    /// The marks that each trace starts with.
    blank: Vec<u8>,
    marks: Vec<u8>,
    items: Vec<Members>,
}

impl Traces {
    /// Forgets all traces. New ones leave out the false candidates that are not `wanted`.
    pub fn clear(&mut self, wanted: impl Iterator<Item = bool>) {
        self.used = 0;
        self.blank.clear();
        self.blank.extend(wanted.map(|is_wanted| if is_wanted { 0 } else { FALSE }));
    }

    /// Lets new traces find `candidate` false. Their own assumption they always can.
    pub fn want(&mut self, candidate: usize) {
        self.blank[candidate] = 0;
    }

    #[inline(always)]
    pub fn entries(&self, trace: Trace) -> &[Entry] {
        &self.entries[trace.start..][..trace.len]
    }

    /// The entries from `index` back to the assumption, parent by parent.
    #[inline(always)]
    pub fn path(&self, trace: Trace, index: usize) -> impl Iterator<Item = Entry> + Clone {
        let entries = self.entries(trace);
        let parent = |entry: &Entry| (entry.length > 1).then(|| entries[usize::from(entry.parent)]);
        std::iter::successors(Some(entries[index]), parent)
    }

    /// Follows `start` to the end, to a contradiction if the links are dynamic, or until `goal`.
    #[inline(always)]
    pub fn follow(
        &mut self,
        (network, state): (&Network, &State),
        inferences: Inferences,
        start: Literal,
        goal: Goal,
    ) -> Trace {
        let room = self.used + 2 * network.len() + 1;
        if self.entries.len() < room {
            self.entries.resize(room, Entry::default());
        }
        self.marks.clone_from(&self.blank);
        if inferences.dynamic {
            self.items.clone_from(&state.items);
        }
        let (entries, marks) = (&mut self.entries[self.used..], &mut self.marks[..]);
        let items = &mut self.items[..];
        let mut walk = Walk { network, state, inferences, entries, len: 0, marks, items };
        let clashes = walk.run(start, goal).is_break();
        let trace = Trace { start: self.used, len: walk.len, clashes };
        self.used += trace.len;
        trace
    }
}

/// When a trace may stop early.
#[derive(Clone, Copy)]
pub enum Goal {
    None,
    /// It has found the opposite of its assumption.
    Reversal,
    /// It has found every true fact whose path has at most this many entries.
    Length(usize),
}

/// One trace under way.
struct Walk<'a> {
    network: &'a Network<'a>,
    state: &'a State,
    inferences: Inferences,
    entries: &'a mut [Entry],
    len: usize,
    marks: &'a mut [u8],
    /// If the links are dynamic, the items less the false candidates that have had their turn.
    items: &'a mut [Members],
}

impl Walk<'_> {
    /// Breaks at a contradiction.
    #[inline(always)]
    fn run(&mut self, start: Literal, goal: Goal) -> ControlFlow<()> {
        (self.entries[0], self.len) = (Entry { literal: start, item: 0, parent: 0, length: 1 }, 1);
        self.marks[start.candidate()] = if start.holds() { TRUE } else { FALSE };
        if start.holds() {
            self.follow_true(0)?;
        }
        let mut turn = 0;
        while turn < self.len {
            let entry = self.entries[turn];
            if !entry.literal.holds() {
                match goal {
                    Goal::Reversal if self.marks[start.candidate()] == TRUE | FALSE => break,
                    Goal::Length(length) if usize::from(entry.length) >= length => break,
                    _ => {}
                }
                let known = self.len;
                self.follow_false(turn)?;
                for index in known..self.len {
                    self.follow_true(index)?;
                }
            }
            turn += 1;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn follow_true(&mut self, index: usize) -> ControlFlow<()> {
        let Entry { literal, length, .. } = self.entries[index];
        if self.inferences.dynamic {
            for item in self.network.items_of(literal.candidate()) {
                self.items[item] = self.items[item].settled();
            }
        }
        for rival in self.network.rivals_through(literal.candidate(), self.inferences.cells) {
            // Branch-free, to avoid mispredictions: each entry is written, and only new ones are kept.
            let (candidate, item) = (usize::from(rival.candidate), rival.item);
            let (literal, mark) = (Literal::new(candidate, false), self.marks[candidate]);
            self.entries[self.len] =
                Entry { literal, item, parent: index as u16, length: length + 1 };
            self.len += usize::from(mark & FALSE == 0);
            self.marks[candidate] = mark | FALSE;
            if self.inferences.dynamic && mark == TRUE {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn follow_false(&mut self, index: usize) -> ControlFlow<()> {
        let Inferences { cells, places, dynamic, .. } = self.inferences;
        let Entry { literal, length, .. } = self.entries[index];
        for (slot, item) in self.network.items_of(literal.candidate()).into_iter().enumerate() {
            let before = if dynamic { self.items[item] } else { self.state.items[item] };
            let left = before.without(literal.candidate());
            if dynamic {
                self.items[item] = left;
            }
            let counts = if slot == 0 { cells } else { places };
            if counts && left.count() == 1 && self.marks[left.last()] & TRUE == 0 {
                let (literal, item) = (Literal::new(left.last(), true), item as u16);
                self.entries[self.len] =
                    Entry { literal, item, parent: index as u16, length: length + 1 };
                self.len += 1;
                self.marks[left.last()] |= TRUE;
                if dynamic && self.marks[left.last()] & FALSE != 0 {
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

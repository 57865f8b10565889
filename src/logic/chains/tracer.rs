//! Follows one assumption, breadth first, and records why each fact follows.
//!
//! The order matters, for it decides which of several arguments for a fact is kept, and so how
//! long a chain is. It is the scale's own: a true candidate is followed up at once, false ones wait
//! their turn, and patterns are tried only when nothing else is left.

use std::ops::ControlFlow;

use super::{
    Inferences, clue_links, patterns,
    trail::{Fact, Trail},
};
use crate::{
    logic::{
        Position, Reason,
        bits::{bit, first, is_two, members},
        clues::Clue,
        position::Tick,
        step::List,
    },
    rules::constraint::Mask,
};

/// A dynamic trail is cut after about this many facts, since one is kept for every candidate, and
/// the largest boards have thousands. A trail on a 9x9 board cannot get near.
pub const MAX_DYNAMIC_FACTS: usize = 2048;
/// Any other is cut only to keep its indices within 16 bits.
const MAX_FACTS: usize = 60_000;

/// Follows assumptions about one position.
pub struct Tracer<'a> {
    start: &'a Position,
    /// The start, less the false candidates that have had their turn if the inferences are dynamic.
    now: Position,
    inferences: Inferences,
    /// Whether to leave out the false candidates from which a plain chain cannot go on.
    skips_dead_ends: bool,
    trail: Trail,
    /// For each fact on the trail, its index plus one; else 0.
    slots: Vec<u16>,
    /// The first node that has not had its turn.
    turn: usize,
    /// The clues that a dynamic trail follows.
    clues: &'a [Clue],
    /// What they see of each cell: the start, less what the first `noted` nodes make false.
    masks: Vec<Mask>,
    noted: usize,
    /// For each candidate, once it has been met on a plain trail: what the clues rule out if it is true.
    ruled_out: Vec<Option<Vec<(Fact, Reason)>>>,
}

impl<'a> Tracer<'a> {
    pub fn new(start: &'a Position, inferences: Inferences) -> Self {
        let slots = Fact::table(start.tables());
        let clues = match inferences {
            Inferences { cells: false, .. } | Inferences { dynamic: false, .. } => &[],
            Inferences { implied: true, .. } => start.tables().clues.all(),
            _ => start.tables().clues.stated(),
        };
        let (now, trail, ruled_out) =
            (start.clone(), Trail::with_capacity(2 * start.tables().cell_count()), Vec::new());
        Self {
            start,
            now,
            inferences,
            skips_dead_ends: false,
            trail,
            slots,
            turn: 0,
            clues,
            masks: Vec::new(),
            noted: 0,
            ruled_out,
        }
    }

    /// A tracer for cycles and forcing chains under classic rules. Of the false candidates that lead
    /// nowhere, it notes only the assumption.
    pub fn without_dead_ends(start: &'a Position, inferences: Inferences) -> Self {
        Self { skips_dead_ends: true, ..Self::new(start, inferences) }
    }

    /// What follows from `assumption`. Dynamic inferences stop at the first contradiction.
    pub fn follow(&mut self, assumption: Fact) -> &Trail {
        self.follow_within(assumption, usize::MAX)
    }

    /// Like [`Self::follow`], but may leave out facts at the end of paths longer than `longest`.
    pub fn follow_within(&mut self, assumption: Fact, longest: usize) -> &Trail {
        for node in &self.trail.nodes {
            self.slots[node.fact.key(self.start.tables())] = 0;
        }
        self.trail.clear();
        if self.inferences.dynamic {
            self.now.copy_candidates(self.start);
        }
        self.turn = 0;
        let _ = self.begin(assumption, longest);
        &self.trail
    }

    /// What follows from the assumption so far.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn into_trail(self) -> Trail {
        self.trail
    }

    /// The start, less what a dynamic trail has found false.
    pub fn now(&self) -> &Position {
        &self.now
    }

    /// Adds to a trail that has run dry that `fact` is so. It takes effect with [`Self::resume`].
    pub fn learn(&mut self, fact: Fact, reason: Reason, premises: &[Fact]) {
        let flow = self.add(fact, reason, premises.iter().copied());
        debug_assert!(flow.is_continue(), "a true candidate has no rival left to argue with");
    }

    /// Follows what has been learned. Returns whether the trail has run dry again.
    pub fn resume(&mut self) -> bool {
        self.trail.clash.is_none()
            && self.run(usize::MAX).is_continue()
            && self.turn == self.trail.nodes.len()
    }

    fn begin(&mut self, assumption: Fact, longest: usize) -> ControlFlow<()> {
        self.add(assumption, Reason::Assumption, [])?;
        if assumption.holds {
            self.follow_true(0)?;
        }
        if self.clues.is_empty() { self.run(longest) } else { self.run_with_clues(longest) }
    }

    fn run(&mut self, longest: usize) -> ControlFlow<()> {
        let max_facts = if self.inferences.dynamic { MAX_DYNAMIC_FACTS } else { MAX_FACTS };
        let mut turn = self.turn;
        while let Some(node) = self.trail.nodes.get(turn) {
            let known = self.trail.nodes.len();
            if !node.fact.holds {
                let length = node.length() + 1;
                if length > longest || known >= max_facts {
                    break;
                }
                self.follow_false(turn)?;
                if length < longest {
                    (known..self.trail.nodes.len()).try_for_each(|node| self.follow_true(node))?;
                }
            }
            turn += 1;
            if self.inferences.patterns && turn == self.trail.nodes.len() {
                self.follow_patterns()?;
            }
        }
        self.turn = turn;
        ControlFlow::Continue(())
    }

    /// Goes on in rounds of one link: the latest facts have their turn, and then the clues that they touch.
    fn run_with_clues(&mut self, longest: usize) -> ControlFlow<()> {
        let (mut narrowed, mut pointed) = (self.now.now(), self.now.now());
        self.masks.clear();
        self.masks.extend((0..self.start.tables().cell_count()).map(|cell| self.start.mask(cell)));
        self.noted = 0;
        // The assumption is the first link, and what a true one rules out is the second.
        for _ in 1 + usize::from(self.trail.nodes[0].fact.holds)..longest {
            let round = self.turn..self.trail.nodes.len();
            if round.is_empty() || round.end >= MAX_DYNAMIC_FACTS {
                break;
            }
            self.turn = round.end;
            for node in round {
                match self.trail.nodes[node].fact.holds {
                    true => self.follow_true(node)?,
                    false => self.follow_false(node)?,
                }
            }
            self.follow_clues(&mut narrowed, |_, clue, masks| clue_links::narrowed(clue, masks))?;
            if self.inferences.patterns && self.turn == self.trail.nodes.len() {
                self.follow_clues(&mut pointed, |now, clue, masks| {
                    Some(clue_links::pointed(now, clue, masks))
                })?;
                self.follow_patterns()?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds what `find` rules out by each clue that has changed `since`. One that cannot hold makes the
    /// assumption false.
    fn follow_clues(
        &mut self,
        since: &mut Tick,
        find: impl Fn(&Position, &Clue, &[Mask]) -> Option<List<Fact>>,
    ) -> ControlFlow<()> {
        let (since, mut masks) = (std::mem::replace(since, self.now.now()), Vec::new());
        for (number, clue) in self.clues.iter().enumerate() {
            if !self.now.clue_has_changed(number, since) {
                continue;
            }
            for node in self.trail.nodes[self.noted..].iter().filter(|node| !node.fact.holds) {
                self.masks[node.fact.cell()] &= !(1 << node.fact.digit());
            }
            self.noted = self.trail.nodes.len();
            masks.clear();
            masks.extend(clue.cells.iter().map(|&cell| self.masks[cell]));
            let broken = || List::from_slice(&[self.trail.nodes[0].fact.opposite()]);
            let facts = find(&self.now, clue, &masks).unwrap_or_else(broken);
            let earlier = self.trail.nodes[..self.turn].iter().rev().map(|node| node.fact);
            let mut causes = earlier.filter(|it| !it.holds && clue.place(it.cell()).is_some());
            let Some(cause) = facts.first().and_then(|_| causes.next()) else { continue };
            for fact in facts {
                let node = self.trail.nodes.len();
                let flow = self.add(fact, self.start.tables().clues.reason(number), [cause]);
                self.trail.clue_links.extend((node..self.trail.nodes.len()).map(|it| (it, number)));
                flow?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A true candidate makes false the others of its cell, and its digit among its peers.
    #[inline]
    fn follow_true(&mut self, node: usize) -> ControlFlow<()> {
        let (tables, fact) = (self.start.tables(), self.trail.nodes[node].fact);
        let (cell, digit) = (fact.cell(), fact.digit());
        if self.inferences.cells {
            for other in members(self.now.digits(cell) & !bit(digit)) {
                self.deny(Fact::new(cell, other, false), Reason::Cell, fact)?;
            }
        }
        for membership in tables.memberships(cell) {
            let reason = Reason::House(membership.house() as u16);
            let others = self.now.places(membership.house(), digit) & !bit(membership.place());
            for rival in tables.cells(membership.house(), others) {
                // With links through cells alone, most false candidates lead nowhere.
                if self.inferences.places || is_two(self.now.digits(rival)) {
                    self.deny(Fact::new(rival, digit, false), reason, fact)?;
                }
            }
        }
        if tables.is_classic { ControlFlow::Continue(()) } else { self.follow_rules(fact) }
    }

    /// Records that a `truth` makes a rival false.
    #[inline(always)]
    fn deny(&mut self, denial: Fact, reason: Reason, truth: Fact) -> ControlFlow<()> {
        let (start, cell, digit) = (self.start, denial.cell(), denial.digit());
        if self.slots[denial.key(start.tables())] != 0 {
            return ControlFlow::Continue(());
        }
        if self.skips_dead_ends {
            let mut has_partner = is_two(start.digits(cell));
            for member in start.tables().classic_memberships(cell) {
                has_partner |= is_two(start.places(member.house(), digit));
            }
            if !has_partner && denial != self.trail.nodes[0].fact.opposite() {
                return ControlFlow::Continue(());
            }
        }
        self.add(denial, reason, [truth])
    }

    /// What a true candidate makes false beyond its houses. On a plain trail that takes in what each
    /// clue makes of it alone.
    fn follow_rules(&mut self, truth: Fact) -> ControlFlow<()> {
        let (start, tables) = (self.start, self.start.tables());
        for &(peer, reason) in tables.other_peers(truth.cell()) {
            if self.now.has(peer, truth.digit()) {
                self.add(Fact::new(peer, truth.digit(), false), reason, [truth])?;
            }
        }
        if self.inferences.dynamic || !self.inferences.cells {
            return ControlFlow::Continue(());
        }
        if self.ruled_out.is_empty() {
            self.ruled_out = Fact::table(tables);
        }
        let links = self.ruled_out[truth.key(tables)].take().unwrap_or_else(|| {
            let numbers = tables.clues.on(truth.cell()).iter();
            let clues = numbers.filter_map(|&it| Some((it, tables.clues.stated().get(it)?)));
            let links = clues.flat_map(|(number, clue)| {
                let mut masks = clue.masks(start);
                clue_links::impose(clue, &mut masks, truth);
                let facts = clue_links::narrowed(clue, &masks).unwrap_or_default();
                facts.into_iter().map(move |fact| (fact, tables.clues.reason(number)))
            });
            links.collect()
        });
        let flow = links.iter().try_for_each(|&(fact, reason)| self.add(fact, reason, [truth]));
        self.ruled_out[truth.key(tables)] = Some(links);
        flow
    }

    /// A false candidate makes true whatever it leaves alone in its cell or in a house.
    #[inline]
    fn follow_false(&mut self, node: usize) -> ControlFlow<()> {
        let (start, tables, fact) = (self.start, self.start.tables(), self.trail.nodes[node].fact);
        let (cell, digit) = (fact.cell(), fact.digit());
        if self.inferences.cells && is_two(self.now.digits(cell)) {
            let last = self.now.digits(cell) ^ bit(digit);
            let gone = members(start.digits(cell) ^ last).map(|gone| Fact::new(cell, gone, false));
            self.add(Fact::new(cell, first(last), true), Reason::Cell, gone)?;
        }
        for membership in tables.memberships(cell) {
            let (house, places) = (membership.house(), self.now.places(membership.house(), digit));
            if self.inferences.places && is_two(places) {
                let last = places ^ bit(membership.place());
                let gone = tables.cells(house, start.places(house, digit) ^ last);
                self.add(
                    Fact::new(tables.cell(house, first(last)), digit, true),
                    Reason::House(house as u16),
                    gone.map(|gone| Fact::new(gone, digit, false)),
                )?;
            }
        }
        if self.inferences.dynamic {
            self.now.remove(cell, digit);
        }
        ControlFlow::Continue(())
    }

    fn follow_patterns(&mut self) -> ControlFlow<()> {
        for step in patterns::steps(&self.now, self.start.now()) {
            let premises = patterns::premises(self.start, &step);
            // A pattern that stands without the assumption is a step of its own.
            if premises.is_empty() {
                continue;
            }
            for (cell, digit) in step.removals.iter().filter_map(|&it| self.start.locate(it)) {
                let reason = Reason::Pattern(step.technique);
                self.add(Fact::new(cell, digit, false), reason, premises.iter().copied())?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Records `fact` unless it is known. Breaks if it ends the trail in a contradiction.
    #[inline(always)]
    fn add(
        &mut self,
        fact: Fact,
        reason: Reason,
        premises: impl IntoIterator<Item = Fact>,
    ) -> ControlFlow<()> {
        let tables = self.start.tables();
        let node_of = |fact: Fact| usize::from(self.slots[fact.key(tables)]).checked_sub(1);
        if node_of(fact).is_some() {
            return ControlFlow::Continue(());
        }
        let premise = |fact| node_of(fact).expect("a premise is on the trail before its use");
        self.trail.push(fact, reason, premises.into_iter().map(premise));
        self.trail.clash = node_of(fact.opposite()).filter(|_| self.inferences.dynamic);
        self.slots[fact.key(tables)] = self.trail.nodes.len() as u16;
        if self.trail.clash.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

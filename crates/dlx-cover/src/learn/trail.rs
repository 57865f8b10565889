//! The partial solution: which options are chosen or excluded, in what order, and why.

use super::{
    clauses::ClauseId,
    literal::{Literal, Status},
    model::Model,
    ranking::BLOCK,
};
use crate::{Item, OptionId};

/// The work of assigning a literal and undoing that, apart from its items, and for each of them.
const LITERAL_TICKS: u64 = 8;
const ENTRY_TICKS: u64 = 2;

/// Why a literal holds, or what a conflict has broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// A guess or an assumption; at level 0, a fact.
    Decision,
    /// This chosen option shares an item with the excluded one.
    Rival(OptionId),
    /// The model lists it among the implications of this literal.
    Implied(Literal),
    /// This item needs all of its options that are not excluded.
    LastOf(Item),
    /// This item is covered as often as it may be.
    Full(Item),
    /// Every other literal of this clause is false.
    Clause(ClauseId),
    /// Every literal of the cut that a graph has left at this place is false.
    Cut(u32),
}

/// A reason that cannot have its way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub reason: Reason,
    /// The false literal that it asks for, where the reason does not name that.
    pub denied: Option<Literal>,
}

impl From<Reason> for Conflict {
    fn from(reason: Reason) -> Self {
        Self { reason, denied: None }
    }
}

/// How an option that is not open came by its status.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub level: u32,
    /// Its place on the trail.
    pub position: u32,
    pub reason: Reason,
}

/// Added to the count of an item that needs no more options.
pub(super) const SATISFIED: i32 = 1 << 30;

/// The literals that hold, oldest first, split into levels that each open with a decision.
///
/// Choosing an option excludes its rivals in the same step, so no item is ever covered too often.
pub(super) struct Trail {
    pub model: Model,
    pub status: Vec<Status>,
    pub origins: Vec<Origin>,
    /// For each item, one more than the options that it can spare, plus [`SATISFIED`] where that
    /// applies. For an item that needs one option, that is the number that are not excluded.
    /// Satisfied dummies fill the last [`BLOCK`].
    pub counts: Vec<i32>,
    /// For each item, its chosen options. They are counted only in a model with quotas.
    pub uses: Vec<u32>,
    /// Only the first `len` count. The spare room lets a loop write first and decide afterwards.
    literals: Vec<Literal>,
    len: usize,
    /// The options of the matrix that are chosen, oldest first.
    pub chosen: Vec<OptionId>,
    /// Where each level from 1 up starts in `literals`.
    level_starts: Vec<usize>,
    /// Each cut's length and then its literals, and where those of each level from 1 up start.
    cuts: Vec<Literal>,
    cut_starts: Vec<usize>,
    /// A queue, `short_head..short_tail`, of items that had no option to spare.
    short: Vec<Item>,
    short_head: usize,
    short_tail: usize,
    /// The work of the whole search so far.
    pub ticks: u64,
}

impl Trail {
    pub fn new(model: Model) -> Self {
        let (items, options) = (0..model.item_count() as Item, model.option_count());
        let count = |item| match model.bounds(item).min as i32 {
            0 => model.options_of(item).len() as i32 + 1 + SATISFIED,
            min => model.options_of(item).len() as i32 + 1 - min,
        };
        let mut counts: Vec<i32> = items.clone().map(count).collect();
        counts.resize((counts.len() + 1).next_multiple_of(BLOCK), SATISFIED);
        let mut short: Vec<Item> = items.filter(|&item| counts[item as usize] <= 1).collect();
        let short_tail = short.len();
        short.resize(model.item_count() + 1, 0);
        Self {
            status: vec![Status::Open; options],
            origins: vec![Origin { level: 0, position: 0, reason: Reason::Decision }; options],
            counts,
            uses: vec![0; model.item_count()],
            literals: vec![Literal(0); options + 1],
            len: 0,
            chosen: Vec::new(),
            level_starts: Vec::new(),
            cuts: Vec::new(),
            cut_starts: Vec::new(),
            short,
            short_head: 0,
            short_tail,
            ticks: 0,
            model,
        }
    }

    #[inline]
    pub fn literals(&self) -> &[Literal] {
        &self.literals[..self.len]
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.status[literal.option()] == literal.status()
    }

    #[inline]
    pub fn is_open(&self, option: OptionId) -> bool {
        self.status[option as usize] == Status::Open
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// The number of literals up to the end of `level`.
    #[inline]
    pub fn end_of(&self, level: u32) -> usize {
        self.level_starts.get(level as usize).copied().unwrap_or(self.len)
    }

    /// The literal that opens the level above `level`.
    pub fn decision_above(&self, level: u32) -> Literal {
        self.literals[self.level_starts[level as usize]]
    }

    /// Opens a level with an open literal.
    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.len);
        self.cut_starts.push(self.cuts.len());
        self.assign(literal, Reason::Decision);
    }

    /// Keeps false literals as a reason, for as long as the current level lasts.
    pub fn keep_cut(&mut self, literals: &[Literal]) -> Reason {
        let place = self.cuts.len() as u32;
        self.cuts.push(Literal(literals.len() as u32));
        self.cuts.extend_from_slice(literals);
        Reason::Cut(place)
    }

    pub fn cut(&self, place: u32) -> &[Literal] {
        &self.cuts[place as usize + 1..][..self.cuts[place as usize].index()]
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        let (option, position) = (literal.option(), self.len);
        debug_assert_eq!(self.status[option], Status::Open);
        self.status[option] = literal.status();
        self.literals[position] = literal;
        self.len += 1;
        if literal.status() == Status::Chosen {
            self.origins[option] =
                Origin { level: self.level(), position: position as u32, reason };
            self.cover_items(option as OptionId);
        } else {
            self.count_out(position, reason);
        }
    }

    /// Counts a chosen option in its items, and excludes what they have no more room for.
    fn cover_items(&mut self, option: OptionId) {
        if option < self.model.first_value {
            self.chosen.push(option);
        }
        let mut first = self.len;
        for entry in self.model.rows.range(option as usize) {
            let item = self.model.rows.values()[entry];
            if !self.model.has_quotas {
                self.counts[item as usize] += SATISFIED * i32::from(self.is_needy(item));
                self.exclude_options_of(item);
                continue;
            }
            let (bounds, uses) = (self.model.bounds(item), self.uses[item as usize] + 1);
            self.uses[item as usize] = uses;
            self.counts[item as usize] += SATISFIED * i32::from(uses == bounds.min);
            if uses == bounds.max {
                self.exclude_options_of(item);
                let reason = if uses == 1 { Reason::Rival(option) } else { Reason::Full(item) };
                self.count_out(first, reason);
                first = self.len;
            }
        }
        self.ticks += 4 * LITERAL_TICKS;
        self.count_out(first, Reason::Rival(option));
    }

    /// Puts the open options of `item` on the trail as excluded. They have yet to be counted out.
    #[inline]
    fn exclude_options_of(&mut self, item: Item) {
        let (status, literals, mut len) = (&mut self.status[..], &mut self.literals[..], self.len);
        let options = self.model.options_of(item);
        // Branch-free, since whether a rival is still open cannot be predicted.
        for &rival in options {
            let status = &mut status[rival as usize];
            literals[len] = Literal::excluded(rival);
            len += usize::from(*status == Status::Open);
            *status = Status::Excluded.min(*status);
        }
        self.len = len;
        self.ticks += LITERAL_TICKS + options.len() as u64;
    }

    /// Takes the options excluded from position `first` on out of their items' counts.
    #[inline]
    fn count_out(&mut self, first: usize, reason: Reason) {
        let (level, mut tail, mut entries) = (self.level(), self.short_tail, 0);
        let (counts, short) = (&mut self.counts[..], &mut self.short[..]);
        for (position, literal) in (first as u32..).zip(&self.literals[first..self.len]) {
            self.origins[literal.option()] = Origin { level, position, reason };
            let items = self.model.items_of(literal.option() as OptionId);
            entries += items.len() as u64;
            for &item in items {
                let count = &mut counts[item as usize];
                *count -= 1;
                short[tail] = item;
                tail += usize::from(*count == 1);
            }
        }
        self.short_tail = tail;
        self.ticks += LITERAL_TICKS * (self.len - first) as u64 + ENTRY_TICKS * entries;
    }

    /// Assigns the implications of a literal that holds.
    #[inline]
    pub fn imply(&mut self, cause: Literal) -> Result<(), Conflict> {
        let reason = Reason::Implied(cause);
        for at in self.model.implications.range(cause.index()) {
            let literal = self.model.implications.values()[at];
            self.ticks += ENTRY_TICKS;
            if self.is_open(literal.option() as OptionId) {
                self.assign(literal, reason);
            } else if !self.holds(literal) {
                return Err(Conflict { reason, denied: Some(literal) });
            }
        }
        Ok(())
    }

    /// Chooses every option that an item cannot spare. An item with too few is the conflict.
    #[inline]
    pub fn choose_forced(&mut self) -> Result<(), Conflict> {
        while self.short_head < self.short_tail {
            let (item, mut next) = (self.short[self.short_head], 0);
            self.short_head += 1;
            while self.is_needy(item) {
                let (options, reason) = (self.model.options_of(item), Reason::LastOf(item));
                let open = options[next..].iter().position(|&option| self.is_open(option));
                next += open.filter(|_| self.counts[item as usize] == 1).ok_or(reason)?;
                self.assign(Literal::chosen(options[next]), reason);
            }
            self.ticks += next as u64;
        }
        (self.short_head, self.short_tail) = (0, 0);
        Ok(())
    }

    /// Whether `item` needs another option.
    #[inline]
    pub fn is_needy(&self, item: Item) -> bool {
        self.counts[item as usize] < SATISFIED
    }

    #[inline]
    pub fn open_options(&self, item: Item) -> impl Iterator<Item = OptionId> {
        self.model.options_of(item).iter().copied().filter(|&option| self.is_open(option))
    }

    /// Undoes the levels above `level`.
    pub fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        let (counts, model) = (&mut self.counts[..], &self.model);
        for literal in &self.literals[start..self.len] {
            self.status[literal.option()] = Status::Open;
            let items = model.items_of(literal.option() as OptionId);
            if literal.status() == Status::Excluded {
                items.iter().for_each(|&item| counts[item as usize] += 1);
                continue;
            }
            for &item in items {
                let uses = &mut self.uses[item as usize];
                let was_last_needed = (*uses).max(1) == model.bounds(item).min;
                counts[item as usize] -= SATISFIED * i32::from(was_last_needed);
                *uses = uses.saturating_sub(1);
            }
        }
        while self.chosen.pop_if(|option| self.status[*option as usize] == Status::Open).is_some() {
        }
        self.len = start;
        self.level_starts.truncate(level as usize);
        self.cuts.truncate(self.cut_starts[level as usize]);
        self.cut_starts.truncate(level as usize);
        (self.short_head, self.short_tail) = (0, 0);
    }
}

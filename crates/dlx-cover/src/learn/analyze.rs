//! Turns a conflict into a clause that prevents it.

use std::mem;

use super::{
    clauses::Clauses,
    literal::{Literal, Status},
    trail::{Conflict, Origin, Reason, Trail},
};
use crate::OptionId;

/// How far back the search for redundant literals goes.
const MAX_DEPTH: u32 = 20;
/// This many literals that one chosen option has made false are replaced by that option.
const MIN_MERGED: u32 = 4;
/// The work of a conflict, and of each literal that its analysis looks at.
const CONFLICT_TICKS: u64 = 300;
const LITERAL_TICKS: u64 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// Follows from the negation of the clause.
    Implied,
    /// Known not to.
    Independent,
}

/// The result of the last analysis, and memory for the next.
pub(super) struct Analysis {
    /// The learned clause. Only its first literal is of the conflict's level, and the second is of
    /// the next highest.
    pub clause: Vec<Literal>,
    /// The number of levels in the clause. The fewer, the more often it will be of use.
    pub glue: u32,
    /// The options that took part in the conflict.
    pub involved: Vec<OptionId>,
    /// The work that it took.
    pub ticks: u64,
    marks: Vec<Mark>,
    /// Options marked while the clause was shortened.
    visited: Vec<OptionId>,
    /// Whether the clause has a literal of each level.
    has_level: Vec<bool>,
    /// The chosen options that made the clause's literals false, and how many each did.
    rivals: Vec<OptionId>,
    tallies: Vec<u32>,
}

impl Analysis {
    pub fn new(option_count: usize) -> Self {
        Self {
            clause: Vec::new(),
            glue: 0,
            involved: Vec::new(),
            ticks: 0,
            marks: vec![Mark::None; option_count],
            visited: Vec::new(),
            has_level: Vec::new(),
            rivals: Vec::new(),
            tallies: vec![0; option_count],
        }
    }

    /// Learns from `conflict`, which must involve the trail's last level.
    pub fn run(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.ticks = CONFLICT_TICKS;
        self.resolve(conflict, trail, clauses);
        self.shorten(trail, clauses);
        self.merge(trail);
        let level = |&at: &usize| trail.origins[self.clause[at].option()].level;
        if let Some(highest) = (1..self.clause.len()).max_by_key(level) {
            self.clause.swap(1, highest);
        }
        for &option in self.involved.iter().chain(&self.visited) {
            self.marks[option as usize] = Mark::None;
            self.has_level[trail.origins[option as usize].level as usize] = false;
        }
    }

    /// Replaces literals of the last level by their causes, newest first, until one is left.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.involved.clear();
        self.clause.clear();
        self.clause.push(Literal(0));
        let mut newest_first = trail.literals().iter().rev();
        let (mut reason, mut position) = (conflict.reason, u32::MAX);
        let mut pending = conflict.denied.map_or(0, |literal| self.note(literal, trail));
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.mark_used(clause);
            }
            all_literals(reason, position, trail, clauses, |literal| {
                pending += self.note(literal, trail);
                true
            });
            let &newest = newest_first
                .find(|literal| self.marks[literal.option()] == Mark::Implied)
                .expect("a pending literal is on the trail");
            pending -= 1;
            if pending == 0 {
                self.clause[0] = !newest;
                return;
            }
            Origin { reason, position, .. } = trail.origins[newest.option()];
        }
    }

    /// Takes a false literal into the analysis. Returns 1 if it is new and of the last level.
    #[inline]
    fn note(&mut self, mut literal: Literal, trail: &Trail) -> u32 {
        self.ticks += LITERAL_TICKS;
        // An option that went with one of its values is put as that value, which stands for many.
        if let Reason::Implied(cause) = trail.origins[literal.option()].reason
            && (literal.status(), cause.status()) == (Status::Chosen, Status::Excluded)
            && self.marks[literal.option()] == Mark::None
        {
            literal = !cause;
        }
        let (option, level) = (literal.option(), trail.origins[literal.option()].level);
        if self.marks[option] != Mark::None || level == 0 {
            return 0;
        }
        self.marks[option] = Mark::Implied;
        self.involved.push(option as OptionId);
        if level < trail.level() {
            self.clause.push(literal);
        }
        u32::from(level == trail.level())
    }

    /// Drops the literals that the others imply, and counts the levels.
    fn shorten(&mut self, trail: &Trail, clauses: &Clauses) {
        self.visited.clear();
        self.has_level.resize(self.has_level.len().max(trail.level() as usize + 1), false);
        self.glue = 0;
        for literal in &self.clause {
            let seen = &mut self.has_level[trail.origins[literal.option()].level as usize];
            self.glue += u32::from(!*seen);
            *seen = true;
        }
        let mut kept = 1;
        for at in 1..self.clause.len() {
            let literal = self.clause[at];
            self.clause[kept] = literal;
            kept += usize::from(!self.is_redundant(literal.option(), 0, trail, clauses));
        }
        self.clause.truncate(kept);
    }

    /// Makes the clause a little weaker and much shorter: see [`MIN_MERGED`].
    fn merge(&mut self, trail: &Trail) {
        let rival = |literal: &Literal| match trail.origins[literal.option()].reason {
            Reason::Rival(rival) => Some(rival),
            _ => None,
        };
        self.rivals.clear();
        self.rivals.extend(self.clause[1..].iter().filter_map(rival));
        self.rivals.iter().for_each(|&rival| self.tallies[rival as usize] += 1);
        let merged =
            |literal| rival(&literal).is_some_and(|r| self.tallies[r as usize] >= MIN_MERGED);
        self.clause.extract_if(1.., |literal| merged(*literal)).for_each(drop);
        for &rival in &self.rivals {
            // It is not in the clause yet, or `shorten` would have dropped what it explains.
            if mem::take(&mut self.tallies[rival as usize]) >= MIN_MERGED {
                self.clause.push(Literal::excluded(rival));
            }
        }
    }

    /// Whether all the causes of `option`'s status follow from the negation of the clause.
    fn is_redundant(
        &mut self,
        option: usize,
        depth: u32,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        let Origin { reason, position, .. } = trail.origins[option];
        if reason == Reason::Decision || depth == MAX_DEPTH {
            return false;
        }
        all_literals(reason, position, trail, clauses, |cause| {
            self.ticks += LITERAL_TICKS;
            let (cause, level) = (cause.option(), trail.origins[cause.option()].level);
            if cause == option || level == 0 || self.marks[cause] == Mark::Implied {
                return true;
            }
            if self.marks[cause] == Mark::Independent || !self.has_level[level as usize] {
                return false;
            }
            let implied = self.is_redundant(cause, depth + 1, trail, clauses);
            self.marks[cause] = if implied { Mark::Implied } else { Mark::Independent };
            self.visited.push(cause as OptionId);
            implied
        })
    }
}

/// Whether `test` passes on each literal of `reason`, read as a clause. The literal that the reason
/// made true, at `position` on the trail, may be among them.
#[inline]
fn all_literals(
    reason: Reason,
    position: u32,
    trail: &Trail,
    clauses: &Clauses,
    mut test: impl FnMut(Literal) -> bool,
) -> bool {
    let earlier = |item, status| {
        trail.model.options_of(item).iter().copied().filter(move |&option| {
            trail.status[option as usize] == status
                && trail.origins[option as usize].position < position
        })
    };
    match reason {
        Reason::Decision => true,
        Reason::Rival(option) => test(Literal::excluded(option)),
        Reason::Implied(cause) => test(!cause),
        Reason::LastOf(item) if trail.model.bounds(item).max == 1 => {
            trail.model.options_of(item).iter().all(|&option| test(Literal::chosen(option)))
        }
        Reason::LastOf(item) => earlier(item, Status::Excluded).map(Literal::chosen).all(test),
        Reason::Full(item) => earlier(item, Status::Chosen).map(Literal::excluded).all(test),
        Reason::Clause(clause) => clauses.literals(clause).iter().all(|&literal| test(literal)),
        Reason::Cut(place) => trail.cut(place).iter().all(|&literal| test(literal)),
    }
}

//! Picks the next option to try: an item by its part in conflicts, then the item's best option.

use super::{
    belief::Beliefs,
    literal::{Literal, Status},
    ranking::{MAX_ACTIVITY, Ranking},
    trail::{SATISFIED, Trail},
    walk::Walk,
};
use crate::OptionId;

/// Runs between restarts last 1, 2, 1, 4, 1, 2, 1, 8 ... times this many conflicts, plus the
/// number of the run.
const RESTART_UNIT: u64 = 10;
const COLOUR_RESTART_UNIT: u64 = 50;
/// Each conflict counts this many times as much as the one before.
const GROWTH: f32 = 1.03;
/// An excluded option adds this share of what a chosen one adds to the activity of its items.
const EXCLUDED_SHARE: f32 = 0.2;
/// Passes of belief propagation at the first restart, and at each later one.
const FIRST_PASSES: usize = 50;
const LATER_PASSES: usize = 10;
/// How much the odds of the option most active in conflicts are cut. Conflicts show that the
/// beliefs about it were wrong.
const MAX_HANDICAP: f32 = 15.0;
/// The larger the problem, the better the walk does beside the search, and the more it gets. For
/// each conflict it may look at each open option once per `WALK_SCALE` of them beyond `WALK_START`,
/// and twice at most.
const WALK_START: u64 = 1500;
const WALK_SCALE: u64 = 8192;
/// With this many options for each item that needs one, a descent that fails costs more than a walk.
/// So the walk goes first, and may look at each option so many times.
const WIDE_OPTIONS: usize = 120;
const FIRST_WALK_LOOKS: u64 = 4;
/// The walk looks at this many options between two chances to pause.
const WALK_SLICE: u64 = 10_000;

/// What is left of the work before a run. It is done in slices, so that it can be paused.
#[derive(Clone, Copy)]
enum Chore {
    None,
    /// The walk before the first decision, on a problem with very many options.
    FirstWalk,
    Walk {
        effort: u64,
        then_believe: bool,
    },
    Believe {
        passes: usize,
    },
}

/// The heuristics for decisions and restarts. They never change which solutions there are.
pub(super) trait Decide: Send + Sync {
    /// Takes note of a conflict that these options took part in.
    fn bump_activities(&mut self, involved: &[OptionId], trail: &Trail);

    /// Takes note that the trail is about to be cut to `len` literals.
    fn retreat(&mut self, len: usize, trail: &Trail);

    /// How many conflicts the `run` of this number lasts, if a restart would undo so many `levels`.
    fn run_length(&self, run: u64, levels: u32) -> u64;

    /// Takes note of a restart, after `conflicts` that led to no solution.
    fn restart(&mut self, _conflicts: u64, _trail: &mut Trail) {}

    /// Does a slice of what a restart has left to do. Returns whether there was any.
    fn do_chore(&mut self, _trail: &mut Trail) -> bool {
        false
    }

    /// The literal to try next, or `None` if the trail is a solution.
    fn next(&mut self, trail: &mut Trail) -> Option<Literal>;
}

/// The heuristics for a matrix.
pub(super) struct Decider {
    ranking: Ranking,
    /// How many literals of the trail the ranking has seen.
    ranked: usize,
    /// How much each option has taken part in recent conflicts.
    activity: Vec<f32>,
    /// What the next conflict adds to an activity.
    bump: f32,
    /// Options to try before any other.
    hinted: Vec<bool>,
    /// No option before this one is open.
    first_open: OptionId,
    has_colours: bool,
    chore: Chore,
    /// Both are built at the first restart, which easy problems never reach.
    beliefs: Option<Beliefs>,
    walk: Option<Walk>,
}

impl Decider {
    pub fn new(trail: &Trail) -> Self {
        let needy = trail.counts.iter().filter(|&&count| count < SATISFIED).count();
        let is_wide = trail.model.option_count() > WIDE_OPTIONS * needy.max(WIDE_OPTIONS);
        Self {
            ranking: Ranking::new(trail),
            ranked: 0,
            activity: vec![0.0; trail.model.option_count()],
            bump: 1.0,
            hinted: vec![false; trail.model.option_count()],
            first_open: 0,
            has_colours: trail.model.has_colours,
            chore: if is_wide && !trail.model.has_colours { Chore::FirstWalk } else { Chore::None },
            beliefs: None,
            walk: None,
        }
    }

    fn start_walking(&mut self, effort: u64, then_believe: bool, trail: &mut Trail) {
        self.walk.get_or_insert_with(|| Walk::new(trail)).sync_with(trail);
        self.chore = Chore::Walk { effort, then_believe };
    }

    fn start_believing(&mut self, trail: &mut Trail) {
        if trail.model.has_quotas {
            return self.chore = Chore::None;
        }
        let (passes, handicap) = match self.beliefs {
            Some(_) => (LATER_PASSES, MAX_HANDICAP),
            None => (FIRST_PASSES, 0.0),
        };
        let scale = handicap / self.activity.iter().copied().fold(1.0, f32::max);
        let beliefs = self.beliefs.get_or_insert_with(|| Beliefs::new(trail));
        beliefs.sync_with(trail, |option| 1.0 + scale * self.activity[option]);
        self.chore = Chore::Believe { passes };
    }

    /// An option that no item needs, but that all of its items have room for.
    fn spare_option(&mut self, trail: &mut Trail) -> Option<Literal> {
        if trail.literals().len() == trail.status.len() {
            return None;
        }
        let (start, end) = (self.first_open, trail.model.first_value);
        self.first_open = (start..end).find(|&option| trail.is_open(option)).unwrap_or(end);
        trail.ticks += u64::from(self.first_open - start) / 2;
        (self.first_open < end).then(|| Literal::chosen(self.first_open))
    }
}

impl Decide for Decider {
    fn bump_activities(&mut self, involved: &[OptionId], trail: &Trail) {
        self.ranking.touch(involved.iter().copied(), trail);
        for &option in involved {
            self.activity[option as usize] += self.bump;
            let share = if trail.holds(Literal::chosen(option)) { 1.0 } else { EXCLUDED_SHARE };
            for &item in trail.model.items_of(option) {
                self.ranking.bump(item, share * self.bump);
            }
        }
        self.bump *= GROWTH;
        if self.bump > MAX_ACTIVITY {
            self.bump /= MAX_ACTIVITY;
            self.activity.iter_mut().for_each(|it| *it = it.max(1.0) / MAX_ACTIVITY);
            self.ranking.scale_down();
        }
    }

    fn retreat(&mut self, len: usize, trail: &Trail) {
        if len == trail.literals().len() {
            return;
        } else if len < self.ranked {
            self.ranking.touch(options(&trail.literals()[len..self.ranked]), trail);
            self.ranked = len;
        }
        if trail.model.has_colours {
            for literal in &trail.literals()[len..] {
                self.hinted[literal.option()] = literal.status() == Status::Chosen;
            }
        }
        (self.first_open, self.chore) = (0, Chore::None);
    }

    fn run_length(&self, run: u64, levels: u32) -> u64 {
        let length = |unit: u64| (unit << run.trailing_zeros()) + run;
        if self.has_colours {
            // A restart brings no new guesses here, so it must repay the decisions that it undoes.
            length(COLOUR_RESTART_UNIT).max(4 * u64::from(levels))
        } else {
            length(RESTART_UNIT)
        }
    }

    /// Sets out to update the hints or the odds that choose options, after `conflicts` that led to
    /// no solution.
    fn restart(&mut self, conflicts: u64, trail: &mut Trail) {
        if trail.model.has_colours {
            return;
        }
        let open = (trail.status.len() - trail.literals().len()) as u64;
        let share = match trail.model.has_quotas {
            true => WALK_SCALE,
            false => open.saturating_sub(WALK_START).min(2 * WALK_SCALE),
        };
        let effort = conflicts * open * share / WALK_SCALE;
        self.hinted.fill(false);
        // Less effort than this would not repay the set-up.
        if effort > trail.status.len() as u64 {
            self.start_walking(effort, true, trail);
        } else {
            self.start_believing(trail);
        }
    }

    fn do_chore(&mut self, trail: &mut Trail) -> bool {
        match (self.chore, &mut self.walk, &mut self.beliefs) {
            (Chore::FirstWalk, ..) => {
                self.start_walking(FIRST_WALK_LOOKS * trail.status.len() as u64, false, trail);
            }
            (Chore::Walk { effort: 0, then_believe: true }, ..) => self.start_believing(trail),
            (Chore::Walk { effort: effort @ 1.., then_believe }, Some(walk), _) => {
                let spent = walk.run(trail, effort.min(WALK_SLICE));
                self.chore = Chore::Walk { effort: effort.saturating_sub(spent), then_believe };
                if let Some(found) = walk.completion() {
                    found.for_each(|option| self.hinted[option as usize] = true);
                    self.chore = Chore::None;
                }
            }
            (Chore::Believe { passes: passes @ 1.. }, _, Some(beliefs)) => {
                beliefs.refine(trail);
                self.chore = Chore::Believe { passes: passes - 1 };
            }
            _ => return false,
        }
        true
    }

    /// A value is picked only for an item that needs one. The options determine such a value, so
    /// no solution lies on both sides of it.
    fn next(&mut self, trail: &mut Trail) -> Option<Literal> {
        self.ranking.touch(options(&trail.literals()[self.ranked..]), trail);
        self.ranked = trail.literals().len();
        let Some(item) = self.ranking.best(trail) else { return self.spare_option(trail) };
        trail.ticks += 60 + 2 * trail.model.options_of(item).len() as u64;
        // Odds are positive, so their bits sort as they do.
        let odds = |option| self.beliefs.as_ref().map(|beliefs| f32::to_bits(beliefs.odds[option]));
        let merit = |&option: &OptionId| (self.hinted[option as usize], odds(option as usize));
        trail.open_options(item).max_by_key(merit).map(Literal::chosen)
    }
}

fn options(literals: &[Literal]) -> impl ExactSizeIterator<Item = OptionId> {
    literals.iter().map(|literal| literal.option() as OptionId)
}

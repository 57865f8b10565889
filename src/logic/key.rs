//! The key steps of a path: its placements, and only the removals that those need.
//!
//! Each removal is left out in turn, the last first, and the rest of the path is played again. A step is
//! sought afresh in the position that it then meets, so it says only what is true there. A placement that
//! cannot be shown yet waits until it can. The removal stays out if every digit still goes in.

use super::{
    Candidate, Position, Rating, Step, Technique,
    bits::is_one,
    chains,
    step::{Argument, Use},
    tables::Kind,
};
use crate::cover::{End, Limits};

/// A step that is found afresh may be harder than it was, up to this or the path's own rating.
const PLAIN: Rating = Rating::from_tenths(24);

impl Position {
    /// The key steps of `path`, which starts here. They place the same digits, and each follows from
    /// those before it.
    pub fn key_steps(&self, path: &[Step], limits: &Limits) -> Result<Vec<Step>, End> {
        let (mut position, mut positions) = (self.clone(), Vec::new());
        for step in path {
            let is_kept = step.placement.is_none() || !step.is_single();
            positions.push(is_kept.then(|| position.clone()));
            position.apply(step);
        }
        let cap = path.iter().map(Step::rating).max().unwrap_or(PLAIN).min(PLAIN);
        let replay = Replay { path, positions: &positions, cap, limits };
        let (mut key, mut later) = (path.to_vec(), Vec::new());
        for (at, step) in path.iter().enumerate().rev() {
            let shorter = match (step.placement, &positions[at]) {
                (None, Some(start)) => replay.from(start, later.iter().rev().copied())?,
                _ => None,
            };
            match shorter {
                Some(rest) => drop(key.splice(at.., rest)),
                None => later.push(at),
            }
        }
        let mut position = self.clone();
        for step in &mut key {
            position.attach_to(std::slice::from_mut(step));
            position.apply(step);
        }
        Ok(key)
    }
}

struct Replay<'a> {
    path: &'a [Step],
    /// The position that each step of the path is made in, unless it places a single.
    positions: &'a [Option<Position>],
    cap: Rating,
    limits: &'a Limits,
}

impl Replay<'_> {
    /// What becomes of the `kept` steps from `start`. `None` if a digit is missed.
    fn from(
        &self,
        start: &Position,
        kept: impl Iterator<Item = usize>,
    ) -> Result<Option<Vec<Step>>, End> {
        let (mut position, mut steps) = (start.clone(), Vec::new());
        let mut waiting: Vec<usize> = Vec::new();
        for at in kept {
            self.limits.check()?;
            if self.path[at].is_revealed() && !waiting.is_empty() {
                return Ok(None);
            }
            let mut next = self.again(at, &position)?;
            if next.is_none() && self.path[at].placement.is_some() {
                waiting.push(at);
            }
            while let Some(step) = next.take() {
                position.apply(&step);
                steps.push(step);
                for index in 0..waiting.len() {
                    next = self.again(waiting[index], &position)?;
                    if next.is_some() {
                        waiting.remove(index);
                        break;
                    }
                }
            }
        }
        Ok(waiting.is_empty().then_some(steps))
    }

    /// The step of the path `at` this index as it is in `position`, or a single with the same digit.
    fn again(&self, at: usize, position: &Position) -> Result<Option<Step>, End> {
        let step = &self.path[at];
        let cap = self.cap.max(step.rating);
        let mut single = None;
        if let Some(placed) = step.placement {
            single = self.single(position, placed)?.filter(|it| it.rating <= cap);
            if step.is_single() || single.as_ref().is_some_and(|it| it.rating <= step.rating) {
                return Ok(single);
            }
        }
        let is_alike = |other: &Step| {
            let is_same_pattern = match step.argument {
                Argument::Clue(_, Use::Needs) | Argument::Pattern => other.digits == step.digits,
                _ => true,
            };
            let overlaps = || step.removals.iter().any(|it| other.removals.contains(it));
            other.placement == step.placement
                && (step.placement.is_some() || is_same_pattern && overlaps())
        };
        let same = match step.argument {
            _ if step.is_revealed() || self.positions[at].as_ref() == Some(position) => {
                Some(step.clone())
            }
            Argument::Chains { .. } => chains::stands(position, step).then(|| step.clone()),
            Argument::Clue(clue, _) => {
                position.seek(step.technique, Some(clue), cap, self.limits, &is_alike)?
            }
            _ => position.seek(step.technique, None, cap, self.limits, &is_alike)?,
        };
        Ok(same.or(single))
    }

    /// The easiest single that makes this placement.
    fn single(&self, position: &Position, placed: Candidate) -> Result<Option<Step>, End> {
        let (tables, digit) = (position.tables(), placed.digit.index());
        let cell = tables.index(placed.cell);
        let technique = |house| match tables.kinds[house] {
            _ if is_one(position.tally(house).open) => Technique::LastCell,
            Kind::Region => Technique::HiddenSingleBox,
            _ => Technique::HiddenSingleLine,
        };
        let houses = tables.memberships(cell).iter().map(|it| it.house());
        let hidden = houses.filter(|&house| is_one(position.places(house, digit)));
        let hidden = hidden.min_by_key(|&house| (technique(house), tables.kinds[house]));
        let mut best =
            hidden.map(|house| Step::single(technique(house), placed).in_houses([house]));
        let is_naked = is_one(position.digits(cell));
        best = best.or_else(|| is_naked.then(|| Step::single(Technique::NakedSingle, placed)));
        for &clue in
            tables.clues.on(cell).iter().take_while(|&&it| it < tables.clues.stated().len())
        {
            if is_naked || tables.clues.all()[clue].holes(position).nth(1).is_none() {
                let places_it = |step: &Step| step.placement == Some(placed);
                let found = position.seek(
                    Technique::RuleSingle,
                    Some(clue),
                    PLAIN,
                    self.limits,
                    &places_it,
                )?;
                best = best.into_iter().chain(found).min_by_key(Step::rating);
            }
        }
        Ok(best)
    }
}

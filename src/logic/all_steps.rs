//! Every step that a position offers.

use std::collections::HashSet;

use super::{Position, Rating, Stall, Step};
use crate::{
    cover::{End, Limits},
    sort,
};

impl Position {
    /// Every step on offer short of nested chains, easiest first, unless `limits` end the search.
    ///
    /// Of patterns with the same effect, only the easiest is listed. Chains are countless, so one
    /// is listed only if it is the shortest to its conclusion, and those before it leave that open.
    ///
    /// ```
    /// use sudoku_dlx::{Board, Shape, cover::Limits, logic::Position};
    ///
    /// let values = [1, 2, 3, 0, 3, 0, 0, 2, 0, 1, 0, 0, 4, 0, 0, 1];
    /// let position = Position::from(&Board::from_values(Shape::of_size(4)?, &values)?);
    /// let steps = position.all_steps(&Limits::none()).unwrap();
    /// assert_eq!(steps.first(), position.next_step().as_ref());
    /// assert!(steps.len() > 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_steps(&self, limits: &Limits) -> Result<Vec<Step>, End> {
        // The next step goes first, so that it wins its ties here too.
        let mut steps = match self.easiest_step(Rating::BEYOND, limits) {
            Ok(step) => vec![step],
            Err(Stall::Stuck) => return Ok(Vec::new()),
            Err(Stall::Interrupted(end)) => return Err(end),
        };
        steps.extend(self.steps_of_every_rung(limits)?);
        sort::by_key(&mut steps[1..], Step::nodes);
        sort::by_key(&mut steps, Step::rating);
        let (mut effects, mut after) = (HashSet::new(), self.clone());
        steps.retain(|step| {
            let mut removals = step.removals.clone();
            sort::ascending(&mut removals);
            let mut changes = removals.iter().chain(&step.placement);
            let is_open = changes.any(|it| after.candidates(it.cell).contains(it.digit));
            after.apply(step);
            effects.insert((step.placement, removals)) && (is_open || step.chains().is_empty())
        });
        self.attach_to(&mut steps);
        Ok(steps)
    }
}

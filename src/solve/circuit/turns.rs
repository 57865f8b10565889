//! `learn`, which takes turns with the trees where they are large. Some puzzles that no tree can
//! finish yield to a few learned clauses; on most, the trees are far quicker.

use std::ops::ControlFlow;

use crate::{
    cover::{End, Limits, Outcome},
    solve::{store::Store, tally::Tally, theory::Learner},
};

/// Trees that take fewer ticks than this are searched with no help.
const MIN_TREE_TICKS: u64 = 2_000_000_000;
/// The least and the most ticks that `learn` gets for each tick of the trees. Between them, it gets the
/// smallest tree's ticks divided by [`MIN_TREE_TICKS`].
const PACES: [u64; 2] = [2, 12];
/// In all, `learn` gets at most one part in this many of the smallest tree's ticks.
const TREE_SHARE: u64 = 8;

pub(super) struct Turns<'r> {
    /// The board to encode at the first turn.
    root: Option<&'r Store>,
    learner: Option<Learner>,
    /// What a node of a tree costs. It is the same at every width, and so are the turns.
    node_ticks: u64,
    /// The work of `learn` so far, in nodes.
    spent: u64,
}

impl<'r> Turns<'r> {
    pub fn new(root: &'r Store, node_ticks: u64) -> Self {
        Self { root: Some(root), learner: None, node_ticks, spent: 0 }
    }

    /// Runs `learn` for the work that it has earned, now that the smallest tree seems to have `size` nodes.
    pub fn take(&mut self, size: u64, tally: &mut Tally<'_>) -> ControlFlow<Outcome> {
        let pace = (size / (MIN_TREE_TICKS / self.node_ticks)).clamp(PACES[0], PACES[1]);
        let earned = (pace * (tally.spent() - self.spent)).min(size / TREE_SHARE);
        // It stops before the tally loses track of solutions, so that a tree can always go on.
        let (due, room) = (earned.saturating_sub(self.spent), tally.room());
        if size < MIN_TREE_TICKS / self.node_ticks || due == 0 || room == 0 {
            return ControlFlow::Continue(());
        }
        tally.run(due, |budget, visit| {
            if let Some(root) = self.root.take() {
                self.learner = Learner::new(root, &budget.limits());
            }
            let Some(learner) = &mut self.learner else { return End::OutOfWork };
            let until = (self.spent + budget.left()).saturating_mul(self.node_ticks);
            let limits = Limits { work: None, ..budget.limits().solutions(room) };
            let end = learner.run(until, &limits, visit).end;
            let nodes = (learner.ticks() / self.node_ticks - self.spent).min(budget.left());
            self.spent += nodes;
            // The engine has told how it ended, and the next turn looks at the limits itself.
            _ = budget.spend(nodes);
            if end == End::Cutoff { End::OutOfWork } else { end }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Solver, solve::plan::Plan, text::Iss};

    #[test]
    fn its_turns_show_each_other_solution_once_and_never_fill_the_tally_over() {
        for (cage, ends) in [(".Cage~6~R3C3~R4C4.~R6C6_1", true), ("", false)] {
            let text =
                format!(".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Arrow~R2C1~R3C1~R3C2{cage}");
            let puzzle = Iss::parse(&text).unwrap();
            let mut all = Vec::new();
            Solver::new().each_solution(&puzzle, Some(1000), |solution| {
                all.push(solution.clone());
                ControlFlow::Continue(())
            });
            let (root, limits) = (Plan::default().load(&puzzle).unwrap(), Limits::none());
            let mut shown = Vec::from_iter(all.iter().step_by(3).cloned());
            let before = shown.clone();
            let visit = &mut |solution: &Board| {
                assert!(!shown.contains(solution));
                shown.push(solution.clone());
                ControlFlow::Continue(())
            };
            let (mut tally, mut turns) =
                (Tally::new(before, &limits, visit), Turns::new(&root, 100));
            let end = (0..2000).try_for_each(|_| {
                tally.run(1000, |budget, _| budget.spend(1001).unwrap_err())?;
                turns.take(u64::MAX, &mut tally)
            });
            assert!(tally.may_switch());
            assert_eq!(end.break_value().map(|it| it.end), ends.then_some(End::Exhausted));
            assert_eq!(
                shown.len(),
                if ends { all.len() } else { crate::solve::tally::MAX_SHOWN as usize }
            );
        }
    }
}

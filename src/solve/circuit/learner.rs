//! `learn`, which takes turns with the trees where they are large. Some puzzles that no tree can
//! finish yield to a few learned clauses; on most, the trees are far quicker.

use std::ops::ControlFlow;

use super::tally::Tally;
use crate::{
    cover::{End, Limits, Outcome, learn::Learn},
    solve::{encoding::Encoding, store::Store},
};

/// Trees that take fewer ticks than this are searched with no help.
const MIN_TREE_TICKS: u64 = 2_000_000_000;
/// `learn` gets this many ticks for each of the trees', until it has had one part in `TREE_SHARE`
/// of what the smallest tree takes.
const PACE: u64 = 2;
const TREE_SHARE: u64 = 8;
/// A larger matrix than this takes too long to set up.
const MAX_ENTRIES: usize = 2_000_000;

pub(super) struct Learner<'r> {
    /// The board to encode at the first turn.
    root: Option<&'r Store>,
    search: Option<(Encoding, Learn)>,
    /// What a node of a tree costs. It is the same at every width, and so are the turns.
    node_ticks: u64,
    /// Its work so far, in nodes.
    spent: u64,
}

impl<'r> Learner<'r> {
    pub fn new(root: &'r Store, node_ticks: u64) -> Self {
        Self { root: Some(root), search: None, node_ticks, spent: 0 }
    }

    /// Takes what is its due, now that the smallest tree seems to have `size` nodes.
    pub fn take_turn(&mut self, size: u64, tally: &mut Tally<'_>) -> ControlFlow<Outcome> {
        let earned = (PACE * (tally.spent() - self.spent)).min(size / TREE_SHARE);
        // It stops before the tally loses track of solutions, so that a tree can always go on.
        let (due, room) = (earned.saturating_sub(self.spent), tally.room());
        if size < MIN_TREE_TICKS / self.node_ticks || due == 0 || room == 0 {
            return ControlFlow::Continue(());
        }
        if let Some(encoding) =
            self.root.take().and_then(|it| Encoding::of_variant(it, MAX_ENTRIES))
        {
            let learn = Learn::new(&encoding.matrix);
            self.search = Some((encoding, learn));
        }
        let Some((encoding, learn)) = &mut self.search else { return ControlFlow::Continue(()) };
        tally.run(due, |budget, visit| {
            let until = (self.spent + budget.left()).saturating_mul(self.node_ticks);
            let limits = Limits { work: None, ..budget.limits().solutions(room) };
            let end = learn.run(until, &limits, &mut encoding.decoding(visit)).end;
            let nodes = (learn.ticks() / self.node_ticks - self.spent).min(budget.left());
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
            let (mut tally, mut learner) =
                (Tally::new(before, &limits, visit), Learner::new(&root, 100));
            let end = (0..2000).try_for_each(|_| {
                tally.run(1000, |budget, _| budget.spend(1001).unwrap_err())?;
                learner.take_turn(u64::MAX, &mut tally)
            });
            assert!(tally.may_switch());
            assert_eq!(end.break_value().map(|it| it.end), ends.then_some(End::Exhausted));
            assert_eq!(
                shown.len(),
                if ends { all.len() } else { super::super::MAX_SHOWN as usize }
            );
        }
    }
}

//! "Solve a puzzle": the player types or pastes one, and sees its solution.

use std::time::Duration;

use sudoku_dlx::{Solver, Verdict, game::Tone};

use super::{
    Visit, background,
    draft::{Draft, has_clash, take_text},
};
use crate::play::{
    frontend::{Answer, Leave, unless_back},
    typed,
};

/// How long a puzzle with rows still to come is searched, to see if it is already impossible.
const QUICK_LOOK: Duration = Duration::from_secs(1);

impl Visit<'_> {
    pub(super) fn solve_typed(&mut self) -> Answer<()> {
        let mut draft = Draft::blank(self.presets.shape.unwrap_or_default());
        self.ui.new_board();
        self.ui.tell(Tone::Neutral.says(
            "Type the puzzle row by row, with a dot or 0 for an empty cell, or paste all of it",
        ));
        loop {
            let text = self.ui.entry(&draft.view(), draft.row)?;
            unless_back(self.edit(&mut draft, &text))?;
        }
    }

    fn edit(&mut self, draft: &mut Draft, text: &str) -> Answer<()> {
        let shape = draft.puzzle.shape();
        let lowered = text.trim_start_matches(' ').to_lowercase();
        let (verb, rest) = lowered.split_once(' ').unwrap_or((&lowered, ""));
        let changed = match (verb, rest.trim()) {
            ("help", "") => return self.show_instructions(),
            ("play", "") => return self.play_brought(draft.puzzle.clone()).and(Err(Leave::Menu)),
            ("clear" | "restart", "") => Ok(draft.replace(Draft::blank(shape))),
            ("size", "") => Ok(draft.replace(Draft::blank(self.choose_shape(false)?))),
            ("size", size) => {
                typed::shape(size, false).map(|shape| draft.replace(Draft::blank(shape)))
            }
            ("solve" | "done", "") => Ok(draft.replace(Draft::whole(draft.puzzle.clone()))),
            _ => take_text(draft, text, (verb == "row").then_some(rest)),
        };
        match changed {
            Ok(true) => self.examine(draft)?,
            Ok(false) => {}
            Err(why) => self.ui.tell(Tone::Bad.says(why)),
        }
        Ok(())
    }

    /// Reports a clash or a dead end, and solves the puzzle once it is all in.
    fn examine(&mut self, draft: &mut Draft) -> Answer<()> {
        let (puzzle, is_whole) = (draft.puzzle.clone(), draft.row.is_none());
        let verdict = background::run(self.ui, "Solving", move |stop| {
            let solver = Solver::new().stop_on(stop);
            (if is_whole { solver } else { solver.timeout(QUICK_LOOK) }).solve(&puzzle)
        })?;
        self.ui.tell(match &verdict {
            Verdict::Clash(clash) => Tone::Bad.says(match draft.row {
                Some(row) if has_clash(&draft.puzzle, Some(row)) => {
                    format!("A clash: {clash}. Type row {} again, or correct another", row + 1)
                }
                _ => format!("A clash: {clash}. Correct a row"),
            }),
            Verdict::NoSolution => Tone::Bad.says(match draft.puzzle.violations().first() {
                Some(broken) => format!("This puzzle has no solution: {broken}. Correct a row"),
                None => "This puzzle has no solution. Correct a row".to_owned(),
            }),
            Verdict::Unique(_) if is_whole => Tone::Good.says("Here is the only solution"),
            Verdict::Several(_) if is_whole => Tone::Neutral
                .says("This puzzle has several solutions, and here is one. Is a given missing?"),
            _ => return Ok(()),
        });
        if let Verdict::Unique(solution) | Verdict::Several(solution) = verdict {
            draft.solution = Some(solution);
        }
        Ok(())
    }
}

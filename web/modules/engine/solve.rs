//! The answers on the Solve page.

use std::time::Duration;

use serde::Serialize;
use sudoku_dlx::{
    Puzzle, Shape, Solver,
    answer::{Answer, Check, Explain, Question, Solve},
    game::{BoardView, Message, Tone},
    logic::{Position, Step},
    options::InputOptions,
    text::Iss,
};
use sudoku_dlx_wasm::{Result, Setting, Sheet, from_json, to_json, variants};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{
    draft::view_of,
    picture::{Marks, setting_of},
};

/// A check cannot be cancelled, and for a full board it searches any extra cells.
const CHECKING_TIME: Duration = Duration::from_millis(200);

fn puzzle_of(sheet: &str) -> Result<Puzzle> {
    from_json::<Sheet>(sheet)?.to_puzzle()
}

/// The sheet of an empty grid, with the rules of any of the variants that need no marks.
#[wasm_bindgen]
pub fn blank(size: usize, names: &str) -> Result<String> {
    let options = InputOptions { variants: variants(names)?, ..InputOptions::default() };
    to_json(&Sheet::of(&options.validate()?.blank(Shape::of_size(size)?)?))
}

/// A sheet as it stands, before any search.
#[derive(Serialize, Tsify)]
struct Checked {
    board: BoardView,
    #[tsify(type = "Setting")]
    setting: Setting<Marks>,
    /// The rules and pencil marks, an item on each line, unless the board can have no rules.
    items: Option<String>,
    clashes: Vec<Message>,
    /// Whether there is nothing yet to solve.
    is_blank: bool,
}

/// The picture of a sheet, and the clashes among its givens.
#[wasm_bindgen]
pub fn check(sheet: &str) -> Result<String> {
    let (sheet, solver) = (from_json::<Sheet>(sheet)?, Solver::new().timeout(CHECKING_TIME));
    let (puzzle, blank, mut board) = (sheet.to_puzzle()?, sheet.blank()?, view_of(&sheet)?);
    // As an unfinished solution, the digits are held to the pencil marks as well as to the rules.
    let givens = sheet.givens(&blank)?;
    let checked = Check::new().ask(&blank, &solver).with_solution(Some(Ok(&givens)), &solver);
    let mut faults = checked.solution_faults.unwrap_or_default();
    faults.retain(|fault| fault.rule != "complete");
    faults.iter().for_each(|fault| board.show_clash(&fault.cells));
    to_json(&Checked {
        board,
        setting: setting_of(&puzzle)?,
        items: Iss(&blank).lines(),
        clashes: faults.iter().map(|fault| Tone::Bad.says(format!("A clash: {fault}"))).collect(),
        is_blank: puzzle.is_plain() && puzzle.givens().clue_count() == 0,
    })
}

/// Whether a sheet has no, one or several solutions, and one of them.
#[wasm_bindgen]
pub fn solve(sheet: &str) -> Result<String> {
    #[derive(Serialize, Tsify)]
    struct Outcome {
        #[tsify(type = r#""unique" | "several" | "no solution""#)]
        status: &'static str,
        solution: Option<BoardView>,
    }
    let puzzle = puzzle_of(sheet)?;
    let solved = Solve::new().ask(&puzzle, &Solver::new());
    let solution = solved.solution.as_ref().map(|board| BoardView::of_board(board, &puzzle));
    to_json(&Outcome { status: solved.status(), solution })
}

/// The steps that solve a puzzle, or those of a draft and then the candidates that they leave.
#[wasm_bindgen]
pub struct Walkthrough {
    puzzle: Puzzle,
    steps: Vec<Step>,
    summary: Option<String>,
    is_draft: bool,
}

#[wasm_bindgen]
impl Walkthrough {
    /// Finds the steps for a sheet. If it cannot be explained, the summary says why.
    #[wasm_bindgen(constructor)]
    pub fn new(sheet: &str) -> Result<Self> {
        let puzzle = puzzle_of(sheet)?;
        let explained = Explain::new().ask(&puzzle, &Solver::new());
        let refusal = explained.failure().map(|failure| format!("There are no steps: {failure}."));
        let summary = refusal.or_else(|| explained.conclusion());
        let (is_draft, steps) = (explained.is_draft(), explained.steps);
        Ok(Self { puzzle, steps, summary, is_draft })
    }

    /// The number of steps, and the rating in words.
    pub fn grade(&self) -> Result<String> {
        #[derive(Serialize, Tsify)]
        struct Grade<'s> {
            steps: usize,
            summary: Option<&'s str>,
        }
        let steps = self.steps.len() + usize::from(self.is_draft);
        to_json(&Grade { steps, summary: self.summary.as_deref() })
    }

    /// A step, counted from 0, on the board that it starts from.
    pub fn step(&self, index: usize) -> Result<String> {
        #[derive(Serialize, Tsify)]
        struct StepView {
            board: BoardView,
            title: String,
            text: String,
            details: Vec<String>,
        }
        let mut position = Position::new(&self.puzzle);
        self.steps.iter().take(index).for_each(|earlier| position.apply(earlier));
        let mut board = BoardView::of_position(&position, &self.puzzle);
        if self.is_draft && index == self.steps.len() {
            let (title, text) =
                ("The candidates left".into(), self.summary.clone().unwrap_or_default());
            return to_json(&StepView { board, title, text, details: Vec::new() });
        }
        let step = self.steps.get(index).ok_or_else(|| JsError::new("there is no such step"))?;
        board.show_step(step);
        let title = format!("{} ({})", step.technique().title(), step.rating());
        to_json(&StepView { board, title, text: step.to_string(), details: step.details() })
    }
}

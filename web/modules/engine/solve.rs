//! The answers on the Solve page.

use serde::Serialize;
use sudoku_dlx::{
    Puzzle, Shape, Solver,
    answer::{Answer, Check, Explain, Question, Solve},
    game::{BoardView, Message, Tone},
    grid::Notation,
    logic::{Position, Step},
    options::InputOptions,
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json, variants};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::picture::Picture;

fn puzzle_of(sheet: &str) -> Result<Puzzle> {
    from_json::<Sheet>(sheet)?.to_puzzle()
}

/// The sheet of an empty grid, with the rules of any of the variants that need no marks.
#[wasm_bindgen]
pub fn blank(size: usize, names: &str) -> Result<String> {
    let options = InputOptions { variants: variants(names)?, ..InputOptions::default() };
    to_json(&Sheet::of(&options.validate()?.blank(Shape::of_size(size)?)?))
}

/// The picture of a sheet, and the clashes among its givens.
#[wasm_bindgen]
pub fn check(sheet: &str) -> Result<String> {
    #[derive(Serialize, Tsify)]
    struct Checked {
        #[serde(flatten)]
        picture: Picture,
        clashes: Vec<Message>,
        is_blank: bool,
    }
    let puzzle = puzzle_of(sheet)?;
    let faults = Check::new().ask(&puzzle, &Solver::new()).faults;
    to_json(&Checked {
        picture: Picture::of(&puzzle)?,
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
    /// Finds the steps for a sheet. One with no solution has none, and its summary says what clashes.
    #[wasm_bindgen(constructor)]
    pub fn new(sheet: &str) -> Result<Self> {
        let puzzle = puzzle_of(sheet)?;
        let explained = Explain::new().ask(&puzzle, &Solver::new());
        if let Some(failure) = explained.failure().filter(|_| explained.conflict.is_none()) {
            return Err(failure.into());
        }
        let summary = match &explained.conflict {
            Some(conflict) => {
                Some(format!("The cause: {}.", conflict.sentence(Notation::default())))
            }
            None => explained.conclusion(),
        };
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

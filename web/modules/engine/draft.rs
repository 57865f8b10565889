//! What the Solve page offers for a puzzle that has several solutions, or none.

use serde::Serialize;
use sudoku_dlx::{
    Generator, Recipe, Solver,
    answer::{Answer, Count, Inspect, Question, Solutions},
    game::{BoardView, Message, Tone},
    grid::Notation,
    solve::Conflict,
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The givens and the pencil marks of a sheet.
pub fn view_of(sheet: &Sheet) -> Result<BoardView> {
    let blank = sheet.blank()?;
    Ok(BoardView::of_draft(&sheet.givens(&blank)?, &blank))
}

fn exact(solutions: &Solutions) -> Option<u32> {
    if let Solutions::Exact(count) = *solutions { count.try_into().ok() } else { None }
}

/// How many solutions a puzzle has.
#[derive(Serialize, Tsify)]
struct Tally {
    solutions: u32,
    /// Otherwise counting stopped there.
    is_exact: bool,
}

/// The number of solutions of a sheet.
#[wasm_bindgen]
pub fn count(sheet: &str) -> Result<String> {
    let puzzle = from_json::<Sheet>(sheet)?.to_puzzle()?;
    let counted = Count::new().up_to(Count::USUAL_LIMIT).ask(&puzzle, &Solver::new());
    let count = exact(&counted.result?);
    to_json(&Tally {
        solutions: count.unwrap_or(Count::USUAL_LIMIT as u32),
        is_exact: count.is_some(),
    })
}

/// Where the solutions of a draft differ.
#[derive(Serialize, Tsify)]
struct Candidates {
    board: BoardView,
    /// For each cell and each digit from 1, the solutions that have it there, if they were counted.
    counts: Option<Vec<Vec<u32>>>,
}

/// The true candidates of a sheet with several solutions. To count them, those must be few.
#[wasm_bindgen]
pub fn candidates(sheet: &str, counts: bool) -> Result<String> {
    let sheet: Sheet = from_json(sheet)?;
    let (puzzle, mut board) = (sheet.to_puzzle()?, view_of(&sheet)?);
    let inspect = Inspect::new().counts(counts);
    let inspected = inspect.ask(&puzzle, &Solver::new());
    if let Some(failure) = inspected.failure() {
        return Err(failure.into());
    }
    board.show_candidates(&inspected);
    let of_cell = |counts: &Vec<Solutions>| counts.iter().map(exact).collect();
    let counts = inspected.candidate_counts.and_then(|all| all.iter().map(of_cell).collect());
    to_json(&Candidates { board, counts })
}

/// The clues that leave a puzzle no solution.
#[derive(Serialize, Tsify)]
struct Cause {
    board: BoardView,
    message: Message,
}

/// Those of a sheet that has no solution.
#[wasm_bindgen]
pub fn cause(sheet: &str) -> Result<String> {
    let sheet: Sheet = from_json(sheet)?;
    let conflict = Conflict::find(&sheet.to_puzzle()?, &Solver::new())
        .map_err(|end| JsError::new(&end.to_string()))?
        .ok_or_else(|| JsError::new("the puzzle has a solution"))?;
    let mut board = view_of(&sheet)?;
    board.show_conflict(conflict.puzzle());
    let text = format!("The cause: {}.", conflict.sentence(Notation::default()));
    to_json(&Cause { board, message: Tone::Neutral.says(text) })
}

/// Givens that leave a draft one solution.
#[derive(Serialize, Tsify)]
struct Offer {
    board: BoardView,
    /// The draft's digits with those givens.
    digits: Vec<u8>,
}

/// The ways to finish a draft that `sudoku create --from` finds.
#[wasm_bindgen]
pub struct Finisher {
    draft: BoardView,
    generator: Generator,
}

#[wasm_bindgen]
impl Finisher {
    /// For a sheet with several solutions.
    #[wasm_bindgen(constructor)]
    pub fn new(sheet: &str, seed: u32) -> Result<Self> {
        let sheet: Sheet = from_json(sheet)?;
        let generator = Generator::new(Recipe::finishing(sheet.to_puzzle()?), seed.into())?;
        Ok(Self { draft: view_of(&sheet)?, generator })
    }

    /// An offer, counted from 0. Each differs from all before it.
    pub fn offer(&self, number: u32) -> Result<String> {
        let (made, mut board) = (self.generator.puzzle(number.into())?, self.draft.clone());
        board.show_additions(made.puzzle.givens());
        to_json(&Offer { board, digits: made.puzzle.givens().values().to_vec() })
    }
}

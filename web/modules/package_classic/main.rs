//! The module of `sudoku-dlx/classic`. It answers as `package` does, for plain 9x9 boards alone. To stay
//! small, it must reach neither `Solver::new`, `Generator::new`, a `Question`, `Reader` nor `Writer`.

use serde::Serialize;
use sudoku_dlx::{
    Board, Generator, Puzzle, Shape, Solver,
    game::Hint,
    logic::{Level, Rater, Rating, Technique},
};
use sudoku_dlx_wasm::{Result, arguments, to_json};
use wasm_bindgen::prelude::*;

const SHAPE: Shape = Shape::CLASSIC;

/// The fields that a record of `package` has. Those that are `None` here, it does not have.
#[derive(Default, Serialize)]
struct Record {
    puzzle: String,
    solution: Option<String>,
    clues: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Option<Level>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    technique: Option<Option<Technique>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_is_floor: Option<Option<bool>>,
}

impl Record {
    fn new(puzzle: &Puzzle, solution: Option<&Board>) -> Self {
        let symbol = |&value: &u8| if value == 0 { '.' } else { char::from(b'0' + value) };
        let line = |board: &Board| board.values().iter().map(symbol).collect();
        let (solution, clues) = (solution.map(line), puzzle.clue_count());
        Self { puzzle: line(puzzle.givens()), solution, clues, ..Self::default() }
    }

    fn rated(self, rating: Option<Rating>, has_floor: bool) -> Self {
        Self {
            rating: Some(rating.map(f64::from)),
            level: Some(rating.map(Rating::level)),
            rating_is_floor: has_floor.then_some(rating.map(|it| it.is_floor())),
            ..self
        }
    }
}

/// New puzzles.
#[wasm_bindgen]
pub fn create(options: Vec<String>) -> Result<String> {
    let mut options = arguments::named(&options);
    let count = options.number("count")?.unwrap_or(1);
    let (start, seed) = (options.number("start")?.unwrap_or(0_u64), options.number("seed")?);
    let level = options.take::<Level>("difficulty")?;
    options.take_with("size", |size| (size == "9").then_some(()).ok_or("expected 9"))?;
    options.finish()?;
    arguments::check_count(count, SHAPE)?;
    let end =
        start.checked_add(count).ok_or_else(|| JsError::new("start plus count is too large"))?;
    let generator = match (level, seed.unwrap_or_default()) {
        (Some(level), seed) => Generator::classic(level, seed),
        (None, seed) => Generator::classic_ungraded(seed),
    };
    let made = generator?.puzzles(start..end)?;
    to_json(&Vec::from_iter(made.iter().map(|made| {
        let record = Record::new(&made.puzzle, Some(&made.solution));
        level.into_iter().fold(record, |it, level| it.rated(made.rating, level == Level::Extreme))
    })))
}

/// A solution for each board of `cells`.
#[wasm_bindgen]
pub fn solve(cells: &[u8], options: Vec<String>) -> Result<String> {
    let mut options = arguments::named(&options);
    let first = options.switch("first")?;
    options.finish()?;
    answer(cells, &mut |puzzle| {
        let found = Solver::count_classic(puzzle, if first { 1 } else { 2 });
        let status = match found.outcome.solutions {
            0 => "no solution",
            1 if first => "solved",
            1 => "unique",
            _ => "several",
        };
        Record { status: Some(status), ..Record::new(puzzle, found.solution.as_ref()) }
    })
}

/// The difficulty of each board of `cells`.
#[wasm_bindgen]
pub fn rate(cells: &[u8], options: Vec<String>) -> Result<String> {
    arguments::named(&options).finish()?;
    let mut rater = Rater::classic();
    answer(cells, &mut |puzzle| {
        let found = Solver::count_classic(puzzle, 2);
        let (status, solution) = match found.outcome.solutions {
            0 => ("no solution", None),
            1 => ("unique", found.solution.as_ref()),
            _ => ("several solutions", None),
        };
        let grade = solution.map(|_| rater.rate(puzzle));
        let record = Record::new(puzzle, solution).rated(grade.map(|it| it.rating), true);
        Record { technique: Some(grade.and_then(|it| it.hardest)), status: Some(status), ..record }
    })
}

/// The next hint for one board.
#[wasm_bindgen]
pub fn hint(
    cells: &[u8],
    entries: Option<Vec<u8>>,
    notes: Option<Vec<f64>>,
    options: Vec<String>,
) -> Result<String> {
    arguments::named(&options).finish()?;
    let givens = board(cells)?;
    let notes = notes.map(|notes| arguments::notes(&notes, SHAPE)).transpose()?.unwrap_or_default();
    to_json(&Hint::find_classic(&givens, &arguments::entries(entries, &givens)?, &notes))
}

fn answer(cells: &[u8], record: &mut dyn FnMut(&Puzzle) -> Record) -> Result<String> {
    let records = cells.chunks(SHAPE.cell_count()).map(|cells| Ok(record(&board(cells)?.into())));
    to_json(&records.collect::<Result<Vec<_>>>()?)
}

/// `classic.ts` has checked the cells, and says what is wrong with them.
fn board(cells: &[u8]) -> Result<Board> {
    Board::from_values(SHAPE, cells).map_err(|_| JsError::new("expected a 9x9 board"))
}

//! The puzzles on the Make page.

use std::{ops::ControlFlow, time::Duration};

use serde::{Deserialize, Serialize};
use sudoku_dlx::{
    Solver, Symmetry,
    answer::{Question, Rate},
    create::Created,
    logic::Level,
    options::{self, CreateOptions, Request, ShapeOptions},
    text::Format,
};
use sudoku_dlx_wasm::{BookEntry, Result, Sheet, from_json, to_json, variants, write_created};
use wasm_bindgen::prelude::*;

use crate::picture::Picture;

/// As in `sudoku print`, a puzzle that takes longer to rate is printed without a level.
const RATING_TIME: Duration = Duration::from_secs(20);

#[wasm_bindgen]
extern "C" {
    /// Where to say how far the work has come, from 0 to 1.
    #[wasm_bindgen(typescript_type = "{ report(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f64);
}

/// The fields of the form. [`CreateOptions::take`] would read them, but reaches the reader.
#[derive(Deserialize)]
struct Order {
    count: String,
    level: String,
    size: String,
    variants: String,
    symmetry: String,
    seed: String,
}

#[derive(Serialize)]
struct Batch {
    first: Picture,
    text: String,
    csv: String,
    entries: String,
}

/// New puzzles, in each form that the page offers.
#[wasm_bindgen]
pub fn make(order: &str, progress: &Progress) -> Result<String> {
    let request = from_json::<Order>(order)?.request()?;
    let (count, mut made) = (request.count(), Vec::new());
    request.generator()?.stream(request.numbers.clone(), |batch| {
        made.extend_from_slice(batch);
        progress.report(made.len() as f64 / count as f64);
        ControlFlow::Continue(())
    })?;
    let first = made.first().ok_or_else(|| JsError::new("no puzzle was asked for"))?;
    to_json(&Batch {
        first: Picture::of(&first.puzzle)?,
        text: write_created(&request, &made, Format::plain(first.solution.shape()))?,
        csv: write_created(&request, &made, Format::Csv)?,
        entries: to_json(&Vec::from_iter(made.iter().map(book_entry)))?,
    })
}

/// The same list of [`BookEntry`], with the levels that it lacks.
#[wasm_bindgen(js_name = withLevels)]
pub fn with_levels(entries: &str, progress: &Progress) -> Result<String> {
    let mut entries: Vec<BookEntry> = from_json(entries)?;
    let (solver, count) = (Solver::new().timeout(RATING_TIME), entries.len());
    for (done, entry) in entries.iter_mut().enumerate().filter(|(_, it)| it.level.is_none()) {
        let grade = Rate::new().ask(&entry.sheet.to_puzzle()?, &solver).result.ok();
        entry.level = grade.map(|grade| grade.rating.level().to_string());
        progress.report(done as f64 / count as f64);
    }
    to_json(&entries)
}

impl Order {
    fn request(&self) -> Result<Request> {
        let seed = self.seed.parse().map_err(|_| JsError::new("a seed is a number below 2^64"))?;
        let level = (self.level != "any").then(|| self.level.parse::<Level>()).transpose()?;
        let options = CreateOptions {
            count: Some(self.count.parse()?),
            seed: Some(seed),
            shape: ShapeOptions { size: Some(self.size.parse()?), boxes: None },
            variants: variants(&self.variants)?,
            symmetry: options::one_of(&self.symmetry, Symmetry::ALL, Symmetry::name)?,
            difficulty: level.map(Into::into),
            ..CreateOptions::default()
        };
        Ok(options.validate()?)
    }
}

fn book_entry(made: &Created) -> BookEntry {
    BookEntry {
        sheet: Sheet::of(&made.puzzle),
        solution: made.solution.values().to_vec(),
        level: made.rating.map(|rating| rating.level().to_string()),
    }
}

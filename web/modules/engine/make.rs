//! The puzzles on the Make page.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use sudoku_dlx::{
    Symmetry,
    logic::Level,
    options::{self, CreateOptions, Request, ShapeOptions},
    text::Format,
};
use sudoku_dlx_wasm::{Result, Sheet, from_json, to_json, variants, write_created};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::picture::Picture;

#[wasm_bindgen]
extern "C" {
    /// Where to say how far the work has come.
    #[wasm_bindgen(typescript_type = "{ report(done: number, total: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    pub fn report(this: &Progress, done: usize, total: usize);
}

/// The puzzles of a chapter, as the form gives them.
#[derive(Deserialize, Tsify)]
struct Order {
    count: u32,
    /// The number of the first in the seed's run.
    start: u32,
    /// A level's name, or `any`.
    level: String,
    size: String,
    /// Names, separated by commas.
    variants: String,
    symmetry: String,
    seed: String,
}

/// New puzzles, in each form that the page offers.
#[derive(Serialize, Tsify)]
struct Batch {
    first: Picture,
    text: String,
    csv: String,
    sheets: Vec<Sheet>,
}

/// Fails at once if no such puzzles can be had.
#[wasm_bindgen(js_name = checkOrder)]
pub fn check_order(order: &str) -> Result<()> {
    from_json::<Order>(order)?.request()?.generator()?;
    Ok(())
}

/// The [`Batch`] for an [`Order`].
#[wasm_bindgen]
pub fn make(order: &str, progress: &Progress) -> Result<String> {
    let order: Order = from_json(order)?;
    let (request, count, mut made) = (order.request()?, order.count as usize, Vec::new());
    progress.report(0, count);
    request.generator()?.stream(request.numbers.clone(), |batch| {
        made.extend_from_slice(batch);
        progress.report(made.len(), count);
        ControlFlow::Continue(())
    })?;
    let first = made.first().ok_or_else(|| JsError::new("no puzzle was asked for"))?;
    to_json(&Batch {
        first: Picture::of(&first.puzzle)?,
        text: write_created(&request, &made, Format::plain(first.solution.shape()))?,
        csv: write_created(&request, &made, Format::Csv)?,
        sheets: made.iter().map(|it| Sheet::of(&it.puzzle)).collect(),
    })
}

impl Order {
    fn request(&self) -> Result<Request> {
        let too_long = |_| JsError::new("a seed is a whole number of up to 19 digits");
        let level = (self.level != "any").then(|| self.level.parse::<Level>()).transpose()?;
        let options = CreateOptions {
            count: Some(self.count.into()),
            start: self.start.into(),
            seed: Some(self.seed.parse().map_err(too_long)?),
            shape: ShapeOptions { size: Some(self.size.parse()?), boxes: None },
            variants: variants(&self.variants)?,
            symmetry: options::one_of(&self.symmetry, Symmetry::ALL, Symmetry::name)?,
            difficulty: level.map(Into::into),
            ..CreateOptions::default()
        };
        Ok(options.validate()?)
    }
}

//! The module of the npm package. `package/index.ts` gives its functions their types and docs.

use std::collections::BTreeMap;

use sudoku_dlx::{
    Solver,
    answer::{Check, Count, Explain, Failure, Question, Rate, Solve},
    cover::Limits,
    options::{self, CreateOptions, InputOptions, Named, Reading},
    text::{Entry, Format, ReadError, ReadHint, Writer},
};
use sudoku_dlx_wasm::{Result, from_json, to_json, write_created};
use wasm_bindgen::prelude::*;

/// The cells of one call's puzzles. Their text must fit the longest string of JavaScript.
const MOST_CELLS: u64 = 81_000_000;

/// The `--limit` of `sudoku count`.
const DEFAULT_LIMIT: u64 = 1000;

/// New puzzles, as JSON Lines.
#[wasm_bindgen]
pub fn create(options: &str) -> Result<String> {
    let mut options = named(options)?;
    let timeout = options.take_with("timeout", options::parse_seconds)?;
    let limits = timeout.into_iter().fold(Limits::none(), Limits::timeout);
    let request = CreateOptions::take(&mut options)?.validate()?;
    options.finish()?;
    let most = MOST_CELLS / request.recipe.shape().cell_count() as u64;
    if request.count() > most {
        let advice = format!("count: one call makes at most {most} such puzzles; go on with start");
        return Err(JsError::new(&advice));
    }
    write_created(
        &request,
        &request.generator()?.limits(limits).puzzles(request.numbers.clone())?,
        Format::Jsonl,
    )
}

/// Every puzzle of a file, as JSON Lines.
#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &str) -> Result<String> {
    let mut options = named(options)?;
    let name = options.take::<String>("name")?;
    let (mut writer, mut lines) = (Writer::new(), Vec::new());
    for record in reading(options)?.0.records(bytes, name.as_deref()) {
        let puzzle = record.map_err(|error| JsError::new(&advise(&error)))?.puzzle;
        writer.write(Format::Jsonl, &Entry::with_marks(&puzzle), &mut lines)?;
    }
    Ok(String::from_utf8(lines)?)
}

/// The answers to the question of this name, one for each of the `texts`.
#[wasm_bindgen]
pub fn ask(question: &str, texts: Vec<String>, options: &str) -> Result<String> {
    let mut options = named(options)?;
    match question {
        "solve" => answer(Solve::new().first(options.switch("first")?), &texts, options),
        "check" => answer(Check::new().unique(options.switch("unique")?), &texts, options),
        "rate" => answer(Rate::new().nested(options.switch("nested")?), &texts, options),
        "explain" => {
            let (next, all) = (options.switch("next")?, options.switch("all")?);
            if next && all {
                return Err(JsError::new("next and all cannot both be given"));
            }
            let (key, nested) = (options.switch("key")?, options.switch("nested")?);
            if key && all {
                return Err(JsError::new("key and all cannot both be given"));
            }
            let explain = Explain::new().next(next).all(all).key(key).nested(nested);
            answer(explain, &texts, options)
        }
        "count" => {
            let limit = options.number("limit")?.unwrap_or(DEFAULT_LIMIT);
            answer(Count::new().up_to(options::cutoff(limit)), &texts, options)
        }
        _ => Err(JsError::new("there is no such question")),
    }
}

/// A text that is no puzzle throws. One with a rule that we cannot read is answered `unsupported`.
fn answer(question: impl Question, texts: &[String], options: Named) -> Result<String> {
    let (reading, solver) = reading(options)?;
    let (mut puzzles, mut refused) = (Vec::new(), Vec::new());
    for (index, text) in texts.iter().enumerate() {
        match reading.one(text) {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) if Failure::from(&error) != Failure::Unreadable => {
                refused.push((index, Failure::from(&error)))
            }
            Err(error) if texts.len() == 1 => return Err(JsError::new(&advise(&error))),
            Err(error) => {
                return Err(JsError::new(&format!("at index {index}: {}", advise(&error))));
            }
        }
    }
    let (mut answered, mut all) = (question.ask_all(&puzzles, &solver).into_iter(), Vec::new());
    for (index, failure) in refused {
        all.extend(answered.by_ref().take(index - all.len()));
        all.push(question.refused(failure));
    }
    all.extend(answered);
    to_json(&all)
}

fn named(json: &str) -> Result<Named> {
    let mut options: BTreeMap<String, String> = from_json(json)?;
    let typed = options.remove("typedRulesOnly").map(|value| ("typed_rules_only".into(), value));
    Ok(options.into_iter().chain(typed).collect())
}

/// How to read puzzles, and to search them. No option may be left after these.
fn reading(mut options: Named) -> Result<(Reading, Solver)> {
    let timeout = options.take_with("timeout", options::parse_seconds)?;
    let solver = timeout.into_iter().fold(Solver::new(), Solver::timeout);
    let reading = InputOptions::take(&mut options)?.validate()?.within(&solver);
    options.finish()?;
    Ok((reading, solver))
}

/// The error, with the option that bears on it.
fn advise(error: &ReadError) -> String {
    match error.hint() {
        Some(ReadHint::TypedRules) => {
            format!("{error}; typedRulesOnly answers for the typed rules alone")
        }
        _ => error.to_string(),
    }
}

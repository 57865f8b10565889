//! The module of the npm package. `package/index.ts` gives its functions their types and docs.

use sudoku_dlx::{
    Puzzle, Solver,
    answer::{
        Answer, Canon, Check, Count, Described, Explain, Failure, Inspect, Question, Rate, Solve,
    },
    cover::Limits,
    game::Hint,
    options::{self, CreateOptions, InputOptions, Named, Reading},
    print::Picture,
    rules::Task,
    text::{Entry, Format, ReadError, ReadHint, Writer},
};
use sudoku_dlx_wasm::{Result, arguments, to_json, write_created};
use wasm_bindgen::prelude::*;

/// New puzzles, as JSON Lines.
#[wasm_bindgen]
pub fn create(options: Vec<String>) -> Result<String> {
    let mut options = arguments::named(&options);
    let timeout = options.take_with("timeout", options::parse_seconds)?;
    let limits = timeout.into_iter().fold(Limits::none(), Limits::timeout);
    let request = CreateOptions::take(&mut options)?.validate()?;
    options.finish()?;
    arguments::check_count(request.count(), request.recipe.shape())?;
    write_created(
        &request,
        &request.generator()?.limits(limits).puzzles(request.numbers.clone())?,
        Format::Jsonl,
    )
}

/// Every puzzle of a file, as JSON Lines.
#[wasm_bindgen]
pub fn read(bytes: &[u8], options: Vec<String>) -> Result<String> {
    let mut options = arguments::named(&options);
    let name = options.take::<String>("name")?;
    let (mut writer, mut lines) = (Writer::new(), Vec::new());
    for record in reading(options)?.0.records(bytes, name.as_deref()) {
        let puzzle = record.map_err(|error| JsError::new(&advise(&error)))?.puzzle;
        writer.write(Format::Jsonl, &Entry::with_marks(&puzzle), &mut lines)?;
    }
    Ok(String::from_utf8(lines)?)
}

/// The answers to the question of this name, one for each of the `texts`. Any `notes` narrow each.
#[wasm_bindgen]
pub fn ask(
    question: &str,
    texts: Vec<String>,
    notes: Option<Vec<f64>>,
    options: Vec<String>,
) -> Result<String> {
    let (mut options, input) = (arguments::named(&options), Input { texts, notes });
    let mut cutoff =
        || options.number("limit").map(|it| options::cutoff(it.unwrap_or(Count::USUAL_LIMIT)));
    match question {
        "solve" => input.answer(Solve::new().first(options.switch("first")?), options),
        "count" => input.answer(Count::new().up_to(cutoff()?), options),
        "check" => input.answer(Check::new().unique(options.switch("unique")?), options),
        "rate" => input.answer(Rate::new().nested(options.switch("nested")?), options),
        "explain" => input.answer(explain(&mut options)?, options),
        "inspect" => {
            let inspect = Inspect::new().up_to(cutoff()?).counts(options.switch("counts")?);
            input.answer(inspect.nested(options.switch("nested")?), options)
        }
        "canon" => {
            let parse = |by: &str| options::one_of(by, &["puzzle", "solution"], |it| it);
            let canon =
                Canon::new().by_solution(options.take_with("by", parse)? == Some("solution"));
            let (puzzles, solver) = input.puzzles(options)?;
            let forms = canon.ask_all(&puzzles, &solver);
            match forms.iter().enumerate().find_map(|(index, form)| Some((index, form.failure()?)))
            {
                Some((index, failure)) => Err(input.error(index, &failure.to_string())),
                None => to_json(&forms),
            }
        }
        "describe" => to_json(&Vec::from_iter(input.puzzles(options)?.0.iter().map(Described::of))),
        _ => Err(JsError::new("there is no such question")),
    }
}

fn explain(options: &mut Named) -> Result<Explain> {
    let (next, all, key) =
        (options.switch("next")?, options.switch("all")?, options.switch("key")?);
    if all && (next || key) {
        let other = if next { "next" } else { "key" };
        return Err(JsError::new(&format!("{other} and all cannot both be given")));
    }
    Ok(Explain::new().to_digit(next).all(all).key(key).nested(options.switch("nested")?))
}

/// The next hint for one puzzle.
#[wasm_bindgen]
pub fn hint(
    text: &str,
    entries: Option<Vec<u8>>,
    notes: Option<Vec<f64>>,
    options: Vec<String>,
) -> Result<String> {
    let (reading, solver) = reading(arguments::named(&options))?;
    let puzzle = match reading.one(text) {
        Ok(puzzle) => puzzle,
        Err(error) => {
            let failure = refusal(&error).ok_or_else(|| JsError::new(&advise(&error)))?;
            return to_json(&Hint::refused(&failure));
        }
    };
    let entries = arguments::entries(entries, puzzle.givens())?;
    let notes = notes.map(|notes| arguments::notes(&notes, puzzle.shape())).transpose()?;
    to_json(&Hint::find(&puzzle, &entries, &notes.unwrap_or_default(), &solver))
}

/// One puzzle as a picture, with the digits of any `solution` in its holes.
#[wasm_bindgen]
pub fn svg(text: &str, solution: Option<String>, options: Vec<String>) -> Result<String> {
    let mut options = arguments::named(&options);
    let (width, caption) = (options.take("width")?, options.take("caption")?);
    let puzzle = reading(options)?.0.one(text).map_err(|error| JsError::new(&advise(&error)))?;
    puzzle.supports(Task::Printing)?;
    let solution = solution.map(|text| puzzle.shape().read_board(&text)).transpose();
    let solution = solution.map_err(|cause| JsError::new(&format!("solution: {cause}")))?;
    let picture = match &solution {
        Some(solution) => Picture::solution(&puzzle, solution),
        None => Picture::puzzle(&puzzle),
    };
    let picture = width.into_iter().try_fold(picture, Picture::width)?;
    Ok(caption.into_iter().try_fold(picture, Picture::caption)?.svg())
}

/// The puzzles of one call.
struct Input {
    texts: Vec<String>,
    notes: Option<Vec<f64>>,
}

impl Input {
    /// A text that is no puzzle throws. One with a rule that we cannot read is answered `unsupported`.
    fn answer(&self, question: impl Question, options: Named) -> Result<String> {
        let mut refused = Vec::new();
        let (puzzles, solver) = self.read(options, Some(&mut refused))?;
        let (mut answered, mut all) = (question.ask_all(&puzzles, &solver).into_iter(), Vec::new());
        for (index, failure) in refused {
            all.extend(answered.by_ref().take(index - all.len()));
            all.push(question.refused(failure));
        }
        all.extend(answered);
        to_json(&all)
    }

    /// For a question whose answer has no status, so that any text that cannot be read throws.
    fn puzzles(&self, options: Named) -> Result<(Vec<Puzzle>, Solver)> {
        self.read(options, None)
    }

    fn read(
        &self,
        options: Named,
        mut refused: Option<&mut Vec<(usize, Failure)>>,
    ) -> Result<(Vec<Puzzle>, Solver)> {
        let ((reading, solver), mut puzzles) = (reading(options)?, Vec::new());
        for (index, text) in self.texts.iter().enumerate() {
            match (reading.one(text), &self.notes) {
                (Ok(puzzle), None) => puzzles.push(puzzle),
                (Ok(puzzle), Some(notes)) => {
                    let notes = arguments::notes(notes, puzzle.shape())?;
                    puzzles.push(puzzle.with_notes(&notes));
                }
                (Err(error), _) => match refused.as_mut().zip(refusal(&error)) {
                    Some((refused, failure)) => refused.push((index, failure)),
                    None => return Err(self.error(index, &advise(&error))),
                },
            }
        }
        Ok((puzzles, solver))
    }

    fn error(&self, index: usize, cause: &str) -> JsError {
        match self.texts.len() {
            1 => JsError::new(cause),
            _ => JsError::new(&format!("at index {index}: {cause}")),
        }
    }
}

/// The failure that keeps the place of a text, unless that is no puzzle at all.
fn refusal(error: &ReadError) -> Option<Failure> {
    Some(Failure::from(error)).filter(|failure| *failure != Failure::Unreadable)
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

//! A puzzle as it was read, with what came with it.

use super::{ReadOptions, cells::Sides, item::Item};
use crate::{
    grid::{Board, Puzzle, Shape},
    rules::Rules,
    text::{
        About, Entry,
        error::ReadError,
        fields::Fields,
        variant::{self, Document},
    },
};

/// A puzzle, and where it stood in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Whether it was written on one line.
    pub one_line: bool,
    pub(super) extras: Option<Box<Extras>>,
}

/// What came with a puzzle. Most have nothing, and pay for one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub fields: Option<Fields>,
    pub solution: Option<Result<Board, String>>,
    pub about: Option<Box<About>>,
}

impl Extras {
    #[inline]
    pub fn boxed(self) -> Option<Box<Self>> {
        (self.fields.is_some() || self.solution.is_some() || self.about.is_some())
            .then(|| self.into())
    }
}

impl Record {
    #[inline]
    pub(super) fn new(puzzle: Puzzle, line: u64, one_line: bool) -> Self {
        Self { puzzle, line, one_line, extras: None }
    }

    /// The rest of its row, if it came from a table and the options
    /// [keep fields](ReadOptions::keep_fields).
    #[inline]
    pub fn fields(&self) -> Option<&Fields> {
        self.extras.as_ref()?.fields.as_ref()
    }

    /// The solution that the input states for it, or why that is no board, if the options
    /// [keep solutions](ReadOptions::keep_solutions). It may be incomplete, wrong or of
    /// another size.
    pub fn solution(&self) -> Option<Result<&Board, &str>> {
        Some(self.extras.as_ref()?.solution.as_ref()?.as_ref().map_err(String::as_str))
    }

    /// Its title, author and text: those in its [fields](Self::fields), or else those in its link or
    /// its editor's file.
    pub fn about(&self) -> About {
        let own = self.extras.as_ref().and_then(|extras| extras.about.as_deref());
        self.fields().map(About::in_fields).unwrap_or_default().or(own.unwrap_or(&About::default()))
    }

    /// Holds `item` to the options. `last` is for [`with_added`].
    pub(super) fn of(
        item: Item,
        options: &ReadOptions,
        last: &mut Option<[Rules; 2]>,
    ) -> Result<Self, ReadError> {
        let Item { content, line, one_line, is_cells, mut beside, .. } = item;
        let mut checked = |mut document: Document| {
            if let Some((_, error)) = beside.unmet_claim(&document.puzzle, options) {
                return Err(error);
            }
            document.solution = document.solution.or(beside.solution.clone().and_then(Result::ok));
            document = with_boxes(document, beside.boxes, is_cells, options)?;
            if !options.added.is_empty() {
                let rules = with_added(document.puzzle.rules(), options, last)?;
                document.puzzle = document.puzzle.with_rules(rules);
            }
            if !options.typed_rules_only {
                document.check_typed_rules(&options.solver)?;
            }
            Ok(document)
        };
        let document = content.and_then(|own| checked(own).map_err(|error| error.on_line(line)));
        let Document { puzzle, solution, about, .. } = document.map_err(|mut error| {
            error.0.fields = beside.fields.take();
            error
        })?;
        let reshaped = |own: Board| own.on(puzzle.shape()).unwrap_or(own);
        let solution = beside.solution.or(solution.map(Ok)).filter(|_| options.keeps_solutions);
        let extras = Extras {
            fields: beside.fields,
            solution: solution.map(|own| own.map(reshaped)),
            about,
        };
        Ok(Self { puzzle, line, one_line, extras: extras.boxed() })
    }
}

impl<'a> Entry<'a> {
    /// Adds the solution that the input states for `record`, right or wrong. `None` stands for a
    /// record that could not be read.
    #[inline]
    #[must_use]
    pub fn stated_solution(mut self, record: Option<&'a Record>) -> Self {
        self.solution = record.and_then(Record::solution).and_then(Result::ok);
        self.keeps_solution = true;
        self
    }
}

/// `rules` with those that the options add. The `last` rules, before and after that, are most likely the
/// same, and the puzzles then share what has been worked out from them.
pub(super) fn with_added(
    rules: Rules,
    options: &ReadOptions,
    last: &mut Option<[Rules; 2]>,
) -> Result<Rules, ReadError> {
    let after = match last.take() {
        Some([before, after]) if before == rules => after,
        _ => rules
            .with_all(options.added.clone())
            .map_err(|own| fault!("cannot add the variant: {own}"))?,
    };
    Ok(last.insert([rules, after])[1].clone())
}

/// Gives `document` the boxes that the input has `stated` beside it, or that the options ask for.
fn with_boxes(
    mut document: Document,
    stated: Option<Sides>,
    is_cells: bool,
    options: &ReadOptions,
) -> Result<Document, ReadError> {
    let (puzzle, own) = (&document.puzzle, document.puzzle.shape());
    if !own.is_told_by_cells() || own.has_gaps() {
        return options.allow_irregular(own).map(|()| document);
    }
    let stated = stated.map(|stated| stated.fit(own.size())).transpose()?;
    let shape = options.shape_of(own.size(), stated.or(Some(own)))?;
    let name = |shape: Shape| format!("{}x{} boxes", shape.box_rows(), shape.box_columns());
    if shape == own && stated.is_none_or(|stated| stated == shape) {
        return Ok(document);
    }
    let rules = puzzle.rules();
    // Mere cells, and a format that knows only the usual boxes, leave them open.
    let is_open =
        !document.states_boxes && Shape::of_size(own.size()) == Ok(own) && rules.has_boxes();
    let stated = match stated.filter(|&stated| stated != shape) {
        Some(stated) => name(stated),
        None if is_cells || is_open => {
            document.puzzle = variant::boxes::rebuilt(puzzle, shape, rules.list().to_vec())?;
            return Ok(document);
        }
        None if rules.has_boxes() => name(own),
        None => "no boxes".into(),
    };
    Err(fault!("the puzzle has {stated}, but {} were asked for", name(shape)))
}

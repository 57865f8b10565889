//! A step in words, or a run of singles.

use crate::{
    grid::{Notation, Shape},
    logic::Step,
};

/// Steps that are told together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage<'a> {
    /// One step, or several singles.
    pub steps: &'a [Step],
    /// Such as `3. X-wing (3.2):` or `4-9. Singles (1.5):`.
    pub title: String,
    /// A sentence, and an indented line for each chain.
    pub body: String,
}

impl<'a> Passage<'a> {
    /// `number` is that of the first step, if they are numbered.
    pub(super) fn new(
        steps: &'a [Step],
        number: Option<usize>,
        shape: Shape,
        notation: Notation,
    ) -> Self {
        let (name, body) = match steps {
            [step] => {
                let add_chain = |text, chain: &String| format!("{text}\n    {chain}");
                let body = step.details_in(notation).iter().fold(step.text(notation), add_chain);
                (step.technique().title(), body)
            }
            _ => {
                let placed = steps.iter().filter_map(Step::placement);
                let digits = placed
                    .map(|it| format!("{}={}", notation.cell(it.cell), shape.number_of(it.digit)));
                ("Singles", Vec::from_iter(digits).join(", ") + ".")
            }
        };
        let numbers = match (number, steps.len()) {
            (None, _) => String::new(),
            (Some(first), 1) => format!("{first}. "),
            (Some(first), count) => format!("{first}-{}. ", first + count - 1),
        };
        let rating = steps.iter().map(Step::rating).max().expect("a passage has a step");
        Self { steps, title: format!("{numbers}{name} ({rating}):"), body }
    }
}

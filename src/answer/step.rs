//! A step as a row of a table.

use serde::{Serialize, Serializer};

use crate::{
    grid::{Board, DigitSet, Notation, Shape},
    logic::{Candidate, Link, Reason, Step},
    text::{Datum, Row, RowSink},
};

pub(super) struct StepRow<'s> {
    pub puzzle: Option<String>,
    /// The step and its number, or what stands in for it.
    pub step: Result<(&'s Step, u64), Ending>,
    /// The board on which the step is taken.
    pub board: Option<Board>,
    /// Each cell's digit or candidates there, or where logic ends.
    pub candidates: Option<Vec<DigitSet>>,
    pub shape: Shape,
    pub notation: Notation,
}

/// Why there are no more steps.
pub(super) struct Ending {
    pub status: &'static str,
    pub text: Option<String>,
    /// As an ISS string.
    pub conflict: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct CandidateObject {
    /// Such as `C5`, for column C and row 5.
    cell: String,
    digit: u32,
}

/// One inference of a chain.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct LinkObject<'l> {
    cell: String,
    digit: u32,
    holds: bool,
    reason: String,
    /// The earlier links that it follows from.
    premises: &'l [usize],
    /// In a nested chain, which of the step's `inner` deductions it rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    inner: Option<u16>,
}

impl Row for StepRow<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        row.put("puzzle", self.puzzle.as_deref());
        match &self.step {
            &Ok((step, number)) => {
                row.put("step", number);
                Deduction { step, shape: self.shape, notation: self.notation }.fields(row);
                row.nest("details", &step.details_in(self.notation));
                row.put("board", self.board.as_ref().map(Datum::Board));
            }
            Err(Ending { status, text, conflict }) => {
                row.put("status", *status);
                text.iter().for_each(|text| row.put("text", text.as_str()));
                conflict.iter().for_each(|conflict| row.put("conflict", conflict.as_str()));
            }
        }
        if let Some(candidates) = &self.candidates {
            let numbers =
                |set: &DigitSet| Vec::from_iter(set.iter().map(|it| self.shape.number_of(it)));
            row.nest("candidates", &Vec::from_iter(candidates.iter().map(numbers)));
        }
    }
}

/// The fields that a step has wherever it stands: in a solution, or inside another step.
#[derive(Clone, Copy)]
struct Deduction<'s> {
    step: &'s Step,
    shape: Shape,
    notation: Notation,
}

impl Row for Deduction<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        let Self { step, shape, notation } = *self;
        row.put("technique", step.technique().name());
        if let Some(name) = step.chain_name() {
            row.nest("name", &name.name());
        }
        row.put("rating", step.rating());
        row.nest("cells", &Vec::from_iter(step.cells().iter().map(|&cell| notation.cell(cell))));
        row.nest("houses", &step.house_names(notation));
        let rules = step.rule_names(notation);
        if !rules.is_empty() {
            row.nest("rules", &rules);
        }
        row.nest("digits", &Vec::from_iter(step.digits().iter().map(|it| shape.number_of(it))));
        row.nest("place", &step.placement().map(|it| self.candidate(it)));
        row.nest("remove", &Vec::from_iter(step.removals().iter().map(|&it| self.candidate(it))));
        let chains =
            step.chains().iter().map(|chain| Vec::from_iter(chain.iter().map(|it| self.link(it))));
        row.nest("chains", &Vec::from_iter(chains));
        if !step.inner_steps().is_empty() {
            let inner = step.inner_steps().iter().map(|step| Self { step, shape, notation });
            row.nest("inner", &Vec::from_iter(inner));
        }
        row.put("text", &*step.text(notation));
    }
}

impl Serialize for Deduction<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_fields(serializer)
    }
}

impl Deduction<'_> {
    fn candidate(self, Candidate { cell, digit }: Candidate) -> CandidateObject {
        CandidateObject { cell: self.notation.cell(cell), digit: self.shape.number_of(digit) }
    }

    fn link(self, link: &Link) -> LinkObject<'_> {
        let reason = self.step.reason_name(link.reason, self.notation);
        let inner = if let Reason::Inner(index) = link.reason { Some(index) } else { None };
        let CandidateObject { cell, digit } = self.candidate(link.claim.candidate);
        LinkObject { cell, digit, holds: link.claim.holds, reason, premises: &link.premises, inner }
    }
}

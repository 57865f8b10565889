//! Steps as JSON objects, one a line.

use serde::Serialize;
use sudoku_dlx::{
    Board, Digit,
    logic::{Candidate, Link, Rating, Reason, Step},
};

use crate::proper::one_word;

#[derive(Serialize)]
struct StepObject<'a> {
    puzzle: String,
    step: usize,
    technique: &'a str,
    rating: f64,
    cells: Vec<String>,
    houses: Vec<String>,
    digits: Vec<u8>,
    place: Option<CandidateObject>,
    remove: Vec<CandidateObject>,
    chains: Vec<Vec<LinkObject<'a>>>,
    text: String,
    details: Vec<String>,
}

#[derive(Serialize)]
struct CandidateObject {
    cell: String,
    digit: u8,
}

#[derive(Serialize)]
struct LinkObject<'a> {
    #[serde(flatten)]
    candidate: CandidateObject,
    holds: bool,
    reason: String,
    premises: &'a [usize],
}

/// Step `number` of `puzzle`.
pub fn step(puzzle: &Board, number: usize, step: &Step) -> String {
    // A field that programs read as a number has no room for the `+` of `9.5+`.
    let tenths = if step.rating() == Rating::BEYOND { 95 } else { step.rating().tenths() };
    let object = StepObject {
        puzzle: one_word(puzzle),
        step: number,
        technique: step.technique().name(),
        rating: f64::from(tenths) / 10.0,
        cells: step.cells().iter().map(ToString::to_string).collect(),
        houses: step.houses().iter().map(ToString::to_string).collect(),
        digits: step.digits().iter().map(Digit::get).collect(),
        place: step.placement().as_ref().map(candidate),
        remove: step.removals().iter().map(candidate).collect(),
        chains: step.chains().iter().map(|chain| chain.iter().map(link).collect()).collect(),
        text: step.to_string(),
        details: step.details(),
    };
    serde_json::to_string(&object).expect("plain fields always serialise")
}

/// What stands in for the steps that a puzzle does not get.
pub fn status(puzzle: Option<&Board>, status: &str) -> String {
    serde_json::json!({ "puzzle": puzzle.map(one_word), "status": status }).to_string()
}

fn candidate(candidate: &Candidate) -> CandidateObject {
    CandidateObject { cell: candidate.cell.to_string(), digit: candidate.digit.get() }
}

fn link(link: &Link) -> LinkObject<'_> {
    let reason = match link.reason {
        Reason::Cell => "cell".to_owned(),
        Reason::House(house) => house.to_string(),
        Reason::Pattern(technique) => technique.to_string(),
        _ => "assumption".to_owned(),
    };
    let (claim, premises) = (link.claim, &link.premises);
    LinkObject { candidate: candidate(&claim.candidate), holds: claim.holds, reason, premises }
}

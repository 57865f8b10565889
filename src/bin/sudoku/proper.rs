//! Sorts out the puzzles that have exactly one solution: techniques mean nothing on any other.

use std::iter;

use sudoku_dlx::{
    Board, Puzzle, Shape, Solver, Verdict,
    cover::{End, Limits},
    text::{Entry, Format, Record, Writer},
};

use crate::{batch::Answers, options::SearchOptions, status::Status};

/// A puzzle with exactly one solution.
pub struct Proper {
    pub solution: Board,
    /// What is left of its time.
    pub limits: Limits,
}

/// Why a puzzle gets no full answer.
pub enum Flaw {
    /// With the cause, in words.
    NoSolution(String),
    Several,
    TimedOut,
    /// Ctrl-C.
    Stopped,
}

/// How many puzzles make a batch. Few, since a hard one takes a thousand times as long as an easy one.
pub fn batch_len(shape: Shape) -> usize {
    if shape.size() <= Shape::CLASSIC.size() { 32 } else { 1 }
}

/// Solves `records`. The time for each starts when it is drawn from the iterator.
pub fn sort_out<'a>(
    solver: &mut Solver,
    search: &'a SearchOptions,
    records: &'a [Record],
) -> impl Iterator<Item = (&'a Record, Result<Proper, Flaw>)> + use<'a> {
    // The first pays for the solving too, which counts on large boards, where it is the only one.
    let limits = iter::once(search.limits()).chain(iter::repeat_with(|| search.limits()));
    let found = solver.count_batch(records.iter().map(|record| &record.puzzle), Some(2));
    records.iter().zip(found).zip(limits).map(|((record, found), limits)| {
        let end = found.outcome.end;
        let proper = match found.into_verdict(&record.puzzle) {
            Verdict::Unique(solution) => Ok(Proper { solution, limits }),
            Verdict::Clash(clash) => Err(Flaw::NoSolution(format!("as the givens clash: {clash}"))),
            Verdict::NoSolution => Err(Flaw::NoSolution("though no givens clash".into())),
            Verdict::Several(_) => Err(Flaw::Several),
            Verdict::GaveUp => Err(end.into()),
        };
        (record, proper)
    })
}

impl From<End> for Flaw {
    fn from(end: End) -> Self {
        if end == End::Stopped { Self::Stopped } else { Self::TimedOut }
    }
}

impl Flaw {
    /// Tells the user, and returns the words that keep the puzzle's place; `None` after Ctrl-C.
    pub fn report(self, record: &Record, answers: &mut Answers) -> Option<&'static str> {
        let (words, status, message) = match self {
            Self::NoSolution(cause) => {
                ("no solution", Status::Negative, format!("no solution, {cause}"))
            }
            Self::Several => {
                let message = "the puzzle has several solutions, so logic cannot solve it";
                ("several solutions", Status::Negative, message.into())
            }
            Self::TimedOut => ("timeout", Status::GaveUp, "timed out".into()),
            Self::Stopped => return None,
        };
        answers.fail(record, status, message);
        Some(words)
    }
}

/// A board as one word: its `line` form, or where that runs out of letters, numbers and commas.
pub fn one_word(board: &Board) -> String {
    board.to_string().replace([' ', '\n'], ",")
}

/// A puzzle as one word: that of its givens, or a Sukaku line if it has pencil marks.
pub fn marked_word(puzzle: &Puzzle) -> String {
    let mut line = Vec::new();
    match Writer::new().write(Format::Line, &Entry::with_marks(puzzle), &mut line) {
        Ok(()) => String::from_utf8_lossy(line.trim_ascii_end()).into_owned(),
        Err(_) if puzzle.has_marks() => "unwritable".into(),
        Err(_) => one_word(puzzle.givens()),
    }
}

//! How hard is a puzzle for a person?

use std::fmt;

use super::{
    Answer, Failure, Question,
    nesting::{self, Nesting},
    proof::{self, Proof},
};
use crate::{
    grid::{Board, Puzzle},
    logic::{Grade, Rater, Rating, Stall, Technique},
    rules::Task,
    solve::Solver,
    text::{Entry, EntryFields, EntryRow, Row, RowSink},
};

/// Asks for a puzzle's difficulty, once it is proved to have exactly one solution.
#[derive(Clone, Debug, Default)]
pub struct Rate {
    pub(super) nesting: Nesting,
}

/// The answer to [`Rate`]. Its fields are `puzzle`, `solution`, `clues`, `rating`, `level`,
/// `technique` and `status`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated<'p> {
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'p Puzzle>,
    /// Its solution, unless there is a failure.
    pub solution: Option<Board>,
    /// How hard it is.
    pub result: Result<Grade, Failure>,
    is_nested: bool,
}

impl Rate {
    /// Rates on Sudoku Explainer's scale.
    pub fn new() -> Self {
        Self::default()
    }

    fn grade(
        &self,
        rater: &mut Rater,
        puzzle: &Puzzle,
        proof: Proof,
    ) -> Result<(Board, Grade), Failure> {
        let watch = |position: &_, grade: &Grade| self.nesting.report(position, grade.rating);
        match rater.rate_watching(puzzle, Rating::BEYOND, &proof.limits, watch) {
            Ok(grade) => Ok((proof.solution, grade)),
            Err(Stall::Interrupted(end)) => Err(end.into()),
            Err(Stall::Stuck) => unreachable!("there is no cap"),
        }
    }
}

impl Question for Rate {
    type Answer<'p> = Rated<'p>;

    fn ask_batch<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        solver: &Solver,
    ) -> impl Iterator<Item = Rated<'p>> {
        let mut rater = self.nesting.search().into_iter().fold(Rater::new(), Rater::nested_with);
        proof::prove(puzzles, Task::Rating, solver).map(move |(puzzle, solution, limits)| {
            let proof = solution.map(|solution| Proof { solution, limits });
            let (solution, result) = match proof.and_then(|it| self.grade(&mut rater, puzzle, it)) {
                Ok((solution, grade)) => (Some(solution), Ok(grade)),
                Err(failure) => (None, Err(failure)),
            };
            Rated { puzzle: Some(puzzle), solution, result, is_nested: self.nesting.is_on }
        })
    }

    fn batch_len(&self, like: &Puzzle, _: &Solver) -> usize {
        self.nesting.batch_len(proof::batch_len(like))
    }

    fn refused<'p>(&self, failure: Failure) -> Rated<'p> {
        Rated { puzzle: None, solution: None, result: Err(failure), is_nested: self.nesting.is_on }
    }
}

impl Rated<'_> {
    /// `unique`, or the [name](Failure::name) of the failure.
    pub fn status(&self) -> &'static str {
        self.failure().map_or("unique", Failure::name)
    }

    /// The line that Sudoku Explainer's `serate` prints, `PUZZLE ED=ER/EP/ED`, or else the
    /// [status](Self::status). As there, 20.0 stands for a step that not even nested chains find.
    pub fn serate(&self) -> String {
        let (Some(puzzle), Ok(grade)) = (self.puzzle, &self.result) else {
            return self.status().into();
        };
        let shown = |rating: Rating| match rating {
            Rating::BEYOND if self.is_nested && nesting::is_searched(puzzle) => "20.0".into(),
            _ => rating.to_string(),
        };
        let ratings = [grade.rating, grade.first_placement, grade.first_step].map(shown);
        format!("{puzzle} ED={}", ratings.join("/"))
    }
}

impl Answer for Rated<'_> {
    fn failure(&self) -> Option<&Failure> {
        self.result.as_ref().err()
    }

    fn warning(&self) -> Option<String> {
        nesting::warning(self.is_nested, self.puzzle?, self.result.as_ref().ok()?.rating)
    }
}

impl Row for Rated<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        let grade = self.result.as_ref().ok();
        let entry = (self.puzzle.map(Entry::with_marks).unwrap_or_default())
            .solution(self.solution.as_ref())
            .rating(grade.map(|grade| grade.rating))
            .technique(grade.and_then(|grade| grade.hardest))
            .status(self.status());
        let all = EntryFields { rating: true, technique: true, status: true, floor: true };
        EntryRow(&entry, all).fields(row);
    }
}

/// Shows the puzzle, its rating, its level and its hardest technique, each as one word.
impl fmt::Display for Rated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(puzzle), Ok(Grade { rating, hardest, .. })) = (self.puzzle, &self.result) else {
            return f.write_str(self.status());
        };
        let hardest = hardest.map_or("none", Technique::name);
        write!(f, "{puzzle} {rating} {} {hardest}", rating.level())
    }
}

//! A puzzle in a book, with what is known of it.

use super::{
    Picture, Words,
    words::{NUMBER, Word},
};
use crate::{
    grid::{Board, Puzzle, Shape},
    logic::{Level, Rating},
    rules::{Task, fill},
    solve::Verdict,
};

/// One numbered place in a book.
///
/// A puzzle that is not known to have exactly one solution is captioned with what is wrong with
/// it, so that it cannot pass for a sound one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) puzzle: Option<Puzzle>,
    pub(super) solution: Option<Board>,
    pub(super) caption: Caption,
    pub(super) rating: Option<Rating>,
}

/// What stands beside a puzzle's number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Caption {
    Sound(Option<Level>),
    Flawed(Word),
}

impl Entry {
    /// A puzzle, with what a [`Solver`](crate::Solver) said of it. One that does not
    /// [support](Puzzle::supports) printing only keeps its place.
    ///
    /// # Panics
    /// If the verdict holds a solution of another shape.
    pub fn new(puzzle: Puzzle, verdict: Verdict) -> Self {
        if puzzle.supports(Task::Printing).is_err() {
            return Self::unsupported();
        }
        let (solution, caption) = match verdict {
            Verdict::Unique(solution) => (Some(solution), Caption::Sound(None)),
            Verdict::Several(solution) => (Some(solution), Caption::Flawed(Word::SeveralSolutions)),
            Verdict::Clash(_) | Verdict::NoSolution => (None, Caption::Flawed(Word::NoSolution)),
            Verdict::GaveUp => (None, Caption::Flawed(Word::Unchecked)),
        };
        let fits = solution.as_ref().is_none_or(|solution| solution.shape() == puzzle.shape());
        assert!(fits, "the verdict is of another puzzle");
        Self { puzzle: Some(puzzle), solution, caption, rating: None }
    }

    /// Stands in for a puzzle that could not be read, so that later ones keep their numbers.
    pub fn unreadable() -> Self {
        Self {
            puzzle: None,
            solution: None,
            caption: Caption::Flawed(Word::Unreadable),
            rating: None,
        }
    }

    /// Does as [`Entry::unreadable`] for a puzzle whose rules cannot be printed.
    pub fn unsupported() -> Self {
        Self { caption: Caption::Flawed(Word::Unsupported), ..Self::unreadable() }
    }

    /// Labels the puzzle with this level, if it has exactly one solution.
    #[must_use]
    pub fn level(mut self, level: Level) -> Self {
        if let Caption::Sound(label) = &mut self.caption {
            *label = Some(level);
        }
        self
    }

    /// Labels the puzzle with the level of this rating, by which it can also be sorted.
    #[must_use]
    pub fn rating(self, rating: Rating) -> Self {
        Self { rating: Some(rating), ..self.level(rating.level()) }
    }

    /// The puzzle's grid by itself, unless it could not be read or cannot be printed.
    pub fn picture(&self) -> Option<Picture<'_>> {
        self.puzzle.as_ref().map(Picture::puzzle)
    }

    /// The solution's grid by itself, if one was found.
    pub fn solution_picture(&self) -> Option<Picture<'_>> {
        Some(Picture::solution(self.puzzle.as_ref()?, self.solution.as_ref()?))
    }

    /// The puzzle's board, if it has a [picture](Self::picture).
    pub fn shape(&self) -> Option<Shape> {
        self.puzzle.as_ref().map(Puzzle::shape)
    }

    /// `pattern` with `number` for `{n}`, and for `{level}` the puzzle's level or flaw in these words.
    pub fn caption(&self, pattern: &str, number: u64, words: &Words) -> String {
        let level = words.replacement(self.word()).unwrap_or(self.word().english());
        fill(pattern, &[(NUMBER, number.to_string()), ("{level}", level.into())])
    }

    /// The same with the word's name, such as `hard` or `no-solution`, which any file system takes.
    pub fn file_name(&self, pattern: &str, number: u64) -> String {
        fill(pattern, &[(NUMBER, number.to_string()), ("{level}", self.word().name().into())])
    }

    /// Its level, or its flaw.
    pub(super) fn word(&self) -> Word {
        match self.caption {
            Caption::Sound(level) => level.map_or(Word::Unrated, Word::from),
            Caption::Flawed(flaw) => flaw,
        }
    }

    /// The level that the puzzle is labelled with.
    pub(super) fn label(&self) -> Option<Level> {
        match self.caption {
            Caption::Sound(level) => level,
            Caption::Flawed(_) => None,
        }
    }
}

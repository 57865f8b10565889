//! Puzzles on their way into a `Bank`.

use pyo3::prelude::*;
use sudoku_dlx::{
    Board, Puzzle, Shape,
    logic::Rating,
    text::{Entry, Format},
};

use crate::{
    columns::{self, Boards, Object, Words},
    input::Input,
    job::Job,
    show, value_error,
};

/// The fields of a `Bank`: puzzles, solutions, ratings, levels and texts.
pub type Fields<'py> = (
    Object<'py>,
    Option<Object<'py>>,
    Option<Object<'py>>,
    Option<Object<'py>>,
    Option<Vec<String>>,
);

/// Puzzles of one size, with what is known of them.
pub struct Bank {
    givens: Boards,
    /// Empty until a puzzle has a solution.
    solutions: Boards,
    ratings: Vec<f64>,
    levels: Words,
    /// Each puzzle in full. Empty until there is one whose givens do not say all.
    texts: Vec<String>,
}

impl Bank {
    /// Makes room for `count` puzzles.
    pub fn new(size: usize, count: u64) -> PyResult<Self> {
        Ok(Self {
            givens: Boards::new(size, count)?,
            solutions: Boards::new(size, 0)?,
            ratings: Vec::new(),
            levels: Words::default(),
            texts: Vec::new(),
        })
    }

    pub fn size(&self) -> usize {
        self.givens.size
    }

    pub fn len(&self) -> usize {
        self.givens.len()
    }

    pub fn push(&mut self, puzzle: &Puzzle, solution: Option<&Board>) -> PyResult<()> {
        let is_bare = puzzle.is_plain()
            && Shape::of_size(self.size()) == Ok(puzzle.shape())
            && !puzzle.givens().looks_overlapped();
        if !is_bare || !self.texts.is_empty() {
            self.spell_out()?;
            self.texts.push(text(puzzle)?);
        }
        if solution.is_some() || !self.solutions.cells.is_empty() {
            let missing = self.len() - self.solutions.len();
            self.solutions.reserve(missing as u64 + 1)?;
            (0..missing).for_each(|_| self.solutions.push(None));
            self.solutions.push(solution);
        }
        self.givens.reserve(1)?;
        self.givens.push(Some(puzzle.givens()));
        Ok(())
    }

    /// Appends puzzles that have no ratings. Either both banks have solutions, or neither.
    pub fn append(&mut self, mut more: Self) -> PyResult<()> {
        if !self.texts.is_empty() || !more.texts.is_empty() {
            self.spell_out()?;
            more.spell_out()?;
            self.texts.append(&mut more.texts);
        }
        self.solutions.append(&more.solutions)?;
        self.givens.append(&more.givens)
    }

    /// Adds the rating of the last puzzle. Either all have one, or none.
    pub fn rate(&mut self, rating: Rating) {
        self.ratings.push(rating.into());
        self.levels.push(rating.level().name());
        debug_assert_eq!(self.ratings.len(), self.len());
    }

    /// Gives a text to the puzzles that have needed none so far.
    fn spell_out(&mut self) -> PyResult<()> {
        let size = self.size();
        for values in self.givens.cells.chunks_exact(size * size).skip(self.texts.len()) {
            let shape = Shape::of_size(size).expect("a bare puzzle has the usual boxes");
            let board = Board::from_values(shape, values).expect("these values came from a board");
            self.texts.push(text(&board.into())?);
        }
        Ok(())
    }

    pub fn into_fields(self, py: Python<'_>) -> PyResult<Fields<'_>> {
        let (is_solved, is_rated) = (!self.solutions.cells.is_empty(), !self.ratings.is_empty());
        Ok((
            self.givens.into_array(py, false),
            is_solved.then(|| self.solutions.into_array(py, false)),
            is_rated.then(|| columns::numbers(py, self.ratings, false)).transpose()?,
            is_rated.then(|| self.levels.into_array(py, false)).transpose()?,
            Some(self.texts).filter(|texts| !texts.is_empty()),
        ))
    }
}

/// Text that is read back as the same puzzle.
pub fn text(puzzle: &Puzzle) -> PyResult<String> {
    let format = if Format::Line.fits(puzzle.shape()) { Format::Line } else { Format::Jsonl };
    show::write(format, &Entry::with_marks(puzzle))
}

/// The puzzles as they are.
#[pyfunction]
pub fn gather<'py>(py: Python<'py>, input: Input<'py>) -> PyResult<Fields<'py>> {
    let job = Job::default();
    let puzzles = input.puzzles(py, &job)?;
    let mut bank = Bank::new(puzzles.size()?, puzzles.len() as u64)?;
    job.here(py, || puzzles.try_for_each(&job, |puzzle| bank.push(puzzle, None)))??;
    bank.into_fields(py)
}

/// The text of the one puzzle in `input`, and its rows.
#[pyfunction]
pub fn one(py: Python<'_>, input: Input<'_>) -> PyResult<(String, usize)> {
    let puzzles = input.puzzles(py, &Job::default())?;
    match puzzles.len() {
        1 => Ok((text(&puzzles.get(0..1)[0])?, puzzles.shape().rows())),
        found => Err(value_error(format!("expected one puzzle, found {found}"))),
    }
}

/// Boards that must have this `size`, without any rules.
#[pyfunction]
pub fn boards<'py>(py: Python<'py>, input: Input<'py>, size: usize) -> PyResult<Object<'py>> {
    gather(py, input.of_size(size)?).map(|(givens, ..)| givens)
}

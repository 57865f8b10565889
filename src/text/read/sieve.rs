//! Keeps solutions and saved games from counting as further puzzles.

use std::collections::VecDeque;

use super::{Outcome, Record, label::Role};
use crate::grid::{Board, Puzzle};

/// After this many solutions with no puzzle, the input is taken to be a file of solutions.
const MOST_HELD: usize = 4;

/// The records that are ready, and what is needed to judge the next.
#[derive(Default)]
pub(super) struct Sieve {
    pub ready: VecDeque<Outcome>,
    /// The latest puzzle.
    last: Option<Record>,
    /// Solutions that came before any puzzle. They are the records if no puzzle comes.
    held: Vec<Record>,
    has_puzzles: bool,
    has_records: bool,
    /// Full boards are now under a heading such as `Answers`.
    in_solutions: bool,
}

impl Sieve {
    pub fn push(&mut self, outcome: Outcome, role: Role) {
        self.in_solutions |= role == Role::Solutions;
        match outcome {
            Ok(record) if self.is_aside(&record, role) => self.set_aside(record),
            outcome => {
                self.note(outcome.as_ref().ok().cloned());
                self.ready.push_back(outcome);
            }
        }
    }

    /// Takes note of a puzzle, or of a record that should have been one.
    pub fn note(&mut self, record: Option<Record>) {
        self.last = record;
        (self.has_puzzles, self.has_records, self.in_solutions) = (true, true, false);
        self.held.clear();
    }

    fn is_aside(&self, record: &Record, role: Role) -> bool {
        let board = record.puzzle.givens();
        let extends_last = || self.last.as_ref().is_some_and(|last| extends(board, &last.puzzle));
        let shares_line = || {
            self.last
                .as_ref()
                .is_some_and(|last| last.line == record.line && !last.puzzle.givens().is_full())
        };
        match role {
            Role::State => true,
            Role::Solution | Role::Solutions => {
                board.is_full() || board.clue_count() == 0 || extends_last()
            }
            _ if !board.is_full() => false,
            _ => self.in_solutions || ((role == Role::Mention || shares_line()) && extends_last()),
        }
    }

    fn set_aside(&mut self, record: Record) {
        if !self.has_puzzles {
            self.held.push(record);
            if self.held.len() > MOST_HELD {
                self.release();
            }
        }
    }

    /// Gives up waiting for a puzzle. Returns whether there has been any record.
    pub fn release(&mut self) -> bool {
        self.has_records |= !self.held.is_empty();
        self.ready.extend(self.held.drain(..).map(Ok));
        self.has_records
    }

    /// The latest puzzle, unless an error came after it.
    pub fn last(&self) -> Option<&Record> {
        self.last.as_ref()
    }
}

/// Whether `board` has all the givens of `puzzle`.
fn extends(board: &Board, puzzle: &Puzzle) -> bool {
    let pairs = puzzle.givens().values().iter().zip(board.values());
    board.shape() == puzzle.shape() && { pairs }
        .all(|(&given, &value)| given == 0 || given == value)
}

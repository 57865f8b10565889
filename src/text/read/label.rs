//! What a title, a key or a column's name says about the board that goes with it.
//!
//! These words never decide whether a line is a title, but only which board is a puzzle and which
//! its solution.

use super::chars::*;
use crate::grid::Shape;

/// The part that a board plays, by its label. Later roles are stronger reasons to set it aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Unknown,
    /// `grid`, `Sudoku 3`.
    Board,
    /// `puzzle`, `quizzes`: a field of this name must hold a puzzle.
    Puzzle,
    /// `Puzzle 3 has one solution`: a solution may follow, or may not.
    Mention,
    /// `Solution to puzzle 3`.
    Solution,
    /// `Answers`: a whole section of them.
    Solutions,
    /// `[State]`, `notes`: a game in progress, or other data in the shape of a board.
    State,
}

const ROLES: [(Role, &str); 5] = [
    (Role::Puzzle, "puzzle puzzles quiz quizzes question questions problem problems mission input"),
    (Role::Solution, "solution solved answer soln sol soluci?n l?sung soluzione solu??o oplossing"),
    (Role::Board, "board boards grid grids sudoku sudokus game games initial start unsolved"),
    (Role::Solutions, "solutions answers"),
    (Role::State, "state current progress notes candidates pencilmarks mask fixed"),
];
/// Words that leave a label's meaning as it is.
const FILLERS: &str =
    "the a an of to for is no nr number key unique correct final full here s str string";

impl Role {
    pub fn of(label: &[u8]) -> Self {
        let (mut role, mut is_exact) = (Self::Unknown, true);
        for word in label.names() {
            match ROLES.iter().find(|(_, list)| word.is_among(list)) {
                Some(&(own, _)) => role = role.max(own),
                None => is_exact = is_exact && word.is_among(FILLERS),
            }
        }
        match role {
            _ if is_exact => role,
            Self::Solution | Self::Solutions => Self::Mention,
            Self::Puzzle => Self::Board,
            Self::State => Self::Unknown,
            _ => role,
        }
    }

    /// The role of a title. One such as `Notes` sets a board aside only if that could be a solution.
    pub fn of_title(title: &[u8]) -> Self {
        match Self::of(title) {
            Self::State if !title.trim_ascii().starts_with(b"[") => Self::Solution,
            role => role,
        }
    }

    /// The role of a key or a column. Any mention of a solution in its name makes it one.
    pub fn of_field(name: &[u8]) -> Self {
        match Self::of(name) {
            Self::Mention | Self::Solutions => Self::Solution,
            role => role,
        }
    }

    /// Whether the board may be something other than a puzzle.
    pub fn is_aside(self) -> bool {
        self >= Self::Mention
    }
}

/// The label of a row or a column, as a position in its sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ordinal {
    Number(usize),
    Letter(u8),
}

impl Ordinal {
    /// Reads `3`, `C`, `r3` or `Column3`.
    pub fn of(word: &[u8]) -> Option<Self> {
        let word = word.trimmed(|byte| matches!(byte, b'*' | b'.'));
        let digits = &word[word.run(|byte| is_letter(byte) || b"_ ".contains(&byte))..];
        match word {
            [letter] if digits.is_empty() => Some(Self::Letter(letter.to_ascii_uppercase())),
            _ => digits.number().filter(|_| digits.len() <= 2).map(Self::Number),
        }
    }

    /// Whether there are four `words` or more, and they count up from the start. Some leave out `I`.
    pub fn counts<'w>(mut words: impl Iterator<Item = &'w [u8]>) -> bool {
        use Ordinal::{Letter, Number};
        let step = |(count, previous), word| {
            let own = Self::of(word)?;
            let follows = match (previous, own) {
                (Some(Number(previous)), Number(own)) => own == previous + 1,
                (Some(Letter(previous)), Letter(own)) => {
                    own == previous + 1 || [previous, own] == *b"HJ"
                }
                (previous, Letter(b'A')) => matches!(previous, None | Some(Number(9))),
                (previous, own) => previous.is_none() && matches!(own, Number(0 | 1)),
            };
            follows.then_some((count + 1, Some(own)))
        };
        words.try_fold((0, None), step).is_some_and(|(count, _)| count >= Shape::MIN_SIZE)
    }
}

//! What a title, a key or a column name says about the board that goes with it.

use super::symbol::{FOREIGN_LETTER, is_letter};

/// The part that a board plays, by its label. Later roles are stronger reasons to skip it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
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

const ROLES: [(Role, &[&str]); 5] = [
    (
        Role::Board,
        &[
            "board", "boards", "grid", "grids", "sudoku", "sudokus", "game", "games", "initial",
            "start", "unsolved",
        ],
    ),
    (
        Role::Puzzle,
        &[
            "puzzle",
            "puzzles",
            "quiz",
            "quizzes",
            "question",
            "questions",
            "problem",
            "problems",
            "mission",
        ],
    ),
    (
        Role::Solution,
        &[
            "solution",
            "solved",
            "answer",
            "soln",
            "sol",
            "soluci?n",
            "l?sung",
            "soluzione",
            "solu??o",
            "oplossing",
        ],
    ),
    (Role::Solutions, &["solutions", "answers"]),
    (
        Role::State,
        &[
            "state",
            "current",
            "progress",
            "notes",
            "candidates",
            "pencilmarks",
            "mask",
            "fixed",
            "regions",
        ],
    ),
];
const LEVELS: &[&str] = &[
    "easy",
    "simple",
    "medium",
    "moderate",
    "hard",
    "expert",
    "evil",
    "fiendish",
    "extreme",
    "level",
    "difficulty",
    "rating",
    "clues",
    "set",
    "part",
    "section",
];
/// Words that leave a label's meaning as it is.
const FILLERS: &[&str] = &[
    "the", "a", "an", "of", "to", "for", "is", "no", "nr", "number", "key", "unique", "correct",
    "final", "full", "here", "s", "str", "string",
];

impl Role {
    pub fn of(label: &[u8]) -> Self {
        let (mut role, mut is_exact) = (Self::Unknown, true);
        for word in words(label) {
            match ROLES.iter().find(|(_, list)| is_among(word, list)) {
                Some(&(own, _)) => role = role.max(own),
                None => is_exact &= is_among(word, FILLERS),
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

    /// The role of a title. One such as `Notes` hides only a board that looks the part.
    pub fn of_title(title: &[u8]) -> Self {
        match Self::of(title) {
            Self::State => Self::Solution,
            role => role,
        }
    }

    /// The role of a key or a column, whose name is never idle talk.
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

/// Whether `line` reads like a title or a remark that goes with a puzzle.
pub(super) fn is_about_puzzles(line: &[u8]) -> bool {
    let is_topical =
        |word| is_among(word, LEVELS) || ROLES.iter().any(|(_, list)| is_among(word, list));
    let is_denial = |word| is_among(word, &["not", "bad", "invalid", "broken"]);
    (line.contains(&b':') || words(line).any(is_topical)) && !words(line).any(is_denial)
}

/// Whether `word` is in `list`, in any case. A `?` there stands for a letter outside ASCII.
pub(super) fn is_among(word: &[u8], list: &[&str]) -> bool {
    let fold = |&byte: &u8| if byte == FOREIGN_LETTER { b'?' } else { byte.to_ascii_lowercase() };
    let is_word =
        |own: &[u8]| own.len() == word.len() && word.iter().map(fold).eq(own.iter().copied());
    list.iter().any(|own| is_word(own.as_bytes()))
}

/// The runs of letters in `label`; `solvedBoard` has two.
pub(super) fn words(label: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = label.split(|&byte| !is_letter(byte));
    runs.flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_label_names_a_solution() {
        for (label, role) in [
            ("Solution to puzzle 3:", Role::Solution),
            ("solvedBoard", Role::Solution),
            ("Puzzles with solutions", Role::Mention),
            ("[State]", Role::State),
            ("State championship", Role::Unknown),
            ("puzzle_id", Role::Board),
            ("QUIZZES", Role::Puzzle),
        ] {
            assert_eq!(Role::of(label.as_bytes()), role, "{label}");
        }
    }
}

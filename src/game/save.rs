//! The saved form of a game: JSON that names its format. `docs/play.md` lists the fields.

use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Clock, Game, GameError, Move, Settings, clock::milliseconds, kit::Kit};
use crate::{
    grid::{Board, Digit, DigitSet, Puzzle, Shape},
    logic::Level,
    rules::Task,
    solve::Verdict,
    text::Iss,
};

/// The format of settings and of classic games, which every version reads.
const FIRST_FORMAT: u64 = 1;
/// The format that adds a variant's rules.
const RULES_FORMAT: u64 = 2;
/// The format that adds boards which are not regular.
const BOARDS_FORMAT: u64 = 3;
pub(super) const NEWEST_FORMAT: u64 = BOARDS_FORMAT;

/// The oldest format that holds a game of `puzzle`, so that the most versions can open it.
fn format_for(puzzle: &Puzzle) -> u64 {
    match puzzle.shape().is_regular() {
        true if puzzle.is_classic() => FIRST_FORMAT,
        true => RULES_FORMAT,
        false => BOARDS_FORMAT,
    }
}

fn damaged(cause: impl ToString) -> GameError {
    GameError::Damaged(cause.to_string())
}

/// A file's `format`, if it is known to be ours.
fn format_of(bytes: &[u8]) -> Result<u64, GameError> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format {
        0 => Err(damaged("there is no format 0")),
        known @ ..=NEWEST_FORMAT => Ok(known),
        newer => Err(GameError::Newer(newer)),
    }
}

impl Settings {
    /// The settings as a file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(FIRST_FORMAT, self)
    }

    /// Reads what [`Settings::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GameError> {
        format_of(bytes).and_then(|_| serde_json::from_slice(bytes).map_err(damaged))
    }
}

/// Writes `format`, and then the fields.
fn encode(format: u64, fields: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct File<T> {
        format: u64,
        #[serde(flatten)]
        fields: T,
    }
    let json = serde_json::to_string_pretty(&File { format, fields });
    (json.expect("strings and numbers always make JSON") + "\n").into_bytes()
}

#[derive(Serialize, Deserialize)]
struct Fields {
    player: String,
    level: Option<String>,
    #[serde(rename = "box")]
    boxes: (usize, usize),
    /// An ISS string with no givens, or `samurai`. Only format 1 lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    givens: Vec<String>,
    marks: Option<Vec<String>>,
    solution: Option<Vec<String>>,
    ambiguous: bool,
    moves: Vec<String>,
    undone: usize,
    hints: u32,
    revealed: bool,
    given_up: bool,
    elapsed_ms: u64,
    last_played_ms: u64,
}

impl Game {
    /// The game as a file's contents: the puzzle, every move, the time and the help taken.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = self.shape();
        let marks = shape.cells().map(|cell| spaced(self.puzzle.allowed(cell)));
        let rules = (self.kit.rules)(&self.puzzle);
        encode(
            format_for(&self.puzzle),
            &Fields {
                rules,
                player: self.player.clone(),
                level: self.level.map(|level| level.name().to_owned()),
                boxes: (shape.box_rows(), shape.box_columns()),
                givens: write_rows(self.puzzle.givens()),
                marks: self.puzzle.has_marks().then(|| marks.collect()),
                solution: self.solution().map(write_rows),
                ambiguous: self.ambiguous,
                moves: self.moves.iter().copied().map(write_move).collect(),
                undone: self.moves.len() - self.made,
                hints: self.hints,
                revealed: self.revealed,
                given_up: self.given_up,
                elapsed_ms: milliseconds(self.clock.elapsed()),
                last_played_ms: self.last_played.duration_since(UNIX_EPOCH).map_or(0, milliseconds),
            },
        )
    }

    /// Reads what [`Game::to_bytes`] wrote, with the clock paused. Every move is played again
    /// under the rules, so any bytes at all give either a sound game or an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GameError> {
        let saved = Fields::read(bytes)?;
        let blank = Iss::blank(saved.boxes, saved.rules.as_deref()).map_err(damaged)?;
        Self::replay(&saved, &blank, Kit::WHOLE)
    }

    /// Does [`Game::from_bytes`] for a sound save of a classic puzzle, of any size, that does not have
    /// several solutions. A program that has no other games links far less this way.
    pub fn classic_from_bytes(bytes: &[u8]) -> Option<Self> {
        let saved = Fields::read(bytes).ok().filter(|it| it.rules.is_none() && !it.ambiguous)?;
        let shape = Shape::with_boxes(saved.boxes.0, saved.boxes.1).ok()?;
        let blank = Some(Puzzle::from(Board::empty(shape))).filter(Puzzle::is_classic)?;
        Self::replay(&saved, &blank, Kit::CLASSIC).ok()
    }

    fn replay(saved: &Fields, blank: &Puzzle, kit: &'static Kit) -> Result<Self, GameError> {
        let mut game = saved.new_game(blank, kit)?;
        for (number, text) in (1..).zip(&saved.moves) {
            let action =
                read_move(text).ok_or_else(|| damaged(format!("move {number} is unknown")))?;
            game.play(action).map_err(|why| damaged(format!("move {number}: {why}")))?;
        }
        let made = saved.moves.len().checked_sub(saved.undone);
        if saved.undone > 0 {
            game.go_back_to(made.ok_or_else(|| damaged("more moves are undone than were made"))?);
        }
        let last_played = UNIX_EPOCH.checked_add(Duration::from_millis(saved.last_played_ms));
        Ok(Self {
            clock: Clock::paused_at(Duration::from_millis(saved.elapsed_ms)),
            hints: saved.hints,
            revealed: saved.revealed,
            given_up: saved.given_up,
            last_played: last_played.ok_or_else(|| damaged("the date is out of range"))?,
            ..game
        })
    }
}

impl Fields {
    fn read(bytes: &[u8]) -> Result<Self, GameError> {
        let format = format_of(bytes)?;
        let saved: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if saved.rules.is_some() != (format >= RULES_FORMAT) {
            return Err(damaged(format!("its rules do not go with format {format}")));
        }
        Ok(saved)
    }

    /// The game before its first move, on the board and under the rules of `blank`.
    fn new_game(&self, blank: &Puzzle, kit: &'static Kit) -> Result<Game, GameError> {
        let shape = blank.shape();
        let puzzle: Puzzle = match &self.marks {
            None => read_rows(shape, &self.givens)?.into(),
            Some(marks) => read_marks(shape, marks).ok_or_else(|| damaged("unreadable marks"))?,
        };
        let verdict = match &self.solution {
            None => Verdict::NoSolution,
            Some(rows) if self.ambiguous => Verdict::Several(read_rows(shape, rows)?),
            Some(rows) => Verdict::Unique(read_rows(shape, rows)?),
        };
        let level = self.level.as_deref().map(str::parse::<Level>).transpose();
        let level = level.map_err(|_| damaged("the level is unknown"))?;
        let puzzle = puzzle.with_rules(blank.rules());
        puzzle.supports(Task::Playing).map_err(|cause| damaged(GameError::from(cause)))?;
        Game::with_kit(kit, puzzle, verdict, &self.player, level).map_err(damaged)
    }
}

fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

fn write_rows(board: &Board) -> Vec<String> {
    board.values().chunks(board.shape().columns()).map(spaced).collect()
}

fn read_rows(shape: Shape, rows: &[String]) -> Result<Board, GameError> {
    let values = rows.iter().flat_map(|row| row.split_whitespace()).map(str::parse);
    let values: Vec<u8> = values.collect::<Result<_, _>>().map_err(damaged)?;
    Board::from_values(shape, &values).map_err(damaged)
}

fn read_digits<'a>(words: impl Iterator<Item = &'a str>) -> Option<DigitSet> {
    words.map(|word| Digit::new(word.parse().ok()?)).collect()
}

fn read_marks(shape: Shape, marks: &[String]) -> Option<Puzzle> {
    let sets = marks.iter().map(|digits| read_digits(digits.split_whitespace()));
    let sets = sets.collect::<Option<Vec<_>>>().filter(|sets| sets.len() == shape.cell_count())?;
    Some(Puzzle::with_marks(shape, |cell| sets[shape.index_of(cell)]))
}

fn write_move(action: Move) -> String {
    match action {
        Move::Write(cell, digit) => format!("write {cell} {digit}"),
        Move::Remove(cell) => format!("remove {cell}"),
        Move::Note(cell, digits) => format!("note {cell} {}", spaced(digits)),
        Move::FillNotes => "fill-notes".to_owned(),
        Move::ClearNotes => "clear-notes".to_owned(),
        Move::Restart => "restart".to_owned(),
    }
}

pub(super) fn read_move(text: &str) -> Option<Move> {
    let mut words = text.split_whitespace();
    let verb = words.next()?;
    let cell = words.next().map(str::parse).transpose().ok()?;
    let digits = read_digits(words)?;
    match (verb, cell) {
        ("write", Some(cell)) => Some(Move::Write(cell, digits.single()?)),
        ("remove", Some(cell)) if digits.is_empty() => Some(Move::Remove(cell)),
        ("note", Some(cell)) => Some(Move::Note(cell, digits)),
        ("fill-notes", None) => Some(Move::FillNotes),
        ("clear-notes", None) => Some(Move::ClearNotes),
        ("restart", None) => Some(Move::Restart),
        _ => None,
    }
}

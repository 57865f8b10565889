//! The saved form of a game: JSON that names its format. `docs/play.md` lists the fields.

use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::{
    Clock, Game, GameError, Move, Settings,
    clock::milliseconds,
    hint::{Stage, Told},
    kit::Kit,
    moves::read_digits,
};
use crate::{
    grid::{Board, Puzzle, Shape, words::join},
    logic::Level,
    rules::Task,
    solve::Verdict,
    text::Iss,
};

/// The format of settings and of classic games, which every version reads.
const FIRST_FORMAT: u64 = 1;
/// The format that adds a variant's rules.
const RULES_FORMAT: u64 = 2;
/// The format that adds corner notes, colours, and boards which are not regular.
pub(super) const NEWEST_FORMAT: u64 = 3;
/// Stated in full, so that a save which has lost its rules is never taken for a classic game.
const CLASSIC_RULES: &str = "classic";

/// The oldest format that holds `game`, so that the most versions can open it.
fn format_for(game: &Game) -> u64 {
    match game.shape().is_regular() && !game.has_corners_or_colours() {
        true if game.puzzle.is_classic() => FIRST_FORMAT,
        true => RULES_FORMAT,
        false => NEWEST_FORMAT,
    }
}

fn damaged(cause: impl ToString) -> GameError {
    GameError::Damaged(cause.to_string())
}

fn unreadable(error: serde_json::Error) -> GameError {
    match error.classify() {
        Category::Eof => damaged(format!("it is cut short at line {}", error.line())),
        Category::Syntax => damaged(format!("line {} is not JSON", error.line())),
        Category::Data | Category::Io => damaged(error),
    }
}

/// A file's `format`, if it is known to be ours.
fn format_of(bytes: &[u8]) -> Result<u64, GameError> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    match serde_json::from_slice::<Header>(bytes).map_err(unreadable)?.format {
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
        format_of(bytes).and_then(|_| serde_json::from_slice(bytes).map_err(unreadable))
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
    /// An ISS string with no givens, `samurai` or `classic`. Only format 1 lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    givens: Vec<String>,
    marks: Option<Vec<String>>,
    solution: Option<Vec<String>>,
    ambiguous: bool,
    moves: Vec<String>,
    /// The moves, counting from 1, that are undone along with the one before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    joined: Vec<usize>,
    undone: usize,
    hints: u32,
    /// The step and the stage of a hint that is being told, each counting from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<(usize, usize)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
    revealed: bool,
    given_up: bool,
    elapsed_ms: u64,
    last_played_ms: u64,
}

impl Game {
    /// The game as a file's contents: the puzzle, every move, the time and the help taken.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = self.shape();
        let marks = shape.cells().map(|cell| join(self.puzzle.allowed(cell), " "));
        let format = format_for(self);
        let rules = (self.kit.rules)(&self.puzzle)
            .or_else(|| (format > FIRST_FORMAT).then(|| CLASSIC_RULES.to_owned()));
        encode(
            format,
            &Fields {
                rules,
                player: self.player.clone(),
                level: self.level.map(|level| level.name().to_owned()),
                boxes: (shape.box_rows(), shape.box_columns()),
                givens: write_rows(self.puzzle.givens()),
                marks: self.puzzle.has_marks().then(|| marks.collect()),
                solution: self.solution().map(write_rows),
                ambiguous: self.ambiguous,
                moves: self.moves.iter().copied().map(Move::spelt).collect(),
                joined: (1..=self.moves.len()).filter(|number| self.joined[number - 1]).collect(),
                undone: self.moves.len() - self.made,
                hints: self.hints,
                hint: self.told().map(|told| (told.step + 1, told.stage as usize)),
                paused: self.paused,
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
                Move::read(text).ok_or_else(|| damaged(format!("move {number} is unknown")))?;
            game.play(action).map_err(|why| damaged(format!("move {number}: {why}")))?;
        }
        for &number in &saved.joined {
            if !(2..=saved.moves.len()).contains(&number) {
                return Err(damaged(format!("move {number} cannot be joined to one before it")));
            }
            game.joined[number - 1] = true;
        }
        let made = saved.moves.len().checked_sub(saved.undone);
        if saved.undone > 0 {
            game.go_back_to(made.ok_or_else(|| damaged("more moves are undone than were made"))?);
        }
        let last_played = UNIX_EPOCH.checked_add(Duration::from_millis(saved.last_played_ms));
        Ok(Self {
            clock: Clock::paused_at(Duration::from_millis(saved.elapsed_ms)),
            paused: saved.paused,
            hints: saved.hints,
            told: saved.told(game.board())?,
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
        let mut saved: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        if saved.rules.is_some() != (format >= RULES_FORMAT) {
            return Err(damaged(format!("its rules do not go with format {format}")));
        }
        saved.rules.take_if(|rules| rules == CLASSIC_RULES);
        Ok(saved)
    }

    fn told(&self, board: &Board) -> Result<Option<Told>, GameError> {
        let (step, stage) = match self.hint {
            None => return Ok(None),
            Some((step @ 1.., stage @ 1..=3)) => (step - 1, stage - 1),
            Some(_) => return Err(damaged("its hint has no such part")),
        };
        let stage = [Stage::What, Stage::Where, Stage::Why][stage];
        Ok(Some(Told { board: board.clone(), step, stage }))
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

fn write_rows(board: &Board) -> Vec<String> {
    board.values().chunks(board.shape().columns()).map(|row| join(row, " ")).collect()
}

fn read_rows(shape: Shape, rows: &[String]) -> Result<Board, GameError> {
    let values = rows.iter().flat_map(|row| row.split_whitespace()).map(str::parse);
    let values: Vec<u8> = values.collect::<Result<_, _>>().map_err(damaged)?;
    Board::from_values(shape, &values).map_err(damaged)
}

fn read_marks(shape: Shape, marks: &[String]) -> Option<Puzzle> {
    let sets = marks.iter().map(|digits| read_digits(digits.split_whitespace()));
    let sets = sets.collect::<Option<Vec<_>>>().filter(|sets| sets.len() == shape.cell_count())?;
    Some(Puzzle::with_marks(shape, |cell| sets[shape.index_of(cell)]))
}

//! What a typed line means during a game.

use sudoku_dlx::{
    Cell, DigitSet, Shape,
    game::{Command, GameError, Help, Move},
    rules::HouseKind,
};

use crate::play::{frontend::Action, typed};

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Action(Action),
    /// A move that lacks a part. The answer to this question belongs at the end of the line.
    Ask(&'static str),
    Board,
    Notes,
    Time,
    /// The rules of the puzzle, or those at one cell.
    Rules(Option<Cell>),
    Brief,
    Cell(Cell),
    Line(HouseKind, usize),
    /// A box or a jigsaw region, by its number.
    Region(usize),
}

/// Why the words so far make no move.
enum Stuck {
    Missing(&'static str),
    Wrong(String),
}

/// The meaning of `line`, or a complaint. `warns` is what a bare `warn` turns round.
pub fn parse(line: &str, shape: Shape, warns: bool) -> Result<Request, String> {
    let line = line.to_lowercase();
    let is_gap = |character: char| character.is_whitespace() || ",=".contains(character);
    let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    Ok(Request::Action(Action::Game(match words[..] {
        [] | ["board" | "show"] => return Ok(Request::Board),
        ["notes"] => return Ok(Request::Notes),
        ["rules"] => return Ok(Request::Rules(None)),
        ["rules", name] => return Ok(Request::Rules(Some(on_board(name, shape)?))),
        ["time"] => return Ok(Request::Time),
        ["brief"] => return Ok(Request::Brief),
        ["row", number] => {
            return Ok(Request::Line(HouseKind::Row, typed::position("row", number, shape)?));
        }
        // A samurai's boxes have no numbers.
        ["box", name] if shape.has_gaps() => {
            name.parse::<Cell>().map_err(|_| "name a box by one of its cells, as in box G7")?;
            return Ok(Request::Region(shape.box_of(on_board(name, shape)?)));
        }
        [kind @ ("box" | "region"), number] => {
            return Ok(Request::Region(typed::position(kind, number, shape)?));
        }
        ["column" | "col", name] => {
            return Ok(Request::Line(HouseKind::Column, column(name, shape)?));
        }
        ["fill"] | ["note" | "notes", "all" | "fill"] => Command::Play(Move::FillNotes),
        ["note" | "notes", "clear"] => Command::Play(Move::ClearNotes),
        ["restart"] => Command::Play(Move::Restart),
        ["undo" | "u"] => Command::Undo,
        ["redo"] => Command::Redo,
        ["hint"] => Command::Help(Help::Hint),
        ["check"] => Command::Help(Help::Check),
        ["rewind"] => Command::Help(Help::Rewind),
        ["reveal" | "solution" | "solve"] => Command::Help(Help::Reveal),
        ["yes" | "y"] => Command::Reply(true),
        ["no" | "n"] => Command::Reply(false),
        ["warn"] => Command::Warn(!warns),
        ["warn", state @ ("on" | "off")] => Command::Warn(state == "on"),
        ["pause"] => Command::Pause,
        ["resume" | "continue"] => Command::Resume,
        ["help" | "instructions" | "?"] => return Ok(Request::Action(Action::Instructions)),
        ["history"] => return Ok(Request::Action(Action::History)),
        ["times" | "best"] | ["best", "times"] => return Ok(Request::Action(Action::BestTimes)),
        [name] if name.parse::<Cell>().is_ok() => return on_board(name, shape).map(Request::Cell),
        [verb, ref rest @ ..] => match parse_move(verb, rest, shape) {
            Ok(action) => Command::Play(action),
            Err(Stuck::Missing(question)) => return Ok(Request::Ask(question)),
            Err(Stuck::Wrong(why)) => return Err(why),
        },
    })))
}

/// A column by its number or its letter.
fn column(text: &str, shape: Shape) -> Result<usize, String> {
    let is_named = |&column: &_| Cell::new(0, column).column_name().eq_ignore_ascii_case(text);
    (0..shape.columns()).find(is_named).map_or_else(|| typed::position("column", text, shape), Ok)
}

fn is_cell_name(word: &str) -> bool {
    let number = word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    (1..=2).contains(&(word.len() - number.len())) && number.parse::<u64>().is_ok()
}

fn on_board(name: &str, shape: Shape) -> Result<Cell, String> {
    match name.parse() {
        Ok(cell) if shape.is_gap(cell) => Err(GameError::Gap(cell).to_string()),
        Ok(cell) if shape.contains(cell) => Ok(cell),
        Ok(cell) => Err(GameError::NoSuchCell(cell, shape).to_string()),
        Err(_) => Err(format!("{name} is out of range: there is no such cell")),
    }
}

fn parse_move(verb: &str, rest: &[&str], shape: Shape) -> Result<Move, Stuck> {
    let mut parts = Parts { words: rest.to_vec(), named_cell: None, shape };
    if is_cell_name(verb) {
        parts.words.insert(0, verb);
    }
    if let Some(at) = parts.words.iter().position(|word| is_cell_name(word)) {
        parts.named_cell = Some(on_board(parts.words.remove(at), shape).map_err(Stuck::Wrong)?);
    }
    let action = match verb {
        "remove" | "erase" | "delete" => Move::Remove(parts.cell()?),
        "note" | "notes" => {
            let digits = parts.notes()?;
            Move::Note(parts.cell()?, digits)
        }
        _ if verb == "write" || is_cell_name(verb) => {
            let digit = parts.next("Which number?", typed::digit)?;
            Move::Write(parts.cell()?, digit)
        }
        _ => {
            let advice = "A move looks like c5 7, and help lists the commands";
            return Err(Stuck::Wrong(format!("\"{verb}\" is not a command. {advice}")));
        }
    };
    match parts.words.first() {
        Some(extra) => Err(Stuck::Wrong(format!("\"{extra}\" is one word too many"))),
        None => Ok(action),
    }
}

/// The words of a move that are still to be read.
struct Parts<'a> {
    words: Vec<&'a str>,
    /// The cell, if it was given by name and not by row and column.
    named_cell: Option<Cell>,
    shape: Shape,
}

impl Parts<'_> {
    fn next<T>(
        &mut self,
        question: &'static str,
        read: impl Fn(&str, Shape) -> Result<T, String>,
    ) -> Result<T, Stuck> {
        if self.words.is_empty() {
            return Err(Stuck::Missing(question));
        }
        read(self.words.remove(0), self.shape).map_err(Stuck::Wrong)
    }

    fn cell(&mut self) -> Result<Cell, Stuck> {
        if let Some(cell) = self.named_cell {
            return Ok(cell);
        }
        let row = self.next("Which row?", |text, shape| typed::position("row", text, shape))?;
        Ok(Cell::new(row, self.next("Which column?", column)?))
    }

    /// One word of notes, or all that are left if the cell has been named.
    fn notes(&mut self) -> Result<DigitSet, Stuck> {
        let read = |word: &str, shape: Shape| match shape.size() {
            ..=9 => word.matches(|_| true).map(|symbol| typed::digit(symbol, shape)).collect(),
            _ => typed::digit(word, shape).map(DigitSet::only),
        };
        let mut digits = DigitSet::EMPTY;
        while digits.is_empty() || self.named_cell.is_some() && !self.words.is_empty() {
            digits = digits | self.next("Which number?", read)?;
        }
        Ok(digits)
    }
}

#[cfg(test)]
mod tests {
    use sudoku_dlx::Digit;

    use super::*;

    fn meaning(line: &str) -> Result<Request, String> {
        parse(line, Shape::CLASSIC, false)
    }

    #[test]
    fn a_move_can_be_typed_in_many_ways() {
        let (c5, [one, seven]) = (Cell::new(4, 2), [1, 7].map(|value| Digit::new(value).unwrap()));
        for (action, lines) in [
            (Move::Write(c5, seven), ["C5 7", "c5=7", "write 7 5 3", "Write 7 5 c", "write 7 c5"]),
            (Move::Remove(c5), ["remove 5 3", "remove c5", "erase C5", "remove 5,3", "delete 5 c"]),
            (
                Move::Note(c5, [one, seven].into_iter().collect()),
                ["note c5 1 7", "note c5 17", "note 17 5 3", "note 7 1 c5", "note c5 1,7"],
            ),
        ] {
            for line in lines {
                assert_eq!(
                    meaning(line),
                    Ok(Request::Action(Action::Game(Command::Play(action)))),
                    "{line}"
                );
            }
        }
    }

    #[test]
    fn what_is_out_of_range_is_called_so() {
        for line in ["c5 0", "c5 10", "j5 1", "c0 1", "c999 1", "write 1 10 1", "remove 1 -1"] {
            assert!(meaning(line).unwrap_err().contains("out of range"), "{line}");
        }
    }
}

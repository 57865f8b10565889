//! The strings of Interactive Sudoku Solver.

mod item;
mod key;
mod kinds;
mod layout;
mod nfa;
mod read;
mod room;
mod write;

use std::fmt;

use self::read::Leftovers;
use super::{Document, Result, boxes};
use crate::{
    grid::{Board, ParseError, Puzzle, Shape},
    rules::Variant,
    rules::{MAX_SIZE, Rule, Rules},
};

/// The label that we give to the cells of a jigsaw that are in no region.
const NO_REGION: char = '-';

/// Displays a puzzle of up to 16x16 as an ISS string: items `.Kind~argument~argument`, run together.
/// ISS has no samurai, so that is shown as its line.
///
/// ```
/// use sudoku_dlx::text::Iss;
///
/// let puzzle = Iss::parse(".Shape~4x4 .~r1c1_2 .Cage~7~R2C2~R2C1")?;
/// assert_eq!(Iss(&puzzle).to_string(), ".Shape~4x4.Cage~7~R2C1~R2C2.~R1C1_2");
/// # Ok::<(), sudoku_dlx::grid::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Iss<'p>(pub &'p Puzzle);

impl Iss<'_> {
    /// Reads an ISS string as it stands. For a link, or text in any format, use [`str::parse`].
    pub fn parse(text: &str) -> std::result::Result<Puzzle, ParseError> {
        read::puzzle(text, Leftovers::Any).map_err(ParseError::new)
    }

    /// The string of the puzzle's rules alone, unless they are the classic ones. ISS knows only the
    /// usual boxes, so it is written as if for those, and the boxes have to be kept beside it. A samurai has
    /// its name instead.
    #[doc(hidden)]
    pub fn rules(self) -> Option<String> {
        if self.0.shape() == Shape::SAMURAI {
            return Some(Variant::Samurai.to_string());
        }
        let rules = (!self.0.is_classic()).then(|| self.0.rules())?;
        let usual = Shape::of_variant_size(rules.shape().size()).unwrap_or(rules.shape());
        let rules = Rules::new(usual, rules.list().to_vec()).unwrap_or(rules);
        Some(Iss(&Puzzle::from(Board::empty(rules.shape())).with_rules(rules)).to_string())
    }

    /// The string with an item on each line, as a setter edits it. A samurai has none, and nor has a
    /// board too large for rules.
    pub fn lines(self) -> Option<String> {
        let shape = self.0.shape();
        (!shape.has_gaps() && shape.size() <= MAX_SIZE).then(|| write::lines(self.0))
    }

    /// The items of one `rule`, as a puzzle with these `rules` has them.
    pub fn of_rule(rule: &Rule, rules: &Rules) -> String {
        write::rule(rule, rules)
    }

    /// The empty board with boxes of so many rows and columns, under any [`rules`](Self::rules).
    #[doc(hidden)]
    pub fn blank(
        boxes: (usize, usize),
        rules: Option<&str>,
    ) -> std::result::Result<Puzzle, ParseError> {
        let shape = match boxes {
            _ if rules == Some(Variant::Samurai.name()) => {
                return Ok(Board::empty(Shape::SAMURAI).into());
            }
            (1, size) if rules.is_some() => Shape::of_latin_size(size),
            (rows, columns) => Shape::with_boxes(rows, columns),
        };
        let blank = Puzzle::from(Board::empty(shape.map_err(ParseError::new)?));
        let Some(bare) = rules.map(Self::parse).transpose()? else { return Ok(blank) };
        if bare.shape().size() != blank.shape().size() || bare.has_marks() || bare.clue_count() > 0
        {
            return Err(ParseError::new("the rules are for another board"));
        }
        boxes::rebuilt(&blank, blank.shape(), bare.rules().list().to_vec()).map_err(ParseError::new)
    }

    /// Whether `text` is meant as an ISS string or a link, well formed or not.
    #[doc(hidden)]
    pub fn recognises(text: &str) -> bool {
        recognises(text.trim()) || super::link::recognises(text.trim())
    }
}

pub(in crate::text) fn read(text: &str) -> Result<Document> {
    let puzzle = boxes::from_regions(read::puzzle(text, Leftovers::Marked)?)?;
    Ok(Document { states_boxes: false, ..puzzle.into() })
}

pub(super) fn recognises(text: &str) -> bool {
    let items = text.trim_start_matches('.');
    let dots = text.len() - items.len();
    let (name, rest) = items.split_at(items.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_capital = name.starts_with(|own: char| own.is_ascii_uppercase());
    // A board in letters is in one case, but for the `x` of a hole, and has no tilde.
    let small_letters = name.bytes().filter(|&own| own.is_ascii_lowercase() && own != b'x').count();
    match rest.trim_start().strip_prefix('~') {
        _ if dots == 0 => false,
        Some(arguments) if name.is_empty() => arguments.starts_with(['R', 'r', 'V']),
        Some(_) => is_capital || dots == 1,
        // Three dots before a word are more likely prose.
        None if is_capital && small_letters > 1 && dots < 3 => true,
        None => {
            is_capital
                && small_letters > 0
                && rest.trim_start().starts_with('.')
                && rest.contains('~')
        }
    }
}

impl fmt::Display for Iss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.shape().has_gaps() { self.0.fmt(f) } else { f.write_str(&write::puzzle(self.0)) }
    }
}

//! What the stages find in the text, before it is paired up into records.

use super::{cells::Sides, label::Role, maps};
use crate::{
    grid::{Board, Puzzle},
    text::{
        error::{Address, ReadError, address},
        fields::Fields,
        variant::Document,
    },
};

pub enum Event {
    Item(Box<Item>),
    /// A blank line.
    Blank,
    /// A comment, or the name of a table's only column, which may label the next board.
    Label(Role),
    /// Any other line of words, which may label it too.
    Title(Role),
    /// A line of words that is a bad record if it stands in a list of one-line puzzles.
    Stray(ReadError),
    /// A link among words. It is a bad record unless it is the title of a puzzle.
    Link(ReadError),
    /// A rule of the last board; or, if it may lead and does not follow that at once, of the next.
    Rule(Claim, bool),
    /// The name of a setting such as `variant`, whether or not its value is a rule.
    Setting(Vec<u8>),
    /// An element or an indented block starts at this depth.
    Open(usize),
    /// Those that started at this depth, or deeper, have ended.
    Close(usize),
}

impl Event {
    pub fn addresses(&mut self) -> impl Iterator<Item = &mut Address> {
        let addresses = match self {
            Self::Item(item) => item.addresses(),
            Self::Stray(error) | Self::Link(error) => [error.0.address.as_mut(), None],
            _ => [None, None],
        };
        addresses.into_iter().flatten()
    }
}

impl From<Item> for Event {
    fn from(item: Item) -> Self {
        Self::Item(item.into())
    }
}

/// A board, or what stands in the place of one.
pub struct Item {
    pub content: Result<Document, ReadError>,
    pub start: Address,
    /// The line of `start`, once it has been counted.
    pub line: u64,
    pub one_line: bool,
    /// Whether it is mere cells, and not in a format that has its own way to state rules and boxes.
    pub is_cells: bool,
    pub role: Role,
    pub beside: Beside,
}

/// What stands beside a board.
#[derive(Default)]
pub struct Beside {
    /// Whether it is a row of a table or an object, to which nothing further can belong.
    pub is_closed: bool,
    /// Whether it is only the [copy](Item::echo) of a record that has been given out.
    pub is_echo: bool,
    /// The boxes that a field, a prefix or a comment states.
    pub boxes: Option<Sides>,
    /// What the cells are if they are one part of a jigsaw or a killer.
    pub layer: Option<maps::Layer>,
    /// The solution that is stated with it, or why that is no board.
    pub solution: Option<Result<Board, String>>,
    pub fields: Option<Fields>,
    /// The rules that its line, or one beside it, tells of. The puzzle must have them.
    pub claims: Vec<Claim>,
    /// Of an echo, how many claims went out with its record.
    pub earlier_claims: usize,
}

/// The most claims that one puzzle may have. One more is kept, to show that there were too many.
pub const MOST_CLAIMS: usize = 64;

/// A setting, a heading or an element that tells of a rule.
#[derive(Clone)]
pub struct Claim {
    pub name: Vec<u8>,
    pub value: Vec<u8>,
    /// Its line, once that has been counted.
    pub line: u64,
}

impl Claim {
    pub fn new(name: &[u8], value: &[u8]) -> Self {
        Self { name: name.into(), value: value.into(), line: 0 }
    }
}

impl Item {
    /// An item of one line, which starts where `text` does.
    pub fn new(content: Result<Document, ReadError>, text: &[u8]) -> Self {
        let (start, role, beside) = (address(text), Role::Unknown, Beside::default());
        Self { content, start, line: 0, one_line: true, is_cells: false, role, beside }
    }

    pub fn of_cells(puzzle: Result<Puzzle, ReadError>, text: &[u8]) -> Self {
        Self { is_cells: true, ..Self::new(puzzle.map(Document::from), text) }
    }

    /// The bad record whose fault lies where it starts.
    pub fn bad(error: ReadError, text: &[u8]) -> Self {
        Self::new(Err(error.at(text)), text)
    }

    /// The bad record of a `line` that adds to a record which has been given out.
    pub fn late(line: u64) -> Self {
        Self::new(Err(ReadError::late().on_line(line)), &[])
    }

    /// A copy, by which to tell whether later lines belong to it.
    pub fn echo(&self) -> Self {
        let content = self.content.as_ref().cloned().map_err(|error| fault!("{error}"));
        let (layer, solution) = (self.beside.layer.clone(), self.beside.solution.clone());
        let earlier_claims = self.beside.claims.len();
        let beside = Beside { is_echo: true, layer, solution, earlier_claims, ..Beside::default() };
        Self { content, beside, ..*self }
    }

    pub fn addresses(&mut self) -> [Option<&mut Address>; 2] {
        [Some(&mut self.start), self.content.as_mut().err().and_then(|own| own.0.address.as_mut())]
    }

    pub fn is_ok(&self) -> bool {
        self.content.is_ok()
    }

    pub fn givens(&self) -> Option<&Board> {
        self.content.as_ref().ok().map(|document| document.puzzle.givens())
    }

    pub fn size(&self) -> Option<usize> {
        self.givens().map(|givens| givens.shape().size())
    }

    /// Whether it is a board with no hole, and so may be a solution.
    pub fn is_full(&self) -> bool {
        self.givens().is_some_and(Board::is_full)
    }

    /// Whether it has all the digits of `other`.
    pub fn extends(&self, other: Option<&Board>) -> bool {
        let [own, other] = [self.givens(), other].map(|own| own.map_or(&[][..], Board::values));
        !own.is_empty()
            && own.len() == other.len()
            && other.iter().zip(own).all(|(a, b)| *a == 0 || a == b)
    }

    pub fn state_solution(&mut self, solution: Self) {
        if let Some(shape) = self.irregular_shape().filter(|own| own.digit_of(0).is_some()) {
            // It was read with no regard to the puzzle, so each 0 has become a hole.
            let fault =
                format!("on a {}, it must be on the puzzle's line or in its row", shape.title());
            self.beside.solution.get_or_insert(Err(fault));
        }
        let board = solution.content.map(|document| document.puzzle.givens().clone());
        self.beside.solution.get_or_insert(board.map_err(|error| error.to_string()));
    }

    /// Makes one item of two, if they are a puzzle and its solution in either order.
    pub fn pair_up(items: &mut Vec<Self>) -> bool {
        let completes = |a: &Self, b: &Self| a.is_full() && !b.is_full() && a.extends(b.givens());
        let [first, second] = &items[..] else { return false };
        let index =
            [completes(first, second), completes(second, first)].iter().position(|&own| own);
        index.map(|index| items.remove(index)).map(|own| items[0].state_solution(own)).is_some()
    }
}

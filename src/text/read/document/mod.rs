//! Unwraps documents into the plain lines that they hold.
//!
//! ```text
//! {"id": 7, "grid": [[1, 0, 0, 4],      ->   1,0,0,4
//!                    [0, 0, 1, 0], ...       0,0,1,0
//! <game data="1..4..1..1..4..1"/>       ->   1..4..1..1..4..1
//! ```
//!
//! The syntax is read loosely, so that JSON, the arrays of any programming language, XML and
//! HTML all pass. What is in it is then judged as strictly as any other text.

mod brackets;
mod frame;
mod lexer;
mod markup;

use std::collections::VecDeque;

use self::{brackets::Brackets, markup::Markup};
use super::{
    ReadError,
    cells::FEWEST_CELLS,
    error::Cause,
    input::Text,
    label::{self, Role},
    limits, lines,
};
use crate::grid::Shape;

/// How many events an open object holds back, since a later member may name their boxes.
const MOST_HELD: usize = 256;

pub(super) enum Event {
    Line(Text),
    /// The role of the next line.
    Label(Role),
    /// The boxes of the lines that follow.
    Boxes(Option<Shape>),
    /// No grid goes on past here.
    Break,
    Error(ReadError),
}

/// The events that have not been taken yet.
#[derive(Default)]
struct Events {
    queue: VecDeque<Event>,
    taken: usize,
    /// The lines and the errors so far.
    delivered: usize,
    /// How many of those lines were solutions and the like.
    asides: usize,
    has_failed: bool,
}

impl Events {
    fn line(&mut self, text: Text, role: Role) {
        self.queue.extend([Event::Label(role), Event::Line(text)]);
        self.asides += usize::from(role.is_aside());
        self.delivered += 1;
    }

    fn error(&mut self, error: ReadError) {
        self.has_failed |= error.is_fatal();
        self.queue.push_back(Event::Error(error));
        self.delivered += 1;
    }

    /// The lines and the errors so far that may be records.
    fn records(&self) -> usize {
        self.delivered - self.asides
    }

    fn end_grid(&mut self) {
        if !matches!(self.queue.back(), Some(Event::Break)) {
            self.queue.push_back(Event::Break);
        }
    }

    /// The number of the next event.
    fn position(&self) -> usize {
        self.taken + self.queue.len()
    }

    /// Declares the boxes of the events from number `position` on, or of those still here.
    fn declare_boxes(&mut self, position: usize, boxes: Shape) {
        self.queue.insert(position.saturating_sub(self.taken), Event::Boxes(Some(boxes)));
    }
}

#[derive(Default)]
pub(super) struct Documents {
    brackets: Brackets,
    markup: Markup,
    events: Events,
    /// The start of a token that the end of a line or a cut has interrupted.
    carry: Option<Text>,
    /// A long line is only partly read.
    is_in_line: bool,
}

impl Documents {
    /// Whether a document starts on `line`.
    pub fn starts_in(line: &[u8]) -> bool {
        markup::starts_in(line)
            || (lexer::find_start(line, 0).is_some() && !lines::is_comment(line))
    }

    /// Whether the next line belongs to a document.
    pub fn is_open(&self) -> bool {
        self.brackets.is_open() || self.markup.is_open() || self.carry.is_some() || self.is_in_line
    }

    /// Takes a line, or a piece that `is_cut` from the front of one.
    pub fn feed(&mut self, mut text: Text, is_cut: bool) {
        let is_markup = self.markup.is_open()
            || (!self.brackets.is_open() && !self.is_in_line && markup::starts_in(&text));
        let (fresh, delivered) =
            (self.carry.as_ref().map_or(0, |carry| carry.len()), self.events.delivered);
        if let Some(mut carry) = self.carry.take() {
            carry.append(&text, text.span());
            text = carry;
        }
        let used = match is_markup {
            true => self.markup.feed(&text, fresh, is_cut, &mut self.events),
            false => self.brackets.feed(&text, is_cut, &mut self.events),
        };
        let is_idle = is_cut && self.events.delivered == delivered;
        if !self.events.has_failed && (is_idle || text.len() - used > limits::LINE_BYTES) {
            self.events.error(Cause::TooLong.at(&text.place(0)));
        } else if used < text.len() {
            let mut carry = if used == 0 { text } else { text.slice(used..text.len()) };
            if !is_cut {
                carry.push(b' ');
            }
            self.carry = Some(carry);
        }
        self.is_in_line = is_cut;
    }

    /// Ends the documents with the input.
    pub fn close(&mut self) {
        self.markup.close(self.carry.take(), &mut self.events);
        self.brackets.close(&mut self.events);
        self.is_in_line = false;
    }

    pub fn next_event(&mut self) -> Option<Event> {
        if self.brackets.is_in_object()
            && self.events.queue.len() < MOST_HELD
            && !self.events.has_failed
        {
            return None;
        }
        self.events.queue.pop_front().inspect(|_| self.events.taken += 1)
    }
}

/// Whether a member, an attribute or an element of this name holds a row: `row`, `r3`, `C`.
fn names_row(name: &[u8]) -> bool {
    let mut words = label::words(name);
    let is_row = words.next().is_none_or(|word| {
        matches!(word, [b'A'..=b'Z' | b'a'..=b'i' | b'r'])
            || label::is_among(word, &["row", "line"])
    });
    is_row && words.next().is_none() && !name.is_empty()
}

/// Whether the value of `name` is worth reading. A document's other values are dates, ids and
/// titles, which could pass for broken rows.
fn is_wanted(name: &[u8], value: &[u8]) -> bool {
    holds_board(name, value) || (names_row(name) && value.len() >= Shape::MIN_SIZE)
}

/// Whether `value` is a board by its looks, or by its name and a lack of words.
fn holds_board(name: &[u8], value: &[u8]) -> bool {
    // An `n` may be that of an escaped line end.
    let has_words = || value.iter().any(|byte| byte.is_ascii_alphabetic() && *byte != b'n');
    value.len() >= FEWEST_CELLS
        && (lines::holds_puzzle(value) || (Role::of(name) != Role::Unknown && !has_words()))
}

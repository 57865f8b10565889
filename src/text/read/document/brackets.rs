//! JSON and source code: a flat list is a row, and a long string is a line.

use super::{
    Event, Events, is_wanted,
    lexer::{self, Token},
    names_row,
};
use crate::{
    grid::Shape,
    text::read::{
        error::Cause,
        input::{Place, Text},
        label::{self, Role},
        limits, lines,
        symbol::{self, Span, is_space},
    },
};

/// A string of this length is a line of its own, and not a cell.
const LONG: usize = Shape::MIN_SIZE * Shape::MIN_SIZE;

/// An open bracket.
struct Frame {
    place: Place,
    /// The key that it is the value of. Empty for an item of a list.
    key: Vec<u8>,
    role: Role,
    /// The short items so far, each followed by a comma, and where they lie in that text.
    list: Text,
    items: Vec<Span>,
    /// Whether there has been no item since the bracket or the last comma.
    awaits_item: bool,
    is_object: bool,
    /// Whether its strings are lines.
    has_lines: bool,
    /// Whether a grid may be spread over its items.
    has_rows: bool,
    /// Where a `puzzle` member had no puzzle.
    missing: Option<Place>,
    /// The height and the width of the boxes, as far as its members give them.
    sides: [Option<usize>; 2],
    /// The events, and the records, before it opened.
    position: usize,
    records: usize,
}

#[derive(Default)]
pub(super) struct Brackets {
    frames: Vec<Frame>,
    /// The key whose value comes next.
    key: Vec<u8>,
    is_in_comment: bool,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn is_in_object(&self) -> bool {
        self.frames.iter().any(|frame| frame.is_object)
    }

    /// Reads `text`, and returns how much: all, unless a cut may have split a token.
    pub fn feed(&mut self, text: &Text, is_cut: bool, events: &mut Events) -> usize {
        // In JSON Lines, a broken line must not swallow the next.
        if text.starts_with(b"{\"")
            && self.frames.first().is_some_and(|root| {
                root.is_object
                    && root.place.column() == 1
                    && root.place.written(2) == "{\""
                    && root.place.line() + 1 == text.line(0)
            })
        {
            self.close(events);
        }
        let mut at = 0;
        while at < text.len() && !events.has_failed {
            if self.is_in_comment {
                let end = lexer::comment_end(text, at);
                (self.is_in_comment, at) = (end.is_none(), end.unwrap_or(text.len()));
                continue;
            }
            if !self.is_open() {
                let Some(start) = lexer::find_start(text, at) else { break };
                self.key = text[at..start].trim_ascii().to_vec();
                self.key
                    .retain(|_| Role::of_field(&text[at..start.min(at + 100)]) != Role::Unknown);
                at = start;
            }
            let (token, end) = lexer::token(text, at);
            let next = if matches!(token, Token::Word(_)) {
                symbol::skip(text, end, is_space)
            } else {
                end
            };
            if is_cut && next == text.len() {
                return at;
            }
            match token {
                Token::Word(word) if matches!(text.get(next), Some(b':' | b'=')) => {
                    self.name(&text[word])
                }
                // The name of a function or a macro that builds a list.
                Token::Word(_)
                    if text
                        .get(end)
                        .is_some_and(|&byte| symbol::is_opener(byte) || byte == b'!') => {}
                token => self.take(token, text, at, events),
            }
            at = next;
        }
        text.len()
    }

    fn name(&mut self, key: &[u8]) {
        self.key = key.to_vec();
        self.frames.last_mut().into_iter().for_each(|frame| frame.is_object = true);
    }

    fn take(&mut self, token: Token, text: &Text, at: usize, events: &mut Events) {
        if let Token::Open = token {
            return self.open(text.place(at), events);
        }
        let Some(frame) = self.frames.last_mut() else { return };
        match token {
            Token::Close => self.close_frame(events),
            Token::Word(word) if self.key.is_empty() => frame.item(text, word, events),
            Token::Word(word) => frame.member(&std::mem::take(&mut self.key), text, word, events),
            Token::Comma => {
                if frame.awaits_item && !frame.is_object {
                    frame.item(text, at..at, events);
                }
                frame.awaits_item = true;
                self.key.clear();
            }
            Token::Semicolon => frame.has_rows |= frame.flush(true, events),
            Token::OpenComment => self.is_in_comment = true,
            Token::Open | Token::Assign | Token::Other => {}
        }
    }

    fn open(&mut self, place: Place, events: &mut Events) {
        if self.frames.len() == limits::DEPTH {
            return events.error(Cause::TooDeep.at(&place));
        }
        let key = std::mem::take(&mut self.key);
        self.frames.push(Frame {
            role: self.frames.last().map_or(Role::of_field(&key), |parent| parent.role_of(&key)),
            list: Text::empty(place.clone()),
            place,
            key,
            items: Vec::new(),
            awaits_item: true,
            is_object: false,
            has_lines: false,
            has_rows: false,
            missing: None,
            sides: [None; 2],
            position: events.position(),
            records: events.records(),
        });
    }

    fn close_frame(&mut self, events: &mut Events) {
        let Some(mut frame) = self.frames.pop() else { return };
        self.key.clear();
        let is_row = frame.key.is_empty()
            || names_row(&frame.key)
            || (!self.is_open() && frame.items.len() < LONG);
        let gave_row = frame.flush(is_row || frame.has_rows, events);
        if let Some(place) = frame.missing.as_ref().filter(|_| events.records() == frame.records) {
            events.error(Cause::MissingField.at(place));
        }
        if frame.has_rows || frame.has_lines || (gave_row && !is_row) {
            events.end_grid();
        }
        if frame.boxes().is_some() {
            events.queue.push_back(Event::Boxes(None));
        }
        if let Some(parent) = self.frames.last_mut() {
            parent.awaits_item = false;
            parent.has_rows |= gave_row && is_row;
            parent.note_boxes(&frame.key, &frame.list, events);
        }
    }

    /// Closes whatever is open, which is a fault.
    pub fn close(&mut self, events: &mut Events) {
        let Some(root) = self.frames.first() else { return };
        let (place, records, is_object) = (root.place.clone(), root.records, root.is_object);
        while self.is_open() {
            self.close_frame(events);
        }
        // One record that is cut short has been read or refused already.
        if !is_object || events.records() != records + 1 {
            events.error(Cause::Unclosed("bracket").at(&place));
        }
        self.is_in_comment = false;
    }
}

impl Frame {
    fn role_of(&self, key: &[u8]) -> Role {
        match Role::of_field(key) {
            Role::Unknown | Role::Board if self.role.is_aside() => self.role,
            role => role,
        }
    }

    /// Takes a value that has a key.
    fn member(&mut self, key: &[u8], text: &Text, value: Span, events: &mut Events) {
        let (role, bytes) = (self.role_of(key), &text[value.clone()]);
        self.awaits_item = false;
        if is_wanted(key, bytes) {
            // A second board in one object may be the solution, whatever its name.
            let is_second =
                role == Role::Unknown && events.records() > self.records && value.len() >= LONG;
            events.line(text.slice(value), if is_second { Role::Mention } else { role });
            self.has_rows = true;
        } else if role == Role::Puzzle {
            self.missing = Some(text.place(value.start));
        } else {
            self.note_boxes(key, bytes, events);
        }
    }

    /// Takes a value that has no key.
    fn item(&mut self, text: &Text, value: Span, events: &mut Events) {
        self.awaits_item = false;
        if value.len() >= LONG && !self.has_lines && !text[value.clone()].is_sorted_by(|a, b| a < b)
        {
            self.emit_lines(events);
        }
        if self.has_lines {
            return events.line(text.slice(value), self.role);
        }
        if self.items.len() == limits::LIST_VALUES {
            return events.error(Cause::ListTooLong.at(&self.place));
        }
        self.items.push(self.list.len()..self.list.len() + value.len());
        self.list.append(text, value);
        self.list.push(b',');
    }

    fn emit_lines(&mut self, events: &mut Events) {
        self.has_lines = true;
        for item in self.items.drain(..) {
            events.line(self.list.slice(item), self.role);
        }
    }

    /// Sends on the items so far, if they are cells or rows. Returns whether they made a row.
    fn flush(&mut self, is_row: bool, events: &mut Events) -> bool {
        let count = self.items.len();
        let most = |test: &dyn Fn(&[u8]) -> bool| {
            count >= Shape::MIN_SIZE
                && 2 * self.items.iter().filter(|item| test(&self.list[(*item).clone()])).count()
                    > count
        };
        if most(&|item| item.len() + 1 >= count && !symbol::is_null(item) && !lines::is_cell(item))
        {
            self.emit_lines(events);
            return false;
        }
        let is_board = count > Shape::MAX_SIZE && count < 100
            || self.role != Role::Unknown
            || crate::text::read::cells::size_of(count).is_some();
        let gives_row = (is_row || is_board)
            && most(&|item| lines::is_cell(item) || symbol::number(item).is_some() && is_row);
        if gives_row {
            events.line(self.list.slice(0..self.list.len() - 1), self.role);
        }
        if count > 2 {
            self.list = Text::empty(self.place.clone());
        }
        self.items.clear();
        gives_row
    }

    fn boxes(&self) -> Option<Shape> {
        Shape::with_boxes(self.sides[0]?, self.sides[1]?).ok()
    }

    /// Takes note of `"box": [3, 2]`, `"box": "3x2"`, or `"boxHeight": 3` with `"boxWidth": 2`.
    fn note_boxes(&mut self, key: &[u8], value: &[u8], events: &mut Events) {
        let mut words = label::words(key);
        if !words.next().is_some_and(|word| label::is_among(word, &["box", "boxes", "block"])) {
            return;
        }
        match (lines::parse_boxes(value), words.next()) {
            (Some(boxes), _) => self.sides = [Some(boxes.box_rows()), Some(boxes.box_columns())],
            (None, Some(side)) if label::is_among(side, &["rows", "height", "h"]) => {
                self.sides[0] = symbol::number(value)
            }
            (None, Some(side)) if label::is_among(side, &["columns", "cols", "width", "w"]) => {
                self.sides[1] = symbol::number(value)
            }
            _ => return,
        }
        if let Some(boxes) = self.boxes() {
            events.declare_boxes(self.position, boxes);
        }
    }
}

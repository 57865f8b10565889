//! What stands in one pair of brackets: a flat list is a row, and a long string is a line.

use super::{Event, Events, is_wanted, names_row};
use crate::{
    grid::Shape,
    text::read::{
        cells::{self, FEWEST_CELLS},
        error::Cause,
        input::{Place, Text},
        label::{self, Role},
        limits, lines,
        symbol::{self, Span},
    },
};

/// An open bracket.
pub(super) struct Frame {
    pub place: Place,
    /// The key that it is the value of. Empty for an item of a list.
    key: Vec<u8>,
    role: Role,
    /// The short items so far, each followed by a comma, and where they lie in that text.
    list: Text,
    items: Vec<Span>,
    /// Whether there has been no item since the bracket or the last comma.
    pub awaits_item: bool,
    pub is_object: bool,
    /// Whether its strings are lines, and not cells.
    has_lines: bool,
    /// Whether a grid may be spread over its items.
    has_rows: bool,
    /// Where a `puzzle` member had no puzzle.
    missing: Option<Place>,
    /// The height and the width of the boxes, as far as its members give them.
    sides: [Option<usize>; 2],
    /// The events, and the records, before it opened.
    position: usize,
    pub records: usize,
}

impl Frame {
    pub fn open(place: Place, key: Vec<u8>, parent: Option<&Self>, events: &Events) -> Self {
        Self {
            role: parent.map_or_else(|| Role::of_field(&key), |parent| parent.role_of(&key)),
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
        }
    }

    pub fn close(mut self, mut parent: Option<&mut Self>, events: &mut Events) {
        if let Some(parent) = &mut parent {
            parent.note_boxes(&self.key, &self.list, events);
        }
        let is_row = self.key.is_empty()
            || names_row(&self.key)
            || (parent.is_none() && self.items.len() < FEWEST_CELLS);
        let gave_cells = self.flush(is_row || self.has_rows, events);
        if let Some(place) = self.missing.as_ref().filter(|_| events.records() == self.records) {
            events.error(Cause::MissingField.at(place));
        }
        if self.has_rows || self.has_lines || (gave_cells && !is_row) {
            events.end_grid();
        }
        if self.boxes().is_some() {
            events.queue.push_back(Event::Boxes(None));
        }
        if let Some(parent) = parent {
            parent.awaits_item = false;
            parent.has_rows |= gave_cells && is_row;
        }
    }

    fn role_of(&self, key: &[u8]) -> Role {
        match Role::of_field(key) {
            Role::Unknown | Role::Board if self.role.is_aside() => self.role,
            role => role,
        }
    }

    /// Takes a value that has a key.
    pub fn member(&mut self, key: &[u8], text: &Text, value: Span, events: &mut Events) {
        let (role, bytes) = (self.role_of(key), &text[value.clone()]);
        self.awaits_item = false;
        if is_wanted(key, bytes) {
            // A second board in one object may be the solution, whatever its name.
            let is_second = role == Role::Unknown
                && events.records() > self.records
                && value.len() >= FEWEST_CELLS;
            events.line(text.slice(value), if is_second { Role::Mention } else { role });
            self.has_rows = true;
        } else if role == Role::Puzzle && symbol::number(bytes).is_none() {
            self.missing = Some(text.place(value.start));
        } else {
            self.note_boxes(key, bytes, events);
        }
    }

    /// Takes a value that has no key.
    pub fn item(&mut self, text: &Text, value: Span, events: &mut Events) {
        self.awaits_item = false;
        if value.len() >= FEWEST_CELLS && !lines::is_ascending(&text[value.clone()]) {
            self.emit_lines(events);
        }
        if self.has_lines {
            events.line(text.slice(value), self.role);
        } else if self.items.len() == limits::LIST_VALUES {
            events.error(Cause::ListTooLong.at(&self.place));
        } else if self.list.len() > limits::LINE_BYTES {
            events.error(Cause::TooLong.at(&self.place));
        } else {
            self.items.push(self.list.len()..self.list.len() + value.len());
            self.list.append(text, value);
            self.list.push(b',');
        }
    }

    /// Ends a row within the brackets, as MATLAB's semicolon does.
    pub fn end_row(&mut self, events: &mut Events) {
        self.has_rows |= self.flush(true, events);
    }

    fn emit_lines(&mut self, events: &mut Events) {
        self.has_lines = true;
        for item in self.items.drain(..) {
            events.line(self.list.slice(item), self.role);
        }
    }

    /// Sends on the items so far, if they are cells or rows. Returns whether they were cells.
    /// A named list that `is_row` denies is data of another kind, unless it is as long as a board.
    fn flush(&mut self, is_row: bool, events: &mut Events) -> bool {
        let count = self.items.len();
        let items = || self.items.iter().map(|item| &self.list[item.clone()]);
        let is_board = count > Shape::MAX_SIZE
            && cells::nearest_shape(count).cell_count().abs_diff(count) <= Shape::CLASSIC.size();
        let is_wanted =
            is_row || is_board || self.role != Role::Unknown || cells::size_of(count).is_some();
        let are_rows =
            symbol::most(items(), |item| item.len() + 1 >= count && !lines::is_cell(item));
        let are_cells = symbol::most(items(), |item| {
            lines::is_cell(item) || (is_row && symbol::number(item).is_some())
        });
        let gives_cells = count >= Shape::MIN_SIZE && !are_rows && are_cells && is_wanted;
        if gives_cells {
            events.line(self.list.slice(0..self.list.len() - 1), self.role);
        } else if count >= Shape::MIN_SIZE && are_rows {
            self.emit_lines(events);
        }
        self.list = Text::empty(self.place.clone());
        self.items.clear();
        gives_cells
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
        let side = words.next().unwrap_or_default();
        if let Some(boxes) = lines::parse_boxes(value) {
            self.sides = [Some(boxes.box_rows()), Some(boxes.box_columns())];
        } else if label::is_among(side, &["rows", "height", "h"]) {
            self.sides[0] = symbol::number(value);
        } else if label::is_among(side, &["columns", "cols", "width", "w"]) {
            self.sides[1] = symbol::number(value);
        }
        if let Some(boxes) = self.boxes() {
            events.declare_boxes(self.position, boxes);
        }
    }
}

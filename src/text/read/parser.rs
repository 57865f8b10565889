//! Moves the text that has arrived through the stages.

use super::{
    Outcome, ReadError, ReadOptions, Record,
    document::{Documents, Event},
    error::Cause,
    grid::{self, End},
    input::{Piece, Place, Source, Text},
    lines::{Content, Lines},
    quick::Batch,
    sieve::Sieve,
    symbol,
};

/// Everything between the input buffer and the records.
pub(super) struct Parser {
    options: ReadOptions,
    documents: Documents,
    lines: Lines,
    sieve: Sieve,
    batch: Batch,
    /// The first text of the input, to show if none of it is a puzzle.
    opening: Option<Place>,
    is_finished: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        let (documents, lines, sieve, batch) = Default::default();
        Self { options, documents, lines, sieve, batch, opening: None, is_finished: false }
    }

    /// Whether there is no record until more is read.
    #[inline]
    pub fn is_starved(&self) -> bool {
        self.batch.len() == 0 && self.sieve.ready.is_empty() && !self.is_finished
    }

    /// Takes the next record, and works ahead so that [`is_starved`](Self::is_starved) is exact.
    #[inline(always)]
    pub fn take(&mut self, source: &mut Source) -> Option<Outcome> {
        if self.batch.len() > 1 {
            return self.batch.take().map(Ok);
        }
        self.take_and_advance(source)
    }

    /// Takes records of the fast path. Its last is left, since taking that means working ahead.
    #[inline]
    pub fn take_parsed(&mut self, most: usize, records: &mut Vec<Record>) {
        self.batch.take_into(most.min(self.batch.len().saturating_sub(1)), records);
    }

    fn take_and_advance(&mut self, source: &mut Source) -> Option<Outcome> {
        let outcome = self.batch.take().map(Ok).or_else(|| self.sieve.ready.pop_front());
        self.advance(source);
        outcome
    }

    /// Works until there is a record, or no more text.
    pub fn advance(&mut self, source: &mut Source) {
        while self.is_starved() {
            if self.lines.block.is_whole() {
                self.assemble(End::Text);
            } else if let Some(event) = self.documents.next_event() {
                self.handle(event);
            } else if let Some(last) = self.fill_batch(source) {
                self.sieve.note(Some(last));
            } else if !self.take_line(source) {
                break;
            }
        }
    }

    fn fill_batch(&mut self, source: &mut Source) -> Option<Record> {
        let is_open =
            self.options.allows_classic() && self.lines.is_at_rest() && !self.documents.is_open();
        is_open.then(|| self.batch.fill(source, self.lines.table()))?
    }

    /// Returns whether anything could be done.
    fn take_line(&mut self, source: &mut Source) -> bool {
        match source.next_piece() {
            Piece::Line(text) => self.route(text, false),
            Piece::Cut(text) => self.route(text, true),
            Piece::Starved => return !source.is_flowing() && self.assemble(End::Idle),
            Piece::End if self.documents.is_open() => self.documents.close(),
            Piece::End if self.assemble(End::File) => {}
            Piece::End => self.finish(),
            Piece::Failed(error) => self.fail(error),
        }
        true
    }

    fn route(&mut self, text: Text, is_cut: bool) {
        if self.opening.is_none() && !text.trim_ascii().is_empty() {
            self.opening = Some(text.place(symbol::skip(&text, 0, symbol::is_space)));
        }
        let is_table_row = || self.lines.table().is_some_and(|table| table.holds(&text));
        if self.documents.is_open() || (Documents::starts_in(&text) && !is_table_row()) {
            self.documents.feed(text, is_cut);
        } else if is_cut {
            self.fail(Cause::TooLong.at(&text.place(0)));
        } else {
            self.handle(Event::Line(text));
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Line(text) => self.lines.push(text, self.sieve.last(), &self.options),
            Event::Label(role) => self.lines.label(role),
            Event::Boxes(boxes) => self.lines.boxes = boxes,
            Event::Break => self.lines.block.close(),
            Event::Error(error) if error.is_fatal() => self.fail(error),
            Event::Error(error) => self.lines.add(Content::Records(vec![Err(error)])),
        }
    }

    /// Settles the front of the block, if `end` allows that. Returns whether it did.
    fn assemble(&mut self, end: End) -> bool {
        let block = &mut self.lines.block;
        let Some((outcomes, role)) = grid::take(block, end, self.sieve.last(), &self.options)
        else {
            return false;
        };
        outcomes.into_iter().for_each(|outcome| self.sieve.push(outcome, role));
        true
    }

    fn fail(&mut self, error: ReadError) {
        while self.assemble(End::Idle) {}
        self.sieve.release();
        self.sieve.ready.push_back(Err(error));
        self.is_finished = true;
    }

    fn finish(&mut self) {
        if !self.sieve.release() {
            let error = self
                .opening
                .as_ref()
                .map_or(Cause::Empty.into(), |place| Cause::NoPuzzle.at(place));
            self.sieve.ready.push_back(Err(error));
        }
        self.is_finished = true;
    }
}

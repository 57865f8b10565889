//! Runs the stages on the text that has arrived.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    ReadOptions, Record,
    buffer::{self, End, Halt, RECORD_BYTES, Text},
    chars::*,
    item::{Event, Item},
    pairing, quick, record, samurai, sniff,
};
use crate::text::error::{ReadError, address};

/// The bytes that a compressed file may unpack to between one record and the next.
const UNPACKED_GAP_BYTES: usize = 16 << 20;

/// Everything between the file and the records.
#[derive(Default)]
pub struct Parser {
    options: ReadOptions,
    buffer: buffer::Buffer,
    end: End,
    sniffer: sniff::Sniffer,
    pairing: pairing::Pairing,
    parts: samurai::records::Parts,
    last_rules: Option<[crate::rules::Rules; 2]>,
    /// The records that come before those of the batch.
    ready: VecDeque<Result<Record, ReadError>>,
    batch: quick::Batch,
    /// The error for the first text of the input, in case none of it is a puzzle.
    no_puzzle: Option<ReadError>,
    /// The bytes that have been read since the last board.
    fruitless_bytes: usize,
    /// Whether the writer may be waiting for an answer.
    is_paused: bool,
    is_finished: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Whether there is no record until more is read.
    #[inline]
    pub fn needs_input(&self) -> bool {
        self.batch.waiting.is_empty() && self.ready.is_empty() && !self.is_finished
    }

    pub fn read_from(&mut self, input: &mut dyn Read, is_packed: bool) {
        let (line, limit) = (self.buffer.first_line(), UNPACKED_GAP_BYTES >> 20);
        if !self.sniffer.collections.is_empty() && self.fruitless_bytes > 3 * RECORD_BYTES {
            return self.finish(Some(ReadError::too_long().on_line(line)));
        } else if is_packed && self.fruitless_bytes > UNPACKED_GAP_BYTES {
            let error = fault!("more than the limit of {limit} MiB unpacks with no puzzle");
            return self.finish(Some(error.on_line(line)));
        }
        self.end = match self.buffer.fill(input) {
            Ok([]) => End::File,
            Ok(text) => {
                self.fruitless_bytes = self.fruitless_bytes.saturating_add(text.len());
                if !text.any(is_line_end) && self.buffer.unused().len() <= RECORD_BYTES {
                    return;
                }
                End::Open
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => End::Silence,
            Err(error) => {
                // What has arrived whole comes first.
                self.end = End::Silence;
                while self.step().is_ok() {}
                return self.finish(Some(error.downcast().unwrap_or_else(|own| fault!("{own}"))));
            }
        };
        self.is_paused = self.buffer.is_short && !is_packed;
        self.advance();
    }

    /// Takes the next record, and works ahead so that [`needs_input`](Self::needs_input) is exact.
    #[inline(always)]
    pub fn take(&mut self) -> Option<Result<Record, ReadError>> {
        if self.batch.waiting.len() > 1 && self.ready.is_empty() {
            return self.batch.take().map(Ok);
        }
        self.take_and_advance()
    }

    fn take_and_advance(&mut self) -> Option<Result<Record, ReadError>> {
        let outcome = self.ready.pop_front().or_else(|| self.batch.take().map(Ok));
        self.advance();
        outcome
    }

    /// Takes records of the fast path. Its last is left, since taking that means working ahead.
    #[inline]
    pub fn take_parsed(&mut self, most: usize, records: &mut Vec<Record>) {
        if self.ready.is_empty() {
            self.batch.take_into(most.min(self.batch.waiting.len().saturating_sub(1)), records);
        }
    }

    /// Works until there is a record, or no more text.
    fn advance(&mut self) {
        while self.needs_input() {
            match if self.step_quickly() { Ok(()) } else { self.step() } {
                Ok(()) => self.collect(),
                Err(Halt::NeedMore) => return self.wait(),
                Err(Halt::Fatal(error)) => self.finish(Some(error)),
            }
        }
    }

    fn step_quickly(&mut self) -> bool {
        let options = &self.options;
        let is_plain = options.allows_classic() && !options.is_iss_file && !options.skips_fast_path;
        let is_plain = is_plain && !options.is_samurai;
        let is_at_rest = self.pairing.is_at_rest() && self.sniffer.is_at_rest();
        let last = (is_plain && is_at_rest).then(|| {
            self.batch.fill(&mut self.buffer, &self.sniffer, options, &mut self.last_rules)
        });
        let Some(Record { puzzle, line, one_line, extras }) = last.flatten() else { return false };
        // The last one waits like any other record, for a map may follow it.
        let is_cells = self.batch.rules.is_none();
        let mut item = Item { line, one_line, is_cells, ..Item::of_cells(Ok(puzzle), &[]) };
        if let Some(record::Extras { fields, solution, .. }) = extras.map(|own| *own) {
            let awaits_solution = options.keeps_solutions && solution.is_none();
            item.beside.is_closed = self.sniffer.table.is_some() || !awaits_solution;
            (item.beside.fields, item.beside.solution) = (fields, solution);
        }
        self.sniffer.note(&item);
        let is_closed = item.beside.is_closed;
        self.pairing.push_item(item, options);
        if is_closed && let Some(Item { beside, .. }) = self.pairing.ready.pop_back() {
            // It waits for nothing, and would come out before the rest of its batch.
            self.batch.put_back(record::Extras {
                fields: beside.fields,
                solution: beside.solution,
                about: None,
            });
        }
        self.fruitless_bytes = 0;
        true
    }

    /// Reads one block.
    fn step(&mut self) -> Result<(), Halt> {
        let (mut text, mut events) =
            (Text { bytes: self.buffer.unused(), end: self.end }, Vec::new());
        let is_first = self.no_puzzle.is_none() && !self.pairing.has_records;
        let first = is_first.then(|| text.bytes.trim_ascii_start()).filter(|own| !own.is_empty());
        let no_puzzle = first.map(|first| fault!("there is no puzzle in this text").at(first));
        self.sniffer.step(&mut text, &self.options, &mut events)?;
        let (end, buffer) = (address(text.bytes), &mut self.buffer);
        no_puzzle.into_iter().for_each(|own| buffer.locate(self.no_puzzle.insert(own), 0));
        for mut event in events {
            match &mut event {
                Event::Item(item) => {
                    // Places are counted in order.
                    let first = item.addresses().into_iter().flatten().min().map_or(0, |own| *own);
                    (item.line, self.fruitless_bytes) = (buffer.line(first), 0);
                    item.content
                        .as_mut()
                        .err()
                        .into_iter()
                        .for_each(|own| buffer.locate(own, item.line));
                }
                Event::Stray(error) | Event::Link(error) => buffer.locate(error, 0),
                Event::Rule(claim, _) => claim.line = buffer.first_line(),
                _ => {}
            }
            self.pairing.push(event, &self.options);
        }
        buffer.consume(end);
        Ok(())
    }

    /// Gives out what need not wait for more text.
    fn wait(&mut self) {
        let unused = self.buffer.unused();
        match self.end {
            _ if unused.len() > RECORD_BYTES => self.finish(Some(ReadError::too_long().at(unused))),
            End::Open if self.is_paused && unused.is_empty() => self.pairing.pause(&self.options),
            End::Open => {}
            End::Silence => self.pairing.silence(),
            End::File => self.finish(None),
        }
        self.collect();
    }

    fn collect(&mut self) {
        let items = self.pairing.ready.drain(..).filter_map(|item| item.unanswered(&self.options));
        let records = items.map(|item| Record::of(item, &self.options, &mut self.last_rules));
        match self.options.is_samurai {
            true => records.for_each(|record| self.parts.push(record, &mut self.ready)),
            false => self.ready.extend(records),
        }
    }

    /// Ends the input, perhaps with a fatal `error`.
    fn finish(&mut self, error: Option<ReadError>) {
        self.pairing.finish();
        self.collect();
        self.parts.finish(&mut self.ready);
        let empty = || fault!("the file is empty, so there is no puzzle");
        let no_puzzle =
            (!self.pairing.has_records).then(|| self.no_puzzle.take().unwrap_or_else(empty));
        if let Some(mut error) = error.or(no_puzzle) {
            self.buffer.locate(&mut error, 0);
            error.0.is_fatal = true;
            self.ready.push_back(Err(error));
        }
        self.is_finished = true;
    }
}

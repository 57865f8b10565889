//! Writes the solutions and counts of an exact-cover problem.

use std::{fmt, io, ops::ControlFlow};

use anyhow::{Error, Result};
use clap::ValueEnum;
use sudoku_dlx::{
    cover::{Count, End, Estimate, Limits, OptionLine, Part},
    text::{self, Datum, Row, RowSink, Writer},
};

use crate::output::{Extent, Output};

/// Solutions are gathered into writes of about this many bytes.
const WRITE_LEN: usize = 1 << 16;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no format is hidden").get_name())
    }
}

/// A solution's options, if there is one, and then any other fields.
struct Record<'r>(Option<&'r [&'r OptionLine]>, &'r [(&'static str, Datum<'r>)]);

impl Row for Record<'_> {
    fn fields(&self, row: &mut impl RowSink) {
        if let Some(options) = self.0 {
            let items = options.iter().map(|option| Vec::from_iter(option.items()));
            row.nest("options", &Vec::from_iter(items));
            row.nest("lines", &Vec::from_iter(options.iter().map(|option| option.number())));
        }
        self.1.iter().for_each(|&(name, datum)| row.put(name, datum));
    }
}

/// Buffers whole records. After a failed write it writes no more, and [`Printer::finish`] says why.
pub struct Printer {
    output: Output,
    format: Format,
    buffer: Vec<u8>,
    is_first: bool,
    failure: Option<Error>,
    /// The part that is counted, and the hash of the division.
    pub part: Option<(Part, String)>,
}

impl Printer {
    pub fn new(output: Output, format: Format) -> Self {
        Self { output, format, buffer: Vec::new(), is_first: true, failure: None, part: None }
    }

    /// Prints a solution, and says whether there is any point in going on.
    pub fn solution(&mut self, options: &[&OptionLine]) -> ControlFlow<()> {
        self.options(options, &[]);
        self.flush_if_full()
    }

    fn flush_if_full(&mut self) -> ControlFlow<()> {
        if self.buffer.len() >= WRITE_LEN {
            self.flush();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Prints each solution with its cost, and with the bound unless they are known to be the cheapest.
    pub fn cheapest(&mut self, solutions: &[&(u128, Vec<&OptionLine>)], bound: u128, end: End) {
        let (is_proved, bound) = (end == End::Exhausted, bound.into());
        let mut ending = vec![("status", if is_proved { "complete" } else { "timeout" }.into())];
        ending.extend((!is_proved).then_some(("bound", Datum::BigCount(&bound))));
        let doubt = if is_proved {
            String::new()
        } else {
            format!(", not proved the least; bound {bound}")
        };
        for (cost, options) in solutions {
            self.options(
                options,
                &[&[("cost", Datum::BigCount(&(*cost).into()))], &ending[..]].concat(),
            );
            if let Format::Text = self.format {
                self.line(&format!("| cost {cost}{doubt}"));
            }
            _ = self.flush_if_full();
        }
        if let (Format::Jsonl, [], false) = (self.format, solutions, is_proved) {
            self.json(Record(None, &[&[("cost", Datum::Missing)], &ending[..]].concat()));
        }
    }

    fn options(&mut self, options: &[&OptionLine], price: &[(&'static str, Datum<'_>)]) {
        match self.format {
            Format::Text => {
                if !std::mem::take(&mut self.is_first) {
                    self.line("");
                }
                if options.is_empty() {
                    self.line("| no options");
                }
                options.iter().for_each(|option| self.line(option.as_str()));
            }
            Format::Jsonl => self.json(Record(Some(options), price)),
        }
    }

    /// Prints a count in a way that cannot be taken for the whole if it is not.
    pub fn count(&mut self, count: &Count) {
        let solutions = &count.solutions;
        let (text, status) = match count.end {
            End::Exhausted => (solutions.to_string(), "complete"),
            End::Cutoff => (format!("{solutions}+"), "limit"),
            End::TimedOut => ("timeout".into(), "timeout"),
            _ => return,
        };
        let mut fields = vec![("count", Datum::BigCount(solutions)), ("status", status.into())];
        let part = self.part.take();
        if let Some((part, problem)) = &part {
            let [number, total] = [part.number(), part.total()].map(|it| Datum::Count(it.into()));
            fields.extend([("part", number), ("parts", total), ("problem", Datum::Text(problem))]);
        }
        self.answer(&text, &fields);
    }

    /// Prints an estimate, or that the probes gave none.
    pub fn estimate(&mut self, estimate: Option<&Estimate>) {
        let fields = [
            ("estimate", estimate.map(|estimate| estimate.solutions).into()),
            ("standard_error", estimate.map(|estimate| estimate.standard_error).into()),
            ("status", estimate.map_or("timeout", Estimate::status).into()),
        ];
        self.answer(&estimate.map_or("timeout".into(), Estimate::to_string), &fields);
    }

    fn answer(&mut self, text: &str, fields: &[(&'static str, Datum<'_>)]) {
        match self.format {
            Format::Text => self.line(text),
            Format::Jsonl => self.json(Record(None, fields)),
        }
    }

    pub fn flush(&mut self) {
        if self.failure.is_none() && !self.buffer.is_empty() {
            self.failure = self.output.write(&self.buffer).err();
        }
        self.buffer.clear();
    }

    pub fn finish(mut self, extent: Extent) -> Result<()> {
        self.flush();
        self.failure.map_or_else(|| self.output.finish(extent), Err)
    }

    fn line(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
        self.buffer.push(b'\n');
    }

    fn json(&mut self, record: Record<'_>) {
        Writer::new().write_row(text::Format::Jsonl, &record, None, &mut self.buffer);
    }
}

/// Prints any text. It fails after a failed write, and once the limits are reached.
pub struct Limited<'p>(pub &'p mut Printer, pub &'p Limits);

impl io::Write for Limited<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.buffer.extend_from_slice(text);
        // The clock is read only when the buffer has just been written out.
        let is_over = self.0.flush_if_full().is_break()
            || (self.0.buffer.is_empty() && self.1.check().is_err());
        if is_over { Err(io::ErrorKind::Other.into()) } else { Ok(text.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush();
        Ok(())
    }
}

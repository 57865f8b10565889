//! The search for the smallest disguise.
//!
//! It is breadth-first. After each row it holds every reading of the board that spells the
//! smallest rows so far, and these are seldom more than a handful.

use std::{array, mem};

use super::{
    Leaders, Lines, Row,
    columns::{Open, Order, UNDECIDED},
    look_up, opening, sort_key,
};
use crate::{
    bits::members,
    grid::{Disguise, Shape},
};

/// With more readings than this, those that differ only in their past are merged. It bounds the
/// work on very regular boards, such as the empty one.
const MERGE_ABOVE: usize = 48;
const LINE_BITS: usize = 5;

/// A way to read the board, as far as the search has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading {
    /// Bit `i` is set while line `i` of [`Lines`] is still to be read.
    unread: u32,
    order: Order,
    /// What each value is written as: 0 for a hole, and [`UNDECIDED`] until a digit is first met.
    labels: [u8; 10],
    next_label: u8,
    /// The lines that have been read, [`LINE_BITS`] for each, the last one lowest.
    past: u64,
}

impl Reading {
    const START: Self = Self {
        unread: (1 << 18) - 1,
        order: [0, 1, 2, 3, 4, 5, 6, 7, 8],
        labels: {
            let mut labels = [UNDECIDED; 10];
            labels[0] = 0;
            labels
        },
        next_label: 1,
        past: 0,
    };

    /// The lines that may come next: the rest of a band that has been begun, or else any unread.
    fn next_lines(&self) -> impl Iterator<Item = usize> + use<> {
        const BAND_STARTS: u32 = 0b001_001_001_001_001_001;
        let whole_bands = self.unread & self.unread >> 1 & self.unread >> 2 & BAND_STARTS;
        let begun = self.unread & !(whole_bands * 0b111);
        members(if begun == 0 { self.unread } else { begun })
    }

    /// Reads `line` with the columns in `order`. Gives what it spells, and the reading after it.
    #[inline]
    fn read(mut self, lines: &Lines, line: usize, order: Order) -> (u64, Self) {
        let mut spelled = look_up(&lines[line], order);
        for value in &mut spelled {
            let label = &mut self.labels[usize::from(*value)];
            *label = self.next_label.min(*label);
            self.next_label += u8::from(*label == self.next_label);
            *value = *label;
        }
        // The first line read decides between the board and its transpose.
        let same_side = 0b111_111_111 << (line / 9 * 9);
        let (unread, past) =
            (self.unread & same_side & !(1 << line), self.past << LINE_BITS | line as u64);
        (sort_key(spelled), Self { unread, order, past, ..self })
    }

    /// The disguise that reads the whole board in this way. Digits that it lacks take the labels left.
    pub fn disguise(self) -> Disguise {
        let (mut disguise, mut spare) = (Disguise::none(Shape::CLASSIC), self.next_label..);
        let line = |row: usize| (self.past >> (LINE_BITS * (8 - row))) as u8 % (1 << LINE_BITS);
        (0..9).for_each(|row| disguise.rows[row] = line(row) % 9);
        disguise.is_transposed = line(0) >= 9;
        disguise.columns[..9].copy_from_slice(&self.order);
        let label = |label| if label == UNDECIDED { spare.next().unwrap_or(label) } else { label };
        disguise.values[..10].copy_from_slice(&self.labels.map(label));
        disguise
    }
}

/// A line that a reading may take next, with the open columns sorted to suit it.
struct Step {
    reading: usize,
    line: usize,
    ranks: Row,
    order: Order,
}

struct FormSearch<'a> {
    lines: &'a Lines,
    /// Whether some line holds a digit twice.
    repeats: bool,
    /// The same for all readings, since they have spelled the same rows.
    open: Open,
    readings: Vec<Reading>,
    steps: Leaders<Step>,
    orders: Vec<Order>,
    next: Leaders<Reading>,
}

/// The values of the smallest disguise of `lines`, and a reading that spells them.
pub(super) fn smallest(lines: &Lines, may_transpose: bool) -> ([u8; 81], Reading) {
    let mut search = FormSearch::new(lines);
    if !may_transpose {
        search.readings[0].unread = (1 << 9) - 1;
    }
    let mut form = [0; 81];
    for (number, row) in form.as_chunks_mut().0.iter_mut().enumerate() {
        if number == 0 && !search.repeats && opening::applies(lines) {
            search.take_openings();
        } else {
            search.choose_steps();
            search.take_steps();
        }
        *row = search.finish_row();
    }
    (form, search.readings[0])
}

impl<'a> FormSearch<'a> {
    fn new(lines: &'a Lines) -> Self {
        Self {
            lines,
            repeats: lines.iter().any(repeats_a_digit),
            open: Open::ALL,
            readings: vec![Reading::START],
            steps: Leaders::new(),
            orders: Vec::new(),
            next: Leaders::new(),
        }
    }

    /// Finds the steps that can spell the smallest row, without trying each order of their ties.
    ///
    /// Digits met for the first time take the next labels from left to right, whichever they are,
    /// so ranks sort just as the rows that they will spell. A repeated digit spoils that: then only
    /// holes are sorted, and every step is tried.
    fn choose_steps(&mut self) {
        self.steps.clear();
        for (index, reading) in self.readings.iter().enumerate() {
            let rank_of = if self.repeats { &Reading::START.labels } else { &reading.labels };
            for line in reading.next_lines() {
                let mut order = reading.order;
                let mut ranks = look_up(rank_of, look_up(&self.lines[line], order));
                self.open.sort(&mut ranks, &mut order);
                let key = if self.repeats { 0 } else { sort_key(ranks) };
                self.steps.offer(key, Step { reading: index, line, ranks, order });
            }
        }
    }

    fn take_steps(&mut self) {
        for step in &self.steps.items {
            self.open.ties(&step.ranks, step.order, &mut self.orders);
            for &order in &self.orders {
                let (row, next) = self.readings[step.reading].read(self.lines, step.line, order);
                self.next.offer(row, next);
            }
        }
    }

    fn take_openings(&mut self) {
        for (line, order) in opening::best(self.lines) {
            let (row, next) = Reading::START.read(self.lines, line, order);
            self.next.offer(row, next);
        }
    }

    /// Moves on to the readings that spelled the smallest row, and returns that row.
    fn finish_row(&mut self) -> Row {
        let row = array::from_fn(|at| (self.next.key >> (4 * (8 - at))) as u8 & 0xf);
        self.open = self.open.after(&row);
        mem::swap(&mut self.readings, &mut self.next.items);
        self.next.clear();
        if self.readings.len() > MERGE_ABOVE {
            self.readings.sort_unstable();
            self.readings.dedup_by_key(|reading| Reading { past: 0, ..*reading });
        }
        row
    }
}

fn repeats_a_digit(line: &Row) -> bool {
    // Adding bits differs from OR-ing them just when one comes twice. Holes give no bit.
    let bits = || line.iter().map(|value| 1_u32 << value >> 1);
    bits().sum::<u32>() != bits().fold(0, |all, bit| all | bit)
}

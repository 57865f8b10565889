//! Which cells see which excluders, as tables of bits.

use crate::{
    bits::members_across,
    cover::{Budget, End},
    logic::{
        Position, Step,
        bits::{bit, count, members, rest},
        position::Tick,
        techniques::Query,
    },
};

/// A row of bits for each cell, house or digit, with a column for each cell that may be an excluder.
/// If it is `NARROW`, a row is known to be one word, which makes the loops over words vanish.
pub struct Table<const NARROW: bool> {
    bits: Vec<u64>,
    /// The words in a row.
    words: usize,
}

impl<const NARROW: bool> Table<NARROW> {
    fn new(rows: usize, columns: usize) -> Self {
        let words = if NARROW { 1 } else { columns.div_ceil(64) };
        Self { bits: vec![0; rows * words], words }
    }

    #[inline]
    fn words(&self) -> usize {
        if NARROW { 1 } else { self.words }
    }

    #[inline]
    fn toggle(&mut self, row: usize, column: usize) {
        *self.word_mut(row, column / 64) ^= bit(column % 64);
    }

    #[inline]
    fn clear(&mut self, row: usize, column: usize) {
        *self.word_mut(row, column / 64) &= !bit(column % 64);
    }

    #[inline]
    pub fn word(&self, row: usize, word: usize) -> u64 {
        self.bits[row * self.words() + word]
    }

    #[inline]
    fn word_mut(&mut self, row: usize, word: usize) -> &mut u64 {
        let at = row * self.words() + word;
        &mut self.bits[at]
    }

    /// One word of the columns that all of `rows` have.
    #[inline]
    pub fn common<const N: usize>(&self, rows: [usize; N], word: usize) -> u64 {
        rows.iter().fold(!0, |all, &row| all & self.word(row, word))
    }

    /// Whether `rows` have two excluders in common. With one, an easier technique does the same.
    #[inline]
    fn share_two<const N: usize>(&self, rows: [usize; N]) -> bool {
        if NARROW {
            return rest(self.common(rows, 0)) != 0;
        }
        (0..self.words).map(|word| count(self.common(rows, word))).sum::<usize>() >= 2
    }
}

/// Which cells see which excluders.
pub struct Sights<'a, const NARROW: bool> {
    position: &'a Position,
    /// The holes with few enough candidates to be excluders.
    small: Vec<usize>,
    /// The column of each of those, and 0 for any other cell.
    columns: Vec<usize>,
    /// For each hole, those that it sees.
    pub seen: Table<NARROW>,
    /// For each hole, those that it sees and shares a candidate with.
    pub touched: Table<NARROW>,
    /// One row: those that have changed since the last search.
    pub changed: Table<NARROW>,
}

impl<'a, const NARROW: bool> Sights<'a, NARROW> {
    pub fn new(position: &'a Position, small: Vec<usize>, since: Tick) -> Self {
        let tables = position.tables();
        let table = |rows| Table::<NARROW>::new(rows, small.len());
        let (mut in_house, mut with_digit) = (table(tables.house_count()), table(tables.size));
        let (mut seen, mut touched) = (table(tables.cell_count()), table(tables.cell_count()));
        let (mut changed, mut columns) = (table(1), vec![0; tables.cell_count()]);
        for (column, &cell) in small.iter().enumerate() {
            columns[cell] = column;
            if position.cell_has_changed(cell, since) {
                changed.toggle(0, column);
            }
            tables.each_membership(cell, |member| in_house.toggle(member.house(), column));
            members(position.digits(cell)).for_each(|digit| with_digit.toggle(digit, column));
            let holes = tables.other_peers(cell).iter().filter(|it| position.digits(it.0) != 0);
            holes.for_each(|&(peer, _)| seen.toggle(peer, column));
        }
        for cell in (0..tables.cell_count()).filter(|&cell| position.digits(cell) != 0) {
            for word in 0..seen.words() {
                let mut near = seen.word(cell, word);
                tables.each_membership(cell, |member| near |= in_house.word(member.house(), word));
                let alike = members(position.digits(cell))
                    .fold(0, |all, it| all | with_digit.word(it, word));
                *seen.word_mut(cell, word) = near;
                *touched.word_mut(cell, word) = near & alike;
            }
        }
        // No cell sees itself, though it is in its own houses.
        for (column, &cell) in small.iter().enumerate() {
            seen.clear(cell, column);
            touched.clear(cell, column);
        }
        Self { position, small, columns, seen, touched, changed }
    }

    /// One word of the row of the possible excluders that come before `cell`, if it is one itself.
    #[inline]
    pub fn before(&self, cell: usize, word: usize) -> u64 {
        let columns = self.columns[cell].saturating_sub(64 * word);
        if columns < 64 { bit(columns) - 1 } else { !0 }
    }

    /// The cells in the row whose words `word_at` gives.
    #[inline]
    pub fn cells(&self, word_at: impl Fn(usize) -> u64 + Clone) -> impl Iterator<Item = usize> {
        members_across((0..self.seen.words()).map(word_at)).map(|column| self.small[column])
    }

    /// The steps that `visit` adds, for each pair of cells that share two excluders in `table`.
    /// A cell that `is_stale` is paired only with those that have changed.
    #[inline]
    pub fn find_pair(
        &self,
        table: &Table<NARROW>,
        query: &Query,
        is_stale: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, usize, &mut Vec<Step>),
    ) -> Result<Vec<Step>, End> {
        let (mut steps, mut budget) = (Vec::new(), Budget::uncapped(query.limits));
        let cell_count = self.position.tables().cell_count();
        let [mut earlier, mut changed] = [cell_count; 2].map(Vec::with_capacity);
        let mut mates = vec![0; cell_count];
        for b in (0..cell_count).filter(|&cell| table.share_two([cell])) {
            budget.spend(1)?;
            // Branch-free, to avoid mispredictions.
            let mut count = 0;
            for &a in if is_stale(b) { &changed } else { &earlier } {
                mates[count] = a;
                count += usize::from(table.share_two([a, b]));
            }
            for &a in &mates[..count] {
                visit(a, b, &mut steps);
                if !query.wants_all && !steps.is_empty() {
                    return Ok(steps);
                }
            }
            earlier.push(b);
            changed.extend(self.position.cell_has_changed(b, query.since).then_some(b));
        }
        Ok(steps)
    }

    /// One word each of the rows of cells that see at least one, and two, of the row `among`.
    #[inline]
    pub fn seeing(&self, among: impl Fn(usize) -> u64 + Clone, word: usize) -> (u64, u64) {
        let rows = self.cells(among).map(|excluder| self.seen.word(excluder, word));
        rows.fold((0, 0), |(once, twice), row| (once | row, twice | (once & row)))
    }
}

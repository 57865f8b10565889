//! Which cells see which excluders, as tables of bits.

use crate::{
    cover::{Budget, End},
    logic::{
        Position, Step,
        bits::{bit, count, members, rest},
        position::Tick,
        techniques::Query,
    },
};

/// A row of bits for each cell, house or digit, with a column for each cell that may be an excluder.
pub struct Table {
    bits: Vec<u64>,
    /// The words in a row.
    words: usize,
}

impl Table {
    fn new(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(64);
        Self { bits: vec![0; rows * words], words }
    }

    #[inline]
    fn toggle(&mut self, row: usize, column: usize) {
        self.bits[row * self.words + column / 64] ^= bit(column % 64);
    }

    #[inline]
    fn clear(&mut self, row: usize, column: usize) {
        self.bits[row * self.words + column / 64] &= !bit(column % 64);
    }

    #[inline]
    pub fn word(&self, row: usize, word: usize) -> u64 {
        self.bits[row * self.words + word]
    }

    /// One word of the columns that all of `rows` have.
    #[inline]
    pub fn common<const N: usize>(&self, rows: [usize; N], word: usize) -> u64 {
        rows.iter().fold(!0, |all, &row| all & self.word(row, word))
    }

    /// Whether `rows` have two excluders in common. With one, an easier technique does the same.
    #[inline]
    fn share_two<const N: usize>(&self, rows: [usize; N]) -> bool {
        if self.words == 1 {
            return rest(self.common(rows, 0)) != 0;
        }
        (0..self.words).map(|word| count(self.common(rows, word))).sum::<usize>() >= 2
    }
}

/// Which cells see which excluders.
pub struct Sights<'a> {
    position: &'a Position,
    /// The holes with few enough candidates to be excluders.
    small: Vec<usize>,
    /// For each hole, those that it sees.
    pub seen: Table,
    /// For each hole, those that it sees and shares a candidate with.
    pub touched: Table,
    /// One row: those that may have changed since the last search.
    pub changed: Table,
}

impl<'a> Sights<'a> {
    pub fn new(position: &'a Position, most_candidates: usize, since: Tick) -> Self {
        let tables = position.tables();
        let small = position.cells_with(|it| (2..=most_candidates).contains(&count(it)));
        let table = |rows| Table::new(rows, small.len());
        let (mut in_house, mut with_digit) = (table(tables.house_count()), table(tables.size));
        let (mut seen, mut touched) = (table(tables.cell_count()), table(tables.cell_count()));
        let mut changed = table(1);
        for (column, &cell) in small.iter().enumerate() {
            if position.may_have_changed(cell, since) {
                changed.toggle(0, column);
            }
            tables.each_membership(cell, |member| in_house.toggle(member.house(), column));
            members(position.digits(cell)).for_each(|digit| with_digit.toggle(digit, column));
            let holes = tables.other_peers(cell).iter().filter(|it| position.digits(it.0) != 0);
            holes.for_each(|&(peer, _)| seen.toggle(peer, column));
        }
        for cell in (0..tables.cell_count()).filter(|&cell| position.digits(cell) != 0) {
            for word in 0..seen.words {
                let mut near = seen.word(cell, word);
                tables.each_membership(cell, |member| near |= in_house.word(member.house(), word));
                let alike = members(position.digits(cell))
                    .fold(0, |all, it| all | with_digit.word(it, word));
                seen.bits[cell * seen.words + word] = near;
                touched.bits[cell * seen.words + word] = near & alike;
            }
        }
        // No cell sees itself, though it is in its own houses.
        for (column, &cell) in small.iter().enumerate() {
            seen.clear(cell, column);
            touched.clear(cell, column);
        }
        Self { position, small, seen, touched, changed }
    }

    /// The cells in the row whose words `word_at` gives.
    #[inline]
    pub fn cells(&self, word_at: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        (0..self.seen.words)
            .flat_map(move |word| members(word_at(word)).map(move |at| self.small[word * 64 + at]))
    }

    /// The steps that `visit` adds, for each pair of cells that share two excluders in `table`.
    pub fn find_pair(
        &self,
        table: &Table,
        query: &Query,
        mut visit: impl FnMut(usize, usize, &mut Vec<Step>),
    ) -> Result<Vec<Step>, End> {
        let (mut steps, mut budget) = (Vec::new(), Budget::uncapped(query.limits));
        let cells: Vec<usize> = (0..self.position.tables().cell_count())
            .filter(|&cell| table.share_two([cell]))
            .collect();
        for (index, &b) in cells.iter().enumerate() {
            budget.spend(1)?;
            for &a in cells[..index].iter().filter(|&&a| table.share_two([a, b])) {
                visit(a, b, &mut steps);
                if !query.wants_all && !steps.is_empty() {
                    return Ok(steps);
                }
            }
        }
        Ok(steps)
    }

    /// One word each of the rows of cells that see at least one, and two, of the row `among`.
    #[inline]
    pub fn seeing(&self, among: impl Fn(usize) -> u64, word: usize) -> (u64, u64) {
        let rows = self.cells(among).map(|excluder| self.seen.word(excluder, word));
        rows.fold((0, 0), |(once, twice), row| (once | row, twice | (once & row)))
    }
}

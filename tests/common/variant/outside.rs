//! The clues outside a board.

use super::*;

/// The sum of the digits between the least and the largest.
pub(super) fn filling(v: &[i64]) -> i64 {
    let (low, high) = (v.iter().min().unwrap(), v.iter().max().unwrap());
    let crusts = Vec::from_iter((0..v.len()).filter(|&k| v[k] == *low || v[k] == *high));
    v.get(crusts[0] + 1..crusts[crusts.len() - 1]).map_or(0, sum)
}

/// The clue for the digits of a line, if they have one.
fn clue(name: &str, v: &[i64]) -> Option<i64> {
    let is_seen = |&k: &usize| v[..k].iter().all(|&before| before < v[k]);
    let place = (v[0] as usize).checked_sub(1).filter(|&place| place < v.len());
    match name {
        "XSum" => Some(sum(&v[..=place?])),
        "NumberedRoom" => Some(v[place?]),
        "Skyscraper" => Some((0..v.len()).filter(|k| is_seen(k) && v[*k] > 0).count() as i64),
        _ => (0..v.len()).find(|k| !is_seen(k)).map(|k| v[k]),
    }
}

impl Judge {
    /// Returns whether it is such a clue.
    pub(super) fn add_outside(&mut self, item: &Item<'_>, all: &[Item<'_>]) -> bool {
        let (name, arguments, layout) = (item.name, &item.arguments, self.layout.clone());
        match name {
            "Sandwich" => {
                let total = number(arguments[0]);
                self.test(&layout.line(arguments[1]), move |v| filling(v) == total);
            }
            "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank" => {
                let mut line = layout.line(arguments[0]);
                for value in arguments[1..].iter().map(|text| text.parse::<i64>().ok()) {
                    match (name.to_owned(), value) {
                        (_, None) => {}
                        (name, Some(rank)) if name == "FullRank" => self.rank(&line, rank, all),
                        (name, _) => self.test(&line, move |v| clue(&name, v) == value),
                    }
                    line.reverse();
                }
            }
            "FullRankTies" if arguments[0] == "none" => {
                self.test_lists(&self.all_lines(), |v| set(v).len() == v.len());
            }
            "FullRankTies" => {}
            "LittleKiller" => {
                let (row, column) = layout.place(layout.cell(arguments[1]).unwrap());
                let (row, column, total) = (row as usize, column as usize, number(arguments[0]));
                let is_falling = column == 0 || (row != 0 && column == layout.columns - 1);
                let is_on =
                    |y, x| if is_falling { y + column == x + row } else { y + x == row + column };
                let cells = layout.by_label(|y, x| is_on(y, x).then_some(0)).concat();
                self.test(&cells, move |v| sum(v) == total);
            }
            _ => return false,
        }
        true
    }

    /// Each row and column, from either end.
    fn all_lines(&self) -> Vec<Vec<usize>> {
        let lines = self.layout.houses()[..2].concat().into_iter();
        lines.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
    }

    fn rank(&mut self, line: &[usize], rank: i64, all: &[Item<'_>]) {
        let may_tie = find(all, "FullRankTies").is_some_and(|item| item.arguments[0] == "any");
        self.test_lists(&[vec![line.to_vec()], self.all_lines()].concat(), move |v| {
            let smaller = v[1..].iter().filter(|&&other| other < v[0]).count();
            let equal = v[1..].iter().filter(|&&other| other == v[0]).count();
            smaller as i64 + 1 == rank && (may_tie || equal == 1)
        });
    }
}

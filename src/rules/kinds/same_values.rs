//! Groups that hold the same digits.

use super::prelude::*;

/// Each of these groups, which are equally large, holds the same digits, each equally often.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SameValues(pub Vec<Vec<Cell>>);

impl Kind for SameValues {
    const NAME: &str = "set of matching groups";
    const FEWEST_CELLS: usize = 1;

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.0.concat()
    }

    fn normalise(&mut self, _: Shape) -> Result<(), Fault> {
        self.0.iter_mut().for_each(|group| sort::ascending(group));
        ensure(self.0.iter().all(|it| it.len() == self.0[0].len()), "has groups of different sizes")
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (first, len) = (&self.0[0], self.0[0].len());
        if len == 1 {
            return to.along(&self.0.concat(), 1, &|a, b| a == b);
        }
        for other in &self.0[1..] {
            for digit in to.shape.numbers() {
                let step = |excess: usize, at, number| match at < len {
                    true => Some(excess + usize::from(number == digit)),
                    false => excess.checked_sub(usize::from(number == digit)),
                };
                to.machine(&[&first[..], other].concat(), 0, step, |excess| excess == 0);
            }
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(
            Phrase::SameValuesListed.with(Wording::groups(self.0.iter().map(Wording::all))),
        )
    }
}

/// On a board with digits to spare, the largest rows, columns, boxes and jigsaw regions all hold the
/// same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegionSameValues;

impl Kind for RegionSameValues {
    const NAME: &str = "rule that regions match";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn constrain(&self, to: &mut Compiler<'_>) {
        let lines = to.lines();
        let mut groups = Vec::from_iter(lines.iter().map(|line| line.cells()));
        groups.extend(to.rules.jigsaw_regions());
        let len = groups.iter().map(|group| group.len()).max().unwrap_or(0);
        groups.retain(|group| group.len() == len);
        if len == to.size() {
            return;
        }
        let mut flags = Vec::new();
        for digit in to.shape.numbers() {
            let is_used = to.any_is(groups[0], &|other| other == digit);
            let step = |count: u32, at, number| match at < len {
                true => Some(count + u32::from(number == digit)).filter(|&count| count <= 1),
                false => (count == number).then_some(0),
            };
            for &group in &groups {
                to.machine(&[group, &[is_used]].concat(), 0, step, |_| true);
            }
            flags.push((is_used, 1));
        }
        to.sum(flags, len as i64);
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(Phrase::RegionSameValuesListed)
    }
}

//! Rows and columns, ranked as numbers.

use std::cmp::Ordering;

use super::prelude::*;

const SIDES: [fn(usize) -> Edge; 4] = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom];

/// Each row and column, read from either end, spells a number. The one read from this edge has this
/// rank among them all: one more than those that are smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FullRank {
    /// Where the clue stands.
    pub edge: Edge,
    /// The rank, from 1.
    pub rank: u32,
}

impl Kind for FullRank {
    const NAME: &str = "full rank clue";
    const NEEDS_LINES: bool = true;

    fn cells(&self, shape: Shape) -> Vec<Cell> {
        self.edge.line(shape)
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure(self.rank > 0, "needs a rank from 1")?;
        ensure_full_lines(shape).and_then(|()| self.edge.normalise(shape))
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        // Each side has one line that starts with each digit, so the rank tells the first.
        let (own, below) = (self.cells(to.shape), self.rank - 1);
        let first = to.shape.numbers().start() + below / 4;
        to.allow(own[0], |digit| digit == first);
        if !to.shape.numbers().contains(&first) {
            return;
        }
        let (may_tie, mut smaller) = (to.rules.allows_rank_ties(), Vec::new());
        for side in SIDES.into_iter().filter(|side| side(self.edge.index()) != self.edge) {
            let lines = Vec::from_iter((0..to.size()).map(|at| side(at).line(to.shape)));
            let is_smaller = to.flag(|to, flag| {
                let agrees = |order: Ordering, flag: u32| order.is_lt() == (flag == 1);
                for line in &lines {
                    compare_if_first(to, [line, &own], first, Some(flag), &agrees);
                }
            });
            smaller.push((is_smaller, 1));
            for line in lines.iter().filter(|_| !may_tie) {
                compare_if_first(to, [line, &own], first, None, &|order, _| order.is_ne());
            }
        }
        to.sum(smaller, (below % 4).into());
    }

    fn describe(&self, shape: Shape) -> Description {
        Description::new(Phrase::FullRankListed.with(self.edge.side()).with(self.rank))
            .drawn([self.edge.mark(shape, self.rank, Frame::Tag('#'))])
            .legend(Phrase::FullRank)
    }
}

/// If the first of two lines starts with `first`, `holds` does for the order of the rest of the two, and
/// for what any `flag` holds.
fn compare_if_first(
    to: &mut Compiler<'_>,
    [line, other]: [&[Cell]; 2],
    first: u32,
    flag: Option<Cell>,
    holds: &dyn Fn(Ordering, u32) -> bool,
) {
    let pairs = line.iter().zip(other).skip(1).flat_map(|(&a, &b)| [a, b]);
    let cells = Vec::from_iter([line[0]].into_iter().chain(pairs).chain(flag));
    // Until the rule is seen to hold, the state is the order so far, and a digit yet to be compared.
    let step = |state: Option<(Ordering, u32)>, at: usize, digit: u32| match state {
        None => Some(None),
        Some(_) if at == 0 => Some(state.filter(|_| digit == first)),
        Some((order, _)) if at == 2 * line.len() - 1 => holds(order, digit).then_some(None),
        Some((Ordering::Equal, _)) if at % 2 == 1 => Some(Some((Ordering::Equal, digit))),
        Some((order, waiting)) => Some(Some((order.then(waiting.cmp(&digit)), 0))),
    };
    to.machine(&cells, Some((Ordering::Equal, 0)), step, |end| end.is_none_or(|it| holds(it.0, 0)));
}

/// Which rows and columns may spell one number. Without this rule, those with no [`FullRank`] clue may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FullRankTies {
    /// None may, even on a board with no such clue.
    None,
    /// Any may. Those that do have the least of their ranks.
    Any,
}

impl Kind for FullRankTies {
    const NAME: &str = "rule on ties of rank";
    const NEEDS_LINES: bool = true;
    const IS_LOCAL: bool = false;

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        ensure_full_lines(shape)
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        if *self == Self::Any {
            return;
        } else if to.rules.allows_rank_ties() {
            return to.refuse("is given in two ways");
        }
        // Two lines are equal just if they are equal backwards, so these are all the cases.
        let sides = [(0, 1), (0, 2), (0, 3), (2, 3)].map(|(a, b)| (SIDES[a], SIDES[b]));
        let (shape, size) = (to.shape, to.size());
        // While the two are equal, the state is a digit yet to be compared.
        let step = |state: Option<u32>, at: usize, digit: u32| match at % 2 {
            0 => Some(state.and(Some(digit))),
            _ => Some(state.filter(|&waiting| waiting == digit).and(Some(0))),
        };
        for (side, other) in sides {
            for at in 0..size * size {
                let pairs =
                    side(at / size).line(shape).into_iter().zip(other(at % size).line(shape));
                let cells = Vec::from_iter(pairs.flat_map(<[Cell; 2]>::from));
                to.machine(&cells, Some(0), step, |end| end.is_none());
            }
        }
    }

    fn describe(&self, _: Shape) -> Description {
        Description::new(match self {
            Self::None => Phrase::NoTiesListed,
            Self::Any => Phrase::AnyTiesListed,
        })
    }
}

fn ensure_full_lines(shape: Shape) -> Result<(), Fault> {
    ensure_square(shape)?;
    ensure(shape.rows() == shape.size(), "needs rows and columns that hold every digit")
}

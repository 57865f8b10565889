//! Steps that are about one cage, line, dot or implied clue, in words.

use super::{Words, grouped};
use crate::{
    grid::{
        Digit, DigitSet,
        words::{all, any},
    },
    logic::{
        clues::{Clue, Form, Masks, Origin},
        step::{Strike, Use},
    },
    rules::constraint::Mask,
    sort,
};

/// More combinations than this are counted, not listed.
const COMBINATIONS_LISTED: usize = 6;

impl Words<'_> {
    /// A step that uses `clue` in this way: what the clue asks, and then what follows.
    pub(super) fn clue(self, clue: &Clue, how: &Use) -> String {
        let effect = self.effect();
        let cells = any(self.cells(&self.step.cells));
        let follows = match how {
            Use::Pencilled => {
                let title = self.title(clue);
                return format!("In {title}, {cells} has one candidate left, so {effect}.");
            }
            Use::Narrowed | Use::Tried if self.step.placement.is_some() => match &clue.origin {
                Origin::Implied(implied) if clue.cells.len() == 1 => {
                    return format!("{} So {effect}.", self.implication(implied));
                }
                _ => format!("Only one digit completes it: {effect}."),
            },
            Use::Narrowed => format!("{}: {effect}.", self.narrowing(clue)),
            Use::Tried => {
                let ways = format!("Going through the ways to fill it leaves {}", self.leaves());
                format!("{ways}: {effect}.")
            }
            Use::Needs => {
                let need =
                    format!("cannot do without {} in {cells}", all(self.numbers(self.step.digits)));
                let start = match clue.form {
                    Form::Combination => {
                        format!("{}, so it", self.combinations(clue, &clue.masks(self.before())))
                    }
                    _ => "With the candidates that are left, it".to_owned(),
                };
                format!("{start} {need}: {effect}.{}", self.asides())
            }
            Use::Struck { why, left } => {
                let strikes: String = why.iter().map(|&strike| self.strike(clue, strike)).collect();
                let holes = self.list(clue.holes(self.before()));
                format!("{strikes}That leaves {} for {holes}: {effect}.", self.sets(clue, left))
            }
        };
        format!("{} {follows}", self.demand(clue))
    }

    /// What the clue asks, as a sentence.
    fn demand(self, clue: &Clue) -> String {
        let rules = &self.tables().rules;
        let rule = match &clue.origin {
            Origin::Implied(implied) => return self.implication(implied),
            &Origin::Rule(rule) => &rules.list()[rule],
        };
        let (cells, demand) = (rule.cells(rules.shape()), rule.demand(rules.shape()));
        match cells.len() {
            0 => format!("By {}, {demand}.", self.title(clue)),
            _ => format!("Take the {} on {}: {demand}.", rule.name(), all(self.cells(&cells))),
        }
    }

    fn narrowing(self, clue: &Clue) -> String {
        let losers = self.losers();
        match (clue.form, clue.cells.iter().copied().find(|cell| !losers.contains(cell))) {
            (Form::Combination, _) => {
                let kept: Masks = clue.cells.iter().map(|&cell| self.kept(cell)).collect();
                let combinations = self.combinations(clue, &kept);
                let possible = clue.combinations(&kept).fold(0, |all, set| all | set);
                if self.step.removals.iter().all(|it| possible >> it.digit.index() & 1 == 0) {
                    combinations
                } else {
                    format!("{combinations}, which leaves {}", self.leaves())
                }
            }
            (Form::Star(from), _) | (Form::Pair, Some(from)) => {
                let (cell, digits) = (self.list([from]), self.before().mask(from));
                match clue.form {
                    Form::Pair => {
                        format!("{cell} is {}, which leaves {}", self.choice(digits), self.leaves())
                    }
                    _ => format!("{cell} is {}", self.choice(digits)),
                }
            }
            (Form::Sum, _) if clue.holes(self.before()).count() > 2 => {
                format!("The least and the most that each cell can add leave {}", self.leaves())
            }
            (Form::Line, _) => format!("Going along it leaves {}", self.leaves()),
            _ => format!("That leaves {}", self.leaves()),
        }
    }

    /// Gives `A1 and A2 can only be 1+4 or 2+3`.
    fn combinations(self, clue: &Clue, masks: &[Mask]) -> String {
        let (holes, placed) = (clue.holes(self.before()), clue.placed(self.before()));
        let sets: Vec<Mask> = clue.combinations(masks).map(|set| set & !placed).collect();
        let start = match placed {
            0 => "It".to_owned(),
            _ => format!("With {} in place, {}", all(self.in_mask(placed)), self.list(holes)),
        };
        format!("{start} can only be {}", self.sets(clue, &sets))
    }

    /// Gives `1+4 or 2+3`; without a total, `1-2-3 or 2-3-4`.
    fn sets(self, clue: &Clue, sets: &[Mask]) -> String {
        if sets.len() > COMBINATIONS_LISTED {
            let possible = sets.iter().fold(0, |all, set| all | set);
            return format!(
                "one of {} combinations of {}",
                sets.len(),
                all(self.in_mask(possible))
            );
        }
        let sign = if clue.total().is_some() { "+" } else { "-" };
        let mut sets: Vec<Vec<u32>> = sets.iter().map(|&set| self.in_mask(set)).collect();
        sort::ascending(&mut sets);
        any(sets.iter().map(|set| Vec::from_iter(set.iter().map(u32::to_string)).join(sign)))
    }

    fn strike(self, clue: &Clue, strike: Strike) -> String {
        match strike {
            Strike::Claimed { house, digit } => {
                let digit = self.number(Digit::from_index(digit));
                format!("Every place for {digit} in {} lies in it. ", self.house(house))
            }
            Strike::Empties { set, cell } => {
                format!(
                    "{} would leave nothing for {}. ",
                    self.sets(clue, &[set]),
                    self.list([cell])
                )
            }
            Strike::Breaks { set, clue: other } => {
                let (set, other) = (self.sets(clue, &[set]), &self.tables().clues.all()[other]);
                let blocks = format!("{set} would leave no way to fill {}. ", self.title(other));
                match &other.origin {
                    Origin::Implied(implied) => format!("{blocks}({}) ", self.implication(implied)),
                    Origin::Rule(_) => blocks,
                }
            }
        }
    }

    /// Gives `1 to 3 for A1 and A2; 4 or 6 for A3`, of the cells that lose something.
    fn leaves(self) -> String {
        let by_cell = self.losers().into_iter().map(|cell| (self.kept(cell), cell));
        grouped(by_cell, |digits, cells| {
            format!("{} for {}", self.choice(digits), self.list(cells))
        })
    }

    /// The cells that lose something, in order.
    pub(super) fn losers(self) -> Vec<usize> {
        let cells = self.step.removals.iter().map(|removal| self.tables().index(removal.cell));
        sort::set(cells).into_iter().collect()
    }

    /// The candidates of `cell` after the step's removals, or else its digit.
    fn kept(self, cell: usize) -> Mask {
        let removals = self.step.removals.iter().filter(|it| self.tables().index(it.cell) == cell);
        removals.fold(self.before().mask(cell), |kept, it| kept & !(1 << it.digit.index()))
    }

    fn in_mask(self, mask: Mask) -> Vec<u32> {
        self.numbers(DigitSet::from_bits(mask.into()))
    }

    /// Gives `3`, `3 or 5`, or for a long run `3 to 7`.
    fn choice(self, mask: Mask) -> String {
        match self.in_mask(mask)[..] {
            [low, _, _, .., high] if high - low + 1 == mask.count_ones() => {
                format!("{low} to {high}")
            }
            ref numbers => any(numbers),
        }
    }
}

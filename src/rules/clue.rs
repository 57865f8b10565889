//! A puzzle taken apart into its clues, and put together from some of them.

use super::{FullRankTies, Pair, Puzzle, Rule, Rules, constraint::Constraint, layers::CHAOS};
use crate::{
    grid::{Cell, DigitSet, Notation, Shape, words},
    sort,
};

/// One demand of a puzzle. Without it, the puzzle keeps every solution that it had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    /// A given, or the pencil marks of a cell.
    Digits(Cell, DigitSet),
    Rule(Rule),
    /// Two neighbours that have no such `sign`, where all are given. As one rule, those pairs would
    /// demand more with each sign that went.
    NoSign {
        sign: &'static str,
        pair: Pair,
    },
}

impl Clue {
    /// The cells of the board that it is drawn on: none, if it holds for the whole board.
    pub fn cells(&self, shape: Shape) -> Vec<Cell> {
        match self {
            Self::Digits(cell, _) => vec![*cell],
            Self::Rule(rule) => rule.cells(shape),
            Self::NoSign { pair, .. } => pair.cells.clone(),
        }
    }

    /// What a setter of a puzzle with these `rules` calls it: `5 in A1`, `the cage at B2`.
    pub fn name(&self, rules: &Rules, notation: Notation) -> String {
        let shape = rules.shape();
        match self {
            Self::Digits(cell, digits) if digits.is_empty() => {
                format!("no candidate in {}", notation.cell(*cell))
            }
            Self::Digits(cell, digits) => {
                let numbers = digits.iter().map(|digit| shape.number_of(digit));
                format!("{} in {}", words::any(numbers), notation.cell(*cell))
            }
            Self::Rule(rule) => rules.name_of(rule, notation),
            Self::NoSign { sign, pair } => {
                let cells = pair.cells.iter().map(|&cell| rules.cell_name(cell, notation));
                format!("no {sign} between {}", words::all(cells))
            }
        }
    }
}

impl Puzzle {
    /// Its givens and marks in reading order, and then its rules.
    pub(crate) fn clues(&self) -> Vec<Clue> {
        let (shape, rules) = (self.shape(), self.rules());
        let narrowed = shape
            .cells()
            .zip(self.allowed_sets())
            .filter(|&(cell, digits)| digits != shape.digits() && !shape.is_gap(cell));
        let mut clues = Vec::from_iter(narrowed.map(|(cell, digits)| Clue::Digits(cell, digits)));
        for (rule, constraints) in rules.compiled().filter(|(rule, _)| !rule.demands_nothing()) {
            let no_sign = |sign, constraint: &Constraint| {
                let &Constraint::Pair(cells, table) = constraint else { return None };
                let cells = cells.map(|cell| rules.layers().cell(cell)).into();
                Some(Clue::NoSign { sign, pair: Pair { table, is_all_pairs: false, cells } })
            };
            match rule {
                Rule::StrictKropki(_) => {
                    clues.extend(constraints.iter().filter_map(|it| no_sign("dot", it)))
                }
                Rule::StrictXv(_) => {
                    clues.extend(constraints.iter().filter_map(|it| no_sign("X or V", it)))
                }
                _ => clues.push(Clue::Rule(rule.clone())),
            }
        }
        clues
    }
}

impl Rules {
    /// The rules among some `clues` of a puzzle with these rules, and any others that those need.
    pub(crate) fn of_clues<'c>(&self, clues: impl Iterator<Item = &'c Clue>) -> Self {
        let shape = self.shape();
        let mut list = Vec::from_iter(clues.filter_map(|clue| match clue {
            Clue::Digits(..) => None,
            Clue::Rule(rule) => Some(rule.clone()),
            Clue::NoSign { pair, .. } => Some(pair.clone().into()),
        }));
        let is_needed =
            |other: &&Rule| matches!(other, Rule::NoBoxes(_)) || other.is_needed_by(&list, shape);
        let needed = Vec::from_iter(self.list().iter().filter(is_needed).cloned());
        list.extend(needed);
        if list.is_empty() {
            return Self::classic(shape);
        }
        // A rule that all signs are given makes many clues, which may pass the limit on rules.
        Self::of_list(shape, list).expect("a part of sound rules is sound, with all that it needs")
    }

    /// These rules but one, unless that is part of the board or another rule needs it.
    pub(crate) fn without(&self, rule: &Rule) -> Option<Self> {
        let others = Vec::from_iter(self.list().iter().filter(|&it| it != rule).cloned());
        if matches!(rule, Rule::NoBoxes(_)) || rule.is_needed_by(&others, self.shape()) {
            return None;
        }
        Self::new(self.shape(), others).ok()
    }

    /// The cells, extra ones too, whose digits tell whether one of these rules holds. They may be more
    /// than it is drawn on.
    pub(crate) fn cells_read_by(&self, rule: &Rule) -> Vec<Cell> {
        let own = self.compiled().filter(|(it, _)| *it == rule).flat_map(|(_, parts)| parts);
        let cells = sort::set(own.flat_map(Constraint::cells).copied()).into_iter();
        let shown = cells.filter(|&cell| usize::from(cell) < self.layers().shown_count());
        shown.map(|cell| self.layers().cell(cell)).collect()
    }
}

impl Rule {
    /// Whether it only lays out the board, or loosens other rules.
    fn demands_nothing(&self) -> bool {
        matches!(self, Self::NoBoxes(_) | Self::Var(_) | Self::FullRankTies(FullRankTies::Any))
    }

    /// Whether any of `rules` would be malformed without this one, or would mean something else.
    fn is_needed_by(&self, rules: &[Self], shape: Shape) -> bool {
        let layers = self.layers(shape);
        let adds = |layer: u8| layers.iter().any(|it| it.id == layer);
        let may_be = !layers.is_empty() || matches!(self, Self::Jigsaw(_) | Self::FullRankTies(_));
        may_be
            && rules.iter().any(|rule| match (rule, self) {
                (Self::Or(or), _) => or.0.iter().any(|rules| self.is_needed_by(rules, shape)),
                (Self::RegionSumLine(_) | Self::RegionSameValues(_), Self::Jigsaw(_))
                | (Self::FullRank(_), Self::FullRankTies(FullRankTies::Any)) => true,
                (Self::ChaosArrow(_) | Self::ChaosCount(_), _) if adds(CHAOS) => true,
                (Self::ConnectedValues(area), _) => adds(area.layer),
                _ => rule.cells(shape).iter().any(|cell| adds(cell.layer())),
            })
    }
}

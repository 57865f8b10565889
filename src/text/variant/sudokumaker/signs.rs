//! Signs between two cells, and the negative constraints that they lift.

use super::types::Type;
use crate::{
    grid::Cell,
    rules::*,
    sort,
    text::variant::{
        Result,
        editor::{
            clue::Clue,
            draft::Draft,
            spelling::{self, Relation},
        },
    },
};

/// A negative constraint's numbers from this one on all say the same of digits up to 16.
const LARGE: u32 = 33;

#[derive(Default)]
pub(super) struct Signs {
    signs: Vec<Sign>,
    /// For each constraint, what no neighbours may be in that have none of its signs.
    bans: Vec<Vec<Relation>>,
}

struct Sign {
    cells: [Cell; 2],
    relation: Relation,
    /// Its constraint, by its place among the bans.
    owner: usize,
    /// Whether a difference lifts a ban on ratios, or a ratio one on differences.
    overrides: bool,
}

impl Signs {
    /// How many rules they count as.
    pub fn count(&self) -> usize {
        self.signs.len() + self.bans.iter().map(|ban| ban.len().max(1)).sum::<usize>()
    }

    pub fn bar_consecutive(&mut self) {
        self.bans.push(vec![Relation::WHITE]);
    }

    pub fn take(&mut self, kind: Type, key: Clue<'_>) -> Result<()> {
        let (relation, default): (fn(u32) -> Relation, _) = match kind {
            Type::Difference => (Relation::Difference, 1),
            Type::Ratio => (Relation::Ratio, 2),
            _ => (Relation::Sum, 0),
        };
        let overrides =
            key.flag("overrideNegativeRatios")? || key.flag("overrideNegativeDifferences")?;
        for fields in key.list("clues")? {
            let (clue, owner) = (Clue { fields, ..key }, self.bans.len());
            let relation = relation(clue.value()?.unwrap_or(default));
            if kind == Type::Xv && ![Relation::X, Relation::V].contains(&relation) {
                return Err(clue.refuse(&fields["value"], "10 or 5"));
            }
            self.signs.push(Sign { cells: sides(clue)?, relation, owner, overrides });
        }
        let numbers = key.numbers(key.list_or_none("negative")?)?;
        let ban = sort::set(numbers.into_iter().map(|number| relation(number.min(LARGE))));
        self.bans.push(Vec::from_iter(ban));
        Ok(())
    }

    /// Adds the rules to `draft`, whose largest digit is `last`.
    pub fn finish(self, draft: &mut Draft, last: u32) {
        let shape = draft.shape;
        self.signs.iter().for_each(|sign| draft.add(sign.relation.rule(shape, sign.cells)));
        let mut edges = Vec::from_iter(spelling::edges(shape).map(|it| self.edge(it, last)));
        // Where a rule of the whole board says some of it, that stands for its many pairs.
        let wholes: [(Rule, &[Relation]); 3] = [
            (StrictKropki.into(), &[Relation::WHITE, Relation::BLACK]),
            (StrictXv.into(), &[Relation::X, Relation::V]),
            (NonConsecutive.into(), &[Relation::WHITE]),
        ];
        for (whole, relations) in wholes {
            let is_bound = |edge: &Edge| {
                relations.len() == 1 || !relations.iter().any(|own| edge.shown.contains(own))
            };
            let is_barred = |edge: &Edge| relations.iter().all(|own| edge.barred.contains(own));
            let bound = || edges.iter().filter(|edge| is_bound(edge));
            if bound().next().is_some() && bound().all(is_barred) {
                draft.add(whole);
                for edge in edges.iter_mut().filter(|edge| is_bound(edge)) {
                    edge.barred.retain(|own| !relations.contains(own));
                }
            }
        }
        for Edge { cells, barred, .. } in edges.iter().filter(|edge| !edge.barred.is_empty()) {
            let allows = |a, b| !barred.iter().any(|own| own.allows(a, b));
            draft.add(spelling::along(shape, cells, &allows));
        }
    }

    fn edge(&self, cells: [Cell; 2], last: u32) -> Edge {
        let signs = Vec::from_iter(self.signs.iter().filter(|sign| sign.cells == cells));
        let mut barred = Vec::new();
        for (owner, ban) in self.bans.iter().enumerate() {
            if !signs.iter().any(|sign| sign.owner == owner || sign.lifts(ban, last)) {
                ban.iter().for_each(|own| barred.extend((!barred.contains(own)).then_some(*own)));
            }
        }
        Edge { cells, shown: signs.iter().map(|sign| sign.relation).collect(), barred }
    }
}

/// Two neighbours, with the signs between them and what they may not be in.
struct Edge {
    cells: [Cell; 2],
    shown: Vec<Relation>,
    barred: Vec<Relation>,
}

impl Sign {
    /// Whether it frees its cells from all of another constraint's `ban`.
    fn lifts(&self, ban: &[Relation], last: u32) -> bool {
        ban.iter().any(|&barred| match (self.relation, barred) {
            (Relation::WHITE, Relation::WHITE) => true,
            (Relation::Difference(_), Relation::Ratio(_)) => self.overrides,
            // Only if two digits in this ratio have that difference.
            (Relation::Ratio(times @ 1..), Relation::Difference(gap)) => {
                self.overrides && (1..=last / times).any(|low| low * (times - 1) == gap)
            }
            _ => false,
        })
    }
}

/// The cells beside an edge. Each row numbers the edges left of its cells, then those below them.
fn sides(clue: Clue<'_>) -> Result<[Cell; 2]> {
    let (edge, columns) = (&clue.fields["edge"], clue.shape.columns());
    let number = clue.number(edge)? as usize;
    let (row, column) = (number / columns / 2 + 1, number % columns + 1);
    let places = match number / columns % 2 {
        0 => [(row, column - 1), (row, column)],
        _ => [(row, column), (row + 1, column)],
    };
    match places.map(|place| clue.cell_at(place)) {
        [Some(first), Some(second)] => Ok([first, second]),
        _ => Err(clue.refuse(edge, "an edge between two cells")),
    }
}

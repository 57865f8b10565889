//! Steps that are about one cage, line, dot or implied clue, in words.

use super::{Words, by_cell, grouped};
use crate::{
    grid::{
        Digit, DigitSet,
        words::{all, any},
    },
    logic::{
        clues::{Clue, Form, Masks, Motif, Origin, Product},
        step::{Strike, Use},
    },
    rules::{Dot, DotKind, Operation, Rule, constraint::Mask},
    sort,
};

/// More combinations than this are counted, not listed.
const COMBINATIONS_LISTED: usize = 6;

impl Words<'_> {
    /// A step that uses `clue` in this way: what the clue asks, and then what follows.
    pub(super) fn clue(self, clue: &Clue, how: &Use) -> String {
        let cells = any(self.cells(&self.step.cells));
        let reason = match (how, &clue.motif) {
            (Use::Pencilled, _) => {
                let (title, effect) = (self.title(clue), self.effect());
                return format!("In {title}, {cells} has one candidate left, so {effect}.");
            }
            (Use::Narrowed | Use::Tried, _) if self.step.placement.is_some() => {
                match &clue.origin {
                    Origin::Implied(implied) if clue.cells.len() == 1 => {
                        return format!("{} So {}.", self.implication(implied), self.effect());
                    }
                    _ => "Only one digit completes it".to_owned(),
                }
            }
            (Use::Bounded, _) => self.bounds(clue),
            (&Use::Alternated(anchor), Motif::Whisper(line)) => self.alternation(line, anchor),
            (Use::Crowded { house, cells, digits }, Motif::Whisper(line)) => {
                self.crowding((clue, line), *house, cells, *digits)
            }
            (Use::Squeezed, _) => self.squeeze(),
            (Use::Crusts, Motif::Sandwich(sandwich)) => self.crusts(clue, sandwich),
            (Use::Fillings, Motif::Sandwich(sandwich)) => self.fillings(clue, sandwich),
            (Use::Tried, _) => "Go through the ways to fill it".to_owned(),
            (Use::Needs, motif) => {
                let start = match (motif, clue.form) {
                    (Motif::Renban, _) => format!("{}, so it", self.runs(clue)),
                    (Motif::Product(_), _) | (_, Form::Combination) => {
                        format!("{}, so it", self.combinations(clue, &clue.masks(self.before())))
                    }
                    _ => "With the candidates that are left, it".to_owned(),
                };
                let digit = all(self.numbers(self.step.digits));
                format!("{start} cannot do without {digit} in {cells}")
            }
            (Use::Struck { why, left }, _) => {
                let strikes: String = why.iter().map(|&strike| self.strike(clue, strike)).collect();
                let holes = self.list(clue.holes(self.before()));
                format!("{strikes}That leaves {} for {holes}", self.sets(sign(clue), left))
            }
            _ => self.narrowing(clue),
        };
        let (demand, outcome) = (self.demand(clue), self.outcome(clue));
        match reason.as_str() {
            "" => format!("{demand} So {outcome}."),
            _ => format!("{demand} {reason}: {outcome}.{}", self.asides()),
        }
    }

    /// What the clue asks, as a sentence.
    fn demand(self, clue: &Clue) -> String {
        let rules = &self.tables().rules;
        let rule = match &clue.origin {
            Origin::Implied(implied) => return self.implication(implied),
            &Origin::Rule(rule) => &rules.list()[rule],
        };
        let demand = match *rule {
            // The sign is not drawn beside these words.
            Rule::Dot(Dot { kind: DotKind::Greater, cells: [larger, smaller] }) => {
                format!("{} must be greater than {}", self.cell(larger), self.cell(smaller))
            }
            _ => rule.demand(rules.shape()),
        };
        match rule.cells(rules.shape()).is_empty() {
            true => format!("By {}, {demand}.", self.title(clue)),
            false => format!("Take {}: {demand}.", self.title(clue)),
        }
    }

    /// Why the plainest reasoning removes something. Nothing, if the clue's demand says it all.
    fn narrowing(self, clue: &Clue) -> String {
        let (before, losers) = (self.before(), self.losers());
        let is =
            |cell: usize| format!("{} is {}", self.list([cell]), self.choice(before.mask(cell)));
        let mut steady = clue.cells.iter().copied().filter(|cell| !losers.contains(cell));
        let kept = || Masks::from_iter(clue.cells.iter().map(|&cell| self.kept(cell)));
        match clue.form {
            Form::Combination if matches!(clue.motif, Motif::Renban) => {
                let possible = clue.combinations(&clue.masks(before)).fold(0, |all, run| all | run);
                let is_plain =
                    self.step.removals.iter().all(|it| possible >> it.digit.index() & 1 == 0);
                self.runs(clue)
                    + if is_plain { "" } else { ", and each digit of the run needs a cell" }
            }
            Form::Combination => self.combinations(clue, &kept()),
            Form::Other if matches!(clue.motif, Motif::Product(_)) => {
                self.combinations(clue, &kept())
            }
            Form::Star(centre) => is(centre),
            Form::Pair => all(steady.next().map(is)),
            Form::Sum if clue.holes(before).count() > 2 => {
                "Compare the least and the most that each cell can add".to_owned()
            }
            Form::Sum => all(steady.map(is)),
            Form::Line => "Each cell limits the next".to_owned(),
            Form::Other => String::new(),
        }
    }

    /// What the step removes or, if that is shorter, what it leaves in the cells of `clue`.
    fn outcome(self, clue: &Clue) -> String {
        if self.step.placement.is_some() {
            return self.effect();
        }
        let lost = by_cell(&self.step.removals).map(|(digits, cell)| (digits.bits() as Mask, cell));
        let lost = grouped(lost, |digits, cells| {
            format!("{} from {}", all(self.ranges(digits)), all(self.cells(&cells)))
        });
        let losers = self.losers();
        let left = grouped(losers.iter().map(|&cell| (self.kept(cell), cell)), |digits, cells| {
            format!("{} must be {}", self.list(cells), self.choice(digits))
        });
        let is_inside = losers.iter().all(|&cell| clue.place(cell).is_some());
        if is_inside && left.len() < lost.len() + "remove ".len() {
            left
        } else {
            format!("remove {lost}")
        }
    }

    /// Gives `A1 and A2 can only be 1+4 or 2+3`.
    fn combinations(self, clue: &Clue, masks: &[Mask]) -> String {
        let (holes, placed) = (clue.holes(self.before()), clue.placed(self.before()));
        let filled = || clue.cells.iter().filter(|&&cell| !self.before().is_hole(cell));
        let filled = || filled().map(|&cell| self.before().mask(cell));
        let numbers = |digits: &[Mask]| digits.iter().flat_map(|&it| self.in_mask(it)).collect();
        let ways = match &clue.motif {
            Motif::Product(product) => {
                product.ways(masks).map(|way| numbers(&Product::rest(way, filled()))).collect()
            }
            _ => clue.combinations(masks).map(|set| self.in_mask(set & !placed)).collect(),
        };
        let mut in_place: Vec<u32> = numbers(&Vec::from_iter(filled()));
        sort::ascending(&mut in_place);
        let start = match placed {
            0 => "It".to_owned(),
            _ => format!("With {} in place, {}", all(in_place), self.list(holes)),
        };
        format!("{start} can only be {}", listed(sign(clue), ways))
    }

    /// Gives `1+4 or 2+3`, with this `sign` between the digits.
    pub(super) fn sets(self, sign: &str, sets: &[Mask]) -> String {
        listed(sign, sets.iter().map(|&set| self.in_mask(set)).collect())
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
                    self.sets(sign(clue), &[set]),
                    self.list([cell])
                )
            }
            Strike::Breaks { set, clue: other } => {
                let (set, other) =
                    (self.sets(sign(clue), &[set]), &self.tables().clues.all()[other]);
                let blocks = format!("{set} would leave no way to fill {}. ", self.title(other));
                match &other.origin {
                    Origin::Implied(implied) => format!("{blocks}({}) ", self.implication(implied)),
                    Origin::Rule(_) => blocks,
                }
            }
        }
    }

    /// The cells that lose something, in order.
    pub(super) fn losers(self) -> Vec<usize> {
        let cells = self.step.removals.iter().map(|removal| self.tables().index(removal.cell));
        sort::set(cells).into_iter().collect()
    }

    /// The candidates of `cell` after the step's removals, or else its digit.
    pub(super) fn kept(self, cell: usize) -> Mask {
        let removals = self.step.removals.iter().filter(|it| self.tables().index(it.cell) == cell);
        removals.fold(self.before().mask(cell), |kept, it| kept & !(1 << it.digit.index()))
    }

    pub(super) fn in_mask(self, mask: Mask) -> Vec<u32> {
        self.numbers(DigitSet::from_bits(mask.into()))
    }

    /// Gives `3`, `3 or 5`, or `1 to 4 or 9`.
    pub(super) fn choice(self, mask: Mask) -> String {
        any(self.ranges(mask))
    }

    /// Each digit, but a long run of them as `3 to 7`.
    pub(super) fn ranges(self, mask: Mask) -> Vec<String> {
        let run = |run: &[u32]| match run {
            [low, _, _, .., high] => vec![format!("{low} to {high}")],
            _ => run.iter().map(u32::to_string).collect(),
        };
        self.in_mask(mask).chunk_by(|a, b| a + 1 == *b).flat_map(run).collect()
    }
}

/// Gives `1+4 or 2+3`, with this `sign` between the numbers of each of `ways`.
fn listed(sign: &str, mut ways: Vec<Vec<u32>>) -> String {
    if ways.len() > COMBINATIONS_LISTED {
        return format!("one of {} combinations of {}", ways.len(), all(sort::set(ways.concat())));
    }
    sort::ascending(&mut ways);
    if ["−", "÷"].contains(&sign) {
        ways.iter_mut().for_each(|way| way.reverse());
    }
    any(ways.iter().map(|way| Vec::from_iter(way.iter().map(u32::to_string)).join(sign)))
}

/// What goes between the digits of a combination: `1+4` with a total, `2×3` in a product, else `1-2-3`.
fn sign(clue: &Clue) -> &'static str {
    match clue.motif {
        Motif::Target(operation) => operation.sign(),
        Motif::Product(_) => Operation::Multiply.sign(),
        _ if clue.total().is_some() => "+",
        _ => "-",
    }
}

//! Checks a board against its rules, and says what is broken.

use std::fmt;

use super::{
    House, Rule, Rules,
    constraint::{Constraint, Index, Mask},
    house::title,
    layers::Layers,
};
use crate::{
    grid::{Board, Cell, Digit, DigitSet, Notation, Shape, words},
    sort,
};

/// A rule that the digits on a board break, whatever fills its holes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The kind of rule: `row`, `column`, `box`, a [rule's name](Rule::name) such as `cage`, or
    /// `candidates` for pencil marks. A solution may also break `given` or `complete`.
    pub rule: &'static str,
    /// The digit that repeats, if that is what is wrong.
    pub digit: Option<Digit>,
    /// The cells whose digits break it; or its own cells, if no digits could keep it.
    pub cells: Vec<Cell>,
    cause: Cause,
}

/// What went wrong. `at` is the cell by which the rule is named.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    /// A digit repeats in this house, or in the group of a rule that has its name and its first cell.
    Clash(u32, House),
    /// The whole text, which no notation changes.
    Described(String),
    /// With the digit of each of the violation's cells, unless they are all holes.
    Demand { at: Option<Cell>, digits: Vec<u32>, demand: String },
}

impl Violation {
    /// A violation that the caller puts in words.
    pub(crate) fn described(
        rule: &'static str,
        digit: Option<Digit>,
        cells: Vec<Cell>,
        text: String,
    ) -> Self {
        Self { rule, digit, cells, cause: Cause::Described(text) }
    }

    /// What is wrong, in a player's words: `7 twice in the cage at A1: A1 and B2`.
    pub fn text(&self, notation: Notation) -> String {
        match &self.cause {
            Cause::Clash(digit, house) => {
                words::repeat(*digit, &house.text(notation), &self.cells, notation)
            }
            Cause::Described(text) => text.clone(),
            Cause::Demand { at, digits, demand } => {
                let title = title(self.rule, *at, notation);
                let place = |(digit, &cell)| format!("{digit} in {}", notation.cell(cell));
                let culprits = words::all(digits.iter().zip(&self.cells).map(place));
                match digits.len() {
                    0 => format!("no digits can keep {title}: {demand}"),
                    1 => format!("{culprits} breaks {title}: {demand}"),
                    _ => format!("{culprits} break {title}: {demand}"),
                }
            }
        }
    }
}

/// Shows the [text](Violation::text).
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Notation::default()))
    }
}

impl Rules {
    /// The digits that repeat in a row, a column or, if these rules have them, a box.
    pub(crate) fn clashes(&self, board: &Board) -> Vec<Violation> {
        if !board.has_clash() {
            return Vec::new();
        }
        let houses = House::classic(self.shape(), self.has_boxes());
        houses.iter().flat_map(|house| repeats(board, house.cells(), house)).collect()
    }

    /// Takes from `sets`, which has a set for each cell, the digits that some rule forbids there,
    /// given the digits on `board`. Each rule is looked at alone.
    pub(crate) fn narrow_each_alone(&self, board: &Board, sets: &mut [DigitSet]) {
        let judge = Judge::new(self, board);
        for (rule, constraints) in self.compiled() {
            // To follow a rule of the whole board from cell to cell would be to solve the puzzle.
            let holds_everywhere = rule.cells(judge.shape).is_empty();
            for part in constraints.chunks(if holds_everywhere { 1 } else { usize::MAX }) {
                let mut masks = judge.candidates.clone();
                let holds = narrow_together(part, &mut masks).is_none();
                for cell in part.iter().flat_map(Constraint::cells).map(|&it| usize::from(it)) {
                    let left = if holds { masks[cell].into() } else { 0 };
                    if let Some(set) = sets.get_mut(cell) {
                        *set = *set & DigitSet::from_bits(left);
                    }
                }
            }
        }
    }

    /// All that `board` breaks: its rows, columns and boxes, then the other rules. Each rule is
    /// judged alone, so a board with holes, or without its extra cells, may break none and still
    /// have no solution.
    ///
    /// # Panics
    /// If the board has another shape than the rules.
    pub fn violations(&self, board: &Board) -> Vec<Violation> {
        assert_eq!(board.shape(), self.shape(), "the rules are for another board");
        let mut found = self.clashes(board);
        if !self.list().is_empty() {
            let judge = Judge::new(self, board);
            self.compiled().for_each(|(rule, parts)| found.extend(judge.violations(rule, parts)));
        }
        found
    }
}

/// Each digit that `board` has more than once in `group`, which is named as the house `place` is.
fn repeats(board: &Board, group: &[Cell], place: &House) -> impl Iterator<Item = Violation> {
    let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for digit in group.iter().filter_map(|&cell| board.get(cell)) {
        repeated = repeated | seen & DigitSet::only(digit);
        seen.insert(digit);
    }
    repeated.iter().map(move |digit| Violation {
        rule: place.name(),
        digit: Some(digit),
        cells: group.iter().copied().filter(|&cell| board.get(cell) == Some(digit)).collect(),
        cause: Cause::Clash(board.shape().number_of(digit), place.clone()),
    })
}

/// Narrows `masks` until no constraint changes them. Returns one that cannot hold, if any.
fn narrow_together<'c>(
    constraints: &'c [Constraint],
    masks: &mut [Mask],
) -> Option<&'c Constraint> {
    let mut before = Vec::new();
    while before != masks {
        masks.clone_into(&mut before);
        if let Some(broken) = constraints.iter().find(|constraint| !constraint.narrow(masks)) {
            return Some(broken);
        }
    }
    None
}

struct Judge<'b> {
    board: &'b Board,
    shape: Shape,
    layers: &'b Layers,
    /// Each cell's digit; every digit, for a hole.
    candidates: Vec<Mask>,
}

impl<'b> Judge<'b> {
    fn new(rules: &'b Rules, board: &'b Board) -> Self {
        let (shape, layers) = (board.shape(), rules.layers());
        let mask = |value: u8| value.checked_sub(1).map_or(shape.digits().bits(), |bit| 1 << bit);
        let extras = board.extras().iter().take(layers.shown_count() - shape.cell_count());
        let values = board.values().iter().chain(extras).copied().chain(std::iter::repeat(0));
        let candidates = values.take(layers.cell_count()).map(|it| mask(it) as Mask).collect();
        Self { board, shape, layers, candidates }
    }

    fn violations(&self, rule: &Rule, constraints: &[Constraint]) -> Vec<Violation> {
        // The sets of digits that another rule allows may share a total by chance.
        let states_total = matches!(rule, Rule::Cage(_) | Rule::Sum(_) | Rule::LittleKiller(_));
        let mut found = Vec::new();
        for constraint in constraints {
            let cells = self.board_cells(constraint);
            let has_total = states_total
                && constraint.total().is_some()
                && cells.len() == constraint.cells().len();
            let repeats = match constraint {
                _ if cells.is_empty() => Vec::new(),
                Constraint::Distinct(_) | Constraint::Sets { .. } => self.repeats(rule, &cells),
                _ => Vec::new(),
            };
            if repeats.is_empty() && !constraint.narrow(&mut self.candidates.clone()) {
                found.push(self.breach(rule, cells, has_total));
            }
            found.extend(repeats);
        }
        // A 1 halfway up a thermometer breaks no single step of it. Nor does a full board break a
        // constraint that has a hidden cell, until the others have filled that.
        let (own, shown) = (rule.cells(self.shape), self.layers.shown_count());
        let is_hidden = |&cell: &Index| usize::from(cell) >= shown;
        if found.is_empty()
            && (!own.is_empty() || constraints.iter().flat_map(Constraint::cells).any(is_hidden))
            && let Some(broken) = narrow_together(constraints, &mut self.candidates.clone())
        {
            let cells = if own.is_empty() { self.board_cells(broken) } else { own };
            found.push(self.breach(rule, cells, false));
        }
        found.dedup();
        found
    }

    fn board_cells(&self, constraint: &Constraint) -> Vec<Cell> {
        let cells = constraint.cells().iter().map(|&cell| self.layers.cell(cell));
        cells.filter(|cell| cell.is_on_board()).collect()
    }

    fn repeats(&self, rule: &Rule, group: &[Cell]) -> Vec<Violation> {
        let own_first = rule.cells(self.shape).first().copied();
        let at = own_first.filter(|_| !matches!(rule, Rule::Jigsaw(_))).unwrap_or(group[0]);
        repeats(self.board, group, &House::of_rule(rule.name(), 0, vec![at])).collect()
    }

    fn breach(&self, rule: &Rule, mut group: Vec<Cell>, has_total: bool) -> Violation {
        sort::ascending(&mut group);
        group.dedup();
        group.retain(|cell| cell.is_on_board());
        let filled = group.iter().filter_map(|&cell| Some((cell, self.board.get(cell)?)));
        let (cells, digits): (Vec<Cell>, Vec<Digit>) = filled.unzip();
        let numbers = Vec::from_iter(digits.iter().map(|&digit| self.shape.number_of(digit)));
        let mut demand = rule.demand(self.shape);
        let made = match rule {
            Rule::ArithmeticCage(cage) if cage.operation.is_for_two() || cells.len() < 2 => None,
            Rule::ArithmeticCage(cage) => cage.operation.apply(numbers.iter().copied()),
            _ => has_total.then(|| numbers.iter().sum()),
        };
        if let Some(made) = made.filter(|_| !cells.is_empty() && cells.len() == group.len()) {
            demand += &format!(", but they make {made}");
        }
        let mut own = rule.cells(self.shape);
        own.retain(|cell| cell.is_on_board());
        Violation {
            rule: rule.name(),
            digit: match digits[..] {
                [first, second] if first == second => Some(first),
                _ => None,
            },
            cause: Cause::Demand { at: own.first().copied(), digits: numbers, demand },
            cells: if cells.is_empty() { own } else { cells },
        }
    }
}

//! The cages of calcudoku.

use super::prelude::*;
use crate::rules::Automaton;

/// Up to this many cells, a cage's machine can afford to remember the digits that it has read.
const MOST_CELLS_REMEMBERED: usize = 4;

/// The digits of these cells make a target by one operation. A digit may repeat among them, where no
/// other rule forbids that.
///
/// ```
/// use sudoku_dlx::{Cell, Shape, rules::{ArithmeticCage, NoBoxes, Operation, Rules}};
///
/// let cells = vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0)];
/// let cage = ArithmeticCage { cells, operation: Operation::Multiply, target: 24 };
/// let rules = Rules::classic(Shape::of_size(6)?).with(NoBoxes)?.with(cage)?;
/// assert_eq!(rules.variant_names(), ["calcudoku"]);
/// # Ok::<(), sudoku_dlx::grid::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ArithmeticCage {
    /// The cells: just two, to subtract or to divide.
    pub cells: Vec<Cell>,
    /// How their digits are combined.
    pub operation: Operation,
    /// What they make.
    pub target: u32,
}

/// How the digits of an [`ArithmeticCage`] are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operation {
    /// Their sum.
    Add,
    /// The larger of two, less the smaller.
    Subtract,
    /// Their product.
    Multiply,
    /// The larger of two, divided by the smaller.
    Divide,
}

impl Operation {
    /// Every operation.
    pub const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    /// Its sign, as in print.
    pub fn sign(self) -> &'static str {
        ["+", "−", "×", "÷"][self as usize]
    }

    /// What it gives: `sum`, `difference`, `product` or `quotient`.
    pub fn result_name(self) -> &'static str {
        ["sum", "difference", "product", "quotient"][self as usize]
    }

    /// Whether it takes just two digits.
    pub fn is_for_two(self) -> bool {
        matches!(self, Self::Subtract | Self::Divide)
    }

    /// What it makes of these digits, if that is a whole number that fits.
    pub fn apply(self, digits: impl IntoIterator<Item = u32>) -> Option<u32> {
        let mut digits = digits.into_iter();
        let first = digits.next()?;
        digits.try_fold(first, |so_far, digit| self.combine(so_far, digit))
    }

    fn combine(self, so_far: u32, digit: u32) -> Option<u32> {
        let (larger, smaller) = (so_far.max(digit), so_far.min(digit));
        match self {
            Self::Add => larger.checked_add(smaller),
            Self::Subtract => Some(larger - smaller),
            Self::Multiply => larger.checked_mul(smaller),
            Self::Divide => larger.checked_div(smaller).filter(|it| it * smaller == larger),
        }
    }
}

impl ArithmeticCage {
    /// What stands in its corner: `24×`, or just the digit of a single cell.
    pub fn label(&self) -> String {
        let sign = (self.cells.len() > 1).then(|| self.operation.sign());
        self.target.to_string() + &String::from_iter(sign)
    }

    /// What the digits make once `digit` is read at `position`, unless the rest, of digits up to `size`,
    /// plainly cannot bring that to the target.
    fn step(&self, so_far: u32, position: usize, digit: u32, size: usize) -> Option<u32> {
        let made = if position == 0 { digit } else { self.operation.combine(so_far, digit)? };
        let (left, size) = ((self.cells.len() - 1 - position) as u32, size as u32);
        let is_in_reach = match self.operation {
            Operation::Add => (made + left..=made + left * size).contains(&self.target),
            Operation::Multiply => {
                self.target.is_multiple_of(made)
                    && (1..=size.saturating_pow(left)).contains(&(self.target / made))
            }
            Operation::Subtract | Operation::Divide => left > 0 || made == self.target,
        };
        is_in_reach.then_some(made)
    }

    /// Each choice of digits up to `size` that makes the target, smallest first. Digits repeat in them
    /// if they `may_repeat`.
    pub(crate) fn choices(&self, size: usize, may_repeat: bool, visit: &mut dyn FnMut(&[u32])) {
        let mut chosen = Vec::with_capacity(self.cells.len());
        self.extend_choice(&mut chosen, 0, (size, may_repeat), visit);
    }

    fn extend_choice(
        &self,
        chosen: &mut Vec<u32>,
        so_far: u32,
        kind @ (size, may_repeat): (usize, bool),
        visit: &mut dyn FnMut(&[u32]),
    ) {
        if chosen.len() == self.cells.len() {
            return visit(chosen);
        }
        for digit in chosen.last().map_or(1, |last| last + u32::from(!may_repeat))..=size as u32 {
            let Some(made) = self.step(so_far, chosen.len(), digit, size) else { continue };
            chosen.push(digit);
            self.extend_choice(chosen, made, kind, visit);
            chosen.pop();
        }
    }

    /// The automaton that accepts its digits. The cage must be one of the rules of `shape`.
    pub(crate) fn automaton(&self, shape: Shape) -> Automaton {
        let step = |&(read, so_far): &(usize, u32), digit| {
            Some((read + 1, self.step(so_far, read, digit, shape.size())?))
        };
        let len = self.cells.len();
        Automaton::new(shape, len, (0, 0), step, |state| state.0 == len)
            .expect("a cage has too few cells to pass the limits")
    }
}

impl Kind for ArithmeticCage {
    const NAME: &str = "arithmetic cage";
    const FEWEST_CELLS: usize = 1;
    /// No target has 2,000 divisors, so its automaton stays within the limits.
    const MOST_CELLS: usize = 32;

    fn name(&self) -> &'static str {
        match self.operation {
            _ if self.cells.len() == 1 => "one-cell cage",
            Operation::Add => "sum cage",
            Operation::Subtract => "difference cage",
            Operation::Multiply => "product cage",
            Operation::Divide => "quotient cage",
        }
    }

    fn cells(&self, _: Shape) -> Vec<Cell> {
        self.cells.clone()
    }

    fn normalise(&mut self, shape: Shape) -> Result<(), Fault> {
        normalise_set(&mut self.cells)?;
        let count = self.cells.len();
        ensure(*shape.numbers().start() == 1, "needs digits that start at 1")?;
        ensure(
            count == 2 || !self.operation.is_for_two(),
            format_args!("needs 2 cells for a {}, not {count}", self.operation.result_name()),
        )?;
        if count == 1 {
            self.operation = Operation::Add;
        }
        Ok(())
    }

    fn constrain(&self, to: &mut Compiler<'_>) {
        let (cells, size, has_lines) = (&self.cells[..], to.size(), to.shape.has_lines());
        let sees = |a: Cell, b: Cell| {
            let is_in_line = a.row() == b.row() || a.column() == b.column();
            has_lines && is_in_line && a.is_on_board() && b.is_on_board()
        };
        if let &[cell] = cells {
            return to.allow(cell, |digit| digit == self.target);
        } else if cells.iter().all(|&a| cells.iter().all(|&b| sees(a, b))) {
            let mut sets = Vec::new();
            let set = |choice: &[u32]| choice.iter().fold(0, |all, digit| all | 1 << (digit - 1));
            self.choices(size, false, &mut |choice| sets.push(set(choice)));
            to.spend(1 << size);
            return to.one_set_of(cells, |_| sets);
        }
        let remembers = cells.len() <= MOST_CELLS_REMEMBERED;
        // As a sum it takes part in the totals of rows and columns.
        if self.operation == Operation::Add {
            to.sum(cells.iter().map(|&cell| (cell, 1)), self.target.into());
            if !remembers {
                return;
            }
        }
        // For each cell still to come, 16 bits have the digits that it sees.
        let step = |(so_far, barred): (u32, u64), at: usize, digit: u32| {
            let made = self.step(so_far, at, digit, size)?;
            let later = (at + 1..cells.len()).filter(|&it| remembers && sees(cells[at], cells[it]));
            let bar = |all: u64, other: usize| all | 1 << (16 * (other - at - 1)) << (digit - 1);
            (barred >> (digit - 1) & 1 == 0).then(|| (made, later.fold(barred >> 16, bar)))
        };
        to.machine(cells, (0, 0), step, |_| true);
    }

    fn describe(&self, _: Shape) -> Description {
        let demand = match self.operation {
            _ if self.cells.len() == 1 => Phrase::ValueListed,
            Operation::Add => Phrase::SumListed,
            Operation::Subtract => Phrase::DifferenceListed,
            Operation::Multiply => Phrase::ProductListed,
            Operation::Divide => Phrase::QuotientListed,
        };
        let plain = Description::new(demand.with(Wording::plain(self.target)));
        plain.cage(&self.cells, self.label(), Phrase::Calcudoku)
    }
}

/// For each cell, the number of its arithmetic cage. It is `None` unless walls can show all of those:
/// each is one piece, and none overlaps another.
pub(in crate::rules) fn walled_cages(shape: Shape, rules: &[Rule]) -> Option<Vec<Option<usize>>> {
    let cages = rules.iter().filter_map(|rule| match rule {
        Rule::ArithmeticCage(cage) => Some(&cage.cells),
        _ => None,
    });
    let mut numbers = vec![None; shape.cell_count()];
    for (number, cells) in cages.enumerate() {
        let mut take = |&cell: &Cell| {
            cell.is_on_board() && numbers[shape.index_of(cell)].replace(number).is_none()
        };
        (cells.iter().all(&mut take) && is_connected(cells)).then_some(())?;
    }
    numbers.iter().any(Option::is_some).then_some(numbers)
}

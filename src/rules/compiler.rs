//! The means by which a kind of rule states its constraints.
//!
//! A kind speaks of the numbers that a player writes, and constraints of digits that count from 1.
//! The compiler translates. A cell listed twice counts twice in a sum, and never clashes with itself.

use std::{cell, collections::BTreeMap, mem};

use smallvec::SmallVec;

use super::{
    Automaton, DotKind, House, PairTable,
    constraint::{Constraint, Diagram, Index, Mask, digit_sets, digits, mask_of},
    diagram::MAX_STEPS,
    fault::{Fault, ensure},
    layers::{FLAGS, HIDDEN, Layers, MAX_CELLS},
    state::State,
};
use crate::{
    grid::{Cell, PuzzleError, Shape},
    sort,
};

/// The most [bulk](Constraint::bulk) that a puzzle's constraints may have: some tens of megabytes.
const MAX_BULK: usize = 8_000_000;
/// The most work that stating them may take, in steps of a machine: about a second.
pub(super) const MAX_WORK: usize = 8 * MAX_STEPS;

/// The [packed](State::pack) states that a digit leads to.
type Successors = SmallVec<[u128; 2]>;

/// What one rule may ask about all of the puzzle's.
pub(super) trait RuleList {
    fn has_boxes(&self) -> bool;
    fn has_chaos_construction(&self) -> bool;
    /// Whether any two lines may tie in rank.
    fn allows_rank_ties(&self) -> bool;
    fn has_dot(&self, kind: DotKind, cells: [Cell; 2]) -> bool;
    /// Whether a dot of one of these `kinds` is among some alternatives.
    fn has_optional_dot(&self, kinds: [DotKind; 2]) -> bool;
    fn jigsaw_regions(&self) -> Vec<&[Cell]>;
    /// For each cell, its box or its region.
    fn regions(&self, shape: Shape) -> Vec<Option<usize>>;
}

/// Gathers the constraints of one rule after another.
pub(super) struct Compiler<'r> {
    pub shape: Shape,
    /// All of the puzzle's rules, for those that depend on others.
    pub rules: &'r dyn RuleList,
    pub layers: Layers,
    pub equalities: Vec<([Index; 2], Index)>,
    /// The diagram of each automaton, by the lengths of the segments that it read.
    pub unrolled: BTreeMap<(Automaton, Vec<usize>), Diagram>,
    constraints: Vec<Constraint>,
    /// Those that determine hidden cells. They hold whichever branch of an alternative does.
    definitions: Vec<Constraint>,
    bulk: usize,
    work: usize,
    /// How many more edges may be read to make diagrams deterministic, which is optional.
    spare_work: usize,
    fault: Option<Fault>,
}

impl<'r> Compiler<'r> {
    pub fn new(shape: Shape, rules: &'r dyn RuleList, layers: Layers) -> Self {
        Self {
            shape,
            rules,
            layers,
            equalities: Vec::new(),
            unrolled: BTreeMap::new(),
            constraints: Vec::new(),
            definitions: Vec::new(),
            bulk: 0,
            work: 0,
            spare_work: 2 * MAX_WORK,
            fault: None,
        }
    }

    /// The constraints of a rule on these `cells` that has been normalised.
    pub fn compile(
        &mut self,
        name: &'static str,
        cells: &[Cell],
        constrain: impl FnOnce(&mut Self),
    ) -> Result<Vec<Constraint>, PuzzleError> {
        self.fault = self.check_cells(cells).err();
        self.add(constrain);
        if let Some(fault) = self.fault.take() {
            return Err(PuzzleError::MalformedRule { rule: name, fault });
        } else if self.is_spent() {
            return Err(PuzzleError::RulesTooLarge);
        }
        self.definitions.append(&mut self.constraints);
        Ok(mem::take(&mut self.definitions))
    }

    /// Adds the constraints of a rule, unless the puzzle is already to be refused.
    pub fn add(&mut self, constrain: impl FnOnce(&mut Self)) {
        if self.fault.is_none() && !self.is_spent() {
            constrain(self);
        }
    }

    fn check_cells(&self, cells: &[Cell]) -> Result<(), Fault> {
        let stray = cells.iter().copied().find(|&cell| !self.layers.has(cell));
        let Some(cell) = stray else { return Ok(()) };
        ensure(cell.is_on_board(), format_args!("names {cell}, which no rule adds"))?;
        let (row, column) = (cell.row() + 1, cell.column() + 1);
        Err(format!("names R{row}C{column}, which is off the {} board", self.shape))
    }

    fn is_spent(&self) -> bool {
        self.bulk > MAX_BULK || self.work > MAX_WORK || self.layers.cell_count() > MAX_CELLS
    }

    /// Counts work that may add no bulk, so that it too is limited.
    pub fn spend(&mut self, steps: usize) {
        self.work = self.work.saturating_add(steps);
    }

    /// Refuses the rule, which does not go with the puzzle's others.
    pub fn refuse(&mut self, fault: impl Into<Fault>) {
        self.fault.get_or_insert_with(|| fault.into());
    }

    pub fn push(&mut self, constraint: Constraint) {
        self.bulk += constraint.bulk();
        if !self.is_spent() {
            self.constraints.push(constraint);
        }
    }

    /// The number of digits.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The rows, the columns and any boxes.
    pub fn lines(&self) -> Vec<House> {
        House::classic(self.shape, self.rules.has_boxes())
    }

    /// The digits for whose numbers `holds` does.
    pub fn mask(&self, holds: impl Fn(u32) -> bool) -> Mask {
        let first = *self.shape.numbers().start();
        mask_of(self.size(), |digit| holds(digit - 1 + first))
    }

    /// The number of the first digit of `cell`.
    fn first_number(&self, cell: Cell) -> u32 {
        if cell.layer() == FLAGS { 0 } else { *self.shape.numbers().start() }
    }

    pub fn indices(&self, cells: &[Cell]) -> Vec<Index> {
        cells.iter().map(|&cell| self.layers.index(cell)).collect()
    }

    fn set(&self, cells: &[Cell]) -> Vec<Index> {
        index_set(&self.layers, cells)
    }
}

/// The indices of `cells`, in order and each once.
pub(super) fn index_set(layers: &Layers, cells: &[Cell]) -> Vec<Index> {
    let mut cells = Vec::from_iter(cells.iter().map(|&cell| layers.index(cell)));
    sort::ascending(&mut cells);
    cells.dedup();
    cells
}

/// Constraints.
impl Compiler<'_> {
    pub fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        self.push(Constraint::Allowed(self.layers.index(cell), self.mask(allows)));
    }

    pub fn distinct(&mut self, cells: &[Cell]) {
        self.push(Constraint::Distinct(self.set(cells)));
    }

    /// The cells hold one of the sets of digits that `sets` gives for their number.
    pub fn one_set_of(&mut self, cells: &[Cell], sets: impl FnOnce(usize) -> Vec<Mask>) {
        let cells = self.set(cells);
        self.push(Constraint::Sets { sets: sets(cells.len()), cells });
    }

    /// The digits differ, and `allows` holds for their numbers, smallest first.
    pub fn distinct_set(&mut self, cells: &[Cell], allows: &dyn Fn(&[u32]) -> bool) {
        let (size, first) = (self.size(), *self.shape.numbers().start());
        let numbers = |set| Vec::from_iter(digits(set).map(|digit| digit - 1 + first));
        self.spend(1 << size);
        self.one_set_of(cells, |count| {
            let sets = (0..1_u32 << size).filter(|set| set.count_ones() as usize == count);
            sets.map(|set| set as Mask).filter(|&set| allows(&numbers(set))).collect()
        });
    }

    /// The digits differ and add up to `total`.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: u32) {
        let (size, shift) = (self.size(), 1 - i64::from(*self.shape.numbers().start()));
        if self.set(cells).len() == cells.len() {
            let total = i64::from(total) + shift * cells.len() as i64;
            return self.one_set_of(cells, |count| digit_sets(size, count, total));
        }
        self.distinct(cells);
        self.sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allows: impl Fn(u32, u32) -> bool,
    ) {
        let table = PairTable::on(self.shape, allows);
        pairs.into_iter().for_each(|cells| self.pair(cells, &table));
    }

    fn pair(&mut self, cells: [Cell; 2], table: &PairTable) {
        let [first, second] = cells.map(|cell| self.layers.index(cell));
        if first != second {
            self.push(Constraint::Pair([first, second], *table));
        } else if ![0, self.shape.digits().bits() as Mask].contains(&table.repeats()) {
            // Only a table that bars every repeat would make the cell clash with itself.
            self.push(Constraint::Allowed(first, table.repeats()));
        }
    }

    /// `allows` holds for each cell of `line` and each of the `reach` cells after it.
    pub fn along(&mut self, line: &[Cell], reach: usize, allows: &dyn Fn(u32, u32) -> bool) {
        let after = |at: usize| line[at + 1..].iter().take(reach).map(move |&to| [line[at], to]);
        self.pairs((0..line.len()).flat_map(after), allows);
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) {
        self.push_sum(&mut terms.into_iter(), total);
    }

    fn push_sum(&mut self, terms: &mut dyn Iterator<Item = (Cell, i32)>, mut total: i64) {
        // No sum of cells comes near this, and the room left keeps the solver from overflowing.
        const OUT_OF_REACH: i64 = 1 << 29;
        let mut merged = BTreeMap::new();
        for (cell, weight) in terms {
            *merged.entry(self.layers.index(cell)).or_insert(0) += weight;
            total += i64::from(weight) * (1 - i64::from(self.first_number(cell)));
        }
        let (cells, weights) = merged.into_iter().filter(|&(_, weight)| weight != 0).unzip();
        let total = total.clamp(-OUT_OF_REACH, OUT_OF_REACH) as i32;
        self.push(Constraint::Sum { cells, weights, total });
    }

    pub fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        let right = right.iter().map(|&cell| (cell, -1));
        self.sum(left.iter().map(|&cell| (cell, 1)).chain(right), 0);
    }

    /// All the groups have one sum.
    pub fn all_equal_sums(&mut self, groups: &[impl AsRef<[Cell]>]) {
        // Comparing each with a few others says no more, but lets a solver see it sooner.
        const COMPARED_WITH: usize = 4;
        for (at, group) in groups.iter().enumerate() {
            for other in groups[at + 1..].iter().take(COMPARED_WITH) {
                self.equal_sums(group.as_ref(), other.as_ref());
            }
        }
    }

    /// A machine that reads `cells` in order can go from `start`, by the states that `step(state,
    /// position, number)` gives, to one that it `accepts`.
    pub fn machine<S: State, Next: IntoIterator<Item = S>>(
        &mut self,
        cells: &[Cell],
        start: S,
        step: impl Fn(S, usize, u32) -> Next,
        accepts: impl Fn(S) -> bool,
    ) -> Option<Diagram> {
        let step = |state, at, number, next: &mut Successors| {
            step(S::unpack(state), at, number).into_iter().for_each(|it| next.push(it.pack()));
        };
        self.packed_machine(cells, start.pack(), &step, &|state| accepts(S::unpack(state)))
    }

    fn packed_machine(
        &mut self,
        cells: &[Cell],
        start: u128,
        step: &dyn Fn(u128, usize, u32, &mut Successors),
        accepts: &dyn Fn(u128) -> bool,
    ) -> Option<Diagram> {
        if self.is_spent() {
            return None;
        } else if cells.is_empty() {
            self.constraints.extend((!accepts(start)).then_some(Constraint::NEVER));
            return None;
        }
        let size = |at: usize| if cells[at].layer() == FLAGS { 2 } else { self.size() };
        let first_numbers = Vec::from_iter(cells.iter().map(|&cell| self.first_number(cell)));
        let steps = cell::Cell::new(0);
        let step = |&state: &u128, at: usize, digit| {
            let mut next = Successors::new();
            step(state, at, digit - 1 + first_numbers[at], &mut next);
            steps.set(steps.get() + next.len().max(1));
            next
        };
        let accepts = |&state: &u128| accepts(state);
        let diagram = Diagram::new(self.indices(cells), &size, start, step, accepts, MAX_STEPS);
        self.spend(if diagram.is_some() { steps.get() } else { usize::MAX });
        diagram.map(|diagram| self.push_diagram(diagram))
    }

    fn push_diagram(&mut self, diagram: Diagram) -> Diagram {
        /// A deterministic diagram propagates better, so it is kept up to this many times the edges.
        const MAX_GROWTH: usize = 2;
        let most = MAX_GROWTH * diagram.edge_count();
        let plain = diagram.deterministic(4 * most, &mut self.spare_work);
        let diagram = plain.filter(|it| it.edge_count() <= most).unwrap_or(diagram);
        self.push(Constraint::Diagram(diagram.clone()));
        diagram
    }

    /// For at least one number below `count`, all that `branch` adds for it holds.
    pub fn any_of(&mut self, count: usize, branch: &dyn Fn(&mut Self, usize)) {
        let (outer, mut branches) = (mem::take(&mut self.constraints), Vec::new());
        for number in 0..count {
            branch(self, number);
            branches.push(mem::take(&mut self.constraints));
        }
        self.constraints = outer;
        match &mut branches[..] {
            [] => self.constraints.push(Constraint::NEVER),
            [only] => self.constraints.append(only),
            all if all.iter().any(Vec::is_empty) => {}
            _ => self.constraints.push(Constraint::any(branches)),
        }
    }
}

/// Hidden cells.
impl Compiler<'_> {
    /// A new cell that holds 0 or 1. Whatever the other cells hold, what `define` adds must leave it
    /// exactly one of them, by narrowing alone.
    pub fn flag(&mut self, define: impl FnOnce(&mut Self, Cell)) -> Cell {
        if self.size() < 2 {
            self.refuse("needs a board with two digits or more");
        }
        let flag = self.layers.add_hidden(FLAGS);
        self.definitions.push(Constraint::Allowed(self.layers.index(flag), 0b11));
        self.define(|to| define(to, flag));
        flag
    }

    /// Does as [`Compiler::flag`] for a cell that holds one of the board's digits.
    pub fn hidden(&mut self, define: impl FnOnce(&mut Self, Cell)) -> Cell {
        let cell = self.layers.add_hidden(HIDDEN);
        self.define(|to| define(to, cell));
        cell
    }

    fn define(&mut self, define: impl FnOnce(&mut Self)) {
        let outer = mem::take(&mut self.constraints);
        define(self);
        self.definitions.extend(mem::replace(&mut self.constraints, outer));
    }

    /// A flag that tells whether `holds` does for the number in any of `cells`.
    pub fn any_is(&mut self, cells: &[Cell], holds: &dyn Fn(u32) -> bool) -> Cell {
        self.flag(|to, flag| {
            let step = |is_seen: bool, at, number| match at < cells.len() {
                true => Some(is_seen || holds(number)),
                false => (number == u32::from(is_seen)).then_some(true),
            };
            to.machine(&[cells, &[flag]].concat(), false, step, |_| true);
        })
    }

    /// A flag that tells whether two cells hold one digit.
    pub fn are_equal(&mut self, cells: [Cell; 2]) -> Cell {
        self.flag(|to, flag| {
            let step = |kept: u32, at, number| match at {
                0 => Some(number),
                1 => Some(u32::from(kept == number)),
                _ => (kept == number).then_some(0),
            };
            to.machine(&[cells[0], cells[1], flag], 0, step, |_| true);
            let indices = cells.map(|cell| to.layers.index(cell));
            to.equalities.push((indices, to.layers.index(flag)));
        })
    }
}

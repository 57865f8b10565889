//! A puzzle that is being read, one clue after another.

use std::collections::BTreeMap;

use super::{clue::Clue, raw, spelling};
use crate::{
    grid::{Cell, DigitSet, Puzzle, PuzzleError, Shape},
    rules::*,
    sort,
    text::variant::{Result, boxes, narrow, with_marks},
};

pub struct Draft {
    pub shape: Shape,
    /// The digits that each cell allows.
    marks: Vec<DigitSet>,
    /// The cells of each region, in order. A cell may be in none.
    pub regions: Vec<Vec<Cell>>,
    pub rules: Vec<Rule>,
}

/// The regions that a number for each cell makes, in order.
pub fn regions(shape: Shape, numbers: &[Option<u32>]) -> Vec<Vec<Cell>> {
    let mut regions = BTreeMap::<u32, Vec<Cell>>::new();
    for (cell, number) in shape.cells().zip(numbers) {
        number.iter().for_each(|&number| regions.entry(number).or_default().push(cell));
    }
    let mut regions = Vec::from_iter(regions.into_values());
    sort::ascending(&mut regions);
    regions
}

impl Draft {
    pub fn new(shape: Shape) -> Self {
        let marks = vec![shape.digits(); shape.cell_count()];
        Self { shape, marks, regions: Vec::new(), rules: Vec::new() }
    }

    pub fn add(&mut self, rule: impl Into<Rule>) {
        self.rules.push(rule.into());
    }

    /// Leaves `cell` only the numbers that `allows` holds for.
    pub fn allow(&mut self, cell: Cell, allows: &dyn Fn(u32) -> bool) {
        let shape = self.shape;
        let digits = shape.digits().iter().filter(|&it| allows(shape.number_of(it))).collect();
        narrow(shape, cell, &mut self.marks[shape.index_of(cell)], digits, &mut self.rules);
    }

    /// Refuses the puzzle as soon as its rules, with those that are `pending`, are too many.
    pub fn check_count(&self, pending: usize) -> Result<()> {
        let is_few = self.rules.len() + pending <= MAX_RULES;
        is_few.then_some(()).ok_or_else(|| PuzzleError::TooManyRules(MAX_RULES).into())
    }

    /// The cells at the same place, in reading order, of all the regions differ.
    pub fn add_disjoint_groups(&mut self, key: Clue<'_>) -> Result<()> {
        let (shape, regions) = (self.shape, &self.regions);
        let len = regions.first().ok_or_else(|| key.error("there are no regions"))?.len();
        if regions.iter().any(|region| region.len() != len) {
            return Err(key.error("the regions differ in size"));
        } else if shape.is_classic() && *regions == boxes::of(shape) {
            self.rules.push(DisjointSets.into());
        } else {
            let group = |at| regions.iter().map(|region| region[at]).collect();
            self.rules.extend((0..len).map(|at| AllDifferent(group(at)).into()));
        }
        Ok(())
    }

    /// Any cells in a row on `line`, as many as there are `groups`, hold one digit of each. A group
    /// has a bit for each of its numbers.
    pub fn add_cycle(&mut self, groups: &[u32], line: Vec<Cell>) {
        for &cell in &line {
            self.allow(cell, &|number| spelling::group_of(groups, number).is_some());
        }
        let (table, modulus) = (spelling::apart(self.shape, groups), groups.len() as u32);
        if spelling::is_entropic(self.shape, groups) {
            self.add(Entropic(line));
        } else if spelling::is_modular(self.shape, groups) {
            self.add(Modular { modulus, cells: line });
        } else if groups.len() == 2 {
            self.add(Pair { table, is_all_pairs: false, cells: line });
        } else {
            for cells in line.windows(groups.len().min(line.len())) {
                self.add(Pair { table, is_all_pairs: true, cells: cells.into() });
            }
        }
    }

    pub fn finish(mut self) -> Result<Puzzle> {
        let shape = self.shape;
        self.add_regions();
        if !shape.has_lines() {
            sort::ascending(&mut self.rules);
            self.rules.dedup();
            for rule in std::mem::take(&mut self.rules) {
                raw::add(&mut self, rule)?;
            }
        }
        boxes::with_windows(boxes::from_regions(with_marks(shape, &self.marks, self.rules)?)?)
    }

    fn add_regions(&mut self) {
        let (shape, regions) = (self.shape, &self.regions);
        // A jigsaw refuses a region that is too large for the digits.
        let has_walls = |region: &Vec<Cell>| {
            shape.has_lines()
                && (region.len() == shape.region_size() || region.len() > shape.size())
        };
        let (mut walled, mut others): (Vec<_>, Vec<_>) =
            regions.iter().cloned().partition(has_walls);
        // An ISS string would make one more region of so many cells left over. Only on a regular
        // board does that follow from the others.
        if !shape.is_regular() && (walled.len() + 1) * shape.region_size() == shape.cell_count() {
            others.append(&mut walled);
        }
        let mut has_lines_to_cut = false;
        for rule in &mut self.rules {
            let Rule::RegionSumLine(RegionSumLine(line)) = rule else { continue };
            has_lines_to_cut = true;
            if !others.is_empty() {
                *rule = EqualSum(spelling::cut(line, regions)).into();
            }
        }
        self.rules.extend(others.into_iter().map(|cells| AllDifferent(cells).into()));
        // Rows that stand in for boxes say nothing, unless they cut a line.
        if (has_lines_to_cut && !shape.has_boxes()) || walled != boxes::of(shape) {
            self.add(NoBoxes);
            self.rules.extend((!walled.is_empty()).then(|| Jigsaw(walled).into()));
        }
    }
}

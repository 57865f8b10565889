//! The houses, peers and walls that a puzzle's rules make.

use std::collections::HashSet;

use super::{
    DotKind, Geometry, House, HouseKind, Jigsaw, Outline, Rule, Rules,
    constraint::{Constraint, Index},
    kinds::walled_cages,
    list::regions,
};
use crate::grid::Cell;

/// The geometry of the rows, the columns, any boxes, and the other groups in which no digit repeats.
pub(super) fn geometry(rules: &Rules) -> Geometry {
    let (size, layers) = (rules.shape().size(), rules.layers());
    let mut houses = House::classic(rules.shape(), rules.has_boxes());
    houses.retain(|house| house.cells().len() == size);
    let (classic_count, mut seen) = (houses.len(), HashSet::new());
    for (rule, constraints) in rules.compiled() {
        for group in distinct_groups(constraints.iter()).filter(|group| group.len() == size) {
            let cells = Vec::from_iter(group.iter().map(|&cell| layers.cell(cell)));
            if houses[..classic_count].iter().all(|it| it.cells() != cells) && seen.insert(group) {
                houses.push(House::of_rule(rule.name(), houses.len() - classic_count, cells));
            }
        }
    }
    let groups = distinct_groups(rules.constraints()).filter(|group| group.len() != size);
    let gaps = rules.shape().cells().filter(|&cell| rules.shape().is_gap(cell)).collect();
    Geometry::new(Outline { layers: layers.clone(), digit_count: size, gaps }, houses, groups)
}

fn distinct_groups<'c>(
    constraints: impl Iterator<Item = &'c Constraint>,
) -> impl Iterator<Item = &'c [Index]> {
    constraints.filter(|it| it.is_distinct()).map(Constraint::cells)
}

impl Rules {
    /// Every house: the rows, the columns, any boxes, then those that other rules make.
    pub fn houses(&self) -> &[House] {
        self.geometry().houses()
    }

    /// The houses of this `kind` that lie in the row or the column of this `index`, from 0. A samurai
    /// has up to three.
    pub fn lines(&self, kind: HouseKind, index: usize) -> impl Iterator<Item = &House> {
        let place = if kind == HouseKind::Row { Cell::row } else { Cell::column };
        self.houses().iter().filter(move |it| it.kind() == kind && place(it.cells()[0]) == index)
    }

    /// The houses that hold `cell`.
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = &House> {
        let geometry = self.geometry();
        geometry.houses_of(self.shape().index_of(cell) as Index).map(|at| &geometry.houses()[at])
    }

    /// Whether some rule forbids these two cells to hold one digit. No cell sees itself.
    ///
    /// # Panics
    /// If either is not on the board.
    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        let [cell, other] = [cell, other].map(|it| self.shape().index_of(it) as Index);
        self.geometry().sees(cell, other)
    }

    /// The cells of the board that `cell` [sees](Rules::sees), in reading order.
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let geometry = self.geometry();
        let peers = geometry.peers(self.shape().index_of(cell) as Index);
        peers.iter().map(|&it| geometry.cell(it)).filter(|it| it.is_on_board())
    }

    /// The number of the walled region that holds `cell`: its box or, without boxes, its jigsaw region,
    /// or else its [arithmetic cage](Rules::has_walled_cages). A gap is in none.
    ///
    /// # Panics
    /// If the cell is not on the board.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        let regions = || self.walled_cages().unwrap_or_else(|| regions(self.shape(), self.list()));
        self.0.regions.get_or_init(regions)[self.shape().index_of(cell)]
    }

    /// Whether the walls run around the arithmetic cages, as they do in a calcudoku. Among boxes or
    /// regions, such cages are drawn as any others are.
    pub fn has_walled_cages(&self) -> bool {
        self.walled_cages().is_some()
    }

    fn walled_cages(&self) -> Option<Vec<Option<usize>>> {
        self.has_only_lines().then(|| walled_cages(self.shape(), self.list()))?
    }

    /// Whether it has rows and columns, but neither boxes nor jigsaw regions.
    pub(crate) fn has_only_lines(&self) -> bool {
        let is_jigsaw = |rule: &Rule| matches!(rule, Rule::Jigsaw(_));
        self.shape().has_lines() && !self.has_boxes() && !self.list().iter().any(is_jigsaw)
    }

    /// Whether it is a futoshiki and no more, which is drawn as separate cells with signs between them.
    pub fn has_separate_cells(&self) -> bool {
        let is_sign = |rule: &Rule| matches!(rule, Rule::Dot(dot) if dot.kind == DotKind::Greater);
        match self.list() {
            [Rule::NoBoxes(_), signs @ ..] => !signs.is_empty() && signs.iter().all(is_sign),
            _ => false,
        }
    }

    /// Whether a thick line runs between two cells that share an edge.
    pub fn has_wall(&self, cell: Cell, neighbour: Cell) -> bool {
        self.region_of(cell) != self.region_of(neighbour)
    }

    /// Whether each region of `jigsaw` is one walled piece.
    pub(crate) fn walls_show(&self, jigsaw: &Jigsaw) -> bool {
        let first = self.list().iter().find(|rule| matches!(rule, Rule::Jigsaw(_)));
        !self.has_boxes()
            && matches!(first, Some(Rule::Jigsaw(first)) if first == jigsaw)
            && jigsaw.is_connected()
    }
}

//! What a puzzle's rules, in their order, say together.

use super::{ChaosConstruction, Dot, DotKind, FullRankTies, NoBoxes, Rule, compiler::RuleList};
use crate::grid::{Cell, Shape};

impl RuleList for Vec<Rule> {
    fn has_boxes(&self) -> bool {
        has_boxes(self)
    }

    fn has_chaos_construction(&self) -> bool {
        self.binary_search(&ChaosConstruction.into()).is_ok()
    }

    fn allows_rank_ties(&self) -> bool {
        self.binary_search(&FullRankTies::Any.into()).is_ok()
    }

    fn has_dot(&self, kind: DotKind, cells: [Cell; 2]) -> bool {
        self.binary_search(&Dot { kind, cells }.into()).is_ok()
    }

    fn has_optional_dot(&self, kinds: [DotKind; 2]) -> bool {
        self.iter().any(|rule| matches!(rule, Rule::Or(_)) && has_sign(rule, kinds))
    }

    fn jigsaw_regions(&self) -> Vec<&[Cell]> {
        jigsaw_regions(self).collect()
    }

    fn regions(&self, shape: Shape) -> Vec<Option<usize>> {
        regions(shape, self)
    }
}

/// The `rules` are in order.
fn has_boxes(rules: &[Rule]) -> bool {
    rules.binary_search(&NoBoxes.into()).is_err()
}

/// For each cell, its box; without boxes, its region in the first jigsaw that has one for it.
pub(super) fn regions(shape: Shape, rules: &[Rule]) -> Vec<Option<usize>> {
    if has_boxes(rules) {
        return shape.cells().map(|cell| shape.is_live(cell).then(|| shape.box_of(cell))).collect();
    }
    let mut numbers = vec![None; shape.cell_count()];
    for (number, region) in jigsaw_regions(rules).enumerate() {
        for &cell in region {
            numbers[shape.index_of(cell)].get_or_insert(number);
        }
    }
    numbers
}

/// The regions of the jigsaws among `rules`, whose order puts them first.
fn jigsaw_regions(rules: &[Rule]) -> impl Iterator<Item = &[Cell]> {
    let regions = rules.iter().map_while(|rule| match rule {
        Rule::NoBoxes(_) => Some(&[][..]),
        Rule::Jigsaw(jigsaw) => Some(&jigsaw.0),
        _ => None,
    });
    regions.flatten().map(Vec::as_slice)
}

fn has_sign(rule: &Rule, kinds: [DotKind; 2]) -> bool {
    match rule {
        Rule::Dot(dot) => kinds.contains(&dot.kind),
        Rule::Or(or) => or.0.iter().flatten().any(|rule| has_sign(rule, kinds)),
        _ => false,
    }
}

//! Unusual boxes in formats that know only the usual ones, and so spell them as regions.

use super::{Result, groups};
use crate::{
    grid::{Cell, Puzzle, Shape},
    rules::{AllDifferent, DisjointSets, Jigsaw, NoBoxes, Rule, Rules, Windoku},
};

/// The cells of each box.
pub(super) fn of(shape: Shape) -> Vec<Vec<Cell>> {
    groups(shape, shape.cells().map(|cell| shape.box_of(cell)))
}

/// The givens and the marks of `puzzle` under these `rules`, on a `shape` of the same size.
pub fn rebuilt(puzzle: &Puzzle, shape: Shape, rules: Vec<Rule>) -> Result<Puzzle> {
    let rules = Rules::new(shape, rules)?;
    Ok(Puzzle::with_marks(shape, |cell| puzzle.allowed(cell)).with_rules(rules))
}

/// The same puzzle with unusual boxes in place of its regions, if that is what they are.
pub(super) fn from_regions(puzzle: Puzzle) -> Result<Puzzle> {
    let (own, rules) = (puzzle.shape(), puzzle.rules());
    // These two go by the usual boxes, even where those are dropped.
    let needs_usual = |rule: &Rule| matches!(rule, Rule::Windoku(_) | Rule::DisjointSets(_));
    if !own.is_regular() || rules.has_boxes() || rules.list().iter().any(needs_usual) {
        return Ok(puzzle);
    }
    let shapes = (2..own.size()).filter_map(|rows| Shape::with_boxes(rows, own.size() / rows).ok());
    for shape in shapes.filter(|&shape| shape.size() == own.size() && shape != own) {
        let mut list = rules.list().to_vec();
        if take_all(&mut list, &[NoBoxes.into(), Jigsaw(of(shape)).into()]) {
            gather(&mut list, DisjointSets::sets(shape), DisjointSets.into());
            return with_windows(rebuilt(&puzzle, shape, list)?);
        }
    }
    Ok(puzzle)
}

/// The same puzzle with [`Windoku`] in place of its windows, if it has them all as extra regions.
pub(super) fn with_windows(puzzle: Puzzle) -> Result<Puzzle> {
    let (shape, mut list) = (puzzle.shape(), puzzle.rules().list().to_vec());
    let has_windows =
        shape.is_classic() && gather(&mut list, Windoku::windows(shape), Windoku.into());
    if has_windows { rebuilt(&puzzle, shape, list) } else { Ok(puzzle) }
}

/// Puts `whole` in place of several `groups` of distinct cells, if `list` has them all.
fn gather(list: &mut Vec<Rule>, groups: Vec<Vec<Cell>>, whole: Rule) -> bool {
    let parts = Vec::from_iter(groups.into_iter().map(|cells| AllDifferent(cells).into()));
    let has_all = parts.len() > 1 && take_all(list, &parts);
    list.extend(has_all.then_some(whole));
    has_all
}

fn take_all(list: &mut Vec<Rule>, parts: &[Rule]) -> bool {
    let has_all = parts.iter().all(|part| list.contains(part));
    list.retain(|rule| !has_all || !parts.contains(rule));
    has_all
}

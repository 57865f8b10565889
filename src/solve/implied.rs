//! The constraints that a search adds to a puzzle's own, which imply them.

use crate::rules::{
    MAX_SIZE, Rules, WideSet,
    constraint::{Connected, Constraint, Diagram, Index, MAX_STEPS, Mask},
    innies::implied_sums,
};

/// Only so many connected pieces are compared with each other.
const MAX_PIECES: usize = 2 * MAX_SIZE;

/// The innies and outies of single houses and of runs of rows or columns, which are quick to find.
pub(super) fn near_sums(rules: &Rules) -> Vec<Constraint> {
    sums(rules, 0, 4, 99)
}

/// Also those of any group of boxes or regions, for a search that is known to be long.
pub(super) fn all_sums(rules: &Rules) -> Vec<Constraint> {
    sums(rules, 2048, 5, 25)
}

/// Every sum over distinct cells, and up to `most` others of up to `longest` cells. Regions are
/// joined until there are so many `groups`.
fn sums(rules: &Rules, groups: usize, longest: usize, most: usize) -> Vec<Constraint> {
    let cages =
        Vec::from_iter(rules.constraints().filter_map(|it| Some((it.cells(), it.total()?))));
    if cages.is_empty() {
        return Vec::new();
    }
    let geometry = rules.geometry();
    let mut areas = geometry.line_areas();
    areas.extend(geometry.region_areas(groups, |_, _| true));
    let mut sums = implied_sums(geometry, cages, &areas, longest);
    crate::sort::by_key(&mut sums, |sum| (!sum.is_distinct, sum.cell_count()));
    let distinct = sums.iter().take_while(|sum| sum.is_distinct).count();
    sums.iter().take(distinct + most).map(|sum| sum.constraint(geometry)).collect()
}

/// Two connected pieces cannot cross. So they do not take turns around a 2x2 square, or around the rim.
pub(super) fn of_pieces(rules: &Rules) -> Vec<Constraint> {
    let pieces = Vec::from_iter(rules.constraints().filter_map(|constraint| match constraint {
        Constraint::Connected(piece) if piece.cells.len().is_multiple_of(piece.columns) => {
            Some(piece)
        }
        _ => None,
    }));
    let mut implied = Vec::new();
    for (at, &piece) in pieces.iter().enumerate().take(MAX_PIECES) {
        let is_apart = |it: &&&Connected| it.cells == piece.cells && it.digits & piece.digits == 0;
        let (rows, columns) = (piece.cells.len() / piece.columns, piece.columns);
        for other in pieces[..at].iter().filter(is_apart).filter(|_| rows.min(columns) > 1) {
            implied.extend(
                no_turns(rim(piece, 0, rows, columns), [piece, other]).map(Constraint::Diagram),
            );
            for corner in (0..(rows - 1) * columns).filter(|corner| (corner + 1) % columns != 0) {
                let square = rim(piece, corner, 2, 2);
                for order in [[piece, other], [other, piece]] {
                    let lacks = |(at, &cell): (usize, _)| {
                        vec![Constraint::Allowed(cell, !order[at % 2].digits)]
                    };
                    implied.push(Constraint::any(square.iter().enumerate().map(lacks).collect()));
                }
            }
        }
    }
    implied
}

/// The cells around a block of so many rows and columns, clockwise from its first `corner`.
fn rim(piece: &Connected, corner: usize, rows: usize, columns: usize) -> Vec<Index> {
    let down = piece.columns as isize;
    let sides = [(1, columns), (down, rows), (-1, columns), (-down, rows)];
    let steps = sides.into_iter().flat_map(|(step, len)| std::iter::repeat_n(step, len - 1));
    let places =
        steps.scan(corner, |at, step| Some(std::mem::replace(at, at.wrapping_add_signed(step))));
    places.map(|at| piece.cells[at]).collect()
}

/// Along `cells`, one of the two pieces gives way to the other twice at most.
fn no_turns(cells: Vec<Index>, pieces: [&Connected; 2]) -> Option<Diagram> {
    let step = |&(last, runs): &(Option<usize>, u8), _, digit: u32| {
        let own = pieces.iter().position(|piece| piece.digits >> (digit - 1) & 1 == 1).or(last);
        Some((own, runs + u8::from(own != last))).filter(|&(_, runs)| runs <= 3)
    };
    Diagram::new(cells, &|_| MAX_SIZE, (None, 0), step, |_| true, MAX_STEPS)
}

/// The same diagram, but without the paths that leave the `masks` of its layers, or repeat a digit in
/// a run of cells that are all `peers`. It is `None` if that would make it much larger.
pub(super) fn without_repeats(
    diagram: &Diagram,
    masks: &[Mask],
    peers: &[WideSet],
) -> Option<Diagram> {
    let (cells, edges) = (&diagram.cells, diagram.edges_of_nodes());
    let starts = run_starts(cells, peers);
    starts.windows(2).any(|pair| pair == [false; 2]).then_some(())?;
    let step = |&(node, used): &(u32, Mask), at: usize, digit: u32| {
        let bit = 1 << (digit - 1) & masks[at] & !used;
        let used = if starts.get(at + 1) == Some(&false) { used | bit } else { 0 };
        edges[node as usize]
            .iter()
            .filter(move |it| it.digits & bit != 0)
            .map(move |it| (it.to, used))
    };
    let size = |at: usize| (Mask::BITS - masks[at].leading_zeros()) as usize;
    let most = diagram.edge_count() * 3 / 2;
    Diagram::new(cells.clone(), &size, (0, 0), step, |_| true, 20 * most)
        .filter(|it| it.edge_count() <= most)
}

/// For each of `cells`, whether it starts a run of peers. The runs hold as many pairs as they can.
fn run_starts(cells: &[Index], peers: &[WideSet]) -> Vec<bool> {
    // For each place, the most pairs from there on, and where the run from there then ends.
    let mut best = vec![(0, 0); cells.len() + 1];
    for start in (0..cells.len()).rev() {
        let sees_run = |&end: &usize| {
            cells[start..end].iter().all(|&it| peers[usize::from(cells[end])].contains(it))
        };
        let ends = (start..cells.len()).take_while(sees_run).map(|last| last + 1);
        let pairs = |end: usize| ((end - start) * (end - start - 1) + best[end].0, end);
        best[start] = ends.map(pairs).max().unwrap_or_default();
    }
    let (mut starts, mut start) = (vec![false; cells.len()], 0);
    while start < cells.len() {
        starts[start] = true;
        start = best[start].1;
    }
    starts
}

//! Sums of long sums. Several may each be easy to meet, and together need nearly all the small or the
//! large digits of the houses that they cross.

use crate::rules::{CellSet, Rules, constraint::Constraint};

/// Only the longest sums are tried.
const MAX_SUMS: usize = 24;
/// A total is worth a constraint if it lies within this share of its range from either end.
const TIGHT: f32 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Total {
    cells: CellSet,
    total: i32,
}

/// The tight ones among the totals of several sums that do not overlap.
pub(super) fn tight_sums(rules: &Rules) -> Vec<Constraint> {
    if rules.geometry().cell_count() > CellSet::CAPACITY {
        return Vec::new();
    }
    let total = |sum: &Constraint| Some(Total { cells: sum.cells().into(), total: sum.total()? });
    // A sum whose terms cancel has no cells, and could be merged for ever.
    let is_sum =
        |it: &&Constraint| matches!(it, Constraint::Sum { cells, .. } if !cells.is_empty());
    let mut sums = Vec::from_iter(rules.constraints().filter(is_sum).filter_map(total));
    crate::sort::by_key(&mut sums, |sum| usize::MAX - sum.cells.len());
    sums.truncate(MAX_SUMS);
    let houses = Vec::from_iter(rules.geometry().house_cells().map(CellSet::from));
    let rated = |sum: Total| (slack(sum, &houses, rules.shape().size()), sum);
    let mut found = Vec::new();
    for &first in &sums {
        let (mut merged, mut best) = (first, (TIGHT, None));
        loop {
            let apart = sums.iter().filter(|sum| (sum.cells & merged.cells).is_empty());
            let larger = apart.map(|sum| {
                rated(Total {
                    cells: merged.cells | sum.cells,
                    total: merged.total.saturating_add(sum.total),
                })
            });
            let Some((slack, next)) = larger.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            merged = next;
            if slack < best.0 {
                best = (slack, Some(next));
            }
        }
        found.extend(best.1.filter(|sum| !found.contains(sum)));
    }
    let constraint = |Total { cells, total }| Constraint::Sum {
        cells: cells.iter().collect(),
        weights: vec![1; cells.len()],
        total,
    };
    found.into_iter().map(constraint).collect()
}

/// How far the total is from the nearer end of its range, as a share of that range.
fn slack(Total { mut cells, total }: Total, houses: &[CellSet], size: usize) -> f32 {
    let (count, mut least) = (cells.len(), 0);
    while let Some(part) = houses
        .iter()
        .map(|&house| house & cells)
        .max_by_key(|part| part.len())
        .filter(|part| !part.is_empty())
    {
        least += part.len() * (part.len() + 1) / 2;
        cells = cells - part;
    }
    let (total, least, most) = (total as f32, least as f32, (count * (size + 1) - least) as f32);
    (total - least).min(most - total) / (most - least).max(1.0)
}

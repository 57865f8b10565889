//! The sums that a search adds to a puzzle's own: innies and outies.

use crate::rules::{Rules, constraint::Constraint, innies::implied_sums};

/// Those of single houses and of runs of rows or columns, which are quick to find.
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

//! Clues that follow from laying cages or regions over a few whole houses.

use std::{cmp::Reverse, collections::HashSet};

use super::{Clue, Origin, clue::Part};
use crate::{
    logic::{
        bits::count,
        tables::{Kind, Tables},
    },
    rules::{
        constraint::{Constraint, Index, Mask},
        innies::{Area, ImpliedSum, implied_sums},
    },
    sort,
};

/// The most cells that stick in or out of a sum, unless they all see each other.
const CELLS_IN_SUM: usize = 6;
/// The most boxes or regions that are added up together.
const REGIONS_IN_AREA: usize = 4;
/// The most areas that are made of boxes or regions.
const REGION_AREAS: usize = 256;
/// The most clues of each kind. Only rules that overlap a great deal come near it.
const MOST_CLUES: usize = 2_000;

/// Where an implied clue comes from: some `houses`, and the groups that nearly cover them.
pub struct Implied {
    pub houses: Area,
    pub cover: Cover,
    /// The cells of the houses that are not covered.
    pub innies: Vec<Index>,
    /// The cells of the cover that lie outside the houses.
    pub outies: Vec<Index>,
}

pub enum Cover {
    /// Cages or other fixed sums, which make this much together.
    Sums(i32),
    /// Other houses: as many, or else one fewer and wholly inside.
    Houses(Vec<usize>),
}

/// The innies and outies of the `stated` clues, with the fewest houses first.
pub fn sums(stated: &[Clue], tables: &Tables) -> Vec<Clue> {
    let cells = |clue: &Clue| Vec::from_iter(clue.cells.iter().map(|&cell| cell as Index));
    let cages = Vec::from_iter(stated.iter().filter_map(|clue| Some((clue.total()?, cells(clue)))));
    if cages.is_empty() {
        return Vec::new();
    }
    let (geometry, touching) = (tables.rules.geometry(), touching_regions(tables));
    let mut areas = geometry.line_areas();
    areas.extend(geometry.region_areas(REGION_AREAS, |house, area| {
        area.len() < REGIONS_IN_AREA && area.iter().any(|&it| touching.contains(&[house, it]))
    }));
    sort::by_key(&mut areas, Vec::len);
    let cages = cages.iter().map(|(total, cells)| (&cells[..], *total)).collect();
    let sums = implied_sums(geometry, cages, &areas, CELLS_IN_SUM).into_iter();
    let clue = |sum: ImpliedSum| {
        let part = Part::Constraint(sum.constraint(geometry));
        let ImpliedSum { houses, innies, outies, covered, .. } = sum;
        let implied = Implied { houses, cover: Cover::Sums(covered), innies, outies };
        Clue::new(Origin::Implied(implied), vec![part], tables)
    };
    sums.filter(|sum| sum.cell_count() > 0).take(MOST_CLUES).map(clue).collect()
}

/// Each two regions of which some cells share an edge.
fn touching_regions(tables: &Tables) -> HashSet<[usize; 2]> {
    let regions = |cell| {
        let houses = tables.memberships(cell).iter().map(|it| it.house());
        houses.take_while(|&house| tables.kinds[house] == Kind::Region)
    };
    let mut touching = HashSet::new();
    for &line in tables.grids.iter().flatten().flatten() {
        for place in 1..tables.size {
            let (cell, next) = (tables.cell(line, place - 1), tables.cell(line, place));
            for (a, b) in regions(cell).flat_map(|a| regions(next).map(move |b| (a, b))) {
                touching.extend([[a, b], [b, a]].into_iter().filter(|_| a != b));
            }
        }
    }
    touching
}

/// The law of leftovers: lines and as many regions hold the same digits, so the parts that they do not
/// share do too. With one region fewer, all inside, the rest of the lines is a house.
pub fn leftovers(tables: &Tables) -> Vec<Clue> {
    let mut regions = tables.regions().to_vec();
    regions.retain(|&region| !tables.is_box(region));
    if regions.is_empty() {
        return Vec::new();
    }
    let places_in =
        |house, others: &[usize]| others.iter().fold(0, |all, &it| all | tables.overlap(house, it));
    let beyond = |houses: &[usize], others: &[usize]| {
        let cells = |&house: &usize| tables.cells(house, tables.all() & !places_in(house, others));
        let mut cells = Vec::from_iter(houses.iter().flat_map(cells).map(|cell| cell as Index));
        sort::ascending(&mut cells);
        cells
    };
    let geometry = tables.rules.geometry();
    let (mut areas, mut known, mut clues) = (geometry.line_areas(), HashSet::new(), Vec::new());
    sort::by_key(&mut areas, Vec::len);
    for area in areas {
        sort::by_key(&mut regions, |&it| (Reverse(count(places_in(it, &area))), it));
        let mut cover = Vec::new();
        for &region in &regions {
            if cover.len() == area.len() || places_in(region, &cover) != 0 {
                continue;
            }
            cover.push(region);
            if cover.len() + 1 < area.len() {
                continue;
            }
            let (innies, outies) = (beyond(&area, &cover), beyond(&cover, &area));
            let part = if cover.len() == area.len() && (1..tables.size).contains(&outies.len()) {
                Part::Alike([innies.clone(), outies.clone()])
            } else if cover.len() < area.len()
                && outies.is_empty()
                && geometry.house_cells().all(|cells| cells != innies)
            {
                let sets = vec![tables.all() as Mask];
                Part::Constraint(Constraint::Sets { cells: innies.clone(), sets })
            } else {
                continue;
            };
            if known.insert([(&innies).min(&outies).clone(), (&innies).max(&outies).clone()]) {
                let (houses, cover) = (area.clone(), Cover::Houses(cover.clone()));
                let origin = Origin::Implied(Implied { houses, cover, innies, outies });
                clues.push(Clue::new(origin, vec![part], tables));
            }
        }
    }
    clues.truncate(MOST_CLUES);
    clues
}
